"""What can happen under these rules, each with its line of mechanics. `facts.py` has the words."""

from oracle.engine.events import declared_in
from oracle.rulesets.fighting_dice.events import dice, fights, heroes

EVENTS = declared_in(dice, fights, heroes)
