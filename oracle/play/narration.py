"""After the dice: the GM puts a turn into words."""

from collections.abc import Iterator
from typing import Literal

from oracle.engine import story_events as story
from oracle.engine.dice import Stream
from oracle.engine.events import Tried
from oracle.engine.telling import Telling
from oracle.play.context import PlayContext, facts_to_tell
from oracle.store.history import Played

RETELL_REACH = 20


def last_told(context: PlayContext) -> Played | None:
    """The turn that can be told again: the last, not counting notes and other asides."""
    latest = context.session.history.latest(RETELL_REACH)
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
    facts = facts_to_tell(context.ruleset, context.world, played.events)
    person = context.world.story.people.get(speaker)
    authored = bool(context.world.story.questing)
    manner, attitude = (person.manner(), person.attitude) if person else ("", "")
    return Telling(facts, text, topic, speaker, hint, manner, attitude, authored)


def narrate(context: PlayContext, played: Played, hint: str = "") -> bool:
    """Whether there was anything to tell."""
    telling = telling_of(context, played, hint)
    if not telling.facts:
        return False
    picks = Stream(context.session.seed, f"prose/{played.number}/{played.tellings}")
    about = " ".join((telling.text, telling.speaker, *(fact.text for fact in telling.facts)))
    gm = context.house_gm if context.is_led else context.gm
    brief = context.brief(context.world, about, picks, skip=1, is_light=context.passes_on(None))
    sentences = gm.narrate(telling, brief)
    told: list[str] = []
    try:
        while sentence := next_of(context, sentences):
            told.append(sentence)
            context.show("prose", sentence)
    finally:
        # Whatever stops the telling, the words already shown are kept.
        if prose := " ".join(told):
            context.session.tell(played, prose)
    return bool(told)


def next_of(context: PlayContext, sentences: Iterator[str]) -> str:
    with context.thinking():
        return next(sentences, "")
