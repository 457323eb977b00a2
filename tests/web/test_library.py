"""Other tools' files in the library, and removing files from it."""

import base64
import io
import json

import png
import pytest
from playwright.sync_api import expect

from tests.imports.test_cards import BOOK, CARD
from tests.imports.test_dungeon import dungeon
from tests.imports.test_stat_blocks import FIFTH, OLD
from tests.web.test_page import box, button, moving
from tests.web.test_uploads import BO, begin, choose, upload_first

FOUNDRY = """\
name: Omens
formula: 1d2
results:
  - {text: A white crow, range: [1, 1]}
  - {text: A black crow, range: [2, 2]}
"""


@pytest.fixture
def web(serve):
    return serve()


def card_picture(padding):
    plain, card = io.BytesIO(), io.BytesIO()
    png.Writer(1, 1, greyscale=True).write(plain, [[0]])
    head, *rest = png.Reader(bytes=plain.getvalue()).chunks()
    text = (b"tEXt", b"chara\0" + base64.b64encode(json.dumps(CARD).encode()))
    png.write_chunks(card, [head, (b"arTs", bytes(padding)), text, *rest])
    return card.getvalue()


def test_a_card_with_a_large_picture_opens_a_story_in_its_own_scene(page, web, tmp_path):
    (tmp_path / "yrsa.png").write_bytes(card_picture(6_000_000))
    page.goto(web.address)
    button(page, "Your own files").click()
    page.get_by_label("Choose files").set_input_files(tmp_path / "yrsa.png")
    expect(page.get_by_role("dialog")).to_contain_text("kept as yrsa.toml")
    expect(page.get_by_role("dialog")).to_contain_text("Left out:")
    button(page, "Close").click()
    begin(page, web)
    expect(page.get_by_role("log")).to_contain_text("Mind the step")


def test_each_kind_that_import_takes_is_listed_and_can_be_played(web):
    sent = {
        "salt.json": (json.dumps(BOOK), "lore"),
        "vault.json": (json.dumps(dungeon()), "an adventure: Vault of the Eel Queen"),
        "omens.yml": (FOUNDRY, "a table"),
        "lurker.txt": (FIFTH, "foes for fray"),
        "old.md": (OLD.replace("Reed", "Mud"), "foes for fray"),
    }
    kept = {n: web.upload(n, text.encode()).json()["name"] for n, (text, _) in sent.items()}
    listed = {row["id"]: row["about"] for row in web.get("library").json()}
    assert listed == {kept[name]: about for name, (_, about) in sent.items()}
    vault = kept.pop("vault.json")
    session = web.begin(kind="adventure", adventure=vault, files=list(kept.values()))
    assert session.view["title"] == "Vault of the Eel Queen"
    assert "crow" in str(session.play("/table Omens")["entries"][-1])
    assert "reed lurker" in str(session.play("/fight a reed lurker")["table"]["status"])

    refused = web.upload("plain.json", b'{"a": 1}').json()["error"]
    assert refused.startswith("plain.json is no kind of file")


def test_stat_blocks_become_foes_for_the_rules_in_play(page, web):
    page.goto((session := web.begin(rules="fighting-dice", party="errant")).address)
    button(page, "Files").click()
    choose(page, "lurker.txt", FIFTH)
    button(page, "Add: lurker.toml").click()
    expect(page.get_by_role("region", name="This story uses")).to_contain_text("fighting-dice")
    choose(page, "vault.json", json.dumps(dungeon()))
    assert "HD" in str(session.play("/fight a reed lurker")["entries"][-1])


def test_a_party_joins_a_story_from_the_library(page, web):
    web.upload("bo.toml", BO.format(2).encode())
    page.goto(web.begin().address)
    expect(box(page)).to_be_visible()
    button(page, "Files").click()
    moving(page, button(page, "Join: bo.toml").click)
    expect(page.get_by_role("region", name="The party")).to_contain_text("Bo")


def test_a_removed_file_is_offered_no_more_and_its_story_keeps_it(page, web):
    upload_first(page, web, "omens.md", "# Omens\n1. a white crow\n2. a black crow\n")
    session = begin(page, web)
    page.goto(web.address)
    button(page, "Your own files").click()
    button(page, "Remove: omens.md").click()
    expect(page.get_by_role("region", name="In the library")).to_have_count(0)
    assert not web.get("choices").json()["files"]
    assert web.upload("omens.md", b"# Omens\n1. a toad\n2. a newt\n").json()["name"] == "omens-2.md"
    session.play("/quit")
    assert "crow" in str(session.play("/table Omens")["entries"][-1])
    assert "omens.md" not in str(web.begin().get("files").json())

    page.get_by_text("Removed (1)").click()
    button(page, "Restore: omens.md").click()
    expect(button(page, "Remove: omens.md")).to_be_visible()
    assert web.post("remove", file="../tale.jsonl", removed=True).status_code == 400


def test_a_file_is_deleted_for_good_once_no_story_uses_it(page, web):
    web.upload("omens.md", b"# Omens\n1. a white crow\n2. a black crow\n")
    session = web.begin(name="Crows", files=["omens.md"])
    page.goto(web.address)
    button(page, "Your own files").click()
    button(page, "Remove: omens.md").click()
    page.get_by_text("Removed (1)").click()
    button(page, "Delete: omens.md").click()
    button(page, "Yes, delete").click()
    expect(page.get_by_role("alert")).to_contain_text("used by “Crows”")
    web.post("delete", name=session.name)
    assert "(in the bin)" in web.post("erase_file", file="omens.md").json()["error"]
    web.post("restore", name=session.name)
    session.take_out("omens.md")
    button(page, "Delete: omens.md").click()
    button(page, "Yes, delete").click()
    expect(page.get_by_text("Removed (1)")).to_have_count(0)
    assert not list((web.folder / "uploads" / "content").iterdir())
    session.play("/quit")
    assert not session.play("> The crows are gone.")["error"]
