"""The house GM's reading of a player's words, from the word lists in `rules/reading/`."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from oracle.engine.reading import Deed, Intent, Reading
from oracle.gm.house.reader import crafts, intents, tags, targets
from oracle.gm.house.reader.effort import Attempt
from oracle.gm.house.reader.sentence import parse
from oracle.gm.house.reader.terms import Word

__all__ = ["read"]


@lru_cache(maxsize=32)
def read(deed: Deed) -> Reading:
    sentence = parse(deed)
    words = sentence.words
    signs = crafts.of_words(words)
    said = crafts.merged(signs.values())

    # The tag hints at the intent, and the intent then helps to choose the tag.
    aims = intents.weigh(words, deed, _skill(tags.weigh(words, signs, deed), said))
    if aim := deed.aim or _spares_the_foes(deed, words, next(iter(aims))):
        aims = {aim: 2 * max(aims.values()) + 2} | {k: v for k, v in aims.items() if k != aim}
    intent = next(iter(aims))
    fits = tags.weigh(words, signs, deed, intent)
    nearest, fit = next(iter(fits.items()), (None, 0))

    attempt = Attempt(deed, sentence, signs)
    effort = deed.effort or attempt.effort(intent, nearest, fit)
    effort = (
        "normal" if (deed.uncertain or deed.uses_the_place) and effort == "automatic" else effort
    )
    sure_of_intent = _is_clear(aims.values(), 1.8) or not (deed.foes or intent == "heal")
    needs_no_tag = effort in ("automatic", "impossible") or intent in ("brawl", "engage")
    sure_of_tag = needs_no_tag or not fits or _is_clear(fits.values(), 0.7)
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
        sure=sure_of_intent and sure_of_tag,
    )


def _spares_the_foes(deed: Deed, words: Sequence[Word], intent: Intent) -> Intent | None:
    """A blow at the furniture, with no foe in its way, is a trick and no attack."""
    aimed = (w.among("$foe", "$greatest", "them", "him") for w in words if w.role == "main")
    is_idle = deed.uses_the_place and intent in ("strike", "sweep") and not any(aimed)
    return "trick" if is_idle else None


def _skill(fits: Mapping[str, float], said: crafts.Shares) -> crafts.Shares:
    """The crafts that the deed uses: those it speaks of, above all if the best tag has them."""
    tag, fit = next(iter(fits.items()), ("", 0))
    own = crafts.of_tag(tag) if fit >= tags.FITS else {}
    shared = {craft: max(share, 0.7) for craft, share in said.items() if craft in own}
    guessed = {craft: 0.6 * share for craft, share in own.items()}
    return crafts.merged([{craft: share / 2 for craft, share in said.items()}, shared or guessed])


def _is_clear(scores: Iterable[float], enough: float) -> bool:
    """The best has good evidence, and the next is well behind."""
    best, second, *_ = (*scores, 0, 0)
    return best >= enough and second <= 0.8 * best
