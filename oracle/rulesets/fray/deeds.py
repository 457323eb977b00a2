"""How a special action came out, for a narrator."""

from collections.abc import Sequence
from dataclasses import replace

from oracle.engine.events import Event
from oracle.engine.names import the
from oracle.engine.telling import NarrationFact
from oracle.rulesets import fiction
from oracle.rulesets.fray import events as e
from oracle.rulesets.fray.cast import Names
from oracle.rulesets.fray.rulings import ALL, PARTY

_WORKED = {
    "fray": "{who} attacks. Nothing is decided yet.",
    "edge": "It works, and gives {ally} an opening. Nobody is harmed by it.",
    "position": "It works: {who} now holds a strong position.",
    "withdraw": "It works: {who} is out of the melee.",
    "engage": "{who} joins the melee.",
    "duel": "It works: {who} now faces {foe} alone.",
    "heal": "It works: {ally} is healed.",
    "recover": "It works: the flames on {who} are out.",
    "rout": "It works: {who} drives {foe} away, alive.",
    "parley": "{who} is heard out.",
}
_NARROW, _WIDE = 2, 8


def margin(events: Sequence[Event]) -> tuple[str, ...]:
    """How near the roll came to going the other way."""
    roll = next((r for r in events if isinstance(r, e.SkillRolled) and not r.purpose), None)
    if not roll:
        return ()
    by = abs(roll.kept + roll.bonus - roll.penalty - roll.target + 0.5)
    return ("narrowly",) if by < _NARROW else ("widely",) if by > _WIDE else ()


def outcome(names: Names, acted: e.Acted, events: Sequence[Event]) -> NarrationFact | None:
    """None for damage that landed, which is told with the blows."""
    fact = _plain_outcome(names, acted)
    return fact and fiction.with_new_mark(fact, events, names.crowd)


def _plain_outcome(names: Names, acted: e.Acted) -> NarrationFact | None:
    who, effect, target = acted.who, acted.effect, acted.target or ""
    slots = names.slots(who)
    if target in names.crowd:
        whole = effect in ("rout", "spread")
        slots["foe"] = names.every(target) if whole else names.one(target)
    elif effect == "duel":
        slots["foe"] = the(target.removeprefix(ALL))
    elif target:
        slots["ally"] = "the whole party" if target == PARTY else target
    fact = NarrationFact(effect, "", slots, worked=acted.success)

    if effect == "parley" and not acted.success:
        slots["foe"] = slots["enemy"]
        return replace(fact, kind="parley_refused", text=f"{who}'s terms are refused.")
    if acted.difficulty == "impossible":
        return replace(fact, kind="impossible", text=f"{who} cannot do it.")
    if not acted.success and not acted.spent:
        return replace(fact, kind="fails", text=f"{who} fails.")
    if not acted.success:
        kind = "misses" if effect in ("damage", "spread") else "fails_in_fight"
        return replace(fact, kind=kind, text=f"{who} fails. Nobody is harmed by it.")
    if effect == "story":
        kind = "does" if acted.difficulty == "automatic" else "succeeds"
        return replace(fact, kind=kind, text=f"{who} succeeds.")
    if effect == "withdraw" and target:
        return replace(fact, kind="pulls_clear", text=f"{who} gets {target} out of the melee.")
    if effect not in _WORKED:
        return None
    kind = f"{effect}_self" if effect in ("edge", "heal") and target == who else effect
    return replace(fact, kind=kind, text=_WORKED[effect].format_map(slots))
