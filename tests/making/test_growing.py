import pytest

from oracle.engine.entities import Place
from oracle.story.adventure.making.casting import KINDS
from tests.support import entity, new_game, play

TOWN = "Brack is a muddy river town with a market, a temple and a tavern called the Gull. "
MISSING = TOWN + "My brother Davit vanished upriver at Heron Lock. Captain Hask takes bribes. "
OWING = TOWN + "I owe Mother Quill 200 marks. Orla Venn leads the Salt Guild. "
PLOTTING = OWING + "The Salt Guild plans to take over the market."


def win(game):
    """Follow the hints to the end, with every fight given up by the other side."""
    for _ in range(150):
        if not game.world.story.questing:
            break
        if game.world.fight:
            play(game, "/end they yield")
        elif (hint := play(game, "/hint").text).startswith("Try: "):
            play(game, "/dice 20 20", hint.removeprefix("Try: "))
    quest = game.world.story.quest
    assert quest.adventure.ending[quest.ending].win


def cast(game):
    return {role.name: role for role in game.world.story.quest.adventure.person.values()}


@pytest.mark.parametrize("kind", ["mystery", "job"])
def test_the_missing_are_the_case_and_a_win_finds_them(kind):
    game = new_game("lantern", premise=MISSING)
    assert "Davit" in play(game, f"/adventure new {kind}").text.partition("Goal:")[2]
    win(game)
    assert entity(game, "Davit")["states"] == []
    assert "Find Davit" not in game.state["story"]["threads"]
    play(game, "/adventure new mystery")
    adventure = game.world.story.quest.adventure
    assert "Davit" not in adventure.goal
    assert adventure.person[adventure.revelation["who"].culprit].name != "Davit"


def test_a_job_clears_the_debt_and_ends_the_plan():
    game = new_game("lantern", premise=PLOTTING)
    opening = play(game, "/adventure new job").text
    assert "Mother Quill will forget the 200 marks" in opening
    assert "Orla Venn" in cast(game)
    win(game)
    story = game.state["story"]
    assert (story["promises"], story["clocks"], list(story["counters"])) == ([], [], ["marks"])
    assert story["factions"] == [{"name": "The Salt Guild", "standing": "wary"}]


def test_it_is_played_in_the_storys_own_places_and_what_was_left_there_stays():
    game = new_game("lantern", premise=OWING)
    play(game, "/go Gull", "/drop rope", "/go Brack")
    play(game, "/adventure new mystery", "/adventure leave", "/adventure new job")
    places = [e.name for e in game.world.story.entities.values() if isinstance(e, Place)]
    assert (places.count("The Gull"), places.count("Brack")) == (1, 1)
    play(game, "/go Gull", "/take rope")


def test_the_dead_and_the_party_are_not_cast():
    game = new_game("lantern", premise=PLOTTING + " Sela Ward is a cook.")
    play(game, "/kill Orla", "/npc Sela here", "/join Sela Ward", "/adventure new job")
    assert not {"Orla Venn", "Sela Ward"} & cast(game).keys()


def test_a_far_party_has_to_come_back_first():
    game = new_game("lantern", premise=TOWN + "The Widow Mine is three days to the north.")
    day = play(game, "/dice 3 3 3", "/go Widow Mine").state["story"]["day"]
    assert play(game, "/adventure new job").state["story"]["day"] == day + 3


@pytest.mark.parametrize("kind", KINDS)
def test_four_in_a_row_have_four_plots(kind):
    game, plots = new_game("lantern"), set()
    for _ in range(4):
        play(game, f"/adventure new {kind}")
        plots.add(next(iter(game.world.story.quest.adventure.clock)))
        play(game, "/adventure leave")
    assert len(plots) == 4


def test_a_rescue_that_is_given_up_leaves_them_missing():
    game = new_game("lantern", premise=MISSING)
    play(game, "/adventure new job", "/adventure leave")
    assert entity(game, "Davit")["states"] == ["missing"]
    assert "Find Davit" in game.state["story"]["threads"]


@pytest.mark.parametrize("kind", ["mystery", "job"])
def test_a_sister_who_keeps_the_temple_is_there_and_is_no_villain(kind):
    game = new_game("lantern", premise=TOWN + "My sister Nima keeps the temple.")
    assert "Against you" not in play(game, f"/adventure new {kind}").text
    assert game.world.story.entities[cast(game)["Nima"].at].name == "The Temple"
