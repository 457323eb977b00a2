"""Try Me: whether a claim is absurd, who is watching, and who believes it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from oracle.engine.dice import Stream
from oracle.engine.foes import parse_foes
from oracle.engine.question import Field, Proposal, Question
from oracle.engine.reading import Deed, Reader
from oracle.rulesets.fighting_dice import kinds
from oracle.rulesets.fighting_dice.events.dice import Boasted
from oracle.rulesets.fighting_dice.rulebook import Rulebook
from oracle.rulesets.fighting_dice.state import Hero, HeroTurn, standing

_TALL_TALE = re.compile(
    r"\b(lift|carry|move|drink|drain|swallow|eat|punch|wrestle|outrun|split|stop|throw|lasso"
    r"|pull|pluck|put out|jump|leap|kill|slay|beat|defeat|fight)\b.{0,30}"
    r"\b(moon|sun|stars?|sky|sea|ocean|river|mountains?|lightning|world|gods?|army|castle)\b(?!')"
    r"|\b(thousand|million|immortal|cannot die|can't die)\b",
    re.IGNORECASE,
)
_CLAIM = re.compile(r"\b(?:can|could|will|would)\s+(.*)", re.IGNORECASE | re.DOTALL)


class Witnesses(NamedTuple):
    kind: str
    many: int
    hd: int


class Judgement(Proposal):
    absurd: bool


def is_absurd(turn: HeroTurn, hero: Hero, claim: str) -> bool:
    """The GM's judgement, made before the dice are even counted."""

    def guess(read: Reader, picks: Stream) -> Iterator[Judgement]:
        feat = found[1] if (found := _CLAIM.search(claim)) else claim
        beyond = read(Deed(f"I {feat}", hero.name, gear=tuple(hero.gear))).effort == "impossible"
        yield Judgement(absurd=beyond or bool(_TALL_TALE.search(claim)))

    if not claim:
        return False
    options = {"no": "a mighty hero just might do it", "yes": "it makes no sense that anyone could"}
    field = Field("absurd", f"Whether {hero.name}'s boast is absurd", options, lean=True)
    about = {"actor": hero.name, "text": claim}
    question = Question("fighting-dice/claim", Judgement, (field,), lambda it: it, guess, about)
    return turn.ask(question).absurd


def witnesses(book: Rulebook, turn: HeroTurn, typed: str | None) -> list[Witnesses]:
    """Those listed, or else the foes, of whom the largest count as the most influential."""
    if not typed:
        return [Witnesses(k, foes.standing, foes.hd) for k, foes in standing(turn.world).items()]
    found = []
    for group in parse_foes(typed):
        name, kind = kinds.sized_up(book, turn.world, group)
        found.append(Witnesses(name, group.roll_count(turn), kind.hd))
    return found


def verdict(
    hero: Hero, claim: str, absurd: bool, faces: Sequence[int], crowd: Sequence[Witnesses]
) -> Boasted:
    hd = left = min(faces) if absurd else sum(faces)
    convinced, doubters = [], []
    for kind, many, each in crowd:
        won = min(many, left // each)
        # The first who doubts stops it, however small those behind them are.
        left = left - won * each if won == many else 0
        convinced += [(kind, won)] * (won > 0)
        doubters += [(kind, many - won)] * (won < many)
    return Boasted(hero.name, claim, absurd, hd, tuple(convinced), tuple(doubters))
