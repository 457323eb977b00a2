"""The party builder, in a real browser."""

import pytest
from playwright.sync_api import expect

from oracle.store.party import presets, read_party
from oracle.store.rulebook import installed, read_rules
from tests.web.test_page import button
from tests.web.test_uploads import begin


@pytest.fixture
def web(serve):
    return serve()


def field(page, label):
    return page.get_by_role("dialog").get_by_label(label).last


@pytest.mark.parametrize("typed", ["Archer +4, Stealth +3", "Archer 4 and Stealth 3"])
def test_a_party_is_built_with_its_points_shown_outlives_escape_and_is_edited(page, web, typed):
    page.goto(web.address)
    button(page, "Build one").click()
    dialog = page.get_by_role("dialog")
    field(page, "Name").fill("Quill")
    before = int(dialog.get_by_text("points left").inner_text().split()[0])
    field(page, "Tag 1").fill(typed)
    field(page, "Gear").fill("longbow, rope")
    expect(dialog).to_contain_text(f"{before - 7} points left")
    page.keyboard.press("Escape")
    page.reload()
    button(page, "Build one").click()
    expect(field(page, "Tag 2")).to_have_value("Stealth")
    expect(dialog.locator(".summary")).to_contain_text("Archer +4")

    field(page, "Tag 3").fill("Cook +7, Liar +7")
    button(page, "Save the party").click()
    expect(dialog.get_by_role("alert")).to_contain_text(f"has {before} points")
    for label in ("Tag 4", "Tag 3"):
        field(page, label).fill("")
    button(page, "Save the party").click()
    expect(page.get_by_label("Party", exact=True)).to_have_value("quill.toml")

    button(page, "Edit").click()
    field(page, "Armor").select_option(label="Light")
    button(page, "Add a character").click()
    expect(dialog.get_by_label("Name")).to_have_count(2)
    field(page, "Name").fill("Bo")
    button(page, "Save the party").click()
    expect(page.get_by_label("Party", exact=True)).to_contain_text("Quill and Bo (quill.toml)")
    quill, bo = begin(page, web).view["table"]["state"]["party"]
    assert (quill["skills"], quill["armor"]) == ({"Archer": 4, "Stealth": 3}, "light")
    assert (quill["gear"], bo["name"]) == (["longbow", "rope"], "Bo")


def test_a_hero_is_offered_the_picks_of_their_templates(page, web):
    page.goto(web.address)
    page.get_by_label("Rules", exact=True).select_option("fighting-dice")
    button(page, "Build one").click()
    field(page, "Name").fill("Quill")
    for pick in ("3 templates", "Challenge Death", "Spit Blood", "2 templates"):
        page.get_by_role("radio", name=pick).check()
    expect(page.get_by_role("radiogroup", name="Higher Power")).to_have_count(0)
    button(page, "Save the party").click()
    expect(page.get_by_label("Party", exact=True)).to_have_value("quill.toml")
    table = begin(page, web).view["table"]
    assert table["rules"] == "fighting-dice" and "Spit Blood" in table["sheets"][0]["line"]


def test_every_ready_made_party_comes_through_the_form_unchanged(web):
    for rules in installed():
        ruleset = read_rules(rules, (), ())[0]
        for party in presets(rules):
            sheets = web.get("sheets", rules=rules, party=party).json()
            saved = web.post("build", rules=rules, party=party, sheets=sheets).json()["party"]
            ours = read_party(str(web.folder / "uploads" / "parties" / saved), ruleset)[0]
            theirs = read_party(party, ruleset)[0]
            assert list(map(ruleset.character, ours)) == list(map(ruleset.character, theirs))


def test_editing_a_file_that_holds_more_than_the_form_leaves_it_whole(web):
    text = b'# Mine\n[[character]]\nName = "Bo"\nGear = "axe, rope"\nforce = 11\n'
    web.upload("bo.toml", text)
    sheets = web.get("sheets", rules="fray", party="bo.toml").json()
    assert (sheets[0]["gear"], sheets[0]["force"]) == (["axe", "rope"], 11)
    assert (
        web.post("build", rules="fray", party="bo.toml", sheets=sheets).json()["party"]
        == "bo-2.toml"
    )
    assert (web.folder / "uploads" / "parties" / "bo.toml").read_bytes() == text


def test_a_sheet_that_is_amiss_is_refused_by_its_cause(web):
    causes = {
        "a name": [{"name": " "}],
        "Two characters": [{"name": "Bo"}, {"name": "bo"}],
        "level": [{"name": "Bo", "level": 99}],
        "skills": [{"name": "Bo", "skills": {"Archer": 0}}],
        "from 1 to": [],
    }
    for cause, sheets in causes.items():
        assert cause in web.post("build", rules="fray", sheets=sheets).json()["error"]
