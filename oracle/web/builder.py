"""The party builder: each character as a form, and the file that the forms make."""

import re
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from oracle.engine import limits
from oracle.engine.errors import OracleError, Refusal
from oracle.engine.forms import FormField
from oracle.engine.ruleset import AnyRuleset
from oracle.play import recruiting
from oracle.store import disk, titles
from oracle.store.party import Sheet, party_text, read_party
from oracle.web import library
from oracle.web.folders import Folders

_UNNAMED = "This character"


def sheets_of(ruleset: AnyRuleset, source: str) -> list[Sheet]:
    """A party's sheets under the form's own keys, however its file spells them."""
    return [_tidied(ruleset, sheet) for sheet in read_party(source, ruleset)[0]]


def form(ruleset: AnyRuleset, draft: Sheet) -> dict[str, Any]:
    """The rule set's fields for a sheet that is being filled in, and what it comes to."""
    try:
        sheet = _tidied(ruleset, _named(draft))
        character, warnings = recruiting.character_of(ruleset, sheet)
    except Refusal as refusal:
        return {"error": str(refusal)}
    fields = _fields(ruleset, sheet)
    return {
        "fields": [asdict(each) | {"options": list(each.options.items())} for each in fields],
        "summary": ruleset.profile(character).line,
        "warnings": warnings,
    }


def save(folders: Folders, ruleset: AnyRuleset, drafts: Sequence[Sheet], edited: str) -> str:
    """Keep the party, and return its file's name.

    It replaces the file `edited` only if that holds nothing that the form did not show, such as
    foes or comments.
    """
    if not 1 <= len(drafts) <= limits.PARTY:
        raise Refusal(f"A party holds from 1 to {limits.PARTY} characters.")
    sheets = [_finished(ruleset, draft) for draft in drafts]
    names = [sheet["name"].casefold() for sheet in sheets]
    if twice := next((s["name"] for s in sheets if names.count(s["name"].casefold()) > 1), ""):
        raise Refusal(f"Two characters are named {twice}.")
    old = folders.uploaded("parties").get(edited)
    if not (old and old.read_bytes() == _file(ruleset, sheets_of(ruleset, str(old)))):
        stem = "-".join(re.findall(r"\w+", names[0].replace("'", "")))[:40]
        name = f"{titles.file_name(stem)}.toml"
        return library.keep(folders, "parties", name, _file(ruleset, sheets))
    try:
        disk.create(Path(old), _file(ruleset, sheets))
    except OSError as error:
        raise OracleError(f"Cannot keep {old.name}: {error.strerror}.") from None
    return old.name


def _file(ruleset: AnyRuleset, sheets: Sequence[Sheet]) -> bytes:
    """It names its rule set, since a short sheet may fit more than one."""
    return f'ruleset = "{ruleset.name}"\n\n{party_text(sheets)}'.encode("utf-8", "replace")


def _named(draft: Sheet) -> Sheet:
    filled = {key: value for key, value in draft.items() if value not in ("", None, [])}
    return filled | {"name": str(draft.get("name", "")).strip() or _UNNAMED}


def _fields(ruleset: AnyRuleset, sheet: Sheet) -> list[FormField]:
    try:
        return list(ruleset.builder.form(sheet))
    except ValidationError:
        recruiting.character_of(ruleset, sheet)  # It refuses the sheet in a player's words.
        raise


def _tidied(ruleset: AnyRuleset, sheet: Sheet) -> Sheet:
    values = {each.key: each.value for each in _fields(ruleset, sheet)}
    shared = {key: sheet[key] for key in ("name", "pronouns", "about", "gear") if sheet.get(key)}
    # A rule set with no form of its own keeps whatever its sheet had.
    return shared | values if values else sheet


def _finished(ruleset: AnyRuleset, draft: Sheet) -> Sheet:
    sheet = _tidied(ruleset, _named(draft))
    name = recruiting.character_of(ruleset, sheet)[0].name
    if name == _UNNAMED:
        raise Refusal("Give each character a name.")
    for each in _fields(ruleset, sheet):
        if each.kind == "points" and (spent := sum(each.value.values())) > each.budget:
            raise Refusal(f"{name} has {each.budget} points to spend, and those take {spent}.")
    return sheet
