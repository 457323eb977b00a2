"""From example lines to the bytes of reader.bin."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable
from random import Random

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from oracle.engine.clauses import KINDS
from oracle.gm.house.reader import vectors
from oracle.interpret.house import features
from oracle.interpret.house.choice import FAMILY
from oracle.interpret.house.network import TAGS
from oracle.interpret.house.objects import TAGS_OF
from oracle.interpret.house.reader import may_begin
from oracle.interpret.house.tokens import tokens_of
from reader_training import phrases
from reader_training.examples import NAMES, Example, Templates, meaning, unmarked
from reader_training.model import Model
from reader_training.variations import Variations

PASSES, BATCH, RATE, DECAY = 18, 64, 0.003, 0.2
FORGET_WORD, FORGET_MEANING = 0.25, 0.03
"""How often a word's own weights are hidden, or its meaning too, as for a word never seen."""
_MOST_FEATURES = 5
_NO_LABEL = -100
_KIND = {kind: at for at, kind in enumerate(KINDS)}
_KIN = torch.tensor([[FAMILY[one] == FAMILY[other] for other in KINDS] for one in KINDS])


class _AsTyped(dict[str, int]):
    def __contains__(self, word: object) -> bool:
        return word not in NAMES


def _common_features(lines: list[Example], templates: Templates) -> list[str]:
    seen = Counter(
        name
        for situation, steps in [*lines, *templates.draw(Random(0))]
        for names in features.of_line(tokens_of(unmarked(steps)[0], NAMES, _AsTyped()), situation)
        for name in names
    )
    # A word that no list has needs more sightings, since it may be a slip.
    return [name for name, n in seen.most_common() if n >= (3 if vectors.stem(name) else 5)]


def _encoded(example: Example, known: dict[str, int], rng: Random) -> tuple[list, ...] | None:
    line, starts, tags = unmarked(example.steps)
    tokens = tokens_of(line, NAMES, known)
    cuts = [next((at for at, t in enumerate(tokens) if t.start >= s), None) for s in starts]
    if None in cuts or len(set(cuts)) < len(cuts):
        return None
    kinds, clause = [kind for kind, _ in example.steps], -1
    meanings, rows, labels = [], [], []
    for at, names in enumerate(features.of_line(tokens, example.situation)):
        token, roll = tokens[at], rng.random()
        if token.stem and roll < FORGET_WORD:
            names.remove(token.word)
        meanings.append(meaning("" if roll < FORGET_MEANING and len(tokens) > 3 else token.stem))
        row = [known[name] for name in names if name in known]
        rows.append(row + [len(known)] * (_MOST_FEATURES - len(row)))
        clause += at in cuts
        tag = TAGS.index(tags[token.start]) if kinds[clause] in TAGS_OF else _NO_LABEL
        labels.append((at in cuts, at > 0 and may_begin(tokens, at), tag))
    return meanings, rows, labels, [_KIND[kind] for kind in kinds]


def _batches(lines: Iterable[Example], known: dict[str, int], rng: Random) -> list[list[tuple]]:
    """Lines of one length go together, so that none needs padding."""
    by_length = defaultdict(list)
    for line in lines:
        if encoded := _encoded(line, known, rng):
            by_length[len(encoded[0])].append(encoded)
    batches = []
    for group in by_length.values():
        rng.shuffle(group)
        batches += [group[at : at + BATCH] for at in range(0, len(group), BATCH)]
    rng.shuffle(batches)
    return batches


def _loss(model: Model, batch: list[tuple]) -> Tensor:
    meanings, rows, labels, kinds = zip(*batch, strict=True)
    begins, asked, tags = torch.from_numpy(np.array(labels)).flatten(0, 1).T
    kinds = torch.tensor([kind for line in kinds for kind in line])
    inputs = torch.from_numpy(np.array(meanings)), torch.from_numpy(np.array(rows))
    cut, kind, tag = model(*inputs, begins.cumsum(0) - 1)
    family = kind.log_softmax(1).masked_fill(~_KIN[kinds], -1e9).logsumexp(1)
    return (
        cross_entropy(kind, kinds, reduction="sum", label_smoothing=0.05)
        - family.sum() / 2
        + binary_cross_entropy_with_logits(cut, begins.float(), asked.float(), reduction="sum")
        + cross_entropy(tag, tags, reduction="sum") / 2
    ) / BATCH


def train(lines: list[Example], passes: int = PASSES) -> bytes:
    torch.set_num_threads(1)
    torch.manual_seed(1)
    rng, templates = Random(1), Templates()
    names = _common_features(lines, templates)
    known = {name: at for at, name in enumerate(names)}
    model, variations = Model(len(names)), Variations(lines, templates, rng)
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=DECAY, fused=True)
    for number in range(passes):
        batches, total = _batches(variations.draw(), known, rng), 0.0
        for at, batch in enumerate(batches):
            done = (number + at / len(batches)) / passes
            optimizer.param_groups[0]["lr"] = RATE * min(done * 30 + 0.01, 1 - done)
            optimizer.zero_grad()
            loss = _loss(model, batch)
            loss.backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 3)
            optimizer.step()
            total += loss.item()
        print(f"pass {number + 1} of {passes}: loss {total / len(batches):.2f}", file=sys.stderr)
    return model.packed(names) + phrases.learn(variations, known, rng)
