"""What is typed on the first page, and choosing a model there."""

import pytest
from playwright.sync_api import expect

from tests.model.server import Hang, Server
from tests.web.table import scripted_gm
from tests.web.test_page import box, button, card, first_move, touch, win_the_bell
from tests.web.test_uploads import begin, upload_first

PREMISE = "A salt marsh, and a ferry that nobody will take after dark."


def test_typed_work_outlives_a_click_and_a_reload_and_opens_the_story(page, web):
    page.goto(web.address)
    page.get_by_text("A world of your own").click()
    page.get_by_label("Your premise").fill(PREMISE)
    page.get_by_label("Title").fill("Chapter 1: The Well")
    page.get_by_text("Straight into a fight").click()
    page.get_by_text("A world of your own").click()
    page.reload()
    expect(page.get_by_label("Your premise")).to_have_value(PREMISE)
    button(page, "Begin").click()
    expect(page.locator(".title-page")).to_contain_text("Chapter 1: The Well")
    expect(page.get_by_role("main").get_by_text(PREMISE)).to_have_count(1)
    page.get_by_role("tab", name="Notes").click()
    expect(page.get_by_role("tabpanel")).to_contain_text(PREMISE)
    button(page, "Stories").click()
    expect(page.get_by_label("Title")).to_have_value("")


def test_a_refusal_to_begin_is_seen_where_begin_was_pressed(page, web):
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(web.address)
    page.get_by_text("A world of your own").click()
    page.get_by_label("Your premise").fill("  ")
    page.evaluate("scrollTo(0, 300)")
    button(page, "Begin").click()
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("house", ['morale = "on"', 'zero_force = "out"'])
def test_a_rules_file_drops_the_death_question_only_if_it_answers_it(page, serve, house):
    upload_first(page, web := serve(), "mine.toml", f"[house]\n{house}\n")
    expect(page.get_by_label("Rules", exact=True)).to_have_value("mine.toml")
    question = page.get_by_label("At 0 FORCE")
    if "zero_force" in house:
        expect(question).to_have_count(0)
    else:
        question.select_option("1")
    begin(page, web)
    assert '"zero_force":"out"' in (web.folder / "tale.jsonl").read_text("utf-8")


def choose_server(page, web, model, send_key=False):
    page.goto(web.address)
    button(page, "Change the GM").click()
    page.get_by_text("Another server").click()
    page.get_by_label("Model", exact=True).fill("scripted")
    page.get_by_label("Address", exact=True).fill(model.url)
    if send_key:
        page.get_by_label("Send it the key").check()
    button(page, "Use this GM").click()
    expect(page.get_by_text("Now playing: scripted.")).to_be_visible()
    button(page, "Close").click()


@pytest.mark.parametrize("send_key", [False, True])
def test_a_typed_address_gets_the_key_only_if_that_is_ticked(page, serve, monkeypatch, send_key):
    monkeypatch.setenv("ORACLE_API_KEY", "sk-meant-for-one-server")
    with Server(scripted_gm) as model:
        choose_server(page, serve(), model, send_key)
        heard = str([request.headers for request in (*model.gets, *model.requests)])
    assert ("sk-meant-for-one-server" in heard) == send_key


def test_a_chosen_server_outlasts_a_restart_tells_a_fight_and_can_be_stopped(page, serve):
    with Server(scripted_gm) as model:
        choose_server(page, first := serve(), model)
        first.kill()
        page.goto((web := serve()).address)
        expect(page.get_by_role("status")).to_have_text("Scripted")
        page.get_by_text("Straight into a fight").click()
        begin(page, web)
        expect(button(page, "Stop waiting")).to_have_count(0)

        model.script(hang := Hang())
        box(page).fill("I kick dust in their eyes")
        box(page).press("Enter")
        assert hang.reached.wait(30)
        button(page, "Stop waiting").click()
        expect(card(page)).to_be_visible()
        assert hang.hung_up.wait(30)
        view = touch(page, button(page, "Roll"))

        asked = len(model.requests)
        for _ in range(30):
            if view["table"]["state"]["fight"]:
                view = touch(page, first_move(page))
        assert not view["table"]["state"]["fight"] and len(model.requests) > asked
        expect(page.get_by_role("log")).to_contain_text("Dust hangs in the air.")


def test_an_adventure_is_won_by_touch_under_a_scripted_model(page, serve):
    with Server(scripted_gm) as model:
        web = serve("--model", "scripted", "--base-url", model.url)
        win_the_bell(page, web)
        expect(page.get_by_role("log")).to_contain_text("Dust hangs in the air.")
        expect(page.get_by_role("log")).not_to_contain_text("house GM")
