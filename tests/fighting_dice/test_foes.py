from typing import get_args

import pytest

from oracle.engine.dice import Stream
from oracle.rulesets.fighting_dice.rulebook import Nature
from oracle.store.rulebook import read_rules


def test_the_bestiary_has_each_nature(sit):
    assert {kind.nature for kind in sit("Pim").game.ruleset.book.foes.values()} == {
        *get_args(Nature)
    }


def test_a_new_foe_carries_its_numbers_and_is_remembered(sit):
    play = sit("Pim")
    assert "give its numbers" in play.refused("/fight 2 shades")
    play("/fight a shade (HD 3, mind)")
    assert play("/fight 2 shades").state["foes"] == [
        {"name": "shade", "standing": 3, "hd": 9, "nature": "mind"}
    ]
    assert "other numbers" in play.refused("/fight a shade (HD 1)")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/fight an orc (level 2)", "fray rules"),
        ("/fight an orc (HD 0)", "from 1"),
        ("/fight an orc (damage d6)", "needs its HD"),
        ("/fight an orc (HD 2, spooky)", "not understood"),
        ("/round", "fray rules"),
        ("/set Pim force 3", "fray rules"),
    ],
)
def test_what_is_not_of_these_rules_is_refused_with_the_cause(sit, line, cause):
    assert cause in sit("Pim").refused(line)


def test_foes_are_read_from_notes(tmp_path):
    path = tmp_path / "bog.md"
    path.write_text("# Bog\n\n- **Bog Hags**: HD 3, damage d4+1, uncanny, weak to iron. Damp.\n")
    hag = read_rules("fighting-dice", [], [path])[0].book.foes["bog hag"]
    assert (hag.hd, hag.damage, hag.weak_to, hag.lore) == (3, "d4+1", ("iron",), "Damp.")


@pytest.mark.parametrize("foe", ["", "nightmare", "tomb robbers"])
def test_a_muster_grows_with_the_danger_and_can_always_be_fought(sit, foe):
    play = sit("Ysolde Pim")
    for seed in range(5):
        sizes = []
        for danger in ("easy", "deadly"):
            text = play.game.ruleset.muster(play.game.world, Stream(seed, ""), danger, "few", foe)
            [met] = play(f"/fight {text}").state["foes"]
            assert met["nature"] == "mundane"
            sizes.append(met["hd"])
            play("/undo")
        assert sizes[0] < 6 < sizes[1]
