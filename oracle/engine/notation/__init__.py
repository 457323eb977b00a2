"""Dice as players write them: `2d6+1`, `4d6kh3`, `d20+3 adv # stealth`, `2-in-6`."""

from oracle.engine.notation.expression import Expression, Rolled
from oracle.engine.notation.parser import parse, parse_all

__all__ = ["Expression", "Rolled", "parse", "parse_all"]
