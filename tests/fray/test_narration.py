"""The house GM's words for a fight."""

import re

import pytest

from oracle.engine.telling import SAID, SHOWN
from oracle.gm.check.sentences import split
from oracle.play.narration import telling_of
from tests.support import PLAYTEST, new_game, play

ASIDES = (SHOWN, "leader_", "foes_want", SAID)
FIGHTS = [
    (PLAYTEST, "7 trolls, 2 cave horrors and 20 goblins"),
    (PLAYTEST, "20 norkers"),
    ("veterans", "2 dark charmers, 2 vile piles, a fire fiend and 6 goblins"),
    ("lone", "40 goblins"),
]


def last_turn(game):
    played = game.session.history.turns[-1]
    return played.prose, telling_of(game, played).facts


def kinds(play):
    game = play.game
    facts = game.context.ruleset.narration(game.world, game.session.history.turns[-1].events)
    told = (fact.kind for fact in facts if not fact.kind.startswith(ASIDES))
    return [re.sub("^scenery_.*", "scenery", kind) for kind in told if kind != "scene"]


def rounds(party, foes, seed):
    """The prose and beats of each round of a whole fight."""
    game = new_game(party, seed)
    play(game, f"/fight {foes}")
    while game.state["fight"]:
        play(game, "/round")
        yield last_turn(game)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("party", "foes"), FIGHTS)
def test_every_round_is_told_in_phrases_and_none_repeats_within_twenty(party, foes, seed):
    said = []
    for prose, facts in rounds(party, foes, seed):
        assert prose and not re.search(r"[\d{}\[\]|]", prose)
        assert not [fact.text for fact in facts if fact.text in prose]
        for sentence in split(prose):
            assert sentence not in said[-20:]
            said.append(sentence)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("party", "foes"), FIGHTS)
def test_whoever_kills_or_falls_is_named_with_what_they_killed(party, foes, seed):
    for prose, facts in rounds(party, foes, seed):
        assert all(name in prose for fact in facts for name in fact.fell)


def test_it_names_the_characters_own_weapon_and_no_other(sit):
    play, prose = sit("Bran", "200 rats (FORCE 1, DMG 0)"), ""
    for _ in range(20):
        play("/round", 6)
        prose += last_turn(play.game)[0]
    assert "longsword" in prose and not re.search(r"\b(bow|staff|axe)\b", prose)


def test_a_repeated_spell_is_not_credited_to_the_staff(sit):
    play = sit("Ysa", "2 vile piles")
    play("/act Ysa damage normal skill=Smiting", 1)
    play("/round", 3)
    play("/auto again", "20 6 20")
    assert not any(fact.slots.get("gear") for fact in last_turn(play.game)[1] if fact.hurt)


@pytest.mark.parametrize(
    ("party", "foes", "line", "dice", "told"),
    [
        ("Hulda", "a goblin", "/round", "3", ["slay", "victory"]),
        ("Hulda", "a cave horror", "/round", "3", ["wound"]),
        ("Hulda", "12 goblins", "/round", "3", ["slay_many", "hurt", "scenery"]),
        ("Bran", "10 goblins", "/round", "1 1", ["blocked", "scenery"]),
        ("Pip", "a cave horror", "/round", "3", ["dies", "defeat"]),
        ("Pip", "2 imps (FORCE 2, DMG 5)", "/round", "3", ["slay_dies", "defeat"]),
        ("Pip", "an imp (FORCE 3, DMG 5)", "/round", "1", ["slay_dies", "both_fall"]),
        ("Tam", "a troll", "/act Tam damage normal skill=Archer", "4", ["action_wound"]),
        ("Tam", "a troll", "/act Tam damage normal skill=Archer", "3", ["misses"]),
        ("Pip", "a troll", "/flee", "1", ["hurt_in_flight", "flight"]),
        ("Pip Hulda", "", "/ambush a troll", "20 20", ["ambush", "dodges"]),
        ("Pip", "", "/ambush a troll", "1", ["ambush", "hurt_in_ambush"]),
    ],
)
def test_what_is_told_follows_the_dice(sit, party, foes, line, dice, told):
    play = sit(party, foes)
    play(line, dice)
    assert kinds(play) == told


def test_a_foe_strikes_before_it_is_told_to_die(sit):
    play = sit("Hulda Ysa", "a vile pile and a troll")
    play("/round", "3 1")
    assert kinds(play)[:3] == ["hurt", "slay", "wound"]


def test_a_round_turns_once_from_the_good_news_to_the_bad(sit):
    play = sit("Hulda Bran", "9 ogres (FORCE 3, DMG 4)")
    play("/round", "5 5")
    assert kinds(play)[:4] == ["slay_many", "slay_many", "hurt", "hurt"]
    turns = re.findall(r"But |And yet|Then|one way|though, ", last_turn(play.game)[0])
    assert len(turns) == 1
