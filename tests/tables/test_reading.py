import pytest

from oracle.store.tables import parse_tables

CELLAR = [((1, 2), "Rats"), ((3, 5), "Damp, and worse"), ((6, 6), "A door")]


def one(text, source="cellar.txt"):
    (table,) = parse_tables(text, source)
    return table


def rows(table):
    return [(*row.spans, row.text) for row in table.rows]


FORMS = {
    "pipes.md": "| d6 | Thing |\n|---|---|\n| 1-2 | Rats |\n"
    "| 3–5 | Damp, and worse |\n| 6 | A door |\n| | |",
    "open.md": "Roll | Result\n:-:|--\n01—02 | *Rats*\n03 − 05 | Damp,<br>and worse\n"
    "**6** | A door",
    "callout.md": "> [!note] Cellar\n> |d6|Thing|\n> |-|-|\n> |1-2|Rats|\n"
    "> |3 to 5|Damp, and worse|\n> |6|A door|",
    "beside.md": "|d6|Thing|d6|Thing|\n|-|-|-|-|\n|1-2|Rats|6|A door|\n|3-5|Damp, and worse|||",
    "last.md": "|Thing|d6|\n|-|-|\n|Rats|1-2|\n|Damp, and worse|3-5|\n|A door|6|",
    "front.md": "---\nformat: \\| a | b \\|\ntags:\n - x\n - y\n---\n1-2. Rats\n"
    "3-5. Damp, and worse\n6. A door",
    "bullets.md": "- 1-2: Rats\n- **3-5** Damp, and worse\n- 6: A door\n\nThat is all.",
    "pasted.txt": "d6\n\nResult\n\n01–02\n\nRats\n\n03–05\n\nDamp, and\nworse\n\n06\n"
    "\nA door\n\nSee over.",
    "wrapped.txt": "d6 Result\n1-2 Rats\n3-5 Damp,\nand worse\n6 A door",
    "columns.txt": "1-2 Rats      6 A door\n3-5 Damp, and worse",
    "tabs.txt": "d6\tThing\n1-2\tRats\n3-5\tDamp, and worse\n6\tA door",
    "bare.csv": "1-2,Rats\n3-5,Damp, and worse\n6,A door",
    "quoted.csv": 'd6,Thing,\n1-2,Rats,\n\n3-5,"Damp,\nand worse",\n6,A door,\n,,',
    "semicolons.csv": "Cellar;\nd6;Thing\n1-2;Rats\n3-5;Damp, and worse\n6;A door",
    "declared.csv": "sep=;\n1-2;Rats\n3-5;Damp, and worse\n6;A door",
    "dates.csv": 'Roll,Thing\n02-Jan,Rats\nMar-05,"Damp, and worse"\n6.0,A door',
    "weights.csv": 'Result,Weight\nRats,2\n"Damp, and worse",3\nA door,1',
    "bounds.csv": 'Min,Max,Thing\n1,2,Rats\n3,5,"Damp, and worse"\n6,6,A door',
    "fenced.csv": "```csv\n１-２,Rats\n3-5,Damp, and worse\n6,A door\n```",
    "split.md": "|d6|Thing|\n|-|-|\n|1-2|Rats|\n\n"
    "|d6|Thing|\n|-|-|\n|3-5|Damp, and worse|\n|6|A door|",
    "unheaded.md": "| | |\n|-|-|\n|d6|Thing|\n|1-2|Rats|\n|3-5|Damp, and worse|\n|6|A door|",
    "apart.txt": "1-2\n3-5\n6\nRats\nDamp, and worse\nA door",
    "sheet.txt": "d6;Thing\n1-2;Rats\n3-5;Damp, and worse\n6;A door",
    "glued.txt": "1-2,Rats\n3-5,Damp, and worse\n6,A door",
    "tabs.tsv": "d6\tThing\n1-2\tRats\n3-5\tDamp, and worse\n6\tA door",
}


@pytest.mark.parametrize("source", FORMS)
def test_every_form_gives_the_same_table(source):
    table = one(FORMS[source], source)
    assert (table.dice, rows(table), table.warnings) == ("d6", CELLAR, ())


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("2 rats\nA door\n9 bats", "a.txt"),
        ("2 rats\nA door\n9 bats", "a.csv"),
        ("Result\n2 rats\nA door\n9 bats", "a.csv"),
        ("- 2 rats\n- A door\n- 9 bats", "a.md"),
        ("1. 2 rats\n1. A door\n1. 9 bats", "a.md"),
        ("1\n2 rats\n2\nA door\n3\n9 bats", "a.txt"),
        ("1. 2 rats, 2. A door, 3. 9 bats", "a.md"),
        ("Cellar\n\n2 rats\nA door\n9 bats", "a.txt"),
        ("1 2 rats\n2 A door\n3 9 bats", "a.txt"),
        ("1 - 2 rats\n2 - A door\n3 - 9 bats", "a.txt"),
    ],
)
def test_a_result_may_begin_with_a_number(text, source):
    assert rows(one(text, source)) == [((1, 1), "2 rats"), ((2, 2), "A door"), ((3, 3), "9 bats")]


def test_a_wrapped_line_may_begin_with_a_number():
    assert one("1 A pit\n30 feet deep\n2 A door").rows[0].text == "A pit 30 feet deep"


def test_a_nested_list_belongs_to_its_row():
    table = one("1. Rats\n   1. brown\n   2. black\n2. A door", "a.md")
    assert [row.text for row in table.rows] == ["Rats 1. brown 2. black", "A door"]


def test_several_result_columns():
    table = one("|d2|Look|Count|\n|-|-|-|\n|1|Thin|1-4|\n|2|Grey|5-8|", "a.md")
    assert table.rows[1].text == "Look: Grey; Count: 5-8"
    assert [column.rows[1].text for column in table.columns] == ["Grey", "5-8"]


def test_each_column_of_ranges_is_a_table():
    text = "# Road\n|Day|Night|Met|\n|-|-|-|\n|1-5|1-2|Carts|\n|6|3-5|Wolves|\n|-|6|Ghosts|"
    day, night = parse_tables(text, "a.md")
    assert (day.name, day.row(3).text) == ("Road (Day)", "Carts")
    assert (night.name, night.row(3).text, len(night.rows)) == ("Road (Night)", "Wolves", 3)


def test_a_square_is_a_d66():
    body = "".join(f"{a}," + ",".join(f"r{a}c{b}" for b in range(1, 7)) + "\n" for a in range(1, 7))
    table = one("d66,1,2,3,4,5,6\n" + body, "a.csv")
    assert (table.dice, table.row(35).text, table.warnings) == ("d66", "r3c5", ())


@pytest.mark.parametrize(
    ("text", "source"),
    [
        (
            "# Inn\n## Ales\nSome prose.\n\n1. a\n2. b\n\n**Table: Pies**\n\n|d2|x|\n"
            "|-|-|\n|1|c|\n|2|d|",
            "a.md",
        ),
        ("Ales\n====\n- a\n- b\n\n**Pies**\n- c\n- d", "a.md"),
        ("Ales\n1 a\n2 b\nPies\n1 c\n2 d", "a.txt"),
        ("Ales:\na\nb\n\nPies:\nc\nd", "a.txt"),
        ("Ales,\nd2,x\n1,a\n2,b\n,\nPies,\nd2,x\n1,c\n2,d", "a.csv"),
        ("d2,Ales,,d2,Pies\n1,a,,1,c\n2,b,,2,d", "a.csv"),
    ],
)
def test_several_tables_are_named_by_caption_or_heading(text, source):
    tables = parse_tables(text, source)
    names = [table.name.removeprefix("a (").removesuffix(")") for table in tables]
    assert names == ["Ales", "Pies"]
    assert [[row.text for row in table.rows] for table in tables] == [["a", "b"], ["c", "d"]]


def test_prose_code_and_tasks_are_no_tables():
    text = (
        "Either this | or that.\n\n- [ ] buy dice\n- [x] play\n\n```py\n1. a\n2. b\n```\n3 days on."
    )
    assert parse_tables(text, "a.md") == []


def test_the_column_under_the_die_holds_the_numbers():
    table = one("Coins,Thing,d2\n70,2d6 bats,1\n5,A door,2", "a.csv")
    assert (table.dice, table.row(1).text) == ("d2", "Coins: 70; Thing: 2d6 bats")


@pytest.mark.parametrize("text", ["2d6 bats\nA door", "Thing,d2\n2d6 bats,1\nA door,2"])
def test_a_result_that_begins_with_dice_is_no_heading(text):
    assert rows(one(text, "a.csv")) == [((1, 1), "2d6 bats"), ((2, 2), "A door")]


def test_a_column_for_each_die_is_a_d66():
    table = one("d6,d6,Thing\n1-3,1-3,a\n,4-6,b\n4-6,1-6,c", "a.csv")
    assert (table.dice, table.row(25).text, table.row(41).text) == ("d66", "b", "c")
    assert table.warnings == ()
