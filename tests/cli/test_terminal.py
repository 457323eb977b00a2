"""The real prompt, in a pseudo-terminal."""

import shutil

import pytest

from tests.support import PAIR, ROOT

pexpect = pytest.importorskip("pexpect")


def talk(child, *steps):
    """Wait for each text in turn, and then press the keys that follow it."""
    for shown, keys in steps:
        child.expect_exact(shown)
        child.send(keys)


def ends_cleanly(child):
    child.expect(pexpect.EOF)
    child.close()
    return child.exitstatus == 0 and "Traceback" not in child.before


def test_a_first_run_reaches_a_fight_in_four_keystrokes(start, tmp_path):
    shutil.copy(ROOT / "sessions" / "example-delve.jsonl", tmp_path)
    child = start("play", "--seed", 1, "--sessions", tmp_path)
    talk(child, ("Who should be the GM?", ""), ("1.9 GB", ""), ("[Enter]", "1"))
    talk(child, ("Who goes in?", ""), ("[Enter]", "1"), ("At 0 FORCE", ""), ("[Enter]", "1"))
    talk(child, ("Where does it begin?", ""), ("[Enter]", "1"), ("Foes", ""), ("Dunna>", "\r"))
    talk(child, ("No special action from Dunna, Ilse or Tam", ""), ("Round 1", ""), (">", "\x04"))
    assert ends_cleanly(child)
    assert "Round 1" in next(tmp_path.glob("*.md")).read_text(encoding="utf-8")


def test_a_ruling_is_changed_by_key_and_rolled_with_real_dice(start, tmp_path):
    options = ("--party", PAIR, "--foes", "a troll", "--house", "zero_force=out", "--dice", "ask")
    child = start("play", "s", *options, "--sessions", tmp_path)
    talk(child, ("Broag>", "Kel: I blast the troll with holy fire\r"), ("85%", ""))
    talk(child, ("[d]ifficulty", "d"), ("[3] hard", ""), ("[Enter]", "3"), ("60%", ""))
    talk(child, ("[Enter] roll", "\r"), ("d20 for", "21\r"), ("no 21", ""), ("d20 for", "9\r"))
    talk(child, ("troll 8 → 1", ""), ("Kel>", "/und\t"), ("o", "\r"), ("Undone", ""))
    # History brings the action back, and `n` takes it back again.
    talk(child, ("Broag>", "\x1b[A\x1b[A\r"), ("85%", ""), ("[n]ever mind", "n"))
    talk(child, ("Nothing has changed", ""), ("Broag>", ""), ("holy fire", "\x03"))
    talk(child, ("Broag>", "\x03"))
    assert ends_cleanly(child)
    assert "holy fire" not in (tmp_path / "s.md").read_text(encoding="utf-8")


def test_one_key_changes_how_a_line_was_read(start, tmp_path):
    (tmp_path / "world.md").write_text("A starship.")
    options = ("--party", PAIR, "--premise", "world.md", "--house", "zero_force=out", "--plain")
    child = start("play", "s", *options, "--sessions", tmp_path)
    talk(child, ("Broag>", "I take the key\r"), ("Read as taking", ""), ("Broag>", "/reread\r"))
    talk(child, ("[4] your own prose", ""), ("[Enter]", "4\r"), ("Broag>", "# The Bridge\r"))
    talk(child, ("── The Bridge", ""), ("Broag>", "/quit\r"))
    assert ends_cleanly(child)
    assert "\nI take the key\n\n## The Bridge\n" in (tmp_path / "s.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(("key", "begun"), [("", False), ("2", True)])
def test_a_clash_with_a_veil_is_asked_before_the_adventure(start, tmp_path, key, begun):
    options = ("--party", PAIR, "--adventure", "cold-supper", "--house", "zero_force=out")
    child = start("play", "s", *options, "--veil", "hanging", "--plain", "--sessions", tmp_path)
    talk(child, ("clashes with your veil", ""), ("[Enter]", f"{key}\r"))
    assert "Tibby" not in child.before
    talk(child, ("Broag>", "/quit\r"))
    assert ends_cleanly(child)
    assert ("Tibby" in (tmp_path / "s.md").read_text(encoding="utf-8")) == begun


def test_the_builder_asks_its_questions(start, tmp_path):
    child = start("new", "--plain")
    talk(child, ("Name?", "Ada\r"), ("[Enter]", "2\r"), ("[Enter]", "2\r"))
    talk(child, ("5 to spend", "Spear +6\r"), ("from 1 to 5", "Spear +5\r"), ("Gear", "spear\r"))
    talk(child, ("A line about", "\r"), ("[Enter]", "\r"), ("Save as?", "\r"))
    assert ends_cleanly(child)
    assert "Spear = 5" in (tmp_path / "party.toml").read_text(encoding="utf-8")


@pytest.mark.parametrize("line", ["/inventory", "never mind the troll", "drink up"])
def test_typing_ahead_never_plays_half_a_line(start, tmp_path, line):
    options = ("--party", PAIR, "--foes", "a troll", "--house", "zero_force=out")
    child = start("play", "s", *options, "--sessions", tmp_path)
    talk(child, ("Broag>", "Kel: I blast the troll with holy fire\r"), ("mind", f"{line}\r"))
    talk(child, ("Your line is kept", "n"), ("Nothing has changed", ""), (line, "\x03"))
    talk(child, ("Broag>", "\x04"))
    assert ends_cleanly(child)
    assert "@" not in (tmp_path / "s.md").read_text(encoding="utf-8")


def test_a_gain_is_reworded_by_key(start, tmp_path):
    (tmp_path / "world.md").write_text("A starship.")
    options = ("--party", PAIR, "--premise", "world.md", "--house", "zero_force=out", "--plain")
    child = start("play", "s", *options, "--sessions", tmp_path)
    talk(child, ("Broag>", "/dice 20\r"), ("Broag>", "I climb the wall\r"), ("[e]dit", "e\r"))
    talk(child, ("[2] gain", ""), ("[Enter]", "2\r"), ("if it works?", "The vent is in reach\r"))
    talk(child, ("The vent is in reach.", ""), ("[e]dit", "\r"), ("Broag>", "/quit\r"))
    assert ends_cleanly(child)
    assert "Fact: The vent is in reach" in (tmp_path / "s.md").read_text(encoding="utf-8")


def test_the_pen_is_handed_over_and_what_is_written_is_kept(start, tmp_path):
    options = ("--party", PAIR, "--house", "zero_force=out", "--sessions", tmp_path)
    (premise := tmp_path / "premise.txt").write_text("A quiet valley.", encoding="utf-8")
    child = start("play", "s", *options, "--premise", premise)
    talk(child, ("Broag>", "? Who rang the bell\r"), ("You say>", "The sexton did.\r"))
    talk(child, ("Broag>", "? What is in the well\r"), ("You say>", "\r"), ("Left open", ""))
    talk(child, ("Broag>", "\x04"))
    assert ends_cleanly(child)
    assert "The sexton did." in (tmp_path / "s.md").read_text(encoding="utf-8")
