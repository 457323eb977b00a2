"""Random tables as players keep them: markdown, spreadsheets, plain text, and text from a PDF."""

from oracle.store.tables.files import parse_tables, read_tables
from oracle.store.tables.library import TableLibrary

__all__ = ["TableLibrary", "parse_tables", "read_tables"]
