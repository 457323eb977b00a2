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


@pytest.mark.parametrize(
    ("line", "kinds"),
    [
        ("We take an hour's rest", ["rest"]),
        ("I act like I came to pray.", ["attempt"]),
        ("So am I on the list now?", ["ask"]),
    ],
)
def test_an_idiom_is_not_taken_word_by_word(line, kinds):
    game = new_game("lantern", premise=STAGFORD)
    assert [step["kind"] for step in game.play(line).steps] == kinds


def test_a_thing_in_hand_does_not_stop_the_rest_of_the_line():
    game = at("inn")
    play(game, "I take my rope and go to the smithy")
    assert game.world.story.place == "The Smithy"


def test_all_of_a_party_are_its_own_and_not_whoever_it_spoke_to():
    game = at("inn")
    play(game, "/npc Orla: a pirate", "Orla, good day.", "We all meet up back at the smithy.")
    assert not game.world.story.people["Orla"].is_("with the party")


def test_a_brother_is_not_where_his_sister_is():
    game = at("inn")
    play(game, "/npc Pell: a guide", "/npc Pell here", "I go to the smithy")
    assert "Pell is at" not in play(game, "I ask the smith where Pell's brother is.").text


def test_what_another_has_is_not_looked_for_in_the_partys_packs():
    asked = "Does Quince have any old clothes we could borrow to disguise ourselves as fishermen?"
    assert "/inventory" not in at("inn").play(asked).text


def test_a_player_who_finds_the_missing_is_asked():
    game = new_game("lone", premise=f"{STAGFORD} My cousin Bet went missing.")
    play(game, "I find Bet", "/answer 1")
    assert not game.world.story.people["Bet"].is_("missing")
