"""Foes whom the player's own prose has attack start the fight."""

import pytest

from tests.support import entity, events, new_game, play


@pytest.mark.parametrize(
    ("line", "foes"),
    [
        ("Three skeletons climb out of the well and attack", {"skeleton": 3}),
        ("Five outlaws burst through the doors, guns blazing", {"outlaw": 5}),
        ("Two security drones drop from the ceiling and open fire!", {"security drone": 2}),
        ("An ogre and two bandits block the way and draw steel", {"ogre": 1, "bandit": 2}),
        ("Three bandits jump down from the hayloft with cudgels", {"bandit": 3}),
        ("Suddenly, a pack of wolves leaps at us from the trees.", {"wolf": 4}),
        ("I'm jumped by two thugs in the alley", {"thug": 2}),
        ("The door bursts open. A goblin charges!", {"goblin": 1}),
        ("Two cultists step out from behind the altar. They attack.", {"cultist": 2}),
        ("Out of the dark come three ghouls, and they attack", {"ghoul": 3}),
        ("Nine scavengers come through the hatch, firing at us", {"scavenger": 9}),
        ("Four ghouls lope down the aisle at me", {"ghoul": 4}),
        ("The watch captain and five guards surround us", {"watch captain": 1, "guard": 5}),
        ("> The guards draw their swords", {"guard": 3}),
    ],
)
@pytest.mark.parametrize(("rules", "party"), [("fray", "lantern"), ("fighting-dice", "bridge")])
def test_an_attack_starts_the_fight(line, foes, rules, party):
    game = new_game(party, rules=rules)
    assert not events(play(game, line), "tried")
    assert game.ruleset.foes(game.world) == foes


@pytest.mark.parametrize(
    "line",
    [
        "Goblins attacked the village last night",
        "Wolves attack the sheep every winter",
        "Do the goblins attack?",
        "If the bandits attack, I run",
        "The priest charges us with a holy task",
        "A messenger comes for me",
        "The barman sets a drink on my table",
        "Two guards stare at us",
        "The rain falls on us",
    ],
)
def test_other_prose_does_not(line):
    game = new_game()
    game.play(line)
    assert not game.state["fight"]


def test_the_party_may_strike_first_among_what_the_prose_names():
    game = new_game("lantern")
    reply = play(game, "Four ghouls crawl out of the well. Tam shoots one.")
    assert [tried["who"] for tried in events(reply, "tried")] == ["Tam"]
    assert game.state["fight"] and entity(game, "well")


def test_in_a_fight_only_more_foes_are_added():
    game = new_game("lantern")
    play(game, "/fight 2 goblins", "Two more goblins run down the stair")
    game.play("> The goblins charge at us")
    assert game.ruleset.foes(game.world) == {"goblin": 4}
