"""The people and things that the player's own prose puts in a scene."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import Literal, NamedTuple

from oracle.engine import changes
from oracle.engine.entities import GROUP
from oracle.engine.names import singular
from oracle.engine.patterns import lazy_regex
from oracle.engine.story_state import Story
from oracle.interpret.mentions import is_several
from oracle.interpret.thesaurus import Entry, entry
from oracle.world import ids, sorts

_OPENERS = frozenset("a an the some several two three four five six".split())  # noqa: SIM905
_ABSENT = frozenset("no not without for about from of nor never seeking find".split())  # noqa: SIM905
_ENDS = frozenset(
    "and or but with in on at by to of for from that which who is are was were has have behind "  # noqa: SIM905
    "under over near up down into onto beside above below here there it its his her their".split()
)
_PRONOUNS = frozenset(
    "he she they this nobody someone somebody everyone nothing something our my".split()  # noqa: SIM905
)
_VAGUE = frozenset(
    "this that these those one ones something anything everything nothing both".split()  # noqa: SIM905
)
_COUNTING = ("one", "all", "some", "each", "every", "another", "no", "both")
_LONGEST_NAME = 5
"""In words."""
_TOKEN = lazy_regex(r"[^\W\d][\w'’-]*|[^\s\w]")


class Noun(NamedTuple):
    name: str
    sort: Literal["person", "thing", "place"]
    about: str
    present: bool
    called: str = ""
    """What stands beside a name: "widow", "tavern"."""


def could_be_new(phrase: str) -> bool:
    """Whether something could be brought into the world under this name: not "the low ones"."""
    words = phrase.lower().split()
    if not 0 < len(words) <= _LONGEST_NAME or not (_VAGUE | _ENDS - {"of"}).isdisjoint(words):
        return False
    last = entry(phrase.lower().partition(" of ")[0].split()[-1])
    return not last or last.part[0] not in "ar" or last.sort == "thing"


def as_one(name: str) -> tuple[str, tuple[str, ...]]:
    """Several people who act as one get a name that takes "is", and still answer to their own."""
    is_plural = singular(name) != name and not name[:1].isupper()
    return (f"{GROUP}{name}", (name, singular(name))) if is_plural else (name, ())


def someone(story: Story, typed: str) -> changes.Add:
    name, called = as_one(typed)
    return changes.Add(ids.fresh(story, typed), "person", name, "here", called=called)


def nouns_in(prose: str) -> Iterator[Noun]:
    for sentence in re.split(r"(?<=[.!?])\s+", prose[:2000]):
        tokens = _TOKEN.findall(re.sub(r'["“][^"”]*["”]', " ", sentence))
        for at, token in enumerate(tokens):
            before = tokens[at - 1] if at else ""
            listed = token in ("and", "with", ",") and _opens_a_plural(tokens[at + 1 : at + 3])
            if token == "the" and before in ("at", "in", "to", "from"):
                yield from _place(tokens[at + 1 : at + 6], sentence)
            if token.lower() in _OPENERS or listed:
                yield from _common(tokens[at + 1 : at + 8], tokens[max(at - 2, 0) : at], sentence)
            elif token[0].isupper() and not before[:1].isupper() and before.lower() not in _OPENERS:
                yield from _proper(tokens[at : at + 8], tokens[max(at - 2, 0) : at], sentence)


def _opens_a_plural(words: list[str]) -> bool:
    """ "rotten beams" and "stairs" need no article."""
    found = [entry(word) for word in words if word not in _OPENERS | _ENDS]
    plural = [
        e
        for e, word in zip(found, words, strict=False)
        if e and e.sort == "thing" and word[-1] == "s"
    ]
    return (
        bool(plural)
        and len(found) > 0
        and words[0] not in _OPENERS | _ENDS
        and plural[0].part[0] == "n"
    )


def _clause_with(name: str, sentence: str) -> str:
    return next((part for part in re.split(r",? and |; ", sentence) if name in part), sentence)


def _is_a_verb(word: str) -> bool:
    found = entry(word)
    inflected = found is not None and word != found.word and word.endswith(("s", "ed", "ing"))
    return word in ("is", "was", "has", "had") or bool(
        found and inflected and found.part[1:] not in ("", "0")
    )


def _noun(word: str) -> Entry | None:
    """A compound that the thesaurus lacks is what its last part is: a trapdoor is a door."""
    endings = (entry(word[at:]) for at in range(3, len(word) - 2 - ("-" not in word)))
    whole, is_listed = entry(word), sorts.traits_of(word) != ("portable",)
    if is_listed and whole and whole.part[0] != "a":
        return whole._replace(sort="thing") if whole.sort in ("", "person") else whole
    if is_listed and not whole:
        return Entry(word, "n0", "thing", [], [], [])  # A windlass is no lass.
    return whole or next((found for found in endings if found and found.sort), None)


def _common(words: list[str], before: list[str], sentence: str) -> Iterator[Noun]:
    phrase: list[str] = []
    found = None
    for word in words[:4]:
        noun = _noun(phrase[-1]) if phrase else None
        after_a_noun = bool(
            noun and noun.sort and noun.part[0] == "n" and not phrase[-1].endswith(("ed", "ing"))
        )
        if (
            not word[0].islower()
            or word in _ENDS
            or word == "the"
            or (after_a_noun and _is_a_verb(word))
        ):
            break
        phrase.append(word)
        if (found := _noun(word)) and found.sort == "person" and word != singular(word):
            break
    while phrase and not ((found := _noun(phrase[-1])) and found.sort and found.part[0] != "a"):
        phrase.pop()
    # In "a bread peel" and "a hay rake", what stands before the noun shows that it is a tool.
    use = entry(phrase[-2]) if len(phrase) > 1 else None
    if found and found.part in ("v8", "v9") and use and (use.part[0], use.sort) == ("n", "thing"):
        found = found._replace(sort="thing")
    renames = len(before) == 2 and before[1] == "," and before[0][0].isupper()
    if not phrase or not found or (before[-1:] and before[-1].lower() in _ABSENT - {"of"}):
        return
    if before[-1:] in (["like"], ["as"]):
        return
    # A key that is stamped with a gull, or a statue of a king, brings nobody in.
    shown_on = _noun(before[0]) if before[1:] == ["of"] else None
    is_a_picture = before[1:] == ["with"] and before[0].endswith(("ed", "en"))
    if found.sort != "thing" and (is_a_picture or (shown_on and shown_on.sort == "thing")):
        return
    hearsay = re.search(r"\b(?:say|said|heard|rumou?r|think|remember)", sentence)
    described = before[-1:] in (["is"], ["was"]) and before[0].lower() != "there"
    after = [word for word in words[len(phrase) :][:2] if word not in (",", "named", "called")]
    renames |= "".join(after[:1]).istitle() and found.sort == "person"
    if found.sort in ("person", "animal") and not (renames or hearsay or described):
        yield Noun(" ".join(phrase), "person", sentence, True)
    elif found.sort == "thing" and before[-1:] != ["in"]:
        filling = words[len(phrase) :][:3]
        if filling[:1] == ["of"] and (fuel := next((w for w in filling if w in sorts.FUELS), "")):
            phrase += ["of", fuel]  # It matters to whoever tips it over.
        yield Noun(" ".join(phrase), "thing", sentence, True)


def _place(words: list[str], sentence: str) -> Iterator[Noun]:
    name = list(takewhile(lambda word: word[0].isupper(), words))
    after = "".join(words[len(name) : len(name) + 1])
    if name:
        kind = (found := entry(after)) and found.sort in ("place", "thing") and after not in _ENDS
        yield Noun(f"The {' '.join(name)}", "place", sentence, False, after if kind else "")


def _proper(words: list[str], earlier: list[str], sentence: str) -> Iterator[Noun]:
    """A name is a person's if they do something, or if what they are stands beside it."""
    before = earlier[-1] if earlier else ""
    length = next((n for n, word in enumerate(words) if not word[0].isupper()), len(words))
    name, rest = words[:length], [*words[length:], "", "", ""]
    stem = re.split("['’]", name[0])[0].lower()  # "They're" is nobody's name.
    is_counted = stem in _COUNTING and not before  # "One Eel Man" has no name yet.
    ordinary = (
        stem in _ENDS
        or is_counted
        or (len(name) > 1 and all(word.isupper() for word in name))  # A sign, or a shout.
        or "I" in name
        or (len(name) == 1 and (stem in ("i", "we") or stem in _PRONOUNS))
    )
    apposed = list(takewhile(lambda word: word not in _ENDS and word != ",", rest[2:6]))
    calling = rest[0] == "," and rest[1] in _OPENERS and any(map(_is_a_calling, apposed))
    is_a_word = len(name) == 1 and (entry(name[0].lower()) or name[0].endswith("ly"))
    if ordinary or (not before and is_a_word and not calling):
        return
    calls_them = earlier[0] if before in (",", "named", "called") else before
    introduced = _is_a_calling(calls_them) or (
        before in ("named", "called") and not _is_a_site(calls_them)
    )
    does = rest[1] if rest[0] == "," and not before else rest[0]
    acts = _is_a_verb(does) and before.lower() not in _ABSENT | _ENDS - {"and", "but"}
    full = len(name) > 1 and before.lower() not in _ABSENT | _ENDS - {"and", "but", "is", "was"}
    if calling or introduced or ((acts or full) and not is_several(" ".join(name))):
        beside = (*apposed[::-1], calls_them) if calling else (calls_them,)
        called = next((word for word in beside if _is_a_calling(word)), "")
        away = before.lower() in _ABSENT or re.search(r"\b(?:missing|dead|gone|away)\b", sentence)
        yield Noun(" ".join(name), "person", _clause_with(name[0], sentence), not away, called)


def _is_a_site(word: str) -> bool:
    """A ship or a tavern has a name too."""
    found = entry(word)
    return bool(found and found.sort in ("thing", "place"))


def _is_a_calling(word: str) -> bool:
    found = entry(word.rpartition("-")[2]) if word[:1].islower() else None
    return bool(found and found.sort == "person" and found.part[0] == "n")
