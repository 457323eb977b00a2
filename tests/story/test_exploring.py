import re

import pytest

from oracle.engine.story_events import ClockSet, DelveBegan, ThreadOpened
from oracle.engine.story_state import Clock, Delve, Room
from oracle.game import open_game
from oracle.game.setup import Setup, unsaved
from oracle.gm.protocol import NarrationPreferences
from oracle.shipped import read_folder
from tests.support import events, new_game, play, refused

FANTASY = re.compile(
    r"\b(goblin|troll|orc|norker|wizard|spell|sword|dragon|elf|ghoul|silver|witch)"
)


ROOMS = (
    Room("sign", "The Stair", "It goes down.", side="A low door is ajar. | try the low door"),
    Room("foes", "The Hall", "It echoes."),
    Room("hazard", "The Pit", "It is wide.", "The floor has gone. | climb along the ledge"),
    Room("find", "The Store", "It is bare."),
    Room("stranger", "The Lodge", "It is warm.", "a lost surveyor"),
    Room("climax", "The Throne", "It is dusty."),
)
LINE = Delve("The Barrow", "A hook.", "Take the crown", "crown", ("bandit",), "abbot", ROOMS)


def in_a_line_of_rooms(game):
    """As a session saved by an earlier release has it."""

    def begin(turn):
        turn.emit(DelveBegan(LINE))
        turn.emit(ThreadOpened(LINE.goal))
        turn.emit(ClockSet(Clock("The alarm in the Barrow", 4)))

    assert game.take_turn("/delve", begin).ok
    return game


def to_the_end(game):
    """Walk a delve, with every fight ended by the player's say. Returns what was read."""
    text = play(game, "/delve").text
    while game.world.story.delve:
        waiting = game.ruleset.waiting(game.world)
        line = "/soak 0" if waiting else "/end they yield" if game.world.fight else "/delve"
        text += play(
            game,
            "/dice " + "20" * (game.ruleset.name == "fray" and not game.world.story.delve.foes),
            line,
        ).text
    return text


def walk_until_foes(game):
    while not (game.world.story.delve and game.world.story.delve.foes):
        play(game, "/delve")


@pytest.mark.parametrize("rules", ["fray", "fighting-dice"])
def test_a_delve_ends_in_its_prize_and_offers_an_advance(rules):
    game = in_a_line_of_rooms(open_game(rules=rules, seed=3))
    goal = play(game, "/delve").state["story"]["threads"][0]
    prize = game.world.story.delve.prize
    assert "is done" in to_the_end(game)
    assert goal not in game.state["story"]["threads"]
    assert any(prize in c["gear"] for c in game.state["party"])
    sheets = play(game, "/status").text
    assert game.context.offers[0].command.startswith("/advance")
    assert play(game, "/accept", "/status").text != sheets


def test_a_delve_can_be_left_and_entered_again_and_a_night_restocks_it():
    game = in_a_line_of_rooms(new_game(seed=3))
    walk_until_foes(game)
    play(game, "/delve", "/end they run")
    depth = game.world.story.delve.depth
    assert "haven" in refused(game, "/rest haven")
    assert "/delve leave" in refused(game, "/travel Home")
    play(game, "/delve leave", "/dice 6", "/rest night", "/delve", "/delve")
    assert game.world.story.delve.depth == depth
    assert game.world.story.delve.foes


def test_guile_gets_one_try_at_foes_and_flight_spoils_it():
    game = in_a_line_of_rooms(new_game(seed=3))
    walk_until_foes(game)
    play(game, "/dice 20", "Kel: I sneak past them")
    assert not game.world.story.delve.foes
    play(game, "/undo", "/dice 1", "/delve sneak")
    assert "watching" in refused(game, "/delve sneak")
    play(game, "/undo", "/accept", "/dice 20 20", "/flee", "/dice 20", "Kel: I sneak past them")
    assert game.world.story.delve.foes


def test_the_way_on_stays_on_offer_after_a_question():
    game = in_a_line_of_rooms(new_game(seed=3))
    walk_until_foes(game)
    assert play(game, "Are they asleep?", "/accept").state["fight"]


def test_the_ablest_character_tries_a_hazard():
    game = in_a_line_of_rooms(open_game(party="lantern", seed=3))
    walk_until_foes(game)
    assert events(play(game, "/delve sneak"), "tried")[0]["who"] == "Tam"


def test_a_side_way_is_a_gamble_on_a_d6():
    game = in_a_line_of_rooms(new_game(seed=3))
    assert "No side way" in refused(game, "/delve side")
    while "/delve side" not in [offer.command for offer in game.context.offers]:
        play(game, "/end they run" if game.world.fight else "/accept")
    before = game.world.story.delve

    def take(face):
        reply = play(game, f"/dice {face}", f"I {before.side}")
        after = game.world.story.delve
        play(game, "/undo")
        return reply, after

    assert take(1)[1].foes and take(5)[1].weakness
    assert events(take(2)[0], "clock_set") and events(take(3)[0], "found")
    assert take(6)[1].depth == before.depth + 2


@pytest.mark.parametrize("rules", ["fray", "fighting-dice"])
def test_a_rest_in_a_delve_rolls_for_an_encounter_that_starts_no_fight(rules):
    reply = play(in_a_line_of_rooms(open_game(rules=rules, seed=1)), "/dice 1", "/rest night")
    assert events(reply, "encounter_rolled")[0]["met"]
    assert events(reply, "offered") and reply.state["fight"] is None


def test_a_journey_rolls_an_event_for_each_day():
    reply = play(new_game(), "/dice 3 5 2", "/travel Highmoor 3 days")
    assert [leg["result"] for leg in events(reply, "rolled")] == ["quiet", "stranger", "delay"]
    story = reply.state["story"]
    assert (story["place"], story["day"], len(story["people"])) == ("Highmoor", 5, 1)


def test_next_moves_the_world_on_from_its_threads_and_clocks():
    game = new_game()
    play(game, "/scene Town", "/thread The bell", "/clock The flood 50")
    text = " ".join(play(game, "/next").text for _ in range(80))
    assert "That bears on: The bell" in text and "The flood 1/50" in text
    assert game.state["fight"] is None


@pytest.mark.parametrize("rules", ["fray", "fighting-dice"])
def test_a_starship_gets_no_goblins(rules, tmp_path):
    (party := tmp_path / "crew.toml").write_text('[[character]]\nname = "Reyes"\n')
    game = open_game(rules=rules, party=party, premise="A starship.", seed=1)
    assert game.state["story"]["scene"] and game.state["fight"] is None
    lines = ("/next", "I search the lockers", "What is here?", "/rest night") * 10
    text = " ".join(game.play(line).text for line in lines)
    text += play(game, "/delve").text + game.world.story.quest.adventure.model_dump_json()
    assert not FANTASY.search(text.lower())


def test_lines_and_veils_filter_the_tables():
    tables = unsaved(
        Setup(preferences=NarrationPreferences(lines=("Spiders",), veils=("gore",)))
    ).game.context.tables()
    assert "giant spider" in read_folder("story")["foes_fantasy"]
    # The words by which a foe's family is known are never shown.
    shown = tables | {"subjects": None, "fights": tables["fights"] | {"families": None}}
    assert not re.search("spider|blood", str(shown))


@pytest.mark.parametrize("party", ["lone", "veterans"])
def test_the_story_never_offers_a_horde(party):
    game = open_game(party=party, seed=1)
    turn = game.context.new_turn()
    foes = game.context.foes(turn, "easy", "few", "goblin")
    assert sum(foe["standing"] for foe in play(game, f"/fight {foes}").state["foes"]) <= 14


def test_only_a_deed_that_bears_on_a_hazard_gets_past_it():
    game = in_a_line_of_rooms(open_game(party="lone", seed=77))
    while not (game.world.story.delve and game.world.story.delve.obstacle):
        play(game, "/end they run" if game.world.fight else "/delve")
    noun = game.world.story.delve.obstacle.split()[-1]
    play(game, "/dice 20", "I wedge the hatch shut behind me")
    assert game.world.story.delve.obstacle
    play(game, "/dice 20", f"I rig a rope to deal with the {noun}")
    assert not game.world.story.delve.obstacle
    assert not play(game, "I've had enough, I head back outside").state["story"]["delve"]["inside"]
