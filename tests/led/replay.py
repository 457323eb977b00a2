"""Games that a large model really ran, played again from its recorded replies."""

import json
import time
from pathlib import Path
from typing import NamedTuple

from tests.led.table import Table, is_the_judges
from tests.model.server import Say, Server

RECORDED = Path(__file__).with_name("recorded")
GAMES = sorted(path.stem for path in RECORDED.glob("*.json") if path.stem != "plain-chat")


class Line(NamedTuple):
    text: str
    is_as_recorded: bool
    """It asked for just as many replies as it did when it was played."""
    requests: int
    judged: int
    written: int
    """New characters that the program wrote. All else was sent before, or is the model's own."""
    echoed: int
    seconds: float
    """Of this thread's processor time."""


def replay(name, folder):
    """The game as it ends, what was recorded of it, and each line."""
    game = json.loads((RECORDED / f"{name}.json").read_text(encoding="utf-8"))
    with Server() as server:
        table = Table(server, folder, judge=None, opening=game["opening"], **game["options"])
        with table.game:
            lines = [_played(table, turn) for turn in game["turns"]]
            return table.game.state, game, lines


def _played(table, turn):
    table.verdicts.clear()
    table.verdicts.extend(turn["verdicts"])
    earlier = [r for r in table.server.requests if not is_the_judges(r)][-1:]
    start = time.thread_time()
    reply = table.play(turn["line"], *(Say(text, piece=40) for text in turn["replies"]))
    seconds = time.thread_time() - start
    asked = [r for r in table.server.requests[table.first :] if not is_the_judges(r)]
    was = earlier[0].body["messages"] if earlier else []
    now = asked[-1].body["messages"] if asked else was
    new = now[len(was) :] if now[: len(was)] == was else now
    echoed = sum(len(m["content"]) for m in new if m["role"] == "assistant")
    written = sum(len(m["content"]) for m in new) - echoed
    same = len(asked) == len(turn["replies"])
    return Line(reply.text, same, len(asked), len(table.judged), written, echoed, seconds)
