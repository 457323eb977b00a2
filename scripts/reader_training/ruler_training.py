"""Learning the weights of oracle/gm/house/reader/ruler.py."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from random import Random

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from oracle.gm.house.reader import lexicon, ruler, vectors
from oracle.gm.house.reader.evidence import BUCKETS, EFFORTS, INTENTS, Evidence, meaning, unit
from oracle.gm.house.reader.sentence import label
from reader_training import packing
from reader_training.rulings import Case, reworded

_EPOCHS, _RATE, _BATCH, _DECAY = 30, 4e-3, 32, 0.5
_OUTPUTS = len(INTENTS) + len(EFFORTS)


def _tensor(rows: object) -> Tensor:
    return torch.tensor(np.array(rows, "f4"))


def _loss(scores: Tensor, right: Tensor) -> Tensor:
    """Any of a row's right answers will do, but none is to be ruled out. A row may have none."""
    logs, count = scores.log_softmax(1), right.sum(1)
    any_one, each = (logs + (right + 1e-9).log()).logsumexp(1), (logs * right).sum(1)
    return -(0.7 * any_one + 0.3 * each / count.clamp(1))[count > 0].sum()


def _both(scores: Tensor, right: Tensor) -> Tensor:
    cut = len(INTENTS)
    return _loss(scores[:, :cut], right[:, :cut]) + _loss(scores[:, cut:], right[:, cut:])


def _linear(inputs: int, outputs: int, loss: Callable[[nn.Linear], Tensor]) -> nn.Linear:
    layer = nn.Linear(inputs, outputs)
    nn.init.zeros_(layer.weight)
    solver = torch.optim.LBFGS(layer.parameters(), max_iter=80, line_search_fn="strong_wolfe")

    def step() -> Tensor:
        solver.zero_grad()
        (total := loss(layer) + _DECAY * layer.weight.square().sum()).backward()
        return total

    solver.step(step)
    return layer.requires_grad_(False)


class _Window(nn.Module):
    def __init__(self, word: int, verdicts: int) -> None:
        super().__init__()
        self.word, self.window = nn.Linear(word, 64), nn.Linear(3 * 64, 192)
        self.pooled, self.drop = nn.Linear(2 * 192 + verdicts, _OUTPUTS), nn.Dropout(0.3)

    def forward(self, rows: Sequence[Tensor], verdicts: Tensor) -> Tensor:
        real = pad_sequence([torch.ones(len(each), 1) for each in rows], batch_first=True)
        words = self.drop(self.word(self.drop(pad_sequence(list(rows), batch_first=True)))) * real
        edged = nn.functional.pad(words, (0, 0, 1, 1))
        seen = self.window(torch.cat([edged[:, :-2], words, edged[:, 2:]], 2)).relu() * real
        pooled = self.drop(torch.cat([seen.amax(1), seen.sum(1) / real.sum(1)], 1))
        # The word lists are often hidden, or it would learn nothing but to trust them.
        return self.pooled(torch.cat([pooled, verdicts * (torch.rand(len(rows), 1) > 0.4)], 1))


def _window(rows: Sequence[Tensor], verdicts: Tensor, right: Tensor) -> _Window:
    model = _Window(rows[0].shape[1], verdicts.shape[1])
    solver = torch.optim.AdamW(model.parameters(), weight_decay=0.05)
    for epoch in range(_EPOCHS):
        solver.param_groups[0]["lr"] = _RATE * (1 - epoch / _EPOCHS)
        for batch in torch.randperm(len(rows)).split(_BATCH):
            solver.zero_grad()
            _both(model([rows[at] for at in batch], verdicts[batch]), right[batch]).backward()
            solver.step()
    return model.requires_grad_(False)


def _crafts() -> nn.Linear:
    """From a meaning to its craft, learned from the lists' words and from `crafts.txt`."""
    table = {k: v for file in lexicon.CRAFT_FILES for k, v in lexicon.table(file).items()}
    pairs = [
        (4 * meaning(word), at)
        for at, craft in enumerate(lexicon.crafts().every)
        for key in ("names", "words", "hints")
        for term in table[craft].get(key, "").split()
        for word in re.findall("[a-z]+", term)
        if not re.search("[_~]", term) and vectors.stem(word)
    ]
    for line in (lexicon.FOLDER / "crafts.txt").read_text(encoding="utf-8").splitlines():
        craft, phrases = line.split(": ")
        for phrase in map(label, phrases.split(" | ")):
            gist = unit(meaning(word.text) for word in phrase if not lexicon.is_small(word.text))
            pairs += 2 * [(4 * gist, lexicon.crafts().every.index(craft))]
    words, right = _tensor([p[0] for p in pairs]), torch.eye(len(table))[[p[1] for p in pairs]]
    layer = _linear(vectors.SIZE, len(table), lambda layer: _loss(layer(words), right))
    layer.weight *= 4
    nn.init.zeros_(layer.bias)
    return layer


def _with_other_tags(cases: Sequence[Case]) -> Iterator[Case]:
    """Each case, and twice more with its wrong tags swapped for other characters'."""
    picks, pool = Random(0), sorted({tag for case in cases for tag in case.deed.tags})
    for case in cases:
        yield case
        right = [tag for tag in case.tags if tag]
        for _ in range(2):
            tags = tuple(dict.fromkeys([*right, *picks.sample(pool, 3 - len(right))]))
            yield case._replace(deed=replace(case.deed, tags=tags))


def _tags(cases: Sequence[Case], craft: nn.Linear) -> nn.Linear:
    weights = craft.weight.numpy().T
    rows, marks = [], []
    for case in _with_other_tags(cases):
        rows.append(
            _tensor(ruler.tag_rows(Evidence(case.deed), case.intents[0], lambda v: v @ weights))
        )
        marks.append(_tensor([tag in case.tags for tag in (None, *case.deed.tags)]))
    signs, right = pad_sequence(rows, batch_first=True), pad_sequence(marks, batch_first=True)
    absent = 99 * (signs.abs().sum(2) == 0)
    return _linear(signs.shape[2], 1, lambda layer: _loss(layer(signs)[..., 0] - absent, right))


def train(cases: Sequence[Case]) -> bytes:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    cases = [*cases, *reworded(cases)]
    read = [Evidence(case.deed) for case in cases]
    right = _tensor(
        [
            [bool(case.deed.foes) and name in case.intents for name in INTENTS]
            + [case.has_an_effort and name in case.efforts for name in EFFORTS]
            for case in cases
        ]
    )
    verdicts, phrases = _tensor([e.verdicts() for e in read]), torch.zeros(len(read), BUCKETS)
    for row, evidence in zip(phrases, read, strict=True):
        row[evidence.buckets()] = 1
    inputs = torch.cat([phrases, _tensor([e.gist() for e in read]), verdicts], 1)
    summed = _linear(inputs.shape[1], _OUTPUTS, lambda layer: _both(layer(inputs), right))
    window, craft = _window([_tensor(e.rows()) for e in read], verdicts, right), _crafts()
    tag = _tags([case for case in cases if case.has_a_tag], craft)

    named = {"word": window.word, "window": window.window, "pooled": window.pooled}
    layers = {k: (v.weight, v.bias) for k, v in (named | {"craft": craft, "tag": tag}).items()}
    layers["sum"] = summed.weight[:, BUCKETS:], summed.bias
    scale, table = packing.table(summed.weight[:, :BUCKETS].T.contiguous())
    shapes = {name: weights.T.shape for name, (weights, _) in layers.items()}
    header = json.dumps({"scale": scale, "phrases": (BUCKETS, _OUTPUTS), "layers": shapes})
    return b"".join([f"{header}\n".encode(), table, *(packing.layer(*x) for x in layers.values())])
