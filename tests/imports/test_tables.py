import json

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


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("gain [[/healing 2d4 temp]]{2d4 spare hit points}", "gain 2d4 spare hit points"),
        ("gain [[/heal formula=2d4 type=temphp]]", "gain 2d4 temporary hit points"),
        ("[[/r 1d6 # how many]]{Wolves} come", "Wolves (1d6) come"),
        ("[[/gmr 2d6[fire]]] burns", "2d6 fire burns"),
        ("take [[/damage 1d8 cold average=true]] damage", "take 1d8 cold damage"),
        ("a [[/save ability=dex dc=12]] save", "a DC 12 Dexterity save"),
        ("a [[/check str athletics 9]]{hard climb}", "a hard climb"),
        ("@Damage[(2d6+1)[acid]] or @Check[type:reflex|dc:18]", "2d6+1 acid or DC 18 Reflex"),
        ("[Pay](id:fen/moves/pay) now", "Pay now"),
        ("&amp;Reference[prone apply=false]", "prone"),
        ("@UUID[Compendium.fen.beasts.Actor.0123456789abcdef]", "a creature"),
        ("@UUID[RollTable.gems56789abcdefg]{a stone}", "[[Gems]]"),
    ],
)
def test_foundrys_inline_rolls_and_links_are_put_in_words(imported, theirs, ours):
    table = {"name": "T", "formula": "1d2", "results": [{"text": theirs, "range": [1, 2]}]}
    path, _ = imported([table, GEMS | {"_id": "gems56789abcdefg"}], "t.md")
    assert rows(read_tables(path)[0]) == [(1, 2, ours)]


def test_a_foundry_db_gives_each_table_as_it_last_stood(imported):
    stale = GEMS | {"_id": "a", "results": [{"text": "Glass", "range": [1, 2]}]}
    lines = [{"_id": "z", "name": "Newt"}, stale, GEMS | {"_id": "b", "name": "Gone"}]
    lines += [GEMS | {"_id": "a"}, {"_id": "b", "$$deleted": True}, GEMS | {"_id": "c"}]
    path, report = imported("\r\n".join(map(json.dumps, lines)), "t.md", name="tables.db")
    found = {table.name: rows(table) for table in read_tables(path)}
    assert found == {"Gems": [(1, 2, "Jet")], "Gems 2": [(1, 2, "Jet")]}
    assert "Kept: 2 of 2 tables and 2 of 2 rows" in report and "not roll tables: Newt" in report


def test_a_foundry_table_in_yaml(imported):
    text = "name: Omens\nformula: 1d3\nresults:\n- {description: No, range: [1, 2]}\n"
    text += "- {description: 13, range: [3, 3]}\n- {description: Lost, range: [null, null]}"
    path, report = imported(text, "t.md", name="omens.yml")
    assert rows(read_tables(path)[0]) == [(1, 2, "No"), (3, 3, "13")]
    assert "2 of 3 rows" in report and "no roll gives: Lost" in report


SOURCE = """\
_id: fen
datasworn_version: "0.0.10"
oracles:
  names:
    name: Names
    _source: &Source {title: Fens, license: CC0}
    contents:
      inn:
        name: "[Inn](id:fen/moves/rest)"
        _source: &Source {title: Inns, license: CC0}
        rows:
          - min: 1
            max: 50
            text: "[Keeper's](id:fen/oracles/names/people/keeper) Rest"
            template: {text: "{{text:fen/oracles/names/people/keeper}}'s Rest"}
          - <<: &some.roll {min: 51, max: 100}
            text: "[Ruin](datasworn:oracle_rollable:moor/ruin)"
            oracle_rolls: [{oracle: "oracle_rollable:moor/ruin", auto: true}]
    collections:
      people:
        contents:
          keeper: {name: Keeper, rows: [{min: 1, max: 100, text: Ada}]}
"""


def test_datasworns_yaml_is_linked_by_its_keys(imported):
    path, report = imported(SOURCE, "t.md", name="names.yaml")
    assert [draw(path, "inn", faces) for faces in ("1 1", "51")] == ["Ada's Rest", "Ruin"]
    assert "not in the file: moor/ruin" in report and "id:" not in path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "raw", "words"),
    [
        ("000005.ldb", b"\0\1\2", "Export Data"),
        ("a.yml", b"name: A\nresults:\n  - [1\n", "broken YAML"),
        ("a.yml", b"results: !!python/name:os.getcwd", "broken YAML"),
        ("a.db", b'{"_id": "a", "name": "A"}\n{"_id": "b",\n', "line 2: this is broken JSON"),
        ("a.db", b'{"_id": "a", "name": "A"}\n{"_id": "b", "name": "B"}', "no roll table: A and B"),
    ],
)
def test_a_file_is_refused_with_its_own_cause(oracle, tmp_path, name, raw, words):
    (tmp_path / name).write_bytes(raw)
    status, _, errors = oracle("import", name)
    assert status == 2 and words in errors


@pytest.mark.parametrize(
    ("name", "text", "words"), [("a.yaml", SOURCE, "`oracle import`"), ("5.ldb", "", "Export Data")]
)
@pytest.mark.parametrize("command", ["check", "table", "play --content"])
def test_no_other_command_misreads_one(oracle, tmp_path, name, text, words, command):
    (tmp_path / name).write_text(text, encoding="utf-8")
    assert words in oracle(*command.split(), name)[2]
