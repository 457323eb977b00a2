"""Files from the browser: imported if they are another tool's, checked, and kept if they pass."""

import os
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from oracle.engine.errors import Refusal
from oracle.engine.ruleset import AnyRuleset
from oracle.interpret.content_notes import notes_line
from oracle.store import adventures
from oracle.store.contents import survey_lines
from oracle.store.folder import Files
from oracle.store.importing import account, imported
from oracle.store.imports import foreign_kind, read_data
from oracle.store.survey import survey
from oracle.store.tables.files import SUFFIXES
from oracle.store.text import CARD_SUFFIXES, WITHIN
from oracle.web import library
from oracle.web.folders import Folders

OURS = (".toml", *SUFFIXES)
OTHERS = (*CARD_SUFFIXES, ".yml", ".yaml", ".db", ".ldb")
_MOST_LINES = 30

Report = dict[str, Any]


def upload(folders: Folders, name: str, data: bytes, ruleset: AnyRuleset) -> Report:
    """Keep a file, and say what it holds. No story changes until it is chosen for one.

    Another game's stat blocks become foes for `ruleset`.
    """
    _check_name(name)
    with TemporaryDirectory() as temporary:
        path = Path(temporary).resolve() / name
        path.write_bytes(data)
        WITHIN.set([path.parent, *folders.within_reach])

        def unnamed(text: str) -> str:
            return folders.unnamed(text.replace(f"{path.parent}{os.sep}", ""))

        try:
            report = _import(folders, path, ruleset) if _is_foreign(path) else _keep(folders, path)
        except Refusal as refusal:
            raise Refusal(unnamed(str(refusal))) from None
    lines = report["lines"]
    if len(lines) > _MOST_LINES + 1:
        lines = [*lines[:_MOST_LINES], f"  and {len(lines) - _MOST_LINES:,} more lines"]
    return report | {"lines": lines, "warnings": list(map(unnamed, report["warnings"]))}


def _check_name(name: str) -> None:
    try:
        Files.named(Path(), name)
    except Refusal:
        raise Refusal(
            'A file needs a short, plain name, with none of / \\ : * ? " < > |.'
        ) from None
    if not name.lower().endswith((*OURS, *OTHERS)):
        endings = " ".join((*OURS, *OTHERS[:-1]))
        raise Refusal(f"{name} is not a kind of file that oracle reads: {endings}.")


def _is_foreign(path: Path) -> bool:
    if path.suffix.lower() in OTHERS:
        return True
    data = read_data(path)
    if not isinstance(data, str):
        return True
    if path.suffix.lower() == ".toml" or not foreign_kind(data):
        return False
    # Stat blocks that one of our own rule sets can read are taken as they are.
    with suppress(Refusal):
        found = survey(str(path), None)
        return not (found.party or found.foes or found.setting)
    return True


def _import(folders: Folders, path: Path, ruleset: AnyRuleset) -> Report:
    kind, made = imported(path, ruleset, "the party")
    notes = [f"Read {kind}: {made.made}.", *account(made)]
    with suppress(Refusal):
        # A page of notes may have tables between its stat blocks.
        if path.suffix.lower() in OURS and survey(str(path), None).tables:
            notes.append(f"Its tables are kept apart, as {_keep(folders, path)['name']}.")
    ours = path.with_suffix(made.suffix)
    ours.write_bytes(made.text.encode("utf-8", "replace"))
    return _keep(folders, ours) | {"imported": notes}


def _keep(folders: Folders, path: Path) -> Report:
    report = _check(folders, path)
    return report | {"name": library.keep(folders, report["kind"], path.name, path.read_bytes())}


def _check(folders: Folders, path: Path) -> Report:
    """`rules` is the rule set that the file needs, if any. One that `opens` can begin a story."""
    if adventures.is_adventure(str(path)):
        checked = adventures.check_adventure(str(path))
        tale = checked.adventure
        lines = [f"An adventure: {tale.title}", "  It can be won.", f"  {notes_line(tale)}"]
        return {"kind": "adventures", "rules": None, "lines": lines, "warnings": checked.warnings}
    found = survey(str(path), None, [*folders.own, *library.for_stories(folders).values()])
    needs_rules = found.party or found.foes or found.rules is not None
    return {
        "kind": "parties" if found.party else "content" if found.rules is None else "rules",
        "rules": found.ruleset.name if needs_rules else None,
        "opens": bool(found.setting and (found.setting.premise or found.setting.opening)),
        "lines": list(survey_lines(found)),
        "warnings": found.warnings,
    }
