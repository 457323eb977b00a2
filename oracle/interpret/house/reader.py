"""Cutting a line into clauses, telling the kind of each, and finding its objects."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import pairwise

from oracle.engine.clauses import TABLE_TALK, Clause, Situation
from oracle.gm.house.reader.layer import Array
from oracle.interpret.house.choice import FAMILY, likeliest
from oracle.interpret.house.network import Network, shipped
from oracle.interpret.house.objects import objects
from oracle.interpret.house.tokens import Token, tokens_of

_LONGEST = 120
"""Words and marks that are read. The rest of a longer line goes with its last clause."""
_FAINT_CUT, _CUT, _CLEAR_CUT = -4, -0.5, 1.5
"""Log odds that a clause begins."""
_ONCE = (*TABLE_TALK, "write", "aside", "skip", "flee", "camp", "rest")
"""Said twice running, these are still meant once."""


def read(
    line: str, situation: Situation, names: Mapping[str, str], network: Network | None = None
) -> list[Clause]:
    network = network or shipped()
    tokens = tokens_of(line[: _LONGEST * 8], names, network.known)[:_LONGEST]
    if not tokens:
        return []
    states = _states(network, tuple(tokens), situation)
    chances = cache(lambda a, b: network.chances(tokens[a:b], states[a:b], situation))
    begins = {
        at: network.begins(states[at - 1], states[at])
        for at in range(1, len(tokens))
        if may_begin(tokens, at)
    }
    cuts = _cuts(begins, len(tokens), lambda *span: likeliest(chances(*span), situation, False)[0])
    clauses = []
    for start, end in pairwise([0, *cuts, len(tokens)]):
        text = line[tokens[start].start : tokens[end - 1].end if end < len(tokens) else None]
        scores = list(map(network.tags, states[start:end]))
        best, *rivals = (
            Clause(kind, text, *objects(line, tokens[start:end], scores, kind))
            for kind in likeliest(chances(start, end), situation, alone=not cuts)
        )
        clauses.append(replace(best, rivals=tuple(rivals)))
    return clauses


def chances_of(clause: str, situation: Situation, names: Mapping[str, str]) -> dict[str, float]:
    """The chance of each kind, for words taken as one clause."""
    network = shipped()
    tokens = tokens_of(clause[: _LONGEST * 8], names, network.known)[:_LONGEST]
    if not tokens:
        return {}
    return network.chances(tokens, _states(network, tuple(tokens), situation), situation)


@lru_cache(maxsize=8)
def _states(network: Network, tokens: tuple[Token, ...], situation: Situation) -> Array:
    """A line of one clause is read again for the leads, and once more after each question."""
    return network.states(tokens, situation)


def may_begin(tokens: Sequence[Token], at: int) -> bool:
    return not tokens[at].quoted and tokens[at].word not in (",", ".", "?", "!", ";", ":", ")")


def _cuts(begins: dict[int, float], length: int, kind_of: Callable[[int, int], str]) -> list[int]:
    """Where each clause after the first begins."""
    cuts = [at for at, score in begins.items() if score > _CUT]
    kinds = [kind_of(start, end) for start, end in pairwise([0, *cuts, length])]
    # A doubtful cut between two deeds of one kind would roll twice for one deed.
    kept = [
        at
        for at, (before, kind) in zip(cuts, pairwise(kinds), strict=True)
        if before != kind or (kind not in _ONCE and begins[at] > _CLEAR_CUT)
    ]
    # A last condition has most often swallowed the step that hangs on it.
    inside = [at for at in begins if at > max(cuts, default=0) + 1 and begins[at] > _FAINT_CUT]
    if FAMILY[kinds[-1]] == "if" and inside:
        kept.append(max(inside, key=begins.__getitem__))
    return kept
