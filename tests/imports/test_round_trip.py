"""Whatever `import` writes, `check` reads."""

import json

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from oracle.store.imports.imported import visible
from oracle.store.settings import read_setting
from tests.imports.test_dungeon import dungeon

AWKWARD = ['"""', "'''", "\\", "\n", "|", "\n[place.a]\n", "\n[[lore]]\n", "[[", "]]", "# ", "“"]
AWKWARD += ["\0", "\ufeff", "\u2028", "\r", "{{user}}", "1d6", "```", " ", "a", "Newt", ", ", "é"]
TEXT = st.lists(st.sampled_from(AWKWARD) | st.characters(), max_size=8).map("".join)
WORDS = TEXT.map(lambda text: f"Fen {text}")
ENTRY = st.fixed_dictionaries({"keys": st.lists(WORDS, min_size=1, max_size=3), "content": WORDS})
ROWS = st.lists(st.tuples(st.integers(-3, 20), st.integers(0, 5), TEXT), min_size=1, max_size=5)
FILES = {
    "card": st.fixed_dictionaries(
        {"name": WORDS, "first_mes": TEXT, "description": TEXT, "scenario": TEXT}
    ),
    "lorebook": st.fixed_dictionaries({"entries": st.lists(ENTRY, min_size=1, max_size=3)}),
    "foundry": st.builds(
        lambda name, rows: {
            "name": name,
            "results": [{"range": [low, low + more], "text": text} for low, more, text in rows],
        },
        TEXT,
        ROWS,
    ),
    "datasworn": st.builds(
        lambda name, rows: {
            "name": name,
            "dice": "1d20",
            "rows": [{"min": low, "max": low + more, "text": text} for low, more, text in rows],
        },
        TEXT,
        ROWS,
    ),
    "dungeon": st.builds(
        lambda note, title, story: dungeon(note) | {"title": title, "story": story},
        TEXT | TEXT.map("A box holds {}.".format),
        TEXT,
        TEXT,
    ),
    "stat block": TEXT.map("Eel: AC 9, HD 2\n## Newt {}\nAC 5\nHD 3\n".format),
}


@pytest.mark.parametrize("kind", FILES)
@settings(
    phases=[Phase.generate],
    max_examples=12,
    derandomize=True,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
@given(data=st.data())
def test_any_text_in_any_file_is_imported_and_read_back(imported, tmp_path, kind, data):
    theirs = data.draw(FILES[kind])
    out = "ours.md" if kind in ("foundry", "datasworn") else "ours.toml"
    (tmp_path / out).unlink(missing_ok=True)
    raw = theirs if isinstance(theirs, str) else json.dumps(theirs)
    path, _ = imported(raw.replace("\0", "").encode("utf-8", "replace"), out, name="theirs.txt")
    if kind == "card" and "{{" not in theirs["first_mes"]:
        greeting = visible(theirs["first_mes"].replace("\r\n", "\n"))
        assert read_setting(path)[0].opening.text == greeting


def test_a_lorebook_of_thousands(imported):
    entries = [
        {"keys": [f"k{n}-{k}" for k in range(12)], "content": f"A\n{n}"} for n in range(4001)
    ]
    path, report = imported({"entries": entries}, "lore.toml")
    assert "4,001 of 4,001" in report and read_setting(path)[0].lore[-1].text == "A\n4000"


@pytest.mark.parametrize("words", ['She says "no\\". ', "霧", "a  b\t"])
def test_a_long_card(imported, words):
    about = (words * (60_000 // len(words))).strip()
    path, _ = imported({"name": "Yrsa", "first_mes": "", "description": about}, "card.toml")
    assert read_setting(path)[0].people[0].about == about


def test_what_could_not_be_read_is_not_written(oracle, tmp_path):
    book = {"entries": [{"keys": ["a"], "content": "word " * 1_100_000}]}
    (tmp_path / "book.json").write_text(json.dumps(book), encoding="utf-8")
    status, _, errors = oracle("import", "book.json")
    assert (status, (tmp_path / "book.toml").exists()) == (2, False) and "5,000,000 bytes" in errors


def test_text_past_the_limit_is_refused_before_it_is_searched(oracle, tmp_path):
    (tmp_path / "long.txt").write_text("Rat: AC 7, HD 1\n" * 320_000)
    status, _, errors = oracle("import", str(tmp_path / "long.txt"))
    assert status == 2 and "limit of 5,000,000 bytes for YAML or text" in errors
