"""Putting a card's gain and cost in other words."""

import pytest
from playwright.sync_api import expect

from tests.web.test_page import CLIMB, button, card, moving, say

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
