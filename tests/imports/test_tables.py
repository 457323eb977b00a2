import pytest

from oracle.engine.dice import RealDice, Stream
from oracle.store.tables import TableLibrary, read_tables


def rows(table):
    return [(*row.spans[0], row.text) for row in table.rows]


def draw(path, name, faces):
    return TableLibrary([path]).roll(name, RealDice(faces.split(), Stream(1, "a"))).result


OLD = [
    {"type": 0, "text": "<b>Rats</b> &amp; [[/r 1d4]] bats", "weight": 9, "range": [2, 4]},
    {"type": 1, "text": "Gems", "collection": "RollTable", "weight": 1, "range": [5, 11]},
    {"type": 0, "text": "A *pipe* | @Item[x1]{Lamp}", "weight": 1, "range": [12, 12]},
]
NEW = [
    {"type": "text", "name": "", "description": f"<p>{OLD[0]['text']}</p>", "range": [2, 4]},
    {"type": "document", "name": "Gems", "documentUuid": "RollTable.g1", "range": [5, 11]},
    {"type": "text", "description": "A *pipe* | @UUID[Item.x1]{Lamp}", "range": [12, 12]},
]
GEMS = {"name": "Gems", "formula": "1d2", "results": [{"text": "Jet", "range": [1, 2]}]}


@pytest.mark.parametrize("results", [OLD, NEW], ids=["old", "v13"])
def test_a_foundry_table_goes_by_its_ranges(imported, results):
    path, _ = imported([{"name": "Cellar", "formula": "2d6", "results": results}, GEMS], "t.md")
    cellar, _ = read_tables(path)
    expected = [(2, 4, "Rats & 1d4 bats"), (5, 11, "[[Gems]]"), (12, 12, "A *pipe* | Lamp")]
    assert (cellar.dice, rows(cellar), cellar.warnings) == ("2d6", expected, ())
    assert [draw(path, "cellar", f) for f in ("1 1 3", "3 3 1")] == ["Rats & 3 bats", "Jet"]


@pytest.mark.parametrize(
    ("formula", "high", "dice"), [("1d66", 66, "1d066"), ("", 7, "d7"), ("1d8+@luck", 8, "d8")]
)
def test_a_formula_keeps_its_odds_or_is_named(imported, formula, high, dice):
    results = [{"text": "A", "range": [1, high]}, {"text": "B", "range": [2, 2]}]
    path, report = imported({"name": "T", "formula": formula, "results": results}, "t.md")
    (table,) = read_tables(path)
    assert (table.dice, rows(table)) == (dice, [(1, 1, "A"), (2, 2, "A; B"), (3, high, "A")])
    assert ("the formula" in report) == ("@" in formula)


@pytest.mark.parametrize(
    "ranged",
    [
        lambda low, high: {"min": low, "max": high},
        lambda low, high: {"roll": low and {"min": low, "max": high}},
    ],
    ids=["min and max", "roll"],
)
def test_datasworn_oracles(imported, ranged):
    def table(id_, name, *each):
        return {"_id": id_, "name": name, "dice": "1d6", "rows": list(each)}

    further = {"oracle_rolls": [{"oracle": "fen/sky", "auto": True, "number_of_rolls": 1}]}
    sight = table(
        "fen/sight",
        "Sight",
        ranged(1, 3) | {"text": "A [heron](id:fen/npcs/heron)", "text2": "wading"},
        ranged(4, 6) | {"text": "Only [sky](datasworn:fen/sky)"} | further,
        ranged(None, None) | {"text": "Never"},
    )
    sky = table("fen/sky", "Sky", ranged(1, 6) | {"text": "grey"})
    moor = table("moor/sight", "Sight", ranged(1, 6) | {"text": "Peat"})
    moor["_source"] = {"title": "Moors", "license": "CC BY-NC"}
    oracles = {
        "fen": {"name": "Fen", "contents": {"sight": sight, "sky": sky}},
        "moor": {"name": "Moor", "collections": {"a": {"contents": {"sight": moor}}}},
    }
    package = {"datasworn_version": "0.1.0", "oracles": oracles, "moves": {"a": {}}}
    path, report = imported(package, "t.md")
    assert [table.name for table in read_tables(path)] == ["Fen: Sight", "Sky", "Moor: Sight"]
    assert [draw(path, "fen sight", f) for f in ("2", "5 1")] == ["A heron — wading", "Only grey"]
    assert "1 row that no roll gives" in report and "moves" in report
    assert "Licence: CC BY-NC" in path.read_text(encoding="utf-8")
