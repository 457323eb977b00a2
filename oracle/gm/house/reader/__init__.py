"""The house GM's reading of a player's words, from the word lists in `rules/reading/`."""

from collections.abc import Mapping
from functools import lru_cache

from oracle.engine.reading import Deed, Intent, Reading
from oracle.gm.house.reader import crafts, intents, tags, targets
from oracle.gm.house.reader.effort import Attempt
from oracle.gm.house.reader.sentence import parse

__all__ = ["read"]
DEBUG = {}


@lru_cache(maxsize=32)
def read(deed: Deed) -> Reading:
    sentence = parse(deed)
    signs = crafts.of_words(sentence.words)
    said = crafts.merged(signs.values())

    # The tag hints at the intent, and the intent then helps to choose the tag.
    aims = intents.weigh(
        sentence.words, deed, _skill(tags.weigh(sentence.words, signs, deed), said)
    )
    intent = next(iter(aims))
    fits = tags.weigh(sentence.words, signs, deed, intent)
    nearest, fit = next(iter(fits.items()), (None, 0))
    DEBUG.update(aims=aims, fits=fits)

    attempt = Attempt(deed, sentence, signs)
    effort = attempt.effort(intent, nearest, fit)
    return Reading(
        intents=tuple(aims),
        tag=nearest if fit >= tags.FITS else None,
        nearest_tag=nearest,
        effort=effort,
        foe=targets.foe(sentence, deed, intent),
        ally=targets.ally(sentence, deed, intent),
        everyone=targets.everyone(sentence, intent),
        item=targets.item(sentence, deed, said),
        agile=bool(attempt.shows("agile")),
        risky=bool(attempt.shows("risky")),
        sure=(_is_clear(aims, 1.8) or not deed.foes)
        and (effort in ("automatic", "impossible") or _is_clear(fits, 0.8) or not fits),
    )


def _skill(fits: Mapping[str, float], said: crafts.Shares) -> crafts.Shares:
    """The crafts that the deed uses: those it speaks of, above all if the best tag has them."""
    tag, fit = next(iter(fits.items()), ("", 0))
    own = crafts.of_tag(tag) if fit >= tags.FITS else {}
    shared = {craft: max(share, 0.7) for craft, share in said.items() if craft in own}
    guessed = {craft: 0.6 * share for craft, share in own.items()}
    return crafts.merged([{craft: share / 2 for craft, share in said.items()}, shared or guessed])


def _is_clear(scores: Mapping[str, float] | Mapping[Intent, float], enough: float) -> bool:
    """The best has good evidence, and the next is well behind."""
    best, second, *_ = (*scores.values(), 0, 0)
    return best >= enough and second <= 0.8 * best
