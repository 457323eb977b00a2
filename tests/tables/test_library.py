import pytest

from oracle.engine.dice import Stream
from oracle.engine.errors import Refusal
from oracle.game import open_game
from oracle.store.tables import TableLibrary


@pytest.fixture
def vault(tmp_path):
    files = {
        "Places/Fen.md": "## 1d2 Fen Paths\n1. Dry\n2. Wet\n## Weather\n1. Mist\n2. More mist",
        "Places/Moor.md": "## Sights\n1. [[Birds]]\n2. [[Birds]]",
        "Places/Birds.txt": "Curlew\nCurlew",
        "Town.md": "## Sights\n|d2|Stall|Smell|\n|-|-|-|\n|1|Eels|Tar|\n|2|Hats|Tar|",
        ".obsidian/hidden.md": "1. a\n2. b",
        "session.md": "1. a\n2. b",
        "session.jsonl": "{}",
        "picture.txt": "\0\0\0\1",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    return tmp_path


def test_a_vault_gives_only_its_tables(vault):
    own = set(TableLibrary([vault]).names()) - set(TableLibrary().names())
    assert own == {"1d2 Fen Paths", "Sights (Town)", "Sights (Moor)", "Birds"}


@pytest.mark.parametrize(
    ("typed", "first"),
    [("fen paths", "Dry"), ("weather", "Mist"), ("bird", "Curlew"), ("smell", "Tar"),
     ("town#sights", "Stall: Eels; Smell: Tar")],
)  # fmt: skip
def test_names_as_typed(vault, typed, first):
    assert TableLibrary([vault]).get(typed).rows[0].text == first


@pytest.mark.parametrize(
    ("typed", "words"),
    [("sights", r"Sights \(Town\) or Sights \(Moor\)"), ("wether", "Did you mean Weather"),
     ("fen", "holds 2 tables"), ("lost.md", "no file lost.md")],
)  # fmt: skip
def test_a_name_that_fits_none_or_several_is_refused(vault, typed, words):
    with pytest.raises(Refusal, match=words):
        TableLibrary([vault]).get(typed)


def test_a_link_reaches_a_file_in_the_same_folder(vault):
    assert TableLibrary().roll(str(vault / "Places/Moor.md"), Stream(0, "test")).result == "Curlew"


@pytest.mark.parametrize("name", TableLibrary().names())
def test_shipped_tables_are_whole_and_their_links_lead_somewhere(name):
    library = TableLibrary()
    table = library.get(name)
    assert table.warnings == ()
    for row in table.rows:
        assert library.roll(name, Stream(0, "test"), row.spans[0][0]).result
        assert all(library.find(link.partition("]]")[0]) for link in row.text.split("[[")[1:])


def test_a_note_of_bare_lines_is_a_table_only_when_named(vault):
    (note := vault / "Omens.md").write_text("A red moon\nA dead *crow*\n")
    assert [row.text for row in TableLibrary().get(str(note)).rows] == ["A red moon", "A dead crow"]
    assert "Omens" in TableLibrary([note]).names()
    assert "Omens" not in TableLibrary([vault]).names()
    assert TableLibrary([vault]).get("omens").rows[0].text == "A red moon"


def test_every_name_that_is_listed_draws_a_table_of_its_own(tmp_path):
    files = {
        "loot.md": "# Loot\n1. a\n2. a\n# LOOT\n1. b\n2. b\n# Loot 2\n1. c\n2. c",
        "loot.csv": "1,d\n2,d",
        "crypt/loot.md": "1. e\n2. e",
        "old/crypt/loot.md": "1. f\n2. f",
        "fen.md": "# Gems\n1. g\n2. g",
        "gems.txt": "h\nh",
        "weather.md": "# Skies\n1. i\n2. i",
        "odd.md": "# ???\n1. j\n2. j\n# !!!\n1. k\n2. k\n# Room #2\n1. l\n2. l",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    library = TableLibrary([tmp_path])
    drawn = [library.get(name) for name in library.names()]
    assert len(set(drawn)) == len(drawn)
    own = [table.rows[0].text for table in drawn if table.source.startswith(str(tmp_path))]
    assert sorted(own) == list("abcdefghijkl")
    assert library.get("gems fen").rows[0].text == "g"


def test_files_changed_between_rolls_are_read_again(vault):
    town = vault / "Town.md"
    library = TableLibrary([vault / "Places", town])
    assert library.roll("moor", Stream(1, "a")).result == "Curlew"
    (vault / "Places/Birds.txt").write_text("Snipe\nSnipe")
    (vault / "Places/Fish.txt").write_text("Pike\nPike")
    town.unlink()
    assert [library.roll(n, Stream(1, "a")).result for n in ("moor", "fish")] == ["Snipe", "Pike"]


def test_a_table_may_have_the_name_of_one_that_the_story_draws_from(tmp_path):
    (file := tmp_path / "details.md").write_text("| d2 | Details |\n|---|---|\n| 1-2 | A moth |\n")
    assert "A moth" in open_game(content=[file]).play("/table details").text
