"""Listing, renaming, deleting and restoring sessions."""

import json

import pytest

from oracle.game import open_game
from tests.support import run


@pytest.fixture
def folder(tmp_path):
    with open_game("tale", sessions=tmp_path / "s", adventure="cold-supper", seed=1) as game:
        for line in ("> The bell stops.", "> This never happened.", "/undo", "/roll d6"):
            game.play(line)
    return tmp_path / "s"


def sessions(folder, *arguments):
    return run("sessions", *arguments, "--sessions", folder)


def listed(folder, *flags):
    rows = map(json.loads, sessions(folder, "--json", *flags).stdout.splitlines())
    return {row["name"]: row for row in rows}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def test_a_story_is_listed_by_its_title_party_place_and_last_standing_words(folder):
    row = listed(folder)["tale"]
    with open_game("tale", sessions=folder) as game:
        story = game.state["story"]
    assert row["title"] == story["adventure"]["title"]
    assert row["place"].lower() == story["place"].lower()
    assert row["last"] == "The bell stops."
    shown = sessions(folder).stdout
    assert all(words in shown for words in (row["title"], row["place"], row["last"], *row["party"]))


@pytest.mark.parametrize(
    ("name", "premise", "title"),
    [
        ("2031-05-06", "A salt marsh, and a debt due by spring.", "A salt marsh"),
        ("2031-05-06-2", "", "A tale of Maren"),
        ("salt-marsh", "A moor.", "Salt marsh"),
    ],
)
def test_no_story_is_titled_with_a_date(tmp_path, name, premise, title):
    open_game(name, sessions=tmp_path, premise=premise, party="lone").close()
    assert listed(tmp_path)[name]["title"] == title


@pytest.mark.parametrize(
    ("title", "name"),
    [("marsh", "marsh"), ("Chapter 1: The Well?", "Chapter 1 The Well"), ("Tale", "Tale")],
)
def test_renaming_moves_every_file_of_the_session_and_no_other(folder, title, name):
    for other in ("tale.format-1", "tale.format-1-2", "tale.damaged-1", "tale.old.md", "tale-2.md"):
        (folder / other).write_text(other)
    before = contents(folder)
    assert run("sessions", "--sessions", folder, "rename", "tale", title).returncode == 0
    moved = {
        name + end: before[f"tale{end}"]
        for end in (".jsonl", ".md", ".format-1", ".format-1-2", ".damaged-1")
    }
    stayed = {other: before[other] for other in ("tale.old.md", "tale-2.md")}
    assert contents(folder) == moved | stayed | {f".{name}.title": title.encode()}
    assert listed(folder)[name]["title"] == title


@pytest.mark.parametrize("new", ["other", "notes", "../out", " ", "x" * 201])
def test_a_name_that_is_taken_or_unfit_changes_nothing(folder, new):
    open_game("other", sessions=folder).close()
    (folder / "notes.md").write_text("mine")
    before = contents(folder)
    assert sessions(folder, "rename", "tale", new).returncode == 2
    assert contents(folder) == before


def test_an_open_session_is_neither_renamed_nor_deleted(folder):
    with open_game("tale", sessions=folder):
        for arguments in (("rename", "tale", "new"), ("delete", "tale")):
            assert "is open" in sessions(folder, *arguments).stderr
    assert list(listed(folder)) == ["tale"]


def test_the_bin_keeps_two_of_one_name_and_restoring_overwrites_nothing(folder):
    (folder / "tale.format-1").write_text("the old log")
    first = contents(folder)
    sessions(folder, "delete", "tale")
    assert not contents(folder) and contents(folder / "bin") == first
    open_game("tale", sessions=folder, party="lone").close()
    assert "restore tale-2" in sessions(folder, "delete", "tale").stdout
    assert set(listed(folder, "--bin")) == {"tale", "tale-2"}

    sessions(folder, "restore", "tale")
    assert contents(folder) == first
    open_game("tale-2", sessions=folder).close()
    sessions(folder, "restore", "tale-2")
    assert listed(folder)["tale-2-2"]["party"] == ["Maren"] and not listed(folder, "--bin")


def test_a_damaged_session_is_listed_and_can_be_deleted(folder):
    (folder / "bad.jsonl").write_text("nonsense\n")
    assert "damaged" in listed(folder)["bad"]["error"]
    assert sessions(folder, "delete", "bad").returncode == 0


def test_the_bin_is_emptied_only_with_a_yes(folder):
    open_game("kept", sessions=folder).close()
    sessions(folder, "delete", "tale")
    before = contents(folder)
    refused = sessions(folder, "empty-bin")
    assert refused.returncode and "tale" in refused.stderr and listed(folder, "--bin")
    assert not sessions(folder, "empty-bin", "--yes").returncode
    assert not contents(folder / "bin") and contents(folder) == before
