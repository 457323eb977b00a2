from collections import Counter

import pytest

from tests.support import events, new_game, play, run, run_json


@pytest.mark.parametrize(
    ("odds", "chance"),
    [
        ("almost certain", 0.9), ("likely", 0.75), ("even", 0.5), ("unlikely", 0.25),
        ("almost impossible", 0.1),
    ],
)  # fmt: skip
def test_frequencies_match_the_stated_chances(odds, chance):
    answers = run_json("ask", "Is it so?", "--odds", odds, "-n", 20_000, "--seed", 7)
    yes = sum(answer["answer"] == "yes" for answer in answers) / len(answers)
    twists = Counter(answer["twist"] for answer in answers)
    assert {answer["chance"] for answer in answers} == {chance}
    # Four standard errors, since fifteen shares are checked.
    assert yes == pytest.approx(chance, abs=0.014)
    assert twists["and"] / 20_000 == pytest.approx(1 / 6, abs=0.0105)
    assert twists["but"] / 20_000 == pytest.approx(1 / 6, abs=0.0105)


@pytest.mark.parametrize(
    ("word", "chance"),
    [("50/50", 50), ("Very Likely", 90), ("small chance", 10), ("fifty-fifty", 50), ("75%", 75)],
)
def test_players_own_words_for_odds(word, chance):
    assert events(play(new_game(), f"{word}: Is it locked?"), "asked")[0]["chance"] == chance


def test_unknown_odds_are_refused():
    done = run("ask", "Is it?", "--odds", "likley")
    assert (done.returncode, done.stdout) == (2, "")
    assert "Did you mean likely?" in done.stderr


@pytest.mark.parametrize(
    ("faces", "answer", "twist"),
    [("75 6", "yes", "and"), ("76 1", "no", "but"), ("00 3", "no", None)],
)
def test_real_dice_answer(faces, answer, twist):
    asked = events(play(new_game(), f"/dice {faces}", "likely: Is it locked?"), "asked")[0]
    assert (asked["answer"], asked["twist"]) == (answer, twist)


def test_an_answer_becomes_a_fact_that_sets_later_odds():
    game = new_game()
    play(game, "/dice 99 3", "Is the door locked?")
    assert "Is the door locked? No." in game.world.story.facts
    assert events(play(game, "Is the door locked?"), "asked")[0]["odds"] == "almost impossible"
    play(game, "/fact The baron keeps wolves")
    assert events(play(game, "Does the baron keep wolves?"), "asked")[0]["odds"] == "almost certain"


def test_doubles_bring_a_random_event_from_what_is_live():
    game = new_game()
    play(game, "/thread The missing bell")
    assert "Random event. That bears on: The missing bell" in play(game, "/dice 44", "Is it?").text
    assert "Random event" not in play(game, "/dice 45", "Is it?").text


@pytest.mark.parametrize(
    "question", ["What is in the chest?", "So who sent it?", "where's the key"]
)
def test_an_open_question_draws_inspiration(question):
    reply = play(new_game(), question)
    assert not events(reply, "asked")
    assert all(word in reply.text for word in events(reply, "inspired")[0]["words"])


@pytest.mark.parametrize("question", ["When I knock, does it open?", "Whole or not, is it there?"])
def test_a_yes_or_no_question_may_open_like_another(question):
    assert events(play(new_game(), question), "asked")
