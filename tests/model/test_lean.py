"""Which of a weak model's picks stand, in real games."""

import json
from dataclasses import replace

import pytest

from oracle.actions.context import Risk
from oracle.game.evaluate import read_cases, run
from oracle.game.ruling import rule
from oracle.game.setup import Setup, unsaved
from oracle.gm.model.settings import ModelSettings
from oracle.gm.protocol import Answer
from oracle.play import rolls
from tests.model.server import Error
from tests.support import PLAYTEST, play

FOES = "a troll, 4 goblins"


def lean_setup(server, foes=None):
    return Setup(party=str(PLAYTEST), foes=foes, model=ModelSettings("m", server.url, style="lean"))


def picks(effect, skill="none", target="none"):
    return json.dumps({"effect": effect, "skill": skill, "target": target})


@pytest.fixture
def ruled(server):
    def ask(line, *replies, foes=FOES):
        game = unsaved(lean_setup(server, foes)).game
        server.requests.clear()  # The fight's opening has been narrated.
        server.script(*replies)
        return rule(game, line).answer

    return ask


def choices(ruling):
    return ruling.effect, ruling.skill, ruling.target, ruling.difficulty


def test_only_tag_target_and_effect_are_asked_for(server, ruled):
    answer = ruled("Yulus: I shoot the troll", picks("damage", "Archer", "troll"))
    [request] = server.requests
    assert request.schema["required"] == ["skill", "target", "effect"]
    assert (answer.by, *choices(answer.proposal)) == (
        "model", "damage", "Archer", "troll", "normal",
    )  # fmt: skip


def test_a_lean_feint_aimed_at_the_foe_is_still_rolled(ruled):
    answer = ruled("I do the zorble", picks("edge", target="troll"))
    assert (answer.by, *choices(answer.proposal)) == ("model", "edge", None, "Ardvan", "normal")


def test_the_model_decides_what_the_house_gm_cannot_read(ruled):
    answer = ruled("Osk: I do the zorble", picks("damage", "Lore", "goblin"))
    assert choices(answer.proposal) == ("damage", "Lore", "goblin", "normal")


def test_its_tag_fills_a_gap(ruled):
    answer = ruled("I do the zorble", picks("story", "Courtier"), foes=None)
    assert choices(answer.proposal) == ("story", "Courtier", None, "normal")


@pytest.mark.parametrize("reply", [picks("position"), picks("edge", "Woodsman", "goblin")])
def test_it_does_not_overturn_plain_words(ruled, reply):
    answer = ruled("Yulus: I shoot the troll", reply)
    assert choices(answer.proposal) == ("damage", "Archer", "troll", "normal")


def test_it_gives_no_tag_for_a_known_craft_that_the_character_lacks(ruled):
    answer = ruled("I swim the moat", picks("story", "Courtier"), foes=None)
    assert answer.proposal.skill is None


def test_another_tag_is_offered_even_where_the_house_gm_is_sure(ruled):
    answer = ruled("Yulus: I shoot the troll", picks("edge", "Woodsman"))
    assert not answer.sure
    assert choices(answer.others[0]) == ("damage", "Woodsman", "troll", "normal")


def test_it_cannot_make_the_impossible_possible(ruled):
    answer = ruled("Koth: I cast a fireball", picks("spread", "Ok shot"))
    assert answer.proposal.difficulty == "impossible"


def test_in_doubt_its_effect_is_offered_and_agreement_settles_it(server, ruled):
    line = "Osk: I roll aside and strike"
    house = rule(unsaved(Setup(party=str(PLAYTEST), foes=FOES)).game, line).answer
    assert not house.sure
    differs = ruled(line, picks("withdraw"))
    assert (differs.proposal, differs.sure) == (house.proposal, False)
    assert differs.others[0].effect == "withdraw"
    assert ruled(line, picks(house.proposal.effect, house.proposal.skill or "none")).sure


def test_a_target_who_is_in_no_list_is_no_fault(server, ruled):
    answer = ruled("I wave at the ferryman", picks("Story", target="the ferryman"), foes=None)
    assert (answer.by, len(server.requests)) == ("model", 1)


@pytest.mark.parametrize("reply", [picks("damage", "Wizard"), picks("damage", "Archer", "moon")])
def test_a_pick_that_is_not_on_the_menu_goes_back_once(server, ruled, reply):
    answer = ruled("Yulus: I shoot the troll", reply, reply)
    assert (answer.by, len(server.requests)) == ("house", 2)
    assert "choose one of" in server.requests[1].text


def test_the_players_own_ruling_is_followed_with_no_request(server):
    game = unsaved(lean_setup(server)).game
    first = rule(game, "I do the zorble")
    own = Answer(first.answer.proposal.model_copy(update={"difficulty": "hard"}), "player")
    game.take_turn(
        "zorble",
        lambda turn: rolls.carry_out(
            game.context, turn, Risk(first.deed.actor, first.deed.text), own
        ),
    )
    server.requests.clear()
    assert rule(game, "I do the zorble").answer.proposal.difficulty == "hard"
    assert not server.requests


def test_eval_counts_only_a_failure_as_a_fallback(server, tmp_path):
    cases = tmp_path / "cases.jsonl"
    cases.write_text('{"text": "I climb the wall", "effect": ["story"]}\n' * 2)
    server.script(picks("story"), Error(500))
    results = run(lean_setup(server), read_cases([cases]))
    assert [result.fell_back for result in results] == [False, True]


@pytest.mark.parametrize("effect", ["fight", "other"])
def test_under_fighting_dice_it_settles_words_that_can_be_taken_either_way(server, effect):
    setup = replace(lean_setup(server, "a wolf (HD 1)"), party=None, rules="fighting-dice")
    game = unsaved(setup).game
    server.script(picks(effect, target="wolf"))
    answer = rule(game, "I dodge and lash out").answer
    assert (answer.by, answer.proposal.effect) == ("model", effect)


def test_a_lean_narration_is_not_shown_earlier_prose(server):
    setup = Setup(party=str(PLAYTEST), model=ModelSettings("m", server.url, style="lean"))
    game = unsaved(setup).game
    play(game, "/npc Mara: keeps the ferry", "> The heron has left the reeds.")
    play(game, "/act Koth story automatic", "@ I wave at Mara")
    assert "keeps the ferry" in server.requests[-1].text
    assert "heron" not in server.requests[-1].text


def test_a_failed_try_is_told_by_the_house_gm(server):
    setup = Setup(party=str(PLAYTEST), model=ModelSettings("m", server.url, style="lean"))
    game = unsaved(setup).game
    server.script("The lock springs open.")
    assert "springs" not in play(game, "/dice 1", "/act Koth story hard").text
    assert "springs" in play(game, "/dice 20", "/act Koth story hard").text
