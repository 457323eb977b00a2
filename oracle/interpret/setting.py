"""Who and what a premise names: its places, people and factions."""

import re
from dataclasses import replace

from oracle.actions import sketches
from oracle.engine import changes, limits
from oracle.engine.changes import Change
from oracle.engine.entities import ESTABLISHED, SCHEMER, Entity, Faction, Person, Place
from oracle.engine.keywords import people_in, person_called
from oracle.engine.names import bare, capital
from oracle.engine.patterns import lazy_regex
from oracle.engine.standing import as_described
from oracle.engine.story_state import Story
from oracle.interpret import premise, referents, sides
from oracle.interpret.prose import Additions, sentences
from oracle.story.adventure.making.casting import Spot
from oracle.world import factions, ids

_KEEPING = "at in runs owns keeps manages tends guards commands aboard".split()  # noqa: SIM905
_TOWN = ("town", "village", "city")
_MOST_CAST = 60
_FATE = lazy_regex(
    r"(?:,[^,]*,|,)? (?:(?:(?:has|had) been|is|was|lies) (?:found |now )?"
    r"(?P<dead>dead|murdered|killed|strangled|drowned|poisoned|stabbed)"
    r"|(?:(?:has|had|is|was|went|gone|been) )*(?P<missing>vanished|disappeared|missing)"
    r"|(?:has been|was) (?P<taken>kidnapped|abducted))"
)
_FATE_BEFORE = lazy_regex(
    r"\b(?:(?P<dead>(?:murder|death|body) of|murdered|dead)"
    r"|(?P<missing>disappearance of|missing|vanished|kidnapped))(?: [a-z]+)?,? $"
)
_CROOKED = lazy_regex(
    r"\b(?:takes bribes|crooked|corrupt|ruthless|scheming|villain|tyrant|nemesis|hates (?:me|us))\b"
)
_SECOND_PERSON = {
    "my": "your",
    "our": "your",
    "mine": "yours",
    "ours": "yours",
    "I'm": "you're",
    "I’m": "you're",
    "I am": "you are",
    "I was": "you were",
    "I": "you",
    "we": "you",
    "me": "you",
    "us": "you",
}


def cast(story: Story, text: str) -> tuple[Change, ...]:
    """A premise's places, people and factions, with what it says of them as facts."""
    made = Additions(story)
    places, people = premise.named_in(text, story.party)
    known = [place.name.casefold() for place in referents.known_of(story, Place)]
    for spot in (
        s for s in places[:_MOST_CAST] if s.name.casefold() not in known and not story.questing
    ):
        made.bring(
            Place(
                "",
                spot.name,
                called=_TOWN if spot.sort == "town" else (spot.sort,) if spot.sort else (),
                text=_look_of(spot, text),
                traits=(ESTABLISHED,) + (() if _look_of(spot, text) else (sketches.UNWRITTEN,)),
            )
        )
    for figure in (f for f in people[:_MOST_CAST] if f.name and not person_called(story, f.name)):
        sentence = next((s for s in sentences(text) if figure.name in s.replace(".", "")), "")
        made.bring(_of_the_premise(figure.name, figure.role, sentence, made.named))
    had = {bare(each.name).casefold() for each in factions.known(story)}
    for name in (name for name in sides.named_in(text) if bare(name).casefold() not in had):
        told = next((s for s in sentences(text) if bare(name) in s), "")
        made.bring(Faction("", name, text=to_the_player(told[:300])))
    cast_ = [*made.named.values(), *people_in(story, text)]
    for number, sentence in enumerate(sentences(text)[: _MOST_CAST * 4], 1):
        about = tuple(e.id for e in cast_ if _is_named_in(e, sentence))
        key = ids.fresh(story, f"premise-{number}")
        text_of_it = to_the_player(sentence)[: limits.LINE_CHARS]
        made.changes.append(changes.Fact(text_of_it, key, about, quiet=True))
    return tuple(made.changes)


def _look_of(spot: Spot, text: str) -> str:
    """A town is as the premise describes it. Any other place is drawn when the party gets there."""
    told = (s for s in sentences(text) if re.match(rf"{re.escape(spot.name)}(?: is|,) an? ", s))
    return to_the_player(next(told, ""))[:600] if spot.sort == "town" else ""


def _is_named_in(entity: Entity, sentence: str) -> bool:
    surname = entity.name.split()[-1] if isinstance(entity, Person) else bare(entity.name)
    return bool(re.search(rf"\b{re.escape(surname)}\b", sentence, re.IGNORECASE))


def _of_the_premise(name: str, role: str, sentence: str, known: dict[str, Entity]) -> Person:
    after = sentence.partition(name.split()[-1])[2]
    fate = _FATE.match(after) or _FATE_BEFORE.search(sentence.partition(name)[0])
    states = ("dead" if fate.lastgroup == "dead" else "missing",) if fate else ()
    homes = (e.id for e in known.values() if isinstance(e, Place) and _is_found_at(after, e))
    person = Person(
        "", name, "" if states else next(homes, ""), (role,) if role else (), sentence[:300]
    )
    described = after.partition(" who ")[0] + sentence.partition(name)[0][-20:]
    traits = (ESTABLISHED, *([SCHEMER] if _CROOKED.search(described) else []))
    person = as_described(replace(person, traits=traits, states=states))
    person = replace(person, want=to_the_player(f"a {person.want}")[2:])
    return replace(person, text=to_the_player(person.text))


def _is_found_at(said: str, place: Place) -> bool:
    """ "Runs the clinic" or "drinks at the Bell", but not "blames the reactor"."""
    before, found, _ = said.lower().partition(" who ")[0].partition(bare(place.name).lower())
    return bool(found) and any(word in _KEEPING for word in before.split()[-2:])


def to_the_player(sentence: str) -> str:
    pattern = rf"\b(?:{'|'.join(_SECOND_PERSON)}|My|Our|We)\b"
    return capital(
        re.sub(
            pattern,
            lambda word: _SECOND_PERSON.get(word[0]) or _SECOND_PERSON[word[0].lower()],
            sentence,
        )
    )
