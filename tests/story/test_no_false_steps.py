"""No time, money, person or place is moved by words that only sound as if they asked for it."""

import pytest

from oracle.game import open_game
from oracle.world import reach

PREMISE = (
    "Wethering is a wool town with an inn called the Fleece and a chapel. I have 18 silver. "
    "I owe Piers Gaunt 80 silver, due in nine days. My cousin Tilda went missing after the fair. "
    "Father Anselm keeps the chapel."
)
TERRACES = ("/go The Gallery of Jars", "/go The Roost", "/go The Green Terraces")


def played(game, lines):
    for line in lines:
        assert game.play(line).ok, line
    return game


def town(*lines, party="lone", **options):
    return played(open_game(premise=PREMISE, party=party, seed=3, **options), lines)


def well(*lines):
    return played(open_game(adventure="nine-hundred-steps", party="lantern", seed=1), lines)


def events(reply):
    return [event["type"] for event in reply.events]


@pytest.mark.parametrize(
    "line",
    [
        "We all pitch in and help carry the eggs to a deeper puddle.",
        "We pitch in.",
        "We settle the newts down.",
        "We set up a chain of buckets.",
    ],
)
def test_no_night_passes_without_a_word_for_it(line):
    game = well(*TERRACES)
    assert "rested" not in events(game.play(line))
    assert game.world.story.day == 1


@pytest.mark.parametrize("line", ["We pitch camp.", "We turn in.", "We call it a night."])
def test_a_night_passes_when_it_is_asked_for(line):
    assert well(line).world.story.day == 2


@pytest.mark.parametrize(
    "line",
    [
        "I tell Anselm I've come to join up.",
        "I ask Anselm if I can join his order.",
        "I offer to join them.",
        '"Anselm, let me join you."',
    ],
)
def test_asking_to_join_someone_recruits_nobody(line):
    game = town("I go to the chapel")
    assert "joins the party" not in game.play(line).text
    assert not game.world.story.people["Father Anselm"].states


@pytest.mark.parametrize("line", ["I ask Anselm to join the party.", "I ask Anselm to join me."])
def test_someone_can_still_be_asked_to_join(line):
    assert "joins the party" in town("I go to the chapel").play(line).text


@pytest.mark.parametrize(
    "line",
    [
        "I tell Anselm everything and ask if the chapel could lend me 60 silver.",
        '"Could you lend me 60 silver, Father?"',
        "I ask Anselm for a loan of 60 silver.",
        "I ask whether I might borrow 60 silver.",
    ],
)
def test_a_loan_is_not_paid_by_whoever_asks_for_it(line):
    assert town("I go to the chapel", line).world.story.counters["silver"] >= 18


@pytest.mark.parametrize(
    "line",
    [
        "I offer Gaunt a deal: he tears up my debt, and I tell him where the thieves are.",
        "I propose a trade: Gaunt forgets the debt, and I name the thief.",
        "I make Gaunt a bargain: he cancels the debt, and I guard his wool.",
    ],
)
def test_terms_are_one_speech_and_bind_the_party_to_nothing_that_the_other_does(line):
    game = town("/npc Gaunt here")
    assert len(game.play(line).steps) == 1
    assert not any("keep to" in each.text for each in game.world.story.promises.values())


def test_a_price_that_is_named_stands_and_the_goods_are_bought_once():
    game = town("Can we buy three thermal suits? I'd pay 12 silver.", "Yes, we buy the suits.")
    assert game.world.story.counters["silver"] == 6


@pytest.mark.parametrize(
    "line",
    [
        "I send Anselm to warn Tilda to stay away from the ford.",
        "I send Anselm to the mill to fetch a rope.",
        "I go to the Fleece to tell the landlord to bar the door.",
    ],
)
def test_what_another_is_to_do_is_not_rolled_for(line):
    reply = town("I go to the chapel").play(line)
    assert "Maren stays" not in reply.text
    assert "Ruling" not in reply.text


@pytest.mark.parametrize(
    ("line", "place"),
    [
        ("I let Anselm be and set off across the moor for the shearing barn.", "shearing barn"),
        ("I head over the hills to the old mill.", "mill"),
        ("Before dawn I ride out to Hangman's Ford.", "hangman's ford"),
        ("I thank Anselm for the news and go to the Fleece.", "fleece"),
    ],
)
def test_the_party_arrives_and_waits_for_no_reply_from_behind_it(line, place):
    game = town("I go to the chapel")
    reply = game.play(line)
    assert place in game.world.story.place.lower()
    assert "What does Father Anselm say" not in reply.text


@pytest.mark.parametrize(
    "line",
    [
        "We leave Gaunt with Anselm and hurry to the Fleece.",
        "I leave Gaunt here with Anselm, and go to the Fleece.",
        "I leave him with Anselm and head for the Fleece.",
    ],
)
def test_those_who_are_left_do_not_come_along(line):
    story = town("I go to the chapel", "/npc Gaunt here", line).world.story
    assert story.place == "The Fleece"
    assert not any("Anselm" in p.name or "Gaunt" in p.name for p in reach.company(story))


@pytest.mark.parametrize(
    "line",
    [
        'I stand between Tilda and Gaunt\'s men. "Run!"',
        "I watch the road. How many people come and go?",
        "I study the yard. Is the gate open?",
    ],
)
def test_a_bystander_does_not_answer_what_is_not_put_to_them(line):
    assert "Gaunt say" not in town("/npc Gaunt here").play(line).text


@pytest.mark.parametrize("who", ["the hired men", "the armed men", "the masked riders"])
def test_half_a_description_is_nobody(who):
    game = town(f"I bluff {who} that I work for Gaunt.")
    assert not any(name.endswith("ed") for name in game.world.story.people)


@pytest.mark.parametrize(
    "line", ['I confront Gaunt: "You promised us a day!"', '"You swore to wait a week."']
)
def test_a_reproach_asks_for_nothing(line):
    game = town("/npc Gaunt here")
    assert game.play(line).asked["kind"] == "pen"


@pytest.mark.parametrize(
    "line",
    [
        '"Gaunt, you\'ll get your money. Did Tilda ride on one of your carts last week?"',
        '"You will be paid, Gaunt. Who drove the wagon?"',
    ],
)
def test_a_question_is_not_rolled_for(line):
    assert "Ruling" not in town("/npc Gaunt here").play(line).text


@pytest.mark.parametrize("asks", ["ask who it is", "ask him who this is", "ask who that is"])
def test_a_picture_is_not_named_after_whoever_is_asked(asks):
    reply = town("/npc Gaunt here").play(f"I show Gaunt my rope and {asks}.")
    assert "Gaunt.”" not in reply.text


def test_someone_missing_who_is_seen_is_found():
    game = town("I peek through the boards.", "/answer Through them I see Tilda, drawing a map.")
    assert game.world.story.people["Tilda"] in reach.company(game.world.story)


@pytest.mark.parametrize("between", ["I draw my sword.", "/status", "(back in a minute)"])
def test_a_question_that_was_passed_over_can_still_be_answered(between):
    game = town("I go to the dye works", between, "/answer Steaming vats of woad.")
    assert game.world.story.spot.text == "Steaming vats of woad."
    assert not game.play("/answer Cold and bare.").ok


def test_a_question_is_not_answered_from_another_scene():
    game = town("I go to the dye works", "I go to the chapel")
    assert not game.play("/answer Steaming vats of woad.").ok


@pytest.mark.parametrize("line", ["I get a table.", "I grab a table by the fire."])
def test_a_table_is_not_carried_off(line):
    assert "carried off" not in town("I go to the Fleece", line).play(line).text


def test_those_who_drink_are_no_drink():
    assert "It costs" not in town("I go to the Fleece").play("I see who's drinking.").text


def test_what_was_done_long_ago_is_not_done_now():
    assert "used as kids" in town().play("I whistle the tune Tilda and I used as kids.").text


@pytest.mark.parametrize(
    "line", ["What's making the green glow?", "Where does the light come from?", "Is it glowing?"]
)
def test_a_question_about_the_world_takes_nothing(line):
    game = well(*TERRACES, line)
    assert "moss lantern" not in [thing.name for thing in reach.carried(game.world.story)]
    assert game.world.story.place == "The Green Terraces"


def test_the_dice_do_not_speak_for_an_authors_person():
    game = well(*TERRACES, "I tell Nilo that Imre is worried sick.")
    assert "asked" not in events(game.play("Will he come home?"))


@pytest.mark.parametrize(
    "line",
    [
        "I go to the Servant's Home.",
        "I go to the servant's gallery.",
        "I go to the Pattern Room to look for the disc.",
        "I go through to the Bell Landing and search it.",
        "I search the room.",
    ],
)
def test_no_place_stands_in_for_another(line):
    game = well("/go The Gallery of Jars", "/go The Well Head")
    game.play(line)
    assert game.world.story.place == "The Well Head"


@pytest.mark.parametrize(
    "line",
    ["Dunna smashes the plaster off the wall.", "I knock down the wall.", "I smash the east wall."],
)
def test_a_deed_whose_gain_is_had_is_neither_refused_nor_rolled(line):
    read = ("I read the slate", "I look at the bats")
    game = well(*TERRACES[:2], *read, TERRACES[2], "/go The Wheel Room", "/go The Workshop")
    reply = game.play(line)
    assert reply.ok
    assert "d20" not in reply.text


def made(kind, trigger):
    """A game in a made adventure that has this trigger."""
    for seed in range(1, 80):
        game = open_game(premise="Port Sabine is a fishing town.", party="lone", seed=seed)
        game.play(f"/adventure new {kind}")
        if trigger in game.world.story.plot.adventure.trigger:
            return game
    raise AssertionError(f"No {kind} has {trigger}.")


def test_a_clue_that_waits_says_so_and_an_extra_is_not_denied():
    game = made("mystery", "talk-past")
    adventure = game.world.story.plot.adventure
    game.play(f"/go {adventure.place[adventure.clue['the-papers'].at].name}")
    assert "nothing of it yet" in game.play("I read the bundle of papers.").text
    game.play("/go The Lock-Up")
    for line in ("I give the warder my torch.", "I thank the warder.", "I tell the warder a joke."):
        assert game.play(line).ok, line


def test_a_gift_sets_off_no_deed_that_is_not_a_giving():
    game = well(*TERRACES, "I tell Nilo that Imre is worried sick.", "I give Nilo my rope.")
    assert game.world.story.people["Nilo"].present


def test_someone_who_has_left_is_not_taken_for_dead():
    game = well(*TERRACES, "I tell Nilo that Imre is worried sick.", "I send Nilo home.")
    told = game.play("I give Nilo my rope.").text
    assert "somewhere else" in told
    assert "alive" not in told
    game.play("/npc Nilo here")
    assert game.world.story.people["Nilo"] in reach.company(game.world.story)


@pytest.mark.parametrize(("told", "count"), [("three", 3), ("two ragged", 2), ("five", 5)])
def test_foes_are_as_many_as_they_were_said_to_be(told, count):
    game = town(f"> Osric is being shaken down by {told} raiders.", "I charge the nearest raider.")
    assert sum(game.context.ruleset.foes(game.world).values()) == count


@pytest.mark.parametrize(
    "line",
    [
        "Enough tricks. Everyone attacks, Maud going for the goblin.",
        "Now! We all attack.",
        "Everyone attacks, with Wren on the goblin.",
    ],
)
def test_everyone_attacks_once(line):
    game = town("/fight 6 goblins (HD 1)", party="bridge", rules="fighting-dice")
    assert [step["who"] for step in game.play(line).steps] == ["Maud", "Corin", "Wren"]


@pytest.mark.parametrize(
    "line",
    [
        "Tam rips down the curtain and throws it over the goblin.",
        "Tam throws a tablecloth at the goblin.",
        "Tam tears down the banner and drops it on the goblin.",
        "Tam flings the tarp over the goblin's head.",
    ],
)
def test_cloth_does_no_damage(line):
    game = town("/fight 3 goblins", party="lantern")
    assert "damage" not in game.play(line).text.partition("\n")[0]


@pytest.mark.parametrize(
    "line",
    [
        "Two sentries are by the fire. Maren creeps up and attacks them from behind.",
        "I attack the two bandits from behind.",
        "I attack the bandits without warning.",
    ],
)
def test_a_surprise_attack_is_not_greeted_first(line):
    reply = town().play(line)
    assert "tried" in events(reply)
    assert "“" not in reply.text


def test_the_beaten_are_tied_up_with_no_roll():
    game = town("> Two guards block the door.", "I attack the guards.")
    while game.world.fight:
        game.play("/round")
    assert "d20" not in game.play("I tie up the guards.").text


@pytest.mark.parametrize(("line", "day"), [("I lie low for a week.", 8), ("I lie still.", 1)])
def test_lying_low_is_no_lie(line, day):
    game = open_game(party="lone", seed=1, premise="Brack is a town with an inn.")
    for each in ("/npc Ivo here", '"Hello, Ivo."'):
        game.play(each)
    assert "Ivo" not in game.play(line).text and game.world.story.day == day


def test_an_offer_of_help_is_no_accusation():
    game = open_game(party="lantern", seed=1, adventure="cold-supper")
    game.play("we go to the refectory")
    assert "accus" not in game.play("Come with us, Sayle, we will protect you.").text


@pytest.mark.parametrize(
    ("line", "day"),
    [
        ("I spend two weeks fishing.", 15),
        ("We spend a day mending.", 2),
        ("I let a week go by.", 8),
    ],
)
def test_time_that_is_spent_is_not_bought(line, day):
    game = open_game(party="lone", seed=1, premise="Brack is a town. I have 30 silver.")
    game.play(line)
    assert (game.world.story.day, game.world.story.counters["silver"]) == (day, 30)
