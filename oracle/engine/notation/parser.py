"""From text to an `Expression`. Whatever is not understood is refused, never skipped."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from oracle.engine import limits
from oracle.engine.errors import Refusal
from oracle.engine.notation.expression import (
    Bracket,
    Chain,
    Expression,
    Negative,
    Number,
    Pool,
    Term,
)
from oracle.engine.notation.pools import modified, number
from oracle.engine.patterns import lazy_regex
from oracle.engine.spelling import closest

_SIGNS = str.maketrans("−–—‐‑‒*·✕÷＋", "------×××/+")
_MARKED_COMMENT = lazy_regex(r"#|//")
_CHANCE = lazy_regex(r"(\d+)[ -]?in[ -]?(\d+)", re.I | re.A)
_DIE = lazy_regex(r"(\d*)d(\d+|%|f)", re.I | re.A)
_NUMBER = lazy_regex(r"\d+", re.A)
_PLUS = lazy_regex(r" ?([+-]) ?")
_TIMES = lazy_regex(r" ?([×/]|x(?= ?(?:[\d(]|d\d))) ?", re.I)
_OPEN, _CLOSE = lazy_regex(r"\( ?"), lazy_regex(r" ?\)")
_EDGE = lazy_regex(r"(?:,? (?:with |at )?|(?<=\d))\(?(adv|dis(?:adv)?)(?:antage)?\b\)?", re.I)
# In a bare comment, these would be a rule that the player expects us to follow.
_RULE_WORDS = lazy_regex(
    r"\d|\b(?:plus|minus|times|twice|doubled?|halved|keep|drop|re-?roll\w*|explod\w+"
    r"|k[hl]?|d[hlf]?|x|adv|dis|disadv)\b",
    re.I,
)


@lru_cache(maxsize=512)
def parse(text: str) -> Expression:
    """One roll, such as "d20+3 adv # stealth". A plain number is a roll too."""
    if len(text) > limits.LINE_CHARS:
        raise Refusal(f"That roll is longer than the limit of {limits.LINE_CHARS:,} characters.")
    body, *marked = _MARKED_COMMENT.split(text, maxsplit=1)
    body = " ".join(body.split())
    if not body:
        raise Refusal("Name the dice to roll, such as 2d6+1.")
    parser = _Parser(body.translate(_SIGNS))
    term, chance = parser.whole()
    comments = (_bare_comment(body, parser.at), *(part.strip() for part in marked))
    comment = " ".join(filter(None, comments))
    return Expression(body[: parser.at], term, *term.span(), comment, chance)


def parse_all(text: str) -> list[Expression]:
    """The rolls in "d20+2, d8+1". A comma that is not followed by dice separates nothing."""
    body = _MARKED_COMMENT.split(text, maxsplit=1)[0]
    parts = re.split(r"[,;](?=\s{0,9}\d{0,9}[dD][\d%fF])", body)
    if len(parts) > limits.NESTING:
        raise Refusal(f"That is more than the limit of {limits.NESTING} rolls at once.")
    parts[-1] += text[len(body) :]
    return [parse(part) for part in parts]


def _bare_comment(body: str, at: int) -> str:
    """The "fire damage" of "2d6 fire damage"."""
    rest = body[at:]
    if not rest:
        return ""
    words = rest.strip(" :,")
    if words[:1] + words[-1:] in ("[]", "()", '""', "“”"):
        words = words[1:-1]
    edge = any(closest(w, ["advantage", "disadvantage"], 0.8) for w in _words(words))
    if rest[0] in " :,[" and words[:1].isalpha() and not edge and not _RULE_WORDS.search(words):
        return words
    raise _puzzled(body, at)


def _words(text: str) -> set[str]:
    return set(re.findall(r"\b[ad]\w{6,13}\b", text.lower()))


def _puzzled(text: str, at: int) -> Refusal:
    rest = text[at:].strip()
    fault = f"'{rest[:30]}' is not understood" if rest else "it stops short"
    return Refusal(
        f"Cannot roll '{text[:60]}': {fault}. Write dice like 2d6+1, 4d6kh3 or d20+3 adv,"
        " and put a comment after #."
    )


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self._dice = 0
        # It is written last but changes the first die, so it is looked for first.
        self._edge = _EDGE.search(text)
        self._edge_used = False

    def whole(self) -> tuple[Term, int | None]:
        if found := self._take(_CHANCE):
            chance, sides = number(found[1]), number(found[2])
            if chance > sides:
                raise Refusal(f"{found[0]} is more than certain.")
            return self._counted(Pool(found[0], 1, sides, 1)), chance
        term = self._sum(0)
        if self._edge and not self._take(_EDGE):
            raise _puzzled(self.text, self.at)
        if self._edge and not self._edge_used:
            raise Refusal("Advantage and disadvantage need a single die, as in d20+3 adv.")
        return term, None

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found

    def _chain(self, signs: re.Pattern[str], term: Callable[[], Term]) -> Term:
        first, rest = term(), []
        while sign := self._take(signs):
            rest.append((sign[1].lower().replace("x", "×"), term()))
        return Chain(first, tuple(rest)) if rest else first

    def _sum(self, depth: int) -> Term:
        return self._chain(_PLUS, lambda: self._chain(_TIMES, lambda: self._atom(depth)))

    def _atom(self, depth: int) -> Term:
        if depth > limits.NESTING:
            raise Refusal(f"That roll nests deeper than the limit of {limits.NESTING}.")
        if sign := self._take(_PLUS):
            inner = self._atom(depth + 1)
            return Negative(inner) if sign[1] == "-" else inner
        if self._take(_OPEN):
            inner = self._sum(depth + 1)
            if self._take(_CLOSE):
                return Bracket(inner)
        elif die := self._take(_DIE):
            return self._pool(die)
        elif digits := self._take(_NUMBER):
            return Number(number(digits[0]))
        raise _puzzled(self.text, self.at)

    def _pool(self, die: re.Match[str]) -> Pool:
        count, face = number(die[1] or "1"), die[2].lower()
        sides = {"%": 100, "00": 100, "f": 3}.get(face) or number(face)
        pool = Pool("", count, sides, count)
        if face in ("f", "66", "666"):
            pool = replace(pool, kind="fudge" if face == "f" else "digits")
        pool = modified(pool, self._take)
        pool = replace(pool, text=self.text[die.start() : self.at].replace("D", "d"))
        return self._counted(self._with_edge(pool))

    def _with_edge(self, pool: Pool) -> Pool:
        """The d20 is rolled twice; with no d20, the first single die is."""
        if not self._edge or self._edge_used or pool.count != 1:
            return pool
        if pool.sides != 20 and "d20" in self.text.lower():
            return pool
        self._edge_used = True
        word = self._edge[1].lower()[:3]
        return replace(pool, text=f"{pool.text} {word}", count=2, best=word == "adv")

    def _counted(self, pool: Pool) -> Pool:
        self._dice += pool.count * (len(str(pool.sides)) if pool.kind == "digits" else 1)
        if self._dice > limits.DICE:
            raise Refusal(f"That is more than the limit of {limits.DICE:,} dice in one roll.")
        if pool.sides > limits.SIDES:
            raise Refusal(f"That die has more than the limit of {limits.SIDES:,} sides.")
        if not pool.count or not pool.sides:
            raise Refusal(f"'{pool.text}' rolls nothing: it needs at least one die and one side.")
        return pool
