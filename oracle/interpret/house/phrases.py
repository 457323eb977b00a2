"""A second opinion on a clause's kind: a weighted sum of its words and pairs of words.

It remembers idioms that the LSTM blurs, and the two seldom make the same mistake.
"""

import json
from collections.abc import Sequence
from itertools import pairwise
from typing import BinaryIO
from zlib import crc32

from oracle.gm.house.reader import vectors
from oracle.gm.house.reader.layer import Array, Layer, read_array
from oracle.interpret.house.tokens import PC, QUOTE, Token

BUCKETS = 40_009
# The words that come before the one that says what is done.
_LEAD_IN = frozenset(
    "and then but so while also just now first next finally i we ill well id wed im lets let us "
    "to try tries tried trying attempt attempts want wants wanna would like will going gonna can "
    "could please all both shall should decide decides time have ok okay "
    f"{PC} {QUOTE} , . * ( - ;".split()
)


class Phrases:
    def __init__(self, file: BinaryIO) -> None:
        header = json.loads(file.readline())
        self._scale: float = header["scale"]
        self._weights = read_array(file, "i1", header.get("buckets", BUCKETS), header["kinds"])
        self._meaning = Layer(file, header.get("inputs", 2 * vectors.SIZE), header["kinds"])

    def scores(self, clause: Sequence[Token], situation: str, *more: Array) -> Array:
        """`more` is whatever else it was taught to weigh."""
        import numpy as np

        found = [bucket % len(self._weights) for bucket in buckets(clause, situation)]
        meanings = np.array([vectors.of(token.stem) for token in clause])
        gist = meanings.sum(axis=0) / len(clause) ** 0.5
        scores = self._meaning(np.hstack([meanings[head_of(clause)], gist, *more]))
        scores += self._weights[found].sum(axis=0) * self._scale * weight(len(found))
        return scores


def head_of(clause: Sequence[Token]) -> int:
    """Where the main word is: outside any quotation, if there are words outside it."""
    for at, token in enumerate(clause):
        if not (token.quoted or token.word in _LEAD_IN or token.word.endswith("ly")):
            return at
    return 0


def buckets(clause: Sequence[Token], situation: str) -> list[int]:
    words = [QUOTE * token.quoted + (token.stem or token.word) for token in clause]
    head, *after = [*words[head_of(clause) :], "$", "$"]
    names = [
        situation, f"h {head}", f"h {head} {situation}", f"h {head} {after[0]}",
        f"h {head} {after[0]} {after[1]}", f"o {words[0]} {situation}",
        f"o {words[:2]} {situation}", f"{situation} {'?' in words} {clause[-1].quoted}",
    ]  # fmt: skip
    names += [f"w {word}" for word in words] + [f"x {head} {word}" for word in after[:-2]]
    names += [f"b {one} {other}" for one, other in pairwise(["^", *words, "$"])]
    return [crc32(name.encode(errors="replace")) % BUCKETS for name in dict.fromkeys(names)]


def weight(count: int) -> float:
    """Of each feature, so that a long clause is no surer than a short one."""
    return min(1.0, float((16 / count) ** 0.5))
