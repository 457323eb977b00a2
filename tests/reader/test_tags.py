import pytest

from oracle.engine.reading import Deed
from oracle.gm.house.reader import read

OTHERS = ("Cook", "Swimming", "Law")


def tag_for(text, *tags, foes=(), gear=(), forced=False):
    return read(Deed(text, "Wren", tags, gear, (), foes, forced=forced)).tag


@pytest.mark.parametrize(
    ("text", "tag"),
    [
        ("I pick the lock", "Cat Burglar"),
        ("I brew a remedy for the fever", "Hedge Witch"),
        ("I dissect the larva", "Xenobiology"),
        ("I get into their mainframe", "Netrunner"),
        ("I follow the hoofprints", "Trakcer"),
        ("I blow a glass flask", "Glassblower"),
        ("I fold a zorble", "Zorble Folding"),
        ("I study the galaxy", "Cosmology"),
    ],
)
def test_a_tag_fits_by_craft_root_or_meaning(text, tag):
    assert tag_for(text, *OTHERS, tag) == tag


def test_no_tag_is_given_where_none_fits():
    assert tag_for("I pick the lock", *OTHERS) is None


def test_a_specialist_beats_a_jack_of_all_trades():
    assert tag_for("I climb the cliff", "Thief", "Climbing") == "Climbing"


def test_gear_decides_an_attack_that_names_no_means():
    tags, troll = ("Archer", "Axeman"), ("troll",)
    assert tag_for("I kill the troll", *tags, foes=troll, gear=("bow",)) == "Archer"
    assert tag_for("I kill the troll", *tags, foes=troll, gear=("axe",)) == "Axeman"


def test_schools_of_magic_are_told_apart():
    tags, troll = ("Healing Magic", "Fire Magic"), ("troll",)
    assert tag_for("I cast a fireball at the troll", *tags, foes=troll) == "Fire Magic"
    assert tag_for("I cast a spell to close my wound", *tags, foes=troll) == "Healing Magic"


@pytest.mark.parametrize(
    ("peril", "tag"),
    [
        ("resist nausea", "Strong Stomach"),
        ("resist fear", "Iron Will"),
        ("resist enchantment", "Iron Will"),
        ("notice the ambush and dodge", "Keen Eyes"),
        ("run away and escape", "Fleet of Foot"),
    ],
)
def test_a_forced_roll_takes_only_a_tag_that_fits(peril, tag):
    useless = ("Swordsman", "Courtier", "Archer", "Lore", "Healing Magic", "Cook", "Climbing")
    assert tag_for(peril, *useless, forced=True) is None
    assert tag_for(peril, *useless, tag) == tag


def test_the_reader_is_unsure_when_it_has_to_guess():
    def sure(text, *tags):
        return read(Deed(text, "Wren", tags, foes=("troll",))).sure

    assert sure("I shoot the troll", "Archer", "Cook")
    assert not sure("I shoot the troll", "Archer", "Bowman")
    assert not sure("I do the thing we discussed", "Archer", "Cook")


@pytest.mark.parametrize(
    ("text", "tag"),
    [("I scorch it with white fire", "Sun Priest"), ("I call down lightning", "Storm Cleric")],
)
def test_a_priest_has_the_school_of_their_god(text, tag):
    assert tag_for(text, *OTHERS, tag, foes=("troll",)) == tag
