"""The learned weights. `scripts/train-reader` writes them: a line of JSON, then a byte for each."""

import json
from array import array
from dataclasses import dataclass
from functools import cache
from operator import mul
from zlib import crc32

from oracle.interpret.house.features import Features
from oracle.shipped import RULES

FILE = RULES / "reading" / "reader.bin"


def bucket(feature: str, buckets: int) -> int:
    return crc32(feature.encode(errors="replace")) % buckets


@dataclass(frozen=True, slots=True)
class Classifier:
    labels: list[str]
    scale: float
    weights: "array[int]"

    def scores(self, features: Features) -> dict[str, float]:
        width = len(self.labels)
        starts = [bucket(name, len(self.weights) // width) * width for name, _ in features]
        values = [value * self.scale for _, value in features]
        columns = zip(*(self.weights[start : start + width] for start in starts), strict=True)
        totals = (sum(map(mul, column, values)) for column in columns)
        return dict(zip(self.labels, totals, strict=True))


@dataclass(frozen=True, slots=True)
class Weights:
    known: frozenset[str]
    """The words of the examples, to which a mistyped word is mended."""
    gaps: Classifier
    kinds: Classifier
    words: Classifier


@cache
def shipped() -> Weights:
    with FILE.open("rb") as file:
        header = json.loads(file.readline())
        parts = {
            name: Classifier(part["labels"], part["scale"], array("b", file.read(part["size"])))
            for name, part in header["classifiers"].items()
        }
    return Weights(frozenset(header["known"].split()), **parts)
