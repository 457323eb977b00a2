"""Pluck: one d12, four hearts and three knacks."""

from oracle_pluck.ruleset import Pluck

__all__ = ["Pluck"]
