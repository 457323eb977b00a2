"""Fights that end without a massacre."""

import pytest

from tests.support import events, facts, new_game, play, refused

DEMAND = "/parley Drop your weapons, and you can live"


def fray(foes="4 goblins", **options):
    game = new_game("lantern", **options)
    play(game, f"/fight {foes}")
    return game


def dice(foes="3 bandits", **options):
    game = new_game("bridge", rules="fighting-dice", **options)
    play(game, f"/fight {foes}")
    return game


@pytest.mark.parametrize(("start", "face"), [(fray, 20), (dice, 6)])
def test_a_surrender_leaves_a_prisoner_who_knows_something(start, face):
    game = start()
    leader = game.world.arena.leader
    reply = play(game, f"/dice {face}", DEMAND)
    assert "the foes surrender" in reply.text and not game.state["fight"]
    assert game.world.story.people[leader].fate == "spared"
    assert game.world.story.secrets[0].text not in reply.text + str(reply.events)
    assert events(play(game, f'"Who sent you?" I ask {leader}'), "spoke")


@pytest.mark.parametrize(("start", "face"), [(fray, 20), (dice, 6)])
def test_a_bargain_is_remembered_and_takes_no_prisoner(start, face):
    game = start()
    play(game, f"/dice {face}", "/parley We have silver! Let us pass and it's yours!")
    [leader] = game.world.story.people.values()
    assert not game.state["fight"] and (leader.attitude, leader.states) == ("wary", ())
    assert "We have silver" in facts(game)[-1]


def test_a_refusal_costs_the_action_and_there_is_one_try_in_a_round():
    game = fray()
    reply = play(game, "/dice 1", "/parley Ilse: Surrender!")
    assert game.state["fight"] and events(reply, "shifted")[0]["who"] == "Ilse"
    assert "this round already" in refused(game, "/parley Tam: Please surrender")


@pytest.mark.parametrize(
    ("foes", "line", "ruled"),
    [
        ("4 goblins", DEMAND, "Normal"),
        ("10 goblins", DEMAND, "Hard"),
        ("3 trolls", DEMAND, "Impossible"),
        ("9 bandits (level 2)", "/parley Take our gold", "Normal"),
        ("9 bandits (level 2)", "/parley I know your mother", "Hard"),
        ("2 skeletons (level 1)", "/parley Take our gold", "Impossible"),
    ],
)
def test_the_difficulty_follows_the_odds_and_what_they_want(foes, line, ruled):
    assert f"Ruling: {ruled}" in play(fray(foes), line).text


def test_foes_who_are_knocked_out_live():
    game = fray("2 goblins")
    reply = play(game, "/spare", "/dice 6 6 6", "/round")
    (ended,) = events(reply, "fight_ended")
    assert (ended["slain"], ended["spared"]) == ([], ["goblin"])
    assert events(reply, "prisoner_taken") and not game.world.arena.sparing


def test_a_known_person_who_is_knocked_out_is_spared_and_not_dead():
    game = new_game("bridge", rules="fighting-dice")
    play(game, "/npc Vex: a smuggler", "/fight Vex (HD 1)", "/spare", "/act Maud fight works")
    assert list(game.world.story.people) == ["Vex"]
    assert game.world.story.people["Vex"].fate == "spared"


def test_sparing_can_be_called_off():
    reply = play(fray("2 goblins"), "/spare", "/spare off", "/dice 6 6 6", "/round")
    assert events(reply, "fight_ended")[0]["slain"] == ["goblin"]


@pytest.mark.parametrize("start", [fray, dice])
def test_each_has_a_house_switch(start):
    assert "parley is off" in refused(start(house=["parley=off"]), DEMAND)
    assert "knockouts is off" in refused(start(house=["knockouts=off"]), "/spare")


def test_they_need_a_fight_and_words():
    assert "no fight" in refused(new_game(), DEMAND) and "no fight" in refused(new_game(), "/spare")
    assert "Give the terms" in refused(fray(), "/parley")


def test_foes_break_unprompted_only_by_a_house_rule_and_never_in_the_odds():
    plain, brittle = (fray("10 goblins", house=[f"morale={on}"]) for on in ("off", "on"))
    assert plain.ruleset.odds(plain.world, 1) == brittle.ruleset.odds(brittle.world, 1)
    for game in (plain, brittle):
        play(game, "/dice 6 6 6 2", "/round")
    assert plain.state["fight"] and not brittle.state["fight"]


def test_morale_under_fighting_dice():
    game = dice("2 bandits", house=["morale=on"])
    reply = play(game, "/dice 1", "/act Maud fight works")
    assert events(reply, "terms_agreed")[0]["terms"] == "surrender"


@pytest.mark.parametrize("rules", ["fray", "fighting-dice"])
@pytest.mark.parametrize(
    ("words", "terms"),
    [
        ('shouts "We have silver! Let us pass and it\'s yours!"', "bargain"),
        ('calls out "We surrender!"', "submit"),
        ('shouts "Drop your weapons, and you can live!"', "surrender"),
    ],
)
def test_terms_that_are_shouted_are_a_parley(rules, words, terms):
    game = new_game(None, rules=rules)
    play(game, "/fight 3 bandits" + " (level 2)" * (rules == "fray"))
    reply = play(game, f"{game.world.party[0].name} {words}")
    assert [event["ruling"]["terms"] for event in reply.events if event["type"] == "tried"] == [
        terms
    ]


def test_saying_so_is_enough_to_knock_them_out():
    game = new_game("lantern")
    reply = play(game, "/fight 2 goblins", "I only want to knock them out", "/auto")
    assert [e["spared"] for e in reply.events if e["type"] == "fight_ended"] == [["goblin"]]


@pytest.mark.parametrize(
    ("deed", "sparing"),
    [("I knock the goblin out with my shield", True), ("I knock the goblin out of the way", False)],
)
def test_a_blow_that_is_meant_to_knock_out_does(deed, sparing):
    game = new_game("lantern")
    play(game, "/fight 9 goblins", f"@ {deed}")
    assert game.world.arena.sparing == sparing
