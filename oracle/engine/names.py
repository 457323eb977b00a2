"""Names as players type them: any case, singular or plural, or a unique prefix."""

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import lru_cache
from unicodedata import normalize

from oracle.engine.errors import Refusal

_IRREGULAR = {
    "man": "men", "child": "children", "mouse": "mice", "louse": "lice", "goose": "geese",
    "tooth": "teeth", "foot": "feet", "person": "people", "wolf": "wolves", "elf": "elves",
    "dwarf": "dwarves", "thief": "thieves", "knife": "knives", "wife": "wives", "leaf": "leaves",
    "calf": "calves", "staff": "staves", "fungus": "fungi", "cyclops": "cyclopes",
    "hero": "heroes", "folk": "folk", "sheep": "sheep", "deer": "deer", "fish": "fish",
    "dead": "dead", "spawn": "spawn",
}  # fmt: skip
_REGULAR = ("human", "shaman", "talisman", "caiman", "roman", "omen", "specimen", "blouse")
_ENDS_IN_E = ("zombie", "pixie", "brownie", "faerie", "selkie", "kelpie", "valkyrie", "axe")
_TAIL = re.compile(r"(.+?)( (?:of|in|with|from) .*)?", re.DOTALL)
_ARTICLE = re.compile(r"^(?:a|an|the|my|our|his|her|their|some)\s+", re.IGNORECASE)


def _head(name: str) -> tuple[str, str]:
    """Split "cultist of the moon" after the noun that takes the plural."""
    found = _TAIL.fullmatch(name)
    return (found[1], found[2] or "") if found else (name, "")


def _swap_ending(word: str, endings: Iterable[tuple[str, str]]) -> str | None:
    for old, new in endings:
        if word.lower().endswith(old) and not word.lower().endswith(_REGULAR):
            return word[: len(word) - len(old) + 1] + new[1:]
    return None


def plural(name: str) -> str:
    word, tail = _head(name)
    if irregular := _swap_ending(word, _IRREGULAR.items()):
        return irregular + tail
    if re.search(r"[^aeiou]y$", word, re.IGNORECASE):
        return f"{word[:-1]}ies{tail}"
    return word + ("es" if word.lower().endswith(("s", "x", "z", "ch", "sh")) else "s") + tail


@lru_cache(maxsize=20_000)
def singular(name: str) -> str:
    word, tail = _head(name)
    if irregular := _swap_ending(word, ((many, one) for one, many in _IRREGULAR.items())):
        return irregular + tail
    lower = word.lower()
    if (
        not lower.endswith("s")
        or lower.endswith(("ss", "us", "is", "cyclops", "chaos", "ceros", "ceratops"))
        or len(word) < 3
    ):
        return name
    if lower[:-1].endswith(_ENDS_IN_E):
        return word[:-1] + tail
    if lower.endswith("ies"):
        return f"{word[:-3]}y{tail}"
    return word[: -2 if lower.endswith(("sses", "xes", "ches", "shes")) else -1] + tail


def from_index(name: str) -> str:
    """ "Ape, White" as "White Ape"."""
    return " ".join(" ".join(reversed(name.split(","))).split())


def is_proper(name: str) -> bool:
    return name[:1].isupper()


@lru_cache(maxsize=20_000)
def bare(name: str) -> str:
    """ "the rusty key" without its article."""
    return _ARTICLE.sub("", name.strip())


def the(name: str, count: int = 1) -> str:
    if count != 1:
        return f"the {plural(name)}"
    return name if is_proper(name) else f"the {bare(name)}"


def counted(name: str, count: int) -> str:
    """ "an ogre", "3 wolves" or "Mara"."""
    if count != 1:
        return f"{count} {plural(name)}"
    if is_proper(name):
        return name
    return f"{'an' if name[:1] in 'aeiou' else 'a'} {name}"


def roughly(name: str, count: int) -> str:
    """A count without a number, for prose: "several goblins"."""
    if count == 1:
        return counted(name, 1)
    size = "a pair of" if count == 2 else "several" if count < 8 else "a mob of"
    return f"{size} {plural(name)}"


def listed(items: Iterable[str], last: str = "and") -> str:
    *most, final = list(items) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


@lru_cache(maxsize=20_000)  # A long campaign has hundreds of names to compare with.
def _key(name: str) -> str:
    name = normalize("NFC", name)  # macOS may write the ë of Zoë as two characters.
    return " ".join(name.casefold().replace("_", " ").replace("-", " ").replace("’", "'").split())


def find(typed: str, names: Iterable[str], *, prefix: bool = True) -> str | None:
    """The one name that `typed` means, or None. Refuses if it could mean several."""
    keys = {name: _key(name) for name in names}
    if typed in keys:
        return typed
    whole, short = _key(typed), _key(bare(typed))
    if not short:
        return None
    forms = {short, singular(short), plural(short)}
    tests = [lambda key: key == whole, lambda key: bare(key) in forms]
    if prefix:
        tests.append(lambda key: bare(key).startswith(short))
        tests.append(lambda key: any(f" {form} " in f" {key} " for form in forms))
    for test in tests:
        found = [name for name, key in keys.items() if test(key)]  # type: ignore[no-untyped-call]
        if len(found) > 1:
            raise Refusal(f"'{typed}' could be {listed(found, 'or')}.")
        if found:
            return found[0]
    return None


def match(typed: str, names: Iterable[str], what: str) -> str:
    """As `find`, but a name that fits nothing is refused with the choices."""
    choices = list(names)
    if found := find(typed, choices):
        return found
    start = f"There is no {what} '{typed[:60]}'." if typed.strip() else f"Name the {what}."
    raise Refusal(start + hint(typed, choices))


def hint(typed: str, names: Sequence[str]) -> str:
    """ " Did you mean troll?", else the choices if they are few."""
    keys = {_key(name): name for name in names}
    if close := get_close_matches(_key(typed[:60]), keys, n=1, cutoff=0.7):
        return f" Did you mean {keys[close[0]]}?"
    return f" Choose from {listed(names, 'or')}." if 0 < len(names) <= 14 else ""
