"""Names as players type them: any case, singular or plural, or a unique prefix."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from unicodedata import normalize

from pluralizer import Pluralizer

from oracle.engine.errors import Refusal
from oracle.engine.patterns import lazy_regex
from oracle.engine.spelling import closest

_ENDINGS = {
    "staff": "staves", "cyclops": "cyclopes", "cubus": "cubi", "thief": "thieves",
    "mouse": "mice", "foot": "feet", "tooth": "teeth", "axe": "axes", "cache": "caches",
    "folk": "folk", "dead": "dead", "spawn": "spawn", "shaman": "shamans", "human": "humans",
    "talisman": "talismans", "caiman": "caimans", "roman": "romans", "specimen": "specimens",
    "ceros": "ceroses", "ceratops": "ceratopses", "chaos": "chaos", "lens": "lenses",
    "topaz": "topazes", "monarch": "monarchs", "iarch": "iarchs", "faerie": "faeries",
    "selkie": "selkies", "kelpie": "kelpies", "valkyrie": "valkyries", "brownie": "brownies",
    "pike": "pikes", "greave": "greaves", "weave": "weaves", "fuse": "fuses", "gulf": "gulfs",
    "species": "species", "abdomen": "abdomens",
}  # fmt: skip
"""What `pluralizer` gets wrong, alone or at the end of a word such as "quarterstaff"."""
_NO_NOUNS = "are have were our ourselves their them these they those"
_TAIL = lazy_regex(r"(.+?)( (?:of|in|with|from) .*)?", re.DOTALL)
_ARTICLE = lazy_regex(r"^(?:a|an|the|my|our|his|her|their|some)\s+", re.IGNORECASE)


@cache
def _english() -> Pluralizer:
    english = Pluralizer()  # type: ignore[no-untyped-call]
    english.add_singular_rule(re.compile(r"(?i)(?:us|is)$"), "$0")
    english.add_plural_rule(re.compile(r"(?i)(?<!s)is$"), "ises")
    english.add_plural_rule(re.compile(r"[À-ɏ]$"), "$0s")
    english.add_irregular_rule("omen", "omens")
    for word in _NO_NOUNS.split():
        english.add_irregular_rule(word, word)
    for one, many in _ENDINGS.items():
        either = re.compile(f"(?i)(?:{one}|{many})$")
        english.add_irregular_rule(one, many)
        english.add_plural_rule(either, many)
        english.add_singular_rule(either, one)
    return english


def _inflected(name: str, inflect: Callable[[str], str]) -> str:
    """Only the noun changes: "cultist" in "mad cultist of the moon"."""
    found = _TAIL.fullmatch(name)
    head, tail = (found[1], found[2] or "") if found else (name, "")
    before, space, noun = head.rpartition(" ")
    return before + space + inflect(noun) + tail


@lru_cache(maxsize=20_000)
def plural(name: str) -> str:
    many = _inflected(name, _english().plural)
    return f"{name}s" if many == f"{name}S" else many  # "NPCs"


@lru_cache(maxsize=20_000)
def singular(name: str) -> str:
    return _inflected(name, lambda noun: _english().singular(noun) if len(noun) > 2 else noun)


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
    if close := closest(_key(typed[:60]), keys, 0.7):
        return f" Did you mean {keys[close]}?"
    return f" Choose from {listed(names, 'or')}." if 0 < len(names) <= 14 else ""


def nameless(text: str, names: Iterable[str]) -> str:
    """With "the stranger" for each of these people, by their whole name or a part of it."""
    spellings = (word for name in names for word in (name, *filter(str.istitle, name.split())))
    return re.sub(rf"\b(?:{'|'.join(map(re.escape, spellings))})\b", "the stranger", text)
