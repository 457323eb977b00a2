"""Every table within reach, by name: the player's own first, then those that are shipped."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from urllib.parse import unquote

from oracle.engine.dice import Dice
from oracle.engine.errors import Refusal
from oracle.engine.names import find, hint, listed
from oracle.engine.tables import Drawn, Table, links, roll_table
from oracle.shipped import RULES
from oracle.store.tables.files import SUFFIXES, IsParty, read_tables
from oracle.store.tables.index import PLACE, Index
from oracle.store.tables.names import labelled, name_key, told_apart
from oracle.store.text import CARD_SUFFIXES, files_in, is_file, is_folder, located

Stamp = tuple[int, int] | None
"""A file's time and size, which tell that it was edited."""


class TableLibrary:
    """It reads nothing until a table is asked for."""

    def __init__(self, paths: Sequence[Path] = ()) -> None:
        self._paths = [Path(path) for path in paths]
        self._found = {path for path in self._paths if path.exists()}
        self._read: dict[tuple[Path, bool], tuple[Stamp, list[Table]]] = {}
        self._sources: dict[str, Index] = {}
        self._beside: dict[Path, Index] = {}

    def tables(self) -> list[Table]:
        """Each under a name that draws it and no other."""
        return told_apart(self._all())

    def names(self) -> list[str]:
        return list(labelled(self._all()))

    def _all(self) -> list[Table]:
        shipped = (table for table in self._shipped.tables if not self._own.linked(table.name))
        return [*self._own.tables, *shipped]

    def in_file(self, path: Path | str, *, named: bool = True) -> list[Table]:
        """A note that is `named` outright is meant as a table, even if it is only bare lines."""
        tables = self._cached(path, by_line=False)
        return tables or (self._cached(path, by_line=True) if named else [])

    def _cached(self, path: Path | str, *, by_line: bool) -> list[Table]:
        # The same file may be reached by two spellings, and must give the same tables.
        file = located(path).resolve()
        status = file.stat() if is_file(file) else None
        stamp = (status.st_mtime_ns, status.st_size) if status else None
        if (key := (file, by_line)) not in self._read or self._read[key][0] != stamp:
            self._read[key] = stamp, read_tables(path, by_line=by_line or None)
            self._sources[str(path)] = Index(self._read[key][1])
        return self._read[key][1]

    def under(self, path: Path) -> list[Table]:
        """The tables of a file, or of all the files in a folder."""
        return self._readable(files_in(path, SUFFIXES)) if is_folder(path) else self.in_file(path)

    def filed(self, name: str) -> list[Table]:
        """The tables of a file in the library, by the file's name alone."""
        return self._own.filed(name) or self._shipped.filed(name)

    def loops(self, tables: Iterable[Table]) -> list[str]:
        """A warning if links lead round in a circle, which some rolls would be refused for."""
        leads: dict[tuple[str, str], list[tuple[str, str]]] = {}
        waiting = list(tables)
        while waiting:
            table = waiting.pop()
            if (key := (table.source, table.name)) not in leads:
                linked = list(links(table, self.find))
                leads[key] = [(each.source, each.name) for each in linked]
                waiting += linked
        try:
            TopologicalSorter(leads).prepare()
        except CycleError as error:
            loop = error.args[1][::-1]
            return [f"{loop[0][0]}: these link in a loop: {' → '.join(n for _, n in loop)}."]
        return []

    def find(self, name: str) -> Table | None:
        """The table that a link names in full: "Gems", "Loot#Gems" or "Loot^gems"."""
        for source, index in self._sources.items():
            if name.startswith(f"{source}#"):
                rest = name.removeprefix(f"{source}#")
                return _first(index.linked(rest.lstrip("^")) or self._neighbours(source, rest))
        return _first(self._own.linked(name) or self._shipped.linked(name))

    def get(self, name_or_file: str, title: str | None = None) -> Table:
        """The table that a player means. `title`, or "FILE#TITLE", picks one of a file's."""
        # The player may have edited, added or removed files since the last roll.
        vars(self).pop("_own", None)
        self._beside.clear()
        file, _, part = name_or_file.rpartition("#")
        if not is_file(name_or_file) and is_file(file):
            name_or_file, title = file, part
        if is_file(name_or_file):
            return _pick(self.in_file(name_or_file), name_or_file, title)
        if title and (tables := self.filed(name_or_file)):
            return _pick(tables, name_or_file, title)
        wanted = f"{name_or_file}#{title}" if title else name_or_file
        labels = labelled(self._own.tables)
        for label, table in labels.items():
            if label == wanted or name_key(label) == name_key(wanted) != "":
                return table
        if found := self._own.linked(wanted) or self._shipped.linked(wanted):
            return _only(found, wanted, labels)
        if tables := self._own.filed(wanted) or self._bare_note(wanted):
            return _pick(tables, wanted, None)
        if is_folder(wanted) and not find(wanted, self.names()):
            raise Refusal(
                f"{wanted} is a folder. Name one of its tables with --name, or --list them."
            )
        if Path(wanted).suffix.lower() in SUFFIXES:
            raise Refusal(f"There is no file {wanted[:200]}.")
        return _guess(self._all(), wanted, "")

    def roll(self, name: str, dice: Dice, number: int | None = None) -> Drawn:
        return roll_table(self.get(name), dice, self.find, number)

    @cached_property
    def _own(self) -> Index:
        return self._index(p for p in self._paths if p.exists() or p not in self._found)

    @cached_property
    def _shipped(self) -> Index:
        return self._index([RULES / "tables"])

    def _index(self, paths: Iterable[Path]) -> Index:
        others = (".toml", *CARD_SUFFIXES)
        tables = []
        for path in paths:
            # A party may be given as content, for the foes in it.
            with suppress(IsParty):
                tables += [] if path.suffix.lower() in others else self.under(path)
        return Index(list({id(table): table for table in tables}.values()))

    def _readable(self, files: Iterable[Path]) -> list[Table]:
        """One odd file in a vault does not hide the rest."""
        tables: list[Table] = []
        for file in files:
            try:
                tables += self.in_file(file, named=False)
            except Refusal:
                continue
        return tables

    def _bare_note(self, name: str) -> list[Table]:
        """A note in a folder that is only bare lines is not listed, but can be asked for."""
        notes = (
            note for path in self._paths if is_folder(path) for note in files_in(path, SUFFIXES)
        )
        note = next((n for n in notes if name_key(name) in map(name_key, (n.stem, n.name))), None)
        return self.in_file(note) if note else []

    def _neighbours(self, source: str, link: str) -> list[Table]:
        """A link may name a file in the same folder, which is then read even with no --content."""
        stem = PLACE.split(unquote(link), maxsplit=1)[0]
        if not stem or Path(stem).name != stem:
            return []
        files = (Path(source).parent / f"{stem}{suffix}" for suffix in ("", *SUFFIXES))
        file = next((f for f in files if f.suffix.lower() in SUFFIXES and is_file(f)), None)
        if file and file not in self._beside:
            self._beside[file] = Index(self._readable([file]))
        return self._beside[file].linked(link) if file else []


def _first(tables: list[Table]) -> Table | None:
    return tables[0] if tables else None


def _only(tables: list[Table], typed: str, labels: Mapping[str, Table]) -> Table:
    if len(tables) > 1:
        known = {id(table): label for label, table in labels.items()}
        places = [known.get(id(t), f"{Path(t.source).stem}#{t.name}") for t in tables[:8]]
        raise Refusal(f"'{typed}' could be {listed(places, 'or')}.")
    return tables[0]


def _pick(tables: list[Table], file: str, title: str | None) -> Table:
    if not tables:
        raise Refusal(f"{file} holds no tables.")
    if title:
        found = Index(tables).named(title)
        return (
            _only(found, title, labelled(tables)) if found else _guess(tables, title, f" in {file}")
        )
    if len(tables) > 1:
        names = ", ".join(table.name for table in tables[:20])
        raise Refusal(
            f"{file} holds {len(tables)} tables. Pick one with --name, or FILE#TITLE: {names}."
        )
    return tables[0]


def _guess(tables: list[Table], typed: str, where: str) -> Table:
    by_name = labelled(tables)
    names = list(by_name)
    if found := find(typed, names):
        return by_name[found]
    raise Refusal(f"There is no table '{typed[:60]}'{where}.{hint(typed, names)}")
