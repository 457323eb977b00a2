"""Putting a card's gain and cost in other words, and a passage that is struck."""

import json

import pytest
from playwright.sync_api import expect

from tests.led.table import add, is_the_judges, roll
from tests.model.server import Server
from tests.web.table import scripted_gm
from tests.web.test_page import CLIMB, box, button, card, moving, say

OWN = {"gain": "The <b>whole</b> valley is in view", "cost": "The bell wakes the abbey"}


@pytest.mark.parametrize(("face", "comes", "never"), [(20, "gain", "cost"), (1, "cost", "gain")])
def test_the_players_own_gain_or_cost_comes_true(page, web, face, comes, never):
    page.goto(web.begin(kind="premise", premise="A ruined abbey on a hill.").address)
    page.get_by_role("switch").check()
    before = say(page, CLIMB)["prompt"]
    button(page, "Reword the cost").click()
    page.keyboard.type("Second thoughts")
    page.keyboard.press("Escape")
    expect(button(page, "Reword the cost")).to_be_focused()
    expect(card(page)).to_contain_text(before["cost"], ignore_case=True)

    for stake, words in OWN.items():
        button(page, f"Reword the {stake}").click()
        page.keyboard.type(f"{words}\n")
        expect(button(page, f"Reword the {stake}")).to_be_focused()
    page.reload()
    for words in OWN.values():
        expect(card(page)).to_contain_text(words)
    moving(page, button(page, "Roll").click)
    view = say(page, str(face))
    while view["prompt"]:
        view = moving(page, button(page, "Roll it for me").click)
    expect(page.get_by_role("log")).to_contain_text(OWN[comes], ignore_case=True)
    expect(page.get_by_role("log")).not_to_contain_text(OWN[never], ignore_case=True)


def leading(request):
    """Its roll has stakes of its own, and its judge finds fault with a hatch that swings."""
    last = request.body["messages"][-1]["content"]
    if is_the_judges(request):
        verdict = "outcome" if "It swings wide." in last else "sound"
        return json.dumps({"quote": "", "why": "", "verdict": verdict})
    if "<player>\nI force" in last:
        return json.dumps(roll([add("ladle")], [add("rubble")]))
    return scripted_gm(request)


def led(page, serve, model):
    web = serve("--model", "scripted", "--base-url", model.url)
    page.goto(web.begin(kind="premise", premise="A mill.").address)
    expect(box(page)).to_be_visible()
    expect(button(page, "Stop waiting")).to_have_count(0)


@pytest.mark.parametrize(("face", "stake"), [(20, "gain"), (1, "cost")])
def test_a_models_stakes_give_way_to_the_players(page, serve, face, stake):
    with Server(leading) as model:
        led(page, serve, model)
        page.get_by_role("switch").check()
        say(page, "I force the hatch")
        button(page, f"Reword the {stake}").click()
        page.keyboard.type(f"{OWN[stake]}\n")
        expect(card(page)).to_contain_text(OWN[stake])
        moving(page, button(page, "Roll").click)
        view = say(page, str(face))
        assert OWN[stake] in str(view["entries"][-1]["lines"])
        assert not {"ladle", "rubble"} & {each["name"] for each in view["table"]["known"]}
        told = [each.body["messages"][-1]["content"] for each in model.requests]
        assert any("In place of your branch" in text for text in told)


def test_a_struck_passage_is_replaced_and_the_page_says_so(page, serve):
    with Server(leading) as model:
        led(page, serve, model)
        say(page, "I force the hatch")
        model.script(json.dumps({"prose": "It swings wide."}))
        moving(page, button(page, "Roll").click)
        log = page.get_by_role("log")
        expect(log.locator(".struck")).to_contain_text("struck out")
        expect(log.locator(".turn").last).to_contain_text("Dust hangs in the air.")
        expect(log).not_to_contain_text("It swings wide.")
