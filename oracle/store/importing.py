"""Importing a file: converting it, and making sure that what comes of it can be read."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from oracle.engine.errors import Refusal
from oracle.engine.names import listed
from oracle.engine.ruleset import AnyRuleset
from oracle.shipped import RULES
from oracle.store import adventures
from oracle.store.imports import Imported, convert
from oracle.store.survey import survey
from oracle.store.text import WITHIN, write_new


def imported(path: Path, ruleset: AnyRuleset, user: str) -> tuple[str, Imported]:
    """What the file is, and ours of it. It is refused if `oracle check` would refuse ours."""
    kind, made = convert(path, ruleset, user)
    with TemporaryDirectory() as folder:
        trial = Path(folder, f"imported{made.suffix}")
        write_new(trial, made.text)
        confined = WITHIN.set([trial.parent, RULES])
        try:
            if adventures.is_adventure(str(trial)):
                adventures.read_adventure(str(trial))
            else:
                survey(str(trial), ruleset.name)
        except Refusal as refusal:
            cause = str(refusal).replace(str(trial), "The new file")
            raise Refusal(f"{path} is {kind}, but nothing was written. {cause}") from None
        finally:
            WITHIN.reset(confined)
    return kind, made


def account(made: Imported) -> Iterator[str]:
    """What an import kept, left out and added."""
    if kept := [f"{t.written:,} of {t.given:,} {t.what}" for t in made.tallies if t.given]:
        yield f"Kept: {listed(kept)}."
    yield from (f"Left out: {line}." for line in made.left_out)
    yield from (f"Added: {line}." for line in made.added)
