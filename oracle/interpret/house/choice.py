"""From the chance of each kind to one reading, or to a few when a wrong guess would cost."""

from collections.abc import Mapping

from oracle.engine.clauses import JOINTS, KINDS, TABLE_TALK, WEIGHTY, Situation

_FAMILIES = {
    "roll": ("attempt", "press"),
    "fight": ("attack", "round"),
    "harmless": ("do", "say", "write", "not", "go", "show", "skip"),
    "look": ("look", "search", "open"),
    "rest": ("rest", "camp"),
    "things": ("take", "drop", "give", "pay", "buy", "sell", "use", "break"),
    "table": (*TABLE_TALK, "aside"),
    "if": tuple(kind for kind in JOINTS if kind != "skip"),
}
FAMILY = {kind: kind for kind in KINDS} | {
    kind: family for family, kinds in _FAMILIES.items() for kind in kinds
}
"""Kinds that come to much the same at the table. Any other kind is a family of its own."""

_COSTLY = ("roll", "fight", "things", "rest", "travel", "flee", "accuse")
_ONLY_IN_A_FIGHT = ("round", "flee")
_SURE = 0.62
_WORTH_OFFERING = 0.15


def likeliest(chances: Mapping[str, float], situation: Situation, alone: bool) -> list[str]:
    """The best kind first, and then its rivals, if any."""
    families: dict[str, dict[str, float]] = {}
    for kind, chance in chances.items():
        # In noise every kind is unlikely, and its family's sum must not carry an undo.
        if kind in WEIGHTY and chance < _WORTH_OFFERING:
            continue
        # Filler and conditions need a step beside them.
        if not (alone and kind in JOINTS) and (
            situation == "fight" or kind not in _ONLY_IN_A_FIGHT
        ):
            families.setdefault(_family(kind, situation), {})[kind] = chance
    total = sum(sum(kinds.values()) for kinds in families.values())
    ranked = sorted(
        (
            (sum(kinds.values()) / total, max(kinds, key=kinds.__getitem__))
            for kinds in families.values()
        ),
        reverse=True,
    )
    chance, best = ranked[0]
    if chance >= _SURE or FAMILY[best] not in _COSTLY:
        return [best]
    return [best, *(kind for chance, kind in ranked[1:3] if chance >= _WORTH_OFFERING)]


def _family(kind: str, situation: Situation) -> str:
    # Once a fight is on, a blow and a stunt both spend the action on a roll.
    return "roll" if situation == "fight" and kind == "attack" else FAMILY[kind]
