"""Promises that are kept, plans that are given up, and money that goes only where it is sent."""

import pytest

from tests.support import new_game, play, refused

SALTBY = (
    "Saltby is a harbour town with a tavern called the Anchor and a shrine. I have 26 silver. "
    "My mother Gudrun keeps the Anchor. I owe Tobias Wray 110 silver, due in ten days. "
    "My brother Anders vanished four days ago. Captain Roke wants to close the shrine. "
    "The miller, Hob Garrow, owes me 20 silver."
)


@pytest.fixture
def game():
    game = new_game(party="lone", premise=SALTBY)
    play(game, "I go to the Anchor")
    return game


def owed_to(game, name):
    story = game.world.story
    return [p for p in story.promises.values() if p.creditor == story.people[name].id]


def silver(game):
    return game.world.story.counters["silver"]


@pytest.mark.parametrize(
    "line",
    [
        "Mother, I've fixed the roof, as I promised.",
        "I tell Gudrun that I kept my word about the roof.",
        "Gudrun, the roof is done. My promise is kept.",
    ],
)
def test_a_promise_that_the_player_says_is_kept_is_settled(game, line):
    play(game, "I promise Gudrun that I will fix the roof within a week.")
    assert owed_to(game, "Gudrun")
    play(game, line)
    assert not owed_to(game, "Gudrun")


def test_a_promise_to_find_someone_is_kept_by_finding_them(game):
    play(game, "I promise my mother I'll bring Anders home within a week.")
    reply = play(game, "> Anders walks in, wet to the skin.")
    assert not owed_to(game, "Gudrun") and "as good as its word" in reply.text


def test_a_deed_that_falls_due_is_asked_after_and_not_called_undone(game):
    play(game, "I promise Gudrun that I will fix the roof within two days.")
    reply = play(game, "I wait three days")
    assert "asks what has become of" in reply.text and "no sign" not in reply.text
    play(game, "/accept")
    assert not owed_to(game, "Gudrun")


@pytest.mark.parametrize(
    ("line", "is_dropped"),
    [
        ("I try to persuade Roke to leave the shrine alone.", True),
        ("Roke, drop your plan or I go to the magistrate.", True),
        ("I talk Roke out of closing the shrine", True),
        ("I persuade Roke to tell me why he hates the shrine", False),
    ],
)
def test_whoever_is_talked_out_of_a_plan_gives_it_up(game, line, is_dropped):
    play(game, "/npc Captain Roke here", "/npc Captain Roke neutral", "/dice 20", line)
    assert (not game.world.story.clocks) == is_dropped


@pytest.mark.parametrize("line", ["Hob, you've had a month. Pay up.", "I tell Hob to pay me."])
def test_a_debtor_who_is_told_to_pay_does(game, line):
    play(game, "/npc Hob Garrow here", "/npc Hob Garrow neutral", line)
    assert silver(game) == 46


@pytest.mark.parametrize(
    "line", ["I hand Gudrun five silver against my debt", "I pay Gudrun 5 silver of what I owe"]
)
def test_what_is_meant_for_a_debt_goes_to_nobody_else(game, line):
    assert "owes Gudrun nothing" in refused(game, line)


@pytest.mark.parametrize(
    "line", ["I hide five silver under a floorboard.", "I stash 5 silver behind the bar"]
)
def test_money_that_is_put_by_leaves_the_purse_until_it_is_taken_up(game, line):
    play(game, line)
    assert silver(game) == 21
    play(game, "I take the silver pieces")
    assert silver(game) == 26


def test_alms_go_to_no_bystander(game):
    assert "Gudrun" not in play(game, "I drop 2 silver in the poor box.").text
    assert silver(game) == 24


@pytest.mark.parametrize(("face", "left"), [(20, 28), (1, 24)])
@pytest.mark.parametrize("line", ["I play dice, wagering 2 silver.", "I bet 2 silver on red"])
def test_a_wager_is_won_or_lost(game, line, face, left):
    play(game, f"/dice {face}", line)
    assert silver(game) == left


def test_what_is_only_pictured_is_nobody(game):
    play(game, "> On the bar lie a key stamped with a gull, and a mug shaped like a bear.")
    assert not {"gull", "bear"} & set(game.world.story.people)


def test_i_is_still_the_speaker_after_another_has_acted():
    game = new_game(party="lantern", premise=SALTBY)
    assert "Dunna sharpens" in play(game, "Tam whistles", "I sharpen my axe").text
    assert "Tam scratches" in play(game, "Tam: whistle", "Ilse hums", "I scratch my ear").text


def test_a_character_who_is_sent_somewhere_goes():
    game = new_game(party="lantern", premise=SALTBY)
    play(game, "I send Ilse to the shrine to pray")
    story = game.world.story
    assert story.entities[story.entities["ilse"].at].name == "The Shrine"
    assert story.entities["dunna"].at != story.entities["ilse"].at


@pytest.mark.parametrize("line", ["I bite it", "I kick it", "I stab it with my sword"])
def test_a_blow_at_a_thing_starts_no_fight_with_a_bystander(game, line):
    play(game, "> A sack lies on the bar.", "I take the sack", "/npc Hob Garrow here")
    game.play(line)
    assert not game.world.fight


@pytest.mark.parametrize("line", ["I walk over and sit down", "I approach on foot"])
def test_a_few_steps_do_not_cut_to_the_next_scene(game, line):
    assert "moving on" not in play(game, line).text


def test_one_who_goes_to_ask_about_someone_goes_to_whoever_is_asked():
    game = new_game(party="lone", premise=SALTBY)
    play(game, "I go ask my mother who was drinking with Hob.")
    assert game.world.story.place == "The Anchor"


def test_bad_rolls_alone_bring_no_plan_to_pass(game):
    for _ in range(7):
        play(game, "/dice 1", "I try to lift the great cask")
    assert any("close the shrine" in clock.name for clock in game.world.story.clocks.values())


def test_a_creditor_who_is_reassured_and_asked_gets_no_second_promise(game):
    play(
        game, "/npc Tobias Wray here", '"You\'ll have your money, Tobias. When did you see Anders?"'
    )
    play(game, "I promise Tobias that I will pay.")
    assert len(owed_to(game, "Tobias Wray")) == 1


def test_amends_buy_nothing(game):
    play(game, "I give Gudrun 5 silver for the mess.")
    assert silver(game) == 21 and "mess" not in game.world.party[0].gear


def test_a_fight_does_not_bring_the_towns_places_indoors():
    game = new_game(party="lone", premise=SALTBY.replace("a shrine", "a granary"))
    play(
        game, "I go to the Anchor", "/fight a thug (FORCE 2, DMG 1)", "/end", "I go to the granary"
    )
    assert game.world.story.place == "The Granary"


def test_a_place_is_meant_though_its_owner_is_here(game):
    play(game, "I go and find Hob Garrow", "I go to the Anchor", "/npc Hob Garrow here")
    play(game, "I go to Hob Garrow's place")
    assert game.world.story.place == "Hob Garrow's place"


def test_one_who_goes_alone_is_not_followed(game):
    play(game, "Mother, come with me.", "I go to the shrine alone.")
    assert game.world.story.people["Gudrun"].at != game.world.story.here
