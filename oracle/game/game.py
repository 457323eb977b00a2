"""A session in play, as programs see it."""

from contextlib import ExitStack
from dataclasses import asdict, dataclass, field
from typing import Any, Self

from oracle.engine.errors import OracleError
from oracle.engine.world import AnyWorld
from oracle.play import status
from oracle.play.context import PlayContext
from oracle.play.replay import Replay
from oracle.play.runner import Done, Runner, Work
from oracle.play.screen import as_page
from oracle.story import lookup


@dataclass(frozen=True, slots=True)
class Reply:
    """What one line did. A refused one has `ok` false, says why in `error`, and changed nothing."""

    ok: bool
    error: str | None
    text: str
    events: list[dict[str, Any]] = field(default_factory=list)
    state: dict[str, Any] = field(default_factory=dict)
    steps: list[dict[str, Any]] = field(default_factory=list)
    asked: dict[str, Any] | None = None

    def as_json(self) -> dict[str, Any]:
        """As `asdict`, which would spend longer on copying the state than the line took."""
        return {name: getattr(self, name) for name in self.__slots__}


class Game:
    """`open_game` makes one; `play`, `state` and `close` are the API."""

    def __init__(self, context: PlayContext) -> None:
        self.context, self.runner = context, Runner(context)
        self.session, self.ruleset = context.session, context.ruleset
        self.resources = ExitStack()
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of the session. Every line was saved when it was played."""
        self._closed = True
        self.resources.close()

    @property
    def world(self) -> AnyWorld:
        return self.context.world

    @property
    def state(self) -> dict[str, Any]:
        story = status.story_json(self.ruleset, self.world)
        known = lookup.world_json(self.world.story)
        return self.ruleset.view(self.world).json | {"story": story, "world": known}

    @property
    def asked(self) -> dict[str, Any] | None:
        """The house GM's open question, if there is one."""
        asked = self.context.asked
        return (
            {"kind": asked.kind, "text": asked.text, "options": list(asked.options)}
            if asked
            else None
        )

    def play(self, line: str) -> Reply:
        """Play one line. Raises OracleError only if the session cannot be saved."""
        return self.reply(self.run(line))

    def run(self, line: str) -> Done:
        """As `play`, for a client that has no use for the state."""
        if self._closed:
            raise OracleError("This game is closed. Open it again to play on.")
        started = self.runner.start(line, attended=self.context.screen.attended)
        return self.runner.finish(started)

    def take_turn(self, text: str, work: Work) -> Reply:
        """A turn that is not a typed line, such as the opening."""
        started = self.runner.begin(text, work, Replay(self.context.screen.attended))
        return self.reply(self.runner.finish(started))

    def reply(self, done: Done) -> Reply:
        # Whoever reads only the reply never saw a passage that was struck.
        shown = (each for each in done.output if each.kind != "struck")
        text = f"{as_page(shown)}\n{done.error or ''}".strip("\n")
        steps = [asdict(step) for step in done.steps]
        ok = done.error is None
        return Reply(ok, done.error, text, done.events, self.state, steps, self.asked)
