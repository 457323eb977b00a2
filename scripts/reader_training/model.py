"""The network of oracle/interpret/house/network.py as PyTorch learns it, and its file."""

import json

import torch
from torch import Tensor, nn
from torch.nn.functional import dropout

from oracle.engine.clauses import KINDS
from oracle.gm.house.reader import vectors
from oracle.interpret.house.network import TAGS
from reader_training import packing

WIDTH, MEMORY = 112, 96
DROPOUT = 0.3


class Model(nn.Module):
    def __init__(self, features: int) -> None:
        super().__init__()
        self.features = nn.EmbeddingBag(features + 1, WIDTH, mode="sum", padding_idx=features)
        nn.init.normal_(self.features.weight, std=0.02)
        self.meaning = nn.Linear(vectors.SIZE, WIDTH)
        self.sweeps = nn.LSTM(WIDTH, MEMORY, batch_first=True, bidirectional=True)
        self.begins = nn.Linear(4 * MEMORY, 1)
        self.kind = nn.Linear(4 * MEMORY, len(KINDS))
        self.tag = nn.Linear(2 * MEMORY, len(TAGS))

    def forward(self, meanings: Tensor, features: Tensor, clause_of: Tensor) -> tuple[Tensor, ...]:
        """For lines of one length. `clause_of` numbers the clauses through the whole batch."""
        words = self.meaning(dropout(meanings, DROPOUT / 3))
        words = words + self.features(features.flatten(0, 1)).view_as(words)
        states = self.sweeps(dropout(words, DROPOUT))[0]
        flat, count = states.flatten(0, 1), int(clause_of[-1]) + 1
        places, empty = clause_of[:, None].expand_as(flat), flat.new_zeros(count, 2 * MEMORY)
        most = empty.scatter_reduce(0, places, flat, "amax", include_self=False)
        mean = empty.index_add(0, clause_of, flat) / clause_of.bincount()[:, None]
        states = dropout(states, DROPOUT / 2)
        return (
            self.begins(torch.cat([states.roll(1, 1), states], 2)).flatten(),
            self.kind(dropout(torch.cat([most, mean], 1), DROPOUT)),
            self.tag(states).flatten(0, 1),
        )

    @torch.no_grad()
    def packed(self, features: list[str]) -> bytes:
        layers = {
            name: (getattr(self, name).weight, getattr(self, name).bias)
            for name in ("meaning", "begins", "kind", "tag")
        }
        for name, way in (("ahead", "l0"), ("back", "l0_reverse")):
            weights, biases = (
                [getattr(self.sweeps, f"{part}_{source}_{way}") for source in ("ih", "hh")]
                for part in ("weight", "bias")
            )
            layers[name] = torch.cat(weights, 1), biases[0] + biases[1]
        scale, table = packing.table(self.features.weight[:-1])
        header = {
            "features": features,
            "kinds": list(KINDS),
            "width": WIDTH,
            "memory": MEMORY,
            "scale": scale,
            "layers": {name: w.T.shape for name, (w, _) in layers.items()},
        }
        parts = (packing.layer(*layer) for layer in layers.values())
        return f"{json.dumps(header)}\n".encode() + table + b"".join(parts)
