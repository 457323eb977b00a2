import pytest

from oracle.store.adventures import is_adventure, read_adventure

FILE = """\
title = Mill
start = yard
[place.yard]
features = well, ruts
exits = loft, weir
[place.loft]
[place.weir]
[thing.armour]
at = loft
called = mail, hauberk
[trigger.swim]
at = weir
try = "dive in, and swim"
[ending.won]
needs = armour, swim
win = yes
"""


def test_names_without_brackets_are_a_list_and_a_sentence_is_not(write):
    made = read_adventure(str(write(FILE)))
    assert [feature.name for feature in made.place["yard"].features] == ["well", "ruts"]
    assert made.thing["armour"].called == ("mail", "hauberk")
    assert made.ending["won"].needs == ("armour", "swim")
    assert made.trigger["swim"].wordings == ("dive in, and swim",)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("[place.yard]", True),
        ('[place]\nyard = { name = "Yard" }', True),
        ('place.yard.name = "Yard"', True),
        ("place = { yard = {} }", True),
        ('[[character]]\nplace = "home"', False),
    ],
)
def test_an_adventure_is_known_however_its_places_are_written(write, text, found):
    assert is_adventure(str(write(text))) is found
