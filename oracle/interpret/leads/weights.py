"""From the signs for each lead to the chance that it is what the player meant.

`scripts/train-leads` writes `leads.bin`: a line of JSON that names the signs, and two layers.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from math import exp
from typing import BinaryIO

from oracle.gm.house.reader.layer import Layer
from oracle.shipped import RULES

FILE = RULES / "reading" / "leads.bin"


class Weights:
    def __init__(self, file: BinaryIO) -> None:
        header = json.loads(file.readline())
        self.signs: list[str] = header["signs"]
        self._first = Layer(file, len(self.signs), header["width"])
        self._last = Layer(file, header["width"], 1)

    def chances(self, leads: Sequence[Mapping[str, float]]) -> list[float]:
        """What they leave of 1 is the chance that none was meant."""
        odds = [exp(min(self._score(signs), 30)) for signs in leads]
        total = 1 + sum(odds)
        return [each / total for each in odds]

    def _score(self, signs: Mapping[str, float]) -> float:
        middle = self._first([signs.get(name, 0) for name in self.signs])
        return float(self._last(middle.clip(min=0))[0])


@cache
def shipped() -> Weights:
    with FILE.open("rb") as file:
        return Weights(file)
