"""Tables by every name that a player or a link may know them by."""

import re
from collections import defaultdict
from pathlib import Path
from urllib.parse import unquote

from oracle.engine.tables import Table
from oracle.store.tables.dice import DIE
from oracle.store.tables.files import SUFFIXES
from oracle.store.tables.names import name_key

PLACE = re.compile(r"#\^|[#^]")
"""What parts a file from a heading or block in it, in a link."""


class Index:
    def __init__(self, tables: list[Table]) -> None:
        self.tables = tables
        self._names: dict[str, list[Table]] = defaultdict(list)
        self._aliases: dict[str, list[Table]] = defaultdict(list)
        self._files: dict[str, list[Table]] = defaultdict(list)
        for table in tables:
            self._files[name_key(Path(table.source).stem)].append(table)
            for each in (table, *table.columns):
                self._names[name_key(each.name)].append(each)
                for alias in {name_key(DIE.sub("", each.name)), *map(name_key, each.aliases)}:
                    self._aliases[alias].append(each)

    def named(self, name: str) -> list[Table]:
        key = name_key(name)
        return self._names.get(key) or self._aliases.get(key, []) if key else []

    def filed(self, name: str) -> list[Table]:
        path = Path(name)
        return self._files.get(name_key(path.stem if path.suffix in SUFFIXES else path.name), [])

    def linked(self, link: str) -> list[Table]:
        if found := self.named(link):
            return found
        file, *part = PLACE.split(unquote(link), maxsplit=1)
        tables = self.filed(file)
        if not part:
            return tables if len(tables) == 1 else self.named(Path(file).stem)
        sources = {table.source for table in tables}
        found = [table for table in self.named(part[0]) if table.source in sources]
        return found or self.named(f"{file}: {part[0]}")
