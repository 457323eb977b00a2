"""What only the player may do: choosing a die's face, or changing the game by their say.

The server cannot tell the player's lines from the assistant's, so these need `--overrides`.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from oracle.engine import words
from oracle.engine.action import Action
from oracle.engine.amounts import amount
from oracle.engine.entities import Person
from oracle.engine.errors import Refusal
from oracle.engine.events import Event, FightEnded, Overrode
from oracle.engine.story_events import Counted, Placed
from oracle.engine.turn import AnyTurn, Command
from oracle.game.advances import advanced, has_earned
from oracle.play.context import PlayContext

_REFUSAL = (
    "That is an override, and through MCP the engine keeps every die and number. The player can "
    "do it in `oracle play`, or start the server with `oracle mcp --overrides`."
)
_Test = Callable[[PlayContext, AnyTurn, str], bool]
"""Whether a command, with this text after it, is an override."""


class Guard:
    """Refuses a line's overrides or, if they are `allowed`, marks them in the transcript."""

    def __init__(self, context: PlayContext, allowed: bool) -> None:
        self._context, self._allowed = context, allowed
        for name in context.commands.keys() & {*_BY_ITS_WORDS, *_BY_WHAT_IT_DID}:
            command = context.commands[name]
            context.commands[name] = replace(command, run=partial(self._run, command))

    def _run(self, command: Command, turn: AnyTurn, text: str) -> None:
        line, start = f"/{command.name} {text}".strip(), len(turn.events)

        def overrides(tests: dict[str, _Test]) -> bool:
            test = tests.get(command.name)
            return bool(test and line not in _offered(turn) and test(self._context, turn, text))

        if (known := overrides(_BY_ITS_WORDS)) and not self._allowed:
            raise Refusal(_REFUSAL)
        command.run(turn, text)
        if (turn.events[start:] or turn.further) and (known or overrides(_BY_WHAT_IT_DID)):
            self._mark(turn, line, start)

    def vet(self, turn: AnyTurn, line: str) -> None:
        """Plain words can name a gain too: "I find 500 gold", "I sell my rope for 900 silver"."""
        if self._context.tells:  # A reply's sums have been held to the engine's own limits.
            return
        sums = filter(None, (amount(line[at.start() :][:40]) for at in re.finditer(r"\S+", line)))
        named = {each.dice or str(each.count) for each in sums}
        rolled = any("d" in number.lower() for number in named)
        # "A rope" reads as an amount, and may sell for 1.
        gains = (event for event in turn.events if isinstance(event, Counted) and event.by > 1)
        earned = _offered(turn)
        if any(
            (rolled or str(gain.by) in named) and f"/track {gain.name} +{gain.by}" not in earned
            for gain in gains
        ):
            self._mark(turn, line, 0)

    def _mark(self, turn: AnyTurn, line: str, at: int) -> None:
        if not self._allowed:
            raise Refusal(_REFUSAL)
        if not any(isinstance(event, Overrode) for event in turn.events):
            turn.events.insert(at, Overrode(line))


def _offered(turn: AnyTurn) -> list[str]:
    return [line for offer in turn.offers for line in offer.command.split("\n")]


def _unearned_advance(context: PlayContext, turn: AnyTurn, text: str) -> bool:
    who = words.who_and_rest(turn.world, text)[0] if text else turn.world.lead().name
    return who in advanced(turn.events) or not has_earned(context.session.history.turns, who)


def _joins_by_say(context: PlayContext, turn: AnyTurn, text: str) -> bool:
    """A ready-made party may follow one that has fallen."""
    return bool(context.world.up) or "=" in text


def _changes_someone(context: PlayContext, turn: AnyTurn, text: str) -> bool:
    """Describing a person is the player's part. Their fate and their attitude are played for."""
    now = (
        e
        for event in turn.latest
        if isinstance(event, Placed)
        for e in event.entities
        if isinstance(e, Person)
    )
    before = context.world.story.people
    return any(
        (was := before.get(one.name)) and (was.fate, was.attitude) != (one.fate, one.attitude)
        for one in now
    )


def _changes_a_clock(context: PlayContext, turn: AnyTurn, text: str) -> bool:
    clocks = turn.world.story.clocks
    return any(clocks.get(name) != was for name, was in context.world.story.clocks.items())


def _brings(kind: type[Event]) -> _Test:
    return lambda context, turn, text: any(isinstance(event, kind) for event in turn.latest)


_BY_ITS_WORDS: dict[str, _Test] = {
    **dict.fromkeys(("dice", "set", "edge", "split", "end", "kill", "correct"), lambda *_: True),
    "advance": _unearned_advance,
    "join": _joins_by_say,
}
_BY_WHAT_IT_DID: dict[str, _Test] = {
    "track": _brings(Counted),
    "take": lambda context, turn, text: any(
        isinstance(a, Action) and a.verb == "gain" for a in turn.further
    ),
    "spare": _brings(FightEnded),
    "npc": _changes_someone,
    "clock": _changes_a_clock,
    "close": _changes_a_clock,
}
