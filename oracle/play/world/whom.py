"""Which person some words mean. Only those who are here can be dealt with."""

import re

from oracle.engine.errors import Refusal
from oracle.engine.names import bare, capital, find, is_proper, listed, the
from oracle.engine.pronouns import pronoun_in
from oracle.engine.story_state import Person, Story
from oracle.engine.words import short_name
from oracle.engine.world import AnyWorld
from oracle.interpret import gist, matching
from oracle.interpret.subjects import QUOTED
from oracle.interpret.thesaurus import entry
from oracle.story import people, places
from oracle.story.adventure import state
from oracle.story.mentions import people_in

_PRONOUNS = {"her": "she", "she": "she", "him": "he", "he": "he"}
_ANYONE = {"man": "he", "woman": "she", "guy": "he", "lady": "she", "fellow": "he", "person": ""}
_TO_THEM = re.compile(r"\b(?:asks?|tells?|to|with) (him|her)\b", re.IGNORECASE)
_CALLING = re.compile(
    r"(?:an?|the) ((?:[\w'’-]+ ){0,2}?[\w'’-]+)(?:[,.;]|$| (?:who|with|in|of|at)\b)"
)


def names_of(person: Person) -> tuple[str, ...]:
    """Their name, and what they are: "the innkeeper"."""
    calling = _CALLING.match(person.about.lower())
    return (*person.names, *([calling[1]] if calling and not person.role else []))


def _parts(name: str) -> list[str]:
    return [word for word in name.split() if word[0].isupper()]


def in_hand(story: Story, pronoun: str = "") -> Person | None:
    """Whoever was last spoken to, or else is here to be."""
    last = story.people.get(story.listener)
    near = [last] if last and last.present and last.at in ("", story.here) else []
    here = near + (story.company if story.questing else story.company[::-1])
    return next((p for p in here if not (pronoun and p.pronoun) or p.pronoun == pronoun), None)


def known(story: Story, typed: str) -> Person | None:
    """Anyone on record, those who are here first."""
    word = bare(typed).casefold()
    if matching.is_pronoun(typed):
        return in_hand(story, _PRONOUNS.get(typed.casefold(), ""))
    here = {person: names_of(person) for person in state.audience(story)[::-1]}
    if found := matching.named(typed, here, 0.85):
        return found
    if named := people_in(story, typed):
        return named[0]
    recent = {person: names_of(person) for person in list(story.people.values())[:-40:-1]}
    found = matching.named(typed, recent, 0.85) or matching.named(typed, here)
    return found or (in_hand(story, _ANYONE[word]) if word in _ANYONE else _described(story, typed))


def _described(story: Story, typed: str) -> Person | None:
    """ "The old lady" is whoever here she most sounds like. Outside an adventure, she is new."""
    roles = story.questing.adventure.person if story.questing else {}
    elsewhere = {key: role.names for key, role in roles.items()}
    someone = matching.sort_of(typed) == "person" and not is_proper(bare(typed))
    if not (roles and someone) or matching.named(typed, elsewhere, 0.85) is not None:
        return None
    pronoun = pronoun_in(typed) or _ANYONE.get(typed.split()[-1].casefold(), "")
    could_be = [p for p in story.company if not (pronoun and p.pronoun) or p.pronoun == pronoun]
    if len(could_be) == 1:
        return could_be[0]
    return gist.nearest(typed, {p: (p.names, p.about) for p in could_be}, 0.35)


def here(story: Story, person: Person) -> Person:
    people.check_present(person)
    if person.at and person not in state.audience(story):
        there = story.places.get(person.at)
        last = f", but at {places.title_in_a_sentence(there.name)}" if there else ""
        mend = (
            "" if person.role and story.questing else f" If that is wrong: /npc {person.name} here"
        )
        raise Refusal(f"{capital(the(person.name))} is not here{last}.{mend}")
    return person


def nobody_like(story: Story, typed: str) -> Refusal:
    company = listed(the(person.name) for person in story.company)
    others = f"Here: {company}." if company else "Nobody is here."
    return Refusal(f"There is no sign of {typed[:60]}. {others}")


def _is_addressed(text: str, name: str) -> bool:
    """ "I ask Jory" and "Jory, wait" are put to him. "Where is Jory?" is not."""
    name = re.escape(name)
    asked = (
        rf"\b(?!about|of|for|find|seen|is|was|know)\w+ (?:(?:to|with|at) )?(?:the |an? |my )?{name}"
    )
    called = rf"^\W*(?:\w+,? )?{name}[,:]|, {name}(?:[.!?]|\W*$)"
    plain = not text.rstrip().endswith("?") and re.search(asked, QUOTED.sub(" ", text), re.I)
    return bool(plain or re.search(called, text, re.IGNORECASE) or text == name)


def _addressed(story: Story, text: str) -> str:
    nearby = [*state.audience(story), *(p for p in people_in(story, text) if not p.at)]
    names = (name for p in nearby for name in (*names_of(p), *_parts(p.name)))
    return next((name for name in names if _is_addressed(text, bare(name))), "")


def listener(world: AnyWorld, typed: str, text: str, sure: bool = False) -> Person | None:
    """Who is spoken to. Someone new is not yet on record. With None, it is the party or nobody."""
    story, typed = world.story, re.sub(r"(?<=\w) (?:his|her|their)$", "", typed)
    outside = QUOTED.sub(" ", text)
    # In '"Come here, lad," I tell Jory', the words outside say who the lad is.
    if not typed or any(typed in quoted for quoted in QUOTED.findall(text)):
        named = _addressed(story, outside if typed else text)
        typed = named or typed or next(iter(_TO_THEM.findall(outside)), "")
    if typed.casefold() in _PRONOUNS and not re.search(r"\b(?:i|we|asks?|tells?)\b", text, re.I):
        typed = ""  # "Who wanted him dead?" is about him, and not put to him.
    if world.fight and matching.is_pronoun(typed):
        return None
    person = known(story, typed)
    in_party = find(typed, [c.name for c in world.party], prefix=False)
    if in_party and not (person and person.role):
        return None
    if matching.is_pronoun(typed) or person in state.audience(story):
        return person
    if not (sure or any(_is_addressed(text, name) for name in (bare(typed), *_parts(typed)))):
        return in_hand(story)
    if person:
        return here(story, person)
    if story.questing and not world.fight:
        raise nobody_like(story, typed)
    return Person(short_name(bare(typed), "person")) if sure or _could_be_someone(typed) else None


def _could_be_someone(typed: str) -> bool:
    if not re.fullmatch(r"[^\W\d][\w '’.-]*", typed):
        return False
    word = entry(typed.split()[-1].casefold())
    if is_proper(bare(typed)):
        return not (word and word.part.startswith("v"))
    return not word or word.part.startswith("n") or word.sort in ("person", "animal")
