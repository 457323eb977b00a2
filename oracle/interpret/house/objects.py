"""From a score for each word to the things and the person that a clause is about."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from oracle.interpret.house.network import NEITHER, THING, WHO
from oracle.interpret.house.tokens import Token

TAGS_OF = {
    kind: (NEITHER, *tags)
    for kinds, tags in (
        ("take drop break look search go travel", (THING,)),
        ("say press attack accuse spare recruit", (WHO,)),
        ("give pay buy sell use show", (THING, WHO)),
    )
    for kind in kinds.split()
}
"""The kinds that have objects, and which."""
_NEED_A_THING = ("take", "drop", "give", "buy", "sell", "use", "break", "show")
_NEVER_LAST = ("the", "a", "an", "my", "our", "of")
_CHANGE = 0.3
"""What it costs to start or end a span, so that one doubtful word does not split it."""


def objects(
    line: str, tokens: Sequence[Token], scores: Sequence[Mapping[str, float]], kind: str
) -> tuple[tuple[str, ...], str]:
    spans: dict[str, list[str]] = {THING: [], WHO: [], NEITHER: []}
    tags = _best_tags(tokens, scores, TAGS_OF.get(kind, (NEITHER,)))
    if kind in _NEED_A_THING and THING not in tags:
        keener = [{**score, THING: score[THING] + 2} for score in scores]
        tags = _best_tags(tokens, keener, TAGS_OF[kind])
    for tag, run in groupby(zip(tags, tokens, strict=True), key=lambda pair: pair[0]):
        marked = [token for _, token in run]
        if words := line[marked[0].start : marked[-1].end].strip(' ,.!?"*'):
            spans[tag].append(words)
    return tuple(spans[THING]), next(iter(spans[WHO]), "")


def _best_tags(
    tokens: Sequence[Token], scores: Sequence[Mapping[str, float]], tags: Sequence[str]
) -> list[str]:
    """Viterbi's search. An article goes with the word after it."""
    paths: dict[str, tuple[float, list[str]]] = {NEITHER: (0.0, [])}
    bound = False
    for token, score in zip(tokens, scores, strict=True):
        paths = {
            tag: max(
                (total + score[tag] - (last != tag) * _cost(last, bound), [*path, tag])
                for last, (total, path) in paths.items()
            )
            for tag in tags
        }
        bound = token.word in _NEVER_LAST
    return max(paths.values())[1]


def _cost(leaving: str, bound: bool) -> float:
    return _CHANGE if not bound else 5 * _CHANGE if leaving == NEITHER else 100
