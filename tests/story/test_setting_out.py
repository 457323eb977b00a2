import pytest

from oracle.game import open_game
from oracle.interpret.nouns import nouns_in
from oracle.play import setting_out
from oracle.play.replay import Replay
from oracle.play.runner import Paused
from tests.support import new_game

PREMISES = {
    "Kestrel Station is a mining outpost with a cantina. The Helix Combine wants to buy out the "
    "miners, and the Dockers' Union is planning a strike. "
    "Director Roe works for the Helix Combine. "
    "I owe Juno Park 500 credits by next week. I have 60 credits. I want to get my ship back.": [
        "Places: Kestrel Station and The Cantina.",
        "People: Director Roe (director, of The Helix Combine) and Juno Park.",
        "Factions: The Helix Combine and The Dockers' Union.",
        "Money: credits 60.",
        "Owed: The party owes Juno Park 500 credits, by day 8.",
        "Afoot: The Helix Combine's plan to buy out the miners.",
        "Afoot: The Dockers' Union's plan to bring about a strike.",
        "Aim: Get your ship back",
    ],
    "I'm a private eye in Port Sorrow, a rainy city. The Marchetti family runs the docks and is "
    "trying to fix the election. Lieutenant Dray, a crooked cop, hates me. Vera Lang, a singer, "
    "hired me to find her missing sister Alice. I've got 40 dollars.": [
        "People: Lieutenant Dray (cop, hostile), Alice (missing, sister) and Vera Lang "
        "(singer, friendly).",
        "Money: dollars 40.",
        "Afoot: The Marchetti family's plan to fix the election.",
        "Aim: Find Alice",
    ],
    "In the village of Ashby, the Cult of the Pale Moon plans to wake the giant. Old Wenna, the "
    "herbalist, is my aunt. Captain Tolland leads the Wardens, who are hunting us.": [
        "People: Captain Tolland (captain, of The Wardens) and Old Wenna (your aunt, friendly).",
        "Factions: The Cult of the Pale Moon and The Wardens (hostile).",
        "Afoot: The Wardens' plan to hunt the party down.",
    ],
}


@pytest.mark.parametrize("premise", PREMISES)
def test_what_is_plainly_said_becomes_records(premise):
    lines = list(setting_out.lines(new_game(premise=premise).world.story))
    assert [line for line in PREMISES[premise] if line not in lines] == []


def test_what_is_denied_or_only_named_like_a_faction_is_not_taken():
    story = new_game(
        premise="Wick is a town with a tavern called the Crown. Mara does not want to leave."
    ).world.story
    assert not story.clocks
    assert not [each for each in story.entities.values() if each.kind == "faction"]


def test_a_far_place_is_that_many_days_away():
    story = new_game(
        premise="Dry Fork is a town with a bank. The Widow Mine is three days to the north."
    ).world.story
    assert {way.to: way.days for way in story.spot.ways} == {"bank": 0, "widow-mine": 3}


def test_a_lorebook_gives_its_factions_and_their_plans(tmp_path):
    book = tmp_path / "book.json"
    book.write_text(
        '{"entries": {"0": {"key": ["Ash Guild"], "content": '
        '"The Ash Guild makes glass. They plan to seize the sand pits."}}}'
    )
    story = new_game(content=[book]).world.story
    assert [c.name for c in story.clocks.values()] == [
        "The Ash Guild's plan to seize the sand pits"
    ]


def test_a_terminal_is_asked_what_is_lacking_and_can_mend_the_cast():
    game = new_game(premise="Wick is a town with a mill. Mara is a ferryman. Sela is a cook.")
    answers = ["I look around", "I want to clear my name", "I go to the mill", "Ask Mara for work"]
    answers += ["Grey Hands", 1, "/look", "rob the mill", "12 marks"]
    answers += [2, 4, 3, 3, 1, 1, "Tom is a smith.", 0]
    step = game.runner.begin(
        "(setting out)", lambda turn: setting_out.talk_it_over(game.context, turn), Replay(True)
    )
    for answer in answers:
        assert isinstance(step, Paused)
        step = game.runner.answer(step.token, answer)
    assert list(setting_out.lines(game.world.story)) == [
        "Places: Wick and The Mill.",
        "People: Tom (smith).",
        "Factions: Grey Hands (wary) and Mara.",
        "Money: marks 12.",
        "Afoot: Grey Hands' plan to rob the mill.",
        "Aim: Clear your name",
    ]


def test_a_settings_own_money_and_an_inn_with_two_words_on_its_sign():
    game = new_game(
        premise="Qarth is a town with an inn called the Lamp and Ladle. "
        "I owe Sabe Orrin 120 shells. I have 35 shells."
    )
    assert list(game.world.story.people) == ["Sabe Orrin"]
    story = game.play("I pay Sabe Orrin 20 shells").state["story"]
    assert (story["counters"], story["promises"][0]["sum"]) == ({"shells": 15}, "100 shells")


def story_of(premise):
    return new_game(premise=premise).world.story


@pytest.mark.parametrize(
    ("premise", "people"),
    [
        ("Forged IOUs are turning up. Big Sal runs the docks, and has since Tuesday.", ["Big Sal"]),
        ("- Genre: Hard SF\n- Tone: Grim\n- Chief Brandt blames us", ["Chief Brandt"]),
        ("Clean Water is worth more than gold. Strange Lights dance at night.", []),
        ("You are Sir Aldric, sworn to Saint Brigid. It is Christmas Eve. I speak French.", []),
        ("Two Navy frigates wait. Six Riders were seen. Stolen Memories sell well.", []),
        ("Quidditch Practice is on Friday. Oakhaven needs heroes. New York is a dream.", []),
        ("Ysolde and Corvin are my friends. Their leader is Oswin.", ["Corvin", "Oswin", "Ysolde"]),
    ],
)
def test_a_capital_letter_makes_nobody_a_person(premise, people):
    assert sorted(story_of(premise).people) == people


@pytest.mark.parametrize(
    ("premise", "states"),
    [
        ("My friend Joss the carter has vanished on the quarry road.", ("missing",)),
        ("Her husband Joss hasn't been seen since the fair.", ("missing",)),
        ("The miller's son Joss never came home.", ("missing",)),
        ("Raiders took my brother Joss.", ("missing",)),
        ("Joss is a carter. He went missing on Sunday.", ("missing",)),
        ("Joss is a carter. Nobody has seen Joss for a week.", ("missing",)),
        ("Our guide, Joss, was taken by bandits.", ("missing",)),
        ("My uncle Joss died last winter.", ("dead",)),
        ("Someone killed my brother Joss.", ("dead",)),
        ("If my uncle Joss is dead, I inherit.", ()),
        ("Wolves killed the sheep of my uncle Joss.", ()),
        ("With the king dead, Joss runs the city.", ()),
        ("My uncle Joss vanished last spring but came back changed.", ()),
        ("I took my uncle Joss to the fair.", ()),
    ],
)
def test_someone_is_dead_or_missing_only_if_that_is_plainly_said(premise, states):
    assert story_of(premise).people["Joss"].states == states


@pytest.mark.parametrize(
    ("premise", "money"),
    [
        ("I am Maren, with 15 silver.", {"silver": 15}),
        ("I'm a private eye with forty dollars to my name.", {"dollars": 40}),
        ("# Crew\n- Credits: 300\n- Tone: grim", {"credits": 300}),
        ("Your purse holds 30 gold.", {"gold": 30}),
        ("I speak French and carry £5.", {"pounds": 5}),
        ("I'm a courier (150 eddies on my chip).", {"eddies": 150}),
        ("I once had 500 pounds; now I'm down to 3 shillings.", {"shillings": 3}),
        ("A horse costs 20 crowns. I have no money.", {"coins": 0}),
        ("The reward is 100 gold. We have a bounty of 900 credits on our heads.", {}),
        ("I am a thief with a silver tongue. I have 3 sisters.", {}),
    ],
)
def test_the_purse_is_what_the_party_is_said_to_have(premise, money):
    assert story_of(premise).counters == money


@pytest.mark.parametrize(
    ("premise", "place"),
    [
        ("Marta Quill keeps the Hanged Man, an inn. Someone sleeps in the barn.", "The Hanged Man"),
        ("The Rat is an inn run by Bess Harrow. Bones lie in the barn.", "The Rat"),
        ("Marlow is a town. You begin at the Crossed Keys, a tavern.", "The Crossed Keys"),
        ("We are travelling to the city of Varn.", ""),
    ],
)
def test_play_opens_where_the_premise_does(premise, place):
    assert story_of(premise).place == place


def test_a_terminal_is_asked_about_a_name_that_could_be_anything():
    game = new_game(premise="Wick is a town. I have heard of Grimtooth.")
    step = game.runner.begin(
        "(setting out)", lambda turn: setting_out.talk_it_over(game.context, turn), Replay(True)
    )
    for answer in (2, "", "nobody", "", 0):
        step = game.runner.answer(step.token, answer)
    assert list(setting_out.lines(game.world.story)) == ["Places: Wick and Grimtooth."]


def test_a_plural_in_the_players_own_prose_is_no_person():
    assert [noun.sort for noun in nouns_in("Forged IOUs for half the town.")].count("person") == 0


@pytest.mark.parametrize(
    ("premise", "line"),
    [
        ("Maren is back in Ely. She has 14 silver.", "Money: silver 14."),
        ("Maren wants to clear her name.", "Aim: Clear your name"),
        ("Maren has been hired by Lady Ash to burn the mill.", "Aim: Burn the mill"),
        ("Maren owes Jon Reed 90 silver.", "Owed: The party owes Jon Reed 90 silver."),
        ("Captain Orr owes Maren 30 gold.", "Owed: Captain Orr owes the party 30 gold."),
        (
            "Jon Reed holds a note on the farm for 90 silver.",
            "Owed: The party owes Jon Reed 90 silver.",
        ),
        ("Maren borrowed 40 gold from Lady Ash.", "Owed: The party owes Lady Ash 40 gold."),
        (
            "Maren is home. Her sister Wenna keeps bees.",
            "People: Wenna (your sister, friendly).",
        ),
        (
            "Maren has come to bury her father, Osric.",
            "People: Osric (dead, your father, friendly).",
        ),
    ],
)
def test_a_premise_may_speak_of_the_character_by_name(premise, line):
    story = open_game(premise=premise, party="lone", seed=1).world.story
    assert line in list(setting_out.lines(story))


@pytest.mark.parametrize(
    ("sentence", "factions"),
    [
        ("The Green Hand plans to seize the mill.", ["The Green Hand"]),
        ("The Silver Lantern is plotting to burn the fleet.", ["The Silver Lantern"]),
        ("The Red Queen means to hang us.", []),
    ],
)
def test_what_has_a_plan_is_no_place(sentence, factions):
    story = new_game("lone", premise=f"Brack is a town with a mill. {sentence}").world.story
    assert [e.name for e in story.entities.values() if e.kind == "faction"] == factions


def test_a_keeper_is_found_at_a_place_that_is_named_in_short():
    premise = "Dunmore is a town with a bank and a livery stable. My sister Clem runs the livery."
    story = new_game("lone", premise=premise).world.story
    assert (
        story.entities[(clem := story.people["Clem"]).home or clem.at].name == "The Livery Stable"
    )


@pytest.mark.parametrize("span", ["a few days", "several days", "some days", "three days"])
def test_a_few_days_are_more_than_one(span):
    game = new_game("lone", premise="Brack is a town.")
    game.play(f"I wait for {span}")
    assert game.world.story.day == 4


@pytest.mark.parametrize(
    ("prose", "day"),
    [
        ("Three days pass.", 4),
        ("A week goes by. The rain stops.", 8),
        ("Two days later, a boat comes in.", 3),
        ("The gate will open three days later, says the guard.", 1),
    ],
)
def test_the_players_own_prose_moves_the_calendar(prose, day):
    game = new_game("lone", premise="Brack is a town.")
    game.play(f"> {prose}")
    assert game.world.story.day == day


def test_an_inns_sign_is_no_person_and_a_plan_finds_it_by_its_sort():
    premise = (
        "Highmoor is a town with an inn called the Drover and a temple. My sister Ottilie keeps "
        "the Drover. Bailiff Crowe wants to seize the inn."
    )
    game = new_game("lone", premise=premise)
    game.play("> There is a note saying to meet Aldous at the temple.")
    story = game.world.story
    assert [e.kind for e in story.entities.values() if "Drover" in e.name] == ["place"]
    assert [e.kind for e in story.entities.values() if "temple" in e.name.lower()] == ["place"]
    assert [story.entities[c.about].name for c in story.clocks.values()] == ["The Drover"]
