import pytest


@pytest.mark.parametrize(
    ("foe", "force", "dmg"),
    [
        ("goblin", 1, 1),
        ("norker", 1.5, 2),
        ("vile pile", 5, 3),
        ("dark charmer", 5, 3),
        ("troll", 8, 4),
        ("cave horror", 10, 6),
        ("fire fiend", 12, 8),
        ("bandit (level 2)", 3, 2),
        ("dragon (level 7)", 15, 10),
        ("ogre (FORCE 9, DMG 5)", 9, 5),
    ],
)
def test_the_numbers_of_each_kind(sit, foe, force, dmg):
    play = sit("Pip", foe)
    assert play.last("foes_arrived", "force") + play.last("foes_arrived", "dmg") == [force, dmg]


def test_force_is_exact_and_a_total_is_rounded_up(sit):
    play = sit("Tam", "3 norkers")
    assert play.foes == {"norker": 4.5}
    assert "FORCE 3 vs 5" in play.reply.text


@pytest.mark.parametrize(
    ("foes", "weakest"),
    [
        ("an imp (FORCE 6, DMG 1) and a vile pile", "vile pile"),
        ("an imp (FORCE 5, DMG 4) and a vile pile", "vile pile"),
        ("a vile pile and a dark charmer", "vile pile"),
        ("a dark charmer and a vile pile", "dark charmer"),
    ],
)
def test_kinds_rank_by_force_then_dmg_then_the_order_listed(sit, foes, weakest):
    play = sit("Hulda Tam", foes)
    play("/round", "3 3")
    assert play.last("foes_hit", "kind")[0] == weakest


def test_a_hurt_troll_still_ranks_by_its_full_force(sit):
    play = sit("Ysa", "a troll and a vile pile")
    play("/set troll force 2")
    play("/round", 1)
    assert play.last("hurt", "source") == ["troll"]


def test_a_count_may_be_rolled_and_a_new_kind_is_remembered(sit):
    play = sit("Pip")
    assert "level 2" in play.refused("/fight 2 wolves")
    play("/fight 2d3 wolves (level 2)", "1 3")
    play("/fight a wolf")
    assert play.foes == {"wolf": 15}
