"""Reading the player's own prose. What they name is there."""

import re
from dataclasses import replace
from textwrap import shorten

from oracle.actions import sketches
from oracle.engine import changes, limits
from oracle.engine.action import Pen
from oracle.engine.amounts import amount
from oracle.engine.changes import Change
from oracle.engine.entities import PARTY, AnyEntity, Entity, Person, Place, Thing
from oracle.engine.keywords import people_in, person_called
from oracle.engine.names import bare, capital, find, singular
from oracle.engine.patterns import lazy_regex
from oracle.engine.speech import said_by
from oracle.engine.standing import as_described
from oracle.engine.story_state import Story
from oracle.interpret import matching, placing, referents, spans, sums
from oracle.interpret.nouns import Noun, as_one, nouns_in
from oracle.interpret.scene import Scene
from oracle.world import factions, ids, plot, purse, reach, sorts
from oracle.world.sorts import STATES, states_in

_IN_THE_PRESENT = lazy_regex(r"\w+ (?:\w+ly |just )?(?!was\b|is\b)\w+s\b")
_WHO_IS_HERE = (
    "who is it",
    "who is that",
    "who's that",
    "who is there",
    "who's there",
    "who comes",
)
_STOP = lazy_regex(r"(?<!\bDr\.)(?<!\bMr\.)(?<!\bMs\.)(?<!\bSt\.)(?<!\bMrs\.)(?<=[.!?]) ")
_SPEECH = lazy_regex(r'["“][^"“”]*[,.!?…~—-]["”]|\*')


def sentences(text: str) -> list[str]:
    return [part for part in _STOP.split(" ".join(text.split())) if part]


def scenery_of(text: str) -> str:
    """A scene's text without what was said there, which is no part of how the place looks."""
    return shorten(_SPEECH.sub("", text), 1000, placeholder="…")


class Additions:
    """Changes that bring in what some words name, each with an id of its own."""

    def __init__(self, story: Story) -> None:
        self.story, self.changes = story, list[Change]()
        self.named: dict[str, Entity] = {}

    def bring(self, entity: AnyEntity, like: str = "") -> None:
        entity = replace(entity, id=ids.fresh(self.story, like or entity.name, self.named))
        self.named[entity.id] = entity
        self.changes.append(changes.Bring((entity,), known=True))

    def has(self, name: str) -> bool:
        return any(name.casefold() in e.name.casefold() for e in self.named.values())


def own(scene: Scene, text: str) -> tuple[Change, ...]:
    """The player's own prose also moves the calendar, as in "Three days pass"."""
    days = 0 if scene.world.fight else spans.going_by(scenery_of(text))
    return (*([changes.Time("days", days)] if days else ()), *written(scene, text))


def written(scene: Scene, text: str, inside: str = "") -> tuple[Change, ...]:
    """`inside` is a container that the things are in."""
    story, made = scene.story, Additions(scene.story)
    found = [noun for noun in nouns_in(text) if len(noun.name) <= limits.NAME_CHARS]
    for noun in (noun for noun in found if noun.sort == "thing"):
        name, states = states_in(noun.name)
        told = re.search(
            rf"\b{re.escape(noun.name)} (?:is|are|stands?|lies?|hangs?) "
            rf"(?:\w+ )?({'|'.join(STATES)})\b",
            noun.about,
        )
        states += (STATES[told[1]],) if told else ()
        known = referents.best(name, reach.around(story) if inside else reach.in_reach(story), 0.95)
        if known and states:
            made.changes.append(changes.Set(known.id, add=states))
        elif not (known or made.has(name) or _is_a_place(story, name)):
            made.bring(
                _thing(story, noun, name, states, inside),
                like="" if inside else f"{story.here}.{ids.slug(name)}",
            )
    if inside and (money := sums.money_in(story, text)) and money.count > 1 and money.unit:
        made.bring(purse.as_coins(money, inside))
    things = tuple(made.named)
    if len(things) > 1 and not (story.spot.text or inside):
        made.changes.append(changes.Revise(replace(story.spot, text=text[:600], shows=things)))
    for noun in (noun for noun in found if noun.sort == "person" and not scene.world.fight):
        is_a_side = referents.best(noun.name, factions.known(story), 0.99)
        if not (is_a_side or find(noun.name, scene.ruleset.bestiary(scene.world), prefix=False)):
            _person(made, noun, story.here if noun.present else "")
    return tuple(made.changes)


def _is_a_place(story: Story, name: str) -> bool:
    """In "a note about the temple", the temple is where it always was."""
    named = (bare(place.name).casefold() == name.casefold() for place in story.known_places)
    return referents.fit(name, story.spot) >= 0.95 or any(named)


def _thing(story: Story, noun: Noun, name: str, states: tuple[str, ...], inside: str) -> Thing:
    before = noun.about.partition(noun.name)[0].split()[-1:]
    several = amount(before[0]) if before else None
    count = several.count if several and several.count > 1 else 1
    name = singular(name) if count > 1 else name
    traits = (*sorts.traits_of(name), *(() if inside else ("scenery",)))
    states = ("closed", *states) if "locked" in states else states
    return Thing("", name, inside or story.here, traits=traits, states=states, count=count)


def _person(made: Additions, noun: Noun, at: str) -> None:
    story = made.story
    if find(noun.name, filter(None, (*story.party, story.scene, story.place)), prefix=False):
        return
    shorter = (p for p in people_in(story, noun.name) if p.name in noun.name)
    known = (
        person_called(story, noun.name)
        or next(shorter, None)
        or referents.best(noun.name, reach.company(story))
    )
    is_an_alias = any(noun.name.split()[-1] in person.called for person in made.named.values())
    if not (known or made.has(noun.name) or is_an_alias):
        name, called = as_one(noun.name)
        called += (noun.called,) if noun.called else ()
        traits = ("animal",) * (name.islower() and matching.sort_of(name) == "animal")
        person = Person("", name, at, called, noun.about[:300], traits=traits)
        made.bring(as_described(person), like=noun.name)
    elif known and at and known.present and known.at != at and not plot.is_cast(story, known):
        found = [changes.Set(known.id, drop=("missing",))] if known.is_("missing") else []
        made.changes += [*found, changes.Move(known.id, at)]


def as_told(story: Story, pen: Pen, text: str) -> str:
    """The player's answer as the story has it."""
    text = capital(text) + ("" if text.endswith((*".!?", '"', "”")) else ".")
    speaker = story.get(pen.speaker, Person)
    if not speaker:
        return text
    # "She cries, and admits it" tells of the speaker, and is not in her words.
    is_of_them = text.split()[0].lower() in ({speaker.pronoun} - {""} or {"he", "she"})
    is_of_them &= bool(_IN_THE_PRESENT.match(text)) and not re.search(r"\b(?:I|[Mm]y|you)\b", text)
    return text if is_of_them else said_by(speaker.name, text)


def answered(scene: Scene, pen: Pen, text: str) -> tuple[Change, ...]:
    """What the player writes is attached to whoever or whatever it answers for."""
    recorded = _recorded(scene, pen, text)
    if pen.speaker or scene.world.fight:
        return recorded
    moves = placing.placed(scene.story, text, is_in_sight=not pen.asked)
    made = (e.name for each in recorded if isinstance(each, changes.Bring) for e in each.entities)
    names = set(made)
    return (*recorded, *(c for c in moves if not (isinstance(c, changes.Add) and c.name in names)))


def _recorded(scene: Scene, pen: Pen, text: str) -> tuple[Change, ...]:
    story, told = scene.story, as_told(scene.story, pen, text)
    subject = story.entities[pen.about[0]] if pen.about else None
    if pen.describes and subject:
        brought = written(scene, text) if isinstance(subject, Place) else ()
        return (*brought, changes.Set(subject.id, text=told))
    is_a_find = subject and not (pen.speaker or pen.asked)
    is_a_meeting = pen.question.lower().rstrip("?") in _WHO_IS_HERE
    if is_a_meeting:
        here = [changes.Move(p.id, "here") for p in people_in(story, text)[:1] if _is_free(p)]
        found = tuple(here) or written(scene, text)
    elif is_a_find and subject:
        found = written(scene, text, inside=subject.id if subject.has("container") else story.here)
        if subject.has("container"):
            found = (changes.Revise(replace(subject, traits=(*subject.traits, "searched"))), *found)
    else:
        made = Additions(story)
        for noun in (n for n in nouns_in(text) if n.sort == "person" and n.name[0].isupper()):
            _person(made, noun._replace(about=told if pen.speaker else noun.about), "")
        found = tuple(made.changes)
    new = (e.id for each in found if isinstance(each, changes.Bring) for e in each.entities)
    about = (*pen.about, *new, *(person.id for person in people_in(story, text)))
    knowers = (PARTY, *([pen.speaker] if pen.speaker else []))
    fact = told if pen.speaker else f"{pen.question} {told}"
    return (*found, changes.Fact(fact, "", about, knowers, question=pen.asked, quiet=True))


def _is_free(person: Person) -> bool:
    return person.present and not person.has("authored")


def heading(scene: Scene, title: str) -> Place | None:
    """The place that a scene's title names, if it names one. A new one has no id."""
    story = scene.story
    known = (place for place in referents.known_of(story, Place) if not place.has("unnamed"))
    if place := referents.best(title, known, 0.99):
        return place
    noun = matching.head(title)
    is_a_place = (
        sketches.kind_of(scene.tables(), noun)
        or sorts.is_a_building(noun)
        or matching.sort_of(noun) == "place"
    )
    return Place("", title) if is_a_place and not title.lower().startswith(("a ", "an ")) else None
