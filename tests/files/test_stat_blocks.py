import pytest

from oracle.engine.errors import Refusal
from oracle.store.rulebook import read_rules

WREN = """\
Wren, Level 2 Human Warrior
FORCE 4
DMG 3
Pike Drill +3
Haggling +2
Gear: Light Armor, Pike"""
OTHERS = """\
Sefa (her cousin), Lvl 3 Marsh Elf (not a Warrior)
FORCE 5, DMG 3
Weather Magic +7 (calls fog; +Adv near water)
Has a reed flute, light sling, and no armor
"""
FOES = """\
Bog Wights: Lvl 3. FORCE 5 (per wight), DMG 3. Special Attack: Grip. Roll 1d6: 1-3, you sink.
Reed Stalker (all legs, no face): Lvl 1. FORCE 1.5, DMG 2.
"""
POST = (
    f"Here is who we played, at level 2 or so.\n{WREN}\n{OTHERS}WHAT THEY MET\n{FOES}Then we ate."
)


@pytest.mark.parametrize(
    "text",
    [
        WREN,
        WREN.upper().replace("WREN", "Wren").replace("PIKE DRILL", "Pike Drill"),
        WREN.replace("\n", "\n\n"),
        WREN.replace("\n", ". "),
        "## " + WREN.replace("\n", "\n- ").replace("FORCE", "**FORCE:**"),
        WREN.replace("+3\n", "+3, ").replace("Pike Drill", "Skills: Pike Drill"),
        WREN.replace("Gear: Light Armor, Pike", "Lightly armoured; has a pike"),
        WREN.replace(", Level", "\nLevel"),
        POST,
    ],
)
def test_a_character_however_it_is_pasted(party, text):
    (wren, *_), warnings = party(text, "mine.txt")
    assert (wren.name, wren.level, wren.warrior, wren.force, wren.dmg) == ("Wren", 2, True, 4, 3)
    assert (wren.armor, [item.lower() for item in wren.gear]) == ("light", ["pike"])
    assert (wren.skills["Pike Drill"], len(wren.skills), warnings) == (3, 2, [])


def test_asides_go_to_the_gm(party):
    _, sefa = party(POST, "mine.md")[0]
    assert (sefa.name, sefa.warrior, sefa.armor) == ("Sefa", False, "none")
    assert (sefa.skills, sefa.gear) == ({"Weather Magic": 7}, ["reed flute", "light sling"])
    assert "her cousin" in sefa.about and "calls fog" in sefa.about


@pytest.mark.parametrize(
    "text", [FOES, POST, FOES.replace(" Roll 1d6", "\nRoll 1d6").replace("p.", "p")]
)
def test_foes_and_a_special_that_is_only_prose(write, fray, text):
    ruleset, (warning,) = read_rules(None, [], [write(text, "mine.txt")])
    book = ruleset.book
    new = {name: book.numbers(book.foes[name]) for name in book.foes.keys() - fray.book.foes.keys()}
    assert new == {"bog wight": (5, 3), "reed stalker": (1.5, 2)}
    assert "Special Attack of bog wight is only prose" in warning
    assert book.foes["bog wight"].lore.endswith("1-3, you sink.")
    assert "no face" in book.foes["reed stalker"].lore


def test_a_line_that_is_not_understood_is_kept_and_named(party):
    (wren,), (warning,) = party(WREN.replace("Haggling", "Afraid of geese\nHaggling"), "mine.txt")
    assert "line 5" in warning and "geese" in wren.about and wren.skills["Haggling"] == 2


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"\n\n{WREN}\n{WREN}", "line 9: there is already a character named Wren"),
        (WREN.replace("+3", "+9"), "line 1: Wren's Pike Drill is \\+9"),
        (WREN.replace("DMG 3", "DMG 1d6"), "line 3: 'DMG 1d6' should be a plain number"),
        (WREN.replace("Light", "Medium"), "no armor 'medium'"),
        ("Nothing but prose.", "holds no characters"),
    ],
)
def test_faults(party, text, words):
    with pytest.raises(Refusal, match=words):
        party(text, "mine.txt")


@pytest.mark.parametrize(
    ("worn", "armor"), [("leather", "light"), ("Chain mail", "heavy"), ("a barrel", "none")]
)
def test_armor_by_what_it_is_made_of(party, worn, armor):
    text = WREN.replace("Gear: Light Armor, Pike", f"Armor: {worn}\nGear: 1,000 nails")
    (wren,), warnings = party(text, "a.txt")
    assert (wren.armor, wren.gear) == (armor, [worn, "1,000 nails"])
    assert bool(warnings) == (armor == "none")


@pytest.mark.parametrize(("typed", "force"), [("1,000", 1000), ("1,5", 1.5), ("0,25", 0.25)])
def test_a_comma_in_a_number(write, typed, force):
    path = write(f"Titan: FORCE {typed}, DMG 3.", "a.txt")
    assert read_rules(None, [], [path])[0].book.foes["titan"].force == force


@pytest.mark.parametrize("typed", ["1 000", "3-5", "2k", "1,0000", "4+1"])
def test_a_number_is_never_read_in_part(write, typed):
    with pytest.raises(Refusal, match="plain number"):
        read_rules(None, [], [write(f"Titan: FORCE {typed}, DMG 3.", "a.txt")])
