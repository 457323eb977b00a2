import tomllib

import pytest
import tomlkit
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from oracle.engine.errors import Refusal
from oracle.shipped import RULES
from oracle.store.loose_toml import parse_toml
from oracle.store.rulebook import read_rules
from oracle.store.text import decode

TOML = [
    *"[]{}=,.\"'“”#\\ \n1a-+:", "\n[[character]]\n", "\n[[foe]]\n", "\n[foes.a]\n", "\n[levels]\n",
    '\nname = "A"', "\nlevel = ", "\nskills = ", "\ngear = ", "\nforce = ", "\nspecial = ", "roll",
    "\nruleset = ", "\nfoes = ", "\ncharacter = ", "true", "1e9", "nan", "1d6", '"""',
]  # fmt: skip
BLOCKS = [
    *"\n\n ().*-", "Wren", ", ", ": ", "Lvl ", "FORCE ", "DMG ", "2", "1.5", "9" * 12, " +3", "d6",
    "Gear: ", "no armor", "Special Attack:", "\nWren, Lvl 2\n", "\nRats: FORCE 1",
]  # fmt: skip

fuzz = settings(
    derandomize=True,
    max_examples=100,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)


def as_written(text):
    return parse_toml(text, "a", lambda place, key: key)[0]


@pytest.mark.parametrize(("name", "pieces"), [("a.toml", TOML), ("a.txt", BLOCKS)])
@pytest.mark.parametrize("option", ["party", "content", "rules"])
@fuzz
@given(st.data())
def test_any_file_loads_or_is_refused_by_name(party, write, option, name, pieces, data):
    text = "".join(data.draw(st.lists(st.sampled_from(pieces), max_size=14)))
    try:
        if option == "party":
            assert party(text, name)[0]
        elif option == "content":
            assert read_rules(None, [], [write(text, name)])[0].book.foes
        else:
            assert read_rules(str(write(text, name)), [], [])[0].book.foes
    except Refusal as refusal:
        assert name in str(refusal)


@fuzz
@given(st.binary(max_size=30))
def test_any_bytes_are_text_or_refused(raw):
    try:
        assert b"\0" not in decode(raw, "a").encode()
    except Refusal as refusal:
        assert "not plain text" in str(refusal)


TEXT = st.text(st.sampled_from("a \"'“”\\\n#=,.[]{}é"), max_size=6)
VALUES = st.recursive(
    TEXT | st.booleans() | st.integers(-999, 999) | st.sampled_from([1.5, -0.25]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=8,
)


@fuzz
@given(st.dictionaries(TEXT, VALUES, max_size=3))
def test_proper_toml_reads_as_tomllib_reads_it(data):
    text = tomlkit.dumps(data)
    assert as_written(text) == tomllib.loads(text)


def test_shipped_files_read_as_tomllib_reads_them():
    texts = [path.read_text(encoding="utf-8") for path in RULES.glob("*/[rb]*.toml")]
    assert texts and all(as_written(text) == tomllib.loads(text) for text in texts)
