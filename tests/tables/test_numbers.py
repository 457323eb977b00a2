import pytest

from oracle.store.tables import parse_tables

D66 = [f"{tens}1-{tens}6" for tens in range(1, 7)]


def table(ranges, head="Roll"):
    body = "".join(f"| {each} | row {n} |\n" for n, each in enumerate(ranges, 1))
    return parse_tables(f"# Cellar\n| {head} | Result |\n|-|-|\n{body}", "a.md")[0]


@pytest.mark.parametrize(
    ("ranges", "head", "dice", "number", "row"),
    [
        (["01-05", "06-90", "91-00"], "d%", "d100", 100, 3),
        (["01-99", "00"], "Roll", "d100", 100, 2),
        (["00-49", "50-99"], "d100", "d100-1", 0, 1),
        (["1-9", "0"], "d10", "d10", 10, 2),
        (["1-150", "151-300"], "dice: 1d300", "1d300", 151, 2),
        (["2-6", "7", "8-12"], "Roll", "2d6", 7, 2),
        (["2-11", "12+"], "2d6", "2d6", 15, 2),
        (["6-", "7-9", "10+"], "Roll", "2d6", 2, 1),
        (["3 or less", "4 or more"], "Roll (d8)", "d8", -1, 1),
        (["1, 3", "2 or 4"], "d4", "d4", 3, 1),
        (D66, "Roll", "d66", 21, 2),
        (["11-36", "41-66"], "D66", "d66", 41, 2),
        (["1-60", "61-66"], "Roll", "d066", 7, 1),
    ],
)
def test_the_die_and_its_rows(ranges, head, dice, number, row):
    found = table(ranges, head)
    assert (found.dice, found.row(number).text, found.warnings) == (dice, f"row {row}", ())


@pytest.mark.parametrize(
    ("ranges", "head", "words"),
    [
        (["1-5", "11-15", "17-20"], "d20", "line 2: Cellar has no row for 6-10, 16,"),
        (["1-4", "3-6"], "d6", "more than one row for 3-4"),
        (["1-4"], "d6", "no row for 5-6"),
        (["1-6", "7"], "d6", "a row for 7, which d6 never gives"),
        (["11-16", "31-66"], "d66", "no row for 21-26"),
        (["1-6", "seven"], "d6", "line 5: Cellar leaves out 'seven'"),
    ],
)
def test_faults_are_named(ranges, head, words):
    (warning,) = table(ranges, head).warnings
    assert words in warning


def test_bullets_under_a_die_take_its_numbers():
    (found,) = parse_tables("## Mood (2d4)\n" + "".join(f"- m{n}\n" for n in range(2, 9)), "a.md")
    assert (found.dice, found.row(8).text) == ("2d4", "m8")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1. a\n2. b\n4. d", "no row for 3"),
        ("1-3 Rats\n5 Bats", "no row for 4"),
        ("1 Rats\n3 Bats\n5 Cats", "no row for 2, 4"),
        ("1 Rats\n2 Bats\n2 Cats\n3 Dogs", "more than one row for 2"),
        ("1\n2\nBats\n3\nCats", "no result for 1"),
    ],
)
def test_a_fault_in_a_plain_list_is_not_swallowed(text, words):
    (found,) = parse_tables(text, "a.txt")
    assert words in found.warnings[0]
