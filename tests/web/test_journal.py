"""Searching the journal, and what is downloaded from it."""

import re

import pytest
from playwright.sync_api import expect

from oracle.game import open_game
from tests.web.table import Session
from tests.web.test_page import button

LINES = (
    "The Crown's man sits in the café.",
    "A man in the party has art.",
    "鐘が鳴る。Zoë’s late.",
)


@pytest.fixture(scope="module")
def session(web):
    with open_game("searched", sessions=web.folder) as game:
        for number in range(150):
            game.play(f"> {LINES[number - 70] if 70 <= number < 73 else f'Milestone {number}.'}")
    return Session(web, "searched")


@pytest.mark.parametrize(
    ("words", "total"),
    [
        *((words, 1) for words in ("Crown’s", "CAFE", "zoe's", "鳴る", "art", "café?")),
        *((words, 1) for words in ('"man sits"', "“the crown's man” cafe", '"man in')),
        ("man in", 2),
        ('"sits man"', 0),
        ("milestone", 147),
        ("war axe", 0),
        ("(", 0),
    ],
)
def test_the_count_is_of_the_turns_that_show_the_words(session, words, total):
    found = session.get("journal", text=words).json()
    assert found["total"] == total and len(found["entries"]) == min(total, 60)


def test_a_hit_is_marked_and_read_in_its_place(page, session):
    page.goto(session.address)
    button(page, "Journal").click()
    dialog = page.get_by_role("dialog")
    page.get_by_label("Search the journal").fill("cafe")
    expect(dialog).to_contain_text("1 turn holds")
    page.wait_for_function("() => CSS.highlights.get('found')?.size === 1")
    button(page, "Read it in its place").click()
    for words in ("Milestone 69.", LINES[0], LINES[1]):
        expect(dialog.get_by_text(words)).to_be_in_viewport()
    button(page, "Back to the results").click()
    expect(dialog).to_contain_text("1 turn holds")


def test_the_exported_map_is_the_one_on_the_page(web):
    session = web.begin(kind="adventure", adventure="cold-supper")
    session.play("/go refectory")
    exported = re.findall(r"translate\((\S+) (\S+)\)", session.get("export", text="html").text)
    spots = session.get("map").json()["spots"]
    assert [[float(x), float(y)] for x, y in exported] == [spot["at"] for spot in spots]
