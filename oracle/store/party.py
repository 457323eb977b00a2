"""Party files: TOML or pasted stat blocks, and the ready-made parties."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import tomli

from oracle.engine import limits
from oracle.engine.errors import Refusal
from oracle.engine.names import find, hint
from oracle.engine.ruleset import AnyRuleset
from oracle.store.document import Document, from_stat_blocks, from_toml, is_toml
from oracle.store.doubts import doubt
from oracle.store.faults import checked
from oracle.store.loose_toml import Place
from oracle.store.rulebook import folder_of, installed, other_rulesets
from oracle.store.text import is_file, read_text, write_new

Sheet = dict[str, Any]


def presets(ruleset_name: str) -> dict[str, str]:
    """The ready-made parties, each with a line about it."""
    return {
        name: _read_preset(path).get("about", "") for name, path in _presets(ruleset_name).items()
    }


def is_ready_made(sheet: Sheet, ruleset_name: str) -> bool:
    return any(sheet in _read_preset(path)["character"] for path in _presets(ruleset_name).values())


def guess_rules(party_source: str) -> str | None:
    """The rule set that has a ready-made party of this name, if only one has."""
    if is_file(party_source):
        return None
    owners = [name for name in installed() if _preset(party_source, name)]
    return owners[0] if len(owners) == 1 else None


def read_party(source: str, ruleset: AnyRuleset) -> tuple[list[Sheet], list[str]]:
    """The sheets in a file or a ready-made party, and warnings about them."""
    if not is_file(source) and not Path(source).suffix:
        if preset := _preset(source, ruleset.name):
            return _read_preset(preset)["character"], []
        if owner := guess_rules(source):
            raise Refusal(f"{source} is a party for the {owner} rules. Add --rules {owner}.")
        if Path(source).name == source:
            choices = hint(source, list(_presets(ruleset.name)))
            raise Refusal(f"There is no file or ready-made party '{source[:60]}'.{choices}")
    text = read_text(source)
    try:
        return _parse(text, source, ruleset)
    except Refusal:
        for other in other_rulesets(ruleset.name):
            if _fits(text, source, other):
                raise Refusal(
                    f"{source} is a party for the {other.name} rules, not {ruleset.name}."
                    f" Add --rules {other.name}."
                ) from None
        raise


def read_newcomers(source: str, ruleset: AnyRuleset) -> list[Sheet]:
    """The sheets alone, for a game whose foes are already set. Any warning is a `doubt`."""
    sheets, warnings = read_party(source, ruleset)
    if is_file(source) and _document(read_text(source), source, ruleset).data.get("foes"):
        warnings.append(f"The foes in {source} were not added. Resume with it as --content.")
    for warning in warnings:
        doubt(warning)
    return sheets


def _document(text: str, source: str, ruleset: AnyRuleset) -> Document:
    if not is_toml(Path(source), text):
        return from_stat_blocks(text, source, ruleset.builder.stat_blocks)
    document = from_toml(text, source)
    _gather(document, ruleset.name)
    return document


def _parse(text: str, source: str, ruleset: AnyRuleset) -> tuple[list[Sheet], list[str]]:
    document = _document(text, source, ruleset)
    lost, unread = document.slips() if document.slips else ([], [])
    if lost:
        raise Refusal(f"{source}, {lost[0]}")
    unread = [f"{source}, {warning}" for warning in unread]
    sheets = document.data.get("character")
    if not sheets:
        nobody = f"{source} holds no characters, under [[character]] or as stat blocks."
        raise Refusal("\n".join([nobody, *unread[:5]]))
    if len(sheets) > limits.PARTY:
        raise Refusal(f"{source} holds more than the limit of {limits.PARTY} characters.")
    names: dict[str, int] = {}
    party = []
    warnings = document.warnings_except("foes") + unread
    examples = [_read_preset(path)["character"] for path in _presets(ruleset.name).values()]
    for number, sheet in enumerate(sheets):
        where = partial(_where, document, number)
        character, doubts = checked(sheet, ruleset.character, where, examples)
        warnings += doubts
        if (first := names.setdefault(character.name.casefold(), number)) != number:
            line = document.lines.get(("character", first), 1)
            cause = f"there is already a character named {character.name}, on line {line}."
            raise Refusal(f"{where(('name',))}: {cause}")
        party.append(character)
    return sheets, warnings + ruleset.builder.party_warnings(party)


def party_text(sheets: Sequence[Mapping[str, Any]]) -> str:
    import tomlkit

    characters = tomlkit.aot()
    for sheet in sheets:
        table = tomlkit.table()
        for key, value in sheet.items():
            if isinstance(value, Mapping):
                table[key] = tomlkit.inline_table()
                table[key].update(value)
            elif value is not None:
                table[key] = value
        characters.append(table)
    return tomlkit.dumps({"character": characters})


def write_party(path: Path, sheets: Sequence[Mapping[str, Any]]) -> None:
    write_new(path, party_text(sheets))


def _presets(ruleset_name: str) -> dict[str, Path]:
    return {
        path.stem: path for path in sorted((folder_of(ruleset_name) / "parties").glob("*.toml"))
    }


def _preset(typed: str, ruleset_name: str) -> Path | None:
    paths = _presets(ruleset_name)
    return paths.get(find(typed, paths) or "")


def _read_preset(path: Path) -> dict[str, Any]:
    return tomli.loads(path.read_text(encoding="utf-8"))


def _gather(document: Document, ruleset_name: str) -> None:
    """Make `character` a list of tables, however a lone character was written."""
    data = document.data
    document.check_ruleset(ruleset_name, "this party is")
    if "character" not in data and "name" in data:
        foes = {"foes": data.pop("foes")} if "foes" in data else {}
        document.data = {"character": [data], **foes}
        document.lines = {("character", 0, *place): n for place, n in document.lines.items()}
    elif isinstance(data.get("character"), dict):
        data["character"] = [data["character"]]
        document.lines = {(p[0], 0, *p[1:]): n for p, n in document.lines.items()} | document.lines
    sheets = document.data.get("character", [])
    if not isinstance(sheets, list) or not all(isinstance(sheet, dict) for sheet in sheets):
        raise document.refusal(("character",), "begin each character with [[character]].")
    document.allow_only(("character", "about", "foes"), "Begin each one with [[character]].")


def _where(document: Document, number: int, place: Place) -> str:
    return document.where(("character", number, *place))


def _fits(text: str, source: str, ruleset: AnyRuleset) -> bool:
    with suppress(Refusal):
        _parse(text, source, ruleset)
        return True
    return False
