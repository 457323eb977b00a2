import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oracle.engine.dice import Stream
from oracle.engine.telling import Cast, NarrationFact, Telling
from oracle.gm.check.prose import ProseCheck
from oracle.gm.check.sentences import Splitter, split
from oracle.gm.protocol import Brief, NarrationPreferences

PASSAGES = [
    ['"Stop!" she says.', "Dr. Voss pays 2.5 crowns.", "Why?"],
    ['"Go.', 'Now."', "The door shuts... slowly."],
    ["扉が開く。", "「誰だ？」", "風が吹く。"],
]


@pytest.mark.parametrize("sentences", PASSAGES)
@pytest.mark.parametrize("size", [1, 3, 1000])
def test_the_size_of_the_pieces_makes_no_difference(sentences, size):
    text, splitter = " ".join(sentences), Splitter()
    found = [s for at in range(0, len(text), size) for s in splitter.feed(text[at : at + size])]
    assert [*found, splitter.rest()] == sentences


WORDS = [
    "§0",
    "§9",
    "Ilse",
    "kills",
    "the",
    "troll",
    "3",
    "²",
    "٣",
    '"',
    ",",
    "who",
    "she",
    "İ",
    ".",
]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=6)), st.text(max_size=12))
def test_any_prose_about_any_name_gets_a_verdict(words, name):
    cast = Cast(party=("Ilse", name), foes={"troll": 1, name.lower(): 2})
    telling = Telling((NarrationFact("fails", name, worked=False),), name)
    check = ProseCheck(telling, Brief(Stream(1, ""), cast=cast), NarrationPreferences())
    for sentence in split(" ".join([*words, name])):
        check.fault(sentence)
    assert check.fault("Ilse takes 7 damage.") == "number"
