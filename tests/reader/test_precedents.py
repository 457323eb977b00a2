import pytest

from oracle.gm.house.precedents import recall

TRIP = {"effect": "edge", "skill": "Cook", "target": None}
SHOT = {"effect": "damage", "skill": "Archer", "target": "troll"}
PAST = [
    ("Wren", "I throw flour on the floor", TRIP),
    ("Wren", "I loose a long black barbed arrow at the troll", SHOT),
]


@pytest.mark.parametrize(
    "text",
    ["throw flour on the floor", "Wren throws some flour over the floor!", "I try to thorw flour"],
)
def test_a_deed_much_like_an_earlier_one_gets_its_ruling(text):
    assert recall(PAST, "Wren", text) == TRIP


@pytest.mark.parametrize(
    "text",
    [
        "I sweep flour off the floor",
        "I throw a knife",
        "I don't throw flour on the floor, I run",
        "I loose a long black barbed arrow at the goblin",
        "",
    ],
)
def test_another_deed_or_target_does_not(text):
    assert recall(PAST, "Wren", text) is None


def test_a_precedent_holds_for_one_character():
    assert recall(PAST, "Tam", "I throw flour on the floor") is None


def test_the_latest_choice_wins():
    later = {"effect": "position"}
    past = [*PAST, ("Wren", "throw flour on the floor", later)]
    assert recall(past, "Wren", "I throw flour on the floor") == later
