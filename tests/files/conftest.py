import pytest

from oracle.store.party import read_party
from oracle.store.rulebook import read_rules


@pytest.fixture(scope="session")
def fray():
    return read_rules("fray", [], [])[0]


@pytest.fixture
def write(tmp_path):
    def write(text, name="mine.toml"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    return write


@pytest.fixture
def party(write, fray):
    """The characters in a file with this text, and the warnings."""

    def party(text, name="mine.toml"):
        sheets, warnings = read_party(str(write(text, name)), fray)
        return [fray.character(sheet)[0] for sheet in sheets], warnings

    return party
