"""The learned network: an LSTM each way over the words, and a small layer for each decision.

`scripts/train-reader` writes `reader.bin`: a line of JSON, the weights in its order, and then
the same for `Phrases`.
"""

import json
from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from math import exp, tanh
from typing import BinaryIO

from oracle.interpret.house import features, vectors
from oracle.interpret.house.layer import Layer
from oracle.interpret.house.phrases import Phrases
from oracle.interpret.house.tokens import Token
from oracle.shipped import RULES

FILE = RULES / "reading" / "reader.bin"
NEITHER, THING, WHO = TAGS = ("o", "t", "w")

State = list[float]


class Network:
    def __init__(self, file: BinaryIO) -> None:
        header = json.loads(file.readline())
        self.known = {name: at for at, name in enumerate(header["features"])}
        """The features that have weights. Most are words, and the commonest come first."""
        self._kinds: list[str] = header["kinds"]
        self._width: int = header["width"]
        self._memory: int = header["memory"]
        self._scale: float = header["scale"]
        self._features = array("b", file.read(len(self.known) * self._width))
        self._layers = {name: Layer.read(file, *shape) for name, shape in header["layers"].items()}
        self._phrases = Phrases(file)

    def states(self, tokens: Sequence[Token], situation: str) -> list[State]:
        """What is made of each word, in the light of the whole line."""
        words = list(map(self._word, tokens, features.of_line(tokens, situation)))
        ahead = self._sweep(self._layers["ahead"], words)
        back = list(self._sweep(self._layers["back"], reversed(words)))
        return [one + other for one, other in zip(ahead, reversed(back), strict=True)]

    def begins(self, before: State, state: State) -> float:
        """Above 0 if a clause more likely than not begins between these words."""
        return self._layers["begins"](before + state)[0]

    def chances(
        self, clause: Sequence[Token], states: Sequence[State], situation: str
    ) -> dict[str, float]:
        columns = list(zip(*states, strict=True))
        pooled = [*map(max, columns), *(sum(column) / len(states) for column in columns)]
        opinions = self._layers["kind"](pooled), self._phrases.scores(clause, situation)
        odds = [exp((one + other) / 2) for one, other in zip(*opinions, strict=True)]
        total = sum(odds)
        return {kind: odd / total for kind, odd in zip(self._kinds, odds, strict=True)}

    def tags(self, state: State) -> dict[str, float]:
        return dict(zip(TAGS, self._layers["tag"](state), strict=True))

    def _word(self, token: Token, names: list[str]) -> State:
        starts = [self.known[name] * self._width for name in names if name in self.known]
        rows = [self._features[start : start + self._width] for start in starts]
        meaning = self._layers["meaning"](vectors.of(token.stem))
        return [
            value + sum(more) * self._scale for value, *more in zip(meaning, *rows, strict=True)
        ]

    def _sweep(self, layer: Layer, words: Iterable[State]) -> Iterator[State]:
        size = self._memory
        state = cells = [0.0] * size
        for word in words:
            sums = layer(word + state)
            let_in, keep, new, let_out = (sums[at : at + size] for at in range(0, 4 * size, size))
            # (1 + tanh(x / 2)) / 2 is the logistic function, and cannot overflow.
            cells = [
                ((1 + tanh(k / 2)) * cell + (1 + tanh(i / 2)) * tanh(n)) / 2
                for cell, i, k, n in zip(cells, let_in, keep, new, strict=True)
            ]
            state = [(1 + tanh(o / 2)) / 2 * tanh(c) for o, c in zip(let_out, cells, strict=True)]
            yield state


@cache
def shipped() -> Network:
    with FILE.open("rb") as file:
        return Network(file)
