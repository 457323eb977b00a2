"""Stunts in a player's own words, among things that they have described."""

import pytest

from oracle.game import open_game


def brawl():
    game = open_game(seed=2)
    game.play("We go to the lime pits.")
    game.play("/answer Long trestle tables, stacked ale kegs and sacks of bark dust.")
    game.play("/fight 5 thugs (level 2)")
    return game


def test_a_wide_place_that_the_party_goes_to_is_no_furniture():
    assert brawl().world.story.place == "The lime pits"


@pytest.mark.parametrize(
    "line",
    [
        "Ilse knocks the bung out of an ale keg and sprays the thugs in the eyes.",
        "Ilse slits a sack of bark dust and flings it in the thugs' noses.",
    ],
)
def test_a_stunt_with_a_thing_of_the_place_is_no_plain_fighting(line):
    assert "plain fighting" not in brawl().play(line).text


def test_telling_the_foes_to_run_is_no_flight():
    game = brawl()
    assert "flight" not in game.play("Tam tells them help is near and they had better run.").text


@pytest.mark.parametrize(
    ("line", "ruled"),
    [
        ("Dunna swings a trestle table round and pins two thugs against the wall.", "level up"),
        ("Dunna lassoes a thug with her rope and ties him to a keg.", "damage"),
        ("Dunna runs a keg into a thug and tips him in the pit.", "damage"),
    ],
)
def test_a_hold_is_an_opening_and_a_fall_or_a_capture_is_a_blow(line, ruled):
    assert ruled in brawl().play(line).text.splitlines()[0]


@pytest.mark.parametrize(
    "line",
    [
        'Dunna grabs a thug and dangles him over the pit: "Yield or I let go!"',
        "Tam flashes a ring and bluffs that the duke will have their heads for this.",
    ],
)
def test_a_threat_with_a_gesture_is_one_deed(line):
    assert len(brawl().play(line).steps) == 1


def test_knocking_a_foe_out_the_door_spares_nobody():
    game = brawl()
    game.play("Dunna swings a keg, knocking a thug out the door.")
    assert not game.world.arena.sparing


@pytest.mark.parametrize(("struck", "spares"), [("wedges", False), ("thug", True)])
def test_only_a_foe_is_knocked_out(struck, spares):
    game = brawl()
    game.play(f"Dunna knocks out the {struck} with her axe.")
    assert game.world.arena.sparing is spares


@pytest.mark.parametrize(
    "line",
    [
        "Dunna pretends to surrender, then headbutts the leader when she comes close.",
        "Dunna feigns surrender and stabs the nearest.",
        "Dunna knocks the chocks out and rolls a keg down at the thugs.",
    ],
)
def test_a_ruse_is_no_offer_and_a_wedge_is_spared_nothing(line):
    game = brawl()
    game.play("/dice 20")
    game.play(line)
    assert game.world.fight and not game.world.arena.sparing
