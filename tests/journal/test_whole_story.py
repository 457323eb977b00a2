"""An adventure's export reads as a whole story."""

import re

import pytest

from oracle.game import open_game
from tests.support import play, run

SOLUTION = (
    "/go refectory", "/talk Pask about Sayle", "/go wash-house", "/go kitchen", "/go wash-house",
    "/search", "/go stable", "/talk Joss about saddles", "/go refectory", "/accuse Sayle",
    "/go cairn", "/go bridge", "leave Sayle to the mountain",
)  # fmt: skip


@pytest.fixture(scope="module")
def export(tmp_path_factory):
    folder = tmp_path_factory.mktemp("solved")
    with open_game("2031-05-06", sessions=folder, adventure="cold-supper", seed=3) as game:
        for line in SOLUTION:
            game.play(line)
        assert game.state["story"]["adventure"]["won"]
    return lambda form: run("export", "2031-05-06", "--sessions", folder, "--format", form).stdout


@pytest.mark.parametrize("form", ["story", "html", "bbcode"])
def test_a_mystery_has_its_task_its_solution_and_its_ending_in_order(export, form):
    told = re.sub(r"(?s)<details>.*?</details>|\[spoiler.*?\[/spoiler]", "", export(form))
    parts = ("Find out who killed", "has robbed Dame Gerrow", "Rusk takes down the rope", "The End")
    assert (places := list(map(told.index, parts))) == sorted(places)


def test_it_is_titled_once_and_nothing_is_left_standing_alone(export):
    story = export("story")
    assert story.startswith("# A Cold Supper\n") and story.count("A Cold Supper") == 1
    assert story.count("Trenches have been dug") == 1
    assert not re.search(r"For sale|In reach|(?m:^#+ .*\n+#)|2031", story)


def test_a_title_of_the_players_own_heads_the_story(tmp_path):
    with open_game("s", sessions=tmp_path, premise="A salt marsh.") as game:
        play(game, "> Rain.")
    run("sessions", "rename", "s", "Act 1: Salt", "--sessions", tmp_path)
    story = run("export", "Act 1 Salt", "--sessions", tmp_path, "--format", "story").stdout
    assert story.startswith("# Act 1: Salt\n") and story.count("A salt marsh.") == 1
