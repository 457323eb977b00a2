"""Each character's fighting as one fact, however many rounds the turn held."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from oracle.engine.events import Event
from oracle.engine.names import is_proper
from oracle.engine.telling import NarrationFact
from oracle.rulesets.fray import events as e
from oracle.rulesets.fray.cast import Names

Timed = tuple[int, NarrationFact]
"""A fact, with the place among the turn's events at which it is told."""


@dataclass(slots=True)
class _Exchange:
    """What one character dealt and took."""

    at: int = 0
    felled: Counter[str] = field(default_factory=Counter)
    wounded: str = ""
    blow: e.Hurt | None = None
    """The last blow that hurt them; failing that, the last that did not."""
    blow_at: int = 0
    down: e.WentDown | None = None

    @property
    def hurt(self) -> bool:
        return self.blow is not None and self.blow.after < self.blow.before


def exchanges(names: Names, events: Sequence[Event], deed: bool) -> Iterator[Timed]:
    """`deed` says that the damage came from an action, and not from the Fray."""
    wiped_out = _wiped_out(names, events)
    for who, mine in _tally(events).items():
        blow, dealt = mine.blow, bool(mine.felled or mine.wounded)
        source = blow.source if blow else ""
        slots = names.slots(who, source)
        if mine.down and mine.felled and blow and blow.cause == "fray":
            yield mine.at, _trading(names, mine.down, mine)
            continue
        # Blows are simultaneous. Telling the foe's first keeps a dead troll from striking.
        apart = source not in mine.felled and wiped_out.get(source, mine.at) < mine.at
        if blow and not mine.down and (not dealt or (apart and mine.hurt)):
            yield mine.blow_at, _taking(who, blow, slots, dealt)
        if dealt:
            hurt = mine.hurt and not mine.down and not apart
            yield mine.at, _dealing(names, who, mine, slots, deed, hurt)
        if mine.down:
            yield max(mine.at, mine.blow_at), _falling(names, mine.down, blow)


def _wiped_out(names: Names, events: Sequence[Event]) -> dict[str, int]:
    """The place among the events at which the last of each kind fell."""
    left, found = names.crowd.copy(), {}
    for at, event in enumerate(events):
        if isinstance(event, e.FoesHit):
            left[event.kind] -= event.fell
            if not left[event.kind]:
                found[event.kind] = at
    return found


def _tally(events: Sequence[Event]) -> dict[str, _Exchange]:
    found: dict[str, _Exchange] = {}
    round_at, last = 0, None
    for at, event in enumerate(events):
        if isinstance(event, e.OddsSet):
            round_at = at
        elif isinstance(event, e.FoesHit) and event.by:
            mine = found.setdefault(event.by, _Exchange())
            mine.at, mine.wounded = at, event.kind if event.after is not None else ""
            mine.felled += Counter({event.kind: event.fell})
        elif isinstance(event, e.Hurt):
            last = event
            mine = found.setdefault(event.who, _Exchange())
            direct = event.cause in ("fray", "ambush", "flight")
            if direct and (event.after < event.before or not mine.hurt):
                mine.blow, mine.blow_at = event, round_at if event.cause == "fray" else at
        elif isinstance(event, e.WentDown):
            mine = found.setdefault(event.who, _Exchange())
            mine.down, mine.blow = event, last if last and last.who == event.who else None
            in_fray = mine.blow and mine.blow.cause == "fray"
            mine.blow_at = round_at if in_fray else at
    return found


def _dealing(
    names: Names, who: str, mine: _Exchange, slots: dict[str, str], deed: bool, hurt: bool
) -> NarrationFact:
    if mine.felled:
        kind = "slay" if mine.felled.total() == 1 else "slay_many"
        foe = names.some(mine.felled)
        fact = f"{who} kills {foe}"
    else:
        kind, foe = "wound", names.one(mine.wounded)
        fact = f"{who} wounds {foe}, {'who' if is_proper(mine.wounded) else 'which'} stays standing"
    if deed:
        kind, fact = f"action_{kind}", f"It works: {fact}"
    elif hurt:
        kind, fact = f"{kind}_hurt", f"{fact}, and is hurt by {slots['attacker']} but stays up"
    harmed = tuple(dict.fromkeys(filter(None, (*mine.felled, mine.wounded, who if hurt else ""))))
    return NarrationFact(
        kind, f"{fact}.", slots | {"foe": foe}, harmed, tuple(mine.felled), deed or None
    )


def _taking(who: str, blow: e.Hurt, slots: dict[str, str], dealt: bool) -> NarrationFact:
    attacker = slots["attacker"]
    if blow.after < blow.before:
        kind = "hurt_too" if dealt else "hurt" if blow.cause == "fray" else f"hurt_in_{blow.cause}"
        return NarrationFact(
            kind, f"{who} is hurt by {attacker}, but stays standing.", slots, (who,)
        )
    if blow.faces:
        return NarrationFact("blocked", f"{who}'s armor stops a blow from {attacker}.", slots)
    return NarrationFact("unharmed", f"{who} takes no harm from {attacker}.", slots)


def _trading(names: Names, down: e.WentDown, mine: _Exchange) -> NarrationFact:
    """A character who kills, and falls in the Fray."""
    who, foe = down.who, names.some(mine.felled)
    kind, fate = ("slay_dies", "killed") if down.dead else ("slay_out", "knocked out, alive")
    fell = (*mine.felled, who)
    harmed = tuple(dict.fromkeys(filter(None, (*fell, mine.wounded))))
    slots = names.slots(who) | {"foe": foe}
    return NarrationFact(kind, f"{who} kills {foe}, and is {fate}.", slots, harmed, fell)


def _falling(names: Names, down: e.WentDown, blow: e.Hurt | None) -> NarrationFact:
    who, cause = down.who, blow.cause if blow else ""
    kind, fate = ("dies", "killed") if down.dead else ("out", "knocked out, alive")
    slots = names.slots(who, blow.source if blow else "")
    if blow and cause == "condition":
        kind, fact = f"succumbs_{kind}", f"{who} succumbs to {blow.source}, and is {fate}."
    elif cause == "left behind":
        kind, fact = f"left_{kind}", f"{who} is left behind, and is {fate}."
    elif blow:
        fact = f"{who} is {fate}{',' * (not down.dead)} by {slots['attacker']}."
    else:
        fact = f"{who} is {fate}."
    return NarrationFact(kind, fact, slots, (who,), (who,))
