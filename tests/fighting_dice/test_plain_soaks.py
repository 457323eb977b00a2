"""A soak can be answered in plain words."""

import pytest

from tests.support import new_game, play


@pytest.mark.parametrize(
    ("line", "count"),
    [
        ("She just takes the hit.", 0),
        ("take it on the chin", 0),
        ("no dice", 0),
        ("block it with one die", 1),
        ("I parry with 2 FD", 2),
        ("Maud soaks with 3", 3),
        ("use all my dice", 4),
    ],
)
def test_it_is_the_same_as_the_command(line, count):
    games = [new_game("bridge", rules="fighting-dice") for _ in range(2)]
    for game, answer in zip(games, (line, f"/soak {count}"), strict=True):
        play(game, "/fight 3 bandits", "/dice 1 6", "Maud stabs a bandit", answer)
    assert games[0].world == games[1].world
