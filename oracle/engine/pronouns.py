"""Which pronoun stands for a person."""

import re

from oracle.engine.errors import Refusal

PRONOUNS = ("she", "he", "they", "it")
_SIGNS = {
    "she": "she her herself woman girl lady widow wife mother sister daughter witch priestess nun",
    "he": "he him his himself man boy lord widower husband father brother son monk friar",
}


def read_pronoun(typed: str) -> str:
    """ "She/her" as "she". Nothing stays nothing."""
    first = re.split(r"[\s/,]", typed.strip().lower())[0]
    if first and first not in PRONOUNS:
        raise Refusal(f"Pronouns are she, he, they or it, not '{typed[:30]}'.")
    return first


def pronoun_in(about: str) -> str:
    """What a description gives away, such as "a price on his head". Empty if it is unclear."""
    words = set(re.findall(r"[\w'’]+", about.lower()))
    found = [pronoun for pronoun, signs in _SIGNS.items() if words & set(signs.split())]
    return found[0] if len(found) == 1 else ""
