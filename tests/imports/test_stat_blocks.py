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


LAYOUTS = {
    "a table each": """\
## Newt, Giant
A slow,  wet thing.

| Armour Class | –1 [20] |
|---|---|
| Hit Dice | 6+1**(28hp) |
| Attacks | 1 × bite (2d6) |

## Newt, Cave
| | |
|---|---|
| **Hit Dice** | ½ (2hp) |
| **Armor Class** | No hit roll needed |
| **Attacks** | 1 × bite (1d4) |

* **Chief:** A 3HD chief attacks first (1d12).
""",
    "a column each": """\
## Newt
| | Giant | Cave |
|---|---|---|
| Armor Class: | -1 | 7 |
| Hit Dice: | 6* | 1d4 hp |
| Morale: | 8 | |
| Damage: | 2d6 | 1d4 |
""",
    "columns under a title": """\
| Newts | Giant Newt | Cave Newt |
|---|---|---|
| AC | −1 | 7 |
| HD | 6 | 1-1 |
| Damage | 2d6 | 1d4 |
""",
    "tabs": "\tGiant Newt\tCave Newt\nArmor Class:\t-1\t7\nHit Dice:\t6\t1\nDamage:\t2d6\t1d4",
    "aligned": """\
              Giant Newt    Cave Newt
Armor Class:  -1            7
Hit Dice:     6 (+6)        1/2
Damage:       2d6 bite      1d4 bite
""",
    "side by side": """\
Giant Newt           Cave Newt
Armor Class: -1      Armor Class: 7
Hit Dice: 6          Hit Dice: 1
Damage: 2d6          Damage: 1d4
""",
    "two statistics to a line": """\
Newt, Giant
Armor Class:  -1       No. Appearing:  1-4
Hit Dice:     6        Save As:        Fighter 3
Damage:       2d6      Alignment:      Neutral

Newt, Cave
Armor Class: 7 No. Appearing: 2-8
Hit Dice: 1 Save As: Fighter 1
Damage: 1d4 Alignment: Neutral
""",
    "a row each": """\
| Qty | Monster | AC | HD | Damage | Notes |
|---|---|---|---|---|---|
| 2 | Newt, Giant | -1 [20] | 6 | 2d6 | Led by a 9HD queen |
| 5 | Cave Newt | 7 [12] | ½ | 1d4 | |
""",
    "a header over each": """\
### Giant Newt
| AC | HD | Att | AL |
|---|---|---|---|
| -1 | 6 | bite (2d6) | Neutral |
### Cave Newt
| AC | HD | Att | AL |
|---|---|---|---|
| 7 | 1 | bite (1d4) | Neutral |
""",
    "a spreadsheet": 'Name,AC,HD,Damage\n"Newt, Giant",-1,6,2d6\n\nCave Newt,7,1,1d4\n',
    "under subheadings": "Name  AC  HD  Dmg\nGiant Newt  -1  6  2d6\nBelow\nCave Newt  7  1  1d4",
    "double-spaced": "\tGiant Newt\tCave Newt\n\nAC\t-1\t7\n\nHD\t6\t1\n\nDamage\t2d6\t1d4",
    "cells of several lines": 'Name,Notes,AC,HD,Dmg\nGiant Newt #1,"Slow,\nwet",-1,6,2d6\n'
    "Cave&nbsp;Newt,,7,1,1d4",
    "with semicolons": "My newts\nname;hit dice;ac;damage\nGiant Newt;6;-1;2d6\nCave Newt;1;7;1d4",
    "a line each": "Newt, Giant: AC –1, HD 6, D 2d6, dmg 2d6\n3 Cave Newts (AC 7; 1 HD; dmg 1d4)",
    "named fields": "Name: Giant Newt\nHD: 6\nAC: -1\nDamage: 2d6\n"
    "Name: Cave Newt\nHD: 1\nDamage: 1d4",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_foes(imported, layout):
    found = foes(imported, LAYOUTS[layout], "--rules", "fighting-dice")
    numbers = {name: (foe["hd"], foe["damage"]) for name, foe in found.items()}
    assert numbers == {"giant newt": (6, "2d6"), "cave newt": (1, "1d4")}


def test_every_block_that_cannot_be_read_is_counted_and_named(imported):
    odd = "".join(
        f"## Wisp {c}\nArmor Class: 2\nHit Dice: varies\nA 4HD one leads.\n" for c in "ABCDEFG"
    )
    text = f"Eel: AC 9, HD 2\n{odd}## Ants\nArmor Class: 17 15\nHit Dice: 4 2\n"
    _, report = imported(text, "a.toml", name="pasted.txt")
    assert "Kept: 1 of 9 stat blocks" in report and "Ants on line 30, which has columns" in report
    assert all(f"Wisp {letter} on line" in report for letter in "ABCDEFG")


def test_a_note_with_no_name_in_it_is_named_by_its_file(imported):
    path, _ = imported("AC 9\nHD 2", "a.toml", name="Eel, Mud.md")
    assert "mud eel" in path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "typed", ["2 ape, white", "2 Apes, White and a rat (STAT 1)", "ape, white x2"]
)
@pytest.mark.parametrize(
    ("rules", "name", "text"),
    [
        ("fray", "a.toml", '[foes."white ape"]\nlevel = 2\n[foes."white dragon"]\nlevel = 6'),
        ("fray", "a.toml", '[foes."ape, white"]\nlevel = 2\n[foes."white dragon"]\nlevel = 6'),
        ("fray", "a.md", "Ape, White: Lvl 2. FORCE 5, DMG 3."),
        ("fighting-dice", "a.md", "- **Ape, White**: HD 2\n- **Dragon, White**: HD 6"),
    ],
)
def test_a_foe_may_be_fought_by_its_index_name(tmp_path, typed, rules, name, text):
    (tmp_path / name).write_text(text, encoding="utf-8")
    game = open_game(rules=rules, seed=1, content=[tmp_path / name])
    found = play(
        game, f"/fight {typed}".replace("STAT", "level" if rules == "fray" else "HD")
    ).state["foes"]
    assert [foe["standing"] for foe in found if "ape" in str(foe)] == [2]
    assert len(found) == 1 + ("rat" in typed)
