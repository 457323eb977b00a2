"""What each character dealt and took, however many rounds the events hold."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from oracle.engine.arena import Mark
from oracle.engine.events import Event
from oracle.engine.names import is_proper
from oracle.engine.telling import NarrationFact
from oracle.rulesets import fiction
from oracle.rulesets.fray import events as e
from oracle.rulesets.fray.cast import Names

Timed = tuple[float, NarrationFact]
"""A fact, with the place among the events at which it is told."""


@dataclass(slots=True)
class _Exchange:
    hit_at: int = 0
    felled: Counter[str] = field(default_factory=Counter)
    alive: bool = False
    """Those felled were only knocked out."""
    wounded: str = ""
    finished: bool = False
    """The first foe that they felled had just been wounded by someone else."""
    blow: e.Hurt | None = None
    """The last blow that hurt them; failing that, the last that did not."""
    blow_at: int = 0
    down: e.WentDown | None = None

    @property
    def hit_kind(self) -> str:
        return next(iter(self.felled), self.wounded)

    @property
    def hurt(self) -> bool:
        return self.blow is not None and self.blow.after < self.blow.before


def exchanges(
    names: Names, events: Sequence[Event], marks: dict[str, Mark], deed: bool
) -> Iterator[Timed]:
    """`deed` says that the damage came from an action, and not from the Fray.

    Blows are simultaneous, so a round is told as the party's gains and then its losses. If a foe
    struck and fell, the losses come first, which keeps a dead troll from striking.
    """
    tally = _tally(events)
    rounds = [at for at, event in enumerate(events) if isinstance(event, e.RoundEnded)]
    last_hit = max((mine.hit_at for mine in tally.values()), default=0)
    gone = {mine.blow.source for mine in tally.values() if mine.blow} - names.standing
    losses_first = bool(gone or rounds[1:])
    for who, mine in tally.items():
        blow, at = mine.blow, float(mine.blow_at)
        if in_fray := blow is not None and blow.cause == "fray":
            first = min(at for at, event in enumerate(events) if isinstance(event, e.OddsSet))
            at = first if losses_first and not mine.down else max(last_hit, at) + 0.5
        if mine.down and mine.felled and in_fray:
            yield mine.hit_at, _trading(names, mine.down, mine)
            continue
        if mine.down and blow and in_fray and blow.source in gone:
            at = mine.blow_at - 0.5
        if mine.felled or mine.wounded:
            dealt = fiction.with_marks(_dealing(names, who, mine, deed), marks, mine.hit_kind)
            yield min(mine.hit_at, at - 0.1) if mine.down else mine.hit_at, dealt
        if mine.down:
            yield at + 0.25, _falling(names, mine.down, blow)
        elif blow:
            yield at, fiction.with_marks(_taking(names, blow), marks, blow.source)


def _tally(events: Sequence[Event]) -> dict[str, _Exchange]:
    found: dict[str, _Exchange] = {}
    round_at, last, wounders = 0, None, dict[str, str]()
    for at, event in enumerate(events):
        if isinstance(event, e.OddsSet):
            round_at = at
        elif isinstance(event, e.FoesHit) and event.by:
            mine = found.setdefault(event.by, _Exchange())
            if event.fell:
                wounder = wounders.pop(event.kind, event.by)
                mine.finished = not mine.felled and wounder != event.by
                mine.finished = mine.finished and not found[wounder].felled
            if event.after is not None:
                wounders[event.kind] = event.by
            # A kill is told where it happened, whatever was wounded afterwards.
            mine.hit_at = at if event.fell or not mine.felled else mine.hit_at
            mine.wounded = event.kind if event.after is not None else ""
            mine.felled += Counter({event.kind: event.fell})
            mine.alive |= event.alive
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


def _dealing(names: Names, who: str, mine: _Exchange, deed: bool) -> NarrationFact:
    slots, traits = names.slots(who), []
    if mine.felled:
        kind = ("stun" if mine.alive else "slay") + ("_many" if mine.felled.total() > 1 else "")
        foe = names.some(mine.felled)
        if mine.finished and mine.felled.total() == 1:
            foe, traits = names.wounded(mine.hit_kind), ["finishing"]
        fact = f"{who} knocks out {foe}, alive" if mine.alive else f"{who} kills {foe}"
        if mine.wounded and mine.wounded not in mine.felled and mine.wounded in names.standing:
            slots["other"] = names.one(mine.wounded)
    else:
        kind, foe = "wound", names.one(mine.wounded)
        fact = f"{who} wounds {foe}, {'who' if is_proper(mine.wounded) else 'which'} stays standing"
    if deed:
        kind, fact = f"action_{kind}", f"It works: {fact}"
    harmed = tuple(dict.fromkeys(filter(None, (*mine.felled, mine.wounded))))
    told = NarrationFact(kind, f"{fact}.", slots | {"foe": foe}, harmed, tuple(mine.felled))
    return replace(told, worked=deed or None, traits=tuple(traits))


def _taking(names: Names, blow: e.Hurt) -> NarrationFact:
    who, slots = blow.who, names.slots(blow.who, blow.source)
    foe = slots["foe"]
    if blow.after < blow.before:
        kind = "hurt" if blow.cause == "fray" else f"hurt_in_{blow.cause}"
        fact = f"{who} is hurt by {foe}, but stays standing."
        return NarrationFact(kind, fact, slots, (who,), traits=(names.severity(blow),))
    if blow.faces:
        return NarrationFact("blocked", f"{who}'s armor stops a blow from {foe}.", slots)
    return NarrationFact("unharmed", f"{who} takes no harm from {foe}.", slots)


def _trading(names: Names, down: e.WentDown, mine: _Exchange) -> NarrationFact:
    """A character who fells a foe, and falls in the Fray."""
    who, foe = down.who, names.some(mine.felled)
    kind, fate = ("slay_dies", "killed") if down.dead else ("slay_out", "knocked out, alive")
    fell = (*mine.felled, who)
    harmed = tuple(dict.fromkeys(filter(None, (*fell, mine.wounded))))
    fact = f"{who} {'knocks out' if mine.alive else 'kills'} {foe}, and is {fate}."
    traits = ("sparing",) if mine.alive else ()
    return NarrationFact(kind, fact, names.slots(who) | {"foe": foe}, harmed, fell, traits=traits)


def _falling(names: Names, down: e.WentDown, blow: e.Hurt | None) -> NarrationFact:
    who, cause = down.who, blow.cause if blow else ""
    kind, fate = ("dies", "killed") if down.dead else ("out", "knocked out, alive")
    slots = names.slots(who, blow.source if blow and cause != "condition" else "")
    if blow and cause == "condition":
        kind, fact = f"succumbs_{kind}", f"{who} succumbs to {blow.source}, and is {fate}."
    elif cause == "left behind":
        kind, fact = f"left_{kind}", f"{who} is left behind, and is {fate}."
    elif "foe" in slots:
        fact = f"{who} is {fate}{',' * (not down.dead)} by {slots['foe']}."
    else:
        fact = f"{who} is {fate}."
    return NarrationFact(kind, fact, slots, (who,), (who,))
