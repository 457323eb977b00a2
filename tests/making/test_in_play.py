from dataclasses import replace

import pytest

from oracle.engine.errors import Refusal
from oracle.game import open_game
from oracle.game.setup import Setup, open_session
from oracle.play.screen import Screen
from oracle.store.folder import Files
from oracle.story.adventure.making.casting import KINDS
from oracle.world import reach
from scripts.adventures import wander
from tests.making.test_making import PORT
from tests.support import events, play, refused

RULES = ["fray", "fighting-dice"]


def settle(game):
    while game.world.fight:
        play(game, "/soak 0" if game.ruleset.waiting(game.world) else "/end they yield")


def adventure_of(game):
    return game.world.story.quest.adventure


def names_in(game):
    return {person.name for person in adventure_of(game).person.values()}


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("kind", KINDS)
def test_picking_among_the_options_reaches_an_ending(kind, rules):
    assert wander(kind, rules, seed=1).ending


@pytest.mark.parametrize("rules", RULES)
def test_delve_again_and_again_comes_out_with_the_prize(rules):
    game = open_game(rules=rules, seed=3)
    assert play(game, "/delve").state["story"]["delve"]["depth"] == 0
    for _ in range(40):
        if game.world.story.questing:
            play(game, "/delve")
            settle(game)
    assert game.state["story"]["adventure"]["won"]
    assert game.state["story"]["delve"] is None
    assert any(adventure_of(game).thing["prize"].name in c["gear"] for c in game.state["party"])
    assert game.context.offers[0].command.startswith("/advance")


def test_a_delve_can_be_left_for_a_haven_and_entered_again(tmp_path):
    with open_game("down", sessions=tmp_path, seed=3) as game:
        play(game, "/delve", "/delve")
        assert "haven" in refused(game, "/rest haven")
        assert not play(game, "/delve leave").state["story"]["delve"]["inside"]
        play(game, "/travel Home", "/rest haven")
    with open_game("down", sessions=tmp_path) as game:
        delve = play(game, "we go back into the dungeon").state["story"]["delve"]
        assert (delve["inside"], delve["depth"], game.world.story.quest.time) == (True, 1, 0)


def test_foes_that_were_crept_past_need_not_be_fought():
    game = open_game(seed=3)
    play(game, "/delve")
    assert "No foes" in refused(game, "/delve sneak")
    while not any(
        line.startswith("sneak past the") for line in game.state["story"]["adventure"]["options"]
    ):
        play(game, "/delve")
    reply = play(game, "/dice 20", "/delve sneak")
    assert events(reply, "tried")
    assert not any(
        line.startswith("fight") for line in reply.state["story"]["adventure"]["options"]
    )


def test_a_new_delve_is_not_the_last_one_again():
    game = open_game(seed=5)
    play(game, "/delve")
    for _ in range(4):
        before = {place.name for place in adventure_of(game).place.values()}
        play(game, "/delve new")
        assert before & {place.name for place in adventure_of(game).place.values()} == {
            "The Way In"
        }


def test_the_casting_is_shown_and_the_premise_is_played_once():
    game = open_game(premise=PORT, seed=1)
    assert "Victim: Edric Vane (harbourmaster)" in play(game, "/adventure new").text
    assert "Corvin Black" in names_in(game)
    play(game, "/adventure leave", "/adventure new job")
    assert "Edric Vane" not in names_in(game)
    assert "The Salt Lantern" in [place.name for place in adventure_of(game).place.values()]


def test_the_player_can_strike_a_name(tmp_path):
    class Player(Screen):
        attended = True
        answers = [0, 1]  # noqa: RUF012

        def choose(self, prompt, options, default=0):
            return self.answers.pop() if prompt == "Is that right?" else default

        def write(self, prompt, default=""):
            return "corvin, nobody"

    setup = Setup(party="lantern", premise=PORT, adventure="new mystery", seed=1)
    with open_session(setup, Files.named(tmp_path, "port"), Player()).game as game:
        assert "Ysolde" in names_in(game)
        assert "Corvin Black" not in names_in(game)
    with pytest.raises(Refusal, match="kind of adventure"):
        open_session(replace(setup, adventure="new romance"), Files.named(tmp_path, "b"), Screen())
    assert not list(tmp_path.glob("b.*"))


def test_survivors_and_loose_ends_come_back():
    game = open_game(adventure="new mystery", seed=2)
    (met,) = reach.company(game.world.story)
    unsolved = adventure_of(game).revelation["who"].question
    play(game, "/thread Who sent the black letter?", "/adventure leave", "/adventure new job")
    again = next(p for p in adventure_of(game).person.values() if p.name == met.name)
    assert again.text.endswith(met.text.partition(met.name.split()[0])[2])
    leads = " ".join(clue.text for clue in adventure_of(game).clue.values())
    assert "Who sent the black letter?" in leads
    assert unsolved in leads
