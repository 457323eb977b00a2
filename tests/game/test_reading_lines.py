import pytest

from oracle.interpret.lines import read_line
from tests.support import events, new_game, play, refused


@pytest.fixture
def game():
    game = new_game()
    play(game, "/npc Mara Voss: keeps the bar", "/track silver +20", "/track torches +2")
    return game


KINDS = {
    "action": [
        "I kick the brazier over", "pick the lock", "Kel: I pray", "Kel climbs the wall",
        "I wave at the ferryman", "Climb the rigging", "a wave of light over the crowd",
        "I try to convince the guard to let us in", "I lie to Mara about the key",
        '"Open up or I\'ll break it down," I tell the guard', "I ask around about the mine",
        "I'm going to jump the gap", "I feel around for a switch", "@ Is this rope safe?",
        "Carefully, I lift the lid", "I lie down in the grass", "Search the crates",
        "I have a look at the lock", "Throw stones at the window", "I say a prayer",
        "I'm bored, so I kick the wall",
    ],
    "question": [
        "Is the door locked?", "is the door locked", "What is in the chest?", "likely: Any guards?",
        "? a trap here", "I wonder if she is lying", "Does Mara know?", "50/50: is it raining",
        "Do I see anything?", "who's there",
    ],
    "speech": [
        '"Who paid you?" I ask Mara', "Mara, who paid you?", "“Evening.”",
        "I ask the smith about ore",
        "I tell Mara that we are leaving", "I greet the innkeeper", "Tobin, where are you going?",
        'Kel: "Peace, friend"', "I turn to Mara and say hello", "hello there",
        "What do you want, Mara?", "I show the ring to Mara", "I radio the tower",
        "Who's there? I shout",
        'I lean on the bar. "Quiet night?" I ask Mara',
    ],
    "prose": [
        "> I win everything", "Rain hammers the roof.", "The inn is nearly empty.",
        "It's getting dark.", "I'm tired of this town.", "A dog barks somewhere.",
        "Mara wipes the bar and says nothing.", "I grew up near here.",
    ],
}  # fmt: skip


@pytest.mark.parametrize(("kind", "line"), [(k, line) for k in KINDS for line in KINDS[k]])
def test_a_line_is_read_as_its_kind(game, kind, line):
    assert read_line(game.context, game.world, line).kind == kind


@pytest.mark.parametrize(
    ("line", "listener"),
    [
        ('"Who paid you?" I ask Mara', "Mara Voss"),
        ("mara, who paid you?", "Mara Voss"),
        ("I ask the old ferryman about Mara", "old ferryman"),
        ("I threaten the gate guard", "gate guard"),
        ('"Run!" I tell Kel', ""),
    ],
)
def test_who_is_spoken_to(game, line, listener):
    assert read_line(game.context, game.world, line).listener == listener


def test_a_question_to_you_goes_on_with_the_conversation(game):
    play(game, "Mara, good evening")
    assert events(play(game, "Do you know the mayor?"), "spoke")[0]["to"] == "Mara Voss"
    assert events(play(game, "Is the mayor in town?"), "asked")


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("we make camp", "/rest night"),
        ("let's take a breather", "/rest short"),
        ("We rest at the abbey for a week", "/rest haven"),
        ("I attack the troll", "/fight the troll"),
        ("I take the key", "/take Broag: the key"),
        ("Kel picks up a lantern from the floor", "/take Kel: a lantern"),
        ("I pay 5 silver", "/track silver -5"),
        ("I pay Mara three silver coins for the room", "/track silver -3"),
        ("I pocket 2d6 gold", "/track gold +2d6"),
        ("I buy a rope for 2 silver", "/track silver -2, then /take Broag: a rope"),
        ("I drop my longsword", "/drop Broag: my longsword"),
        ("I give Kel the longsword", "/give Broag: the longsword to Kel"),
        ("we travel to the coast", "/travel the coast"),
        ("we head for Highmoor", "/travel Highmoor"),
        ("press on", "/next"),
        ("I've had enough, we make camp", "/rest night"),
        ("I take the key and the map", "/take Broag: the key, then /take Broag: the map"),
        ("take key", "/take Broag: key"),
        ("I put the amulet in my pack", "/take Broag: the amulet"),
        ("I order noodles and pay 3 silver", "/track silver -3"),
        ("I slip her 10 silver", "/track silver -10"),
        ("I find 12 gold", "/track gold +12"),
        ("I light a torch", "/track torches -1"),
        ("I buy 3 torches for 1 silver", "/track silver -1, then /track torches +3"),
        ("I get some sleep", "/rest night"),
        ("we fight the 3 goblins", "/fight the 3 goblins"),
    ],
)
def test_plain_words_lead_to_their_command(game, line, command):
    assert f"Read as {command}\n" in play(game, line).text


@pytest.mark.parametrize(
    "line",
    [
        "I take cover", "I take the stairs", "I take a deep breath", "I take the guard's keys",
        "I take the ring from Mara", "I rest my hand on the hilt", "I go to the window",
        "I drop to the floor", "I take two steps back", "I go to Mara", "I kick the door",
        "I take pride", "I take the rope and climb down", "I buy a drink",
    ],
)  # fmt: skip
def test_other_words_are_ruled_on(game, line):
    assert events(play(game, line), "tried")


def test_a_blow_at_someone_starts_a_fight(game):
    assert "Read as /fight Mara Voss" in game.play("I stab Mara with my knife").text
    assert "Read as /fight the guard" in game.play("I punch the guard").text


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("roll 2d6+1", "2d6 ["),
        ("d20", "d20 ["),
        ("who is Mara?", "keeps the bar"),
        ("save", "aved"),
    ],
)
def test_words_about_the_game_need_no_slash(game, line, shown):
    assert shown in play(game, line).text


def test_words_with_no_listener_go_to_whoever_has_just_arrived():
    game = new_game()
    play(game, "/delve")
    while not game.world.story.listener:
        play(game, "/end done" if game.world.fight else "/delve")
    assert events(play(game, '"Who are you?"'), "spoke")[0]["to"] == game.world.story.listener


def test_asking_after_yourself_is_no_turn(game):
    assert "FORCE 4/4" in play(game, "how hurt am I").text
    assert "silver 20" in play(game, "I count my money").text


def test_run_flees_and_one_character_running_does_not(game):
    play(game, "/fight a goblin", "/dice 20")
    assert play(game, "I run for the door").state["fight"]
    assert play(game, "/dice 20 20", "run!").state["fight"] is None


def test_words_about_the_game_are_no_turn(game):
    reply = play(game, "inventory")
    assert "Kel: staff and holy symbol" in reply.text
    assert reply.events == []


@pytest.mark.parametrize(
    ("line", "hint"),
    [("/fihgt a troll", "/fight"), ("/fight a trool", "troll"), ("Brogg: I jump", "Broag")],
)
def test_a_typo_gets_a_suggestion(game, line, hint):
    assert f"Did you mean {hint}?" in refused(game, line)
