"""A small question, a brief and a predictable house GM, for tests of the model GM alone."""

import json
from dataclasses import replace

from oracle.engine.dice import Stream
from oracle.engine.errors import Refusal
from oracle.engine.question import Field, Proposal, Question, first_legal
from oracle.engine.telling import Cast, NarrationFact, Telling
from oracle.gm.protocol import Answer, Brief


class Ruling(Proposal):
    effect: str
    difficulty: str
    reason: str = ""


FIELDS = (
    Field("effect", "What would it do?", {"damage": "hurts a foe", "rout": "", "story": ""}, True),
    Field("difficulty", "How hard is it?", dict.fromkeys(("easy", "normal", "hard"), "")),
    Field("reason", "Why?"),
)


def _check(ruling):
    for part in FIELDS[:2]:
        if (value := getattr(ruling, part.name)) not in part.options:
            raise Refusal(f"There is no {part.name} '{value}'.")
    if ruling.effect == "rout" and ruling.difficulty != "hard":
        raise Refusal("A rout is always hard.")
    return ruling


HOUSE_RULING = Ruling(effect="story", difficulty="normal", reason="The house says so.")


def question(text="I stab the troll", fields=FIELDS, sure=False):
    about = {"actor": "Ilse", "text": text}
    return Question("test/ruling", Ruling, fields, _check, lambda *_: [HOUSE_RULING], about, sure)


def ruling(effect="damage", difficulty="hard", reason="It is a big target."):
    return json.dumps({"effect": effect, "difficulty": difficulty, "reason": reason})


CAST = Cast(party=("Ilse", "Dunna"), foes={"troll": 1, "goblin": 2}, people=("Mara",))
HIT = NarrationFact("hit", "Ilse hits the troll.", hurt=("troll",), worked=True)
KILL = NarrationFact("kill", "Dunna fells a goblin.", hurt=("goblin",), fell=("goblin",))
TELLING = Telling((HIT, KILL), "I stab the troll")


def brief(**changes):
    return replace(Brief(Stream(1, "picks"), cast=CAST), **changes)


class House:
    def propose(self, question, brief):
        return Answer(
            first_legal(question, question.guess(None, brief.picks)), "house", question.sure
        )

    def narrate(self, telling, brief):
        return (f"House: {fact.text}" for fact in telling.facts)

    def notices(self):
        return []


BY_HOUSE = ["House: Ilse hits the troll.", "House: Dunna fells a goblin."]
