import pytest

from tests.support import events, new_game, play, refused


def person(game, name="Mara Voss"):
    return game.world.story.people[name]


def game_with_mara():
    game = new_game()
    play(game, "/npc Mara Voss: a smuggler")
    return game


def test_attitude_and_want_are_rolled_once_and_last():
    game = game_with_mara()
    reply = play(game, "/dice 1 2", "Mara, who paid you?")
    want = person(game).want
    assert f"hostile (2d6 3), and wants {want}" in reply.text
    assert events(reply, "spoke")[0]["gist"] in reply.text
    play(game, "/dice 6 6", '"Please," I say to Mara')
    assert (person(game).attitude, person(game).want) == ("hostile", want)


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
    play(game, "/npc mara voss: left-handed", "/npc Mara friendly", "/rename Mara to Mara Kade")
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
