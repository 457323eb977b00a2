"""Playing from a test: in this process, or through the real command."""

import json
import subprocess
import sys
from pathlib import Path

from oracle.game import open_game

ROOT = Path(__file__).parent.parent
SCENARIOS = ROOT / "tests" / "scenarios"
PAIR = SCENARIOS / "pair-party.toml"
PLAYTEST = SCENARIOS / "playtest-party.toml"
ORACLE = [sys.executable, "-m", "oracle"]


def new_game(party=PAIR, seed=1, **options):
    return open_game(party=party, seed=seed, **options)


def play(game, *lines):
    """Play lines that must all be accepted, and return the last reply."""
    for line in lines:
        reply = game.play(line)
        assert reply.ok, f"{line}: {reply.error}"
    return reply


def refused(game, line):
    """Play a line that must be refused and change nothing, and return the reason."""
    before = game.world.fork()
    reply = game.play(line)
    assert not reply.ok, f"{line} was accepted: {reply.text}"
    assert game.world == before
    return reply.error


def character(game, name):
    return next(c for c in game.state["party"] if c["name"] == name)


def facts(game):
    """What the party knows to be so."""
    return [fact.text for fact in game.world.story.known_facts]


def entity(game, name):
    """The latest of that name that the party knows of, as `state.world` has it."""
    return next((e for e in reversed(game.state["world"]) if e["name"] == name), None)


def holder(game, name):
    """The name of the place, person or container that it is at."""
    at = entity(game, name)["at"]
    return next((e["name"] for e in game.state["world"] if e["id"] == at), None)


def events(reply, kind):
    return [event for event in reply.events if event["type"] == kind]


def run(*arguments, lines=(), **options):
    typed = "".join(f"{line}\n" for line in lines)
    command = [*ORACLE, *map(str, arguments)]
    return subprocess.run(
        command, input=typed, capture_output=True, encoding="utf-8", timeout=300, **options
    )


def run_json(*arguments, **options):
    done = run(*arguments, "--json", **options)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def town(*lines, **options):
    """A game of open play, after these lines."""
    options = {"seed": 1, "party": "lantern", "premise": "Harl is a town with an inn."} | options
    game = open_game(**options)
    for line in lines:
        play(game, line)
    return game
