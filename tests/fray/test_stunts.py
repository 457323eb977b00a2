"""A stunt is one deed, which changes the place, and which a later one can build on."""

import pytest

from tests.support import entity, events, new_game, play

YARD = (
    "A yard in Tombstone, with a hay cart, a vat of lamp oil, a piano, a coolant pipe, an iron "
    "chandelier, a well and a blast door."
)


def fight(foes="a troll (FORCE 40, DMG 0), 9 goblins (FORCE 4, DMG 0)", party="lantern", **more):
    game = new_game(party, premise=YARD, **more)
    play(game, f"/fight {foes}")
    return game


def works(game, line):
    reply = play(game, "/dice 20 20", line)
    game.play("/dice off")
    return reply


def ruling(reply):
    (tried,) = events(reply, "tried")
    return tried["ruling"]


def test_the_place_has_what_it_was_said_to_have_by_its_whole_name():
    (staged,) = events(play(new_game(premise=YARD), "/fight a goblin"), "fight_staged")
    assert list(staged["features"]) == [
        "hay cart", "vat of oil", "piano", "coolant pipe", "iron chandelier", "well", "blast door",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("line", "effect", "thing", "state"),
    [
        ("Tam: I shoot the chandelier down on the troll", "damage", "iron chandelier", "broken"),
        ("Tam: I shoot the pipe to fill the yard with steam", "edge", "coolant pipe", "broken"),
        ("Tam: I put an arrow in the vat so that it leaks", "edge", "pool of oil", None),
        ("Dunna: I slam the door on one of the goblins", "damage", "blast door", "closed"),
        ("Dunna: I shove the piano against the door", None, "blast door", "barricaded"),
        ("Dunna: I flip the cart and crouch behind it", "position", "hay cart", "overturned"),
        ("Tam shoots out the lights", "edge", "lights", "unlit"),
    ],
)  # fmt: skip
def test_a_stunt_changes_what_it_names(line, effect, thing, state):
    game = fight()
    assert effect in (None, ruling(works(game, line))["effect"])
    assert list(entity(game, thing)["states"]) == [state] * bool(state)


@pytest.mark.parametrize(
    ("line", "who"),
    [
        ("Dunna runs up the stair and leaps down on the troll, axe first", "Dunna"),
        ("Tam squirts water in the troll's eyes so Dunna can get a clean swing", "Tam"),
        ("Dunna snatches up a plank from the cart and smashes it across his face", "Dunna"),
        ("Tam: I grab a hammer off the anvil and shatter a skull", "Tam"),
        ("Tam: I grab the chandelier and swing out through the door", "Tam"),
        ("While it is busy, Tam shoots the troll", "Tam"),
        ("Ilse lights her lantern and waves it at them, screaming, to scare them away", "Ilse"),
    ],
)
def test_a_line_is_one_deed(line, who):
    (tried,) = events(play(fight(), line), "tried")
    assert tried["who"] == who and tried["text"].endswith(line[-20:])


def test_a_levelled_weapon_is_part_of_the_demand():
    reply = play(fight("2 goblins"), "Dunna levels her axe and tells them to drop their weapons")
    assert ruling(reply)["terms"] == "surrender" and not events(reply, "foes_hit")


def test_a_fire_that_was_set_helps_a_later_stunt_until_it_is_put_out():
    game = fight()
    works(game, "Ilse: I set the cart alight")
    assert (
        "cart is burning, which helps" in play(game, "Dunna: I shove a goblin into the flames").text
    )
    works(game, "Tam: I beat out the fire")
    assert "burning" not in entity(game, "hay cart")["states"]


def test_a_pronoun_means_the_crowd_or_the_foe_in_hand():
    game = fight()
    assert ruling(play(game, "Tam: I shoot the nearest one"))["target"] == "goblin"
    works(game, "Ilse: I trip a goblin")
    assert ruling(play(game, "Dunna: I chop his head off"))["target"] == "goblin"


def test_a_deed_after_everyone_has_acted_is_for_the_next_round():
    game = fight(party="lone")
    play(game, "I stab the troll")
    kinds = [event["type"] for event in play(game, "I trip the troll").events]
    assert kinds.index("round_ended") < kinds.index("tried")


@pytest.mark.parametrize(
    ("line", "causes"),
    [
        ("I grab a goblin and throw him over the cart", ("twists free", "steps neatly", "a grip")),
        ("I set the cart alight", ("will not take", "smoulders")),
        ("I smash the pipe", ("holds", "glances off", "tougher")),
    ],
)
def test_a_failure_follows_from_the_deed(line, causes):
    text = play(fight(), "/dice 1", f"Dunna: {line}").text
    assert any(cause in text for cause in causes), text


@pytest.mark.parametrize(
    "line", ["Dunna presses a rag to Ilse's wound", "Ilse touches her lantern to the cart"]
)
def test_a_deed_is_not_taken_for_terms(line):
    assert ruling(play(fight(), line))["effect"] != "parley"


@pytest.mark.parametrize(
    "line", ["I shove a goblin into the well", "I tell them to lay down their arms"]
)
def test_a_bow_is_no_help_with_what_needs_none(line):
    assert ruling(play(fight("2 goblins"), f"Tam: {line}"))["skill"] != "Archer"


def test_someone_from_the_story_joins_with_a_tag():
    game = new_game()
    play(game, "/npc Bram: a wrestler", "/join Bram", "/fight 2 goblins")
    assert ruling(play(game, "Bram: I throw a goblin across the room"))["skill"] == "Wrestler"


def test_a_knockout_is_a_blow():
    reply = play(fight("2 goblins"), "Dunna: I knock the last one out with my axe")
    assert ruling(reply)["effect"] == "damage"
