"""What a small model is given to tell, and what the house GM keeps."""

import re

import pytest

from oracle.game.setup import Setup, unsaved
from oracle.gm.model.settings import ModelSettings
from oracle.gm.protocol import NarrationPreferences
from tests.support import play


@pytest.fixture
def start(server):
    def game(*lines, prompts=None, style="prose", **setup):
        model = ModelSettings("m", server.url, style=style, prompts=prompts)
        started = unsaved(Setup(seed=1, model=model, **setup)).game
        for line in lines:
            play(started, line)
        server.requests.clear()
        return started

    return game


def card(server):
    return server.requests[-1].body["messages"][-1]["content"]


def test_a_reply_is_asked_for_with_who_speaks_and_what_the_dice_said(server, start):
    game = start("/npc Marta: a ferrywoman who has lost her boat", style="lean")
    server.script("“Ask the river.”")
    reply = play(game, '"Good evening," I say to Marta')
    assert re.search(r"Marta[^.“]*\. “Ask the river.”", reply.text)
    assert "You are: Marta; a ferrywoman who has lost her boat" in server.requests[-1].text
    [spoke] = [event for event in reply.events if event["type"] == "spoke"]
    assert card(server) == f"Good evening\n({spoke['gist']})"


@pytest.mark.parametrize("line", ["Why did he run, Marta?", '"Was he alone?" I ask Marta'])
@pytest.mark.parametrize("style", ["lean", "prose"])
def test_what_nobody_has_settled_is_the_players_to_say(server, start, line, style):
    game = start("/npc Marta: a ferrywoman", "/dice 4 4", "I greet Marta", style=style)
    assert play(game, line).asked["kind"] == "pen" and not server.requests


def test_a_persons_yes_or_no_is_not_turned_round(server, start):
    game = start("/npc Marta: a ferrywoman", style="lean")
    play(game, '"Will you take us across?" I ask Marta')
    assert not server.requests


def test_a_person_knows_their_last_words_and_that_they_are_the_one_asked(server, start):
    game = start("/npc Marta: a ferrywoman", "/npc Corvin: a clerk", style="lean")
    server.script("“Mind the heron.”")
    play(game, '"Good evening," I say to Marta', "I greet Marta")
    assert "You have just told them: Mind the heron." in server.requests[-1].text
    assert card(server).startswith("(A stranger greets you.)")
    play(game, '"Good evening," I say to Corvin')
    assert "just told" not in server.requests[-1].text


def test_talk_that_is_no_open_question_is_the_house_gms(server, start):
    game = start("/npc Marta: a ferrywoman")
    play(game, '"Was he alone?" I ask Marta', "I ask Marta how much a crossing costs")
    play(game, '"Fine weather," I say to Marta')
    assert not server.requests


def test_a_bare_yes_or_no_is_not_taken_for_a_repeat(server, start):
    game = start("/dice 1", "? Is it raining?", style="lean")
    server.script("Yes. Rooks fill the elms.")
    assert "Yes. Rooks fill the elms." in play(game, "/dice 30", "? Are there birds about?").text
    assert card(server).endswith("Question: Are there birds about?\nAnswer: Yes.")


def test_a_deed_comes_with_only_the_gear_that_it_calls_for(server, start):
    game = start("/scene The granary")
    server.script("Tam feels for the last pin. The hasp drops.")
    assert "The hasp drops." in play(game, "/dice 20", "Tam: I pick the lock").text
    assert "Hero: Tam (he)\nWith: lockpicks\n" in card(server) and "bow" not in card(server)


def test_failures_and_blows_are_the_house_gms(server, start):
    game = start("/scene The granary")
    play(game, "/dice 1", "Tam: I pick the lock")
    assert not server.requests
    play(game, "/fight 2 trolls")
    play(game, "/dice 20", "Tam: I throw sand in their eyes", "/round")
    assert not server.requests


def test_an_added_sentence_that_is_false_is_dropped_without_a_word(server, start):
    game = start("/scene The granary", style="lean")
    server.script("Dunna kills the troll.")
    text = play(game, "/scene The loft").text
    assert "kills" not in text and "took over" not in text and len(server.requests) == 1


def test_an_authors_words_stand(server, start):
    game = start(adventure="cold-supper")
    play(game, "go to the gatehouse", "I examine the cot")
    text = play(game, "Tibby, did you hear the bell last night?").text
    assert text.count("That bell never rang.") == 1
    play(game, "Captain, where were you born?", "hello Tibby")
    assert not server.requests


@pytest.mark.parametrize("wish", [{"tone": "hard-boiled"}, {"language": "French"}])
def test_the_model_tells_a_fight_in_a_voice_that_the_house_gm_lacks(server, start, wish):
    play(start("/fight 2 trolls", preferences=NarrationPreferences(**wish)), "/round")
    assert "<facts>" in card(server)


def test_a_retelling_with_a_wish_and_a_players_own_prompt_go_to_the_model(server, start, tmp_path):
    play(start("/fight 2 trolls", "/round"), "/retell grimmer")
    assert "grimmer" in card(server)
    (tmp_path / "narrate.md").write_text("Mine: {facts}")
    play(start("/fight 2 trolls", prompts=tmp_path), "/round")
    assert card(server).startswith("Mine: ")


@pytest.mark.parametrize(
    ("file", "line"),
    [
        ("speak", "Hello again, Mara"),
        ("answer", "? Is it late?"),
        ("scene", "/scene A ford"),
    ],
)
def test_a_players_own_prompt_for_a_job_keeps_its_variables(server, start, tmp_path, file, line):
    (tmp_path / f"{file}.md").write_text("Mine: {context}{line}{facts}{speaker}{wish}{length}")
    play(
        start(
            "/npc Mara: a ferrywoman", "/dice 4 4", "I greet Mara", prompts=tmp_path, style="lean"
        ),
        line,
    )
    assert card(server).startswith("Mine: ")
