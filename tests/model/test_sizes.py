"""A small model is sent little, and a large context is used."""

import pytest

from oracle.game.ruling import rule
from oracle.game.setup import Setup, unsaved
from oracle.gm.model.budget import tokens
from oracle.gm.model.endpoint import resolve
from oracle.gm.model.settings import ModelSettings
from oracle.gm.model.styles import default_style
from tests.support import PLAYTEST

CLUE = "The bell was sunk in the millpond"


def game_with(server, foes=None, **settings):
    model = ModelSettings("m", server.url, **settings)
    return unsaved(Setup(party=str(PLAYTEST), foes=foes, seed=1, model=model)).game


@pytest.mark.parametrize(
    ("settings", "style"),
    [
        (ModelSettings("", provider="local"), "prose"),
        (ModelSettings("llama3.2:3b", provider="ollama"), "lean"),
        (ModelSettings("llama3.3:70b", provider="ollama"), "full"),
        (ModelSettings("claude", provider="anthropic"), "full"),
    ],
)
def test_the_style_suits_the_model(settings, style):
    assert default_style(settings.label, resolve(settings)) == style


def test_a_small_model_keeps_its_prefix_and_is_not_shown_gear_or_secrets(server):
    game = game_with(server, style="prose")
    for line in ("/take lockpicks", "/npc Mara: a ferrywoman", "/thread Who sank the bell?"):
        game.play(line)
    server.requests.clear()
    for line in ("I leap across the stream", "I vault the fence", "I swim across the pond"):
        game.play("/dice 20")
        before = len(server.requests)
        assert game.play(line).ok and len(server.requests) - before <= 1
    assert len(server.requests) >= 2
    assert not any("lockpicks" in r.text or "<secrets>" in r.text for r in server.requests)
    for request in server.requests:
        assert tokens(request.body["messages"][-1]["content"]) <= 250
        assert request.body["messages"][:-1] == server.requests[0].body["messages"][:-1]


@pytest.mark.parametrize(("context", "sent"), [(4096, False), (32_000, True)])
def test_a_large_context_keeps_an_old_clue_that_the_line_does_not_name(server, context, sent):
    game = game_with(server, style="full", context=context)
    game.context.lead = None
    game.play(f"/fact {CLUE}")
    for number in range(40):
        game.play(f"/fact Pilgrim {number} has passed through")
    rule(game, "I climb a tree")
    assert (CLUE in server.requests[-1].text) == sent


def test_a_model_is_told_the_rules_that_no_menu_shows(server):
    rule(game_with(server, "a troll, 4 goblins", style="full"), "I stab the troll")
    asked = next(request.text for request in server.requests if request.schema)
    for told in ("may be automatic", "For the party, it is hard", "no numbers"):
        assert told in asked


def test_a_players_own_prompts_come_before_those_for_a_small_model(server, tmp_path):
    (tmp_path / "system.md").write_text("Be terse. {taste} {world}")
    (tmp_path / "narrate.md").write_text("Mine: {context}{line}{facts}{speaker}{wish}{length}")
    game_with(server, "a troll", style="lean", prompts=tmp_path)
    system, user = (message["content"] for message in server.requests[-1].body["messages"])
    assert system.startswith("Be terse.") and user.startswith("Mine:")
