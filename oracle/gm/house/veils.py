"""Lines and veils: subjects that the house GM leaves out of its tables and phrases."""

import re
from typing import Any

from oracle.engine.keywords import keywords
from oracle.gm.protocol import NarrationPreferences
from oracle.shipped import read_folder

# Tables that a die indexes, which must keep their length.
_FIXED = ("attitudes", "legs", "odds", "bands", "subjects")


def barred_words(preferences: NarrationPreferences) -> set[str]:
    """The words of each subject, with those of its family: "gore" bars "blood" too."""
    words = {
        word for subject in (*preferences.lines, *preferences.veils) for word in keywords(subject)
    }
    if not words:
        return words
    families = (keywords(family) for family in read_folder("story")["subjects"])
    return words.union(*(family for family in families if family & words))


def filtered(tables: dict[str, Any], preferences: NarrationPreferences) -> dict[str, Any]:
    barred = barred_words(preferences)

    def sift(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: row if key in _FIXED else sift(row) for key, row in value.items()}
        if isinstance(value, list):
            return [row for row in value if not barred & keywords(re.sub(r"{\w+}", "", str(row)))]
        return value

    return dict(sift(tables)) if barred else tables
