import json
import re
from itertools import count

import pytest

from oracle.engine.dice import Stream
from oracle.game.setup import Setup, unsaved
from oracle.gm.house.gm import HouseGM
from oracle.gm.model import author
from oracle.gm.model.settings import ModelSettings
from oracle.gm.protocol import NarrationPreferences
from oracle.play import authoring
from oracle.story.adventure import proof
from oracle.story.adventure.making.casting import KINDS
from tests.model.server import Error
from tests.support import run_json

PREMISE = "A city of glassblowers. Mara, a fence, knows everyone."


def example_in(request):
    return json.loads(re.search(r"<example>\s*(.*?)\s*</example>", request.text, re.DOTALL)[1])


def glassy():
    """A model that keeps the slots, and marks all that it writes."""
    numbers = count()

    def answer(request):
        if "<example>" not in request.text:
            return "The day goes on."
        words = {
            key: text if len(text) < 41 else f"{text} Glass."
            for key, text in example_in(request).items()
        }
        return json.dumps(words | {"name": f"Glass {next(numbers)}"} if "name" in words else words)

    return answer


def write(gm, kind="mystery", **preferences):
    picks = Stream(1, "adventure")
    casting = authoring.casting_for(PREMISE, kind, picks)
    return authoring.make(casting, picks, gm, NarrationPreferences(**preferences))


@pytest.mark.parametrize("kind", KINDS)
def test_the_model_writes_every_part_from_the_premise(server, make_gm, kind):
    server.default = glassy()
    made = write(make_gm(style="full"), kind)
    assert made.by_model == made.parts == len(server.requests) > 10
    assert all("glassblowers" in request.text for request in server.requests)
    assert "Mara" in [person.name for person in made.adventure.person.values()]
    assert sum("Glass." in clue.text for clue in made.adventure.clue.values()) > 8
    assert proof.prove(made.adventure)


def test_a_part_that_loses_a_slot_is_sent_back_and_then_left_to_the_house(server, make_gm):
    good = glassy()
    server.default = lambda request: good(request).replace("{those}", "somebody")
    made = write(make_gm(style="full"))
    assert made.parts - made.by_model == 3
    assert any("it must hold {those}" in request.text for request in server.requests)
    assert "Glass." not in made.adventure.clue["who-fits-1"].text


def test_a_slot_of_the_models_own_cannot_name_the_culprit(server, make_gm):
    good = glassy()
    server.default = lambda request: good(request).replace("Glass.", "{culprit}")
    assert "Glass." not in write(make_gm(style="full")).adventure.model_dump_json()
    assert any("no braces but the slots" in request.text for request in server.requests)


@pytest.mark.parametrize("reply", ["I would love to help!", "{}", Error(402)])
def test_a_model_that_cannot_write_is_soon_left_alone(server, make_gm, reply):
    server.default = reply
    made = write(make_gm(style="full"))
    assert made.adventure == write(HouseGM()).adventure
    assert len(server.requests) <= 8


def test_a_small_model_writes_no_plot(server, make_gm):
    server.default = glassy()
    made = write(make_gm(style="lean"))
    assert 0 < made.by_model < made.parts
    assert not any("gossip" in example_in(request) for request in server.requests)


def test_an_interruption_leaves_all_the_rest_to_the_house(server, make_gm, monkeypatch):
    server.default = glassy()
    gm, real = make_gm(style="full"), author.write

    def two_and_no_more(*arguments):
        if len(server.requests) == 2:
            raise KeyboardInterrupt
        return real(*arguments)

    monkeypatch.setattr(author, "write", two_and_no_more)
    made = write(gm)
    assert (made.by_model, len(gm.notices())) == (2, 1)
    assert proof.prove(made.adventure)


def test_the_command_and_the_game_both_use_the_model(server, tmp_path):
    server.default = glassy()
    flags = ("--model", "scripted", "--base-url", server.url, "--style", "full")
    (said,) = run_json("adventure", "new", "--out", tmp_path / "a.toml", "--kind", "job", *flags)
    assert said["by_model"] == len(server.requests)
    assert "Glass" in (tmp_path / "a.toml").read_text(encoding="utf-8")
    settings = ModelSettings("scripted", server.url, style="full")
    reply = unsaved(Setup(model=settings, seed=1)).game.play("/adventure new mystery")
    assert re.search(r"The model wrote (\d+) of its \1 parts", reply.text)
