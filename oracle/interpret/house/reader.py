"""Cutting a line into clauses, telling the kind of each, and finding its objects."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from math import exp

from oracle.engine.clauses import Clause, Situation
from oracle.interpret.house import features
from oracle.interpret.house.tokens import Token, tokens_of
from oracle.interpret.house.weights import Weights, shipped

THING, WHO, NEITHER = "t", "w", "o"
WITH_OBJECTS = frozenset(
    "take drop give pay buy sell use break show look search go travel say press attack accuse "  # noqa: SIM905
    "spare recruit".split()
)
_LONGEST = 600
"""Characters that are read. The rest of a longer line goes with its last clause."""
_SHARPNESS = 5.0
"""Turns the classifier's margins into chances that match how often it is right."""
_SURE = 0.45
_ONLY_IN_A_FIGHT = ("round", "flee")


def read(
    line: str, situation: Situation, names: Mapping[str, str], weights: Weights | None = None
) -> list[Clause]:
    weights = weights or shipped()
    parts = list(_cut(tokens_of(line[:_LONGEST], names, weights.known), weights))
    clauses = []
    for number, tokens in enumerate(parts):
        last = number == len(parts) - 1
        text = line[tokens[0].start : None if last else tokens[-1].end]
        chances = _chances(weights, tokens, situation, number == 0, last)
        likely = list(chances)[: 1 if max(chances.values()) >= _SURE else 3]
        likely = [kind for kind in likely if chances[kind] * 2.5 > chances[likely[0]]]
        best, *rivals = (_clause(weights, line, tokens, kind, text) for kind in likely)
        clauses.append(replace(best, rivals=tuple(rivals)))
    return clauses


def may_begin(tokens: Sequence[Token], at: int) -> bool:
    return not tokens[at].quoted and tokens[at].word not in (",", ".", "?", "!", ";", ":", ")")


def _cut(tokens: list[Token], weights: Weights) -> Iterator[list[Token]]:
    start = 0
    for at in range(1, len(tokens)):
        if (
            may_begin(tokens, at)
            and weights.gaps.scores(features.of_gap(tokens, at, start))["y"] > 0
        ):
            yield tokens[start:at]
            start = at
    if tokens:
        yield tokens[start:]


def _chances(
    weights: Weights, tokens: list[Token], situation: Situation, first: bool, last: bool
) -> dict[str, float]:
    """The likeliest first."""
    scores = weights.kinds.scores(features.of_clause(tokens, situation, first, last))
    barred = _ONLY_IN_A_FIGHT if situation != "fight" else ()
    odds = {
        kind: exp(_SHARPNESS * score)
        for kind, score in scores.items()
        # Filler and conditions need a step beside them.
        if kind not in barred and not (first and last and kind.startswith(("if-", "skip")))
    }
    total = sum(odds.values())
    return {kind: odds[kind] / total for kind in sorted(odds, key=odds.__getitem__, reverse=True)}


def _clause(weights: Weights, line: str, tokens: list[Token], kind: str, text: str) -> Clause:
    tags: list[str] = []
    for at in range(len(tokens) * (kind in WITH_OBJECTS)):
        scores = weights.words.scores(features.of_word(tokens, at, kind, tags))
        tags.append(max(scores, key=scores.__getitem__))
    spans: dict[str, list[str]] = {THING: [], WHO: [], NEITHER: []}
    for tag, run in groupby(zip(tags, tokens, strict=False), key=lambda pair: pair[0]):
        marked = [token for _, token in run]
        spans[tag].append(line[marked[0].start : marked[-1].end].strip(' ,.!?"*'))
    return Clause(kind, text, tuple(filter(None, spans[THING])), next(iter(spans[WHO]), ""))
