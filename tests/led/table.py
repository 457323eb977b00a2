"""A game that a scripted model leads."""

import json
from collections import deque

from oracle.game.setup import Setup, open_session
from oracle.gm.model.settings import ModelSettings
from oracle.gm.protocol import NarrationPreferences
from oracle.play.screen import Screen
from oracle.store.folder import Files

QUIET = {"prose": "Nothing comes of it."}


def is_the_judges(request):
    return "verdict" in (request.schema or {}).get("properties", {})


class Table:
    def __init__(self, server, folder, *, judge="none", context=65536, screen=None, **options):
        self.server, self.replies, self.verdicts = (
            server,
            deque(options.pop("opening", ())),
            deque(),
        )
        server.default = self._answer
        settings = ModelSettings(
            "scripted", server.url, style="full", context=context, judge=judge, timeout=20,
            prompts=options.pop("prompts", None),
        )  # fmt: skip
        preferences = NarrationPreferences(**options.pop("preferences", {}))
        if not (files := Files.named(folder, "s")).log.exists():
            options = {"party": "lantern", "seed": 1} | options
        setup = Setup(model=settings, preferences=preferences, **options)
        self.opened = open_session(setup, files, screen or Screen())
        self.game = self.opened.game

    def _answer(self, request):
        if is_the_judges(request):
            verdict = self.verdicts.popleft() if self.verdicts else "sound"
            return json.dumps({"quote": "", "why": "", "verdict": verdict})
        reply = self.replies.popleft() if self.replies else QUIET
        return json.dumps(reply) if isinstance(reply, dict) else reply

    def play(self, line, *replies):
        self.replies, self.first = deque(replies), len(self.server.requests)
        return self.game.play(line)

    def do(self, *changes, line="I act", prose="So it goes."):
        """Make changes that must be accepted."""
        reply = self.play(line, {"changes": changes, "prose": prose})
        assert not self.refusals, self.refusals
        return reply

    def refused(self, *changes, line="I act"):
        """The reason that goes back. Nothing may have changed."""
        before = self.story.fork()
        reply = self.play(line, {"changes": changes, "prose": "It is done."})
        assert "It is done" not in reply.text
        for part in ("entities", "counters", "facts", "promises", "clocks", "here"):
            assert getattr(self.story, part) == getattr(before, part)
        [reason] = self.refusals
        return reason

    @property
    def story(self):
        return self.game.world.story

    @property
    def sent(self):
        """The last message of each request of the last line, apart from the judge's."""
        asked = (each for each in self.server.requests[self.first :] if not is_the_judges(each))
        return [each.body["messages"][-1]["content"] for each in asked]

    @property
    def judged(self):
        return [each for each in self.server.requests[self.first :] if is_the_judges(each)]

    @property
    def refusals(self):
        return [text for text in self.sent if text.startswith("The engine refused")]


def add(key, kind="thing", at="here", **more):
    return {"op": "add", "id": key, "kind": kind, "name": key, "at": at, **more}


def move(key, to, **more):
    return {"op": "move", "id": key, "to": to, **more}


def become(key, *states, **more):
    return {"op": "set", "id": key, "add": states, **more}


def pay(source, to, amount):
    return {"op": "pay", "from": source, "to": to, "sum": amount}


def reveal(key):
    return {"op": "reveal", "id": key}


def roll(success=(), failure=(), deed="try it", who="dunna", **ruling):
    branches = {
        "success": {"means": "It works.", "changes": success},
        "failure": {"means": "It does not.", "changes": failure},
    }
    return {"roll": {"who": who, "deed": deed, "ruling": ruling, **branches}}
