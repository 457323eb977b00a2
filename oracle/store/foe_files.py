"""The foes in a player's `--content` files and folders."""

from collections.abc import Iterator
from pathlib import Path

from oracle.engine.errors import Refusal
from oracle.engine.ruleset import AnyRuleset
from oracle.store.document import Document, from_stat_blocks, from_toml, is_toml
from oracle.store.settings import is_setting
from oracle.store.text import check_lines, files_in, read_text

_SUFFIXES = (".toml", ".md", ".markdown", ".txt")


class RulesFile(Refusal):
    """House rules, where foes were asked for. In a folder, that is no fault."""


def foes_in(path: Path, text: str, ruleset: AnyRuleset) -> Document:
    """The file's foes and nothing else. It may have none, being a table or a party."""
    if path.suffix.lower() in (".toml", ".txt") and is_setting(text):
        return Document(str(path), {"foes": {}})
    if is_toml(path, text):
        document = from_toml(text, str(path))
        document.check_ruleset(ruleset.name, "these foes are")
        if rules := document.data.keys() & (ruleset.data.keys() - {"foes"}):
            where = document.where((min(rules),))
            raise RulesFile(f"{where}: this is a house rule. Give the file with --rules.")
        if not document.data.keys() & {"character", "name"}:
            document.allow_only(("foes", "about"), "A foe goes under [foes.NAME].")
    else:
        document = from_stat_blocks(text, str(path), ruleset.builder.stat_blocks)
    document.data = {"foes": document.data.get("foes", {})}
    return document


def notes_in(folder: Path) -> Iterator[tuple[Path, str]]:
    """The files that might hold foes. A vault has plenty that are not even text."""
    for path in files_in(folder, _SUFFIXES):
        try:
            text = read_text(path)
            check_lines(text, str(path))
        except Refusal:
            continue
        if path.suffix.lower() != ".toml" or "foe" in text.lower():
            yield path, text
