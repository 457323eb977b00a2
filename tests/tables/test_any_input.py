import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oracle.engine.dice import Stream
from oracle.engine.errors import Refusal
from oracle.engine.tables import roll_table
from oracle.store.tables import parse_tables

PIECES = [
    *"|,;\t \"'#*>-–+.:^0127²", "\n", "\n", "\n\n", "\n|-|-|\n", "\n1. ", "\n2 ", "\n- ", "\n1-3,",
    "00", "9999999", "d6", "d66", "d0", "2d6", "Roll", "Weight", "min,max", "rats", "Roll twice",
    "[[a]]", "[a](b)", "```", "<!--", "---", "sep=", "5-Jan", " or less",
]  # fmt: skip


@pytest.mark.parametrize("source", ["a.md", "a.txt", "a.csv"])
@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join) | st.text(max_size=40))
def test_any_text_gives_tables_that_roll_or_a_refusal(source, text):
    try:
        for table in parse_tables(text, source):
            drawn = roll_table(table, Stream(1, "test"), {table.name: table}.get)
            assert table.row(drawn.roll)
    except Refusal as refusal:
        assert str(refusal).endswith(".")
