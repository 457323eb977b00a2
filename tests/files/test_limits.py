import pytest

from oracle.engine.errors import Refusal
from oracle.store.tables import read_tables


@pytest.mark.parametrize("text", ["a\n" * 20_001, "|" * 50_001], ids=["lines", "line"])
@pytest.mark.parametrize("name", ["a.toml", "a.txt"])
def test_long_files(party, write, text, name):
    with pytest.raises(Refusal, match="limit"):
        party(text, name)
    with pytest.raises(Refusal, match="limit"):
        read_tables(write(text, name))


@pytest.mark.parametrize(
    "text",
    ["gear = [" + ("1," * 100 + "\n") * 600, "[[character]]\n" * 51, "a." * 30 + "a = 1"],
    ids=["values", "characters", "keys"],
)
def test_large_parties(party, text):
    with pytest.raises(Refusal, match="limit"):
        party(text)


def test_wide_tables(write):
    with pytest.raises(Refusal, match="line 1: this table passes the limit of 100 columns"):
        read_tables(write(("a," * 101 + "\n") * 2, "a.csv"))
