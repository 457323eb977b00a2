import pytest

from oracle.engine.errors import Refusal
from oracle.store.party import guess_rules, presets, read_party, write_party
from oracle.store.rulebook import installed, read_rules

WREN = """\
[[character]]
name = "Wren O’Dale"
level = 2
warrior = true
armor = "light"
gear = ["Pike", "rope"]
skills = { "Pike Drill" = 3, Haggling = 2 }
"""


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("[[character]]", "[[Characters]]"),
        ("[[character]]", "[character]"),
        ("[[character]]", ""),
        (WREN, f"```toml\n{WREN}```"),
        ("name", "NAME"),
        ("level = 2", 'Lvl = "2"'),
        ("level = 2", "level: 02"),
        ("true", "True"),
        ("true", "yes"),
        ('armor = "light"', "Armour = LIGHT  # for now"),
        ('"light"', '"Light Armour"'),
        ('"Wren O’Dale"', "“Wren O’Dale”"),
        ('"Wren O’Dale"', "‘Wren O’Dale’"),
        ('"Wren O’Dale"', "Wren O’Dale"),
        ('"Pike",', '"Pike”,'),
        ('["Pike", "rope"]', "Pike, rope"),
        ('["Pike", "rope"]', "[Pike,\n rope,\n]"),
        ("= 3", '= "+3"'),
        ("= 3", "= +3"),
        ('"Pike Drill"', "Pike Drill"),
        ('"Pike Drill"', "“Pike Drill”"),
        (", Haggling", ",\n  Haggling"),
        ('{ "Pike Drill" = 3, Haggling = 2 }', '["Pike Drill +3", "Haggling: 2"]'),
        (
            'skills = { "Pike Drill" = 3, Haggling = 2 }',
            "[Character.Skills]\nPike Drill = 3\nHaggling = 2",
        ),
    ],
)
def test_slips_that_are_plain_change_nothing(party, old, new):
    (wren,), warnings = party(WREN.replace(old, new))
    assert (wren.name, wren.level, wren.warrior, wren.armor) == ("Wren O’Dale", 2, True, "light")
    assert (wren.gear, wren.skills) == (["Pike", "rope"], {"Pike Drill": 3, "Haggling": 2})
    assert warnings == []


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("level", "levle", "line 3: 'levle' does not belong here. Did you mean level?"),
        ("level = 2", "level = two", "line 3: level should be a whole number, not 'two'"),
        ("level = 2", "level = 9", "line 3: Wren O’Dale's level"),
        ("level = 2", "level = 2\nLevel = 3", "line 4: 'level' was already given on line 3"),
        ("level = 2", "level =", "line 3: a value is missing"),
        ('"light"', '"plate"', "line 5: There is no armor 'plate'"),
        ('"light"', '"light', "line 5: a closing quote is missing"),
        ('"rope"]', '"rope"', "line 6: a comma, or the closing ], is missing"),
        ("= 3", "= 8", "line 7: Wren O’Dale's Pike Drill is +8"),
        ('name = "Wren O’Dale"', "", "line 1: 'name' is missing"),
        ("[[character]]", "[[charcter]]", "line 1: 'charcter' does not belong here"),
        ("2 }", '2 }\n[[character]]\nname = "WREN o’dale"', "line 9: there is already a character"),
        ('["Pike", "rope"]', "[" * 5000, "line 6: this nests deeper than the limit"),
        ("level = 2", "level = " + "9" * 5000, "line 3: this number is longer than the limit"),
    ],
    ids=lambda text: text[:20],
)
def test_a_fault_names_its_line_and_cause(party, old, new, words):
    with pytest.raises(Refusal) as refusal:
        party(WREN.replace(old, new))
    assert f"mine.toml, {words}" in str(refusal.value)


def test_toml_that_was_saved_as_txt(party):
    assert party(WREN, "mine.toml.txt") == party(WREN)


def test_the_rule_set_s_warnings_are_passed_on(party):
    (warning,) = party(WREN.replace("= 3", "= 7"))[1]
    assert warning == "Wren O’Dale has 9 skill points where 5 are due."


@pytest.mark.parametrize("rules", installed())
def test_every_ready_made_party_loads(rules):
    ruleset = read_rules(rules, [], [])[0]
    assert presets(rules)
    for name in presets(rules):
        sheets, _ = read_party(name.upper(), ruleset)
        assert all(ruleset.character(sheet)[0].name for sheet in sheets)


def test_a_ready_made_party_tells_its_rules():
    assert (guess_rules("lantern"), guess_rules("nobody")) == ("fray", None)


def test_a_misspelt_party_gets_a_hint(fray):
    with pytest.raises(Refusal, match="Did you mean lantern"):
        read_party("lantren", fray)


def test_a_written_party_reads_back_and_is_never_overwritten(tmp_path, fray):
    sheets = [{"name": 'Þóra "🐉" \\ #2', "skills": {"Sea Lore": 3}, "gear": ["net"]}]
    path = tmp_path / "new" / "party.toml"
    write_party(path, sheets)
    with pytest.raises(Refusal, match="already exists"):
        write_party(path, [{"name": "Other"}])
    assert read_party(str(path), fray)[0] == sheets


@pytest.mark.parametrize(
    ("typed", "gear"),
    [
        ("rope, key #2, lamp", ["rope", "key #2", "lamp"]),
        ("[rope, key #2, lamp]  # 3 things", ["rope", "key #2", "lamp"]),
        ("rope, key #b, lamp #borrowed", ["rope", "key #b", "lamp"]),
        ("1,000 nails, pack (rope, chalk)", ["1,000 nails", "pack (rope, chalk)"]),
    ],
)
def test_no_gear_is_lost_to_a_sign_in_its_name(party, typed, gear):
    (wren,), _ = party(f"name = Wren\nlevel = 3 #2 before\ngear = {typed}")
    assert (wren.level, wren.gear) == (3, gear)


def test_a_name_is_the_same_composed_or_not(party):
    with pytest.raises(Refusal, match="already a character"):
        party('[[character]]\nname = "Zo\u00eb"\n[[character]]\nname = "Zoe\u0308"')


def test_a_party_in_the_home_folder(write, fray, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    write(WREN, "crew.toml")
    assert read_party("~/crew.toml", fray)[0][0]["name"] == "Wren O’Dale"
