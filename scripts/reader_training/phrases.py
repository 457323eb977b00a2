"""Learning the weights of oracle/interpret/house/phrases.py."""

import json
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate
from random import Random

import numpy as np
import torch
from torch import nn
from torch.nn.functional import cross_entropy, dropout

from oracle.engine.clauses import KINDS
from oracle.interpret.house import phrases
from oracle.interpret.house.tokens import Token, tokens_of
from reader_training import packing
from reader_training.examples import NAMES, Example, meaning, unmarked
from reader_training.variations import Variations

PASSES, BATCH = 6, 128
_KIND = {kind: at for at, kind in enumerate(KINDS)}


def _clauses(example: Example, known: dict[str, int]) -> Iterator[tuple]:
    line, starts, _ = unmarked(example.steps)
    tokens = tokens_of(line, NAMES, known)
    for (kind, _), start, end in zip(example.steps, starts, [*starts[1:], len(line)], strict=True):
        if clause := [token for token in tokens if start <= token.start < end]:
            yield row(clause, example.situation, _KIND[kind])


def row(clause: list[Token], situation: str, kind: int, *more: np.ndarray) -> tuple:
    gist = sum(meaning(token.stem) for token in clause) / len(clause) ** 0.5
    meant = np.concatenate([meaning(clause[phrases.head_of(clause)].stem), gist, *more], dtype="f4")
    return phrases.buckets(clause, situation), meant, kind


def learn(variations: Variations, known: dict[str, int], rng: Random) -> bytes:
    def draw() -> Iterator[tuple]:
        return (row for example in variations.draw() for row in _clauses(example, known))

    return fit(draw, len(KINDS), phrases.BUCKETS, rng)


def fit(draw: Callable[[], Iterable[tuple]], classes: int, size: int, rng: Random) -> bytes:
    """`draw` gives fresh rows for each pass."""
    torch.sparse.check_sparse_tensor_invariants.disable()
    table = nn.EmbeddingBag(size, classes, mode="sum", sparse=True)
    inputs = len(next(iter(draw()))[1])
    layer = nn.Linear(inputs, classes)
    nn.init.zeros_(table.weight)
    nn.init.zeros_(layer.weight)
    sparse = torch.optim.Adagrad(table.parameters(), 0.15, initial_accumulator_value=0.1)
    dense = torch.optim.AdamW(layer.parameters(), weight_decay=0.5)
    for number in range(PASSES):
        dense.param_groups[0]["lr"] = 0.001 * (1 - number / PASSES)
        rows = list(draw())
        rng.shuffle(rows)
        for start in range(0, len(rows), BATCH):
            found, meant, kinds = zip(*rows[start : start + BATCH], strict=True)
            weights = [phrases.weight(len(one)) for one in found for _ in one]
            scores = layer(dropout(torch.from_numpy(np.array(meant)), 0.2)) + table(
                torch.tensor([bucket % size for one in found for bucket in one]),
                torch.tensor([0, *accumulate(map(len, found[:-1]))]),
                dropout(torch.tensor(weights), 0.3),
            )
            cross_entropy(scores, torch.tensor(kinds), reduction="sum").backward()
            for optimizer in (sparse, dense):
                optimizer.step()
                optimizer.zero_grad()
    scale, packed = packing.table(table.weight.detach())
    header = json.dumps({"kinds": classes, "buckets": size, "inputs": inputs, "scale": scale})
    return f"{header}\n".encode() + packed + packing.layer(layer.weight, layer.bias)
