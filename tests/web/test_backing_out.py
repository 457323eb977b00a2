"""Backing out of a card, and pressing twice, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.web.test_page import CLIMB, box, button, card, moving, say

TWO = "I drop my war axe, then I climb the crumbling wall"


@pytest.fixture
def session(page, web):
    session = web.begin(kind="premise", premise="A ruined keep.")
    session.play("> Rain falls.")
    session.log = (web.folder / f"{session.name}.jsonl").read_bytes
    page.goto(session.address)
    return session


@pytest.mark.parametrize("line", [CLIMB, TWO])
@pytest.mark.parametrize("typed", ["", "/undo", "undo", "/reread"])
def test_undo_with_a_card_open_takes_back_only_that_line(page, session, line, typed):
    log = session.log()
    assert say(page, line)["prompt"]
    say(page, typed) if typed else moving(page, button(page, "Undo").click)
    expect(card(page)).to_have_count(0)
    expect(box(page)).to_have_value(line)
    assert session.log() == log


def test_a_command_over_a_card_gives_the_line_back(page, session):
    say(page, CLIMB)
    moving(page, button(page, "Hint").click)
    expect(box(page)).to_have_value(CLIMB)


def test_a_turn_stands_until_its_rereading_is_played(page, session):
    session.play("I look at the sky")
    log, before = session.log(), session.view["table"]["state"]
    moving(page, button(page, "Reread").click)
    moving(page, button(page, "An action, to be ruled on").click)
    moving(page, button(page, "Never mind").click)
    expect(box(page)).to_have_value("")
    assert session.log() == log and session.view["table"]["state"] == before

    moving(page, button(page, "Reread").click)
    moving(page, button(page, "An action, to be ruled on").click)
    moving(page, page.locator(".prompt .primary").click)
    assert session.typed()[-2:] == ["> Rain falls.", "@ I look at the sky"]


def gear(session):
    return session.view["table"]["state"]["party"][0]["gear"]


def test_rewording_a_later_card_keeps_the_steps_before_it(page, session):
    assert "climb" in say(page, TWO)["prompt"]["text"]
    assert "scale" in say(page, "I scale the tower")["prompt"]["text"]
    assert "war axe" not in gear(session)
    expect(box(page)).to_have_value("")


def test_typing_the_whole_line_again_plays_its_first_step_once(page, session):
    say(page, TWO)
    say(page, TWO.replace("climb", "leap"))
    assert not moving(page, page.locator(".prompt .primary").click)["error"]
    assert TWO not in session.typed() and "war axe" not in gear(session)


def test_never_mind_on_a_later_card_gives_back_only_what_was_not_played(page, session):
    say(page, TWO)
    moving(page, button(page, "Never mind").click)
    assert "war axe" not in gear(session)
    expect(box(page)).to_have_value("I climb the crumbling wall")
