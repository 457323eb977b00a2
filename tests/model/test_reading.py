"""A model reads a line as a plan, which may hold nothing that the player did not type."""

import json
from dataclasses import replace

import pytest

from oracle.engine.clauses import Clause
from oracle.game.setup import Setup, unsaved
from oracle.gm.model.settings import ModelSettings
from oracle.play.replay import Replay
from tests.model.server import Error, answer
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
        readings.append(context.read(LINE, "talk", SCENE, []))
    assert readings[0] == readings[1] and len(readings[0]) == 2
    assert len(server.requests) == 1


def test_a_step_gets_one_decision_and_its_ruling_comes_first(server, context):
    server.script(plan(("attempt", "I climb")), ruling())
    world = context.begin_run().world
    context.read("I climb", "calm", SCENE, [])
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
    ruled = gm.propose(question(), brief())
    assert (ruled.by, ruled.proposal.difficulty) == ("model", "easy")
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


def reading_as(kind):
    """A model that reads each line as one step of `kind`, and gives every other key fairly."""

    def reply(request):
        if not request.schema:
            return "Dust hangs in the air."
        given = json.loads(answer(request, difficulty="normal", effect="story"))
        if "steps" in given:
            line = request.text.rpartition("<line>\n")[2].partition("\n")[0]
            given |= json.loads(plan((kind, line)))
        return json.dumps(given)

    return reply


@pytest.mark.parametrize(
    ("line", "kind", "context", "requests"),
    [
        ("I climb the crumbling wall", "attempt", 32_000, 2),
        ("I climb the crumbling wall", "attempt", 4096, 3),
        ("I threaten Mara until she talks", "press", 32_000, 2),
        ("I threaten Mara until she talks", "press", 4096, 3),
        ("Is it raining?", "yesno", 32_000, 3),
    ],
)
def test_a_one_step_line_costs_two_requests_or_three(server, line, kind, context, requests):
    server.default = reading_as(kind)
    game = unsaved(Setup(seed=1, model=ModelSettings("m", server.url, context=context))).game
    game.play("/npc Mara: a ferrywoman")
    server.requests.clear()
    reply = game.play(line)
    assert reply.ok and "house GM read" not in reply.text
    assert len(server.requests) == requests
    assert all(event["by"] == "model" for event in reply.events if event["type"] == "tried")


def test_the_models_reading_is_the_one_that_is_played(server):
    server.script(plan(("inventory", "zorble")))
    game = unsaved(Setup(model=ModelSettings("m", server.url))).game
    assert game.play("zorble").text == game.play("/inventory").text
