"""Each file in scenarios/ is played through `oracle play --json`.

`#! ARGUMENTS` gives options, and `#= Osk.force=4` says what must hold after the line above it.
`~` checks that a list has a value, and `!~` that it lacks one.
"""

import json
import re
import shlex

import pytest

from tests.support import SCENARIOS, run_json


def read(path):
    arguments, steps = [], []
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("#!"):
            arguments += shlex.split(line[2:])
        elif line.startswith("#="):
            steps[-1][1].extend(shlex.split(line[2:]))
        elif line.strip() and not line.startswith("#"):
            steps.append((line, []))
    return arguments, steps


def look_up(reply, subject, key):
    state = reply["state"]
    if subject == "foes":
        return sum(kind[key] for kind in state["foes"])
    named = {entry["name"].replace(" ", "_"): entry for entry in state["party"] + state["foes"]}
    # A kind that is no longer listed has none standing.
    return ({"reply": reply, "state": state} | named).get(subject, {key: 0})[key]


@pytest.mark.parametrize("path", sorted(SCENARIOS.glob("*.txt")), ids=lambda path: path.stem)
def test_scenario(path):
    arguments, steps = read(path)
    lines = [line for line, _ in steps]
    replies = run_json("play", "s", "--seed", 1, *arguments, lines=lines, cwd=SCENARIOS)
    for (line, checks), reply in zip(steps, replies, strict=True):
        assert reply["ok"] or "reply.ok=false" in checks, f"{line}: {reply['error']}"
        for check in checks:
            subject, key, sign, value = re.fullmatch(r"(.+?)\.(\w+)(=|!~|~)(.*)", check).groups()
            found = look_up(reply, subject, key)
            holds = found == json.loads(value) if sign == "=" else (value in found) == (sign == "~")
            assert holds, f"after {line}: {check}, but found {found!r}"
