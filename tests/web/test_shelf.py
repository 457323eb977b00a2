"""The shelf of stories, and Redo, in a real browser."""

import shutil

from playwright.sync_api import expect

from oracle.game import open_game
from tests.support import ROOT
from tests.web.test_page import box, button, moving, say

TITLE = "Chapter 1: The <Well>?"


def test_a_story_is_told_apart_renamed_deleted_and_restored(page, serve):
    session = serve().begin(kind="adventure", adventure="cold-supper", party="lone")
    page.goto(session.address)
    for line in ("> The bell stops.", "> This never happened.", "/undo"):
        say(page, line)
    box(page).fill("half a thou")
    title, place = session.view["title"], session.view["table"]["state"]["story"]["place"]
    button(page, "Stories").click()
    shelf = page.get_by_role("region", name="Carry on")
    for words in (title, "Maren", place, "The bell stops."):
        expect(shelf).to_contain_text(words, ignore_case=True)

    button(page, f"Rename: {title}").click()
    expect(page.get_by_label("The new title")).to_be_focused()
    page.keyboard.type(f"{TITLE}\n")
    button(page, f"Delete: {TITLE}").click()
    expect(shelf.locator("button.spine")).to_have_count(0)
    page.reload()
    page.get_by_text("The bin (1)").click()
    button(page, f"Restore: {TITLE}").click()
    shelf.locator("button.spine").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(TITLE)
    expect(box(page)).to_have_value("half a thou")

    expect(page.get_by_role("log")).not_to_contain_text("This never happened.")
    moving(page, button(page, "Redo").click)
    expect(page.get_by_role("log").get_by_text("This never happened.")).to_have_count(1)
    expect(button(page, "Redo")).to_have_count(0)
    moving(page, button(page, "Undo").click)
    moving(page, button(page, "Redo").click)
    expect(page.get_by_role("log")).not_to_contain_text("Undone")
    expect(button(page, "Retell")).to_have_count(0)


def test_a_story_that_a_terminal_has_open_is_not_deleted(page, serve):
    web = serve()
    with open_game("tale", sessions=web.folder):
        page.goto(web.address)
        button(page, "Delete: Tale").click()
        expect(page.get_by_role("alert")).to_contain_text("is open")


def test_any_title_will_do_and_stays_in_the_folder(serve):
    web = serve()
    for title in (TITLE, "../../up", "???", "nul", "né" * 100):
        session = web.begin(name=title)
        assert session.view["title"] == title and (web.folder / f"{session.name}.jsonl").is_file()
    assert web.post("delete", name="../tale").status_code == 400


def test_the_bin_is_emptied_only_on_a_yes_and_nothing_else_goes(page, serve):
    web = serve()
    for name in ("kept", "gone", "gone too"):
        web.begin(name=name).play("/quit")
    for name in ("gone", "gone too"):
        web.post("delete", name=name)
    assert web.post("erase", name="kept").status_code == 400
    page.goto(web.address)
    page.get_by_text("The bin (2)").click()
    button(page, "Empty the bin").click()
    expect(page.get_by_role("alert")).to_contain_text("these 2 stories")
    button(page, "Never mind").click()
    assert len(web.get("shelf").json()["bin"]) == 2
    button(page, "Empty the bin").click()
    button(page, "Yes, delete").click()
    expect(page.get_by_text("The bin")).to_have_count(0)
    assert not list((web.folder / "bin").iterdir())
    assert [story["name"] for story in web.get("shelf").json()["stories"]] == ["kept"]


def test_the_examples_of_a_checkout_are_not_the_players_stories(page, serve):
    web = serve()
    open_game("example-of-mine", sessions=web.folder).close()
    for example in (ROOT / "sessions").glob("example-*.jsonl"):
        shutil.copy(example, web.folder)
    page.goto(web.address)
    stories = page.get_by_role("region", name="Carry on").locator("button.spine")
    expect(stories).to_have_count(1)
    expect(stories).to_contain_text("mine")
