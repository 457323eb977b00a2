import sys

import pytest

from oracle.cli import options
from oracle.cli.main import main
from oracle.store.config import Config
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


@pytest.fixture
def oracle(tmp_path, monkeypatch, capsys):
    """Runs the command in `tmp_path`, and gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(options, "read_config", Config)

    def oracle(*arguments):
        monkeypatch.setattr(sys, "argv", ["oracle", *arguments])
        with pytest.raises(SystemExit) as end:
            main()
        return end.value.code, *capsys.readouterr()

    return oracle
