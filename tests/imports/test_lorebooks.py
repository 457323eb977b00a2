import pytest

from oracle.engine.dice import Stream
from oracle.engine.lore import called_up, in_force
from oracle.game import open_game
from oracle.play.briefing import full_brief, light_brief
from oracle.store.settings import read_setting
from tests.support import PAIR, play

LINES = ("a bell", "a bell at night", "a bell in fog at night", "the doorbell", "a Bell", "fog")
OTHER = {"key": ["moon"], "content": "It is cracked."}
SECONDARY = {"keysecondary": ["night", "fog"], "selective": True}


def entry(marks="", **fields):
    return {"key": ["bell"], "content": f"{marks}\nIt lies."} | fields


@pytest.fixture
def kept(imported):
    def kept(theirs):
        path, report = imported({"entries": {"0": theirs, "1": OTHER}}, "lore.toml")
        return read_setting(path)[0].lore[:-1], report

    return kept


@pytest.mark.parametrize(
    ("theirs", "lines"),
    [
        (entry(), [0, 1, 2, 4]),
        (entry(**SECONDARY, selectiveLogic=0), [1, 2]),
        (entry(**SECONDARY, selectiveLogic=1), [0, 1, 4]),
        (entry(**SECONDARY, selectiveLogic=2), [0, 4]),
        (entry(**SECONDARY, selectiveLogic=3), [2]),
        (entry(**SECONDARY, extensions={"selectiveLogic": 2}), [0, 4]),
        (entry(keysecondary=["fog"], selective=False), [0, 1, 2, 4]),
        (entry(matchWholeWords=False), [0, 1, 2, 3, 4]),
        (entry(matchWholeWords=None), [0, 1, 2, 4]),
        (entry(extensions={"match_whole_words": False}), [0, 1, 2, 3, 4]),
        (entry(key=["Bell"], caseSensitive=True), [4]),
        (entry(key=[r"/\b(?:gong|fog)\b/i"]), [2, 5]),
        (entry(probability=0, useProbability=False), [0, 1, 2, 4]),
        (entry("@@exclude_keys fog, rain"), [0, 1, 4]),
        (entry("@@additional_keys fog,rain"), [2]),
        (entry("@@additional_keys fog", **SECONDARY), [2]),
        (entry("@@someones_own 4\n@@@exclude_keys night"), [0, 4]),
        (entry("@@exclude_keys fog\n@@@dont_activate"), [0, 1, 4]),
        (entry("@@is_greeting 0"), [0, 1, 2, 4]),
    ],
    ids=str,
)
def test_an_entry_comes_up_as_its_spec_says(kept, theirs, lines):
    lore, report = kept(theirs)
    assert [number for number, line in enumerate(LINES) if called_up(lore, line)] == lines
    assert lore[0].text == "It lies." and "Kept: 2 of 2 lore entries" in report


@pytest.mark.parametrize("marks", ["@@activate", "@@dont_activate\n@@activate"])
def test_activate_needs_no_key(kept, marks):
    assert kept(entry(marks, key=[]))[0][0].always


@pytest.mark.parametrize(
    ("theirs", "cause"),
    [
        (entry("@@dont_activate", constant=True), "@@dont_activate"),
        (entry("@@activate", enabled=False), "switched off"),
        (entry(probability=0), "probability of 0"),
        (entry(extensions={"probability": 0, "useProbability": True}), "probability of 0"),
        (entry("@@is_greeting 2"), "another greeting"),
        (entry(keysecondary=["/n.+t/"], selective=True), "not plain words"),
    ],
    ids=str,
)
def test_an_entry_that_cannot_come_up_is_counted_and_named(kept, theirs, cause):
    lore, report = kept(theirs)
    assert not lore and "Kept: 1 of 2 lore entries" in report and f"{cause}: bell" in report


def test_chance_and_timing_are_by_the_turn(kept):
    lore, _ = kept(entry("@@activate_only_after 100\n@@activate_only_every 2", probability=25))
    turns = [turn for turn in range(900) if in_force(lore, turn, Stream(1, ""))]
    assert min(turns) >= 100 and not any(turn % 2 for turn in turns) and 70 < len(turns) < 130


def test_a_not_key_in_the_last_turn_keeps_an_entry_from_a_model(imported):
    path, _ = imported({"entries": [entry(**SECONDARY, selectiveLogic=2)]}, "lore.toml")
    game = open_game(party=PAIR, seed=1, content=[path])

    def told():
        light = light_brief(game.session.history, Stream(1, "a"))
        return full_brief(light, game.ruleset, game.world, game.context.memory, "a bell", 0).lore

    assert told()
    play(game, "> The fog comes in.")
    assert not told()
