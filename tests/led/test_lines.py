"""The way of a line that a model leads."""

import json
import threading

import pytest

from oracle.play.prompts import Cancelled
from oracle.play.screen import Screen
from tests.led.table import QUIET, add, become, move, pay, roll
from tests.model.server import Error, Say
from tests.support import PLAYTEST


class Watcher(Screen):
    attended = True

    def __init__(self):
        self.cards, self.declines, self.on_prose = [], False, threading.Event()

    def show(self, kind, text):
        if kind == "prose":
            self.on_prose.set()

    def choose(self, prompt, options, default=0):
        return default

    def card(self, card):
        self.cards.append(card)
        if self.declines:
            raise Cancelled
        return card.default


def test_a_premise_becomes_a_world_in_one_request(sit):
    debt = {"op": "promise", "id": "debt", "from": "party", "to": "odile", "sum": "200 silver"}
    changes = [add("inn", "place", None), add("odile", "person", "inn"), debt, move("party", "inn")]
    opening = {"changes": changes, "prose": "Rain falls.\n\nOdile waits."}
    table = sit(premise="I owe Odile 200 silver. The Lock is old.", opening=[opening])
    assert len(table.server.requests) == 1 and list(table.story.people) == ["odile"]
    assert "\nRain falls.\n\nOdile waits.\n" in table.opened.opening
    assert table.game.state["story"]["promises"][0]["to"] == "odile"


def test_prose_streams_once_its_changes_have_passed(sit):
    screen = Watcher()
    table = sit(screen=screen, premise="A town.")
    screen.on_prose.clear()
    text = json.dumps(
        {"changes": [add("dog", "person")], "prose": "A dog barks. It runs off. Fast."}
    )
    reply = table.play("I whistle", Say(text, pause=(text.index("off"), screen.on_prose)))
    assert screen.on_prose.is_set() and reply.text.endswith("A dog barks. It runs off. Fast.")


@pytest.mark.parametrize(
    "first",
    [
        {"prose": "She is rich.", "changes": [pay(None, "party", "500 gold")]},
        {"changes": [], "prose": "She is rich.", **roll()},
        "She is rich.",
        {"changes": [], "prose": "She is rich.", "ask": {"question": "Is she?"}},
    ],
)
def test_prose_never_stays_before_its_result(table, first):
    reply = table.play("I look for gold", first, QUIET)
    assert "rich" not in reply.text and "Nothing comes of it" in reply.text
    assert "rich" not in table.game.session.files.transcript.read_text(encoding="utf-8")


@pytest.mark.parametrize("reply", [{"changes": [move("nobody", "here")]}, Error(400, "No.")])
def test_the_house_gm_plays_a_line_that_the_model_cannot(table, reply):
    done = table.play("I drop the rope", *[reply] * 9)
    assert "house GM" in done.text and "rope" not in table.game.world.named("Dunna").gear


def test_a_roll_stands_though_it_is_never_told(table):
    table.play("/dice 20")
    reply = table.play("I leap", roll([add("ledge")]), "no", "still no")
    assert "ledge" in table.story.entities and "house GM" in reply.text
    assert table.game.session.history.turns[-1].prose


@pytest.mark.parametrize(
    "reply",
    [
        roll([add("coin")]) | {"changes": [add("cat", "person")]},
        {"changes": [add("cat", "person"), {"op": "fight", "foes": ["wolf"]}]},
        {"changes": [add("cat", "person"), pay("party", "cat", "2 silver")], "prose": "Paid."},
    ],
)
def test_taking_the_card_back_takes_the_whole_line_back(sit, reply):
    screen = Watcher()
    table = sit(screen=screen, premise="A town.")
    screen.declines = True
    assert not table.play("I risk 2 silver", reply).ok
    assert len(screen.cards) == len(table.sent) == 1 and "cat" not in table.story.entities
    table.play("I wait")
    assert "I risk" not in table.server.requests[-1].text


def test_a_card_that_is_accepted_costs_no_second_request(sit):
    table = sit(screen=Watcher(), premise="A town.")
    table.play("I leap", roll(), QUIET)
    assert len(table.sent) == 2


def test_the_dice_answer_an_open_question(table):
    table.play("/dice 1 3")
    reply = table.play(
        "? Is the ferry in", {"ask": {"question": "Is the ferry in?", "odds": "likely"}}
    )
    assert "likely (75%), d100 1 -> Yes" in reply.text and "Yes" in table.sent[1]


def test_what_the_house_would_hand_to_the_player_goes_to_the_model(table):
    table.do(add("mara", "person"))
    reply = table.play("/talk mara Who burned the mill?", {"prose": "“Sallow,” she says."})
    assert "Sallow" in reply.text and reply.asked is None


@pytest.mark.parametrize(("rules", "party"), [("fray", "lantern"), ("fighting-dice", "bridge")])
def test_a_stunt_is_one_roll_and_changes_the_place(sit, rules, party):
    table = sit(rules=rules, party=party)
    table.do(add("vat"), prose="There are three of them.")
    table.play("I charge", {"changes": [{"op": "fight", "foes": ["3 bandits"]}]})
    assert table.game.ruleset.foes(table.game.world) == {"bandit": 3}
    assert [t["name"] for t in table.game.state["world"] if t["at"] == table.story.here][
        -1
    ] == "vat"
    table.play("/dice 1")
    who = table.game.world.lead().name
    both = [become("vat", "broken")]
    table.play("I tip the vat and kick it", roll(both, both, who=who))
    assert not table.refusals and table.story.entities["vat"].is_("broken")


def test_an_advance_is_the_models_choice_with_changes_that_make_it_so(table):
    table.do(add("lamp", states=["lit"]))
    table.play("/fight 9 goblins")
    table.play("/dice 1 1 1")
    plan = {
        "choice": "advance=story; how=They smash the lamp.",
        "changes": [become("lamp", "broken")],
    }
    table.play("/round", plan)
    assert "<decide>" in table.sent[0] and table.story.entities["lamp"].states == ("broken",)


def test_a_players_own_prompts_still_apply_or_are_named(sit, tmp_path):
    (own := tmp_path / "prompts").mkdir()
    (own / "narrate.md").write_text("Tell it as a pirate would. {facts}", encoding="utf-8")
    (own / "read.md").write_text("Read {line}", encoding="utf-8")
    table = sit(prompts=own)
    assert "as a pirate would" in table.server.requests[0].text
    assert "read.md is not used any more" in table.opened.opening


def test_a_stunt_with_terms_is_a_parley_whatever_its_effect(table):
    table.play("/fight 2 goblins")
    table.play("/dice 20")
    table.play("I roar at them to yield", roll(effect="story", terms="leave", difficulty="hard"))
    assert not table.refusals and not table.game.world.fight


def test_a_band_is_as_many_as_the_story_says_and_sized_as_one(table):
    table.do(
        add("hobb", "person") | {"name": "Hobb"}, add("gang", "person") | {"name": "Three thugs"}
    )
    table.play("I charge", {"changes": [{"op": "fight", "foes": ["hobb", "gang"]}]})
    assert table.game.ruleset.foes(table.game.world) == {"Hobb": 1, "thug": 3}
    status = table.game.ruleset.view(table.game.world).status
    assert sum(foe.now for foe in status.foes) <= sum(hero.now for hero in status.party)


def test_a_party_that_splits_acts_in_both_places_and_gathers_again(table):
    table.do(add("inn", "place"), add("dock", "place", "inn"), add("mara", "person", "dock"))
    table.do(move("party", "inn"), move("tam", "dock"), move("ilse", "inn"))
    table.do(move("rope", "ilse"), move("lockpicks", "mara"))
    table.do(move("party", "inn"))
    assert {table.story.entities[key].at for key in ("dunna", "ilse", "tam")} == {"inn"}


def test_an_authors_passage_is_the_models_to_tell(hospice):
    step = next(iter(hospice.story.plot.adventure.clock.items()))
    reply = hospice.play("We dawdle", {"changes": [{"op": "clock", "id": step[0]}]})
    assert step[1].steps[0].text in hospice.sent[1] and step[1].steps[0].text not in reply.text


def test_one_request_gives_the_tags_for_all_of_a_rounds_forced_rolls(sit):
    table = sit(party=PLAYTEST, seed=6)
    table.play("/fight 9 vile piles")
    table.play("/round", *[{"choice": "advance=story", "prose": "They ooze on."}] * 3)
    assert sum("<decide>" in text and "advance:" not in text for text in table.sent) == 1


def test_receipts_follow_the_prose_under_one_heading(table):
    places = [add("inn", "place"), add("dock", "place", "inn")]
    reply = table.do(*places, move("party", "dock"), add("eel", at="tam"), prose="Gulls cry.")
    heading, prose, *receipts = reply.text.splitlines()[1:]
    assert ("Dock" in heading, prose) == (True, "Gulls cry.")
    assert receipts == ["  => Tam now has: eel"]


def test_receipts_leave_out_hearts_and_what_comes_to_nothing(sit):
    table = sit(premise="A town.")
    table.do(add("odile", "person"), add("jar"), add("ring", states=["hidden"]))
    table.do(move("jar", "dunna"))
    warmer = {"op": "attitude", "id": "odile", "shift": "better"}
    found = {"op": "reveal", "id": "ring"}
    reply = table.do(
        warmer, move("jar", "here"), move("jar", "dunna"), found, move("ring", "dunna")
    )
    receipts = [row.strip() for row in reply.text.splitlines() if "=>" in row]
    assert receipts == ["=> Dunna now has: ring"]


def test_a_clock_that_the_model_ticks_costs_no_second_request(table):
    clock = {"op": "clock", "id": "alarm", "name": "The fort wakes", "owner": "kites"}
    table.do(add("kites", "faction", None), clock)
    reply = table.do({"op": "clock", "id": "alarm"}, prose="A bell rings.")
    assert "A bell rings." in reply.text and len(table.sent) == 1
    assert table.story.clocks["alarm"].filled == 1


def test_a_crowd_may_be_moved(table):
    table.do(add("kites", "faction", None), add("yard", "place"))
    assert "They go." in table.do(move("kites", "yard"), prose="They go.").text


def test_a_roll_is_made_where_its_character_stands(table):
    table.do(add("cellar", "place"), add("ox", "person"))
    fight = {"op": "fight", "foes": ["ox"], "size": "few"}
    apart = {"changes": [move("tam", "cellar")], **roll(failure=[fight], difficulty="normal")}
    table.play("Tam goes down, and I face Ox", apart, {"prose": "So."}, {"prose": "So."})
    assert not table.refusals


def test_days_pass_as_the_player_counts_them(table):
    table.do({"op": "time", "span": "days"}, line="We dig for five days.")
    assert table.story.day == 6


def test_a_long_line_gets_a_third_try_if_the_fault_is_new(table):
    line = "We give him back his key and let him take us all up past the guard on the top stairs."
    wrong = [{"changes": [move(key, "here")], "prose": "Up."} for key in ("ghost", "wraith")]
    assert "At last." in table.play(line, *wrong, {"prose": "At last."}).text


def test_an_advance_that_the_player_names_can_be_won(table):
    table.do(add("ambrose", "person"))
    demand = roll([pay("ambrose", "party", "50 silver")], difficulty="normal")
    table.play("I want 50 silver now", demand, QUIET)
    assert not table.refusals


def test_play_stays_with_whoever_sends_another_away(table):
    table.do(add("mill", "place"), add("loft", "place", "mill"), move("party", "mill"))
    reply = table.do(move("ilse", "loft"), line="I send Ilse up")
    assert table.story.here == "mill" and "──" not in reply.text
    table.do(move("tam", "loft"), line="Tam follows her")
    assert table.story.here == "loft"


def test_a_thing_that_only_passes_through_the_partys_hands_has_no_receipt(table):
    table.do(add("marta", "person"), add("pup"))
    reply = table.do(move("pup", "dunna"), move("pup", "marta"))
    assert "pup" not in reply.text


def test_a_gift_is_one_receipt_and_an_opened_lid_is_none(table):
    table.do(add("marta", "person", name="Marta"), add("box", at="dunna", states=["closed"]))
    reply = table.do({"op": "set", "id": "box", "add": ["open"]}, move("box", "marta"))
    assert [x for x in reply.text.splitlines() if "=>" in x] == ["  => To Marta: box"]


def test_a_season_can_pass_and_then_some_hours(table):
    table.do({"op": "time", "span": "season"}, {"op": "time", "span": "hours"}, line="Winter goes")
    assert table.story.day == 91


def test_the_dead_are_not_left_behind_and_give_nothing(table):
    table.play("/set Tam force=0")
    table.do(add("nan", "person", name="Nan"), add("yard", "place"))
    bow = next(key for key, each in table.story.entities.items() if each.name == "short bow")
    text = table.do(move(bow, "nan"), move("dunna", "yard"), move("ilse", "yard")).text
    assert "To Nan: short bow" in text and "Tam" not in text


def test_next_is_the_models_move_in_an_adventure_too(hospice):
    text = hospice.play("/next", {"prose": "The bell rings."}).text
    assert "The bell rings." in text and "You could" not in text


def test_i_is_whoever_last_said_i(table):
    def who(line):
        return next(e["who"] for e in table.play(line).events if e["type"] == "declared")

    assert [who("Tam picks the lock"), who("I follow him in")] == ["Tam", "Dunna"]
    assert [who("Ilse: I pray"), who("Tam waits"), who("I stand up")] == ["Ilse", "Tam", "Ilse"]


def test_a_mood_and_a_clock_have_no_receipt(table):
    table.do(add("finch", "person", name="Finch"), {"op": "clock", "id": "hunt", "name": "Hunt"})
    tick = {"op": "clock", "id": "hunt"}
    failing = roll(failure=[tick, {"op": "set", "id": "finch", "add": ["suspicious"]}])
    table.play("/dice 1")
    text = table.play("I bluff", failing, {"prose": "He frowns."}).text
    assert "=>" not in text and "Hunt 1/4" in table.game.play("/status").text


def test_the_dead_can_be_laid_to_rest(table):
    table.play("/set Tam force=0")
    table.do({"op": "leave", "id": "tam"})
    assert [character.name for character in table.game.world.party] == ["Dunna", "Ilse"]
    assert table.story.entities["tam"].is_("dead")


def test_a_way_can_take_a_week_in_each_direction(table):
    table.do(add("port", "place"), move("party", "port"))
    way = {"op": "way", "from": "port", "to": "ceres", "span": "week"}
    table.do(add("ceres", "place", at=""), way, move("party", "ceres"))
    table.do(move("party", "port"))
    assert table.story.day == 15


def test_a_promise_that_was_just_paid_can_be_struck_off_too(table):
    table.play("/track silver =20")
    fee = {"op": "promise", "id": "fee", "from": "party", "to": "sprake", "sum": "10 silver"}
    table.do(add("sprake", "person"), fee, line="I promise him 10 silver")
    paid = {"op": "pay", "from": "party", "to": "sprake", "sum": "10 silver"}
    table.do(paid, {"op": "remove", "id": "fee"})
    assert not table.story.promises and table.story.counters["silver"] == 10


def test_a_plan_does_not_move_for_days_before_it_began(table):
    plan = {"op": "clock", "id": "ship", "name": "The ship", "owner": "guild"}
    table.do({"op": "time", "span": "month"}, add("guild", "faction", at=""), plan)
    assert table.story.clocks["ship"].filled == 0


def test_an_adventure_opens_with_its_authors_words_and_then_a_scene(sit):
    table = sit(adventure="cold-supper", opening=[{"prose": "The noose is tied small."}])
    opening = table.opened.opening
    parts = ("A Cold Supper", "Snow has shut", "The Yard", "Trenches", "The noose is tied small.")
    assert sorted(parts, key=opening.index) == list(parts)


@pytest.mark.parametrize(("rules", "party"), [("fray", "lone"), ("fighting-dice", "errant")])
def test_days_that_the_story_lets_pass_heal(sit, rules, party):
    table = sit(rules=rules, party=party)
    [(_, key)], whole = table.story.party.items(), table.game.state["party"]
    table.play("I fall", {"changes": [{"op": "harm", "id": key, "size": "light"}]}, QUIET)
    table.do({"op": "time", "span": "hours"})
    assert table.game.state["party"] != whole
    table.do({"op": "time", "span": "week"})
    assert table.game.state["party"] == whole


def test_receipts_are_what_the_turn_comes_to(table):
    table.do(add("nan", "person", name="Nan"), add("eel", at="tam", count=3))
    back_and_forth = (move("rope", "nan"), move("rope", "tam"), move("eel", "nan", count=2))
    debt = {
        "op": "promise",
        "id": "fare",
        "from": "party",
        "to": "nan",
        "sum": "4 silver",
        "due": 9,
    }
    days = {"op": "time", "span": "days", "days": 4}
    text = table.do(*back_and_forth, debt, days, line="I promise her 4 silver").text
    assert [row.strip() for row in text.splitlines() if "=>" in row] == [
        "=> From Dunna to Tam: rope",
        "=> To Nan: 2 eels",
        "=> Promise: The party owes Nan 4 silver, within 5 days",
    ]


@pytest.mark.parametrize(
    ("name", "kind"),
    [("mail shirt", "heavy"), ("leather armour", "light"), ("bag of mail", "none")],
)
def test_armor_that_is_come_by_can_be_worn(table, name, kind):
    table.do(add("kit", at="ilse", name=name))
    table.play("/accept")
    assert table.game.world.named("Ilse").armor == kind


def test_one_who_leaves_can_walk_off_and_come_back_as_they_were(table):
    table.do(add("yard", "place"))
    was = table.game.world.named("Tam")
    table.do({"op": "leave", "id": "tam"}, move("tam", "yard"))
    assert table.story.entities["tam"].at == "yard" != table.story.here
    table.do(move("party", "yard"), {"op": "join", "id": "tam", "tag": "Cook"})
    assert table.game.world.named("Tam") == was
