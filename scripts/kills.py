"""Kill `oracle play` at random moments, and check that nothing it had shown was lost.

python scripts/kills.py [KILLS] [SEED]

A seeded game is first played to its end. Each victim plays the same lines, so its log must be
a first part of that game's, and reach at least as far as its output did. In half of the games
the player is at the table, so turns pause on their questions. Every third game is led by a
scripted model on loopback, which changes the world, calls for rolls and tells the turn.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from random import Random
from zlib import crc32

import campaign

from oracle.cli import pipe
from oracle.game import open_game
from oracle.game.setup import Setup, open_session
from oracle.gm.model.settings import ModelSettings
from oracle.play.screen import Screen, as_text
from oracle.store import pages
from oracle.store.folder import Files
from oracle.store.log import Reader
from oracle.store.rulebook import installed

LINES = 40
KILLS_A_GAME = 10


@dataclass
class Script:
    rules: str
    seed: int
    attended: bool
    url: str
    """Of the model that leads the game, if one does."""
    lines: list = field(default_factory=list)
    output: bytes = b""
    records: list = field(default_factory=list)
    owed: list = field(default_factory=list)
    """Pairs: once so many bytes are shown, the log must hold so many records."""


class Rulings(Screen):
    """Counts the bytes of rulings, which are shown before the roll and so promise nothing."""

    size = 0

    def show(self, kind, text):
        if kind in ("ruling", "detail"):
            self.size += len(f"{as_text(kind, text)}\n".encode())


class Pondering(pipe.PipeScreen):
    """Takes long enough over each question for a kill to find the turn paused."""

    attended = True

    def ask(self, prompt):
        time.sleep(0.01)
        return super().ask(prompt)


def scripted(who, request):
    """The model's reply, which depends on the request alone, so each victim gets the same."""
    *earlier, last = (str(message["content"]) for message in request.body["messages"])
    number = crc32(last.encode())
    if '"deed": "try it"' in earlier[-1] or number % 3 == 0:
        return json.dumps({"prose": "The wind drops. Somewhere a dog barks, and then is quiet."})
    found = [{"op": "add", "id": f"stone-{number}", "kind": "thing", "name": "stone", "at": "here"}]
    if number % 3 == 1:
        return json.dumps({"changes": found, "prose": "A stone lies here. Moss has grown on it."})
    branches = {
        "success": {"means": "A stone turns up.", "changes": found},
        "failure": {"means": "Nothing turns up.", "changes": []},
    }
    return json.dumps({"roll": {"who": who, "deed": "try it", "ruling": {}, **branches}})


def begin(folder, name, rules, seed, url):
    model = url and ModelSettings("scripted", url, style="full", context=65536, judge="none")
    setup = Setup(rules=rules, seed=int(seed), model=model or None)
    return open_session(setup, Files.named(Path(folder), name), Screen()).game


def play_victim(folder, rules, seed, url, attended):
    with begin(folder, "victim", rules, seed, url) as game:
        game.context.screen = screen = Pondering() if attended else pipe.PipeScreen()
        pipe.play_text(game, screen)


def records(log):
    """Without the marks of how far the transcript goes, which no promise rests on."""
    found = (record for _, record in Reader(log).records() if record["record"] != "written")
    return [record | {"n": None} for record in found]


def rehearse(folder, rules, seed, server):
    script, rng = Script(rules, seed, seed % 4 > 1, "" if seed % 3 else server.url), Random(seed)
    with open_game(rules=rules) as game:
        server.default = partial(scripted, next(iter(game.world.story.party.values())))
    with begin(folder, f"whole-{seed}", rules, seed, script.url) as game:
        log, play = game.session.files.log, game.play

        def noted(line):
            # A retelling that is not at the transcript's end is a note, which no clean copy has.
            if line == "/retell" and not game.session.history.turns[-1].prose:
                line = "/inventory"  # Not /status: it counts the requests of refused lines too.
            game.context.screen = Rulings()
            game.context.screen.attended = script.attended
            before, reply = len(records(log)), play(line)
            if reply.ok:
                script.lines.append(line)
                # Prose is shown as it comes, and saved when it ends.
                if line not in ("/retell", "/inventory"):
                    script.owed.append(
                        (len(script.output) + game.context.screen.size + 1, before + 1)
                    )
                script.output += f"{reply.text}\n".encode()
            return reply

        game.play = noted
        replies = campaign.replies(game, seed)
        while len(script.lines) < LINES:
            next(replies)
            if rng.random() < 0.2:
                noted(rng.choice(("/undo", "/retell")))
    script.records = records(log)
    return script


def kill_one(folder, script, rng):
    """What the victim had printed."""
    command = [sys.executable, "-m", "oracle", "play", "victim", "--sessions", folder]
    command += ["--rules", script.rules, "--seed", str(script.seed)]
    if script.attended or script.url:
        command = [sys.executable, __file__, "victim", folder, script.rules, str(script.seed)]
        command += [script.url, "attended" if script.attended else ""]
    env = os.environ | {"ORACLE_CONFIG": str(folder / "none.toml"), "ORACLE_MODEL": ""}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=env) as game:
        game.stdin.write("".join(f"{line}\n" for line in script.lines).encode())
        game.stdin.flush()
        if rng.random() < 0.1:  # While the session's files are being made.
            shown = b""
            while game.poll() is None and not any(folder.glob("*victim.jsonl*")):
                time.sleep(0.0002)
        else:
            shown = game.stdout.read(rng.randrange(len(script.output)))
        time.sleep(rng.uniform(0, 0.003))
        assert game.poll() is None, "the game ended by itself"
        game.kill()
        return (shown + game.stdout.read()).replace(b"\r\n", b"\n")


def check(folder, script, shown):
    """How the kill left things."""
    log, transcript = folder / "victim.jsonl", folder / "victim.md"
    assert script.output.startswith(shown), f"the victim of game {script.seed} played another"
    saved = records(log) if log.exists() else []
    assert saved == script.records[: len(saved)], "a record is not whole"
    owed = max((count for size, count in script.owed if size <= len(shown)), default=0)
    assert len(saved) >= owed, "a turn was shown and not saved"

    left = transcript.read_bytes() if transcript.exists() else None
    with open_game("victim", sessions=folder, rules=script.rules) as game:
        session = game.session
        behind = left != transcript.read_bytes()
        for line in ("/status", "/note still here"):
            assert game.play(line).ok, "the session does not play on"
            clean = pages.clean(session.ruleset, session.header, session.history.turns)
            assert transcript.read_text(encoding="utf-8") == clean, "the transcript is wrong"
    if not saved:
        return "no session yet"
    return "transcript behind, and caught up" if behind else "both files in step"


def main(kills=200, seed=0):
    sys.path.append(str(Path(__file__).resolve().parent.parent))
    from tests.model.server import Server

    rng, outcomes, led = Random(seed), Counter(), 0
    with tempfile.TemporaryDirectory() as temporary, Server() as server:
        for number in range(kills):
            folder = Path(temporary, str(number))
            folder.mkdir()
            if not number % KILLS_A_GAME:
                game = seed + number // KILLS_A_GAME
                script = rehearse(folder, installed()[game % len(installed())], game, server)
            outcomes[check(folder, script, kill_one(folder, script, rng))] += 1
            led += bool(script.url)
    print(f"{kills} kills, and nothing that was shown was lost. A model led in {led}.")
    for outcome, count in outcomes.most_common():
        print(f"{count:5}  {outcome}")


if __name__ == "__main__":
    if sys.argv[1:2] == ["victim"]:
        play_victim(*sys.argv[2:])
    else:
        main(*map(int, sys.argv[1:]))
