"""Finding out, by trying, whether a model can run a game."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from oracle.engine import changes
from oracle.engine.errors import Refusal
from oracle.gm.model.full.instructions import Rules
from oracle.gm.model.full.judge import Case
from oracle.gm.model.full.reply import Reply, Unanswered
from oracle.gm.model.full.voice import Voice

_ROOM = 6000
"""Tokens for a small book and a few turns."""
_RULES = Rules("", "likely, even, unlikely", "/rest", "")
_BOOK = """<world>
cellar [place; The Cellar] Damp, with one barred window.
ilse [character; Ilse; at cellar]
lamp [thing; brass lamp; at cellar]
chest [thing; iron chest; at cellar; closed, locked; container]
</world>
<rulings>
difficulty: How hard it is. easy | normal | hard
</rulings>"""


def _takes_the_lamp(reply: Reply) -> bool:
    moves = (each for each in reply.changes if isinstance(each, changes.Move))
    return bool(reply.prose) and any(m.id == "lamp" and m.to in ("ilse", "party") for m in moves)


def _rolls_for_the_chest(reply: Reply) -> bool:
    won = reply.roll.success.changes if reply.roll else ()
    return any(isinstance(each, changes.Set) and each.id == "chest" for each in won)


_LINES: dict[str, tuple[str, Callable[[Reply], bool]]] = {
    "change the world": ("I pick up the lamp", _takes_the_lamp),
    "set up a roll": (
        "I try to pick the chest's lock before the guard is back",
        _rolls_for_the_chest,
    ),
}


def audition(voice: Voice) -> Iterator[tuple[str, bool]]:
    """Each job, and whether the model did it."""
    system = {"role": "system", "content": voice.system(_RULES)}
    with suppress(Unanswered):
        yield "hold a game in its context", (fits := voice.spare([system]) >= _ROOM)
        for job, (line, is_right) in _LINES.items() if fits else ():
            asked = {"role": "user", "content": f"{_BOOK}\n<player>\n{line}\n</player>"}
            yield job, _passes(voice, [system, asked], is_right)
        if fits and voice.judge:
            yield "judge a passage", _can_judge(voice)


def _passes(voice: Voice, messages: list[dict[str, str]], test: Callable[[Reply], bool]) -> bool:
    with suppress(Refusal, Unanswered):
        reply = voice.send(messages)
        reply.drain()
        return test(reply.head())
    return False


def _can_judge(voice: Voice) -> bool:
    case = Case("I pick the lock", ["Pick the lock: FAILURE. It holds."])
    with suppress(Unanswered):
        is_caught = voice.fault_in(case, "The last pin gives, and the lid swings up.")
        return bool(is_caught) and not voice.fault_in(case, "The pick bends, and the lock holds.")
    return False
