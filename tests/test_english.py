"""Plurals, stems, slips and number words, as the libraries and our own exceptions give them."""

import subprocess
import sys

import pytest

from oracle.engine.foes import parse_foes
from oracle.engine.names import hint, plural, singular
from oracle.engine.spelling import slips
from oracle.engine.stemming import stem
from oracle.gm.check.numbers import given
from oracle.gm.house.reader.inflections import forms

NOUNS = (
    "thief:thieves,dwarf:dwarves,cyclops:cyclopes,zombie:zombies,lizardfolk:lizardfolk,"
    "cultist of the moon:cultists of the moon,quarterstaff:quarterstaves,staff:staves,"
    "battleaxe:battleaxes,shaman:shamans,Lizardman:Lizardmen,chalice:chalices,glove:gloves,"
    "succubus:succubi,loaf:loaves,giant ox:giant oxen,pike:pikes,omen:omens,undead:undead,"
    "ballista:ballistas,cow:cows,lich:liches,Dire Wolf:Dire Wolves,NPC:NPCs,café:cafés"
)


@pytest.mark.parametrize(("one", "many"), [pair.split(":") for pair in NOUNS.split(",")])
def test_nouns_inflect_both_ways(one, many):
    assert (plural(one), singular(many), singular(one)) == (many, one, one)


@pytest.mark.parametrize("word", ["they", "were", "Anubis", "Marcus", "Alice", "us", ""])
def test_what_is_no_plural_is_left_alone(word):
    assert singular(word) == word


def test_forms_of_a_word_share_a_stem():
    assert stem("stabbing") == stem("stabs") == stem("stab") != stem("stable")
    assert stem("spies") == stem("spy")


def test_a_plain_form_is_found_and_its_lookalike_is_not():
    assert {"scare", "scar"} & forms("scared") == {"scare"}
    assert {"scare", "scar"} & forms("scarred") == {"scar"}
    assert "bluff" in forms("bluffing")
    assert "crossbowman" in forms("crossbowmen")


def test_the_commonest_slip_comes_first():
    assert slips("trlol", ["trial", "trool", "troll", "trlol"]) == ["troll", "trool"]
    assert slips("cat", ["cart", "cut", "act"]) == ["act"]
    assert hint("trol", ["ogre", "troll"]) == " Did you mean troll?"


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("a hundred and forty gold", {140}),
        ("Twenty-five rats and two dozen bats", {25, 24}),
        ("half a dozen eggs, a dozen hens and 1,200 bees", {6, 12, 1200}),
        ("someone often listens", set()),
    ],
)
def test_a_number_of_several_words_is_one_number(text, numbers):
    assert given(text) == numbers


@pytest.mark.parametrize(
    ("text", "count", "name"),
    [
        ("a pair of wolves", "2", "wolves"),
        ("twenty-five rats", "25", "rats"),
        ("two dozen rats", "24", "rats"),
        ("a score of rats", "20", "rats"),
        ("a score keeper", "1", "score keeper"),
        ("a two headed troll", "1", "two headed troll"),
        ("one-eyed ogre", "1", "one-eyed ogre"),
        ("The Nine Riders", "1", "Nine Riders"),
    ],
)
def test_foes_are_counted_in_words(text, count, name):
    [group] = parse_foes(text)
    assert (group.count, group.name) == (count, name)


def test_slow_libraries_wait_until_they_are_used():
    code = "import sys, oracle.interpret.gist; print(*{'numpy', 'rapidfuzz'} & set(sys.modules))"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert not done.stdout.strip()
