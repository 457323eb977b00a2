"""An advance changes the place, hampers a stunt, and can be answered."""

import pytest

from oracle.world import scenery


def pressed(sit, place, cause):
    """A fight in which the foes' first advance is this one."""
    for seed in range(40):
        play = sit("Ysa Tam", seed=seed)
        play(place)
        play("/fight 6 bandits (FORCE 2, DMG 0)")
        play("/round", "3 3")
        if play.last("feature_changed", "cause") == [cause]:
            return play
    raise AssertionError(f"the foes never chose {cause}")


def is_hampered(play):
    faces = "1 1" if list(scenery.hindrances(play.game.world)) else "1"
    return "disadvantage" in play("Tam: I shoot a bandit", faces).text.partition("\n")[0]


@pytest.mark.parametrize(
    ("place", "cause", "answer"),
    [
        ("> We are in a cellar with a table.", "shelters", "Ysa: I smash the table"),
        ("we go to the tavern", "takes_hostage", "Ysa: I drag the hostage free"),
    ],
)
def test_a_hold_hampers_attacks_until_it_is_answered(sit, place, cause, answer):
    play = pressed(sit, place, cause)
    assert is_hampered(play)
    play("/undo")
    play(answer, "20")
    assert not is_hampered(play)


def test_the_dark_lasts_until_there_is_a_light(sit):
    play = pressed(sit, "> We are in a cellar with a brazier.", "darkens")
    assert is_hampered(play)
    play("/undo")
    play("Ysa: I light the brazier")
    assert not is_hampered(play)


def test_what_the_foes_seize_goes_with_them(sit):
    play = pressed(sit, "> We are in a shrine with a jade idol.", "seizes")
    play("/flee", "20 20")
    [idol] = [each for each in play.game.world.story.entities.values() if "idol" in each.name]
    assert (idol.at, idol.states) == ("", ())


def test_what_the_foes_seize_can_be_won_back(sit):
    play = pressed(sit, "> We are in a shrine with a jade idol.", "seizes")
    play("Ysa: I snatch the idol back", "20")
    assert "jade idol" in play["Ysa"].gear


@pytest.mark.parametrize("thing", ["a hanging stone block", "a sawdust ring", "beehives"])
def test_the_foes_seize_nothing_that_is_not_known_to_be_a_prize(sit, thing):
    with pytest.raises(AssertionError, match="never chose"):
        pressed(sit, f"> We are in a yard with {thing}.", "seizes")


def test_foes_who_have_their_prize_heed_no_talk(sit):
    play = pressed(sit, "> We are in a shrine with a jade idol.", "seizes")
    assert "idol" in scenery.hindrance(play.game.world, "Ysa", "parley")


def test_no_hold_outlasts_the_fight(sit):
    play = pressed(sit, "we go to the tavern", "takes_hostage")
    play("/end they give up")
    assert [person.states for person in play.game.world.story.people.values()] == [()]


@pytest.mark.parametrize(
    ("place", "cause", "answer"),
    [
        ("> There is a balcony and a pillar.", "climbs", "Ysa: I storm the balcony"),
        ("> There is a cannon and a mast.", "mans", "Ysa: I seize the cannon"),
        ("> There is a boiler and a pillar.", "bursts", "Ysa: I shut off the valve"),
    ],
)
def test_the_foes_use_what_the_place_has(sit, place, cause, answer):
    test_a_hold_hampers_attacks_until_it_is_answered(sit, place, cause, answer)


def test_help_comes_unless_its_way_is_barred(sit):
    play = pressed(sit, "> There is a gate and a pillar.", "calls")
    assert scenery.held(play.game.world.story, scenery.SUMMONING)
    play("Ysa: I bar the gate", "20")
    assert not scenery.held(play.game.world.story, scenery.SUMMONING)
