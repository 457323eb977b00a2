from itertools import product

import pytest

from oracle.rulesets.fray.skill import SkillRoll


@pytest.mark.parametrize(
    ("ruling", "least"),
    [
        ("Pip story easy", 6),
        ("Pip story normal", 11),
        ("Pip story hard", 16),
        ("Tam story hard skill=Archer", 9),
        ("Tam story normal hampered", 13),
        ("Bran story normal hampered", 15),
        ("Pip story normal hampered", 11),
    ],
)
def test_the_lowest_face_that_succeeds(sit, ruling, least):
    for face in (least - 1, least):
        play = sit("Pip Tam Bran", "a troll")
        play(f"/act {ruling}", face)
        assert play.last("skill_rolled", "success") == [face == least]


def test_there_are_no_critical_results(sit):
    play = sit("Tam Bran", "a troll")
    play("/act Tam story easy skill=Archer", 1)
    assert play.last("skill_rolled", "success") == [True]
    play("/act Bran story hard hampered", 19)
    assert play.last("skill_rolled", "success") == [False]


@pytest.mark.parametrize(
    ("flags", "wounded", "dice", "kept"),
    [
        ("advantage", False, "3 18", 18),
        ("disadvantage", False, "3 18", 3),
        ("advantage disadvantage", False, "7", 7),
        ("", True, "18 3", 3),
        ("disadvantage", True, "18 3", 3),
        ("advantage", True, "7", 7),
    ],
)
def test_advantage_and_disadvantage(sit, flags, wounded, dice, kept):
    play = sit("Pip", "a troll")
    if wounded:
        play("/set Pip +wounded")
    play(f"/act Pip story normal {flags}", dice)
    assert play.last("skill_rolled", "kept") == [kept]


@pytest.mark.parametrize("difficulty", ["automatic", "impossible"])
def test_the_certain_rolls_nothing(sit, difficulty):
    play = sit("Pip")
    play(f"/act Pip story {difficulty}")
    assert not play.last("skill_rolled", "kept")


def test_a_failure_outside_a_fight_never_hurts(sit):
    play = sit("Pip")
    play("/act Pip story hard", 1)
    assert play["Pip"].force == 5


@pytest.mark.parametrize(("flag", "keep"), [("advantage", max), ("disadvantage", min)])
def test_the_chance_shown_is_a_count_of_the_faces(sit, flag, keep):
    game = sit("Bran").game
    roll = SkillRoll(game.world.party[0], "hard", "Swordplay", hampered=True, **{flag: True})
    hits = sum(keep(pair) + 5 - 4 >= 16 for pair in product(range(1, 21), repeat=2))
    assert roll.chance(game.ruleset.book) == hits / 400
