"""A fight is with all who are named, and its lines are taken as they are meant."""

import re
from dataclasses import replace

import pytest

from oracle.engine.arena import Mark
from oracle.rulesets import views
from tests.support import entity, events, play, town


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


def test_a_blow_with_the_pommel_kills_nobody():
    game = town("/fight a bandit (level 1)", "/dice 20", party="lone")
    assert "knocked out" in play(game, "I club him with the pommel.").text


def test_bandages_round_a_stone_heal_nobody():
    assert not events(town("/dice 20").play("Ilse wraps it in bandages."), "healed")


def test_the_status_says_who_is_cornered():
    game = town("/fight an ogre (level 2)")
    mark = Mark("Dunna", "hemmed in", "cornered")
    world = replace(game.world, arena=replace(game.world.arena, marks=(mark,)))
    assert "Dunna is hemmed in, until a stunt makes room." in views._changes(world)


@pytest.mark.parametrize("line", ["I knock him out.", "I punch him.", "Dunna kicks him hard."])
def test_a_blow_at_a_fallen_foe_does_not_land_on_a_friend(line):
    game = town("/npc Osk here", "I give Osk a rope.", "/fight a goblin", "/end")
    assert game.world.story.entities[entity(game, "Osk")["id"]].attitude in ("neutral", "friendly")
    game.play(line)
    assert not game.world.fight


@pytest.mark.parametrize(
    ("line", "wrong"),
    [
        ("I thrust my torch into the cloud of flour.", r"torch (?:holds|is tougher)|off her torch"),
        ("I throw the sluice lever.", r"the throw|lets go too|aim is|ducks?\b"),
    ],
)
def test_a_failure_does_not_mistake_what_a_thing_was_for(line, wrong):
    games = (town("/fight 3 goblins", party="lone", seed=seed) for seed in range(12))
    told = [text for game in games if "Failure\n" in (text := game.play(line).text)]
    assert told and not [text for text in told if re.search(wrong, text)]
