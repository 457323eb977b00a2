"""A turn as a narrator needs it: no numbers, and one beat for each character's fighting."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from oracle.engine.events import Event, Tried
from oracle.engine.fray import events as e
from oracle.engine.fray.book import Book
from oracle.engine.fray.rulings import PARTY
from oracle.engine.fray.state import State
from oracle.engine.names import capital, counted, listed, roughly, the
from oracle.engine.telling import SAID, Beat

_WORKED = {
    "fray": "{who} keeps fighting. Nothing is decided yet.",
    "edge": "It works, and gives {ally} an opening. Nobody is harmed by it.",
    "position": "It works: {who} now holds a strong position.",
    "withdraw": "It works: {who} is out of the melee.",
    "engage": "{who} joins the melee.",
    "duel": "It works: {who} now faces {foe} alone.",
    "heal": "It works: {ally} is healed somewhat.",
    "recover": "It works: the flames on {who} are out.",
    "rout": "It works: {foes} run away, alive.",
}
_ADVANCES = {
    "dislodge": "The foes drive {who} from a strong position.",
    "isolate": "{who} is cut off from the others by {foes}.",
    "pull_in": "The foes drag {who} into the melee.",
    "cut_off": "The foes block the way out.",
    "reinforce": "More foes are coming.",
    "story": "The foes press forward.",
}


@dataclass
class _Tally:
    """What one character dealt and took in the whole turn."""

    felled: Counter[str] = field(default_factory=Counter)
    wounded: str = ""
    attacker: str = ""
    hurt: bool = False
    down: e.WentDown | None = None


class _Teller:
    def __init__(self, book: Book, world: State, events: Sequence[Event]) -> None:
        self.book, self.world, self.events = book, world, events
        standing = world.fight.standing() if world.fight else {}
        self.crowd = Counter({kind: len(pack) for kind, pack in standing.items()})
        for event in events:
            if isinstance(event, e.FoesHit | e.FoesLeft):
                self.crowd[event.kind] += (
                    event.fell if isinstance(event, e.FoesHit) else event.count
                )
        self.deed = next((ev.text for ev in events if isinstance(ev, Tried)), None)

    def one(self, kind: str) -> str:
        """ "the troll" if it is the only one, else "a troll"."""
        return counted(kind, 1) if self.crowd[kind] > 1 else the(kind)

    def all_of(self, kind: str) -> str:
        return the(kind, max(self.crowd[kind], 1))

    def slots(self, who: str, attacker: str = "") -> dict[str, str]:
        slots = {"who": who, "gear": "|".join(self.world.named(who).gear)}
        if attacker:
            kind = self.world.kinds.get(attacker) or self.book.foes.get(attacker)
            slots |= {
                "attacker": self.one(attacker),
                "attack": "|".join(kind.attacks if kind else ()),
            }
        return slots

    def beats(self) -> Iterator[Beat]:
        arrivals = [ev for ev in self.events if isinstance(ev, e.FoesArrived)]
        reinforced = any(isinstance(ev, e.Advanced) for ev in self.events)
        if arrivals and not reinforced:
            yield self.arrival(arrivals)
        tallies = self.tally()
        for who, tally in tallies.items():
            yield from self.fighting(who, tally)
        told: set[str] = set()
        last_advance = [ev for ev in self.events if isinstance(ev, e.Advanced)][-1:]
        downs_due = True
        for event in self.events:
            if isinstance(event, e.Advanced) and event not in last_advance:
                continue
            if downs_due and (event in last_advance or event.type == "fight_ended"):
                yield from self.downs(tallies)
                downs_due = False
            for beat in self.single(event):
                if beat.fact not in told:
                    told.add(beat.fact)
                    yield beat
        if downs_due:
            yield from self.downs(tallies)
        if arrivals and reinforced:
            yield self.arrival(arrivals)

    def arrival(self, arrivals: list[e.FoesArrived]) -> Beat:
        foes = listed(roughly(ev.kind, ev.count) for ev in arrivals)
        if any(isinstance(ev, e.SkillRolled) and ev.purpose == "ambush" for ev in self.events):
            return Beat("ambush", f"The party is ambushed by {foes}.", {"foes": foes})
        if any(isinstance(ev, e.FightBegan) for ev in self.events):
            fact = f"The party now faces {foes}. No blow has been struck yet."
            return Beat("fight_begins", fact, {"foes": foes})
        return Beat("foes_arrive", f"The foes are joined by {foes}.", {"foes": foes})

    def tally(self) -> dict[str, _Tally]:
        tallies: dict[str, _Tally] = {}
        for event in self.events:
            if isinstance(event, e.FoesHit) and event.by:
                tally = tallies.setdefault(event.by, _Tally())
                tally.felled += Counter({event.kind: event.fell})
                tally.wounded = event.kind if event.after is not None else ""
            elif isinstance(event, e.Hurt) and event.cause in ("fray", "ambush", "flight"):
                tally = tallies.setdefault(event.who, _Tally())
                if event.after < event.before or not tally.hurt:
                    tally.attacker, tally.hurt = event.source, event.after < event.before
            elif isinstance(event, e.WentDown):
                tallies.setdefault(event.who, _Tally()).down = event
        return tallies

    def fighting(self, who: str, tally: _Tally) -> Iterator[Beat]:
        hurt = tally.hurt and not tally.down
        slots = self.slots(who, tally.attacker)
        if tally.felled:
            kind = "slay" if tally.felled.total() == 1 else "slay_many"
            slots["foe"] = listed(
                self.one(name) if count == 1 else roughly(name, count)
                for name, count in tally.felled.items()
            )
            fact = f"{who} kills {slots['foe']}"
        elif tally.wounded:
            kind, slots["foe"] = "wound", self.one(tally.wounded)
            fact = f"{who} wounds {slots['foe']}, which stays standing"
        else:
            if hurt:
                fact = f"{who} is hurt by {slots['attacker']}, but stays standing."
                yield Beat("hurt", fact, slots, hurt=(who,))
            elif tally.attacker and not tally.down:
                yield Beat(
                    "blocked", f"{who}'s armor stops a blow from {slots['attacker']}.", slots
                )
            return
        harmed = (*tally.felled, *[tally.wounded] * bool(tally.wounded), *[who] * hurt)
        if self.deed is not None:
            kind, fact = f"action_{kind}", f"It works: {fact}"
        elif hurt:
            kind, fact = f"{kind}_hurt", f"{fact}, and is hurt by {slots['attacker']} but stays up"
        worked = True if self.deed is not None else None
        yield Beat(kind, f"{fact}.", slots, harmed, tuple(tally.felled), worked)

    def downs(self, tallies: dict[str, _Tally]) -> Iterator[Beat]:
        for who, tally in tallies.items():
            if tally.down:
                slots = self.slots(who, tally.attacker if tally.hurt else "")
                kind, fate = (
                    ("dies", "killed") if tally.down.dead else ("out", "knocked out, alive")
                )
                by = f" by {slots['attacker']}" if "attacker" in slots else ""
                yield Beat(kind, f"{who} is {fate}{by}.", slots, (who,), (who,))

    def action(self, acted: e.Acted) -> Iterator[Beat]:
        who, target = acted.who, acted.target or ""
        slots = self.slots(who)
        if target in self.crowd:
            slots |= {"foe": self.one(target), "foes": self.all_of(target)}
        elif target.startswith("all "):
            slots |= {"foe": the(target[4:]), "foes": the(target[4:])}
        elif target:
            slots["ally"] = "the whole party" if target == PARTY else target
        if acted.difficulty == "impossible":
            yield Beat("impossible", f"{who} cannot do it. Nothing changes.", slots, worked=False)
        elif not acted.success:
            harmless = acted.effect not in ("damage", "spread")
            kind = "fails" if not acted.spent else "fails_in_fight" if harmless else "misses"
            yield Beat(kind, f"{who} fails. Nobody is harmed by it.", slots, worked=False)
        elif acted.effect == "story":
            kind = "does" if acted.difficulty == "automatic" else "succeeds"
            yield Beat(kind, f"{who} does it, and no more than that.", slots, worked=True)
        elif acted.effect in _WORKED:
            kind = acted.effect + "_self" * (target == who)
            yield Beat(kind, _WORKED[acted.effect].format_map(slots), slots, worked=True)

    def single(self, event: Event) -> Iterator[Beat]:
        match event:
            case e.Acted() if self.deed is not None:
                yield from self.action(event)
            case e.SkillRolled(who, purpose, success=True) if purpose not in ("", "flight"):
                kind = "dodges" if purpose == "ambush" else "resists"
                yield Beat(kind, f"{who} {kind} the {purpose}.", {"who": who, "peril": purpose})
            case e.Hurt(who, source, "special" | "condition") if event.after:
                fact = f"{who} is hurt by {source if event.cause == 'condition' else the(source)}."
                yield Beat(f"suffers_{source}", fact, {"who": who}, hurt=(who,))
            case e.FoeRegained(_, kind):
                foe = self.one(kind)
                yield Beat("regains", f"{capital(foe)} heals some of its wounds.", {"foe": foe})
            case e.Stolen(who, item, thief):
                slots = {"who": who, "foe": self.one(thief), "thing": item}
                yield Beat("stolen", f"{capital(slots['foe'])} steals {who}'s {item}.", slots)
            case e.Maimed(who, limb, kind):
                slots = {"who": who, "foe": self.one(kind), "limb": limb}
                fact = f"{capital(slots['foe'])} tears off {who}'s {limb}."
                yield Beat("maimed", fact, slots, hurt=(who,))
            case e.Advanced(advance, who, kind, how):
                slots = {"who": who or "", "foes": self.all_of(kind) if kind else ""}
                # With the GM's own wording there is no phrase to pick: the fact is the prose.
                fact = how or _ADVANCES[advance].format_map(slots)
                yield Beat(SAID if how else f"advance_{advance}", fact, slots)
            case e.SheetChanged(who) if self.events[0] is event:
                yield Beat("advances", f"{who} has grown more capable.", {"who": who})
            case _:
                yield from event.beats()


def beats(book: Book, world: State, events: Sequence[Event]) -> Iterator[Beat]:
    return _Teller(book, world, events).beats()
