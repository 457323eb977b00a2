"""The phrase files, and the prose that whole fights get from them."""

import re

import pytest

from oracle.gm.house.phrases import SLOT
from oracle.shipped import read_folder
from scripts import fights
from tests.support import new_game, play

WORDS = read_folder("words")
TABLES = ("english", "weapons", "deeds", "sides")


def phrases(*rules):
    for rule in rules:
        rows = WORDS[rule]
        yield from (p for row in rows.values() for p in row) if isinstance(rows, dict) else rows


def reachable(*rules):
    for phrase in phrases(*rules):
        yield phrase
        yield from reachable(*re.findall(r"<(\w+)>", phrase))


def told(game, *lines):
    play(game, *lines)
    return game.session.history.turns[-1].prose


def test_every_phrase_is_well_formed():
    for phrase in phrases(*(rule for rule in WORDS if rule not in TABLES)):
        assert all(rule in WORDS for rule in re.findall(r"<(\w+)>", phrase)), phrase
        assert not re.search(
            r"[{}<>\[\]|]", re.sub(r"<\w+>|\[[^\[\]]*\]", "", SLOT.sub("", phrase))
        )
        assert not re.search("goes to {|means to|the knack", phrase)


def test_a_blow_that_kills_nobody_is_never_told_as_a_death():
    survived = (
        "wound",
        "wound_briefly",
        "hurt",
        "blocked",
        "action_wound",
        "misses",
        "out",
        "stun",
    )
    assert not [p for p in reachable(*survived) if re.search(r"\b(dead|dies?|dying|kills)\b", p)]


@pytest.mark.parametrize("rules", ["fray", "fighting-dice"])
def test_under_a_tenth_of_twenty_fights_repeats(rules):
    sentences, repeated = fights.repeats(rules, 20, seed=1)
    assert sentences > 200 and repeated < sentences / 10


def test_the_cart_hits_the_goblins():
    deed = "Dunna: I shove the mine cart down the rails into the goblins"
    game = new_game("lantern")
    prose = told(game, "/fight 6 goblins", "/dice 20", deed)
    assert prose.startswith("Dunna shoves the mine cart down the rails into the goblins")
    assert game.state["foes"][0]["standing"] < 6 and "the rest of the goblins" in prose.lower()


def test_an_accusation_gets_her_reaction():
    prose = told(new_game("lone"), "/dice 20", "@ I show her the lantern and accuse her")
    assert prose.startswith("Maren shows her the lantern and accuses her")
    assert re.search("very still|leaves her face|nothing to say", prose)


def test_a_failure_is_not_told_as_done():
    prose = told(new_game("lone"), "/dice 1", "I climb the cliff")
    assert prose.startswith("Maren tries to climb the cliff, but")


def test_a_beheading_that_only_wounds_is_not_told_as_done():
    for seed in range(4):
        game = new_game("lantern", seed)
        prose = told(game, "/fight a troll", "/dice 20", "Dunna: I behead the troll with my axe")
        assert game.state["foes"] and re.search("all but|nearly|sets out to", prose)


def test_notation_in_the_players_words_stays_text():
    prose = told(new_game("lone"), "/dice 20", "@ I carve [a|b] {who} <did> into the door")
    assert "carves [a|b] {who} <did> into the door" in prose


def test_a_hundred_tries_of_one_kind_are_not_told_alike():
    game = new_game()
    tries = [told(game, "Kel: I sneak along the wall") for _ in range(100)]
    assert all(line not in tries[max(at - 2, 0) : at] for at, line in enumerate(tries))


def test_every_want_fits_every_sentence_that_tells_one():
    rows = [row for table in read_folder("story").values() for row in table if "{want}" in row]
    assert rows and all(re.search(r"want(s|ing) {want}", row) for row in rows)


def test_pronouns_come_from_the_sheet_or_the_player():
    game = new_game()
    assert "their name" in told(game, "/dice 20", "@ Kel: I carve my name in the beam")
    assert "her name" in told(game, "/set Kel pronouns she/her", "/dice 20", "/again Kel")


def test_what_a_sheet_says_of_someone_shows():
    prose = " ".join(prose for _, _, prose in fights.fights("fray", 6, seed=1))
    assert re.search("ferry guard|sun priest|poacher", prose)


def test_she_is_not_left_to_mean_either_of_two_women():
    for seed in range(8):
        game = new_game("lantern", seed)
        prose = told(game, "/fight 2 witches (level 1)", "/dice 20", "Dunna: I stab the witch")
        assert prose.startswith("Dunna stabs the witch") and "witch, and she" not in prose


@pytest.mark.parametrize(
    ("rules", "party", "face", "line"),
    [
        ("fray", "lantern", 20, "Ilse: I pray for Tam"),
        ("fighting-dice", "bridge", 6, "Maud: I pray for Corin"),
    ],
)
def test_a_blessing_is_told_of_the_one_who_gets_it(rules, party, face, line):
    for seed in range(6):
        game = new_game(party, seed, rules=rules)
        prose = told(
            game, "/fight easy" if rules == "fray" else "/fight a wolf", f"/dice {face}", line
        )
        assert re.search(rf", and .*\b(him|{line.split()[-1]})\b", prose), prose


def test_no_phrase_can_say_knocks_out_him():
    for phrase in phrases(*(rule for rule in WORDS if rule not in TABLES)):
        assert not re.search(r"\b(out|down|off|low|up)(\|[^\]]*)?\]? {(them|him)}", phrase), phrase


def test_a_leaders_end_follows_the_blow():
    game = new_game("lantern")
    play(game, "/fight a troll and 2 goblins", "/dice 20", "Ilse: I scorch the troll with fire")
    prose = told(game, "/dice 6 6 6", "/round")
    assert prose.startswith("Dunna") and game.world.arena.band.leader in prose
