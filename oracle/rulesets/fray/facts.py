"""A turn as a narrator needs it: what happened, in order, with no numbers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from oracle.engine.arena import Mark
from oracle.engine.arena_events import FeatureChanged, Marked, TermsAgreed
from oracle.engine.events import ConditionLost, Event, FightEnded, Overrode, PricePaid, Tried
from oracle.engine.names import bare, capital, listed, roughly
from oracle.engine.telling import SAID, NarrationFact
from oracle.rulesets import fiction
from oracle.rulesets.fray import deeds
from oracle.rulesets.fray import events as e
from oracle.rulesets.fray.cast import Names
from oracle.rulesets.fray.ending import BOTH_FELL
from oracle.rulesets.fray.exchanges import Timed, exchanges
from oracle.rulesets.fray.rulebook import Rulebook
from oracle.rulesets.fray.state import CHARMED, State

_ADVANCES = {
    "dislodge": "{who} is driven from a strong position.",
    "isolate": "{who} is cut off from the others by {foe}.",
    "pull_in": "{who} is dragged into the melee.",
    "cut_off": "The way out is blocked by {enemy}.",
    "reinforce": "More foes are coming.",
    "story": "The party is forced back by {enemy}.",
}


def facts(book: Rulebook, world: State, events: Sequence[Event]) -> Iterator[NarrationFact]:
    return fiction.told(world, events, partial(_part, book, world))


def _part(
    book: Rulebook, world: State, events: Sequence[Event], later: Sequence[Event]
) -> Iterator[NarrationFact]:
    """One deed, or the rounds and all else between two deeds."""
    names, marks = Names(book, world, events, later), fiction.marks_in_force(world, events, later)
    tried = events[0] if isinstance(events[0], Tried) else None
    timed = [
        *_arrivals(names, world, events),
        *_together(events),
        *_others(names, world, events, bool(tried)),
        *exchanges(names, events, marks, bool(tried)),
    ]
    # A leader's end is told after the blow, which is told where its last victim fell.
    blow = max((at for at, fact in timed if world.arena.band.kind in fact.fell), default=0)
    timed = [(max(at, blow + 0.01) if f.kind.startswith("leader_") else at, f) for at, f in timed]
    told = {fact.text: fact for _, fact in sorted(timed, key=lambda each: each[0])}
    for fact in told.values():
        if tried and fact.worked is not None:
            fact = replace(fact, deed=tried.text, traits=(*fact.traits, *deeds.margin(events)))
        yield fact
    if not told and any(isinstance(event, e.RoundEnded) for event in events):
        slots = names.slots()
        yield NarrationFact(
            "lull", f"No blow lands, and the party still faces {slots['enemy']}.", slots
        )


def _arrivals(names: Names, world: State, events: Sequence[Event]) -> Iterator[Timed]:
    """All the foes who came are told at once."""
    came = [(at, event) for at, event in enumerate(events) if isinstance(event, e.FoesArrived)]
    if not came:
        return
    foes = listed(dict.fromkeys(roughly(event.kind, event.count) for _, event in came))
    if any(isinstance(event, e.SkillRolled) and event.purpose == "ambush" for event in events):
        kind, fact = "ambush", f"The party is ambushed by {foes}."
    elif any(isinstance(event, e.FightBegan) for event in events):
        kind, fact = "fight_begins", f"The party now faces {foes}. No blow has been struck yet."
    else:
        kind, fact = "foes_arrive", f"The fight is joined by {foes}, against the party."
    yield came[0][0], NarrationFact(kind, fact, {"foe": foes} | fiction.someone(world))
    yield from ((len(events), each) for each in fiction.opening(world, events, names.crowd))


def _together(events: Sequence[Event]) -> Iterator[Timed]:
    """All who dodge an ambush share a sentence, and so do all who wake."""
    struck = {event.who for event in events if isinstance(event, e.Hurt)}
    # The price of a defeat tells of the waking itself.
    priced = any(isinstance(event, PricePaid) for event in events)
    dodging: dict[str, int] = {}
    waking: dict[str, int] = {}
    for at, event in enumerate(events):
        if isinstance(event, e.SkillRolled) and event.purpose == "ambush":
            dodging |= {} if event.who in struck else {event.who: at}
        elif isinstance(event, e.Healed) and not event.before and not priced:
            waking[event.who] = at
    for kind, group, fact in (
        ("dodges", dodging, "The ambush misses {who}."),
        ("wakes", waking, "Some strength returns to {who}: awake again, but very weak."),
    ):
        if group:
            who = listed(group)
            yield min(group.values()), NarrationFact(kind, fact.format(who=who), {"who": who})


def _others(names: Names, world: State, events: Sequence[Event], deed: bool) -> Iterator[Timed]:
    """Everything but arrivals and blows."""
    by_hand = any(isinstance(event, Overrode) for event in events)
    last_round = max((at for at, ev in enumerate(events) if isinstance(ev, e.OddsSet)), default=0)
    fallen = {event.who for event in events if isinstance(event, e.WentDown)}
    woken = {event.who for event in events if isinstance(event, e.Healed) and not event.before}
    over = False
    for at, event in enumerate(events):
        over |= isinstance(event, FightEnded)
        fact = None
        if isinstance(event, e.Acted):
            fact = deeds.outcome(names, event, events) if deed else None
        elif isinstance(event, Marked) and any(isinstance(x, e.FoesHit) for x in events[:at]):
            fact = _shaken(names, event.mark) if event.mark.role == "foe" else None
        elif isinstance(event, e.Advanced):
            # Of many rounds' advances, only the last still matters. A feature tells its own.
            shown = isinstance(events[at + 1], FeatureChanged)
            fact = _advance(names, event) if at > last_round and not shown else None
        elif isinstance(event, FightEnded) and any(isinstance(x, TermsAgreed) for x in events):
            continue
        elif isinstance(event, FightEnded) and event.outcome == "victory" and not event.reason:
            fact = fiction.victory(world, event, woken)
        elif isinstance(event, e.Cancelled):
            told = event.what == "special" and at > last_round and event.against not in fallen
            fact = _cover(event) if told and event.by not in fallen else None
        elif isinstance(event, FightEnded) and event.reason == BOTH_FELL:
            fact = NarrationFact(
                "both_fall", "The fight is over. Nobody on either side is left standing."
            )
        elif isinstance(event, ConditionLost) and event.condition == CHARMED and not over:
            fact = NarrationFact(
                "freed", f"{event.who} is free of the charm.", names.slots(event.who)
            )
        elif not by_hand:
            fact = _consequence(names, event)
        yield from ((at, each) for each in ([fact] if fact else event.narration()))


def _shaken(names: Names, mark: Mark) -> NarrationFact:
    """Those whom an attack on many did not fell."""
    foes = names.every(mark.on)
    fact = f"Beyond that, {foes} take no harm from it, but are left {mark.state}."
    return NarrationFact("rest_shaken", fact, {"foe": foes, "mark": mark.state})


def _cover(cancelled: e.Cancelled) -> NarrationFact:
    who, ally = cancelled.by, cancelled.against
    return NarrationFact(
        "covers", f"{who} keeps {ally} from something worse.", {"who": who, "ally": ally}
    )


def _advance(names: Names, advanced: e.Advanced) -> NarrationFact:
    slots = names.slots(advanced.who or "")
    if advanced.kind:
        slots["foe"] = names.every(advanced.kind)
    if advanced.how:
        # With the GM's own wording there is no phrase to pick: the fact is the prose.
        return NarrationFact(SAID, advanced.how, slots)
    return NarrationFact(
        f"advance_{advanced.advance}", _ADVANCES[advanced.advance].format_map(slots), slots
    )


def _consequence(names: Names, event: Event) -> NarrationFact | None:
    match event:
        case e.SkillRolled(who, purpose, success=True) if purpose not in ("", "flight", "ambush"):
            peril = "attack" if purpose == "save" else purpose
            return NarrationFact(
                "resists", f"{who} resists the {peril}.", {"who": who, "peril": peril}
            )
        case e.Hurt(who, source, "condition") if event.after:
            return NarrationFact(
                f"suffers_{source}", f"{who} is hurt by {source}.", {"who": who}, (who,)
            )
        case e.Hurt(who, source, "special") if 0 < event.after < event.before:
            slots = names.slots(who, source)
            return NarrationFact(
                "special_hurts", f"{who} is hurt by {slots['foe']}.", slots, (who,)
            )
        case e.Hurt(who, _, "mishap"):
            return NarrationFact("mishap", f"{who} is hurt, but stays standing.", hurt=(who,))
        case e.FoeRegained(_, kind):
            foe = names.one(kind)
            return NarrationFact("regains", f"Some of the wounds on {foe} heal.", {"foe": foe})
        case e.Stolen(who, item, thief):
            slots = {"who": who, "foe": names.one(thief), "thing": bare(item)}
            return NarrationFact(
                "stolen", f"{capital(slots['foe'])} steals {who}'s {bare(item)}.", slots
            )
        case e.Reclaimed(who, _, item):
            thing = bare(item).partition(" (")[0]
            kind = "reclaimed_spoiled" if item.endswith(")") else "reclaimed"
            return NarrationFact(
                kind, f"{who}'s {bare(item)} is found again.", {"who": who, "thing": thing}
            )
        case e.Maimed(who, limb, kind):
            slots = {"who": who, "foe": names.one(kind), "limb": limb}
            return NarrationFact(
                "maimed", f"{capital(slots['foe'])} tears off {who}'s {limb}.", slots, (who,)
            )
        case e.SheetChanged(who):
            return NarrationFact("advances", f"{who} has grown more capable.", {"who": who})
    return None
