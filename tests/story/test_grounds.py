"""A reading is acted on only where the words give grounds for it."""

import pytest

from oracle.game import open_game
from oracle.interpret.first_answers import aim_in
from oracle.world import reach

PREMISE = (
    "Dunmarrow is a village with a smithy and a mill. I have 25 silver. "
    "My niece Isa vanished two nights ago. Old Bram runs the chapel and is my friend. "
    "Mr Osei owes me 200 silver."
)


def village(*lines):
    game = open_game(premise=PREMISE, party="lone", seed=3)
    for line in lines:
        assert game.play(line).ok, line
    return game


def kinds(reply):
    return [step["kind"] for step in reply.steps if step["done"]]


def here(game, name):
    story = game.world.story
    return story.people[name].at == story.here


@pytest.mark.parametrize(
    "line",
    [
        "I go to the chapel, keeping an eye out for anyone following me.",
        "I go to the chapel and knight Bram on the spot.",
        "I go to the chapel and teach Bram how to hold a knife.",
    ],
)
def test_a_deed_with_no_word_of_speech_is_not_said(line):
    assert kinds(village().play(line)) in (["go", "attempt"], ["go", "look"])


@pytest.mark.parametrize(
    "line", ["Make it one and I'll chop your firewood.", "Bram, you old goat. I need to talk."]
)
def test_what_is_put_to_someone_is_one_speech(line):
    game = village("I go to the chapel")
    assert len(game.play(line).steps) == 1
    assert not game.world.fight


@pytest.mark.parametrize(
    "line", ["A hooded man comes in and whispers to Bram.", "Two toughs are bullying a beggar."]
)
def test_what_others_do_is_the_players_own_prose(line):
    assert kinds(village("I go to the chapel").play(line)) == ["write"]


@pytest.mark.parametrize("line", ["I send Bram up the rope.", "I lower Bram on the rope."])
def test_nothing_changes_hands_without_a_verb_for_it(line):
    game = village("I go to the chapel", line)
    assert "rope" in game.play("/inventory").text


@pytest.mark.parametrize(
    "line",
    [
        "I light a cigarette.",
        "I grab my coat.",
        "I put on my best dress.",
        "We drop anchor.",
        "I toss a stone into the brush.",
        "I tip my hat.",
        "I offer Bram my hand.",
    ],
)
def test_what_no_sheet_would_list_is_not_refused(line):
    assert kinds(village().play(line)) == ["attempt"]


def test_gear_that_nobody_has_is_refused():
    assert "Nobody is carrying" in village().play("I light my lantern").text


def test_what_is_thrown_away_is_told_as_thrown():
    game = village("I look at the river")
    assert "throws" in game.play("I throw my rope in the river").text
    assert "rope" not in game.play("/inventory").text


@pytest.mark.parametrize("guise", ["disguised as", "dressed as", "posing as"])
def test_a_disguise_on_the_way_is_rolled_for_and_kept(guise):
    game = village("/dice 20", f"I go to the mill {guise} a carter")
    story = game.world.story
    assert story.place == "The Mill"
    assert story.entities[story.party["Maren"]].is_("disguised as a carter")


def test_an_errand_is_done_on_arrival():
    game = village("I walk over to the smithy to buy a dagger")
    assert "dagger" in game.play("/inventory").text


@pytest.mark.parametrize(
    "when", ["When he leaves", "As soon as it is quiet", "At nightfall", "At first light"]
)
def test_a_time_that_is_sure_to_come_holds_nothing_up(when):
    assert village(f"{when} I go to the mill").world.story.place == "The Mill"


def test_the_missing_are_found_by_answering_one_question():
    game = village("I go to the mill")
    assert "Isa is missing" in game.play("I cut Isa loose").asked["text"]
    assert not here(game, "Isa")
    assert "cut Isa loose" in game.play("/answer 1").text.replace("cuts", "cut")
    assert here(game, "Isa")


@pytest.mark.parametrize("lines", [("/dice 1 3", "Can I see Isa?"), ("> Isa is tied to a post.",)])
def test_the_missing_are_where_the_oracle_or_the_player_says(lines):
    assert here(village("I go to the mill", *lines), "Isa")


@pytest.mark.parametrize("line", ["We all go to the chapel", "We all get up and go to the chapel"])
def test_we_all_leaves_no_kin_behind(line):
    assert here(village("I go to the mill", "/npc Isa here", line), "Isa")


@pytest.mark.parametrize("line", ["How many guards are out there?", "How much is in the chest?"])
def test_a_follower_does_not_answer_for_the_world(line):
    game = village("/npc Isa here", "Isa and I go to the mill")
    assert "Isa say" not in game.play(line).text


def test_where_is_not_answered_for_someone_who_was_only_mentioned():
    game = village("I go to the mill", "/npc Hob here", "I go to the chapel")
    assert "Hob is at" not in game.play('"Hob said you would know. Where is she, Bram?"').text


def test_a_statement_gets_a_mood_and_the_pen():
    reply = village("I go to the chapel").play("I tell Bram that the raiders are coming tonight")
    assert reply.asked["text"] == "What does Old Bram say?"


def test_thanks_are_no_insult():
    game = village("I go to the chapel", "Thanks, Bram. You're a better man than I thought.")
    assert game.world.story.people["Old Bram"].attitude == "friendly"


def test_terms_on_a_debt_do_not_collect_it():
    game = village("/npc Mr Osei here")
    game.play(
        '"You owe me two hundred, Osei. But we\'ll call it even if you tell me where Isa is."'
    )
    assert game.world.story.counters["silver"] == 25


def test_rent_is_not_paid_to_the_tenant():
    game = village(
        "I go to the chapel", "hello", "/dice 20", '"Rent me that loft for one night, two silver."'
    )
    assert game.world.story.counters["silver"] <= 25
    assert len(game.world.story.promises) == 1


def test_a_counter_offer_is_for_its_own_sum():
    game = village("I go to the smithy", '"How much for the dagger, smith?"', "/dice 20")
    assert "dagger (4 silver)" in game.play("That's steep. Make it four.").text


def test_a_question_about_elsewhere_does_not_describe_this_place():
    reply = village("I go to the chapel").play("What is in the cellar?")
    assert "Candles" not in reply.text
    assert reply.asked["kind"] == "pen"


def test_whoever_a_deed_is_done_to_is_the_one_who_is_then_spoken_to():
    game = village("I go to the chapel", "I help the old beggar to his feet")
    assert "beggar" in game.play('"Who did this to you?"').text


def test_a_question_can_be_answered_in_other_words():
    game = village("I go to the mill", "I cut Isa loose", "/answer I go to the chapel")
    assert game.world.story.place == "The Chapel"


def test_whoever_runs_a_place_is_its_keeper():
    game = village("I go to the chapel")
    assert [person.name for person in reach.company(game.world.story)] == ["Old Bram"]


@pytest.mark.parametrize("typed", ["1", "2.", "?"])
def test_a_number_is_no_aim(typed):
    assert not aim_in(typed)


def at_the_hospice(*lines):
    game = open_game(adventure="cold-supper", party="lantern", seed=9)
    return [game.play(line) for line in lines][-1]


def test_a_ware_that_is_not_named_is_not_bought():
    assert "now has" not in at_the_hospice("go to the refectory", "I buy everyone a round").text


def test_whoever_the_party_went_to_find_is_the_one_who_is_told():
    reply = at_the_hospice("We find Captain Rusk and tell him that Tibby is innocent.")
    assert "I barred it at nine" not in reply.text


def test_a_door_that_would_open_is_not_taken_for_another_way():
    lines = "go to the refectory", "buy the chisel", "go to the guest passage"
    assert "Roof" not in at_the_hospice(*lines, "Dunna chops the door in").text


def test_a_theory_is_not_rolled_for():
    assert "Ruling" not in village().play("That's it, then. Osei wants it burned.").text


def test_a_follow_up_is_not_answered_with_the_last_answer():
    game = village("I ask Bram who came", "/answer A steward came twice about an old charter.")
    assert "came twice" not in game.play("A charter? What did it say?").text
