"""The names of tables: when two are the same, and how those are told apart."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from unicodedata import normalize

from oracle.engine.tables import Table


def name_key(name: str) -> str:
    """ "Wall_Decorations" and "wall-decorations" are the same name."""
    name = normalize("NFC", name)
    return " ".join(re.findall(r"[^\W_]+", name.casefold().replace("’", "").replace("'", "")))


def labelled(tables: Sequence[Table]) -> dict[str, Table]:
    """Each table under a name of its own. Two called Loot are "Loot (crypt)" and "Loot (fen)"."""
    namesakes = defaultdict(list)
    for table in tables:
        namesakes[name_key(table.name)].append(table)
    labels = {}
    for group in namesakes.values():
        for table, place in zip(group, _places([Path(t.source) for t in group]), strict=True):
            labels[id(table)] = f"{table.name} ({place})" if len(group) > 1 else table.name
    return {labels[id(table)]: table for table in tables}


def told_apart(tables: Sequence[Table]) -> list[Table]:
    """For a list: the tables, renamed as `labelled` has them."""
    return [replace(table, name=label) for label, table in labelled(tables).items()]


def _places(files: list[Path]) -> list[str]:
    """As little of each path as tells it from the others."""
    for places in (
        [file.stem for file in files],
        [file.name for file in files],
        [f"{file.parent.name}/{file.name}" for file in files],
    ):
        if len(set(map(name_key, places))) == len(files):
            return places
    return [f"{place} {number}" for number, place in enumerate(places, 1)]
