"""A new party, after one that is down but not dead."""

import pytest

from oracle.play.runner import Paused
from tests.support import new_game, play


@pytest.fixture
def fallen():
    game = new_game(rules="fighting-dice", party="errant")
    names = [hero.name for hero in game.world.party]
    play(game, *(f"/set {name} hp 0" for name in names))
    return game, names


def test_with_nobody_to_ask_they_are_left_alive(fallen):
    game, names = fallen
    assert "left behind, alive" in play(game, "/join Zed").text
    assert [game.world.story.people[name].fate for name in names] == ["alive"] * len(names)


@pytest.mark.parametrize(("choice", "fate"), [(0, "alive"), (1, None), (2, "dead")])
def test_the_player_chooses_what_becomes_of_them(fallen, choice, fate):
    game, names = fallen
    result = game.runner.start("/join Zed")
    while "Down, but alive" not in result.prompt.question:
        result = game.runner.answer(result.token, result.prompt.default)
    assert not isinstance(game.runner.answer(result.token, choice), Paused)
    people = game.world.story.people
    assert {people[name].fate if name in people else None for name in names} == {fate}
    if not fate:
        play(game, "/rest night")
        assert len(game.world.up) == len(names) + 1
