"""A fight is with all who are named, where the party is, and money goes the way that was asked."""

import pytest

from oracle.game import open_game
from tests.support import entity, events, play


def town(*lines, **options):
    options = {"party": "lantern", "premise": "Harl is a town with an inn."} | options
    game = open_game(seed=1, **options)
    for line in lines:
        play(game, line)
    return game


def foes(game):
    return game.ruleset.foes(game.world)


@pytest.mark.parametrize(
    ("line", "counts"),
    [
        ("We attack Rask and his three thugs!", [1, 3]),
        ("I attack Snagtooth and his four goblins.", [1, 4]),
        ("I charge the ogre and the two wolves.", [1, 2]),
    ],
)
def test_every_foe_who_is_named_is_fought(line, counts):
    assert sorted(foes(town("/npc Rask here", line)).values()) == counts


def test_to_go_for_the_nearest_of_three_is_to_fight_three():
    game = town("> Three thugs guard the door.", "I swing my axe at the nearest thug.")
    assert sum(foes(game).values()) == 3


def test_a_blow_at_a_fallen_foe_does_not_land_on_a_bystander():
    game = town("/npc Bex here", "/fight a goblin", "/end")
    game.play("Ilse cracks him over the head with her staff.")
    assert not game.world.fight


@pytest.mark.parametrize("line", ["Col, hit him from behind!", '"Col, grab his arms!"'])
def test_an_order_to_a_bystander_is_nobodys_stunt(line):
    reply = town("/npc Col here", "/fight an ogre (level 4)").play(line)
    assert "not one of the party" in reply.text and not events(reply, "tried")


def test_drawing_a_weapon_takes_no_roll_in_a_fight():
    game = town("/fight a troll (HD 3)", rules="fighting-dice", party="bridge")
    assert not events(game.play("Maud draws her silver dagger."), "tried")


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


def test_a_threat_that_cannot_rout_says_so_and_is_not_as_hard():
    game = town("/fight 6 orcs (level 3)", "/dice 20")
    text = game.play('Tam aims his bow at the powder keg: "Back off or we all die!"').text
    assert "will not run" in text and "rattled" in text and "Hard" not in text


def test_terms_are_heard_without_another_round():
    game = town("/fight 3 goblins", "I trip a goblin.", party="lone")
    reply = game.play("I threaten to burn them all unless they surrender.")
    assert events(reply, "tried") and not events(reply, "round_ended")


def test_a_net_that_is_cast_is_no_spell():
    game = town("/fight 3 goblins", "/dice 1", party="lone")
    text = game.play("Maren casts the eel net over the goblins.").text
    assert "Failure" in text and not any(word in text for word in ("power", "words", "effort"))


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


def test_a_blow_with_the_pommel_kills_nobody():
    game = town("/fight a bandit (level 1)", "/dice 20", party="lone")
    assert "knocked out" in play(game, "I club him with the pommel.").text


def test_bandages_round_a_stone_heal_nobody():
    assert not events(town("/dice 20").play("Ilse wraps it in bandages."), "healed")
