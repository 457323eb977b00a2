"""Files that could be read in two ways: the likelier is taken, and any real doubt is named."""

import pytest

from oracle.store.contents import survey_lines
from oracle.store.survey import survey
from oracle.store.tables import parse_tables


def one(text, source="a.csv"):
    (table,) = parse_tables(text.replace(" / ", "\n"), source)
    return table


@pytest.mark.parametrize(
    ("text", "dice", "doubt"),
    [
        ("Item,Weight / Anvil,10000 / Rope,300 / Pin,1", "d3", "for how heavy"),
        ("Name,Cost,Weight / Axe,5,4 / Rope,1,10", "d2", "for how heavy"),
        ("Weight,Item,Price / 4,Axe,5 / 10,Rope,1", "d2", "for how heavy"),
        ("Item,Wt / Axe,4 / Rope,10 / Mail,40 lb", "d3", "for how heavy"),
        ("Item,Weight / Axe,4 / Rope,10", "d14", "for each row's odds"),
        ("Item,Weighting,Cost / Axe,4,5 / Rope,10,1", "d14", None),
        ("Item,Chance / Axe,1 / Rope,4", "d5", None),
        ("Encounter,Weight / Rats,4 / Bats,10", "d14", None),
        ("Item,Weight (lb) / Axe,4 / Rope,10", "d2", None),
        ("Weight (kg),Item / 4,Axe / 10,Rope", "d2", None),
        ("Item,Weight / Axe,4 lb / Rope,10 lb", "d2", None),
    ],
)
def test_a_weight_is_odds_or_a_load(text, dice, doubt):
    table = one(text)
    assert table.dice == dice
    assert [doubt in warning for warning in table.warnings] == [True] * bool(doubt)


@pytest.mark.parametrize(
    "text",
    [
        "The river town is flooding.\nMy sister has the only boat.\nWe have until dawn.\n",
        "A drowned city under a red moon\nThe guild wants me dead\nI have three days left",
        "I am a thief in a city of bells.",
        "# The Well\n\nIt is deep. Nobody draws from it now.\n\nI went down. I saw a door there.",
        "We came to the fen in the last week\nof autumn, with no guide.\n" * 5,
    ],
)
@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_a_few_sentences_may_be_a_premise(tmp_path, text, name):
    (tmp_path / name).write_text(text)
    found = survey(str(tmp_path / name), None)
    assert found.premise == text.strip() and "--premise" in next(survey_lines(found))
    assert "could be a premise" in found.tables[0].warnings[0]


@pytest.mark.parametrize(
    "text",
    ["Rats / Bats / A red moon", "1. The mill is haunted, they say. / 2. The well has run dry.",
     " / ".join(f"Someone has seen {n} wolves by the mill." for n in range(12))],
)  # fmt: skip
def test_a_list_is_no_premise(text):
    assert one(text, "a.txt").warnings == ()


@pytest.mark.parametrize("head", ["d20,Beast / ", "Roll,Beast / ", ""])
@pytest.mark.parametrize(
    "cells",
    [
        "1/2/2026 3/10/2026 11/20/2026", "2/1/26 10/3/26 1/11/20", "2-Jan 10-Mar Nov-20",
        "2026-01-02 2026-03-10 2020-11-01", "01.02.2026 03.10.2026 01.11.2020",
        "02._Jan 10._Mrz Nov_20", "2-Jan-26 March_10,_2026 11-20", "46024 46091 44136",
        "2026-01-02_00:00:00 3-10 20-nov.",
    ],
)  # fmt: skip
def test_ranges_that_became_dates_are_put_back(head, cells):
    rows = " / ".join(f'"{cell.replace("_", " ")}",Rats' for cell in cells.split())
    table = one(head + rows)
    assert [row.spans for row in table.rows] == [((1, 2),), ((3, 10),), ((11, 20),)]
    assert table.warnings == ()


@pytest.mark.parametrize("row", ["| {} | Rats |", "{}\tRats"])
def test_dates_pasted_from_a_spreadsheet(row):
    table = one(" / ".join(map(row.format, ["3-Jan", "4", "6-May"])), "a.md")
    assert [each.spans for each in table.rows] == [((1, 3),), ((4, 4),), ((5, 6),)]


@pytest.mark.parametrize(
    "text", ["Date,Feast / 2-Jan,Ale / 4-Mar,Eels", "On,Feast / 5/12/2026,Ale / 1/3/2026,Eels"]
)
def test_real_dates_stay(text):
    table = one(text)
    assert table.dice == "d2" and text.split(" / ")[1].split(",")[0] in table.rows[0].text


@pytest.mark.parametrize(
    "top",
    ["Inns / Name", "Inns /  / Name", "Inns / ", "Inns,, / ,,", "Inns / By the road / ", "Inns:",
     "# Inns", "Inns / Made in May /  / Result", " / Inns / d3", "Inns, / Name,"],
)  # fmt: skip
def test_a_title_above_one_column_is_no_result(top):
    table = one(f"{top} / The Eel / The Boot / The Bell")
    assert [row.text for row in table.rows] == ["The Eel", "The Boot", "The Bell"]
    assert (table.name, table.warnings) == ("Inns", ())


@pytest.mark.parametrize("source", ["omens.csv", "omens.txt"])
@pytest.mark.parametrize("title", ["Omens", "Random signs", "Sign table", "Signs (d8)"])
def test_a_title_with_nothing_under_it_but_results(source, title):
    table = one(" / ".join([title, *["A crow flies backwards"] * 8]), source)
    assert (table.name, len(table.rows), table.warnings) == (title, 8, ())


def test_a_first_row_that_may_be_a_title_is_named():
    table = one("Inn names / The Eel / The Boot / The Bell")
    assert len(table.rows) == 4 and "If it is a title" in table.warnings[0]


@pytest.mark.parametrize(
    "text", ["Rats /  / Bats /  / Owls /  / Eels", "Rats / Bats /  / Owls / Eels"]
)
def test_an_empty_row_among_results_loses_none(text):
    assert len(one(text).rows) == 4
