"""Keeping the records and moving the story, with no command typed."""

import pytest
from playwright.sync_api import expect

from tests.web.test_adventures import tab
from tests.web.test_page import button, moving, touch


def do(page, title, job, *values):
    jobs = page.locator(".jobs", has=page.locator("summary", has_text=title))
    if jobs.get_attribute("open") is None:
        jobs.locator("summary").click()
    if job:
        jobs.get_by_label(title).select_option(job)
    for field, value in zip(jobs.locator("form [name]").all(), values, strict=True):
        is_a_list = field.evaluate("each => each.matches('select')")
        field.select_option(label=value) if is_a_list else field.fill(value)
    return touch(page, jobs.get_by_role("button"))


def test_people_the_world_and_notes_are_written_down(page, web):
    page.goto(web.begin(kind="premise", premise="A quiet valley.").address)
    shown = tab(page, "People")
    do(page, "Add a person", "", "Old Meg", "a ferrywoman")
    expect(shown).to_contain_text("A ferrywoman")
    tab(page, "World")
    do(page, "Add to the world", "A faction", "Reeves", "")
    do(page, "Add to the world", "A clock", "The flood", "4")
    do(page, "Add to the world", "A plan", "Old Meg", "to sink the bridge")
    for words in ("Reeves", "The flood0/4"):
        expect(shown).to_contain_text(words)
    do(page, "Add to the world", "A fact", "Iron burns the fey")
    do(page, "Add to the world", "Take a fact back", "iron")
    tab(page, "Notes")
    do(page, "Write something down", "A note of your own", "buy rope")
    do(page, "Write something down", "A thread", "The missing bell")
    moving(page, button(page, "Close: The missing bell").click)
    expect(shown).not_to_contain_text("The missing bell")
    for words in ("sink the bridge", "retracted: Iron burns the fey", "buy rope"):
        expect(page.get_by_role("log")).to_contain_text(words)


@pytest.mark.parametrize(
    ("rules", "party", "gauge"), [("fray", "lantern", "FORCE"), ("fighting-dice", "errant", "HP")]
)
def test_the_party_is_corrected_and_the_story_moved(page, web, rules, party, gauge):
    session = web.begin(rules=rules, party=party, kind="premise", premise="A quiet valley.")
    page.goto(session.address)
    first, *others = (sheet["name"] for sheet in session.view["table"]["sheets"])

    def correct(*job):
        return do(page, "Correct the party", *job)["table"]

    def move(*job):
        return do(page, "Move the story", *job)["table"]["state"]

    assert correct(gauge, first, "2")["status"]["party"][0]["now"] == 2
    assert correct("Coin and other counts", "silver", "30")["state"]["story"]["counters"]["silver"]
    assert "harp" in str(correct("Add gear", first, "harp")["sheets"][0]["gear"])
    assert "harp" not in str(correct("Remove gear", first, "harp")["sheets"][0]["gear"])
    for name in others[:1]:
        assert len(correct("Someone leaves", name)["sheets"]) == len(others)
    expect(page.get_by_role("log")).not_to_contain_text("/set")
    tab(page, "Oracle")
    assert move("A new scene", "The ford")["story"]["scene"] == "The ford"
    assert move("An adventure", "A Cold Supper")["story"]["adventure"]["title"] == "A Cold Supper"
    assert move("Give up the adventure")["story"]["adventure"]["over"]
    move("The story so far")
    expect(page.locator(".aside").last).to_contain_text("The story so far")
    assert move("A fight", "a goblin")["fight"]
    button(page, "Undo").click()
    expect(page.get_by_role("region", name="The fight")).to_have_count(0)
    move("A journey", "Harwick", "1")
    expect(page.get_by_role("log")).to_contain_text("Harwick")
