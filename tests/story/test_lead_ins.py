"""Words that come before a deed, and steps that an earlier one has seen to."""

import pytest

from tests.support import new_game, play

PREMISE = "Brack is a town with a mill, a chapel and a cellar."


@pytest.fixture
def game():
    return new_game("lantern", premise=PREMISE)


@pytest.mark.parametrize(
    ("line", "day"),
    [
        ("Next morning we go to the mill.", 2),
        ("The following day, I walk to the mill", 2),
        ("At first light Tam heads for the mill", 2),
        ("Three days later, we go to the mill.", 4),
        ("That night we go to the mill", 1),
    ],
)
def test_time_that_is_skipped_passes(game, line, day):
    play(game, line)
    assert (game.world.story.day, game.world.story.here) == (day, "mill")


def test_the_morning_after_a_night_is_the_same_day(game):
    play(game, "/dice 6", "/rest night", "In the morning we go to the mill")
    assert game.world.story.day == 2


@pytest.mark.parametrize(
    "line", ["While they talk, Tam picks the lock", "As we argue, Tam climbs the wall"]
)
def test_the_doer_may_come_after_the_setting(game, line):
    assert game.play(line).steps[-1]["who"] == "Tam"


@pytest.mark.parametrize(
    "line", ["Ilse goes back to join the others", "Ilse heads off to the rest of the party"]
)
def test_one_who_is_apart_finds_the_others(game, line):
    play(game, "We go to the chapel", "Ilse goes to the mill alone", line)
    assert game.world.story.here == "chapel"


def test_what_the_line_has_done_already_is_not_said_to_be_undone(game):
    play(game, "> A brass key lies on the floor.")
    assert "Not done" not in game.play("I pick up the key and take it").text


def test_foes_may_attack_at_the_end_of_a_walk(game):
    play(game, "We go to the cellar, and two wolves leap at us.")
    assert game.world.fight and game.world.story.here == "cellar"


@pytest.mark.parametrize("past", ["came", "knew", "brought"])
def test_a_past_tense_inside_a_deed_is_kept(game, past):
    assert f"{past}s" not in game.play(f"I act like I {past} it yesterday").text


def test_one_who_is_talked_into_telling_does_tell(game):
    play(game, "/npc Devi: a priest", "/dice 4 4 20")
    assert game.play("I beg Devi to tell me where the boy is hiding").asked


def test_a_look_at_what_is_elsewhere_gives_no_clue_of_this_place():
    game = new_game("lone", adventure="cold-supper")
    play(game, "/go guest passage")
    known = game.world.story.plot.known
    game.play("Now I look at the chimney.")
    assert game.world.story.plot.known == known


@pytest.mark.parametrize(
    "prose", ["All I know is that it rains.", "One Eel Man is dozing by the door."]
)
def test_a_word_that_counts_begins_no_name(game, prose):
    play(game, f"> {prose}")
    assert not any(name.startswith(("All", "One")) for name in game.world.story.people)


@pytest.mark.parametrize("how", ["break it in", "smash it down"])
def test_breaking_in_breaks_no_gear(how):
    game = new_game("lone", adventure="cold-supper")
    play(game, "/go refectory", "/buy ice spikes")
    assert "spikes" not in game.play(f"I put my shoulder to the door and {how}.").text


@pytest.mark.parametrize(
    "line", ["Give it up! Your friends have run.", '"Give up, you are beaten!"']
)
def test_a_call_to_give_up_is_no_blow(game, line):
    play(game, "/fight 2 bandits (FORCE 1, DMG 1)", "/dice 20")
    assert "surrender" in play(game, line).text
