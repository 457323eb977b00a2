import re

import pytest

from oracle.game import open_game
from oracle.game.setup import Setup, unsaved
from oracle.gm.protocol import NarrationPreferences
from oracle.shipped import read_folder
from tests.support import events, new_game, play

FANTASY = re.compile(
    r"\b(goblin|troll|orc|norker|wizard|spell|sword|dragon|elf|ghoul|silver|witch)"
)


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
