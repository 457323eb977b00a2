"""What is reported as kept can be used, and goes only where it is chosen."""

import pytest
from playwright.sync_api import expect

from tests.support import ROOT
from tests.web.table import Session
from tests.web.test_page import box, button, moving

BO = '[[character]]\nname = "Bo"\nlevel = {}\n'
SETTING = 'premise = "Saltmere is wet."\n[[people]]\nname = "Ysolde"\n'


@pytest.fixture
def web(serve):
    return serve()


def choose(page, name, text):
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    page.get_by_label("Choose files").set_input_files(file)
    expect(page.get_by_role("dialog")).to_contain_text(f"{name}: kept")


def upload_first(page, web, name, text):
    page.goto(web.address)
    button(page, "Your own files").click()
    choose(page, name, text)
    button(page, "Close").click()


def begin(page, web):
    page.get_by_label("Title").fill("tale")
    button(page, "Begin").click()
    expect(box(page)).to_be_visible()
    return Session(web, "tale")


def test_another_file_of_the_same_name_is_kept_beside_the_first(web):
    built = web.post("build", rules="fray", sheets=[{"name": "Bo"}]).json()
    held = (bo := web.folder / "uploads" / "parties" / built["party"]).read_bytes()
    sent = [("bo.toml", BO.format(4)), ("BO.toml", BO.format(5)), ("bo.toml", BO.format(4))]
    names = [web.upload(name, text.encode()).json()["name"] for name, text in sent]
    assert names == ["bo-2.toml", "BO-3.toml", "bo-2.toml"] and bo.read_bytes() == held
    labels = [party["label"] for party in web.get("choices").json()["rules"][0]["parties"]]
    assert len(set(labels)) == len(labels) and "Bo (bo-2.toml)" in labels


def test_a_party_files_foes_come_with_it(page, web):
    upload_first(page, web, "crew.toml", BO.format(2) + "[foes.grue]\nlevel = 6\n")
    expect(page.get_by_label("Party", exact=True)).to_have_value("crew.toml")
    assert "grue (FORCE 12" in str(begin(page, web).play("/fight a grue")["entries"][-1])


def test_a_party_for_other_rules_brings_its_rules(page, web):
    party = (ROOT / "rules" / "fighting-dice" / "parties" / "errant.toml").read_text("utf-8")
    upload_first(page, web, "heroes.toml", party)
    expect(page.get_by_label("Rules", exact=True)).to_have_value("fighting-dice")
    expect(page.get_by_label("Party", exact=True)).to_have_value("heroes.toml")
    page.reload()
    page.get_by_label("Party", exact=True).select_option("heroes.toml")
    assert begin(page, web).view["table"]["rules"] == "fighting-dice"


def test_a_setting_begins_the_story_that_it_is_ticked_for_and_no_other(page, web):
    upload_first(page, web, "port.toml", SETTING)
    page.get_by_text("A world of your own").click()
    assert "Ysolde" in str(begin(page, web).view["table"]["state"])
    assert "Ysolde" not in str(web.begin(kind="fight").view)


def test_a_file_is_added_to_a_story_and_taken_out_again(page, web):
    session = web.begin(kind="premise", premise="A moor.")
    page.goto(session.address)
    button(page, "Files").click()
    choose(page, "port.toml", SETTING)
    assert "Ysolde" not in str(session.view)
    button(page, "Add: port.toml").click()
    expect(page.get_by_role("region", name="This story uses")).to_contain_text("port.toml")
    assert "Ysolde" in str(session.view["table"]["state"])
    button(page, "Take out: port.toml").click()
    expect(page.get_by_role("region", name="Not in this story")).to_contain_text("port.toml")
    assert "Ysolde" not in str(session.view["table"]["state"])
    expect(page.get_by_role("log")).to_contain_text("no longer uses port.toml")


def test_foes_for_other_rules_are_refused_and_the_story_plays_on(web):
    session = web.begin(rules="fighting-dice", party="errant")
    web.upload("grue.toml", b"[foes.grue]\nlevel = 6\n")
    refused = web.post(f"{session.path}/add_file", stamp=session.view["stamp"], file="grue.toml")
    assert "fray" in refused.json()["error"]
    assert session.play("/roll d6")["entries"][-1]["typed"] == "/roll d6"


def test_every_table_that_is_kept_can_be_drawn(page, web):
    tables = {
        "smells.md": "smoke\nsmoke again\n",
        "cave.md": "# Loot\n1. cave pearl\n2. cave gem\n",
        "town.md": "# Loot\n1. town key\n2. town seal\n",
        "town.txt": "Loot (d2)\n1. inn mug\n2. inn spoon\n",
    }
    assert all(web.upload(name, text.encode()).is_success for name, text in tables.items())
    page.goto(web.begin(files=list(tables)).address)
    page.get_by_role("tab", name="Oracle").click()
    options = page.get_by_label("A random table").locator("option")
    expect(options.first).to_be_attached()
    drawn = ""
    for name in options.all_text_contents()[: len(tables)]:
        page.get_by_label("A random table").select_option(name)
        drawn += str(moving(page, button(page, "Draw").click)["entries"][-1]["lines"])
    assert all(word in drawn for word in ("smoke", "cave ", "town ", "inn "))
