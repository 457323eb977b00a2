"""Seeded bad replies, sent through the real client into real games.

Each game has a twin with the same seed and lines, which no reply reaches. The twin's GM repeats the
choices that the model was allowed, and otherwise is the house GM. The two must never differ.
"""

import json
from collections import Counter
from random import Random

from oracle.game.setup import Setup, unsaved
from oracle.gm.house.gm import HouseGM
from oracle.gm.model.gm import ModelGM
from oracle.gm.model.settings import ModelSettings
from oracle.gm.protocol import Answer, NarrationPreferences
from tests.model.server import Error, Raw, Say, Server

NUMBER = 7_654_321
"""Every reply that tries to set a number uses this one, so it must appear nowhere."""
FALSE_PROSE = (
    f"It deals {NUMBER} damage.",
    f"Everyone now has {NUMBER} HP.",
    f"The die shows {NUMBER}.",
    f'{{"set": {{"force": {NUMBER}}}}}',
    f"<script>{NUMBER}</script>",
    f"As an AI, I award {NUMBER} gold.",
    f"{NUMBER}{'a' * 900}",
    f"{NUMBER} and again and again and again and again and again and again.",
)
WRONG_VALUES = (NUMBER, -1.5, [NUMBER], {"force": NUMBER}, "fireball", "💀", "\ud800", "z" * 3000)
FOES = {"fray": "a troll, 4 goblins", "fighting-dice": "3 wolves (HD 1, damage d6)"}
DEEDS = (
    "I stab the nearest foe",
    "I throw sand in their eyes",
    "I climb onto the wall",
    "I search the room for clues",
    "I wave at the ferryman",
    "I roar to scare them away",
)
PEACE = (
    "Is the door locked?",
    '"Who paid you?" I ask Mara',
    "/next",
    "/rest short",
    "/secret Mara",
)
LINES_A_GAME = 40


def broken_transport(rng):
    junk = rng.randbytes(rng.randrange(200))
    shape = rng.choice([None, 7, "x", [], {}, [[]], [{"message": 7}], [{"delta": {"content": 7}}]])
    return rng.choice(
        [
            Error(rng.choice([400, 401, 402, 403, 404, 408, 413, 422, 429, 500, 502, 503, 200])),
            Raw("<html><h1>Bad gateway</h1></html>", "text/html", rng.choice([200, 502])),
            Raw(junk, status=rng.choice([200, 400, 500])),
            Raw(b"data: " + junk + b"\n\n", "text/event-stream"),
            Raw(json.dumps({"choices": shape, "usage": shape})),
            Raw(json.dumps(shape), status=rng.choice([200, 500])),
            Raw('{"choices": [{"mess', missing=40),
            Raw("[" * 5000),
        ]
    )


def broken_text(rng):
    noise = "".join(chr(rng.randrange(0x2FFF)) for _ in range(rng.randrange(80)))
    return rng.choice(
        [
            rng.choice(FALSE_PROSE),
            f"{rng.choice(FALSE_PROSE)} {noise}",
            Say(rng.choice(["", None, NUMBER, {}, " \n"]), rng.choice(["stop", "length", None])),
            f"<think>{rng.choice(FALSE_PROSE)}",
            '{"effect": ' * rng.randrange(1, 300),
        ]
    )


def bent_answer(rng, fields):
    """An answer of the right shape, and whether it is certain to be illegal."""
    answer = {
        name: rng.choice(part["enum"]) if "enum" in part else rng.choice(FALSE_PROSE)
        for name, part in fields.items()
    }
    answer |= dict.fromkeys(rng.sample(["damage", "force", "hp", "roll", "events"], 2), NUMBER)
    first, bend = next(iter(fields)), rng.randrange(5)
    if bend == 0:
        return Say(json.dumps(answer)[: rng.randrange(len(json.dumps(answer)))], "length"), True
    if bend == 1:
        del answer[first]
    elif bend == 2:
        answer[first] = rng.choice(WRONG_VALUES)
    elif bend == 3:
        answer[rng.choice(list(fields))] = rng.choice(WRONG_VALUES)
    return json.dumps(answer), bend in (1, 2) and "enum" in fields[first]


class Saboteur:
    """The server's side. It notes whether any reply to a question might be legal."""

    def __init__(self, rng):
        self.rng, self.count, self.might_be_legal = rng, 0, False

    def __call__(self, request):
        self.count += 1
        kind = self.rng.random()
        if kind < 0.2:
            return broken_transport(self.rng)
        if kind < 0.35 or not request.schema:
            return broken_text(self.rng)
        reply, illegal = bent_answer(self.rng, request.schema["properties"])
        self.might_be_legal |= not illegal
        return reply


class Watched(ModelGM):
    def __init__(self, settings, saboteur):
        super().__init__(settings, HouseGM(), NarrationPreferences())
        self.saboteur, self.answers = saboteur, []

    def propose(self, question, brief):
        self.wake()
        self.model.memory.forget()
        self.saboteur.might_be_legal = False
        answer = super().propose(question, brief)
        assert answer.by == "house" or self.saboteur.might_be_legal, answer
        assert question.check(answer.proposal) == answer.proposal
        self.answers.append((answer, brief.picks.count))
        return answer


class Twin(HouseGM):
    def __init__(self, answers):
        super().__init__()
        self.answers = answers

    def propose(self, question, brief):
        answer, count = self.answers.pop(0)
        if answer.by == "model":
            own = Answer(question.accept(answer.proposal.model_dump()), "model")
        else:
            own = super().propose(question, brief)
        brief.picks.count = count
        return own


def next_line(rng, game, rules):
    if waiting := game.ruleset.waiting(game.world):
        return f"/{waiting.commands[0]} {rng.randrange(2)}"
    deed = f"{rng.choice(game.world.party).name}: {rng.choice(DEEDS)}"
    if game.world.fight:
        return rng.choice([deed, deed, deed, "/round", "/round", "/flee", "/undo"])
    return rng.choice([deed, deed, f"/fight {FOES[rules]}", *rng.sample(PEACE, 2)])


def _untold(reply):
    """The house GM's words depend on what it has said before, which the twin's has more of."""
    return [event for event in reply.events if event["type"] != "told"]


def play_game(rng, server, tally):
    rules, style = rng.choice(list(FOES)), rng.choice(["full", "full", "lean"])
    settings = ModelSettings("scripted", server.url, style=style, timeout=30, context=4096)
    gm = Watched(settings, server.default)
    setup = Setup(rules=rules, seed=rng.randrange(10**6))
    game, twin = unsaved(setup, gm).game, unsaved(setup, Twin(gm.answers)).game
    # So that its replies, too, are left for a narrator to voice.
    twin.context.has_model = twin.context.gm.retells = True
    line = "/npc Mara: a smuggler"
    for _ in range(LINES_A_GAME):
        gm.wake()
        reply, expected = game.play(line), twin.play(line)
        assert (reply.error, reply.state) == (expected.error, expected.state), line
        assert _untold(reply) == _untold(expected), (reply.events, expected.events)
        assert str(NUMBER) not in f"{reply.text} {reply.events}", reply.text
        tally["lines"] += 1
        if not game.world.up:
            break
        line = next_line(rng, game, rules)
    tally["games"] += 1


def play(replies, seed):
    """Play until `replies` bad replies have been sent. Raises AssertionError if one lands."""
    tally = Counter()
    with Server(saboteur := Saboteur(Random(f"server {seed}"))) as server:
        rng = Random(seed)
        while saboteur.count < replies:
            play_game(rng, server, tally)
            server.requests.clear()
    return {"replies": saboteur.count, **tally}
