"""A turn as a narrator needs it, with no numbers.

A fact about a foe ends in the foe's nature, so a nightmare is not told as if it bled.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from oracle.engine.arena_events import TermsAgreed
from oracle.engine.events import ConditionGained, Event, FightEnded, Tried
from oracle.engine.names import capital, counted, listed, roughly, the
from oracle.engine.telling import NarrationFact
from oracle.rulesets import fiction
from oracle.rulesets.bestiary import kind_of
from oracle.rulesets.fighting_dice.events import dice, fights, heroes
from oracle.rulesets.fighting_dice.rulebook import Nature, Rulebook
from oracle.rulesets.fighting_dice.state import KILLABLE, State, counts

E = TypeVar("E", bound=Event)
_FELLS: dict[Nature, str] = {
    "mundane": "{who} takes down {foe}.",
    "uncanny": "{who} destroys {foe}.",
    "mind": "In a struggle inside the mind, {who} overcomes and banishes {foe}.",
    "death": "{who} beats {foe}, who is not killed, but must leave empty-handed.",
    "tide": "{who} turns {foe}: minds are changed, and nobody is harmed.",
}
_FACES: dict[Nature, str] = {
    "mind": "{foes} rises inside the party's own minds. Nothing is decided yet.",
    "death": "{foes} has come for someone. Nothing is decided yet.",
    "tide": "The party stands against {foes}, a force in society. Nothing is decided yet.",
}
_VICTORIES: dict[Nature, str] = {
    "mind": "The fight is won, and everyone's thoughts are their own again.",
    "death": "The fight is won. Death is gone, without what it came for.",
    "tide": "The fight is won. Opinion has turned.",
}
_MISHAPS = {
    "blinded": "Blood sprays into {who}'s eyes, and {who} cannot see.",
    "bristling": "{who}'s temper is up, and the next person to cross it may get a fight.",
}


class _Teller:
    def __init__(
        self, book: Rulebook, world: State, events: Sequence[Event], later: Sequence[Event]
    ) -> None:
        """`later` is the rest of the turn, which `world` has seen too."""
        self.book, self.world, self.events = book, world, events
        self.marks = fiction.marks_in_force(world, events, later)
        self.crowd = counts(world)
        for fell in (each for each in (*events, *later) if isinstance(each, fights.FoesFell)):
            self.crowd[fell.kind] = max(self.crowd.get(fell.kind, 0), fell.left + fell.count)

    def every(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]

    def nature(self, foe: str) -> Nature:
        return kind_of(self.book, self.world, foe).nature

    def manner(self, foe: str) -> str:
        """How harm comes: from a body, from one of the bodiless natures, or from a danger."""
        return "danger" if not foe else "foe" if self.nature(foe) in KILLABLE else self.nature(foe)

    def slots(self, who: str, foe: str = "") -> dict[str, str]:
        # A punch is not told as a sword stroke, so an action shows only what it was made with.
        used = [acted.weapon or "" for acted in self.every(fights.Acted)]
        slots = {"who": who, "gear": "|".join(used or self.world.named(who).gear)}
        if foe:
            slots["foe"] = counted(foe, 1) if self.crowd.get(foe, 1) > 1 else the(foe)
            slots["enemy"] = the(foe, max(self.crowd.get(foe, 1), 1))
            slots["attack"] = "|".join(kind_of(self.book, self.world, foe).attacks)
        return slots

    def narration(self) -> Iterator[NarrationFact]:
        if arrivals := self.every(fights.FoesArrived):
            yield from self.arrival(arrivals)
        for event in self.events:
            yield from self.single(event)

    def arrival(self, arrivals: list[fights.FoesArrived]) -> Iterator[NarrationFact]:
        for temper in self.every(dice.TemperRolled):
            fact = f"{temper.who}'s temper turns the talk into a fight."
            yield NarrationFact("temper_flares", fact, {"who": temper.who})
        foes = listed(roughly(each.kind, each.count) for each in arrivals)
        nature = arrivals[0].nature
        if nature in _FACES and len(arrivals) == 1:
            yield NarrationFact(
                f"faces_{nature}", capital(_FACES[nature].format(foes=foes)), {"foes": foes}
            )
        elif self.every(fights.FightBegan):
            fact = f"The party now faces {foes}. No blow has been struck yet."
            yield NarrationFact("fight_begins", fact, {"foe": foes} | fiction.someone(self.world))
            yield from fiction.opening(self.world, self.events, self.crowd)
        else:
            yield NarrationFact("foes_arrive", f"The foes are joined by {foes}.", {"foe": foes})

    def action(self, acted: fights.Acted) -> Iterator[NarrationFact]:
        feat, slots = acted.feat, self.slots(acted.feat.who, acted.foe)
        who, terms = feat.who, self.every(Tried)[0].ruling.get("terms") if self.every(Tried) else ""
        if feat.worked and feat.effect == "fight":
            return
        if acted.ends and acted.foe in self.crowd:
            slots["foe"] = the(acted.foe, self.crowd[acted.foe])
        if terms:
            kind = "parley" if feat.worked else "parley_refused"
            fact = f"{who} is heard out." if feat.worked else f"{who}'s terms are refused."
        elif feat.worked and acted.ends:
            kind, fact = "ends_fight", f"It works: {who} ends the fight, with no more harm done."
        elif feat.worked:
            kind = "does" if feat.prospect == "works" else "succeeds"
            kind = "gains_ground" if acted.foe and kind == "succeeds" else kind
            fact = f"{who} succeeds." + " Nobody is harmed by it." * bool(acted.foe)
        elif acted.foe and not acted.equipped and feat.prospect == "fails":
            kind, fact = "useless", f"It fails: nothing that {who} has can touch {slots['foe']}."
        elif feat.effect == "fight":
            kind = f"foiled_{self.manner(acted.foe)}"
            fact = f"It fails: {who} does no harm to {slots['foe']}."
        else:
            kind = "fails_in_fight" if acted.foe else "fails"
            kind, fact = "impossible" if feat.prospect == "fails" else kind, f"{who} fails."
        close = acted.face is not None and (acted.needs or 0) - acted.face in (0, 1)
        traits = ("narrowly",) if close else ("widely",) if acted.face in (1, 6) else ()
        told = NarrationFact(kind, fact, slots, worked=feat.worked, traits=traits)
        yield fiction.with_new_mark(told, self.events, self.crowd)

    def felling(self, fell: fights.FoesFell) -> NarrationFact:
        slots, kind = self.slots(fell.by, fell.kind), f"fells_{fell.nature}"
        if fell.count > 1:
            slots["foe"] = roughly(fell.kind, fell.count)
        fact = _FELLS[fell.nature].format_map(slots)
        if fell.nature == "mundane":
            kind = ("stun" if fell.alive else "slay") + ("_many" if fell.count > 1 else "")
            kind = f"action_{kind}" if fell.how == "action" else kind
        if fell.alive:
            fact = f"{fell.by} knocks out {slots['foe']}, alive."
        gone = () if fell.nature == "death" else (fell.kind,)
        told = NarrationFact(kind, fact, slots, gone, gone)
        if fell.how == "action":
            told = replace(told, text=f"It works: {fact}", worked=True)
        return fiction.with_marks(told, self.marks, fell.kind)

    def blow(self, stage: str, who: str, foe: str, fact: str) -> NarrationFact:
        # By now it is one foe in particular: the one that was just gone for.
        slots = self.slots(who, foe) | ({"foe": the(foe)} if foe else {})
        fact = capital(fact.format(who=who, foe=slots.get("foe", "the danger")))
        hero = self.world.named(who)
        traits = ("grave" if hero.hp * 3 <= hero.max_hp else "solid",)
        if any(down.who == who for down in self.every(heroes.WentDown)):
            traits = ("felling",)
        hurt = (who,) if stage == "struck" else ()
        return NarrationFact(f"{stage}_{self.manner(foe)}", fact, slots, hurt, traits=traits)

    def ending(self, ended: FightEnded) -> Iterator[NarrationFact]:
        last = [fell.nature for fell in self.every(fights.FoesFell)][-1:]
        if ended.outcome == "victory" and last and last[0] in _VICTORIES:
            yield NarrationFact(f"victory_{last[0]}", _VICTORIES[last[0]])
        elif ended.outcome == "victory":
            yield fiction.victory(self.world, ended)
        elif self.every(TermsAgreed):
            return
        elif not any(acted.ends and acted.feat.worked for acted in self.every(fights.Acted)):
            yield from ended.narration()

    def single(self, event: Event) -> Iterator[NarrationFact]:
        match event:
            case fights.Acted():
                yield from self.action(event)
            case fights.FoesFell(how="action" | "takedown"):
                yield self.felling(event)
            case FightEnded():
                yield from self.ending(event)
            case heroes.DamageRolled(who, foe, amount=0):
                yield self.blow("shrugs", who, foe, "{who} takes no harm from {foe}.")
            case heroes.Threatened(who, blow):
                fact = "{foe} is about to hurt {who}. Stop there: it has not landed yet."
                yield self.blow("looms", who, blow.source, fact)
            case heroes.Soaked(who, foe, amount, stopped) if stopped == amount:
                yield self.blow("turns", who, foe, "{who} fends off {foe}, and takes no harm.")
            case heroes.Hurt(who, "blow", foe):
                yield self.blow("struck", who, foe, "{who} is hurt by {foe}.")
            case _:
                yield from self.aside(event)

    def aside(self, event: Event) -> Iterator[NarrationFact]:
        match event:
            case heroes.WentDown(who, dead):
                kind, fate = ("dies", "is killed") if dead else ("out", "goes down, alive")
                yield NarrationFact(kind, f"{who} {fate}.", {"who": who}, (who,), (who,))
            case heroes.Hurt(who, "mishap"):
                yield _about("strains", who, "{who} is hurt by the sheer effort.", hurt=True)
            case heroes.Injured(who, _, injury):
                yield _about("injury", who, "{who} now has {injury}.", hurt=True, injury=injury)
            case heroes.Broke(who, item):
                yield _about("breaks", who, "{who}'s {item} breaks.", item=item)
            case ConditionGained(who, condition) if condition in _MISHAPS:
                yield _about(f"mishap_{condition}", who, _MISHAPS[condition], hurt=True)
            case fights.BloodSprayed(_, foe) if foe:
                slots = {"foe": counted(foe, 1) if self.crowd.get(foe, 1) > 1 else the(foe)}
                yield NarrationFact(
                    "blinds_foe", f"The spray blinds {slots['foe']} too.", slots, (foe,)
                )
            case dice.PoolChanged(who, "winded"):
                yield _about("winded", who, "{who} is too winded to fight for a while.")
            case dice.PoolChanged(who, "passed", giver=giver):
                yield _about("stoked", who, "{who} takes heart from {ally}.", ally=giver)
            case fights.HoldChanged(who, began=True):
                yield _about("holds_line", who, "{who} stands in the foes' way and holds them.")
            case fights.HoldChanged(who, hold) if not hold.actions:
                yield _about("line_gives", who, "{who} can hold the foes back no longer.")
            case fights.Ran(who, clean=False):
                yield _about("caught", who, "{who} runs, but is caught on the way.")
            case dice.DuelCalled(who):
                fact = "{who} invokes trial by combat. The accuser must name terms, or lose."
                yield _about("calls_duel", who, fact)
            case dice.Boasted(who, convinced=convinced, doubters=doubters):
                crowd = listed(roughly(*group) for group in convinced) or "the onlookers"
                if doubters and not convinced:
                    yield _about("boast_fails", who, "{who}'s show of might convinces nobody.")
                else:
                    fact = "{who}'s show of might convinces {crowd} that the boast is true."
                    yield _about("boast_lands", who, fact, crowd=crowd)
            case heroes.Trained(who, pupil):
                yield _about("trains", who, "{who} trains {ally} for a season.", ally=pupil)
            case heroes.Healed(who, before=0):
                yield _about("comes_round", who, "{who} comes round and gets up.")
            case heroes.SheetChanged(who) if self.events[0] is event:
                yield _about("advances", who, "{who} has grown more capable.")
            case _:
                yield from event.narration()


def _about(kind: str, who: str, fact: str, hurt: bool = False, **slots: str) -> NarrationFact:
    slots["who"] = who
    return NarrationFact(kind, fact.format_map(slots), slots, hurt=(who,) * hurt)


def facts(book: Rulebook, world: State, events: Sequence[Event]) -> Iterator[NarrationFact]:
    return fiction.told(world, events, partial(_part, book, world))


def _part(
    book: Rulebook, world: State, events: Sequence[Event], later: Sequence[Event]
) -> Iterator[NarrationFact]:
    words = events[0].text if isinstance(events[0], Tried) else ""
    told = {fact.text: fact for fact in _Teller(book, world, events, later).narration()}
    for fact in told.values():
        # "I attack" has nothing to retell, so the blow is told as any other is.
        is_bare = fact.kind.startswith("action_") and words == "I attack"
        yield replace(fact, deed=words if fact.worked is not None and not is_bare else "")
