"""Which entity some words name. One that is merely similar is never taken for it."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice
from typing import TypeVar

from oracle.actions.going import FOLLOWING
from oracle.engine.amounts import amount
from oracle.engine.entities import GROUP, Entity, Person, Thing
from oracle.engine.errors import Refusal
from oracle.engine.keywords import people_in
from oracle.engine.names import bare, is_proper, listed, singular
from oracle.engine.patterns import lazy_regex
from oracle.engine.pronouns import pronoun_in
from oracle.engine.story_state import Story, backwards
from oracle.interpret import gist, matching
from oracle.interpret.thesaurus import entry
from oracle.world import describe, plot, purse, reach, ways
from oracle.world.describe import name_of

E = TypeVar("E", bound=Entity)
IT = ("it", "them", "that", "this", "those", "these", "one", "some")
_PRONOUNS = {"her": "she", "she": "she", "him": "he", "he": "he"}
_ANYONE = {"man": "he", "woman": "she", "guy": "he", "lady": "she", "fellow": "he", "person": ""}
_PARTS = ("lid", "lock", "latch", "wick", "flame", "fire", "rest", "piece", "bit", "handful")
_OWNER = lazy_regex(r"^(?:the )?\w+['’]s ")
_LAST = lazy_regex(r"^(?:my|our|his|her|the) (?:very )?(?:last|remaining|only|other) ", re.I)
_CALLING = lazy_regex(
    r"(?:an?|the) ((?:[\w'’-]+ ){0,2}?[\w'’-]+)(?:[,.;]|$| (?:who|with|in|of|at)\b)"
)
_REMEMBERED = 300
"""Of all that the party knows of, only so many are weighed against a name."""
_LATELY_MET = 40


def counted(phrase: str) -> tuple[str, int]:
    """A phrase without its count. "A candle" is one, and "the candles" has none."""
    phrase = re.sub(r"^(?:all|each|every|some) (?:of )?", "", phrase.strip(), flags=re.IGNORECASE)
    rest = _LAST.sub("", phrase)
    found = amount(rest) or (amount(f"one {rest}") if _is_one_coin(phrase, rest) else None)
    # A pair of boots is one thing.
    is_vague = not {"pair", "few", "lot"}.isdisjoint(phrase.lower().split()[:2])
    if found and not (found.dice or is_vague):
        return found.unit or "it", found.count
    return phrase, 0


def _is_one_coin(phrase: str, rest: str) -> bool:
    return rest != phrase and rest == singular(rest) and purse.is_money(rest)


def names_of(entity: Entity) -> tuple[str, ...]:
    """Its names, and for a person what they are: "the innkeeper"."""
    if not isinstance(entity, Person) or entity.has("authored"):
        return entity.names
    return (*entity.names, *_calling_in(entity.text), *entity.ties)


@lru_cache(maxsize=1024)
def _calling_in(text: str) -> tuple[str, ...]:
    return (calling[1],) if (calling := _CALLING.match(text.lower())) else ()


def _strays(phrase: str, entity: Entity) -> bool:
    """Whether a word before the noun says that this is some other one: a butter knife."""
    said, noun = matching.words_of(phrase), matching.head(phrase)
    own = matching.words_of(" ".join((*names_of(entity), entity.text, *entity.states)))
    is_qualified = len(matching.words_of(entity.name)) > 1
    for word in said[: said.index(noun)] if noun in said else ():
        if not matching.heard(word, own) and (found := entry(word)):
            is_a_kind = found.part[0] == "n" and found.sort == "thing"
            if is_a_kind or (is_qualified and found.part[0] == "n"):
                return True
    return False


def fit(phrase: str, entity: Entity) -> float:
    """1 for its very name, 0.85 or more for a part of it, about 0.8 for a synonym."""
    if phrase.casefold() in (entity.id, entity.name.casefold()):
        return 1.01
    phrase = phrase if "’s" in entity.name or "'s" in entity.name else _unowned(phrase)
    score = 0.0
    for n, name in enumerate(names_of(entity)):
        score = max(score, matching.naming(phrase, name) - n / 1000)
    return 0.7 if 0.7 < score < 0.99 and _strays(phrase, entity) else score


@lru_cache(maxsize=64)
def _unowned(phrase: str) -> str:
    return _OWNER.sub("", phrase)


def best(phrase: str, among: Iterable[E], least: float = 0.85) -> E | None:
    """The first wins a tie."""
    scored = [(fit(phrase, each), each) for each in among]
    score, found = max(scored, key=lambda pair: pair[0], default=(0, None))
    return found if score >= least else None


def known_of(story: Story, kind: type[E]) -> list[E]:
    latest = (story.entities[key] for key in islice(backwards(story.seen), _REMEMBERED))
    return [entity for entity in latest if isinstance(entity, kind)]


def people_like(story: Story, phrase: str) -> list[Person]:
    """Those whom `phrase` could name: the latest met, and any earlier one whose name it holds."""
    latest = story.latest_people(_LATELY_MET)
    return [*(p for p in people_in(story, phrase) if p not in latest), *latest]


def elsewhere(story: Story, phrase: str) -> Thing | None:
    """A thing of just this name that is out of reach, and may be yet unseen."""
    authors = (story.get(key, Thing) for key in story.plot.adventure.thing)
    return best(phrase, [*known_of(story, Thing), *filter(None, authors)], 0.9)


def left_behind(story: Story, phrase: str) -> bool:
    """Whether this is a loose thing that the party knows of, of which a second must not be made."""
    known = (t for t in known_of(story, Thing) if not (t.price or t.has("scenery")))
    return not phrase.lower().startswith(("a ", "an ", "some ")) and bool(best(phrase, known, 0.99))


def thing(
    story: Story, phrase: str, among: Sequence[Thing], *, loosely: bool = False
) -> Thing | None:
    """With `loosely`, another word for it will do, unless that word is some other thing's name."""
    if phrase.casefold() in IT:
        focus = story.get(story.focus, Thing)
        same = (t for t in among if focus and (t.id == focus.id or t.part_of == focus.id))
        return next(same, None)
    if found := best(phrase, among):
        return found
    filled = (t for t in among if matching.naming(phrase, t.name.partition(" of ")[2]) >= 0.99)
    if found := next(filled, None):  # "The brandy" is the bottle of it.
        return found
    if found := _by_its_sort(phrase, among):
        return found
    whole = phrase.partition(" of ")[2]
    if matching.head(phrase) in _PARTS and (found := thing(story, whole or "it", among)):
        return found
    if not loosely or elsewhere(story, phrase):
        return None
    return best(phrase, among, 0.76) or _by_half_a_word(phrase, among)


def _by_its_sort(phrase: str, among: Sequence[Thing]) -> Thing | None:
    """ "My sword" is the longsword, if there is just one such thing."""
    said = matching.words_of(phrase)
    if len(said) != 1 or len(said[0]) < 3:
        return None
    nouns = {each: matching.head(each.name) for each in among}
    fitting = [
        each
        for each, noun in nouns.items()
        if noun.endswith(said[0]) and len(rest := noun.removesuffix(said[0])) > 2 and entry(rest)
        if not (known := entry(noun)) or said[0] in known.broader
    ]
    return fitting[0] if len(fitting) == 1 else None


def _by_half_a_word(phrase: str, among: Sequence[Thing]) -> Thing | None:
    """ "The log" is the logbook, if only one thing has such a name."""
    said = matching.words_of(phrase)
    fitting = [
        each
        for each in among
        if len(said) == 1
        and said[0] not in _PARTS
        and len(said[0]) > 2
        and (noun := matching.head(each.name)) != said[0]
        if len(rest := noun.removeprefix(said[0])) > 3 and rest != noun and entry(rest)
    ]
    return fitting[0] if len(fitting) == 1 else None


def near_thing(story: Story, phrase: str, among: Sequence[Thing]) -> Thing | None:
    """One that is worth asking about."""
    if elsewhere(story, phrase):
        return None
    about = {each: (each.names, each.text) for each in among}
    return best(phrase, among, 0.68) or (
        gist.nearest(phrase, about, 0.6) if plot.is_authored(story) else None
    )


def mentioned(text: str, among: Iterable[E], least: float = 0.85) -> E | None:
    choices = list(among)
    found = matching.mentioned(text, dict(enumerate(map(names_of, choices))), least)
    return None if found is None else choices[found]


def is_surely(phrase: str, far: Entity) -> bool:
    """Scenery elsewhere answers to many words, but is meant only by its own name."""
    return not far.has("scenery") or matching.naming(phrase, far.name) >= matching.SAME


class NotCarried(Refusal):
    """The world has no record of the thing at all."""

    def __init__(self, name: str, told: str) -> None:
        super().__init__(told)
        self.name = name


def no_such_thing(story: Story, phrase: str, *, carried: bool) -> Refusal:
    if phrase.casefold() in IT or phrase.casefold().endswith((" one", " ones")):
        return Refusal("Say which thing. /inventory lists what is carried.")
    name = bare(phrase)[:60]
    other = elsewhere(story, phrase)
    there = describe.whereabouts(story, other) if other and is_surely(phrase, other) else ""
    if carried:
        told = f"Nobody is carrying the {name}. {there or '/inventory lists what is.'}"
        return Refusal(told) if other else NotCarried(name, told)
    if other and reach.place_of(story, other.id) == story.here and not there:
        return Refusal(f"You see no {name} here.")  # It is hidden, or shut away.
    return Refusal(f"There is no {name} here. {there}".strip())


def in_hand(story: Story, pronoun: str = "") -> Person | None:
    """Whoever was last spoken to, or else is here to be."""
    company = reach.company(story)
    ranked = sorted(
        company if plot.is_authored(story) else company[::-1],
        key=lambda p: (p.id != story.listener, p.is_(FOLLOWING)),
    )
    ranked = [p for p in ranked if not (pronoun and p.name.startswith(GROUP))]
    return next((p for p in ranked if not (pronoun and p.pronoun) or p.pronoun == pronoun), None)


def character(story: Story, phrase: str) -> Person | None:
    party = (story.the(key, Person) for key in story.party.values())
    return next(
        (
            c
            for c in party
            if phrase.casefold() in (c.name.casefold(), c.name.split()[0].casefold())
        ),
        None,
    )


def person(story: Story, typed: str) -> Person | None:
    """Anyone whom the party knows of, those who are here first. Several are never one of them."""
    found, noun = _anyone(story, typed), matching.head(typed)
    is_plural = singular(noun) != noun and bool(entry(singular(noun))) and "'" not in typed
    is_one = found and not any(noun in name.casefold() for name in (*names_of(found), found.text))
    return None if is_plural and found and is_one and not found.name.startswith(GROUP) else found


def _anyone(story: Story, typed: str) -> Person | None:
    if matching.is_pronoun(typed):
        return in_hand(story, _PRONOUNS.get(typed.casefold(), ""))
    here = [*reach.audience(story), *reach.people_at(story, story.here)][::-1]
    if theirs := someone_of(typed):
        return best(typed, story.latest_people(_LATELY_MET), 1) or best(theirs, here)
    in_full = (p for p in people_in(story, typed) if p.name == typed and is_proper(typed))
    if (
        found := next(in_full, None)
        or best(typed, here)
        or next(iter(people_in(story, typed)), None)
    ):
        return found
    found = best(typed, story.latest_people(_LATELY_MET)[::-1]) or best(typed, here, 0.68)
    word = bare(typed).casefold()
    return found or (in_hand(story, _ANYONE[word]) if word in _ANYONE else _described(story, typed))


def someone_of(typed: str) -> str:
    """The guards in "Pell's guards", who are not Pell, as "Pell's arm" is."""
    theirs = re.sub(r"^.*?\w['’]s ", "", typed)
    return theirs if theirs != typed and matching.sort_of(theirs) in ("person", "animal") else ""


def without_owners(text: str) -> str:
    """Less any "Pell's" before his guards, since they are spoken of and he is not."""
    return re.sub(
        r"\b\w+['’]s ((?:\w+ed )?(\w+))",
        lambda owned: owned[1] if owned[2] == "men" or someone_of(owned[0]) else owned[0],
        text,
    )


def cast(story: Story) -> list[Person]:
    """An adventure's people, met or not."""
    return [story.the(key, Person) for key in story.plot.adventure.person]


def _described(story: Story, typed: str) -> Person | None:
    """ "The old lady" is whoever here she sounds like, or, where no author wrote, someone new."""
    is_someone = matching.sort_of(typed) == "person" and not is_proper(bare(typed))
    if not (plot.is_authored(story) and is_someone) or best(typed, cast(story)):
        return None
    pronoun = pronoun_in(typed) or _ANYONE.get(typed.split()[-1].casefold(), "")
    could_be = [
        p for p in reach.company(story) if not (pronoun and p.pronoun) or p.pronoun == pronoun
    ]
    if len(could_be) == 1:
        return could_be[0]
    return gist.nearest(typed, {p: (p.names, p.text) for p in could_be}, 0.35)


def is_an_extra(story: Story, typed: str) -> bool:
    """Someone whom the author only speaks of here: in the place, its ways or its deeds."""
    triggers = (each for each in story.plot.adventure.trigger.values() if each.at == story.here)
    written = (
        story.spot.text,
        *(way.text for way in ways.ways_from(story)),
        *(thing.text for thing in reach.around(story)),
        *(wording for each in triggers for wording in each.wordings),
    )
    is_spoken_of = matching.shared(matching.head(typed), " ".join(written))
    return bool(is_spoken_of) and not (is_proper(typed) or best(typed, cast(story)))


def nobody_like(story: Story, typed: str) -> Refusal:
    company = listed(map(name_of, reach.company(story)))
    is_several = singular(matching.head(typed)) != matching.head(typed) and not is_proper(typed)
    sought = None if is_several else best(typed, cast(story))
    if sought and (there := describe.whereabouts(story, sought)):
        return Refusal(f"{describe.is_now(sought, 'not here')} {there}")
    others = f"Here: {company}." if company else "Nobody is here."
    return Refusal(f"There is no sign of {typed[:60]}. {others}")


def clues_about(story: Story, words: str, least: float = 0.75) -> tuple[str, ...]:
    """The clues here that lie in something which the words speak of."""
    clues = plot.clues_at(story, story.here).items()
    return tuple(k for k, c in clues if any(matching.mention(words, t) >= least for t in c.about))
