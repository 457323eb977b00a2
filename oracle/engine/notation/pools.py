"""What may follow a die: rerolls, explosions, keeping or dropping, and counting successes."""

import re
from collections.abc import Callable
from dataclasses import replace

from oracle.engine import limits
from oracle.engine.errors import Refusal
from oracle.engine.notation.expression import Pool
from oracle.engine.patterns import lazy_regex

Take = Callable[[re.Pattern[str]], re.Match[str] | None]

_DIGITS = 12
_FACES = r"(?P<sign>[<>]=?|[≤≥=])?(?P<face>\d+)"
_REROLL = lazy_regex(rf"r(?P<how>[or])?(?:{_FACES}|(?![a-z]))", re.I | re.A)
_REROLL_IN_WORDS = lazy_regex(r",? re-?roll(?:ing)? (\d+)s?( once)?\b", re.I | re.A)
_EXPLODE = lazy_regex(r"!(?:(?P<sign>>=|>|=)?(?P<face>\d+))?", re.A)
_KEEP = lazy_regex(r"(k[hl]?|d[hl]|d(?=\d))(\d*)(?!(?!r|cs)[a-z])", re.I | re.A)
_KEEP_IN_WORDS = lazy_regex(r" (keep|drop) (?:the )?(high|low)(?:est)?\b(?: (\d+)\b)?", re.I | re.A)
_LESS = lazy_regex(r" ?- ?(\d*)([lh])\b", re.I | re.A)
_SUCCESS = lazy_regex(r"(?:cs(?=\d)|(?:cs| )?(?P<sign>[<>]=?|[≤≥=]) ?)(?P<face>\d+)", re.I | re.A)
_FAILURE = lazy_regex(rf"f{_FACES}", re.I | re.A)


def number(digits: str) -> int:
    if len(digits) > _DIGITS:
        raise Refusal(f"A number in that roll is longer than the limit of {_DIGITS} digits.")
    return int(digits)


def modified(pool: Pool, take: Take) -> Pool:
    """Whatever order they are written in, a die is rerolled, explodes, is kept, then counts."""
    if pool.kind != "plain":
        return _kept(pool, take) or pool
    left = [_rerolled, _exploding, _kept]
    while step := next(((each, new) for each in left if (new := each(pool, take))), None):
        left.remove(step[0])
        pool = step[1]
    return _counting(pool, take)


def _faces(found: re.Match[str], sides: int, default: int = 1) -> range:
    face = number(found["face"]) if found["face"] else default
    sign = found["sign"] or "="
    low = 1 if sign[0] in "<≤" else face + (sign == ">")
    high = sides if sign[0] in ">≥" else face - (sign == "<")
    return range(max(low, 1), min(high, sides) + 1)


def _rerolled(pool: Pool, take: Take) -> Pool | None:
    if found := take(_REROLL):
        faces, once = _faces(found, pool.sides), found["how"] in ("o", "O")
    elif found := take(_REROLL_IN_WORDS):
        face, once = number(found[1]), bool(found[2])
        faces = range(max(face, 1), min(face, pool.sides) + 1)
    else:
        return None
    if not faces or (len(faces) == pool.sides and not once):
        which = "every" if faces else "no"
        raise Refusal(f"'{found[0].strip()}' would reroll {which} face of a d{pool.sides}.")
    return replace(pool, rerolls=faces, once=once)


def _exploding(pool: Pool, take: Take) -> Pool | None:
    if not (found := take(_EXPLODE)):
        return None
    faces = _faces(found, pool.sides, pool.sides)
    if len(faces) == pool.sides:
        raise Refusal(
            f"That die explodes on every face, so it would pass the limit of {limits.DICE:,} dice."
        )
    return replace(pool, explodes=faces)


def _kept(pool: Pool, take: Take) -> Pool | None:
    if found := take(_KEEP):
        how, digits = found[1].lower(), found[2]
    elif found := take(_KEEP_IN_WORDS):
        how, digits = (found[1][0] + found[2][0]).lower(), found[3]
    elif found := take(_LESS):
        how, digits = f"d{found[2].lower()}", found[1]
    else:
        return None
    count = number(digits or "1")
    keep = count if how[0] == "k" else pool.count - count
    if not 1 <= keep <= pool.count:
        verb = "keep" if how[0] == "k" else "drop"
        raise Refusal(f"Cannot {verb} {count} of {pool.count} dice.")
    return replace(pool, keep=keep, best=how in ("k", "kh", "d", "dl"))


def _counting(pool: Pool, take: Take) -> Pool:
    if not (found := take(_SUCCESS)):
        return pool
    hits = _faces(found, pool.sides)
    # "2d6>=7" is surely meant of the total.
    if len(hits) in (0, pool.sides):
        raise Refusal(
            f"'{found[0].strip()}' counts single dice, and {'every' if hits else 'no'} face of a "
            f"d{pool.sides} meets it. To compare a total, roll the dice alone."
        )
    failure = take(_FAILURE)
    return replace(pool, hits=hits, botches=_faces(failure, pool.sides) if failure else range(0))
