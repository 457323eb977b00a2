import pytest

from oracle.engine.errors import Refusal
from oracle.store.party import presets, read_party
from oracle.store.rulebook import read_rules

HERO = '[[character]]\nname = "Pell"\nTemplates = 1\nPotential = Iron Fist\nskill = CHIVALRY\n'
FIGHTER = '[[character]]\nname = "Wren"\nlevel = 2\n'
BLOCK = "Wren, Level 2 Warrior\nFORCE 4, DMG 3\nPike Drill +3\n"


@pytest.fixture(scope="module")
def dice_rules():
    return read_rules("Fighting Dice", [], [])[0]


def test_the_same_slips_are_mended(write, dice_rules):
    (sheet,), _ = read_party(str(write(HERO)), dice_rules)
    hero = dice_rules.character(sheet)[0]
    assert (hero.potential, hero.skill, hero.max_fd) == ("iron fist", "Chivalry", 2)
    foe = write("[foes.shade]\nHD = 3\ndamage = 2d4\nnature = Mind")
    shade = read_rules("fighting-dice", [], [foe])[0].data["foes"]["shade"]
    assert shade == {"hd": 3, "damage": "2d4", "nature": "mind"}


def test_a_party_for_other_rules_says_so(write, fray, dice_rules):
    with pytest.raises(Refusal, match="Add --rules fighting-dice"):
        read_party(str(write(HERO)), fray)
    for path in (write(FIGHTER), write(BLOCK, "mine.txt"), "lantern"):
        with pytest.raises(Refusal, match="Add --rules fray"):
            read_party(str(path), dice_rules)


def test_a_ready_made_party_for_other_rules_says_so(fray):
    name = min(presets("fighting-dice").keys() - presets("fray").keys())
    with pytest.raises(Refusal, match="Add --rules fighting-dice"):
        read_party(name, fray)


@pytest.mark.parametrize(
    ("rules", "text", "name", "meant"),
    [
        ("fray", "[foes.shade]\nhd = 3", "a.toml", "fighting-dice"),
        ("fighting-dice", "[foes.hag]\nlevel = 3", "a.toml", "fray"),
    ],
)
def test_foes_for_other_rules_say_so(write, rules, text, name, meant):
    with pytest.raises(Refusal, match=f"foes for the {meant} rules"):
        read_rules(rules, [], [write(text, name)])


def test_stat_lines_for_other_rules_get_a_warning(write):
    _, (warning,) = read_rules("fighting-dice", [], [write("Hags: FORCE 5, DMG 3.", "a.txt")])
    assert "foes for the fray rules" in warning


def test_a_rules_file_names_what_it_builds_on(write):
    path = write('ruleset = "fighting-dice"\n[characters]\nhp = 9')
    ruleset = read_rules(str(path), [], [])[0]
    assert ruleset.character({"name": "Pim"})[0].hp == 9


def test_a_session_cannot_change_its_rule_set(fray):
    with pytest.raises(Refusal, match="played by the fray rules"):
        read_rules("fighting-dice", [], [], fray.data)
