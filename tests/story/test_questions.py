from collections import Counter

import pytest

from tests.support import events, facts, new_game, play, run, run_json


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


def test_an_answer_becomes_a_fact_that_settles_the_question():
    game = new_game()
    play(game, "/dice 99 3", "Is the bridge guarded?")
    assert "Is the bridge guarded? No." in facts(game)
    [again] = events(play(game, "Is the bridge guarded?"), "asked")
    assert (again["odds"], again["answer"]) == ("settled", "no")


def test_what_may_have_changed_is_rolled_again_at_long_odds():
    game = new_game()
    play(game, "/dice 99 3", "Is it raining?")
    assert events(play(game, "Is it raining?"), "asked")[0]["odds"] == "almost impossible"


@pytest.mark.parametrize(
    ("fact", "question", "answer"),
    [
        ("The baron keeps wolves", "Does the baron keep wolves?", "yes"),
        ("The baron does not keep wolves", "Does the baron keep wolves?", "no"),
        ("There is no magic", "Is there magic in this world?", "no"),
        ("Hask runs the cutter and takes bribes", "Does Hask take bribes?", "yes"),
        ("My brother Davit is tall", "Is Davit my brother?", "yes"),
        ("Marta wants to know who killed Edric", "Did Marta kill Edric?", None),
        ("Marta hates Edric", "Does Edric hate Marta?", None),
        ("They say the baron keeps wolves", "Does the baron keep wolves?", None),
    ],
)
def test_the_oracle_agrees_with_a_plain_fact_and_rolls_for_the_rest(fact, question, answer):
    [asked] = events(play(new_game(), f"/fact {fact}", question), "asked")
    assert (None if asked["face"] else asked["answer"]) == answer


def test_an_answer_about_the_scene_becomes_part_of_it():
    game = new_game()
    play(game, "/dice 1 3", "Is the door locked?", "/dice 1 3", "Can I see if there's a ladder?")
    assert "locked" in game.play("I open the door").error
    assert "ladder" in play(game, "/look").text
    play(game, "/dice 20", "I force the door")
    assert events(play(game, "Is the door locked?"), "asked")[0]["answer"] == "no"


def test_whoever_the_oracle_says_is_there_is_the_players_to_name():
    game = new_game()
    assert play(game, "/dice 1 3", "I knock on the door").asked["text"].endswith("Who is it?")
    reply = play(game, "/answer A night porter")
    assert [(p["name"], p["here"]) for p in reply.state["story"]["people"]] == [
        ("night porter", True)
    ]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("How much do I owe?", "200 silver, by day 11"),
        ("what day is it", "day 1"),
        ("How much does a lantern cost?", "5 silver"),
    ],
)
def test_the_world_answers_what_it_holds(question, answer):
    game = new_game(premise="Mother Quill, a fence, holds my debt of 200 silver, due in ten days.")
    reply = play(game, question)
    assert answer in reply.text and not reply.asked


@pytest.mark.parametrize("question", ["How many people were hurt?", "How do I get to the docks?"])
def test_a_question_about_the_world_is_not_taken_for_one_about_the_game(question):
    assert play(new_game(), question).asked["text"] == question


def test_someone_whom_the_oracle_calls_dead_is_dead():
    game = new_game()
    reply = play(game, "/npc Walter: a clerk", "/dice 99 3", "Is Walter alive?")
    assert reply.state["story"]["people"][0]["fate"] == "dead"


def test_a_fact_that_only_bears_on_a_question_leaves_it_open():
    game = new_game(premise="My brother Davit vanished with our last cargo.")
    reply = play(game, "Why did Davit vanish?")
    assert "This much is known: Your brother Davit vanished" in reply.text
    assert reply.asked["kind"] == "pen"


def test_doubles_bring_a_random_event_from_what_is_live():
    game = new_game()
    play(game, "/thread The missing bell")
    assert "Random event. That bears on: The missing bell" in play(game, "/dice 44", "Is it?").text
    assert "Random event" not in play(game, "/dice 45", "Is it?").text


@pytest.mark.parametrize(
    "question", ["What is the baron planning?", "So who sent it?", "where's the key"]
)
def test_an_open_question_draws_inspiration(question):
    reply = play(new_game(), question)
    assert not events(reply, "asked")
    assert all(word in reply.text for word in events(reply, "inspired")[0]["words"])


@pytest.mark.parametrize("question", ["When I knock, does it open?", "Whole or not, is it there?"])
def test_a_yes_or_no_question_may_open_like_another(question):
    assert events(play(new_game(), question), "asked")


def test_what_is_in_a_chest_is_the_players_to_say_with_a_suggestion():
    game = new_game()
    [drawn] = play(game, "What is in the chest?").asked["options"]
    assert drawn in play(game, "/answer 1").text
    assert not play(game, "What is in the chest?").asked
