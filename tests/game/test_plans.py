"""A line is a plan: all of it is done, or what was not done is named."""

import pytest

from tests.support import events, new_game, play, refused


@pytest.fixture
def game():
    game = new_game(party="lantern")
    play(game, "/track silver =30", "/npc Mara: the innkeeper")
    return game


def done(reply):
    return [(step["kind"], step["done"]) for step in reply.steps]


def gear(game, name):
    return game.world.named(name).gear


def test_both_steps_are_done_in_one_record(game):
    before = game.state
    reply = play(game, "I take the key and attack the guard")
    assert done(reply) == [("take", True), ("fight", True)]
    assert "key" in gear(game, "Dunna")
    assert reply.state["foes"][0]["name"] == "guard"
    assert play(game, "/undo").state == before


def test_steps_come_in_the_order_meant(game):
    reply = play(game, "We make camp, but first I search the bodies")
    assert done(reply) == [("search", True), ("rest", True)]


def test_each_character_does_their_own_step(game):
    reply = play(game, "Tam climbs the wall while Ilse picks the lock")
    assert [event["who"] for event in events(reply, "tried")] == ["Tam", "Ilse"]


def test_a_step_that_rests_on_a_failure_is_named_and_not_done(game):
    reply = play(game, "/dice 1", "I climb the cliff and take the egg")
    assert done(reply) == [("attempt", True), ("take", False)]
    assert "Not done: take the egg (the step before it failed)" in reply.text
    assert "egg" not in gear(game, "Dunna")


def test_a_refused_later_step_leaves_the_earlier_ones_done(game):
    reply = play(game, "I take the key and pay 500 silver")
    assert done(reply) == [("take", True), ("pay", False)]
    assert "The party has 30 silver" in reply.steps[1]["why"]
    assert not [e for e in events(reply, "declared") if "pay" in e["text"]]


def test_a_refused_first_step_refuses_the_line(game):
    assert "30 silver" in refused(game, "I pay 500 silver and take the key")
    assert "key" not in gear(game, "Dunna")


def test_a_fight_stops_the_plan(game):
    reply = play(game, "I attack the guard, then we make camp")
    assert done(reply) == [("fight", True), ("rest", False)]
    assert "a fight has begun" in reply.text


def test_steps_past_the_fourth_are_named(game):
    things = ("key", "map", "ring", "book", "bell")
    reply = play(game, ". ".join(f"I take the {thing}" for thing in things))
    assert [step["done"] for step in reply.steps] == [True] * 4 + [False]
    assert "at most 4 steps" in reply.text


@pytest.mark.parametrize(("face", "second"), [(1, True), (20, False)])
def test_a_step_can_wait_on_a_failure(game, face, second):
    reply = play(game, f"/dice {face}", "I climb the wall, and if that fails I take the ladder")
    assert reply.steps[1]["done"] is second


@pytest.mark.parametrize(("face", "kicked"), [(1, True), (100, False)])
def test_the_oracle_settles_a_condition(game, face, kicked):
    reply = play(game, f"/dice {face} 3", "if the door is locked, I kick it in")
    assert bool(events(reply, "tried")) is kicked


@pytest.mark.parametrize(
    "line",
    [
        "((OOC: less combat for a while, please))", "I'm not going to climb those beams",
        "describe the room", "I walk to the window", "I read the sign", "I pick up the coins",
        "I pay 2 silver", "check inventory", "What have I learned so far?", "what can Ilse do?",
    ],
)  # fmt: skip
def test_nothing_is_rolled_for_what_is_not_risky(game, line):
    reply = play(game, line)
    assert not [e for e in reply.events if e["type"] in ("skill_rolled", "asked", "inspired")]


def test_an_aside_is_kept_as_a_wish(game):
    play(game, "((OOC: less combat for a while, please))")
    assert "less combat" in game.world.story.wishes[0]


def test_plain_words_undo(game):
    before = game.state
    assert play(game, "/take key", "oops take that back").state == before


@pytest.mark.parametrize("noise", ["ha", "xa", "puz ro", "diypu", "rn wwp", "uyo i .taedhu"])
def test_noise_undoes_nothing(game, noise):
    play(game, "/take key")
    turns = len(game.session.history.turns)
    game.play(noise)
    assert len(game.session.history.turns) >= turns


def test_looking_costs_no_action(game):
    play(game, "/fight 3 goblins", "look around")
    assert not game.world.fight.stances["Dunna"].acted


def test_getting_out_is_flight(game):
    play(game, "/fight 3 goblins", "/dice 20 20 20")
    reply = play(game, "this is going badly, lets get out of here")
    assert events(reply, "fight_ended")[0]["outcome"] == "flight"


def test_the_speaker_may_be_named_after_the_words(game):
    [spoke] = events(play(game, '"Good evening," Ilse tells Mara'), "spoke")
    assert (spoke["who"], spoke["to"]) == ("Ilse", "Mara")


def test_him_is_whoever_was_last_spoken_to(game):
    play(game, "/npc Black Jory: a smuggler", "I talk to the fisherman")
    assert (
        events(play(game, "I ask him where I can find Black Jory"), "spoke")[0]["to"] == "fisherman"
    )


def test_a_battle_cry_is_a_blow(game):
    reply = play(game, "/fight a troll", '"Die, you ugly lump!" I scream, swinging for its neck')
    assert events(reply, "tried")
    assert "Die" not in game.world.story.people


def test_odds_may_follow_the_question(game):
    assert (
        events(play(game, "Is the mill still turning? (very unlikely)"), "asked")[0]["chance"] == 10
    )


def test_it_is_what_was_last_in_hand(game):
    play(game, "I take the whistle; I give it to Tam")
    assert "whistle" in gear(game, "Tam")
    assert "whistle" not in gear(game, "Dunna")


def test_buying_several_at_a_price_each(game):
    counters = play(game, "I buy 4 candles for 2 silver each").state["story"]["counters"]
    assert counters == {"silver": 22}
    assert "4 candles" in gear(game, "Dunna")


def test_selling(game):
    assert play(game, "I sell my rope for 3 silver").state["story"]["counters"] == {"silver": 33}
    assert "rope" not in gear(game, "Dunna")


@pytest.mark.parametrize(("rules", "stat"), [("fray", "force"), ("fighting-dice", "hp")])
def test_a_potion_heals_and_is_used_up(rules, stat):
    game = new_game(rules=rules, party=None)
    name = game.world.party[0].name
    play(game, f"/set {name} {stat} 1", "/take healing potion", "/dice 3")
    reply = play(game, "I drink my healing potion")
    assert reply.state["party"][0][stat] > 1
    assert "healing potion" not in gear(game, name)
    assert not events(reply, "tried")


def test_what_is_smashed_is_gone(game):
    play(game, "Ilse smashes her lantern")
    assert "brass lantern" not in gear(game, "Ilse")


def test_a_gift_stays_with_someone_who_joins(game):
    play(game, "/npc Odo: a ferry boy", "/give war axe to Odo", "/join Odo")
    assert "war axe" in gear(game, "Odo")


def test_part_of_a_name_is_the_same_person(game):
    play(game, "/npc Reeve Aldith Crane: keeps the barn", "/npc Aldith: fears geese")
    assert game.world.story.people["Reeve Aldith Crane"].text == "keeps the barn; fears geese"
    assert "Aldith" not in game.world.story.people


def test_a_fallen_foe_is_not_swapped_for_another(game):
    play(game, "/npc Vex: a bandit", "/kill Vex", "/fight 3 goblins")
    assert "Vex is down" in refused(game, "I shoot Vex")


def test_reread_takes_the_line_back_and_plays_it_as_another_kind(game):
    play(game, "I take the key")
    reply = play(game, "/reread")
    assert "key" not in gear(game, "Dunna")
    assert events(reply, "tried")[0]["text"] == "I take the key"


def test_a_guess_never_ends_the_program(game):
    play(game, "ok that's enough for tonight, I'm logging off")
    assert not game.context.over


def test_damage_can_be_taken_in_plain_words():
    game = new_game(rules="fighting-dice", party="errant")
    play(game, "/fight 9 wolves (HD 2, damage d4+3)")
    while not game.ruleset.waiting(game.world):
        play(game, "I attack the wolves")
    assert "Answer that first" in refused(game, "I take the key")
    hp = game.state["party"][0]["hp"]
    assert play(game, "I'll just take the hit").state["party"][0]["hp"] < hp
