"""Everyday lines about places, people and things, which are easy to misread."""

import re

import pytest

from oracle.story import moves
from oracle.world import sorts
from tests.support import entity, play, town


@pytest.mark.parametrize(
    ("premise", "terrain"),
    [
        ("Thornfield is a border village with a forge and an alehouse.", "town"),
        ("The Eel is a tavern in a harbour city.", "tavern"),
    ],
)
def test_a_place_is_what_it_is_first_called(premise, terrain):
    assert town("/fight 2 goblins", premise=premise).world.arena.terrain == terrain


@pytest.mark.parametrize(
    "line",
    [
        "Edda, if I stop the raiders, will you pay me 30 silver?",
        "Edda, would you pay us 30 silver to guard the mine?",
    ],
)
def test_a_fee_that_is_asked_for_is_not_offered(line):
    game = town("/npc Edda here", "Hello, Edda.", "/dice 20")
    assert "pay Edda" not in game.play(line).text
    assert [each.creditor for each in game.world.story.promises.values()] == ["party"]


@pytest.mark.parametrize(
    "line", ["Have we stopped the plan?", "Has Tam ever seen a crossbow?", "Have I paid the toll?"]
)
def test_what_has_been_done_is_not_looked_for_in_the_pack(line):
    assert "/inventory" not in town().play(line).text


@pytest.mark.parametrize(
    "told",
    [
        "Sheriff Boone has locked up our friend Clem.",
        "Sheriff Boone has arrested Clem.",
        "Clem was jailed by Sheriff Boone.",
    ],
)
def test_the_gaoler_is_not_the_prisoner(told):
    people = town(premise=f"Dry Fork is a town with a jail. {told}").world.story.people
    assert [name for name, person in people.items() if person.is_("captive")] == ["Clem"]


def test_a_lock_is_no_set_of_lockpicks():
    game = town()
    game.play("Dunna smashes the lock off with her axe.")
    assert "broken" not in entity(game, "lockpicks")["states"]


def test_a_way_through_a_gate_leads_to_what_lies_beyond():
    game = town("We go through the iron gate into the king's tomb.")
    assert game.world.story.place == "The king's tomb"


def test_someone_who_is_sought_at_a_place_is_found_there():
    game = town(
        "We go to the inn and find Zafar.", premise="Harl is a town with an inn. Zafar owes us."
    )
    assert game.world.story.place == "The Inn"


@pytest.mark.parametrize("more", ["another week", "three more days"])
def test_more_time_that_is_granted_moves_the_day(more):
    game = town(
        '"Hello, Agnes."', premise="Harl is a town. I owe Agnes 20 silver, due in five days."
    )
    [before] = game.world.story.promises.values()
    play(game, "/dice 20", f"Agnes, would you give me {more} if I hauled barrels for you?")
    assert game.world.story.promises[before.id].due > before.due


def test_sanctuary_is_not_carried():
    assert not entity(town("I claim sanctuary."), "sanctuary")


def test_a_key_is_tried_on_a_lock_that_has_none_on_record():
    game = town("> A locked chest and a key are here.", "I take the key.", "/dice 20")
    play(game, "I unlock the chest.")
    assert "locked" not in entity(game, "chest")["states"]


def test_a_night_that_ends_a_line_is_slept():
    assert town("We bandage up and rest until dawn.").world.story.day == 2


@pytest.mark.parametrize(
    ("line", "place"),
    [
        ("We go to the stone circle at moonrise.", "The stone circle"),
        ("We head for the iron foundry.", "The iron foundry"),
        ("We walk to the inn tonight.", "The Inn"),
    ],
)
def test_a_name_runs_on_to_its_noun(line, place):
    assert town(line).world.story.place == place


@pytest.mark.parametrize(
    ("answer", "is_quoted"),
    [("She cries and admits it.", False), ("He was here at noon.", True), ("I took it.", True)],
)
def test_an_answer_that_tells_of_the_speaker_is_not_put_in_their_mouth(answer, is_quoted):
    game = town("> Polly, a maid, is here. She is pale.", "Polly, what happened to the necklace?")
    assert ("“" in play(game, f"/answer {answer}").text) == is_quoted


def test_whoever_is_heard_of_is_not_in_the_room():
    game = town("We go to the inn.", "/dice 20", "I look for gossip.")
    play(game, "/answer There are six bandits under a woman called Red Hanne.")
    assert game.world.story.people["Red Hanne"].at == ""


def test_a_prisoner_who_is_handed_over_stays_behind():
    game = town("> Silas, a thief, is here.", "/dice 20 20 20", "I hand Silas to the police.")
    assert not entity(game, "Silas")["states"]


@pytest.mark.parametrize(
    "line",
    ["I sell him the rope for 2 silver.", "I sell Pell my rope.", "Maren sells Pell the rope."],
)
def test_a_buyer_may_be_named_before_the_ware(line):
    game = town("/npc Pell here", line, party="lone")
    assert entity(game, "rope")["at"] == entity(game, "Pell")["id"]


@pytest.mark.parametrize("line", ["I sell the innkeeper a goat.", "I sell Pell my goat."])
def test_a_buyer_is_no_part_of_a_ware_that_is_lacking(line):
    told = town("/npc Pell here", party="lone").play(line).text
    assert re.search(r"carrying the goat\.", told)


@pytest.mark.parametrize(
    ("line", "is_kept"),
    [
        ("I put my sword away.", True),
        ("I put away the longsword.", True),
        ("I throw my sword away.", False),
        ("I drop the sword.", False),
    ],
)
def test_a_longsword_is_a_sword_and_is_kept_when_it_is_put_away(line, is_kept):
    game = town(party="lone")
    assert not game.play(line).error
    assert ("longsword" in game.play("/inventory").text) == is_kept


@pytest.mark.parametrize("tool", ["windlass", "bread peel", "hay rake"])
def test_a_tool_is_nobody(tool):
    game = town(f"> A hut with a big {tool} and a stove.")
    assert entity(game, f"big {tool}")["kind"] == "thing"


def test_an_animal_sends_no_word():
    game = town("> A path with a skittish mule.", "We go to the inn.")
    assert entity(game, "skittish mule")["at"] != game.world.story.here
    assert not moves._at_large(game.world.story)


@pytest.mark.parametrize(
    ("name", "burns"),
    [
        ("stone coffin", False),
        ("iron gate", False),
        ("oak coffin", True),
        ("iron flask of oil", True),
    ],
)
def test_what_a_thing_is_made_of_says_whether_it_burns(name, burns):
    assert ("burns" in sorts.traits_of(name)) == burns
