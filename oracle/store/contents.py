"""What a player's file was understood to say, in words."""

import json
from collections.abc import Iterator
from textwrap import shorten

from oracle.engine.tables import Table
from oracle.store.survey import Survey


def survey_lines(found: Survey) -> Iterator[str]:
    rules = found.ruleset
    if found.party:
        yield f"A party for the {rules.name} rules:"
    for character in found.party:
        yield f"  {character.name}: {rules.profile(character).line}"
        if character.gear:
            yield f"    carries {', '.join(character.gear)}"
    if found.foes:
        yield f"Foes for the {rules.name} rules:"
    for name, foe in found.foes.items():
        yield f"  {name}"
        yield from (f"    {key} = {_value(value)}" for key, value in foe.items())
    if found.rules is not None:
        yield f"Changes to the {rules.name} rules:" + ("" if found.rules else " none.")
        yield from (f"  {key} = {_value(value)}" for key, value in found.rules.items())
    if setting := found.setting:
        yield "A setting:"
        if setting.premise:
            yield f"  premise: {shorten(setting.premise, 200)}"
        if setting.opening:
            yield f"  opening: {shorten(setting.opening.text or setting.opening.title, 200)}"
        yield from (f"  person: {person.name}" for person in setting.people)
        for entry in setting.lore:
            yield f"  lore: {'always' if entry.always else ', '.join(entry.keys)}"
    if found.premise:
        yield f"A premise, if given with --premise: {shorten(found.premise, 200)}"
    if found.tables:
        yield "Or a table, if given with --content:" if found.premise else "Tables:"
        yield from (f"  {table_line(table)}" for table in found.tables)


def _value(value: object) -> str:
    """As it would be written in proper TOML."""
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_value(each)}" for key, each in value.items()) + " }"
    if isinstance(value, list):
        return f"[{', '.join(map(_value, value))}]"
    return json.dumps(value, ensure_ascii=False)


def table_line(found: Table) -> str:
    return f"{found.name}: {found.dice}, {len(found.rows)} row{'s' * (len(found.rows) != 1)}"
