import pytest

from oracle.engine.reading import Deed
from oracle.gm.house.reader import read


def in_a_fight(text, foes=("goblin", "fire fiend", "troll")):
    gear = ("longbow", "longsword")
    return read(Deed(text, "Wren", ("Archer", "Field Medic"), gear, ("Ash", "Old Tam"), foes))


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("I keep swinging", "brawl"),
        ("attack", "brawl"),
        ("Wren shoots the troll", "strike"),
        ("a quick thrust at the troll", "strike"),
        ("I defenestrate the troll", "strike"),
        ("shoot one of the goblins", "strike"),
        ("shoot the goblins", "sweep"),
        ("I trip the troll", "trick"),
        ("I cover Ash", "aid"),
        ("I take cover", "vantage"),
        ("I back away", "retreat"),
        ("I rejoin the fight", "engage"),
        ("leave the troll to me", "challenge"),
        ("I bind Tam's wound", "heal"),
        ("I beat out the flames", "douse"),
        ("I roar to scare them off", "scare"),
        ("I offer a truce", "parley"),
        ("I pick the lock", "other"),
    ],
)
def test_each_intent_is_read(text, intent):
    assert in_a_fight(text).intents[0] == intent


@pytest.mark.parametrize(
    "text",
    [
        "I don't shoot, I just run",
        "I don’t shoot or stab the troll, I run",
        "instead of shooting the troll I run",
        "I fall back so I can shoot the troll later",
    ],
)
def test_what_is_not_done_now_is_not_the_deed(text):
    reading = in_a_fight(text)
    assert (reading.intents[0], reading.tag) == ("retreat", None)


@pytest.mark.parametrize(
    ("text", "foe"),
    [
        ("shoot teh trol", "troll"),
        ("I fire at a goblin", "goblin"),
        ("shoot the fiend", "fire fiend"),
        ("shoot the gobbo", "goblin"),
        ("shoot the big one", "troll"),
        ("I dodge the troll and stab a goblin", "goblin"),
        ("you take the goblins, the troll is mine", "troll"),
        ("I fire", None),
    ],
)
def test_the_foe_is_the_one_aimed_at(text, foe):
    assert in_a_fight(text).foe == foe


def test_foes_that_share_a_word_are_told_apart():
    orcs = ("orc", "orc chief")
    assert in_a_fight("shoot the orc chief", orcs).foe == "orc chief"
    assert in_a_fight("shoot an orc", orcs).foe == "orc"


def test_help_goes_to_whoever_is_named():
    assert in_a_fight("I bandage Tam").ally == "Old Tam"
    assert in_a_fight("I bind my wound").ally == "Wren"
    assert in_a_fight("I rally everyone").everyone
    assert not in_a_fight("I rally Ash").everyone


def test_the_item_is_the_one_named_or_called_for():
    assert in_a_fight("I hit the troll with my sword").item == "longsword"
    assert in_a_fight("I put an arrow in the troll").item == "longbow"
    assert in_a_fight("I back away").item is None
