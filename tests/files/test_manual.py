"""A block whose fence names a file is written out, and each `$` line is run and compared."""

import re
import shlex
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("page", ["files.md", "tables.md", "importing.md"])
def test_the_examples_print_what_the_page_says(oracle, write, page):
    text = (DOCS / page).read_text(encoding="utf-8")
    for name, body in re.findall(r"^```\w+ (\S+)\n(.*?)^```", text, re.M | re.S):
        write(body, name)
    examples = re.findall(r"^\$ oracle (.*)\n((?:(?!\$ |```).*\n)*)", text, re.M)
    assert examples
    for command, shown in examples:
        _, out, errors = oracle(*shlex.split(command))
        assert errors + out == shown
