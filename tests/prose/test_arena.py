"""A fight's place, its foes' purpose, and the marks of stunts."""

import pytest

from oracle.game import open_game
from oracle.world.scenery import at_hand
from tests.support import events, new_game, play

SALT = "I throw salt in the {}'s eyes"


def fight(foes="6 goblins", scene="The Old Mine", party="lantern", seed=1, **options):
    game = new_game(party, seed, **options)
    play(game, f"/scene {scene}", f"/fight {foes}")
    return game


def notes(game):
    status = game.ruleset.view(game.world).status
    return {gauge.name: gauge.note for gauge in (*status.party, *status.foes)}


def test_a_fight_has_features_that_suit_it_and_a_leader_who_wants_something():
    game = fight()
    arena, prose = game.world.arena, game.session.history.turns[-1].prose
    assert arena.terrain == "mine" and len(at_hand(game.world)) == 3
    assert arena.band.want and arena.leader in prose and "“" in prose
    assert arena.leader in " ".join(game.ruleset.view(game.world).situation)


def test_beasts_have_no_lines_and_a_known_person_is_given_no_new_name():
    assert not fight("3 wolves (level 1)").world.arena.leader
    assert not fight("Mara (level 2)").world.arena.band.want


def test_a_place_that_nothing_is_known_of_gets_no_furniture():
    assert not at_hand(fight(scene="Somewhere Else").world)


def test_the_leader_falls_last_unless_a_deed_names_them():
    game = fight()
    leader = game.world.arena.leader
    assert not events(play(game, "/dice 20", "Tam: I shoot a goblin"), "leader_lost")
    reply = play(game, "/dice 20", f"Dunna: I hit {leader} the goblin with my axe")
    assert events(reply, "leader_lost") and game.state["foes"]


def test_advances_use_the_place_and_what_they_wreck_stays_so():
    game = fight("a dummy (FORCE 90, DMG 0)", "The Inn", seed=2)
    causes = [e["cause"] for _ in range(8) for e in events(play(game, "/round"), "feature_changed")]
    changed = {f for f in at_hand(game.world) if f.states}
    assert causes and changed
    play(game, "/end", "/scene The Road", "/fight a goblin", "/end")
    play(game, "/scene The Inn", "/fight a goblin")
    assert changed <= set(at_hand(game.world))


def test_a_fire_that_the_party_lights_spreads():
    for seed in range(20):
        game = fight("a dummy (FORCE 90, DMG 0)", "The Inn", seed=seed, house=["advances=story"])
        fuel = [f.name for f in at_hand(game.world) if f.has("burns")]
        if len(fuel) > 1:
            break
    play(game, "/dice 20", f"Tam: I set the {fuel[0]} alight to distract the dummy")
    (spread,) = events(play(game, "/dice 1 1 1", "/round"), "feature_changed")
    assert (spread["cause"], spread["source"]) == ("spreads", fuel[0])


def test_a_stunt_leaves_a_mark_that_helps_and_outlasts_one_round():
    game = fight("a troll (FORCE 40, DMG 0)")
    play(game, "/dice 20", f"Tam: {SALT.format('troll')}")
    assert "blinded" in notes(game)["troll"]
    assert "The troll is blinded, which helps" in play(game, "Dunna: I chop at the troll").text
    assert "blinded" in play(game, "/dice 6 6 6", "/round").text
    assert "The troll is blinded, which helps" in play(game, "Tam: I shoot the troll").text
    play(game, "/dice 6 6 6", "/round")
    assert not game.world.arena.mark_on("troll")


def test_a_position_is_named_and_lasts_while_it_is_held():
    game = fight("a troll (FORCE 40, DMG 0)", house=["advances=story"])
    play(game, "/dice 20", "Tam: I jump onto the table to get the high ground", "/round")
    assert "up on the table" in notes(game)["Tam"]
    play(game, "/dice 20", "/act Tam withdraw normal")
    assert "table" not in notes(game)["Tam"]


def test_a_failure_leaves_a_mark_too():
    game = fight("a troll")
    play(game, "/dice 1", "Tam: I trip the troll")
    assert "sprawling" in notes(game)["Tam"]


def test_under_fighting_dice_a_mark_serves_one_attack():
    game = fight("3 bandits", party="bridge", rules="fighting-dice")
    play(game, "/dice 6", f"Wren: {SALT.format('bandit')}")
    assert "one blinded" in notes(game)["bandit"]
    assert "A bandit is blinded" in play(game, "Maud: I cut at the bandit").text
    assert not game.world.arena.marks


@pytest.mark.parametrize("rules", ["fray", "fighting-dice"])
def test_it_all_survives_a_resume(rules, tmp_path):
    with open_game("a", sessions=tmp_path, rules=rules, seed=1) as game:
        play(game, "/scene The Inn", "/fight 3 thugs (level 1)".replace("level", LEVEL[rules]))
        play(game, "/spare", "/dice 6", SALT.format("thug"))
    with open_game("a", sessions=tmp_path) as again:
        assert again.world == game.world and again.world.arena.sparing


LEVEL = {"fray": "level", "fighting-dice": "HD"}


def test_a_fight_is_among_the_scenes_own_things():
    game = new_game("lantern")
    play(game, "/scene The Old Mine", "> A mine cart stands by a barrel.", "/fight 3 goblins")
    assert [feature.name for feature in at_hand(game.world)] == ["mine cart", "barrel"]
    assert at_hand(game.world)[0].has("heavy")


def test_a_fight_is_among_the_things_that_the_premise_names():
    game = new_game("lantern", premise="We storm a chapel full of pews and candles.")
    play(game, "/fight 3 goblins")
    assert any("pew" in thing.name for thing in at_hand(game.world))


def test_a_stunt_may_use_a_fixture_that_nobody_had_mentioned():
    game = fight()
    play(game, "/dice 20", "I set the tapestry on fire and drag it over the goblins")
    assert any(t.name == "tapestry" and t.is_("burning") for t in at_hand(game.world))


@pytest.mark.parametrize(
    ("foes", "promise", "left"),
    [
        ("6 bandits (level 3)", "enough to hurt one", 6),
        ("6 goblins", "enough to fell 3", 3),
        ("6 thugs (FORCE 2, DMG 1)", "enough to fell one and hurt another", 5),
    ],
)
def test_an_attack_on_many_says_how_far_it_reaches_and_shakes_the_rest(foes, promise, left):
    game = fight(foes)
    play(game, "/set Dunna skill Axes 6", "/dice 20")
    reply = play(game, "Dunna: I sweep my axe through all of them")
    assert promise in reply.text and game.state["foes"][0]["standing"] == left
    assert "the rest of" in reply.text.lower() and "reeling" in str(game.world.arena.marks)


def test_a_blow_at_the_leader_by_name_is_told_of_the_leader():
    game = fight("3 bandits (level 5) and a goblin")
    leader = game.world.arena.leader
    reply = play(game, "/dice 20", f"Tam: I shoot {leader}")
    assert events(reply, "foes_hit")[0]["kind"] == "bandit"
    assert "one of the" not in game.session.history.turns[-1].prose.lower()


@pytest.mark.parametrize(
    "line",
    [
        "I rip the lid off the crate and use it as a battering ram",
        "I dump the brazier's coals down the troll's back",
        "I read the inscription aloud, hoping it will banish the troll",
    ],
)
def test_handling_that_is_aimed_at_a_foe_is_one_stunt(line):
    reply = play(fight("a troll"), "/dice 20", line)
    assert len(events(reply, "tried")) == 1 and "Not done" not in reply.text


def test_one_robber_is_no_stronger_than_one_of_several():
    alone, band = new_game("veterans"), new_game("veterans")
    play(alone, "I attack the nearest robber")
    play(band, "I attack the two robbers")
    assert [game.state["foes"][0]["standing"] for game in (alone, band)] == [1, 2]
    assert alone.world.kinds["robber"] == band.world.kinds["robber"]
