"""What sort of thing a foe is, going by its name."""

import re
from collections.abc import Mapping
from typing import Any

from oracle.engine.names import is_proper, singular
from oracle.engine.patterns import lazy_regex

_A_CALLING = lazy_regex(r"(?:[^h]er|cher|man|ist|ian|or|folk|ess)$")


def family_of(families: Mapping[str, Any], name: str) -> str:
    """The last word counts most: a "goblin wolf" is a beast, and a "rat catcher" is none."""
    words = [singular(word) for word in re.findall(r"[^\W\d]+", name.lower())]
    is_a_calling = bool(words and _A_CALLING.search(words[-1]))
    for word in reversed(words):
        for family, row in families.items():
            is_only_their_trade = is_a_calling and word != words[-1] and row["mind"] == "animal"
            if word in row["words"].split() and not is_only_their_trade:
                return family
    return "person" if is_proper(name) or is_a_calling else "thing"
