"""A model reads a line as a plan, which may hold nothing that the player did not type."""

import json
from dataclasses import replace

import pytest

from oracle.engine.clauses import Clause
from oracle.game.setup import Setup, unsaved
from oracle.gm.model.settings import ModelSettings
from oracle.play.replay import Replay
from tests.model.server import Error
from tests.model.table import brief, question, ruling

SCENE = {"party": ["Ilse", "Dunna"], "people": ["Mara"], "things": ["iron key", "room 12"]}
LINE = "I take teh key, but first Dunna pays her three silver"


def plan(*steps):
    keys = ("kind", "text", "things", "whom", "who")
    return json.dumps({"steps": [dict(zip(keys, step, strict=False)) for step in steps]})


TAKE = ("take", "I take the key", ["iron key"])
PAY = ("pay", "Dunna pays her three silver", ["3 silver"], "Mara", "dunna")


@pytest.mark.parametrize("steps", [(TAKE, PAY), (PAY, TAKE)])
def test_the_steps_come_back_in_the_players_own_words_and_order(server, gm, steps):
    server.script(plan(*steps))
    assert gm.read(LINE, "talk", SCENE) == [
        Clause("take", "I take teh key,", ("iron key",)),
        Clause("pay", "but first Dunna pays her three silver", ("3 silver",), "Mara", "Dunna"),
    ]
    assert gm.notices() == []


def test_quotation_marks_stay_with_their_speech(server, gm):
    server.script(plan(("look", "I look up"), ("say", "Who is there")))
    said = gm.read('I look up. "Who is there?"', "calm", SCENE)
    assert [clause.text for clause in said] == ["I look up.", '"Who is there?"']


def test_the_model_sees_the_scene_and_no_secret(server, gm):
    known = brief(recent=("Mara frowns.",), secrets=("Mara did it.",))
    gm.read(LINE, "talk", SCENE, known)
    [request] = server.requests
    assert all(part in request.text for part in (LINE, "people: Mara", "Mara frowns."))
    assert "Mara did it." not in request.text
    step = request.schema["properties"]["steps"]["items"]["properties"]
    assert "flee" not in step["kind"]["enum"]


BAD = {
    "empty": plan(),
    "no JSON": "Certainly!",
    "wrong shape": '{"steps": "take"}',
    "half of the line": plan(TAKE),
    "a step of its own": plan(TAKE, PAY, ("attack", "stab the guard now")),
    "a step twice": plan(TAKE, PAY, PAY),
    "a number of its own": plan(TAKE, (*PAY[:2], ["30 silver"])),
    "no such kind": plan(("steal", *TAKE[1:]), PAY),
    "flight with no fight": plan(("flee", *TAKE[1:]), PAY),
    "only filler": plan(("skip", LINE)),
}


@pytest.mark.parametrize("fault", BAD)
def test_a_bad_plan_is_left_to_the_house_reader_at_once(server, gm, fault):
    server.script(BAD[fault])
    assert gm.read(LINE, "talk", SCENE) is None
    assert len(server.requests) == 1
    assert "The house GM read that line" in gm.notices()[0]


def test_a_failing_server_leaves_the_line_to_the_house_reader(server, gm):
    server.script(Error(401))
    assert gm.read(LINE, "calm", SCENE) is None
    assert "wants a key" in gm.notices()[0]


@pytest.mark.parametrize("style", ["lean", "prose"])
def test_only_full_style_reads(server, make_gm, style):
    assert make_gm(style=style).read(LINE, "calm", SCENE) is None
    assert not server.requests


@pytest.fixture
def context(server):
    context = unsaved(Setup(model=ModelSettings("m", server.url, style="full"))).game.context
    context.begin_line(Replay())
    return context


def test_a_paused_line_is_not_read_again(server, context):
    server.script(plan(TAKE, PAY))
    readings = []
    for _ in range(2):
        context.begin_run()
        readings.append(context.read(LINE, "talk", SCENE))
    assert readings[0] == readings[1] and len(readings[0]) == 2
    assert len(server.requests) == 1


def test_a_step_gets_one_decision_and_its_ruling_comes_first(server, context):
    server.script(plan(("attempt", "I climb")), ruling())
    world = context.begin_run().world
    context.read("I climb", "calm", SCENE)
    lesser = replace(question(), topic="story/secret")
    asked = [context.propose(each, world).by for each in (lesser, question(), question())]
    assert asked == ["house", "model", "house"]


def with_ruling(*steps, **ruled):
    return json.dumps(json.loads(plan(*steps)) | json.loads(ruling(**ruled)))


STAB = ("attack", "I stab the troll")


def test_a_large_context_gets_the_plan_and_the_ruling_in_one_request(server, make_gm):
    gm = make_gm(context=16_000)
    server.script(with_ruling(STAB, difficulty="easy"))
    assert gm.read(STAB[1], "fight", SCENE, brief(), question()) == [Clause(*STAB)]
    answer = gm.propose(question(), brief())
    assert (answer.by, answer.proposal.difficulty) == ("model", "easy")
    [request] = server.requests
    assert request.schema["required"] == ["steps", "effect", "difficulty", "reason"]
    assert [message["role"] for message in request.body["messages"]] == ["system", "user"]


@pytest.mark.parametrize(
    ("first", "asked"),
    [({"effect": "rout", "difficulty": "easy"}, question()), ({}, question("I duck"))],
)
def test_an_early_ruling_that_is_illegal_or_for_other_words_is_asked_again(
    server, make_gm, first, asked
):
    gm = make_gm(context=16_000)
    server.script(with_ruling(STAB, **first), ruling("story", "normal"))
    gm.read(STAB[1], "fight", SCENE, brief(), question())
    assert gm.propose(asked, brief()).proposal.effect == "story"
