"""What a player's file holds, found out by reading it as play would."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from oracle.engine.errors import Refusal
from oracle.engine.lore import Setting
from oracle.engine.ruleset import AnyRuleset
from oracle.engine.sheet_lines import field_of, gives_level
from oracle.engine.tables import Table
from oracle.store.character_sheets import is_character_sheet
from oracle.store.document import from_stat_blocks, from_toml, is_toml
from oracle.store.doubts import gathered
from oracle.store.faults import UNKNOWN_KEY
from oracle.store.foe_files import foes_in
from oracle.store.imports import advice, foreign_kind, read_data
from oracle.store.party import guess_rules, read_party
from oracle.store.rulebook import installed, read_rules
from oracle.store.settings import is_setting, parse_setting
from oracle.store.tables import TableLibrary
from oracle.store.tables.bare import COULD_BE_PREMISE
from oracle.store.tables.names import told_apart
from oracle.store.text import is_file, is_folder, read_text

_STAT = re.compile(
    r"\b(AC|HP|HD|STR|DEX|CON|WIL|INT|WIS|CHA|THAC0|Armou?r|Hit Points|Speed|Morale|Toughness"
    r"|Parry|Pace|SKILL|STAMINA)\b(?:(?=[:* ]{1,4}[-+d]?\d)|(?=,))"
)
_NUMBERED = re.compile(r"^[|> *]*\d{1,3}(?:[-–]\d{1,3})? ?[.|),;:\t]", re.MULTILINE)


@dataclass(slots=True)
class Survey:
    ruleset: AnyRuleset
    party: list[Any] = field(default_factory=list)
    foes: dict[str, Any] = field(default_factory=dict)
    rules: dict[str, Any] | None = None
    """For a rules file: the values that it changes, by dotted key."""
    tables: list[Table] = field(default_factory=list)
    setting: Setting | None = None
    premise: str = ""
    """The file's text, if it is as likely a premise as the table that it would make."""
    warnings: list[str] = field(default_factory=list)

    @property
    def is_empty(self) -> bool:
        return not (self.party or self.foes or self.tables or self.setting) and self.rules is None


def survey(source: str, rules: str | None, content: Sequence[Path] = ()) -> Survey:
    """With no `rules`, each rule set is tried. If none fits, the nearest says what is wrong."""
    with gathered() as doubts:
        found = _best_survey(source, rules, content)
    found.warnings = list(dict.fromkeys([*doubts, *found.warnings]))
    return found


def _best_survey(source: str, rules: str | None, content: Sequence[Path]) -> Survey:
    preset, path = guess_rules(source), Path(source)
    names = [rules] if rules else [preset] if preset else installed()
    text = "" if is_folder(source) or (preset and not is_file(source)) else _text_of(path)
    surveys, refusals = [], []
    for name in names:
        try:
            surveys.append(_survey(source, text, read_rules(name, [], [])[0]))
        except Refusal as refusal:
            refusals.append(refusal)
        if surveys and not surveys[-1].is_empty:
            break
    # A fault under one rule set is not excused by another's finding nothing at all.
    if refusals and all(found.is_empty for found in surveys):
        raise min(refusals, key=_distance)
    found = surveys[0] if surveys[-1].is_empty else surveys[-1]
    if not (found.party or found.setting or is_toml(path, text)) or is_folder(source):
        _add_tables(found, path, text, content)
    if found.is_empty:
        nothing = f"{source} holds no characters, foes, rules or tables."
        raise Refusal("\n".join([nothing, *found.warnings[:5]]))
    return found


def _text_of(path: Path) -> str:
    if not isinstance(data := read_data(path), str):
        raise Refusal(advice(path, foreign_kind(data)))
    return read_text(path)


def _distance(refusal: Refusal) -> tuple[bool, int]:
    return " rules, not " in str(refusal), str(refusal).count(UNKNOWN_KEY)


def _survey(source: str, text: str, ruleset: AnyRuleset) -> Survey:
    """All but the tables, which are the same under any rules."""
    found, path = Survey(ruleset), Path(source)
    if is_folder(source):
        _add_foes(found, path)
    elif not is_file(source):
        _add_party(found, source)
    elif path.suffix.lower() in (".toml", ".txt") and is_setting(text):
        found.setting = parse_setting(text, source)
    elif is_toml(path, text):
        _add_toml(found, source, text)
    else:
        blocks = from_stat_blocks(text, source, ruleset.builder.stat_blocks).data
        _add_foes(found, path, text)
        if blocks.get("character") or (not found.foes and is_character_sheet(text)):
            _add_party(found, source)
    return found


def _add_toml(found: Survey, source: str, text: str) -> None:
    keys = from_toml(text, source).data.keys() - {"ruleset", "about"}
    if keys & {"character", "name"}:
        _add_party(found, source)
        if "foes" in keys:
            _add_foes(found, Path(source), text)
    elif keys == {"foes"}:
        try:
            _add_foes(found, Path(source), text)
        except Refusal as refusal:
            # Half a foe is no foe, but it is a change to one of the bestiary's.
            try:
                _add_rules(found, source)
            except Refusal:
                raise refusal from None
    elif keys:
        _add_rules(found, source)


def _add_party(found: Survey, source: str) -> None:
    sheets, warnings = read_party(source, found.ruleset)
    found.party = [found.ruleset.character(sheet)[0] for sheet in sheets]
    found.warnings += warnings


def _add_foes(found: Survey, path: Path, text: str = "") -> None:
    before = found.ruleset.data.get("foes", {})
    ruleset, warnings = read_rules(None, [], [path], found.ruleset.data)
    written = foes_in(path, text, ruleset) if text else None
    if written:
        written.respell_foes(before)
    found.foes = {
        name: foe
        for name, foe in ruleset.data.get("foes", {}).items()
        if foe != before.get(name) or (written and name in written.data["foes"])
    }
    found.warnings += warnings


def _add_rules(found: Survey, source: str) -> None:
    ruleset, warnings = read_rules(source, [], [], found.ruleset.data)
    found.rules = dict(_changes(found.ruleset.data, ruleset.data))
    found.warnings += warnings


def _changes(old: Mapping[str, Any], new: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for key, value in new.items():
        if isinstance(value, dict) and isinstance(old.get(key), dict):
            yield from ((f"{key}.{inner}", each) for inner, each in _changes(old[key], value))
        elif value != old.get(key):
            yield key, value


def _add_tables(found: Survey, path: Path, text: str, content: Sequence[Path]) -> None:
    # Any lines would pass for a table, so among stat blocks only numbered rows count.
    stats = {stat.lower() for stat in _STAT.findall(text)}
    if (found.foes or found.warnings or len(stats) > 2) and text and not _NUMBERED.search(text):
        if not (found.foes or found.warnings):
            found.warnings.append("It looks like another game's stat block, which is not read.")
        return
    library = TableLibrary([path, *content])
    tables = library.under(path)
    found.tables = told_apart(tables)
    found.warnings += [warning for table in tables for warning in table.warnings]
    found.warnings += library.loops(tables)
    if text and len(tables) == 1 and any(COULD_BE_PREMISE in w for w in tables[0].warnings):
        found.premise = text.strip()
    if text and any(map(_lists_characters, tables)):
        found.warnings.append(
            f"{path} could be a party, but is read as a table. Write a party as TOML or as stat "
            "blocks, or build one with `oracle new`."
        )


def _lists_characters(table: Table) -> bool:
    """A spreadsheet with a character on each row, or a few bare lines of "Wren, Level 2"."""
    fields = {field_of(f"{column.aliases[0]}: 1") for column in table.columns} - {""}
    by_columns = len(fields) > 2 or {"name", "level"} <= fields
    return len(table.rows) <= 8 and (by_columns or all(gives_level(r.text) for r in table.rows))
