"""The house GM's reading of a player's words, from the word lists in `rules/reading/`."""

from functools import lru_cache

from oracle.engine.reading import Deed, Reading
from oracle.gm.house.reader import effort, intents, tags, targets
from oracle.gm.house.reader.sentence import parse

__all__ = ["read"]


@lru_cache(maxsize=32)
def read(deed: Deed) -> Reading:
    sentence = parse(deed)
    aims = intents.weigh(sentence, deed)
    intent = next(iter(aims))
    fits = tags.weigh(sentence, deed, intent)
    nearest, fit = next(iter(fits.items()), (None, 0))
    signs = effort.Signs(sentence)
    how_hard = effort.judge(sentence, signs, deed, intent, fit)
    return Reading(
        intents=tuple(aims),
        tag=nearest if fit >= tags.FITS else None,
        nearest_tag=nearest,
        effort=how_hard,
        foe=targets.foe(sentence, deed),
        ally=targets.ally(sentence, deed, intent),
        everyone=targets.everyone(sentence, intent),
        item=targets.item(sentence, deed, intent),
        agile=signs.show("agile"),
        risky=signs.show("risky"),
    )
