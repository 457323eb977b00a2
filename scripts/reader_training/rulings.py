"""The labelled deeds in rules/reading/rulings/. The README there has the format."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from oracle.engine.names import singular
from oracle.engine.reading import Deed, Reading
from oracle.gm.house.reader import lexicon
from oracle.gm.house.reader.evidence import EFFORTS, STUFF
from oracle.shipped import RULES

_ANYONE = ("Swordsman", "Archer", "Wizard", "Thief", "Healer", "Minstrel", "Cook", "Athletics")
_UNTAGGED = ("brawl", "engage")
_SET_BY_THE_RULES = (*_UNTAGGED, "douse", "scare")
_FIRST = "first"
_JOINTS = (" and ", " and ", ", then ", ", ")
_ENDS = ("strike", "sweep", "trick", "aid", "scare", "heal")
_ONE_EFFECT = {"aid": "trick", "parley": "other", "search": "other", "engage": "brawl"}


class Case(NamedTuple):
    character: int
    """Counts the headings that give tags. It is 0 for a deed that anyone might do."""
    deed: Deed
    intents: list[str]
    efforts: list[str]
    tags: list[str | None]

    @property
    def has_an_effort(self) -> bool:
        return self.intents[0] not in _SET_BY_THE_RULES

    @property
    def has_a_tag(self) -> bool:
        is_rolled = set(self.efforts) - {"automatic", "impossible"}
        return bool(self.character and is_rolled) and self.intents[0] not in _UNTAGGED

    def marks(self, reading: Reading) -> dict[str, bool]:
        """Intents that come to the same effect count as one."""
        intent = reading.intents[0] if self.deed.foes or reading.intents[0] == "heal" else "other"
        settled = reading.effort in {"automatic", "impossible"} & {*self.efforts}
        right = [_ONE_EFFECT.get(each, each) for each in self.intents]
        marks = {
            "intent": settled or _ONE_EFFECT.get(intent, intent) in right,
            "effort": reading.effort in self.efforts or not self.has_an_effort,
            "tag": settled or reading.tag in self.tags or not self.has_a_tag,
        }
        return marks | {"whole": all(marks.values())}


def cases() -> Iterator[Case]:
    return (case for case in _rows() if case.intents != [_FIRST])


def reworded(deeds: Sequence[Case]) -> Iterator[Case]:
    """Each stunt again: with like things in it, and after a move that leaves its aim as it was."""
    firsts, picks = [case.deed.text for case in _rows() if case.intents == [_FIRST]], Random(0)
    tricks = [c.deed.text for c in deeds if c.intents == ["trick"] and c.deed.text[:5] == "Wren "]
    classes = [lexicon.table("grammar")[name].split() for name in STUFF]
    like = {word: words for words in classes for word in words}

    def swap(found: re.Match[str]) -> str:
        word = found[0] if found[0] in like else singular(found[0])
        return picks.choice(like[word]) if word in like else found[0]

    for case in (each for each in deeds if each.deed.foes and each.intents[0] in _ENDS):
        texts = [re.sub(r"\w+", swap, case.deed.text) for _ in range(4)]
        for at in (0, 1):
            subject, _, rest = texts[at].partition(" ")
            if subject in ("I", "Wren"):
                texts[at] = picks.choice(firsts) + picks.choice(_JOINTS) + rest
        if case.intents in (["strike"], ["sweep"]) and texts[2].startswith(("I ", "Wren ")):
            # A trick that leads up to a blow is part of the blow.
            texts[2] = picks.choice(tricks) + picks.choice(_JOINTS) + texts[2].partition(" ")[2]
        for text in (text for text in dict.fromkeys(texts) if text != case.deed.text):
            yield case._replace(character=0, deed=replace(case.deed, text=text), efforts=[])


def _rows() -> Iterator[Case]:
    count, picks = 0, Random(0)
    for file in sorted((RULES / "reading" / "rulings").glob("*.txt")):
        for line in file.read_text(encoding="utf-8").splitlines():
            if line.startswith("##"):
                tags, gear, foes, *_ = map(_names, f"{line[2:]}|".split("|"))
                count += bool(tags)
                continue
            intents, letters, digits, texts = line.split(" ", 3)
            efforts = [effort for effort in EFFORTS if effort[0] in letters]
            right = [(None, *tags)[int(digit)] for digit in digits if tags]
            for text in texts.split(" | "):
                own = tags or tuple(picks.sample(_ANYONE, 3))
                deed = Deed(text, "Wren", own, gear, ("Ash", "Bo"), foes)
                yield Case(count if tags else 0, deed, intents.split(","), efforts, right)


def _names(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.split(","))))
