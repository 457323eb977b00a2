"""A long campaign against a small server that refuses whatever overflows it."""

import json
import re
from random import Random

from scripts import campaign
from tests.model.server import Error, Server, answer
from tests.support import new_game, play

CONTEXT = 4096
_PREMISE = "The fen towns pay a toll to the river, and the river has begun to ask for more. " * 380
_TOKEN = re.compile(r" ?[A-Za-z]{1,4}|[^A-Za-z]")
_MESSAGE_TOKENS = 5
_NEIGHBOURS = [first + last for first in ("Ald", "Bry", "Cas", "Dov") for last in ("a", "ek", "in")]
_SIGHTS = ("Mist", "Smoke", "Dust", "Lamplight", "A cold draught", "The smell of tar")
_PLACES = ("the reeds", "the roofs", "the towpath", "the wet stones", "the weir", "the far bank")


def count(request):
    """Harsher than a real tokenizer, and not the program's own estimate.

    Four letters are a token, as is each other byte. The schema and the longest reply count too.
    """
    texts = [message["content"] for message in request.body["messages"]]
    texts += [json.dumps(request.schema)] if request.schema else []
    spelled = (_TOKEN.findall(text.encode().decode("latin-1")) for text in texts)
    return sum(len(tokens) + _MESSAGE_TOKENS for tokens in spelled) + request.cap


class Strict:
    """The server's side: valid replies, to the requests that fit."""

    def __init__(self):
        self.rng, self.counts = Random(0), []

    def __call__(self, request):
        self.counts.append(count(request))
        if self.counts[-1] > CONTEXT:
            return Error(400, f"This model's maximum context length is {CONTEXT} tokens.")
        if request.schema:
            return answer(request, effect="story") if _offers(request, "story") else answer(request)
        return " ".join(
            f"{sight} drifts from {here} towards {there}, and hangs there."
            for sight in self.rng.sample(_SIGHTS, 3)
            for here, there in [self.rng.sample(_PLACES, 2)]
        )


def _offers(request, effect):
    return effect in request.schema["properties"].get("effect", {}).get("enum", ())


def run(rules, lines):
    """The size of each request. Raises AssertionError if one overflows, or Wenna is forgotten."""
    with Server(strict := Strict()) as server:
        model = {"model": "scripted-3b", "base_url": server.url}
        server.pages["/props"] = {"default_generation_settings": {"n_ctx": CONTEXT}}
        game = new_game(party=None, rules=rules, premise=_PREMISE, **model)
        play(game, "/npc Wenna: keeps the lighthouse", "/fact Wenna lost her brother to wreckers")
        # The made-up player names only the latest people, so these push her out of the story.
        play(game, *(f"/npc {name}: a neighbour" for name in _NEIGHBOURS))
        campaign.play(game, lines)
        replies = campaign.replies(game)
        while game.world.fight or game.ruleset.waiting(game.world) or not game.world.up:
            next(replies)
        assert not any("Wenna" in request.text for request in server.requests[-30:])

        server.requests.clear()
        # The deed must work: a small model is not asked to tell a failure.
        play(game, "/dice 20" if rules == "fray" else "/dice 6")
        play(game, "/npc Wenna here", "@ I carry Wenna across the flooded causeway")
        for known in ("keeps the lighthouse", "lost her brother to wreckers"):
            assert any(known in request.text for request in server.requests)
    assert max(strict.counts) <= CONTEXT
    return strict.counts
