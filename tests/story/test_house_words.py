import pytest

from oracle.gm.house import grammar
from tests.support import new_game, play


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("I go to the bar and order a drink", "goes to the bar and orders a drink"),
        ("I try the handle", "tries the handle"),
        ("I scratch my initials into the wall", "scratches their initials into the wall"),
        ("I man the oars", "mans the oars"),
        ("Kel watches the road", "watches the road"),
        ("I buy bread and cheese", ""),
        ("I was there", ""),
    ],
)
def test_a_deed_is_told_in_the_players_words_only_where_that_is_safe(text, told):
    assert grammar.does(text, "Kel") == told


def test_a_climb_is_told_as_a_climb():
    text = play(new_game(), "/dice 1", "Kel: I climb the cliff").text
    assert "hold" in text or "foot" in text


def test_a_hundred_tries_of_one_kind_are_not_told_alike():
    game = new_game()
    for _ in range(100):
        play(game, "Kel: I sneak along the wall")
    told = [played.prose.split(". ")[0] for played in game.session.history.turns[1:]]
    assert all(line not in told[max(at - 10, 0) : at] for at, line in enumerate(told))
