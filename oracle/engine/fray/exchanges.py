"""Each character's fighting as one beat, however many rounds the turn held."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from oracle.engine.events import Event
from oracle.engine.fray import events as e
from oracle.engine.fray.cast import Names
from oracle.engine.names import is_proper
from oracle.engine.telling import Beat

Timed = tuple[int, Beat]
"""A beat, with the place among the turn's events at which it is told."""


@dataclass(slots=True)
class _Exchange:
    """What one character dealt and took."""

    at: int = 0
    felled: Counter[str] = field(default_factory=Counter)
    wounded: str = ""
    blow: e.Hurt | None = None
    """The last blow that hurt them; failing that, the last that did not."""
    down: e.WentDown | None = None
    down_at: int = 0

    @property
    def hurt(self) -> bool:
        return self.blow is not None and self.blow.after < self.blow.before


def exchanges(names: Names, events: Sequence[Event], deed: bool) -> Iterator[Timed]:
    """`deed` says that the damage came from an action, and not from the Fray."""
    for who, exchange in _tally(events).items():
        slots = names.slots(who, exchange.blow.source if exchange.blow else "")
        if exchange.felled or exchange.wounded:
            yield exchange.at, _dealing(names, who, exchange, slots, deed)
        elif exchange.blow and not exchange.down:
            yield exchange.at, _taking(who, exchange.blow, slots)
        if exchange.down:
            yield exchange.down_at, _falling(names, exchange.down, exchange.blow)


def _tally(events: Sequence[Event]) -> dict[str, _Exchange]:
    found: dict[str, _Exchange] = {}
    # Blows are simultaneous. Telling the foes' first keeps a dead troll from striking.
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
                mine.blow = event
                if not (mine.felled or mine.wounded):
                    mine.at = round_at if event.cause == "fray" else at
        elif isinstance(event, e.WentDown):
            mine = found.setdefault(event.who, _Exchange())
            mine.down, mine.blow = event, last if last and last.who == event.who else None
            in_fray = mine.blow and mine.blow.cause == "fray"
            mine.down_at = max(mine.at, round_at) if in_fray else at
    return found


def _dealing(names: Names, who: str, mine: _Exchange, slots: dict[str, str], deed: bool) -> Beat:
    hurt = mine.hurt and not mine.down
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
    return Beat(kind, f"{fact}.", slots | {"foe": foe}, harmed, tuple(mine.felled), deed or None)


def _taking(who: str, blow: e.Hurt, slots: dict[str, str]) -> Beat:
    attacker = slots["attacker"]
    if blow.after < blow.before:
        return Beat("hurt", f"{who} is hurt by {attacker}, but stays standing.", slots, (who,))
    if blow.faces:
        return Beat("blocked", f"{who}'s armor stops a blow from {attacker}.", slots)
    return Beat("unharmed", f"{who} takes no harm from {attacker}.", slots)


def _falling(names: Names, down: e.WentDown, blow: e.Hurt | None) -> Beat:
    who, cause = down.who, blow.cause if blow else ""
    kind, fate = ("dies", "killed") if down.dead else ("out", "knocked out, alive")
    slots = names.slots(who, blow.source if blow and cause != "condition" else "")
    if cause == "left behind":
        kind, fact = f"left_{kind}", f"{who} is left behind, and is {fate}."
    elif blow:
        fact = f"{who} is {fate}{',' * (not down.dead)} by {slots.get('attacker', blow.source)}."
    else:
        fact = f"{who} is {fate}."
    return Beat(kind, fact, slots, (who,), (who,))
