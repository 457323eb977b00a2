import pytest

from oracle.engine.errors import Refusal
from oracle.engine.turn import Absent
from oracle.store.party import presets, read_party
from oracle.store.rulebook import read_rules

RULES = read_rules("fighting-dice", [], [])[0]


@pytest.mark.parametrize(
    ("sheet", "stops"),
    [
        ({"armor": "light"}, 1),
        ({"armor": "Heavy", "shield": True}, 4),
        ({"armor": "medium and shield"}, 3),
        ({"gear": ["round shield"]}, 1),
        ({"gear": ["shield"], "shield": True}, 1),
        ({"gear": ["shield (broken)"]}, 0),
    ],
)
def test_armor_and_a_shield_however_it_is_written(sit, sheet, stops):
    assert sit("Pim", **sheet)["Pim"].protection == stops


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ({"templates": 5}, "from 0 to 4"),
        ({"templates": 2, "power": "challenge death"}, "too few templates"),
        ({"templates": 1, "potential": "iron fits"}, "Did you mean iron fist"),
        ({"level": 2, "skills": {"Archer": 5}}, "Add --rules fray"),
    ],
)
def test_a_bad_sheet_is_refused_with_the_cause(sit, sheet, cause):
    with pytest.raises(Refusal, match=cause):
        sit("Pim", **sheet)


def test_a_lone_firestoker_is_warned(tmp_path):
    path = tmp_path / "lone.toml"
    path.write_text('name = "Ash"\ntemplates = 1\npotential = "firestoker"\nskill = "chivalry"')
    assert "nothing for a lone Hero" in read_party(str(path), RULES)[1][0]


@pytest.mark.parametrize("name", presets("fighting-dice"))
def test_the_ready_made_parties_are_whole(name):
    sheets, _ = read_party(name, RULES)
    assert sheets and not any(RULES.character(sheet)[1] for sheet in sheets)


def test_the_builder_asks_only_for_what_the_flags_leave_out():
    given = {"name": ["Ash"], "templates": ["3"], "power": ["fight"], "gear": ["axe, rope"]}
    hero, warnings = RULES.character(RULES.builder.build(Absent(), given))
    assert (hero.fd, hero.hp, hero.gear, warnings) == (4, 12, ["axe", "rope"], [])
    assert (hero.potential, hero.power) == ("iron fist", "fight the tide")


def test_each_template_brings_a_die_hp_and_its_choices(sit):
    play = sit("Pim", hp=3)
    play("/advance Pim spit blood, chivalry")
    assert "cannot pick" in play.refused("/advance Pim challenge death")
    play("/advance Pim")
    play("/advance Pim challenge death")
    play("/advance")
    pim = play["Pim"]
    assert (pim.hp, pim.max_hp, pim.fd, pim.max_fd) == (11, 11, 5, 5)
    assert (pim.potential, pim.power, pim.skills) == ("spit blood", "challenge death", ["Chivalry"])
    assert "all 4" in play.refused("/advance Pim")
