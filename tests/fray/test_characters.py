import pytest

from oracle.engine.errors import Refusal
from oracle.engine.turn import Absent
from oracle.play.replay import Replay
from oracle.store.rulebook import read_rules


@pytest.fixture
def rules(sit):
    return sit("Pip").game.ruleset


@pytest.mark.parametrize(
    ("level", "plain", "warrior"),
    [
        (1, (1, 1), (2, 2)),
        (2, (3, 2), (4, 3)),
        (3, (5, 3), (6, 4)),
        (4, (8, 4), (10, 6)),
        (5, (10, 6), (12, 8)),
        (6, (12, 8), (14, 10)),
    ],
)
def test_the_level_chart(rules, level, plain, warrior):
    sheets = ({"name": "A", "level": level, "warrior": role} for role in (False, True))
    found = [rules.character(sheet)[0] for sheet in sheets]
    assert [(c.force, c.dmg) for c in found] == [plain, warrior]


def test_a_new_character_is_level_2(rules):
    assert rules.character({"name": "A"})[0].level == 2


@pytest.mark.parametrize("sheet", [{"level": 7}, {"skills": {"Archer": 8}}, {"armor": "mithril"}])
def test_a_sheet_beyond_the_rules_is_refused(rules, sheet):
    with pytest.raises(Refusal):
        rules.character({"name": "A"} | sheet)


@pytest.mark.parametrize(
    ("level", "warrior", "due"), [(1, True, 3), (2, True, 5), (2, False, 10), (4, True, 9)]
)
def test_a_file_over_budget_warns_and_the_builder_refuses(rules, level, warrior, due):
    sheet = {"name": "A", "level": level, "warrior": warrior}
    tags = {f"Craft {letter}": 1 for letter in "abcdefghijk"[:due]}
    assert not rules.character(sheet | {"skills": tags})[1]
    (warning,) = rules.character(sheet | {"skills": tags | {"Song": 1}})[1]
    assert f"where {due} are due" in warning

    flags = {key: [str(value)] for key, value in sheet.items()}
    with pytest.raises(Refusal, match=f"has {due} skill points"):
        rules.builder.build(Absent(), flags | {"skill": [f"{tag}=1" for tag in (*tags, "Song")]})


def test_a_very_broad_tag_warns(rules):
    assert "broad" in rules.character({"name": "A", "skills": {"Fighter": 3}})[1][0]


def test_a_level_raises_force_by_what_the_maximum_gained(sit):
    play = sit("Bran")
    play("/set Bran force 3")
    play("/advance Bran Swordplay, Riding")
    bran = play["Bran"]
    assert (bran.level, bran.force, bran.max_force, bran.dmg) == (5, 5, 12, 8)
    assert bran.skills == {"Swordplay": 6, "Threats": 4, "Riding": 1}


def test_levels_stop_at_6_and_tags_at_7(sit):
    play = sit("Hulda Ysa")
    assert "highest" in play.refused("/advance Hulda")
    assert "+7" in play.refused("/advance Ysa Smiting")
    play("/advance Ysa")
    assert play["Ysa"].skills == {"Smiting": 7, "Medicine": 5}


def test_several_tags_typed_at_once_are_several_tags():
    ruleset = read_rules("fray", (), ())[0]
    player = Replay(True, ["Archer +4, Stealth +3", ""])
    given = {"name": ["Bo"], "warrior": ["no"], "armor": ["none"], "gear": ["bow"], "about": ["A."]}
    assert ruleset.builder.build(player, given)["skills"] == {"Archer": 4, "Stealth": 3}
