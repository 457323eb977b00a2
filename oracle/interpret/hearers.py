"""Reading who is spoken to."""

import re

from oracle.actions import people as dealing
from oracle.actions.going import FOLLOWING
from oracle.engine import changes
from oracle.engine.entities import Person
from oracle.engine.keywords import people_in
from oracle.engine.names import bare, is_proper, singular
from oracle.engine.patterns import lazy_regex
from oracle.engine.story_state import Story
from oracle.engine.words import short_name
from oracle.interpret import (
    grammar,
    matching,
    nouns,
    referents,
)
from oracle.interpret.cues import has_cue
from oracle.interpret.scene import Part, Scene
from oracle.interpret.subjects import BEFORE_A_CALL, QUOTED
from oracle.interpret.thesaurus import entry
from oracle.world import describe, factions, plot, reach

Addressee = tuple[Person | None, tuple[changes.Change, ...]]
"""With the change that brings them in, if the words are the first that is heard of them."""
_YOU = lazy_regex(r"\byour?\b", re.IGNORECASE)
_TO_THEM = lazy_regex(r"\b(?:asks?|tells?|to|with) (him|her)\b", re.IGNORECASE)
_PRONOUN_THEN_NEWS = lazy_regex(
    r"\btells? (him|them|her(?= (?:the|an?|my|our|\w+ (?:is|are|was|were|ha[sd]|have))\b))"
)
_CAN_SPEAK = describe.words_in(
    "voice figure shape shadow spirit ghost robot droid computer drone ai crew patrol watch mob"
)
_LATEST = 40
_SENSES = lazy_regex(r"\b(?:I|we) (?:see|hear|tell|spot|make out|reach|notice)\b", re.IGNORECASE)
_CROWDS = describe.words_in("crowd room tavern inn bar saloon town village locals patrons")


def _parts(name: str) -> list[str]:
    return [word for word in name.split() if word[0].isupper()]


def _is_called(text: str, name: str) -> bool:
    if name.casefold() not in text.casefold():
        return False
    name = re.escape(name)
    return bool(
        re.search(rf"^\W*{BEFORE_A_CALL}(?:\w+,? )?{name}[,:!]|, {name}(?:[.!?,]|\W*$)", text, re.I)
    )


def _is_addressed(text: str, name: str) -> bool:
    """ "I ask Jory" and "Jory, wait" are put to him. "Where is Jory?" is not."""
    if name.casefold() not in text.casefold():
        return False  # In a crowd, this saves compiling two patterns for each name.
    asked = (
        r"\b(?!(?:about|that|if|whether|where|of|for|find|seen|is|was|know)\b)\w+ "
        rf"(?:(?:to|with|at) )?(?:the |an? |my )?{re.escape(name)}(?!['’]s)"
    )
    stated = re.sub(r"[^.!?]*\?\s*$", "", text)
    plain = re.search(asked, QUOTED.sub(" ", stated), re.I)
    return bool(plain or _is_called(text, name) or text == name)


def _is_put_to(text: str, name: str) -> bool:
    """They are called by name, or a verb of speaking comes shortly before it."""
    words = [*_parts(name), bare(name)]
    before = QUOTED.sub(" ", text).partition(words[0])[0].split()[-3:]
    # In "I swear to avenge her", the swearing is not to her.
    is_a_purpose = before[1:2] == ["to"] and before[2:] not in ([], ["the"], ["my"])
    lead_in = "" if is_a_purpose else " ".join(before)
    return has_cue(lead_in, "speech") or any(_is_called(text, word) for word in words)


def addressed(story: Story, text: str) -> str:
    """A name that is called out comes before one that only follows a verb."""
    nearby = [*reach.audience(story), *(p for p in people_in(story, text) if not p.at)]
    names = [bare(name) for p in nearby for name in (*referents.names_of(p), *_parts(p.name))]
    return next((n for test in (_is_called, _is_addressed) for n in names if test(text, n)), "")


def is_for_the_gm(story: Story, part: Part) -> bool:
    """A bare question is put to someone only in the middle of a talk with them."""
    text, company = part.text, reach.company(story)
    is_aloud = re.search(r"""["“]|\b(?:ask|say|tell|call|shout|hello|you)""", text, re.IGNORECASE)
    if not text.endswith("?") or is_aloud or addressed(story, text):
        return False
    if plot.is_authored(story):
        return not (reach.audience(story) or part.whom)
    others = [person for person in company if not person.is_(FOLLOWING)]
    return bool(_SENSES.search(text)) or not others


def addressee(scene: Scene, part: Part, typed: str, sure: bool = False) -> Addressee:
    """With nobody, it is the party or the air."""
    story, text = scene.story, part.text
    typed, outside = re.sub(r"(?<=\w) (?:his|her|their)$", "", typed), QUOTED.sub(" ", text)
    if titled := typed and re.search(rf"\b{re.escape(typed)}\. ([A-Z]\w+)", text):
        typed = titled[1] if typed in ("Mr", "Mrs", "Ms", "Dr") else typed
    # "The hired" is only the start of "the hired men".
    if typed.endswith("ed") and typed.islower():
        more = re.search(rf"\b{re.escape(typed)} (\w+)", text)
        typed = more[0] if more and matching.words_of(more[1]) else typed
    # In "tell him wreckers did it", what is told has been taken for part of the name.
    if told := _PRONOUN_THEN_NEWS.search(outside):
        typed = told[1] if typed.startswith(f"{told[1]} ") else typed
    if typed and re.search(rf"\b(?:say|claim|insist)s? {re.escape(typed)} \w", outside):
        return referents.in_hand(story), ()  # "I say Gant framed him" is not said to Gant.
    # In '"Come here, lad," I tell Jory', the words outside say who the lad is.
    if not typed or any(typed in quoted for quoted in QUOTED.findall(text)):
        named = addressed(story, outside if typed else text)
        typed = named or typed or next(iter(_TO_THEM.findall(outside)), "")
    if typed.casefold() in ("he", "him", "she", "her") and not re.search(
        r"\b(?:i|we|asks?|tells?|gives?)\b", text, re.I
    ):
        typed = ""  # "Who wanted him dead?" is about him, and not put to him.
    if scene.world.fight and matching.is_pronoun(typed):
        return None, ()
    if ally := referents.character(story, typed):
        return (ally if ally.has("authored") else None), ()
    person = referents.person(story, typed)
    if not person and typed.casefold() in ("him", "her") and len(reach.company(story)) == 1:
        person = reach.company(story)[0]  # Their pronoun was only a guess.
    if matching.is_pronoun(typed) or person in reach.audience(story):
        return person, ()
    is_meant = (
        sure
        or not part.guessed
        or any(_is_addressed(text, n) for n in (bare(typed), *_parts(typed)))
    )
    if not is_meant:
        is_to_anyone = part.kind in ("say", "press") and not (person and _is_sought(story, part))
        return (referents.in_hand(story) if is_to_anyone else None), ()
    # In "I need your help with Crow", Crow is only spoken of.
    is_spoken_of = part.guessed and not sure and _YOU.search(text) and not _is_put_to(text, typed)
    is_past_hearing = person and (not person.present or person.is_("missing"))
    if is_past_hearing and part.guessed and not (sure or _is_put_to(text, typed)):
        return referents.in_hand(story), ()
    if person and person.at and is_spoken_of and (listener := referents.in_hand(story)):
        return listener, ()
    if person:
        return dealing.at_hand(story, person.id), ()
    if plot.is_authored(story) and not scene.world.fight:
        is_a_title = entry(typed.casefold()) and not referents.best(typed, referents.cast(story))
        is_nobody = part.guessed and not _could_be_someone(typed)
        if (is_nobody or (is_a_title and f", {typed}" in text)) and (
            listener := referents.in_hand(story)
        ):
            return listener, ()  # "Who was it, friend?"
        if referents.is_an_extra(story, typed):
            return None, ()
        raise referents.nobody_like(story, typed)
    is_a_pet_name = typed.islower() and _is_called(text, typed)
    is_anyone = is_a_pet_name or singular(matching.head(typed)) in _CROWDS
    if is_anyone and (listener := referents.in_hand(story)):
        return listener, ()
    is_a_side = any(
        matching.mention(side.name, typed) >= matching.SAME for side in factions.known(story)
    )
    is_a_place = referents.best(typed, story.known_places[-_LATEST:], 0.99)
    if part.guessed and is_a_place and part.kind in ("say", "press"):
        return referents.in_hand(story), ()  # "I offer to guard the granary."
    if part.guessed and (is_a_side or is_a_place or not _could_be_someone(typed)):
        return None, ()
    new = nouns.someone(story, short_name(bare(typed), "person"))
    return Person(new.id, new.name, story.here), (new,)


def _is_sought(story: Story, part: Part) -> bool:
    return grammar.from_the_verb(part.text, story.party).lower().startswith(("find", "meet", "see"))


def _could_be_someone(typed: str) -> bool:
    if not re.fullmatch(r"[^\W\d][\w '’.-]*", typed) or typed.lower().startswith(("him ", "them ")):
        return False
    if typed.casefold().startswith(("whoever", "anyone", "someone", "somebody", "anybody")):
        return False
    word = entry(typed.split()[-1].casefold())
    if is_proper(bare(typed)):
        return not (word and word.part.startswith("v"))
    is_a_speaker = not word or word.sort in ("person", "animal") or word.word in _CAN_SPEAK
    return is_a_speaker and " the " not in bare(typed)
