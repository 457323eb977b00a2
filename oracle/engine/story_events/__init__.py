"""What can happen in the story, under any rule set."""

from oracle.engine.story_events.answers import Asked, Inspired, as_question
from oracle.engine.story_events.delves import DelveBegan, DelveChanged, DelveEnded
from oracle.engine.story_events.people import PersonRecorded, Pressed, Spoke
from oracle.engine.story_events.records import (
    ClockSet,
    ClockStopped,
    Counted,
    FactSet,
    Forgot,
    Found,
    Renamed,
    SecretKept,
    SecretRevealed,
    ThreadClosed,
    ThreadOpened,
)
from oracle.engine.story_events.scenes import (
    Arrived,
    DaysPassed,
    Declared,
    Drew,
    Happened,
    Noted,
    Noticed,
    PremiseSet,
    Rolled,
    SceneOpened,
    Wrote,
)

__all__ = [
    "Arrived", "Asked", "ClockSet", "ClockStopped", "Counted", "DaysPassed", "Declared",
    "DelveBegan", "DelveChanged", "DelveEnded", "Drew", "FactSet", "Forgot", "Found",
    "Happened", "Inspired", "Noted", "Noticed", "PersonRecorded", "PremiseSet", "Pressed",
    "Renamed", "Rolled", "SceneOpened", "SecretKept", "SecretRevealed", "Spoke", "ThreadClosed",
    "ThreadOpened", "Wrote", "as_question",
]  # fmt: skip
