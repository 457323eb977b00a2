"""After the dice: the GM puts a turn into words, and those whom it names are recorded."""

import re
from collections.abc import Iterator
from typing import Literal

from oracle.engine import story_events as story
from oracle.engine.dice import Stream
from oracle.engine.events import Event, Tried
from oracle.engine.story_state import Person
from oracle.engine.telling import Telling
from oracle.engine.world import AnyWorld
from oracle.gm.check.sentences import split
from oracle.play.context import PlayContext
from oracle.store.history import Played
from oracle.story.mentions import keywords, people_in

_RETELL_REACH = 20
_NAME = r"(?P<name>[A-Z][a-zà-ÿ'’]{2,}(?: [A-Z][a-zà-ÿ'’]{2,})?)"
_ROLES = (
    "man|woman|girl|boy|guard|captain|innkeeper|merchant|priest|stranger|officer|clerk|keeper|"
    "brother|sister|daughter|son|friend|doctor|pilot|engineer|sergeant|smith|leader|owner"
)
# A capital letter alone proves nothing: it takes words that are said only of a person.
_NAMINGS = (
    rf"\b(?:{_ROLES})(?:,| named| called|, named|, called)? {_NAME}",
    rf"(?:\bnamed|\b[Mm]y name is|\bname['’]s|\bintroduces \w+self as|\b[Cc]all me) {_NAME}",
    rf"{_NAME} (?:says|asks|replies|whispers|mutters|shouts|nods|smiles|shrugs|said|laughs)\b",
    rf"[\"”] (?:says|asks|replies|said) {_NAME}",
    rf"{_NAME}, (?:a|an|the) (?:[a-z-]+ ){{0,2}}(?:{_ROLES})\b",
)
_NOT_NAMES = re.compile(
    r"(?:The|She|They|You|Someone|Somebody|Nobody|Everyone|One|Then|But|And|His|Her|That|This|Who|"
    r"Another|Each|Neither|Something|Nothing|It's|What|When)\b|.*['’]s$"
)


def last_told(context: PlayContext) -> Played | None:
    """The turn that can be told again: the last, not counting notes and other asides."""
    latest = context.session.history.latest(_RETELL_REACH)
    return next((p for p in latest if p.prose or not all(e.aside for e in p.events)), None)


def telling_of(context: PlayContext, played: Played, hint: str = "") -> Telling:
    text, speaker = "", ""
    topic: Literal["narrate", "speak", "answer", "scene"] = "narrate"
    for event in played.events:
        if isinstance(event, story.Spoke):
            text, speaker = event.text, event.to
            topic = "speak" if speaker else "narrate"
        elif isinstance(event, Tried):
            text = event.text
        elif isinstance(event, story.Declared):
            text = f"({event.who}) {event.text}"
        elif isinstance(event, story.Pressed):
            topic, speaker = "speak", event.to
        elif isinstance(event, story.Asked | story.Inspired):
            text, topic = event.text, "answer"
        elif isinstance(event, story.SceneOpened) and not context.world.fight:
            topic = "scene"
    facts = tuple(context.ruleset.narration(context.world, played.events))
    return Telling(facts, text, topic, speaker, hint)


def narrate(context: PlayContext, played: Played, hint: str = "") -> bool:
    """Whether there was anything to tell."""
    telling = telling_of(context, played, hint)
    if not telling.facts:
        return False
    picks = Stream(context.session.seed, f"prose/{played.number}/{played.tellings}")
    about = " ".join((telling.text, telling.speaker, *(fact.text for fact in telling.facts)))
    sentences = context.gm.narrate(telling, context.brief(context.world, about, picks, skip=1))
    told: list[str] = []
    try:
        while sentence := _next(context, sentences):
            told.append(sentence)
            context.show("prose", sentence)
    finally:
        # Whatever stops the telling, the words already shown are kept.
        if prose := " ".join(told):
            named = newcomers(context.world, played, prose) if context.has_model else ()
            context.session.tell(played, prose, list(named))
    return bool(told)


def _next(context: PlayContext, sentences: Iterator[str]) -> str:
    with context.thinking():
        return next(sentences, "")


def newcomers(world: AnyWorld, played: Played, prose: str) -> Iterator[Event]:
    given = " ".join((*(c.name for c in world.party), *world.kinds, world.story.place))
    known = keywords(f"{given} {world.story.scene} {world.arena.band.leader}")
    # On a retelling, those whom the first telling named are new again.
    again = {event.person.name for event in played.named if isinstance(event, story.PersonRecorded)}
    for sentence in split(prose):
        for found in (m for pattern in _NAMINGS for m in re.finditer(pattern, sentence)):
            name = found["name"]
            recorded = name not in again and people_in(world.story, name)
            if not (_NOT_NAMES.match(name) or keywords(name) & known or recorded):
                known |= keywords(name)
                yield story.PersonRecorded(Person(name, sentence[:300]), "")
