"""A file goes only into the stories that it is chosen for, and can be taken out again."""

import os
import shutil
from pathlib import Path

import pytest

from oracle.game import Refusal
from tests.support import play

SETTING = """premise = "Saltmere is a port town. Edric Vane keeps the Drowned Lamp inn."
[[people]]
name = "Ysolde"
[[lore]]
keys = ["tide"]
text = "The tide runs red."
"""
FOES = "[foes.goblin]\nlevel = 6\n[foes.grue]\nlevel = 1\n"


@pytest.fixture
def uploads(new):
    (folder := new.folder / "uploads" / "tables").mkdir(parents=True)
    for name, text in {"port.toml": SETTING, "foes.toml": FOES, "omens.txt": "a\nb\n"}.items():
        (folder / name).write_text(text)
    return folder


def held(game):
    story = game.world.story
    return story.premise, list(story.people), story.lore, game.ruleset.data["foes"]


def test_a_story_that_an_upload_changed_in_0_1_is_rid_of_it(new):
    """The upload itself is gone, so only the log can tell what it brought."""
    new.folder.mkdir()
    shutil.copy(Path(__file__).with_name("changed-by-an-upload.jsonl"), new.log)
    with new.open() as game:
        assert "Ysolde" in held(game)[1] and "grue" in held(game)[3]
    new.open(without=["uploads"]).close()
    with new.open() as game:
        assert held(game)[:3] == ("", ["Mara"], ()) and "grue" not in held(game)[3]
        assert "goblin (FORCE 1," in play(game, "/fight a goblin").text
    assert "We walk on." in new.text()


@pytest.mark.parametrize("from_the_start", [True, False])
@pytest.mark.parametrize("names", [["uploads"], ["port.toml", "FOES.toml"]])
def test_taking_files_out_leaves_the_story_as_it_was(new, uploads, from_the_start, names):
    clean = held(new.play())
    if from_the_start:
        new.log.unlink(), new.transcript.unlink()
    with new.open(content=[uploads]) as game:
        assert held(game) != clean
        play(game, "/fight a grue", "/end it leaves")
    new.open(without=names).close()
    with new.open() as game:
        assert held(game) == clean
        assert ("omens" in play(game, "/status").text) == (names != ["uploads"])


def test_what_the_player_made_and_what_other_files_hold_stay(new, uploads, tmp_path):
    (mine := tmp_path / "mine.toml").write_text("[foes.goblin]\nlevel = 2\n")
    new.open(content=[mine]).close()
    new.open(premise="A dry plain.").close()
    with new.open(content=[uploads]) as game:
        play(game, "/talk Ysolde")
    with new.open(without=["uploads"]) as game:
        premise, people, lore, foes = held(game)
    assert (premise, people, lore) == ("A dry plain.", ["Ysolde"], ())
    assert foes["goblin"] == {"level": 2}


def test_a_file_that_is_gone_is_taken_out_by_way_of_a_copy(new, uploads, oracle, tmp_path):
    clean = held(new.play())
    new.open(content=[uploads / "foes.toml", uploads / "port.toml"]).close()
    copy = uploads.rename(tmp_path / "copy")
    assert "add a copy" in oracle("play", "s", "--without", "foes.toml").stdout
    new.open(content=[copy / "foes.toml", copy / "port.toml"]).close()
    with new.open(without=["foes.toml", "port.toml"]) as game:
        assert held(game) == clean


def test_a_removal_that_cannot_be_made_changes_nothing(new, uploads):
    with new.open(content=[uploads]) as game:
        log = new.log.read_bytes()
    with pytest.raises(Refusal, match="It uses uploads"):
        new.open(without=["other.toml", "port.toml"])
    assert new.log.read_bytes() == log
    with new.open() as game:
        play(game, "/fight a grue")
    with pytest.raises(Refusal, match="during a fight"):
        new.open(without=["uploads"])


def test_the_config_files_content_goes_into_new_stories_only(saved, uploads, oracle):
    Path(os.environ["ORACLE_CONFIG"]).write_text(f"content = ['{uploads}']\n")
    log = saved.log.read_bytes()
    assert "omens" in oracle("play", "s", lines=["/table"]).stdout
    assert saved.log.read_bytes() == log
    assert "Ysolde" in oracle("play", "t", lines=["/npc"]).stdout
