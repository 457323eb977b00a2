"""However a span of time is put, the calendar keeps up with it."""

import pytest

from oracle.interpret import spans
from tests.support import new_game, play

TOWN = "Saltby is a harbour town with a tavern called the Anchor. I have 26 silver."


@pytest.mark.parametrize(
    ("line", "days"),
    [
        ("I spend three days whittling by the fire.", 3),
        ("I kill a couple of days mending nets.", 2),
        ("We while away the next five days playing cards", 5),
        ("I practise with my sword for a week.", 7),
        ("I watch the harbour for two nights.", 2),
        ("I let ten more days go by", 10),
        ("We stay at the inn for four nights.", 4),
        ("> A fortnight slips by.", 14),
        ("> After several days, the rain stops.", 3),
        ("> The wreck came ashore two days ago.", 0),
        ("> Three days' ride is a long way.", 0),
        ("I practise all afternoon.", 0),
        ("I rent a room for three nights.", 0),
        ("I promise to be back in two days.", 0),
    ],
)
def test_days_pass_as_the_line_says(line, days):
    game = new_game(party="lone", premise=TOWN)
    play(game, "I go to the Anchor", line)
    assert game.world.story.day == 1 + days


@pytest.mark.parametrize(
    ("words", "days"),
    [("within a few days", 3), ("two more weeks", 14), ("by tomorrow", 1), ("the night watch", 0)],
)
def test_a_term_is_counted_in_days(words, days):
    assert spans.days_in(words) == days


@pytest.mark.parametrize(
    ("sentence", "place", "days"),
    [
        ("A witch lives in the fen, a day to the east.", "the fen", 1),
        ("The glacier is three days' walk north.", "the glacier", 3),
        ("Orlop lies a week away by sea.", "Orlop", 7),
    ],
)
def test_whatever_the_premise_puts_days_off_takes_so_long_to_reach(sentence, place, days):
    game = new_game(party="lone", premise=f"{TOWN} {sentence}")
    play(game, f"/dice {'4 ' * days}", f"I go to {place}")
    assert game.world.story.day == 1 + days


def test_no_foes_come_up_the_stairs_of_an_inn():
    game = new_game(party="lone", premise=TOWN)
    reply = play(game, "I go to the Anchor", "/dice 1", "/rest night")
    assert "Something breaks the rest" in reply.text and "Coming closer" not in reply.text


GALLOWS = f"{TOWN} My friend Osk has been arrested. Reeve Calloway wants to hang him in five days."


def test_a_plan_with_a_term_comes_to_pass_on_its_day_and_no_sooner():
    game = new_game(party="lone", premise=GALLOWS)
    play(game, *["/next"] * 12, "I wait four days")
    [clock] = [c for c in game.world.story.clocks.values() if c.due]
    assert clock.name == "Reeve Calloway's plan to hang Osk on day 6"
    assert "It has come to pass" in play(game, "I wait a day").text


def test_whoever_the_premise_has_arrested_is_in_the_gaol():
    game = new_game(party="lone", premise=GALLOWS)
    assert "Osk is here, captive" in play(game, "I go to the gaol").text


def test_time_that_is_asked_for_does_not_pass():
    game = new_game(party="lone", premise=TOWN)
    play(game, "I send the bank a note asking for two more weeks.")
    assert game.world.story.day == 1


@pytest.mark.parametrize("when", ["That night", "After dark,", "At dusk,"])
def test_an_hour_that_opens_a_line_is_said_to_nobody(when):
    game = new_game(party="lone", premise=TOWN)
    reply = play(game, "I go to the Anchor", f"{when} I break into the strongroom.")
    assert "say" not in [step["kind"] for step in reply.steps]
