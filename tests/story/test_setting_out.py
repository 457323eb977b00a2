import pytest

from oracle.play import setting_out
from oracle.play.replay import Replay
from oracle.play.runner import Paused
from tests.support import new_game

PREMISES = {
    "Kestrel Station is a mining outpost with a cantina. The Helix Combine wants to buy out the "
    "miners, and the Dockers' Union is planning a strike. "
    "Director Roe works for the Helix Combine. "
    "I owe Juno Park 500 credits by next week. I have 60 credits. I want to get my ship back.": [
        "Places: Kestrel Station and The Cantina.",
        "People: Director Roe (director, of The Helix Combine) and Juno Park.",
        "Factions: The Helix Combine and The Dockers' Union.",
        "Money: credits 60.",
        "Owed: The party owes Juno Park 500 credits, by day 8.",
        "Afoot: The Helix Combine's plan to buy out the miners.",
        "Afoot: The Dockers' Union's plan to bring about a strike.",
        "Aim: Get your ship back",
    ],
    "I'm a private eye in Port Sorrow, a rainy city. The Marchetti family runs the docks and is "
    "trying to fix the election. Lieutenant Dray, a crooked cop, hates me. Vera Lang, a singer, "
    "hired me to find her missing sister Alice. I've got 40 dollars.": [
        "People: Lieutenant Dray (cop, hostile), Alice (missing, sister, friendly) and Vera Lang "
        "(singer, friendly).",
        "Money: dollars 40.",
        "Afoot: The Marchetti family's plan to fix the election.",
        "Aim: Find Alice",
    ],
    "In the village of Ashby, the Cult of the Pale Moon plans to wake the giant. Old Wenna, the "
    "herbalist, is my aunt. Captain Tolland leads the Wardens, who are hunting us.": [
        "People: Captain Tolland (captain, of The Wardens) and Old Wenna (your aunt, friendly).",
        "Factions: The Cult of the Pale Moon and The Wardens (hostile).",
        "Afoot: The Wardens' plan to hunt the party down.",
    ],
}


@pytest.mark.parametrize("premise", PREMISES)
def test_what_is_plainly_said_becomes_records(premise):
    lines = list(setting_out.lines(new_game(premise=premise).world.story))
    assert [line for line in PREMISES[premise] if line not in lines] == []


def test_what_is_denied_or_only_named_like_a_faction_is_not_taken():
    story = new_game(
        premise="Wick is a town with a tavern called the Crown. Mara does not want to leave."
    ).world.story
    assert not story.clocks
    assert not [each for each in story.entities.values() if each.kind == "faction"]


def test_a_far_place_is_that_many_days_away():
    story = new_game(
        premise="Dry Fork is a town with a bank. The Widow Mine is three days to the north."
    ).world.story
    assert {way.to: way.days for way in story.spot.ways} == {"bank": 0, "widow-mine": 3}


def test_a_lorebook_gives_its_factions_and_their_plans(tmp_path):
    book = tmp_path / "book.json"
    book.write_text(
        '{"entries": {"0": {"key": ["Ash Guild"], "content": '
        '"The Ash Guild makes glass. They plan to seize the sand pits."}}}'
    )
    story = new_game(content=[book]).world.story
    assert [c.name for c in story.clocks.values()] == [
        "The Ash Guild's plan to seize the sand pits"
    ]


def test_a_terminal_is_asked_what_is_lacking_and_can_mend_the_cast():
    game = new_game(premise="Wick is a town with a mill. Mara is a ferryman. Sela is a cook.")
    answers = ["clear my name", "Grey Hands", 1, "rob the mill", "12 marks"]
    answers += [2, 4, 3, 3, 1, 1, "Tom is a smith.", 0]
    step = game.runner.begin(
        "(setting out)", lambda turn: setting_out.talk_it_over(game.context, turn), Replay(True)
    )
    for answer in answers:
        assert isinstance(step, Paused)
        step = game.runner.answer(step.token, answer)
    assert list(setting_out.lines(game.world.story)) == [
        "Places: Wick and The Mill.",
        "People: Tom (smith).",
        "Factions: Grey Hands (wary) and Mara.",
        "Money: marks 12.",
        "Afoot: Grey Hands' plan to rob the mill.",
        "Aim: Clear your name",
    ]


def test_a_settings_own_money_and_an_inn_with_two_words_on_its_sign():
    game = new_game(
        premise="Qarth is a town with an inn called the Lamp and Ladle. "
        "I owe Sabe Orrin 120 shells. I have 35 shells."
    )
    assert list(game.world.story.people) == ["Sabe Orrin"]
    story = game.play("I pay Sabe Orrin 20 shells").state["story"]
    assert (story["counters"], story["promises"][0]["sum"]) == ({"shells": 15}, "100 shells")
