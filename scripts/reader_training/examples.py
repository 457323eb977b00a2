"""The marked lines that the reader learns from. rules/reading/README.md explains the marks."""

import re
from collections.abc import Iterator
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np

from oracle.engine.clauses import KINDS
from oracle.gm.house.reader import vectors
from oracle.interpret.house.network import FILE, NEITHER, THING, WHO
from oracle.interpret.house.tokens import masks

PARTY, PEOPLE = ["Dunna", "Tam", "Ilse", "Kel"], ["Mara", "Odo", "Hale", "Jory", "Vex", "Anneke"]
NAMES = masks(PARTY, PEOPLE)
SITUATIONS = ("calm", "talk", "fight")

Step = tuple[str, str]
"""A kind, and its marked words."""


class Example(NamedTuple):
    situation: str
    steps: list[Step]


def steps_of(line: str) -> list[Step]:
    steps = re.findall(r"\[([a-z-]+)\] ?(.*?) ?(?=\[[a-z-]+\]|$)", line)
    if not steps or not all(kind in KINDS and text for kind, text in steps):
        raise ValueError(f"badly marked: {line}")
    return steps


def _lines(folder: str) -> Iterator[tuple[list[str], str]]:
    for path in sorted((FILE.parent / folder).glob("*.txt")):
        situations = ["calm"]
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.startswith("## "):
                situations = line.split()[1:]
            elif line and not line.startswith("#"):
                yield situations, line


def written() -> list[Example]:
    return [Example(situations[0], steps_of(line)) for situations, line in _lines("examples")]


class Templates:
    """Lines with `$slots`, and the lists that fill them."""

    def __init__(self) -> None:
        self.lists: dict[str, list[str]] = {}
        self._lines: list[tuple[list[str], str]] = []
        for situations, line in _lines("templates"):
            if found := re.fullmatch(r"\$(\w+) = (.*)", line):
                self.lists.setdefault(found[1], []).extend(found[2].split("|"))
            else:
                times, marked = line.split(" ", 1)
                self._lines += [(situations, marked)] * int(times)

    def fill(self, text: str, rng: Random) -> str:
        return re.sub(
            r"\$(\w+)", lambda slot: self.fill(rng.choice(self.lists[slot[1]]), rng), text
        )

    def draw(self, rng: Random) -> list[Example]:
        return [
            Example(rng.choice(situations), steps_of(" ".join(self.fill(line, rng).split())))
            for situations, line in self._lines
        ]


def unmarked(steps: list[Step]) -> tuple[str, list[int], list[str]]:
    """The line as typed, where each step starts, and a tag for each character."""
    line, starts, tags, tag = "", [], [], NEITHER
    for _, text in steps:
        starts.append(len(line))
        for letter in text + " ":
            if letter in "{}<>":
                tag = {"{": THING, "<": WHO}.get(letter, NEITHER)
            else:
                line += letter
                tags.append(tag)
    return line.rstrip(), starts, tags


@cache
def meaning(stem: str) -> np.ndarray:
    return np.array(vectors.of(stem), dtype=np.float32)
