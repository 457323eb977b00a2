"""The `fighting-dice` rule set, after Choir of Fire. `actions.py` is the place to start reading."""

from oracle.rulesets.fighting_dice.ruleset import FightingDiceRules

RULESET = FightingDiceRules
