"""Each `[[case]]` in cases/ is played through the real command.

A case has a `name`, `expect` (Python expressions that must all hold), and `lines` to play, `run`
(other commands), or both. It may have `options`, a `premise`, and `files` to write first. The party
is `lantern` and the seed 1, unless `options` says otherwise. An expression sees the last reply by
the names of `View`, the one before as `before`, `still` (that line changed nothing that counts),
`everything` (all the text) and `requests`. A scripted model gives any `replies` in order, from the
first line that is no command, with no judge unless the case is `judged`.
"""

import json
import os
import re
import shlex
import tomllib

import pytest

from tests.model.server import Server
from tests.support import ROOT, run, run_json

CASES = [
    pytest.param(case, id=f"{path.stem}: {case['name']}")
    for path in sorted((ROOT / "tests" / "cases").glob("*.toml"))
    for case in tomllib.loads(path.read_text(encoding="utf-8"))["case"]
]


class View:
    """A reply, with its text and names in lower case."""

    def __init__(self, reply):
        self.state = state = reply.get("state", {})
        self.story = story = state.get("story", {})
        self.adventure = story.get("adventure") or {}
        self.ok, self.text = reply["ok"], reply["text"].lower()
        self.events = [event["type"] for event in reply.get("events", [])]
        self.place, self.day = (story.get("place") or "").lower(), story.get("day")
        self.money, self.clues = story.get("counters", {}), self.adventure.get("clues", [])
        self.people = {person["name"].lower(): person for person in story.get("people", [])}
        self.fight = state.get("fight")
        self.foes = {foe["name"]: foe for foe in state.get("foes", [])}
        self.party = {character["name"]: character for character in state.get("party", [])}
        self.gear = ", ".join(item for each in self.party.values() for item in each["gear"]).lower()
        self.world = {entity["id"]: entity for entity in state.get("world", [])}

    def entity(self, name):
        named = (e for e in self.world.values() if name.lower() in e["name"].lower())
        return min(named, key=lambda entity: len(entity["name"]), default={})

    def states(self, name):
        return set(self.entity(name).get("states", []))

    def where(self, name):
        return self.world.get(self.entity(name).get("at"), {}).get("name", "").lower()

    def said(self, *phrases):
        return any(phrase.lower() in self.text for phrase in phrases)

    def word(self, *words):
        return any(re.search(rf"\b{word}\b", self.text) for word in words)

    def counted(self, ids):
        """All that counts, with the place and states of these entities."""
        clock = (self.story.get("notebook") or {}).get("clock")
        things = [(self.world[key]["at"], self.world[key]["states"]) for key in ids]
        held = self.party, self.money, self.story.get("promises"), self.clues
        return *held, self.place, self.day, self.fight, clock, things


def scripted(case, requests):
    first = next(line for line in case["lines"] if line[0] != "/")

    def answer(request):
        if requests or first[:20] in request.text:
            requests.append(request.body)
        return case["replies"][: len(requests)][-1] if requests else '{"prose": "It is quiet."}'

    return Server(answer)


def replies_to(case, folder, *model):
    options = {"cwd": folder, "env": os.environ | {"COLUMNS": "250"}}
    for name, text in case.get("files", {}).items():
        (folder / name).write_text(text, encoding="utf-8")
    ran = [run(*shlex.split(command), **options) for command in case.get("run", [])]
    replies = [{"ok": done.returncode == 0, "text": done.stdout + done.stderr} for done in ran]
    if "lines" not in case:
        return replies
    arguments = ["--party", "lantern", "--seed", 1, *model, *shlex.split(case.get("options", ""))]
    if "premise" in case:
        (folder / "premise.md").write_text(case["premise"], encoding="utf-8")
        arguments += ["--premise", "premise.md"]
    played = run_json("play", "case", *arguments, lines=["/status", *case["lines"]], **options)
    assert len(played) == len(case["lines"]) + 1
    return replies + played


@pytest.mark.parametrize("case", CASES)
def test_case(case, tmp_path):
    requests = []
    if "replies" in case:
        with scripted(case, requests) as server:
            model = ["--base-url", server.url, "--model", "scripted", "--context", 65536]
            replies = replies_to(
                case, tmp_path, *model, *["--judge", "none"] * ("judged" not in case)
            )
    else:
        replies = replies_to(case, tmp_path)
    last, before = View(replies[-1]), View(replies[-2:][0])
    shared = sorted(last.world.keys() & before.world.keys())
    names = {name: getattr(last, name) for name in dir(last) if not name.startswith("_")} | {
        "before": before,
        "still": last.counted(shared) == before.counted(shared),
        "everything": " ".join(r.get("opening", "") + r["text"] for r in replies).lower(),
        "json": json,
        "requests": requests,
    }
    for expected in case["expect"]:
        assert eval(expected, dict(names)), f"{expected}, but got: {replies[-1]['text']}"
