"""What a player does that the author did not write: nothing similar is swapped in for it."""

from statistics import mean

import pytest

from oracle.engine.entities import Thing
from oracle.game import open_game
from oracle.interpret import codes
from oracle.interpret.leads import signs
from oracle.store import adventures
from oracle.world import plot
from scripts.plain_words import tried
from tests.adventures.test_play import begin, finish_any_fight, known
from tests.support import ROOT, events, play, refused

STAIRS = """\
title = "Stairs"
start = "a"
[place.a]
exits = ["b"]
[place.b]
exits = ["c"]
[place.c]
exits = ["attic"]
[place.attic]
[thing.box]
at = "a"
traits = ["container", "fixed"]
states = ["locked"]
code = "swordfish"
[thing.pearl]
at = "box"
[trigger.done]
at = "attic"
try = ["wave"]
[ending.won]
needs = ["done"]
win = true
"""


@pytest.fixture
def stairs(tmp_path):
    (path := tmp_path / "stairs.toml").write_text(STAIRS, encoding="utf-8")
    return begin(str(path))


def at_the_safe():
    game = begin("lot-forty-one")
    play(
        game, "/go pawnshop", "/buy rope", "/go alley", "/go roof", "/go suite", "/go dressing-room"
    )
    return game


@pytest.mark.parametrize("line", ["we go down", "down", "I climb down the stairs", "/go down"])
def test_down_never_goes_back_up(stairs, line):
    places = []
    for _ in range(4):
        stairs.play(line)
        places.append(stairs.world.story.here)
    assert places == ["b", "c", "c", "c"]
    play(stairs, "/go b", "we go up")
    assert known(stairs)["place"] == "a"


def test_an_authors_directions_hold():
    game = begin("nine-hundred-steps")
    play(game, "we go down", "we keep going down")
    assert known(game)["place"] == "landing"
    assert "barricade" in refused(game, "further down")
    play(game, "back up", "we go up")
    assert "No way leads up" in refused(game, "we go up")


@pytest.mark.parametrize(
    "line",
    [
        "I try 9 3 31",
        "dial 09-03-31",
        "nine, three, thirty-one",
        "I enter 9 March 1931 on the dial",
    ],
)
def test_whoever_has_the_number_may_use_it(line):
    game = at_the_safe()
    play(game, line)
    assert "nightingale" in plot.held(game.world.story)
    assert game.world.story.the("dressing-room.safe", Thing).is_("open")


def test_a_wrong_number_opens_nothing():
    game = at_the_safe()
    assert "not the number" in refused(game, "I try 3 9 31")
    assert "locked" in refused(game, "I open the safe")
    assert not codes.is_given("9 3 31", "I pay 93 francs for 1 rope")


def test_a_password_opens_its_own_lock(stairs):
    assert "locked" in refused(stairs, "I open the box")
    assert "pearl" in play(stairs, "I whisper swordfish to the box").text


@pytest.mark.parametrize(
    ("adventure", "place", "line"),
    [
        ("cold-supper", "yard", "we go to the bathhouse"),
        ("cold-supper", "yard", "I pick up the gate"),
        ("cold-supper", "cairn", "I'm going to cut the rope off the well"),
        ("cold-supper", "refectory", "I'm going to watch Sayle for a while to see what he does"),
        ("cold-supper", "refectory", "I search Sayle's pockets"),
        ("cold-supper", "refectory", "I search the room for a crossbow"),
        ("cold-supper", "gatehouse", "Tibby, do you know anything about dragons?"),
        ("cold-supper", "gatehouse", "I ask Tibby about her family"),
        ("cold-supper", "gatehouse", "I offer Rusk 5 silver to let her go"),
        ("lot-forty-one", "alley", "I tie my rope across the steps at ankle height as a tripwire"),
        ("lot-forty-one", "alley", "I pat the laundry van"),
        ("lot-forty-one", "alley", "I'll go down to the jetty in a minute"),
        ("nine-hundred-steps", "well-head", "I'm going to shout down the well"),
        ("cold-supper", "refectory", "I follow Linnet when she leaves"),
        ("lot-forty-one", "cafe", "see if there's a policeman around"),
    ],
)
def test_no_scripted_step_is_swapped_in(adventure, place, line):
    game = begin(adventure)
    game.play(f"/go {place}")
    play(game, "/dice 20")
    game.play(line)
    assert (game.world.story.here, game.world.story.plot.known) == (place, ())


def test_a_look_is_at_what_was_named():
    game = at_the_safe()
    play(game, "I try 9 3 31")
    assert "foot thick" in play(game, "look at the safe").text
    assert "sixty suits" in play(game, "look around").text
    assert known(game)["clues"] == []


def test_the_one_in_hand_answers():
    game = begin("cold-supper")
    play(game, "/go gatehouse", "I ask Tibby about Odo")
    assert "Tibby says" in play(game, "What time did you last see Crake?").text
    assert known(game)["clues"] == ["tibby-posset", "tibby-bell"]


@pytest.mark.parametrize("line", ["I ask Pask about Sayle", "/talk Pask about Sayle"])
def test_a_name_that_begins_like_a_verb_is_a_topic(line):
    game = begin("cold-supper")
    play(game, "/go refectory", line)
    assert known(game)["clues"] == ["pask-bunk"]


@pytest.mark.parametrize("seed", range(3))
def test_small_talk_is_no_clue(seed):
    game = open_game(adventure="new mystery", seed=seed)
    role = game.world.story.plot.adventure.person[known(game)["present"][0]]
    life = role.chats[0].text[-12:-1]
    assert life not in play(game, f"I ask {role.name} about dragons").text
    assert life in play(game, f"I ask {role.name} about {role.chats[0].about[0]}").text
    assert known(game)["clues"] == []


@pytest.mark.parametrize("seed", range(3))
def test_three_witnesses_who_leave_one_suspect_are_proof(seed):
    # Only one of the plots has such witnesses.
    games = (open_game(adventure="new mystery", seed=100 * seed + n) for n in range(100))
    game = next(each for each in games if "mark-1" in each.world.story.plot.adventure.clue)
    adventure = game.world.story.plot.adventure
    play(game, f"/go {adventure.clue['mark-1'].at}", "/search")
    culprit = adventure.person[adventure.revelation["who"].culprit]
    for clue in (adventure.clue[f"who-fits-{n}"] for n in (1, 2, 3)):
        game.play(f"/go {adventure.person[clue.at].at}")
        play(game, f"/talk {adventure.person[clue.at].name} about {clue.about[0]}")
    game.play(f"/go {culprit.at}")
    play(game, f"I accuse {culprit.name}")
    assert (known(game)["revelations"][-1], game.world.story.plot.time) == ("who", 0)


def test_a_failed_roll_of_the_authors_is_told_once():
    game = begin("lot-forty-one")
    text = play(game, "/go alley", "/dice 1", "I jump for the fire escape").text
    assert "You land in the dustbins" in text and "The ladder comes down" in text
    assert "tries to" not in text and "give it up" not in text


@pytest.mark.parametrize("line", ["Half now, or we walk", "I demand half the fee up front"])
def test_an_advance_is_paid_and_comes_off_the_fee(line):
    game = begin("lot-forty-one")
    play(game, "/dice 20", line)
    assert game.world.story.counters["francs"] == 120 + 2500
    play(
        game, "/go pawnshop", "/buy rope", "/go alley", "/go roof", "/go suite", "/go dressing-room"
    )
    play(game, "I try 9 3 31", "/go jetty", "escape by boat", "/go cafe", "collect the fee")
    assert game.world.story.counters["francs"] == 120 - 40 + 5000
    assert not game.world.story.promises


def test_a_fee_that_nobody_has_named_becomes_a_promise():
    game = open_game(adventure="new job", seed=1)
    play(game, "/dice 20", "Half now, or we walk")
    assert [promise.creditor for promise in game.world.story.promises.values()] == ["party"]


def test_a_bribe_is_spent():
    game = begin("cold-supper")
    play(game, "/go gatehouse", "/talk Rusk about his post", "I offer Rusk 5 silver to talk")
    assert (game.world.story.counters["silver"], known(game)["clues"]) == (9, ["rusk-post"])


@pytest.mark.parametrize("seed", range(6))
def test_every_hint_in_a_delve_can_be_followed(seed):
    game = open_game(adventure="new delve", seed=seed)
    for _ in range(40):
        if known(game)["over"]:
            break
        for line in play(game, "/hint", "/hint").text.removeprefix("Try: ").split(", then "):
            if not known(game)["over"]:
                play(game, "/dice 20", line)
                finish_any_fight(game)
    assert known(game)["won"]


def test_a_deed_that_is_no_longer_needed_says_so():
    game = begin("cold-supper")
    play(game, "/go kitchen", "/take bone", "/go refectory", "/buy torch", "/go yard", "/go cairn")
    play(game, "/go gully", "feed the wolves")
    assert "no need" in refused(game, "@ scare the wolves with fire")
    assert "wolves have left" in play(game, "/look").text


def test_an_ending_changes_the_world():
    game = begin("cold-supper")
    play(game, "/go gatehouse")
    while not known(game)["over"]:
        play(game, "/rest night")
        finish_any_fight(game)
    assert game.world.story.people["Tibby"].fate == "dead"


def test_changes_survive_being_written_out(tmp_path):
    adventure = adventures.read_adventure("lot-forty-one")
    (path := tmp_path / "copy.toml").write_text(adventures.as_text(adventure), encoding="utf-8")
    assert adventures.read_adventure(str(path)) == adventure


def test_a_fire_drives_people_out_and_takes_its_clues():
    game = begin("cold-supper")
    play(game, "/go stable", "/dice 20", "I set fire to the stable", "/search")
    assert (game.world.story.entities["joss"].at, known(game)["clues"]) == ("yard", [])


def test_a_dead_witness_leaves_what_a_win_needs(tmp_path):
    text = STAIRS.replace('try = ["wave"]', 'try = ["wave"]\nneeds = ["tip"]')
    text += '[person.jo]\nat = "a"\n[clue.tip]\nat = "jo"\ntext = "Wave from the attic."\n'
    (path := tmp_path / "jo.toml").write_text(text, encoding="utf-8")
    game = begin(str(path))
    assert "Not everything was lost" in play(game, "/kill Jo").text
    assert "Jo had written this down" in play(game, "/search").text


def test_the_dead_play_no_more_part():
    game = begin("lot-forty-one")
    play(game, "/go pawnshop", "/buy rope", "/go alley", "/go roof", "/go corridor", "/kill Bruno")
    assert not [line for line in known(game)["options"] if "Bruno" in line]
    assert "/go suite" in known(game)["options"]

    game = begin("cold-supper")
    play(game, "/go gatehouse", "/kill Tibby")
    told = ""
    while not known(game)["over"]:
        told += play(game, "/rest night").text
        finish_any_fight(game)
    assert "wooden dogs" not in told and "The road is open" in told


def test_a_dead_culprit_can_be_proved_guilty():
    game = begin("cold-supper")
    play(game, "/go stable", "/talk Joss about saddles", "/go kitchen", "/go wash-house", "/search")
    reply = play(game, "/go refectory", "/kill Sayle", "/talk Pask about Sayle", "I accuse Sayle")
    assert events(reply, "adventure_ended")[0]["won"]
    assert "running for the bridge" not in reply.text


def test_run_on_words_are_weighed_only_so_far(monkeypatch):
    weighed, weigh = [], signs.of
    monkeypatch.setattr(signs, "of", lambda *given: weighed.append(1) or weigh(*given))
    begin("cold-supper").play("look ask go take the slate and then about the stove run " * 800)
    assert len(weighed) < 40


def test_along_its_script_few_lines_ask():
    script = ROOT / "scripts" / "lead_examples" / "a1.txt"
    asked = [bool(reply.asked) for *_, reply in tried(script)]
    assert mean(asked) <= 0.1


@pytest.mark.parametrize("line", ["/go place-print-shop", "we go to the Print Shop"])
def test_a_place_that_is_named_beats_a_loose_name_for_this_one(line):
    game = open_game(adventure="new mystery", seed=103)
    play(game, "/go The Pawnshop", line)
    assert game.state["story"]["place"] == "The Print Shop"
