"""What a line is read against, and what comes of reading it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal

from oracle.engine.action import Action, Verb
from oracle.engine.clauses import Situation
from oracle.engine.events import Offered
from oracle.engine.record import record
from oracle.engine.ruleset import AnyRuleset
from oracle.engine.story_state import Story
from oracle.engine.world import AnyWorld
from oracle.world import reach

When = Literal["always", "worked", "failed", "so", "later", "fighting", "striking"]


@record
class Scene:
    world: AnyWorld
    ruleset: AnyRuleset
    tables: Callable[[], Mapping[str, Any]]
    offers: Sequence[Offered] = ()

    @property
    def story(self) -> Story:
        return self.world.story

    @property
    def situation(self) -> Situation:
        return "fight" if self.world.fight else "talk" if reach.company(self.story) else "calm"


@record
class Part:
    """One step of a line, still in words. It gets its ids when its turn comes, since an earlier
    step may change who and what is there.
    """

    kind: str
    """One of `clauses.KINDS`."""
    text: str
    who: str = ""
    things: tuple[str, ...] = ()
    whom: str = ""
    rivals: tuple["Part", ...] = ()
    when: When = "always"
    """It waits on the step before, on `condition` being so, or on something yet to happen."""
    condition: str = ""
    apart: bool = False
    """It does not rest on the step before, so a failure there does not stop it."""
    joint: str = ""
    """The words that tie it to the step before: "and then "."""
    we: str = ""
    """The "we" or "we all" of an earlier clause, whose subject this one shares."""
    guessed: bool = True
    odds: str = ""
    actions: tuple[Action, ...] = ()
    """If it needs no more reading."""

    @property
    def thing(self) -> str:
        return self.things[0] if self.things else ""

    def action(self, verb: Verb, target: str = "", other: str = "", **parts: Any) -> Action:
        return Action(verb, self.who, target, other, quote=self.text, guessed=self.guessed, **parts)


class Doubt(Exception):
    """The reader is not sure, and has these readings to offer, each after its label."""

    def __init__(self, question: str, readings: Sequence[tuple[str, Sequence[Action]]]) -> None:
        self.question, self.readings = question, readings
