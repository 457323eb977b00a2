import pytest

from oracle.game import open_game
from oracle.game.ruling import rule

PARTY = "tests/scenarios/playtest-party.toml"


def ruled(text, foes="2 trolls, 12 goblins", before=()):
    game = open_game(party=PARTY, seed=1)
    for line in (*[f"/fight {foes}"] * bool(foes), *before):
        assert game.play(line).ok
    ruling = rule(game, text).answer.proposal
    return ruling.effect, ruling.difficulty, ruling.skill, ruling.target


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Yulus: I shoot", ("damage", "normal", "Archer", "troll")),
        ("Yulus: I shoot a goblin", ("damage", "normal", "Archer", "goblin")),
        ("Yulus: I shoot the goblins", ("spread", "normal", "Archer", "goblin")),
        ("Ardvan: I keep fighting", ("fray", "automatic", None, None)),
        ("Ardvan: I rally everyone", ("edge", "hard", "Courtier", "party")),
        ("Ardvan: I challenge all the trolls", ("duel", "normal", "Courtier", "all trolls")),
        ("Osk: I heal Koth", ("heal", "normal", "Healing Magic", "Koth")),
    ],
)
def test_a_reading_becomes_a_legal_ruling(text, expected):
    assert ruled(text) == expected


def test_foes_too_strong_to_rout_are_only_shaken():
    text = "Ardvan: I roar to scare the goblins off"
    assert ruled(text, "2 goblins")[:2] == ("rout", "hard")
    assert ruled(text)[:2] == ("edge", "normal")


def test_an_attack_that_no_tag_serves_is_plain_fighting(tmp_path):
    party = tmp_path / "party.toml"
    party.write_text('[[character]]\nname = "Wren"\nskills = { Lore = 7 }\n', encoding="utf-8")
    game = open_game(party=party, seed=1)
    game.play("/fight a troll")
    answer = rule(game, "I stab the troll").answer
    assert (answer.proposal.effect, answer.sure) == ("fray", False)


def test_outside_a_fight_only_healing_is_more_than_story():
    assert ruled("Osk: I stab the guard in his old wound", foes="")[0] == "story"
    assert ruled("Osk: I bind Koth's wound", foes="")[0] == "heal"
