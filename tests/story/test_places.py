"""The world of free play: places, presence, and what success and failure do to it."""

import pytest

from tests.support import entity, events, holder, new_game, play, refused

MILL = (
    "> There is a table with a ledger and a brass key on it, and a locked chest. "
    "Mara stands by the door."
)


@pytest.fixture
def game():
    game = new_game(party="lantern")
    play(game, "/track silver =20", "/scene The mill", MILL)
    return game


def test_what_the_player_writes_is_there(game):
    for name in ("table", "ledger", "brass key", "chest", "Mara"):
        assert holder(game, name) == "The mill"
    assert "locked" in entity(game, "chest")["states"]
    play(game, "I take the key")
    assert "brass key" in game.world.lead().gear
    assert "brass key" not in play(game, "/look").text


def test_a_second_look_shows_the_same(game):
    assert play(game, "/look ledger").asked["text"] == "What is written in the ledger?"
    again = play(game, "/answer Ten sacks went to the reeve.", "/look ledger")
    assert "Ten sacks went to the reeve." in again.text and not again.asked


def test_going_moves_the_party_and_leaves_people_behind(game):
    reply = play(game, "we go to the tavern")
    assert reply.state["story"]["place"] == "The tavern"
    assert not events(reply, "skill_rolled")
    assert "Mara is not here. Mara is at the mill" in refused(game, "/talk Mara")
    assert "Mara is here" in play(game, "/go mill").text


def test_a_dropped_thing_lies_where_it_fell(game):
    play(game, "/drop rope", "/go the tavern")
    assert "a rope" in play(game, "/go mill").text
    play(game, "I pick up the rope")
    assert holder(game, "rope") == "Dunna"


def test_a_shop_has_stock_and_prices(game):
    assert "lantern (5 silver)" in play(game, "/go the market").text
    assert play(game, "I buy a lantern").state["story"]["counters"] == {"silver": 15}
    assert "costs 5 silver" in refused(game, "I take the dagger")


def test_a_failure_never_falls_on_someone_elsewhere(game):
    play(game, "/npc Mara neutral", "/go the street", "/npc Tobin: a carter", "/npc Tobin neutral")
    play(game, "/dice 1", "I try to persuade Tobin to tell me about Mara")
    attitudes = {name: person.attitude for name, person in game.world.story.people.items()}
    assert attitudes == {"Mara": "neutral", "Tobin": "wary"}


def test_a_mystery_has_one_truth():
    for seed in range(8):
        game = new_game(seed=seed)
        play(game, "/npc Anneke: a widow", "/npc Jory: a smuggler", "/thread Who killed Voss?")
        answers = {
            name: events(play(game, f"Is {name} the killer?"), "asked")[0]["answer"]
            for name in ("Anneke", "Jory")
        }
        truth = play(game, "/reveal Who killed Voss").text.partition(".")[0]
        assert answers == {name: "yes" if name in truth else "no" for name in answers}


def test_only_one_person_is_the_killer(game):
    play(game, "/dice 1 3", "Is Anneke the killer?")
    assert events(play(game, "Is Jory the killer?"), "asked")[0]["answer"] == "no"


def test_a_threat_that_works_delivers_the_secret(game):
    play(game, "/secret Mara: She saw the reeve do it.", "/npc Mara wary", "/dice 20")
    assert "She saw the reeve do it." in play(game, "I threaten Mara until she talks").text


def test_someone_who_has_given_way_answers(game):
    play(game, "/npc Mara hostile", "/dice 20", "I threaten Mara")
    assert play(game, '"Who was it?"').asked["text"].endswith("What does Mara say?")
    play(game, "/answer It was the reeve, Aldith Crane.")
    assert "Aldith Crane" in game.world.story.people
    assert "Aldith Crane" in play(game, '"Who was it?"').text


def test_what_the_premise_says_of_someone_stands():
    for seed in range(6):
        game = new_game(seed=seed, premise="My client, Anneke Voss, wants her husband found.")
        play(game, "/talk Anneke")
        person = game.world.story.people["Anneke Voss"]
        assert (person.attitude, person.want) == ("friendly", "her husband found")


def test_an_open_question_gets_an_answer_of_its_kind(game):
    play(game, "/talk the ferrywoman")
    reply = play(game, "? What's her name?")
    [named] = [p.name for p in game.world.story.living if "ferrywoman" in p.called]
    assert named in reply.text
    assert events(play(game, "? How much is a room?"), "inspired")[0]["answer"] == "2 silver."


def test_opening_a_chest_delivers_what_is_in_it(game):
    reply = play(game, "/dice 20", "Tam picks the lock on the chest")
    assert "If it works, the chest is open" in reply.text
    assert reply.asked["text"] == "What is in the chest?"
    text = play(game, "/answer a silver ring and 12 silver", "/look chest").text
    assert "The chest is open" in text and "a silver ring and 12 silver pieces" in text
    assert play(game, "I take the silver").state["story"]["counters"] == {"silver": 32}


def test_failures_leave_no_loose_threads(game):
    for _ in range(8):
        play(game, "/dice 1", "I climb the wall")
    assert not game.world.story.threads


def test_people_remember(game):
    play(game, "/npc Mara neutral", "/give rope to Mara", "/go the street")
    assert game.world.story.people["Mara"].attitude == "friendly"
    assert play(game, "/go mill").text.count("Mara") == 2


def test_a_premise_casts_its_people_and_places():
    premise = (
        "Edric Vane was found strangled. His widow, Marta Vane, has hired us. "
        "Silas Crake, a smuggler, drinks at the Tarred Rope tavern."
    )
    game = new_game(premise=premise)
    people = game.world.story.people
    assert (people["Edric Vane"].fate, people["Marta Vane"].attitude) == ("dead", "friendly")
    assert "Silas Crake is here" in play(game, "we go to the tavern").text
    assert "Marta Vane is here" in play(game, "/go the widow").text


@pytest.mark.parametrize(
    "line", ["I go to the edge of the door", "I go around the other way", "I follow her"]
)
def test_no_place_is_made_of_words_that_name_none(game, line):
    assert play(game, line).state["story"]["place"] == "The mill"


def test_a_place_is_not_taken_for_one_that_shares_a_word_with_it(game):
    assert play(game, "we head over to the mill pond").state["story"]["place"] == "The mill pond"
    assert "lobby" in play(game, "we go to the Harbor Hotel").text


def test_a_place_of_no_known_kind_is_the_players_to_describe(game):
    assert play(game, "we go to the observatory").asked["text"] == "What is the observatory like?"
    play(game, "/answer A brass telescope points at the floor.")
    assert "brass telescope" in play(game, "where am I?").text


@pytest.mark.parametrize(("face", "place"), [(20, "The warehouse"), (1, "The mill")])
def test_sneaking_into_a_place_gets_there_only_if_it_works(game, face, place):
    reply = play(game, f"/dice {face}", "I sneak into the warehouse without being seen")
    assert reply.state["story"]["place"] == place


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("All right, I'm going to try and open the back door", "back door"),
        ("While she's distracted I open the suitcase", "suitcase"),
        ("I push the lid off the sarcophagus", "sarcophagus"),
    ],
)
def test_what_is_opened_is_open(line, name):
    game = new_game()
    play(game, line)
    assert entity(game, name)["states"] == ["open"]


def test_waiting_for_night_passes_no_day(game):
    assert play(game, "I wait until night").state["story"]["day"] == 1


def test_a_deed_with_no_roll_is_told_in_one_sentence(game):
    assert play(game, "I sit down on a sack").text.endswith("\nDunna sits down on a sack.")


def test_a_thing_that_was_left_behind_is_not_here_too(game):
    play(game, "/drop rope", "we go to the tavern")
    for line in ("I pick up the rope", "I look at the rope"):
        assert "at the mill" in refused(game, line)


def test_a_jails_cell_is_locked(game):
    play(game, "we go to the jail")
    assert "locked" in refused(game, "I open the cell door")


def test_what_is_taken_is_carried_whatever_it_is_called(game):
    play(game, "I take the badge from the table")
    assert "badge" in game.world.lead().gear


def test_a_round_is_bought_for_others(game):
    assert "buys a round for 2 silver" in play(game, "I buy everyone a round").text


def test_a_premise_opens_in_its_town_whatever_its_first_word():
    game = new_game(
        premise="Dry Fork is a dying town. His deputy, Clara Finch, has asked me for help."
    )
    assert game.state["story"]["place"] == "Dry Fork"
    clara = game.world.story.people["Clara Finch"]
    assert (clara.attitude, clara.pronoun) == ("friendly", "")


def test_a_doubt_over_a_gift_to_someone_new_can_be_answered():
    game = new_game("lantern")
    assert play(game, "I give the butter knife to the ferryman").asked["kind"] == "reading"
    play(game, "/answer 1")
    assert holder(game, "skinning knife") == "ferryman"


@pytest.mark.parametrize(
    "line",
    [
        "I take two of the small ones",
        "I reach in and grab something",
        "I take out my dagger",
        "I have a look at these for magic",
        "I walk over to those areas",
        "I make my way to the top of the hill",
    ],
)
def test_nothing_is_brought_into_the_world_under_words_that_are_no_name(game, line):
    before = game.state["world"]
    assert game.play(line).state["world"] == before
