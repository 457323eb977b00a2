"""What sort of thing a foe is, going by its name."""

import re
from collections.abc import Mapping
from typing import Any

from oracle.engine.names import is_proper, singular
from oracle.engine.patterns import lazy_regex

_A_CALLING = lazy_regex(r"(?:[^h]er|man|ist|ian|or|folk|ess)$")


def family_of(families: Mapping[str, Any], name: str) -> str:
    """The last word counts most: a "goblin wolf" is a beast."""
    words = [singular(word) for word in re.findall(r"[^\W\d]+", name.lower())]
    for word in reversed(words):
        for family, row in families.items():
            if word in row["words"].split():
                return family
    return "person" if is_proper(name) or (words and _A_CALLING.search(words[-1])) else "thing"
