"""The reader's word lists, loaded from `rules/reading/` when they are first needed."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

import tomli

from oracle.engine.record import record
from oracle.gm.house.reader.terms import Terms
from oracle.shipped import RULES

FOLDER = RULES / "reading"
CRAFT_FILES = ("arms", "body", "wits", "magic")
TOUCHES = 0.55
"""How well a tag serves for a craft that it only touches."""
_SMALL = frozenset(
    ("$determiner", "$pronoun", "$preposition", "$lead", "$sequel", "$aside", "$purpose", "$filler")
)


@record
class Crafts:
    names: Terms
    """Words in a tag. A label is a key of `covers`."""
    schools: Terms
    """Words that name a kind of magic, in a tag that is magical: "Fire" in "Fire Magic"."""
    deeds: Terms
    """Words in a deed. A label is a craft."""
    covers: Mapping[str, Mapping[str, float]]
    """How well each craft or calling serves for each craft."""
    martial: frozenset[str]
    magic: frozenset[str]
    every: tuple[str, ...]


@cache
def _text(name: str) -> str:
    return (FOLDER / name).read_text(encoding="utf-8")


@cache
def table(name: str) -> dict[str, Any]:
    return tomli.loads(_text(f"{name}.toml"))


def _terms(rows: Mapping[str, Mapping[str, str]], **weights: float) -> Terms:
    terms = Terms()
    for label, lists in rows.items():
        for key, weight in weights.items():
            terms.add(lists.get(key, ""), label, weight)
    return terms


def _shares(whole: str, touched: str) -> dict[str, float]:
    return dict.fromkeys(touched.split(), TOUCHES) | dict.fromkeys(whole.split(), 1.0)


@cache
def crafts() -> Crafts:
    rows = {name: craft for file in CRAFT_FILES for name, craft in table(file).items()}
    names = _terms(rows, names=1)
    covers = {name: _shares(name, craft.get("near", "")) for name, craft in rows.items()}
    for calling, made_of in table("callings").items():
        names.add(calling, calling, 1)
        whole, _, touched = made_of.partition("/")
        # One who does nothing else is the better choice.
        covers[calling] = {craft: 0.9 * share for craft, share in _shares(whole, touched).items()}

    def of_kind(kind: str) -> frozenset[str]:
        return frozenset(name for name, craft in rows.items() if craft.get("kind") == kind)

    deeds = _terms(rows, words=1, hints=0.45)
    schools = _terms(rows, school=1)
    return Crafts(names, schools, deeds, covers, of_kind("martial"), of_kind("magic"), tuple(rows))


@cache
def intents() -> Terms:
    return _terms(table("intents"), sure=3.5, words=2, hints=0.6)


@cache
def aims() -> Mapping[str, list[str]]:
    """The crafts that, in a fight, mostly serve each intent."""
    return {name: lists.get("crafts", "").split() for name, lists in table("intents").items()}


@cache
def efforts() -> Terms:
    return _terms(table("effort"), sure=2, words=1)


@cache
def classes() -> Mapping[str, list[str]]:
    """The classes of each word, such as "$hurt" for "gash"."""
    found: dict[str, list[str]] = {}
    for name, words in table("grammar").items():
        for word in words.split():
            found.setdefault(word, []).append(f"${name}")
    return found


def is_small(word: str) -> bool:
    """Whether it is a word such as "the" or "very", which says nothing of what is done."""
    return not _SMALL.isdisjoint(classes().get(word, ()))


@cache
def listed() -> frozenset[str]:
    """Every word in our own lists."""
    files = (*CRAFT_FILES, "callings", "intents", "effort", "grammar")
    return frozenset(
        re.findall("[a-z]+(?:'[a-z]+)?", " ".join(_text(f"{name}.toml") for name in files))
    )
