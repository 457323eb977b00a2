from copy import deepcopy

import pytest

from oracle.engine.errors import Refusal
from oracle.store.rulebook import read_rules

HAG = """\
[foes."bog hag"]
level = 3
special = [{ save = "hard", fail = [{ damage = "1d6" }, { condition = "nauseous" }] }]
"""


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('[foes."bog hag"]', '[[Foe]]\nName = "bog hag"'),
        ('[foes."bog hag"]', "[Foes.bog hag]"),
        ('"hard"', "Hard"),
        ('"1d6"', "1d6"),
        ('"nauseous"', "“Nauseous”"),
        ("special = [{ save", "Special = [{ SAVE"),
    ],
)
def test_a_foe_loads_the_same_however_it_is_written(write, old, new):
    proper = read_rules(None, [], [write(HAG)])[0].book.foes["bog hag"]
    assert proper.special[0].fail[0].damage == "1d6"
    assert read_rules(None, [], [write(HAG.replace(old, new))])[0].book.foes["bog hag"] == proper


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("[foes", "house.advances = story\n[foes", "line 1: this is a house rule"),
        ("level = 3", "force = 3", "line 1: bog hag: a foe needs a level"),
        ("level = 3", "level = 30", "line 2: bog hag: the level chart stops"),
        ("level = 3", "level = 3\nforse = 2", "line 3: 'forse' does not belong here. Did you"),
        ('"hard"', '"tough"', "line 3: save cannot be 'tough'. Choose from easy, normal or hard"),
        ('"nauseous"', '"sleepy"', "line 3: bog hag: there is no condition 'sleepy'"),
        ('"1d6"', '"1d"', "line 3: fail: Cannot roll '1d'"),
        ("level = 3", 'level = 3\n[foes."Bog Hag"]', "line 3: there is already a Bog Hag"),
    ],
)
def test_a_fault_in_a_foe_names_its_line(write, old, new, words):
    with pytest.raises(Refusal) as refusal:
        read_rules(None, [], [write(HAG.replace(old, new))])
    assert f"mine.toml, {words}" in str(refusal.value)


def test_both_ways_of_naming_a_foe_mix(write):
    foes = read_rules(None, [], [write(HAG + '[[foe]]\nname = "eel"\nlevel = 1')])[0].book.foes
    assert (foes["bog hag"].level, foes["eel"].level) == (3, 1)


def test_a_rules_file_changes_only_what_it_names(write, fray):
    text = "[House]\nZero Force = Out\n[levels]\nforce = [1,4,9,16,25,36,49]\n[foes.Troll]\ndmg=5"
    book = read_rules(str(write(text)), [], [])[0].book
    assert (book.house.zero_force, book.house.advances) == ("out", "full")
    assert book.levels.numbers(3) == (9, 3)
    assert (book.foes["troll"].dmg, book.foes["troll"].special) == (
        5,
        fray.book.foes["troll"].special,
    )


def test_a_foe_in_content_replaces_its_namesake_whole(write):
    book = read_rules(None, [], [write("[foes.Troll]\nlevel = 2")])[0].book
    assert (book.numbers(book.foes["troll"]), book.foes["troll"].special) == ((3, 2), ())


def test_switches_win_over_a_rules_file(write):
    rules = str(write('[house]\nshort_rest = "to_half"'))
    assert read_rules(rules, ["Short-Rest = By Half"], [])[0].book.house.short_rest == "by_half"


@pytest.mark.parametrize(
    ("rules", "house", "words"),
    [
        ("frey", [], "Did you mean fray"),
        ("lost.toml", [], "no file lost.toml"),
        (None, ["zero_force"], "KEY=VALUE"),
        (None, ["zero_forse=out"], "Did you mean zero_force"),
        (None, ["zero_force=asleep"], "Choose from dead or out"),
    ],
)
def test_bad_options_are_refused(rules, house, words):
    with pytest.raises(Refusal, match=words):
        read_rules(rules, house, [])


def test_a_resumed_session_keeps_its_own_rules(write):
    base = read_rules(None, [], [write(HAG)])[0].data
    before = deepcopy(base)
    book = read_rules(None, ["advances=story"], [], base)[0].book
    assert ("bog hag" in book.foes, book.house.advances, base) == (True, "story", before)


def test_a_vault_gives_its_foes_and_passes_over_the_rest(write, tmp_path, fray):
    write(HAG, "beasts/hag.toml")
    write("# Eel\n\n**Mud Eels**: Lvl 1. FORCE 2, DMG 1.", "beasts/eel.md")
    write("[foes.newt]\nlevel = lots", "beasts/newt.toml")
    write("The crypt: level 2. We met in force.\n1. a\n2. b", "diary.md")
    write("[levels]\nstart = 1\n[foes.troll]\ndmg = 5", "house.toml")
    write("[tool]\nx = 1", "settings.toml")
    write("[foes.ghost]\nlevel = 1", ".trash/old.toml")
    ruleset, (warning,) = read_rules(None, [], [tmp_path])
    assert ruleset.book.foes.keys() - fray.book.foes.keys() == {"bog hag", "mud eel"}
    assert "newt.toml, line 2" in warning
