"""Lines with more than one thing in them come to what the player meant."""

import pytest

from oracle.game import open_game
from tests.support import new_game, play

STAGFORD = "Stagford is a village with a smithy and an inn. We have 20 silver."


def at(place):
    game = new_game("lantern", premise=STAGFORD)
    play(game, f"I go to the {place}")
    return game


def in_the_pawnshop():
    game = open_game(adventure="lot-forty-one", party="lone", seed=1)
    play(game, "I go to the pawnshop")
    return game


@pytest.mark.parametrize(
    "line", ["Dunna slaps her sword on the anvil.", "I bang my fist down on the bench"]
)
def test_a_blow_on_the_furniture_starts_no_fight(line):
    game = at("smithy")
    play(game, "/dice 20", line)
    assert not game.world.fight


def test_a_question_that_is_reported_is_no_request():
    assert "say?" in play(at("smithy"), "I ask the smith what he'd pay for the cargo.").text


def test_whoever_is_stood_a_drink_is_the_one_who_is_asked():
    game = at("inn")
    text = play(game, "/npc Tobin: a cooper", "I buy Tobin a cider and ask him about the camp").text
    assert "What does Tobin say?" in text


def test_a_sum_on_the_next_hand_is_a_wager_and_one_on_a_pie_is_not():
    game = at("inn")
    play(game, "/dice 20", "I put five silver on the next hand.")
    assert game.world.story.counters["silver"] == 25
    assert "you win" not in game.play("I spend two silver on a game pie").text


def test_a_ruin_has_no_staff():
    game = at("ruined abbey")
    assert "Candles" not in play(game, "I look around").text and not game.world.story.people


def test_what_is_pried_out_is_had():
    game = at("inn")
    play(game, "/dice 20", "Dunna pries the brass plate out with her axe")
    assert "brass plate" in game.world.named("Dunna").gear


def test_a_thing_that_the_story_spoke_of_may_be_in_hand():
    game = at("inn")
    play(game, "/npc Ruiz: a guard", "/npc Ruiz here")
    assert "Nobody is carrying" in game.play("I hand Ruiz the sealed pass").error
    play(game, "/fact The abbot has written us a sealed pass", "I hand Ruiz the sealed pass")
    assert "Ruiz now has: sealed pass" in play(game, "/answer 1").text


def test_to_leave_a_fight_is_to_flee():
    game = at("inn")
    play(game, "/fight 3 goblins")
    assert game.play("We leave and creep down to the bridge.").steps[0]["kind"] == "flee"


def test_a_remark_before_a_stunt_does_not_change_whose_it_is():
    game = at("inn")
    play(game, "/fight 3 goblins")
    assert game.play("This is hopeless. Tam throws sand at them.").steps[0]["who"] == "Tam"


def test_haggling_comes_before_the_purchase():
    game = in_the_pawnshop()
    play(game, "/dice 20", "I'll take the waiter's jacket, but I try to talk her down to twenty.")
    assert game.world.story.counters["francs"] == 100


def test_a_swap_sells_nothing():
    game = in_the_pawnshop()
    assert "no barter" in game.play("Can I trade my longsword for the stethoscope?").error


@pytest.mark.parametrize(
    "line",
    [
        "I tell Zaza to go and stretch her legs.",
        "I time the passing waiters",
        "I get my rope ready",
    ],
)
def test_these_go_nowhere_and_do_nothing_else(line):
    game = in_the_pawnshop()
    assert len(play(game, line).steps) == 1 and game.world.story.place == "The Pawnshop"


def test_a_thing_with_a_long_name_answers_to_its_noun():
    game = at("smithy")
    play(game, "/set Dunna gear +ring with the crest filed off", "I drop the ring")
    assert not any("ring" in each for each in game.world.named("Dunna").gear)


@pytest.mark.parametrize("seed", range(12))
def test_the_first_foes_have_no_dead_friend_to_avenge(seed):
    assert "revenge" not in play(new_game("lantern", seed), "/fight 3 thugs (level 1)").text
