"""The standard actions as they are said, from the templates in `rules/reading/verbs.toml`."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

import tomli

from oracle.engine.patterns import lazy_regex
from oracle.gm.house.reader.inflections import forms
from oracle.shipped import RULES

_LONGEST = 300
_LEAD_IN = lazy_regex(
    r"(?:\W|(?:and|then|so|now|ok|okay|right|well|first|next|also|just|please|i|we|he|she|they|both"
    r"|all|ll|d|m|re|am|are|will|shall|would|let['’]?s|let me|go ahead and|\w{3,}ly"
    r"|(?:like|going|want|wants|try|tries|attempt|attempts|decide|decides|proceed|proceeds) to"
    r"|gonna|wanna|try and|see if (?:i|we) can)\b)*",
    re.IGNORECASE,
)
_MEANWHILE = lazy_regex(r"^(?:while|as|once|with|without) [^,]{3,60}?(?:, | (?=(?:I|we) ))", re.I)
_TAIL = (
    r"(?P<tail>,.*| (?:with|using|so|to|for|behind|before|after|while|until|because|from|off|out"
    r"|into|in|on|onto|over|at|by|as|against|across|under|again|too|here|there|away|up|down|open|shut|tight"
    r"|back|anyway|instead|first|now|\w{3,}ly)\b.*)?"
)
_PLACING = {
    "in": "in|into|inside|within|in to|down",
    "on": "on top of|onto|on|upon|atop",
    "under": "under|underneath|beneath",
    "behind": "behind",
}
_NO_THING = "out|to|into|onto|in|behind|under|beneath|among|inside|through|at|from|for|with"
"""Nobody drops "to the floor" or hides "behind the nets"."""
_WHOLE = r"(?<!\bthe)(?<!\ba)(?<!\bmy)(?<!\bour)"
"""In "open the back door", the thing is not "the"."""
ARTICLES = ("a", "an", "the", "some", "my", "our")
_JOINT = lazy_regex(r"(?:,? (?:and then|and|then)|[,;]) (?=\w)", re.IGNORECASE)


class Parse(NamedTuple):
    verb: str
    said: str
    """The verb as typed, in its plain form."""
    thing: str
    other: str
    placing: str
    tail: str


def _pattern(words: list[str]) -> str:
    slots = {
        "THING": (
            rf" (?!(?:{_NO_THING}) )"
            rf"(?P<thing>[^,]+?(?:(?:, |,(?=\d{{3}}))[^,]+?)*?)(?!,\d){_WHOLE}"
        ),
        "BOTH": r" (?P<both>.+?)",
        "OTHER": r" (?P<other>.+?)",
        "PLACING": f" (?P<placing>{'|'.join(_PLACING.values())})",
    }
    parts = (
        slots.get(word) or (f"(?: (?:{word[1:-1]}))?" if word[0] == "[" else f" (?:{word})")
        for word in words
    )
    # A template that ends on "on" or "in" must not take "put the coat on the hook".
    is_closed = words[-1] in ("on", "off") or "|in" in words[-1]
    return "".join(parts) + (
        r"(?P<tail>,.*| (?:and|so|to|with|again)\b.*)?" if is_closed else _TAIL
    )


@cache
def _templates() -> dict[str, list[tuple[str, str]]]:
    """By their first word."""
    found: dict[str, list[tuple[str, str]]] = {}
    text = (RULES / "reading" / "verbs.toml").read_text(encoding="utf-8")
    for verb, templates in tomli.loads(text).items():
        for first, *rest in map(str.split, templates):
            for word in first.split("|"):
                found.setdefault(word, []).append((verb, _pattern(rest)))
    return found


def from_the_verb(text: str, party: Iterable[str]) -> str:
    """A clause without its subject and the words that lead up to what is done."""
    text = _MEANWHILE.sub("", text[:_LONGEST].strip(" .!?"))
    names = sorted({word for name in party for word in (name, name.split()[0])}, key=len)[::-1]
    subjects = re.compile(rf"(?:{'|'.join(map(re.escape, names))})\b(?!['’]s)", re.IGNORECASE)
    while True:
        lead_in = _LEAD_IN.match(text)
        text = text[lead_in.end() if lead_in else 0 :]
        if not (named := subjects.match(text)) or not named.end():
            return text
        text = text[named.end() :]


def plain_verb(word: str) -> str:
    return min((form for form in forms(word.lower()) if form in _templates()), key=len, default="")


def parses(text: str, party: Iterable[str]) -> Iterator[Parse]:
    first, space, rest = from_the_verb(text, party).partition(" ")
    said = first.lower() if first.lower() in _templates() else plain_verb(first)
    for verb, pattern in _templates().get(said, ()):
        if not (found := re.fullmatch(pattern, space + rest, re.IGNORECASE)):
            continue
        parts = {name: value or "" for name, value in found.groupdict().items()}
        placings = (
            k
            for k, words in _PLACING.items()
            if parts.get("placing", "").lower() in words.split("|")
        )
        parse = Parse(
            verb,
            said,
            parts.get("thing", ""),
            parts.get("other", ""),
            next(placings, ""),
            parts["tail"],
        )
        if not (words := parts.get("both", "").split()):
            yield parse
        for cut in _cuts(words):
            yield parse._replace(other=" ".join(words[:cut]), thing=" ".join(words[cut:]))


def _cuts(words: list[str]) -> list[int]:
    """Where the thing may begin, in "give the guard the rope". An article is the likeliest."""
    cuts = [at for at in range(1, len(words)) if words[at - 1].lower() not in ARTICLES]
    return sorted(cuts, key=lambda at: words[at].lower() not in ARTICLES)


def split(text: str, party: Iterable[str]) -> list[str]:
    """ "Put it in the chest and lock it" is two actions, if the first is a standard one."""
    for joint in _JOINT.finditer(text[:_LONGEST]):
        before, after = text[: joint.start()], text[joint.end() :]
        if any(parses(before, party)) and any(parses(after, party)):
            return [before, *split(after, party)]
    return [text]
