"""The words of `rules/reading/cues.toml`, without which a learned reading is not acted on."""

import re
from functools import cache

import tomli

from oracle.gm.house.reader.inflections import forms
from oracle.shipped import RULES


@cache
def _lists() -> dict[str, frozenset[str]]:
    rows = tomli.loads((RULES / "reading" / "cues.toml").read_text(encoding="utf-8"))
    return {name: frozenset(words.split()) for name, words in rows.items()}


def has_cue(text: str, reading: str) -> bool:
    """Whether any word, in any inflection, bears the reading out. One with no list needs none."""
    cues = _lists().get(reading)
    words = re.findall(r"[\w-]+", text.lower())
    return cues is None or any(not cues.isdisjoint(forms(word)) for word in words)
