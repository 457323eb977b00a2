import os
from pathlib import Path

import pytest

from tests.support import PAIR, ROOT, run, run_json


def test_json_gives_one_object_for_each_line_that_is_not_ignored():
    lines = ["# a comment", "", "/fight 3 norkers", "/nonsense", "/help", "/quit", "/status"]
    replies = run_json("play", "--party", PAIR, lines=lines)
    assert [reply["ok"] for reply in replies] == [True, False, True, True]
    assert replies[0]["state"]["foes"] == [{"name": "norker", "standing": 3, "force": 4.5}]
    assert replies[1]["state"] == replies[0]["state"]


def test_a_session_resumes_between_a_rounds_special_actions():
    run_json("play", "s", "--party", PAIR, "--foes", "a troll", lines=["/act Kel edge easy"])
    kel, broag = run_json("play", "s", lines=["/act Kel edge easy", "/act Broag edge easy"])
    assert "has acted" in kel["error"] and broag["ok"]


def test_rule_gives_the_fixed_keys_and_stores_nothing():
    options = ("--party", PAIR, "--foes", "a troll and 2 goblins")
    (ruling,) = run_json("rule", "I smite the troll with holy light", "--as", "kel", *options)
    assert ruling.items() >= {
        "effect": "damage", "difficulty": "normal", "skill": "Magic of Smiting Evil",
        "target": "troll", "hampered": False, "chance": 0.85, "by": "house",
    }.items()  # fmt: skip
    assert ruling["reason"]
    assert not Path(os.environ["ORACLE_SESSIONS"]).exists()


def test_rule_reads_requests_from_a_pipe_and_rolls_each_afresh():
    lines = ["Kel: I blast the goblin"] * 6 + ["I wave at the ferryman"]
    options = ("--party", PAIR, "--foes", "a goblin", "--roll", "--seed", 1)
    rulings = run_json("rule", "-", *options, lines=lines)
    assert [ruling["as"] for ruling in rulings] == ["Kel"] * 6 + ["Broag"]
    assert len({ruling["events"][1]["kept"] for ruling in rulings[:6]}) > 1
    assert rulings[-1]["effect"] == "story"


def test_new_builds_a_party_from_flags_that_then_plays(tmp_path):
    ada = ("--name", "Ada", "--warrior", "--armour", "Light", "--skill", "Spear=5")
    bo = ("--name", "Bo", "--level", "3", "--gear", "rope, lamp")
    assert run("new", *ada, *bo, "-o", tmp_path / "p.toml").returncode == 0
    party = run_json("play", "--party", tmp_path / "p.toml", lines=["/status"])[0]["state"]["party"]
    assert [(c["name"], c["force"], c["gear"]) for c in party] == [
        ("Ada", 4, []),
        ("Bo", 5, ["rope", "lamp"]),
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("new", "--name", "Ada", "--warrior", "--skill", "Spear=6"), "5 skill points"),
        (("new", "--name", "Ada", "--skill", "Spear=8"), "+7"),
        (("new", "--name", "Ada", "--templates", "2"), "no --templates"),
        (("play", "s", "--foes", "a dragon"), "no foe 'dragon'"),
        (("play", "s", "--party", "nowhere.toml"), "nowhere.toml"),
        (("play", "s", "--house", "luck=on"), "no house rule 'luck'"),
        (("play", "s", "--dice", "loaded"), "auto or ask"),
        (("rule", "I jump", "--as", "Nobody"), "no character 'Nobody'"),
        (("odds",), "Name the foes"),
    ],
)
def test_bad_input_names_its_cause_and_writes_nothing(arguments, cause):
    done = run(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr and "Traceback" not in done.stderr
    assert not list(Path(os.environ["ORACLE_SESSIONS"]).glob("*"))


@pytest.mark.parametrize("name", ["example-delve", "example-fighting-dice", "example-model"])
def test_an_example_is_what_its_log_gives(name):
    exported = run("export", name, "--sessions", ROOT / "sessions")
    assert exported.stdout == (ROOT / "sessions" / f"{name}.md").read_text(encoding="utf-8")
