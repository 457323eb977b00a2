"""Other tools' files, as ours. Nothing in one is run, and no address in one is fetched."""

from oracle.store.imports.containers import read_data
from oracle.store.imports.formats import advice, convert, foreign_kind
from oracle.store.imports.imported import Imported

__all__ = ["Imported", "advice", "convert", "foreign_kind", "read_data"]
