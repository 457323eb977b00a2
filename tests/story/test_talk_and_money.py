"""Money moves once and for what was meant, and whoever is spoken to answers."""

import pytest

from oracle.gm.house.retelling import retell
from tests.support import events, holder, new_game, play, refused

PREMISE = (
    "Reeve Aldous holds my cart until I pay 40 silver. My aunt Berta keeps the mill. "
    "Somebody has been cutting the nets. Tomas rings the curfew bell."
)


def village(*lines, seed=1):
    game = new_game(premise=PREMISE, seed=seed)
    play(game, "/track silver =20", "/npc Wil: a carter", "/npc Wil here", *lines)
    return game


def well():
    return new_game(adventure="nine-hundred-steps")


def silver(game):
    return game.world.story.counters["silver"]


def spoken_to(reply):
    return [event["to"] for event in events(reply, "spoke")]


def test_one_sum_for_two_wares_buys_both_or_neither():
    game = well()
    assert "cost 8 silver" in refused(game, "I pay Dob 6 silver for the crowbar and the salve")
    play(game, "Dob, I'll give you 8 silver for the crowbar and the salve.")
    assert silver(game) == 10
    assert holder(game, "crowbar") in game.world.story.party


def test_a_sum_that_is_offered_is_no_count_of_wares():
    game = well()
    play(game, "I'll give you 4 silver for the lamp")
    assert silver(game) == 14


def test_picking_up_what_was_paid_for_buys_nothing():
    assert "not been bought" in refused(well(), "I grab the crowbar that I already paid for")


def test_a_ware_that_is_slipped_into_a_bag_is_not_bought():
    game = well()
    play(game, "While Dob is busy, I slip the crowbar into my bag")
    assert silver(game) == 18


@pytest.mark.parametrize("paying", ["pay for it", "pay", "pay for the lantern"])
def test_buying_and_paying_is_one_payment(paying):
    once, twice = village("I buy a lantern"), village(f"I buy a lantern and {paying}")
    assert silver(twice) == silver(once) < 20


@pytest.mark.parametrize(
    ("gift", "left"), [("my remaining three silver", 17), ("all my silver", 0)]
)
def test_sums_in_other_words(gift, left):
    assert silver(village(f"I hand Wil {gift}")) == left


@pytest.mark.parametrize(
    "offer",
    ["I offer Wil five silver to say where Berta is", "I'll pay you five silver if you help us"],
)
def test_an_offer_is_paid_only_if_it_is_taken(offer):
    assert silver(village("Wil, hello", "/dice 20", offer)) == 15
    assert silver(village("Wil, hello", "/dice 1", offer)) == 20


def test_counting_money_tells_how_much_there_is():
    assert "20 silver" in play(village(), "I count our money").text


def test_a_question_about_one_debt_gets_that_debt():
    game = village("I promise Wil I will mend his wheel if he waits")
    assert "mend his wheel if he waits" in [p.text for p in game.world.story.promises.values()]
    text = play(game, "What do we owe on the cart?").text
    assert "40 silver" in text
    assert "wheel" not in text


def test_a_loan_that_is_agreed_is_paid_and_owed():
    game = village("/dice 6 6", "Wil, can you lend me six silver until market day?")
    assert silver(game) == 26
    assert "owes Wil 6 silver" in play(game, "What do I owe Wil?").text


def test_what_a_shop_would_give_is_what_it_gives():
    game = well()
    play(game, "I buy the crowbar")
    assert "2 silver" in play(game, "Dob, how much would you pay for my crowbar?").text
    play(game, "I sell the crowbar")
    assert silver(game) == 15


def test_whoever_is_paid_is_the_one_who_is_then_asked():
    game = village("/npc Berta here", "Berta, hello")
    assert spoken_to(play(game, "I pay Wil two silver and ask what he saw")) == ["Wil"]


def test_speech_to_someone_who_is_away_is_refused():
    assert "no sign of Kesh" in refused(well(), "Kesh, the town is dying. Will you open the stair?")


def test_his_guards_are_not_he():
    game = village("I attack Wil's three guards")
    assert "Wil" not in game.world.kinds
    assert game.world.fight


def test_a_call_for_one_person_is_not_answered_by_another():
    reply = play(village(), "I shout for Tomas and tell him we have come to pay")
    assert "Does Tomas answer?" in reply.text
    assert not spoken_to(reply)


def test_someone_whom_an_answer_puts_in_sight_can_be_spoken_to():
    game = village("I go to the square", "I examine the stalls", "/npc Berta missing")
    play(game, "I examine the crowd", "/answer Berta is standing by the fountain")
    assert spoken_to(play(game, "Berta, are you hurt?")) == ["Berta"]


@pytest.mark.parametrize("asks", ["who has been cutting the nets", "why were the nets cut"])
def test_a_fact_that_only_shares_words_is_no_answer(asks):
    assert "knows this much" not in play(village("/dice 4 4"), f"Wil, {asks}?").text


def test_a_fact_that_answers_is_given():
    assert "Tomas rings" in play(village(), "Wil, who rings the curfew bell?").text


@pytest.mark.parametrize(
    "line", ["If we find the thief, would you drive us to town?", "May I ride with you, Wil?"]
)
def test_terms_and_requests_go_to_the_person(line):
    reply = play(village("Wil, hello"), line)
    assert [*spoken_to(reply), *(event["to"] for event in events(reply, "pressed"))] == ["Wil"]
    assert not events(reply, "asked")


def test_our_own_clues_are_asked_of_no_witness():
    game = well()
    play(game, "I ask Dob about Kesh")
    assert not spoken_to(play(game, "What clues have we got so far?"))


@pytest.mark.parametrize(
    "line", ["Wil, I'll forget it if you help me.", "The guard is asleep, I take the key"]
)
def test_speech_and_two_clauses_are_not_retold(line):
    assert not retell(line, "Ilse", "she").does


def test_two_subjects_get_two_answers():
    assert play(well(), "I ask Imre about the boy and the water").text.count("Clue noted") == 2


@pytest.mark.parametrize(
    "line",
    [
        "Could I pick up a shift scrubbing floors for a couple of coins?",
        "Can I pick up some work washing pots for a few silver?",
        "I pick up odd jobs for a few coppers",
        "I get work hauling crates for some gold",
    ],
)
def test_looking_for_work_buys_nothing(line):
    game = village()
    assert "buys" not in play(game, line).text
    assert silver(game) == 20


@pytest.mark.parametrize("ware", ["a newspaper", "some work gloves"])
def test_a_vague_price_is_no_second_ware(ware):
    assert play(village(), f"I pick up {ware} for a few coppers").text.count(" buys ") == 1
