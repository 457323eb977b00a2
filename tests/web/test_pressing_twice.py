"""A double click, or a double tap, is one move."""

import pytest
from playwright.sync_api import expect

from tests.web.test_page import button


def double_click(page, x, y):
    page.mouse.move(x, y)
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        page.wait_for_timeout(120)


def two_clicks(page, x, y):
    """Not every device counts its clicks."""
    for _ in range(2):
        page.mouse.click(x, y)
        page.wait_for_timeout(120)


def double_tap(page, x, y):
    for _ in range(2):
        page.touchscreen.tap(x, y)
        page.wait_for_timeout(120)


@pytest.fixture(params=[double_click, two_clicks, double_tap])
def press_twice(request, browser):
    context = browser.new_context(viewport={"width": 1280, "height": 800}, has_touch=True)
    page = context.new_page()

    def press(session, target):
        page.goto(session.address)
        expect(target(page)).to_be_visible(timeout=20_000)
        page.wait_for_timeout(500)
        at = target(page).bounding_box()
        request.param(page, at["x"] + at["width"] / 2, at["y"] + at["height"] / 2)
        page.wait_for_timeout(500)

    yield press
    context.close()


def test_one_round_is_fought(web, press_twice):
    session = web.begin(party="veterans", kind="premise", premise="A moor.")
    session.play("/fight 30 goblins")
    session.play("/round")
    press_twice(session, lambda page: button(page, "Fight the round"))
    assert session.typed().count("/round") == 2


def test_one_face_is_given(web, press_twice):
    session = web.begin()
    session.play("/roll 3d6", real_dice=True)
    press_twice(session, lambda page: page.locator(".faces button").nth(3))
    assert session.answer(1)["prompt"] and not session.answer(1)["prompt"]
