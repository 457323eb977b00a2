import pytest

from oracle.engine.amounts import Sum, amount


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("a pair of boots", Sum(2, "boots")),
        ("a two headed troll", Sum(1, "two headed troll")),
        ("a score keeper", Sum(1, "score keeper")),
        ("a score of arrows", Sum(20, "arrows")),
        ("O Ren", None),
        ("dozen eggs", Sum(12, "eggs")),
        ("a dozen eggs", Sum(12, "eggs")),
        ("two dozen eggs", Sum(24, "eggs")),
        ("a hundred and forty gold", Sum(140, "gold")),
        ("a thousand", Sum(1000)),
    ],
)
def test_the_count_that_opens_a_phrase(text, read):
    assert amount(text) == read
