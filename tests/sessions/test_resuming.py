"""A session holds all that it needs, and goes on as if it had never been closed."""

import json

import pytest

from oracle.game import Refusal, open_game
from oracle.store import history
from tests.support import PAIR, character, new_game, play

HAG = '[foes."bog hag"]\nforce = 9\ndmg = 1\nspecial = [{ condition = "webbed" }]\n'
RULES = '[conditions]\nwebbed = { levels = -1, ends = "fight" }\n[foes.troll]\nforce = 20\n'
LATER = ("/round", "/end truce", "/fight a troll and a bog hag", "/round", "/rest short", "/undo")


@pytest.mark.parametrize("fate", ["changed", "broken", "deleted"])
def test_a_session_resumes_whatever_became_of_its_files(new, tmp_path, fate):
    party, foes, rules = (tmp_path / f"{name}.toml" for name in ("party", "foes", "rules"))
    for path, text in ((party, PAIR.read_text()), (foes, HAG), (rules, RULES)):
        path.write_text(text)
    options = {"party": party, "content": [foes], "rules": str(rules), "seed": 1}
    unbroken = open_game(**options)
    play(unbroken, "/fight a bog hag")
    with new.open(**options) as game:
        play(game, "/fight a bog hag")

    for path in (party, foes, rules):
        changed = path.read_text().replace("Broag", "Other").replace("force = ", "force = 1")
        path.write_text(changed if fate == "changed" else "[[[")
        if fate == "deleted":
            path.unlink()
    with new.open() as game:
        assert [game.play(line) for line in LATER] == [unbroken.play(line) for line in LATER]


def test_rules_given_on_resume_hold_from_then_on(saved, tmp_path):
    (tmp_path / "rules.toml").write_text(RULES)
    with saved.open(rules=str(tmp_path / "rules.toml")) as game:
        assert game.world == saved.world
    assert saved.play("/end truce", "/fight a troll").state["foes"][0]["force"] == 20


def test_a_session_keeps_its_rule_set(saved):
    before = saved.files()
    with pytest.raises(Refusal, match="played by the fray rules"):
        saved.open(rules="fighting-dice")
    assert saved.files() == before


def test_opening_a_session_and_looking_changes_no_byte(saved):
    before = saved.files()
    saved.play("/status", "/recap", "/quit")
    assert saved.files() == before


def test_closing_after_every_line_changes_nothing_in_play(new):
    lines = ("/fight 6 goblins", "Kel: I bless Broag", "/round", "/undo", "/round", "Is it over?")
    unbroken = new_game()
    for line in lines:
        with new.open() as game:
            assert game.play(line) == unbroken.play(line)


def test_undo_gives_back_a_stolen_rope_even_after_a_resume(new, tmp_path):
    (party := tmp_path / "p.toml").write_text('[[character]]\nname="Ada"\nlevel=2\ngear=["rope"]')
    with new.open(party=party, house=["advances=story"]) as game:
        play(game, "/fight 3 goblins", "/edge Ada -1", "/dice 1 1 1", "/round")
        assert character(game, "Ada")["gear"] == []
    assert character(new.play("/undo"), "Ada")["gear"] == ["rope"]
    assert character(new.play(), "Ada")["gear"] == ["rope"]


def test_undo_goes_back_past_the_kept_copies_of_the_world(new, monkeypatch):
    monkeypatch.setattr(history, "_STRIDE", 3)
    monkeypatch.setattr(history, "_KEPT", 2)
    new.play(*["/track coin +1"] * 10)
    with new.open() as game:
        play(game, *["/track coin +1"] * 10)
        for coins in reversed(range(20)):
            assert play(game, "/undo").state["story"]["counters"].get("coin", 0) == coins
        assert not game.play("/undo").ok


def test_sessions_are_listed_and_a_wrong_name_gets_a_hint(saved, oracle):
    (saved.folder / "other.jsonl").write_text("not a log\n")
    listed = {
        each["name"]: each
        for each in map(json.loads, oracle("sessions", "--json").stdout.splitlines())
    }
    assert (listed["s"]["turns"], listed["s"]["party"]) == (5, ["Broag", "Kel"])
    assert "line 1" in listed["other"]["error"]
    done = oracle("export", "othre")
    assert done.returncode == 2
    assert "other" in done.stderr


def test_a_session_can_be_moved_and_renamed(saved, tmp_path):
    before = saved.text()
    for path in (saved.log, saved.transcript):
        path.rename(tmp_path / f"other{path.suffix}")
    with open_game("other", sessions=tmp_path) as game:
        assert game.world == saved.world
        play(game, "> More.")
    assert (tmp_path / "other.md").read_text(encoding="utf-8") == before + "\nMore.\n"
