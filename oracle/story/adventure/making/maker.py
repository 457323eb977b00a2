"""From a casting to a finished adventure."""

from collections.abc import Collection, Mapping
from typing import Any

from oracle.engine.adventure import Adventure
from oracle.engine.dice import Stream
from oracle.story.adventure.making import delve, job, mystery
from oracle.story.adventure.making.casting import Casting
from oracle.story.adventure.making.draft import Draft

_MAKERS = {"mystery": mystery.make, "job": job.make, "delve": delve.make}


def make(
    tables: Mapping[str, Any],
    casting: Casting,
    picks: Stream,
    barred: Collection[str] = (),
) -> Adventure:
    """`tables` is `rules/making/`. Rows with a `barred` word are passed over where they can be."""
    return _MAKERS[casting.kind](Draft(tables, casting, picks, barred))
