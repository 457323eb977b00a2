"""What a table's first row says about the others: weights, dice, or nothing."""

import pytest

from oracle.engine.dice import Stream
from oracle.engine.errors import Refusal
from oracle.engine.tables import roll_table
from oracle.store.tables import parse_tables


def one(text, source="a.csv"):
    (table,) = parse_tables(text.replace(" / ", "\n"), source)
    return table


def shares(table):
    widths = {row.text: sum(high - low + 1 for low, high in row.spans) for row in table.rows}
    assert table.dice == f"d{sum(widths.values())}"
    return {text: width / sum(widths.values()) for text, width in widths.items()}


@pytest.mark.parametrize(
    "text",
    [
        "Weight,Result / 1,Dragon / 2,Rat / 7,Goblin",
        "Result,Weight / Dragon,10% / Rat,20 % / Goblin,70% / Total,100%",
        "Weight,Result / 0.5,Dragon / 1,Rat / 3.5,Goblin / 0,Never / 5,Total",
        "Result;Probability / Dragon;0,1 / Rat;0,2 / Goblin;0,7 / Sum;=SUM(B2:B4)",
        "Weight,Result / 1E-05,Dragon / 2E-05,Rat / 7E-05,Goblin",
        "Chance,Result / 1/10,Dragon / 1/5,Rat / 7/10,Goblin",
        "%,Result / 10,Dragon / 20,Rat / 70,Goblin / ,Total",
        'Weight,Result / "1,000",Dragon / "2,000",Rat / "7,000",Goblin',
        "Result;Weight / Dragon;500,0 / Rat;1.000 / Goblin;3 500",
        "Result,Weight / ,- / Dragon,０．５ / Rat,1 / Goblin,3.5",
        "Details,Values / Result,Weight / Dragon,1 / Rat,2 / Goblin,7",
        "d10,Result / 1,Dragon / 2-3,Rat / 4-10,Goblin / ,Total",
    ],
)
def test_weights(text):
    table = one(text)
    assert (shares(table), table.warnings) == ({"Dragon": 0.1, "Rat": 0.2, "Goblin": 0.7}, ())


def test_total_may_be_a_result():
    assert shares(one("Eclipse,Weight / Partial,3 / Total,1")) == {"Partial": 0.75, "Total": 0.25}


def test_beside_a_die_a_weight_is_part_of_the_result():
    assert one("d2,Item,Weight / 1,Rope,10 / 2,Pin,1").rows[0].text == "Item: Rope; Weight: 10"


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("Weight,Result / 5%,A / 10%,B", "adds up to 15%"),
        ("Weight,Result / 5,A / 1.000,B", "'1.000' for a weight, taken as a decimal"),
        ("Weight,Result / 5,A / 2,B / lots,C", "'lots' for a weight"),
        ("The mill is haunted, they say / Wolves are about, again", "for headings"),
    ],
)
def test_a_doubt_is_named(text, doubt):
    assert doubt in one(text).warnings[0]


@pytest.mark.parametrize(
    ("heading", "ranges", "dice"),
    [
        ("4dF", ["-4 to -1", "0", "+1 to +4"], "4dF"),
        ("2d20kh", ["1-10", "11-20"], "2d20kh"),
        ("Roll (3d6-L)", ["2-6", "7-12"], "3d6-l"),
        ("d20 with advantage", ["1-10", "11-20"], "d20 with advantage"),
        ("`dice: 1d6;1d6`", ["11-36", "41-66"], "d66"),
        ("1d2;1d4", ["1;1-4", "2;1-4"], "d2*10+d4"),
    ],
)
def test_the_die_in_a_heading_is_the_one_rolled(heading, ranges, dice):
    rows = "".join(f"|{each}|A|\n" for each in ranges)
    table = one(f"|{heading}|Result|\n|-|-|\n{rows}", "a.md")
    assert (table.dice, table.warnings) == (dice, ())


@pytest.mark.parametrize("heading", ["2d6q", "1d6;1d20"])
def test_a_die_that_cannot_be_rolled_is_named(heading):
    table = one(f"{heading},Result / 1,A / 2,B")
    assert heading in table.warnings[0]
    with pytest.raises(Refusal, match=heading):
        roll_table(table, Stream(1, "a"), lambda name: None)


@pytest.mark.parametrize("others", [["Wolves"], ["Wolves", "Rain, then hail", "Fog"], ["A"] * 9])
def test_a_comma_in_the_first_of_a_column_loses_no_row(others):
    rows = ["The mill is haunted, they say", *others]
    assert [row.text for row in one("\n".join(rows)).rows] == rows


def test_one_column_that_a_spreadsheet_has_saved_again():
    table = one("The mill is haunted,they say / Wolves, / Fog,")
    assert [row.text for row in table.rows] == ["The mill is haunted, they say", "Wolves", "Fog"]
    assert len(one("Name,Notes / Wolves, / Fog,").rows) == 2


def test_headings_in_two_rows():
    table = one(
        "||By depth|| / |-|-|-| / |**d4**|**Top**|**Deep**| / |1-3|Pit|Gas| / |4|Net|Ooze|", "a.md"
    )
    assert (table.dice, table.row(4).text, table.warnings) == ("d4", "Top: Net; Deep: Ooze", ())


def test_an_export_stamp_is_neither_a_name_nor_a_result():
    table = one("# Exported: 2026-01-05 / # Source: notes / Rats / Bats")
    assert (table.name, [row.text for row in table.rows]) == ("a", ["Rats", "Bats"])
