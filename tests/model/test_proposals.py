"""A reply becomes a proposal only through the engine's check."""

import json
from dataclasses import replace

import pytest

from oracle.engine.question import Field
from tests.model.server import Raw, Say
from tests.model.table import FIELDS, HOUSE_RULING, Ruling, brief, question, ruling

GOOD = ruling()


@pytest.mark.parametrize(
    "reply",
    [
        GOOD,
        f"Sure!\n```json\n{GOOD}\n```\nAnything else?",
        f"<think>{{easy?}}</think>{GOOD}",
        f"<think>{ruling('story', 'easy')}</think>{GOOD}",
        f"Perhaps {ruling('story', 'easy')}\n</think>\n{GOOD}",
        ruling("Damage", " HARD "),
        GOOD.replace('"effect"', '"Effect"'),
        json.dumps({"ruling": json.loads(GOOD)}),
        f"[{GOOD}]",
        GOOD.replace("{", '{"damage": 999, '),
        Say("", extra={"reasoning_content": f"Let me see. {GOOD}"}),
        Say(None, extra={"reasoning": GOOD}),
        Say([{"type": "text", "text": GOOD}]),
    ],
)
def test_a_good_answer_is_found_in_any_wrapping(server, gm, reply):
    server.script(reply)
    answer = gm.propose(question(), brief())
    assert (answer.by, answer.proposal.model_dump()) == ("model", json.loads(GOOD))
    assert (len(server.requests), gm.notices()) == (1, [])


@pytest.mark.parametrize(
    "reply",
    [
        "a" * 900,
        "",
        Say(GOOD[:-12], finish="length"),
        Say("", finish="length", extra={"reasoning": GOOD}),
        f"<think>{GOOD}",
        Raw("<html><body>Welcome</body></html>", "text/html"),
        Raw('{"error": {"message": "overloaded"}}'),
        Raw('{"choices": []}'),
        Raw("[" * 100_000),
        '{"effect": ' * 5000,
        ruling("fireball"),
        ruling(difficulty=11),
        ruling(["damage"]),
        '{"effect": "damage"}',
    ],
    ids=lambda reply: repr(reply)[:40],
)
def test_the_house_gm_steps_in_for_a_bad_one(server, gm, reply):
    server.default = reply
    answer = gm.propose(question(), brief())
    assert (answer.by, answer.proposal) == ("house", HOUSE_RULING)
    [notice] = gm.notices()
    assert "house GM" in notice


def test_an_illegal_answer_goes_back_once_with_the_reason(server, gm):
    server.script(ruling("rout", "easy"), ruling("rout", "hard"))
    assert gm.propose(question(), brief()).proposal.effect == "rout"
    retry = server.requests[1].body["messages"]
    assert [message["role"] for message in retry] == ["system", "user", "assistant", "user"]
    assert "A rout is always hard." in retry[-1]["content"]


def test_it_does_not_go_back_twice(server, gm):
    server.default = ruling("rout", "easy")
    assert gm.propose(question(), brief()).by == "house"
    assert len(server.requests) == 2
    assert "A rout is always hard" in gm.notices()[0]


def test_the_schema_is_flat_and_the_options_follow_the_action(server, gm):
    gm.propose(question(), brief())
    [request] = server.requests
    assert request.schema["required"] == ["effect", "difficulty", "reason"]
    assert request.schema["properties"]["effect"]["enum"] == ["damage", "rout", "story"]
    assert not any(word in json.dumps(request.schema) for word in ("default", "anyOf", "$ref"))
    assert "damage: hurts a foe" in request.text
    assert request.text.index("I stab the troll") < request.text.index("damage | rout | story")


@pytest.mark.parametrize(
    ("reason", "kept"),
    [
        ("It takes 12 damage.", ""),
        ("Its guard is open. The troll dies at once.", "Its guard is open."),
        ("Mara poisoned the well.", ""),
        ("If it fails, the troll mauls Ilse.", "If it fails, the troll mauls Ilse."),
        ("Ilse stabs the troll from behind", "Ilse stabs the troll from behind"),
    ],
)
def test_prose_in_a_proposal_is_checked_and_the_choices_stand(server, gm, reason, kept):
    server.script(ruling(reason=reason))
    answer = gm.propose(question(), brief(secrets=("Mara poisoned the well.",)))
    assert (answer.by, answer.proposal.effect, answer.proposal.reason) == ("model", "damage", kept)


class RulingWithStakes(Ruling):
    stakes: str


def test_one_field_does_not_vouch_for_a_number_in_another(server, gm):
    fields = (*FIELDS, Field("stakes", "What is risked?"))
    answer = json.loads(ruling(reason="It deals 9 damage.")) | {"stakes": "9 damage"}
    asked = replace(question(fields=fields), model=RulingWithStakes)
    server.script(json.dumps(answer))
    assert "9" not in gm.propose(asked, brief()).proposal.model_dump_json()


def test_the_house_gm_lends_its_words_when_it_chose_the_same(server, gm):
    server.script(ruling("story", "normal", "Roll a d20."))
    assert gm.propose(question(), brief()).proposal == HOUSE_RULING


def test_lean_choices_are_laid_over_the_house_proposal(server, make_gm):
    server.script('{"effect": "rout", "difficulty": "easy"}')
    answer = make_gm(style="lean").propose(replace(question(), topic="test/move"), brief())
    assert server.requests[0].schema["required"] == ["effect"]
    assert (answer.by, answer.proposal.effect, answer.proposal.difficulty) == (
        "model",
        "rout",
        "hard",
    )


def test_a_question_with_no_lean_field_costs_no_request(server, make_gm):
    fields = tuple(replace(part, lean=False) for part in FIELDS)
    assert make_gm(style="lean").propose(question(fields=fields), brief()).by == "house"
    assert not server.requests
