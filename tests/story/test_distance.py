"""Days of country lie between places, whatever happens at either end."""

import pytest

from oracle.game import open_game
from tests.support import events, new_game, play

PREMISE = "Brack is a town with a mill and a market. The mine is three days to the north."
PARTIES = [("fray", "lantern"), ("fighting-dice", "bridge")]


def split(rules, party, place, **options):
    game = open_game(rules=rules, party=party, seed=3, premise=PREMISE, **options)
    names = [character.name for character in game.world.party]
    play(game, "We go to the mill", f"{names[0]} waits here", f"{names[1]}: we go to the {place}")
    return game, names


@pytest.mark.parametrize(("rules", "party"), PARTIES)
def test_someone_days_away_has_no_part_in_a_fight(rules, party):
    game, names = split(rules, party, "mine")
    play(game, "/fight easy goblin")
    assert [character.name for character in game.world.party] == names[1:]
    for line in (f"{names[0]}: I attack a goblin", f"{names[0]} shoots a goblin"):
        assert "days away" in game.play(line).text
    play(game, "/end")
    story = game.world.story
    assert [character.name for character in game.world.party] == names
    assert story.entities[story.party[names[0]]].at == "mill"


@pytest.mark.parametrize(("rules", "party"), PARTIES)
def test_someone_across_town_comes_running(rules, party):
    game, names = split(rules, party, "market")
    assert f"{names[0]} comes running" in game.play("/fight easy goblin").text


@pytest.mark.parametrize(("rules", "party"), PARTIES)
def test_whoever_is_days_away_survives_a_resume_in_the_fight(rules, party, tmp_path):
    game, names = split(rules, party, "mine", sessions=tmp_path, name="far")
    with game:
        play(game, "/fight easy goblin")
    with open_game(sessions=tmp_path, name="far") as game:
        play(game, "/end")
        assert [character.name for character in game.world.party] == names


def test_a_find_on_the_road_is_carried_and_not_found_at_the_far_end():
    game = new_game("lone", premise=PREMISE)
    had = len(game.world.party[0].gear)
    reply = play(game, "/dice 6 3 3", "I travel to the mine")
    assert events(reply, "found") and len(game.world.party[0].gear) == had + 1


def test_asking_what_is_next_does_not_put_off_the_worlds_own_moves():
    game = new_game("lone", premise=f"{PREMISE} The Guild plans to take the market.")
    lines = ["I wait", "/next"] * 7
    unasked = (game.play(line) for line in lines[:13])
    moves = [events(reply, "stirred") for reply in unasked]
    assert any(move for move, line in zip(moves, lines, strict=False) if line != "/next")


@pytest.mark.parametrize(
    "line",
    ["I go to the mill and sleep for five days.", "I head to the mill and wait for five days"],
)
def test_a_long_stay_is_no_long_way(line):
    game = new_game("lone", premise=PREMISE)
    assert "On the way" not in play(game, line).text
    assert game.world.story.here == "mill" and game.world.story.day > 1
