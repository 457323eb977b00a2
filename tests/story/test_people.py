import pytest

from tests.support import events, new_game, play, refused


def person(game, name="Mara Voss"):
    return game.world.story.people[name]


def game_with_mara():
    game = new_game()
    play(game, "/npc Mara Voss: a smuggler")
    return game


def test_an_attitude_is_rolled_once_and_no_want_is_made_up_unasked():
    game = game_with_mara()
    reply = play(game, "/dice 1 2", "Mara, who paid you?")
    assert "hostile (2d6 3)" in reply.text
    assert events(reply, "spoke")[0]["gist"] in reply.text
    play(game, "/dice 6 6", '"Please," I say to Mara')
    assert (person(game).attitude, person(game).want) == ("hostile", "")


def test_a_stranger_who_is_spoken_to_is_recorded():
    game = new_game()
    play(game, "I ask the ferryman about the fog")
    assert person(game, "ferryman").attitude


def test_only_pressing_someone_is_rolled_and_failure_sours_them():
    game = game_with_mara()
    assert not events(play(game, "/dice 3 4", "Mara, good day"), "skill_rolled")
    assert events(play(game, "/dice 1", "I threaten Mara"), "skill_rolled")
    assert person(game).attitude == "wary"


def test_a_person_who_is_killed_stays_dead():
    game = game_with_mara()
    play(game, "/fight Mara (level 1)", "/dice 6 6", "/round", "/next")
    assert person(game).fate == "dead"
    for line in ("Mara, who paid you?", "/fight Mara", "/spare Mara", "I threaten Mara"):
        assert "Mara Voss is dead" in refused(game, line)


def test_a_beaten_person_can_be_spared_and_talked_to():
    game = game_with_mara()
    play(game, "/fight Mara (level 1)", "/dice 6 6", "/round", "I spare her", "Mara, why?")
    assert person(game).fate == "spared"


def test_sparing_ends_a_fight_with_that_person_alone():
    game = game_with_mara()
    play(game, "/fight Mara (level 3) and a goblin")
    assert "Others are still fighting" in refused(game, "/spare Mara")
    assert play(game, "/set goblin count 0", "/spare Mara").state["fight"] is None
    assert person(game).fate == "spared"


def test_a_record_grows_and_can_be_corrected():
    game = game_with_mara()
    play(game, "/npc mara voss: left-handed", "/npc Mara friendly")
    assert "Mara Voss is now: Mara Kade" in play(game, "/rename Mara to Mara Kade").text
    assert play(game, "/npc").text == "Mara Kade: a smuggler; left-handed; friendly"


def test_a_plural_with_no_count_names_the_kind():
    assert play(new_game(), "/fight the boarders (level 1)").state["foes"][0]["name"] == "boarder"
    assert play(new_game(), "I attack the goblins").state["foes"][0]["standing"] > 1


def test_a_foe_who_is_spoken_to_is_hostile():
    reply = play(new_game(), "/fight a troll", "/dice 6 6", "I ask the troll its name")
    assert reply.state["story"]["people"][0]["attitude"] == "hostile"


@pytest.mark.parametrize(
    "line",
    [
        "Hedda, did anyone come in after the bell?",
        "Hedda, why is the gate shut?",
        "Is it safe, Hedda?",
        "Hedda, open the door",
        '"Nice keys, Hedda. Too good for this gate."',
    ],
)
def test_someone_on_record_who_is_called_by_name_is_spoken_to(line):
    game = new_game()
    play(game, "/npc Sister Hedda: the porter", "/npc Okoro: a guest", "I greet Okoro")
    [spoke] = [event for event in play(game, line).events if event["type"] == "spoke"]
    assert (spoke["to"], spoke["text"]) == ("Sister Hedda", line)


def test_a_pet_name_in_the_quotation_does_not_choose_the_listener():
    game = new_game()
    play(game, "/npc Jory: the kennel man", "/npc Quill: a clerk", "I greet Jory", "I greet Quill")
    events = play(game, '"Show me that arm, lad. Nobody will hurt you," I tell Jory').events
    assert [event["to"] for event in events if event["type"] == "spoke"] == ["Jory"]


@pytest.mark.parametrize(
    ("line", "own"),
    [
        ('"Who handed this in, and did they leave a name?" I ask Quill', False),
        ('"Do you know his name?" I ask Quill', False),
        ('"What is your name?" I ask Quill', True),
        ("I ask Quill his name", True),
    ],
)
def test_asked_for_anothers_name_a_person_does_not_give_their_own(line, own):
    game = new_game()
    play(game, "/npc Quill: a clerk", "/dice 4 4", "I greet Quill")
    assert play(game, line).text.splitlines()[-1].startswith(("“Quill", "Quill.")) == own


@pytest.mark.parametrize(
    ("prose", "name"),
    [
        ("An old lock-keeper, Bram, sits mending a net.", "Bram"),
        ("Bram, an old lock-keeper, sits mending a net.", "Bram"),
        ("The night-watchman, Old Tom, snores.", "Old Tom"),
        ("A ferry-boy called Nim waits by the bollard.", "Nim"),
        ("Sela, carrying a wet bag, comes in.", "Sela"),
    ],
)
def test_someone_in_the_players_prose_is_one_person_and_never_a_thing(prose, name):
    game = new_game()
    people = play(game, f"> {prose}").state["story"]["people"]
    assert [(each["name"], each["here"]) for each in people] == [(name, True)]
    assert events(play(game, f"I grab {name} by the collar"), "tried")
    assert not [item for item in game.world.lead().gear if name in item]


@pytest.mark.parametrize(
    ("premise", "states"),
    [
        (
            "Vivian hired me to find her missing husband Walter.",
            {"Vivian": (), "Walter": ("missing",)},
        ),
        ("Edric Vane was found strangled.", {"Edric Vane": ("dead",)}),
        ("Captain Hask killed a man.", {"Captain Hask": ()}),
        ("My brother Davit has gone missing.", {"Davit": ("missing",)}),
    ],
)
def test_a_premise_gives_a_fate_only_to_whoever_met_it(premise, states):
    people = new_game(premise=premise).world.story.people
    assert {name: each.states for name, each in people.items()} == states


def test_a_premise_places_someone_only_where_it_says_that_they_are():
    game = new_game(premise="Dr. Imani Roe runs the clinic. Foreman Dekker blames the hangar.")
    assert "Dr Imani Roe is here" in play(game, "we go to the clinic").text
    assert "Dekker" not in play(game, "we go to the hangar").text


def test_a_keeper_answers_to_any_word_for_their_trade():
    game = new_game()
    reply = play(game, "we go to the tavern", "I greet the bartender", "I greet the innkeeper")
    assert len(reply.state["story"]["people"]) == 1


def test_what_someone_has_said_answers_the_same_question_in_other_words():
    game = game_with_mara()
    play(game, "/npc Mara devoted", "/dice 20", "I threaten Mara")
    assert play(game, "I ask Mara when the last child went missing").asked
    reply = play(game, "/answer Two nights ago", "When did the last child go missing?")
    assert "Two nights ago" in reply.text and not reply.asked


def test_a_stranger_does_not_know_the_partys_own_affairs():
    game = new_game(premise="Vivian Cross hired me to find Walter.")
    reply = play(game, "/dice 4 4", "I ask the docker about Walter")
    assert "hired you" not in reply.text


@pytest.mark.parametrize(("face", "left"), [(20, 15), (1, 20)])
def test_a_bribe_is_paid_only_if_it_is_taken(face, left):
    game = game_with_mara()
    play(game, "/track silver =20", "/npc Mara neutral")
    reply = play(game, f"/dice {face}", "I offer Mara 5 silver for the truth")
    assert (reply.state["story"]["counters"], bool(reply.asked)) == ({"silver": left}, face == 20)


def test_nobody_is_there_just_for_being_shouted_for():
    reply = play(new_game(), "/dice 99 3", "I call out for the hermit")
    assert events(reply, "asked") and not reply.state["story"]["people"]


def test_a_companion_who_is_asked_to_do_something_does_it():
    assert events(play(new_game(), "Kel, can you climb the wall?"), "tried")[0]["who"] == "Kel"
