"""Words as the reader compares them: lower case, without accents, cut to a stem."""

import re
import unicodedata
from functools import lru_cache

_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
_IRREGULAR = {
    "threw": "throw", "thrown": "throw", "ran": "run", "struck": "strike", "swung": "swing",
    "drew": "draw", "drawn": "draw", "took": "take", "taken": "take", "hid": "hide",
    "hidden": "hide", "fled": "flee", "stole": "steal", "stolen": "steal", "swam": "swim",
    "rode": "ride", "spoke": "speak", "sang": "sing", "flung": "fling", "crept": "creep",
    "leapt": "leap", "fought": "fight", "held": "hold", "told": "tell", "said": "say",
    "knives": "knife", "thieves": "thief", "wolves": "wolf", "elves": "elf", "staves": "staff",
    "dwarves": "dwarf", "men": "man", "feet": "foot", "teeth": "tooth", "lying": "lie",
    "tying": "tie", "dying": "die", "using": "use", "used": "use", "going": "go", "goes": "go",
    "went": "go", "armour": "armor", "sabre": "saber", "flew": "fly", "got": "get",
}  # fmt: skip


def plain(text: str) -> str:
    """Lower case, with straight quotes and no accents."""
    text = unicodedata.normalize("NFKD", text.casefold())
    text = "".join(letter for letter in text if not unicodedata.combining(letter))
    return text.replace("’", "'").replace("‘", "'").replace("“", '"').replace("”", '"')


def split(text: str) -> list[str]:
    return _WORD.findall(plain(text))


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """ "stabs", "stabbed" and "stabbing" as "stab".

    Only inflections go. A fuller stemmer would merge "archer" with "arch" and "courtier" with
    "court", and a tag's meaning often lies in just that ending.
    """
    word = word.removesuffix("'s").replace("'", "")
    word = _IRREGULAR.get(word, word)
    if len(word) > 4 and word.endswith(("ies", "ied")):
        return word[:-3] + "y"
    if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "is")):
        word = word[:-1]
    for ending in ("ing", "ed"):
        root = word.removesuffix(ending)
        if root != word and len(root) > 2 and re.search("[aeiouy]", root) and word[-3:] != "eed":
            if root[-1] == root[-2] and root[-1] not in "lsfz" and len(root) > 3:
                return root[:-1]
            return root + "e" if _is_short(root) else root
    return word[:-1] if word.endswith("e") and len(word) > 3 and not _is_short(word[:-1]) else word


def _is_short(root: str) -> bool:
    """Whether a final "e" changes the word, as it does in "scar" and "scare"."""
    return re.fullmatch(r"(?:[^aeiou]|qu)*[aeiou][^aeiouwxy]", root) is not None


def stems(text: str) -> list[str]:
    return [stem(word) for word in split(text)]
