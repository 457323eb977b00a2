"""`oracle check`: what a player's file was understood to say."""

from dataclasses import asdict, replace
from typing import Annotated, Any

import typer

from oracle.cli import options, output
from oracle.cli.commands.table import table_json
from oracle.engine.adventure import TABLES
from oracle.engine.errors import Refusal
from oracle.engine.names import counted, listed
from oracle.interpret.content_notes import notes_line, notes_on
from oracle.store import adventures
from oracle.store.contents import survey_lines
from oracle.store.doubts import gathered
from oracle.store.survey import Survey, survey


def check(
    file: Annotated[
        str, typer.Argument(help="A party, foe, rules, table or adventure file, or a folder.")
    ],
    rules: options.Rules = None,
    content: options.Content = None,
    as_json: options.Json = False,
) -> None:
    """Say what a file holds, or what is wrong with it and on which line."""
    doubts: list[str] = []
    try:
        paths = options.content_paths(content)
        with gathered() as doubts:
            if adventures.is_adventure(file):
                checked = adventures.check_adventure(file)
                _report(replace(checked, warnings=[*doubts, *checked.warnings]), as_json)
                return
            found = survey(file, rules, paths)
    except Refusal as refusal:
        output.warn(doubts)
        if as_json:
            output.say_json({"ok": False, "error": str(refusal), "warnings": doubts})
        raise
    if as_json:
        output.say_json(_as_json(found))
        return
    for line in survey_lines(found):
        output.say(line)
    for warning in found.warnings:
        output.say(f"Warning: {warning}")


def _report(checked: adventures.Checked, as_json: bool) -> None:
    adventure, steps = checked.adventure, checked.walkthrough
    counts = {table: len(getattr(adventure, table)) for table in TABLES}
    if as_json:
        about = {"title": adventure.title, "counts": counts, "content_notes": notes_on(adventure)}
        output.say_json({"ok": True, "warnings": checked.warnings, "walkthrough": steps} | about)
        return
    output.say(f"An adventure: {adventure.title}")
    output.say(f"  {listed(counted(table, n) for table, n in counts.items() if n)}")
    output.say(f"  It can be won, in {counted('line', len(steps))}. --json lists them.")
    output.say(f"  {notes_line(adventure)}")
    for warning in checked.warnings:
        output.say(f"Warning: {warning}")


def _as_json(found: Survey) -> dict[str, Any]:
    return {
        "ok": True,
        "warnings": found.warnings,
        "ruleset": found.ruleset.name,
        "party": [found.ruleset.profile(character).json for character in found.party],
        "foes": [{"name": name, **foe} for name, foe in found.foes.items()],
        "rules": found.rules or {},
        "tables": [table_json(table) for table in found.tables],
        "setting": found.setting and asdict(found.setting),
        "premise": found.premise or None,
    }
