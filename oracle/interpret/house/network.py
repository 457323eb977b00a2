"""The learned network: an LSTM each way over the words, and a small layer for each decision.

`scripts/train-reader` writes `reader.bin`: a line of JSON, the weights in its order, and then
the same for `Phrases`.
"""

import json
from collections.abc import Sequence
from functools import cache
from typing import BinaryIO

from oracle.gm.house.reader import vectors
from oracle.gm.house.reader.layer import Array, Layer, read_array
from oracle.interpret.house import features
from oracle.interpret.house.phrases import Phrases
from oracle.interpret.house.tokens import Token
from oracle.shipped import RULES

FILE = RULES / "reading" / "reader.bin"
NEITHER, THING, WHO = TAGS = ("o", "t", "w")


class Network:
    def __init__(self, file: BinaryIO) -> None:
        header = json.loads(file.readline())
        self.known = {name: at for at, name in enumerate(header["features"])}
        """The features that have weights. Most are words, and the commonest come first."""
        self._kinds: list[str] = header["kinds"]
        self._memory: int = header["memory"]
        self._scale: float = header["scale"]
        self._features = read_array(file, "i1", len(self.known), header["width"])
        self._layers = {name: Layer(file, *shape) for name, shape in header["layers"].items()}
        self._phrases = Phrases(file)

    def states(self, tokens: Sequence[Token], situation: str) -> Array:
        """A row for each word: what is made of it, in the light of the whole line."""
        import numpy as np

        words = self._layers["meaning"]([vectors.of(token.stem) for token in tokens])
        for word, names in zip(words, features.of_line(tokens, situation), strict=True):
            rows = [self.known[name] for name in names if name in self.known]
            word += self._features[rows].sum(axis=0) * self._scale
        ahead = self._sweep(self._layers["ahead"], words)
        back = self._sweep(self._layers["back"], words[::-1])
        return np.hstack([ahead, back[::-1]])

    def begins(self, before: Array, state: Array) -> float:
        """Above 0 if a clause more likely than not begins between these words."""
        import numpy as np

        return float(self._layers["begins"](np.hstack([before, state]))[0])

    def chances(self, clause: Sequence[Token], states: Array, situation: str) -> dict[str, float]:
        import numpy as np

        pooled = np.hstack([states.max(axis=0), states.mean(axis=0)])
        odds = np.exp((self._layers["kind"](pooled) + self._phrases.scores(clause, situation)) / 2)
        return dict(zip(self._kinds, (odds / odds.sum()).tolist(), strict=True))

    def tags(self, state: Array) -> dict[str, float]:
        return dict(zip(TAGS, self._layers["tag"](state).tolist(), strict=True))

    def _sweep(self, layer: Layer, words: Array) -> list[Array]:
        import numpy as np

        state: Array = np.zeros(self._memory)
        cells, states = state, []
        for word in words:
            sums = layer(np.concatenate([word, state])).reshape(4, -1)
            # This is the logistic function, in a form that cannot overflow.
            let_in, keep, _, let_out = (1 + np.tanh(sums / 2)) / 2
            cells = keep * cells + let_in * np.tanh(sums[2])
            state = let_out * np.tanh(cells)
            states.append(state)
        return states


@cache
def shipped() -> Network:
    with FILE.open("rb") as file:
        return Network(file)
