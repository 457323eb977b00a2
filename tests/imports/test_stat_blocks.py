import tomllib

import pytest

from oracle.game import open_game
from tests.support import play

FIFTH = """\
Reed Lurker
Large monstrosity, unaligned
Armor Class 13 (natural armor)
Hit Points 45 (6d10 + 12)
Speed 20 ft., swim 40 ft.
STR DEX CON INT WIS CHA
17 (+3) 12 (+1) 15 (+2) 3 (-4) 12 (+1) 5 (-3)
Senses darkvision 60 ft.
Challenge 2 (450 XP)
Snare. A snare of reeds has AC 10 and 5 hit points.
Actions
Beak. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 10 (2d6 + 3) piercing damage.
"""
REVISED = (
    FIFTH.replace("Armor Class 13 (natural armor)", "AC 13 Initiative +1 (11)")
    .replace("Challenge 2 (450 XP)", "CR 2 (XP 450; PB +2)")
    .replace("Weapon Attack", "Attack Roll")
)
MARKDOWN = "> ## " + FIFTH.replace("Armor Class", "- **Armor Class**").replace(
    "Challenge", "- **Challenge**"
).replace("Beak.", "***Beak.***").replace("\n", "\n>\n> ")
OLD = "Reed Lurkers (1d4): AC 6 [13], HD 4+1* (19hp), Att 1 × beak (2d6), MV 60', ML 8"
OLD_TALL = "REED LURKER\nIt waits in the mud.\nHit Dice: 4\nArmor Class: 6\nAttacks: Beak (2d6)"


def foes(imported, text, *options):
    path, _ = imported(text, "foes.toml", *options, name="pasted.txt")
    return tomllib.loads(path.read_text(encoding="utf-8"))["foes"]


@pytest.mark.parametrize("text", [FIFTH, REVISED, MARKDOWN, OLD, OLD_TALL], ids=range(5))
@pytest.mark.parametrize(("rules", "key"), [("fray", "level"), ("fighting-dice", "hd")])
def test_a_pasted_block_is_a_foe_to_fight(imported, tmp_path, text, rules, key):
    ((name, foe),) = foes(imported, text, "--rules", rules).items()
    assert (name, foe[key], foe["attacks"]) == ("reed lurker", 4, ["beak"])
    assert foe.get("damage") == ("2d6" if key == "hd" and text in (OLD, OLD_TALL) else None)
    game = open_game(rules=rules, seed=1, content=[tmp_path / "foes.toml"])
    assert play(game, "/fight 2 reed lurkers").state["foes"][0]["standing"] == 2


@pytest.mark.parametrize(
    ("rating", "level"),
    [("CR 0", 1), ("CR ¼", 1), ("CR 1/2", 2), ("CR 1", 3), ("CR 5", 4), ("CR 6", 5), ("CR 16", 6),
     ("CR 30", 7), ("HD 1-1", 1), ("HD 1d4hp", 1), ("HD 2", 2), ("HD 7**", 5), ("HD 12", 7)],
)  # fmt: skip
def test_the_conversion_is_the_manual_s(imported, rating, level):
    assert foes(imported, f"Eel\nAC 12\n{rating}")["eel"]["level"] == level


def test_each_block_is_taken_or_named(imported):
    text = f"{FIFTH}\nMud Crab\nAC 15\n\nEel: AC 9, HD 2"
    _, report = imported(text, "a.toml", name="pasted.txt")
    assert "reed lurker (CR 2, so level 4) and eel (HD 2, so level 2)" in report
    assert "line 14, which has no challenge" in report and "traits of reed lurker: Snare" in report
