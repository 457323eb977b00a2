"""The player's words, handed back in the third person."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oracle.gm.house.grammar import claim
from oracle.gm.house.retelling import retell

SCRAPS = re.split(" ", 'I we Kel and then to my of mine am hit " , . ? é ')


@pytest.mark.parametrize(
    ("text", "does"),
    [
        ("I go to the bar and order a drink", "goes to the bar and orders a drink"),
        ("I try the handle", "tries the handle"),
        ("i try to sneak past", "sneaks past"),
        ("I'm going to force it with my shoulder.", "forces it with her shoulder"),
        ("I am climbing the tower", "climbs the tower"),
        ("I crept along the ledge", "creeps along the ledge"),
        ("kick the door down!", "kicks the door down"),
        ("Kel watches the road and waits", "watches the road and waits"),
        ("I man the oars", "mans the oars"),
        ("I buy bread and cheese", "buys bread and cheese"),
        ("I draw my sword and shield", "draws her sword and shield"),
        ("I step up and shield Tam", "steps up and shields Tam"),
        ("I grab a rope, tie it off and swing over", "grabs a rope, ties it off and swings over"),
        ("I climb up and then I look around", "climbs up and then looks around"),
        ("I tell them to drop it and run", "tells them to drop it and run"),
        ("I shout so that they turn and run", "shouts so that they turn and run"),
        ("I duck while I reload", "ducks while she reloads"),
        ("I shove the mine cart at them", "shoves the mine cart at them"),
        ('I shout "Follow me, and run!"', "shouts “Follow me, and run!”"),
        ("I was there", ""),
        ("I don't move", ""),
        ("the door opens", ""),
    ],
)
def test_a_deed_is_told_as_done(text, does):
    assert retell(text, "Kel", "she").does == does


def test_a_failure_has_the_plain_verbs():
    assert retell("Kel draws and fires her bow", "Kel", "").deed == "draw and fire her bow"


def test_an_unknown_pronoun_is_not_guessed():
    assert retell("I hide my face as I pass", "Kel", "").does == "hides their face as Kel passes"


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(SCRAPS)))
def test_any_words_give_a_retelling_or_nothing(words):
    assert not retell(" ".join(words), "Kel", "he").does.startswith(" ")


def test_a_name_of_two_words_stays_whole_in_an_answer():
    assert claim("Is Black Jory the killer?", True) == "Black Jory is the killer"
