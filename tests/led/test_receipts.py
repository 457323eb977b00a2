"""What stands beside a model's prose must not gainsay it."""

from tests.led.table import QUIET, add, move

LAST_STEP = """\
title = "Home"
start = "a"
place.a = {}
trigger.back = { at = "a", try = ["go home"] }
ending.home = { needs = ["back"], win = true, text = "Done." }
"""


def test_an_ending_declares_nothing_over_and_keeps_no_score(sit, tmp_path):
    (file := tmp_path / "home.toml").write_text(LAST_STEP)
    table = sit(adventure=str(file))
    text = table.play("I go home", {"changes": [{"op": "trigger", "id": "back"}]}, QUIET).text
    assert "The goal of Home is met." in text and not table.game.world.story.questing
    assert "The end" not in text and "places seen" not in text


def test_days_heal_without_a_receipt(table):
    hero = table.game.world.party[0]
    hurt = {"op": "harm", "id": hero.name.lower(), "size": "light"}
    assert "takes" in table.play("I slip", {"changes": [hurt]} | QUIET, QUIET).text
    week = {"op": "time", "span": "week"}
    text = table.play("I lie up", {"changes": [week]} | QUIET, QUIET).text
    assert "regains" not in text and table.game.world.party[0].force == hero.max_force


def test_a_way_that_is_barred_is_for_the_prose_to_tell(table):
    table.play("I look", {"changes": [add("yard", "place")]} | QUIET)
    barred = {"op": "way", "from": "here", "to": "yard", "open": False}
    assert "The way to" not in table.play("I bar it", {"changes": [barred]} | QUIET).text


def test_a_promise_in_words_is_kept_without_a_receipt(table):
    vow = {"op": "promise", "id": "vow", "from": "party", "to": "ketil", "text": "to come back"}
    text = table.play("I swear", {"changes": [add("ketil", "person"), vow]} | QUIET).text
    assert "to come back" not in text and "to come back" in table.game.play("/status").text


def test_a_thing_that_is_set_down_is_said_to_be_where_it_lies(table):
    table.play(
        "I look", {"changes": [add("yard", "place"), add("cart", "thing", at="party")]} | QUIET
    )
    text = table.play("I send it in", {"changes": [move("cart", "yard")]} | QUIET).text
    assert not table.refusals and "Not in hand, at the yard: cart" in text


def test_a_deadline_that_no_person_owns_stays(table):
    clock = {"op": "clock", "id": "fever", "name": "The fever", "owner": "yard"}
    table.play("I look", {"changes": [add("yard", "place"), clock]} | QUIET)
    table.play("I wait", QUIET)
    assert "fever" in table.game.world.story.clocks
