"""What happens to a fight's fiction, under any rule set."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from oracle.engine.arena import Arena, Band, Mark, Terms
from oracle.engine.events import Event
from oracle.engine.names import listed, the
from oracle.engine.record import record
from oracle.engine.telling import Line, NarrationFact
from oracle.engine.world import AnyWorld


@record
class FightStaged(Event):
    type = "fight_staged"
    terrain: str
    features: tuple[str, ...]
    """The things at hand, in words."""
    band: Band

    def apply(self, world: AnyWorld) -> None:
        world.arena = Arena(world.arena.number + 1, self.terrain, self.band)

    def lines(self) -> Iterator[Line]:
        band = self.band
        if band.want:
            led = f" ({band.leader} {the(band.kind)} leads)" if band.leader else ""
            yield Line("=>", f"The foes{led} are {band.manner}, and want {band.want}")
        if self.features:
            yield Line("=>", f"Here: {listed(self.features)}")


Cause = Literal[
    "deed", "blocks", "guards", "wrecks", "kindles", "spreads", "darkens", "shelters", "seizes",
    "takes_hostage", "calls", "corners", "climbs", "mans", "bursts", "topples", "undermines",
    "spills", "rings", "flanks",
]  # fmt: skip
_MOVES: dict[Cause, tuple[str, str]] = {
    "blocks": ("The foes overturn {thing}, blocking the way out", ""),
    "guards": ("The foes take {thing}, which is the way out", ""),
    "flanks": ("The foes get round {thing}, and between the party and the way out", ""),
    "wrecks": ("The foes leave {thing} {state}", "the wreckage hampers tricks and footwork"),
    "kindles": ("The foes upset {source}, setting fire to {thing}", "smoke hampers aimed attacks"),
    "spreads": ("The fire spreads from {source} to {thing}", "smoke hampers aimed attacks"),
    "darkens": ("The foes put out {thing}", "the dark hampers stunts"),
    "shelters": ("The foes get behind {thing}", "it hampers aimed attacks"),
    "seizes": (
        "The foes seize {thing}",
        "they heed no talk until it is won back",
    ),
    "takes_hostage": ("The foes take {thing} hostage", "that hampers aimed attacks"),
    "calls": (
        "The foes call for help from beyond {thing}",
        "it will come, unless that way is barred",
    ),
    "rings": ("The foes raise the alarm with {thing}", "help will come, unless it is silenced"),
    "climbs": ("The foes take {thing}", "it hampers aimed attacks"),
    "mans": ("The foes turn {thing} on the party", "it hampers stunts"),
    "bursts": ("The foes burst {thing}", "the spray hampers aimed attacks"),
    "topples": ("{source} is {state}", "that hampers aimed attacks"),
    "undermines": ("{source} is {state}", "that hampers aimed attacks"),
    "spills": ("The foes spill {thing}", "the mess hampers tricks and footwork"),
    "corners": ("{source} is {state}", "that hampers aimed attacks"),
}
"""Each of the foes' moves, and what it means for the party."""
_RECALLED = 4
CORNERING: tuple[Cause, ...] = ("corners", "topples", "undermines")


@record
class FeatureChanged(Event):
    """What the foes do with the place. The change itself is an event of its own."""

    type = "feature_changed"
    name: str
    state: str
    cause: Cause
    source: str = ""
    """The feature that the fire came from, or the character who is cornered."""

    def apply(self, world: AnyWorld) -> None:
        world.arena = replace(world.arena, moves=(*world.arena.moves[-_RECALLED:], self.cause))

    def _told(self) -> str:
        slots = {"thing": the(self.name), "source": the(self.source), "state": self.state}
        return _MOVES[self.cause][0].format_map(slots)

    @property
    def news(self) -> str:
        return ": ".join(filter(None, (self._told(), _MOVES[self.cause][1])))

    def lines(self) -> Iterator[Line]:
        if self.cause in _MOVES and _MOVES[self.cause][1]:
            yield Line("=>", self.news)

    def narration(self) -> Iterator[NarrationFact]:
        if self.cause in _MOVES:
            slots = {"feature": self.name and the(self.name), "state": self.state}
            slots["who" if self.cause in CORNERING else "source"] = self.source and the(self.source)
            yield NarrationFact(f"scenery_{self.cause}", f"{self._told()}.", slots)


@record
class Marked(Event):
    type = "mark_left"
    mark: Mark

    def apply(self, world: AnyWorld) -> None:
        new = self.mark
        kept = [old for old in world.arena.marks if (old.on, old.role) != (new.on, new.role)]
        world.arena = replace(world.arena, marks=(*kept, new))

    def lines(self) -> Iterator[Line]:
        mark = self.mark
        if mark.role != "cornered":  # The foes' move has said so.
            yield Line("=>", f"{mark.on}: {mark}")


@record
class MarkEnded(Event):
    type = "mark_ended"
    mark: Mark

    def apply(self, world: AnyWorld) -> None:
        marks = tuple(mark for mark in world.arena.marks if mark != self.mark)
        world.arena = replace(world.arena, marks=marks)


@record
class MarkAged(Event):
    """An opening that has outlasted its round, for the next deed to use."""

    type = "mark_aged"
    mark: Mark

    def apply(self, world: AnyWorld) -> None:
        aged = (replace(m, lasts=False) if m == self.mark else m for m in world.arena.marks)
        world.arena = replace(world.arena, marks=tuple(aged))


@record
class LeaderHurt(Event):
    type = "leader_hurt"

    def apply(self, world: AnyWorld) -> None:
        world.arena = replace(world.arena, leader_is_hurt=True)


@record
class LeaderLost(Event):
    type = "leader_lost"
    name: str
    how: Literal["killed", "knocked out", "fled"]

    def apply(self, world: AnyWorld) -> None:
        world.arena = replace(world.arena, leader_fate=self.how)

    def narration(self) -> Iterator[NarrationFact]:
        fate = "has fled" if self.how == "fled" else f"is {self.how}"
        kind = f"leader_{self.how.replace(' ', '_')}"
        yield NarrationFact(kind, f"{self.name}, who led the foes, {fate}.", {"leader": self.name})


@record
class Finished(Event):
    """A blow was meant for the next round, but its doer helped to win the fight in this one."""

    type = "finished"
    who: str
    text: str

    def apply(self, world: AnyWorld) -> None:
        """It only gives words to what the round did."""

    def lines(self) -> Iterator[Line]:
        yield Line("=>", f"{self.who}'s stunt is part of this round, and needs no roll of its own")


@record
class SparingSet(Event):
    type = "sparing_set"
    aside = True
    sparing: bool

    def apply(self, world: AnyWorld) -> None:
        world.arena = replace(world.arena, sparing=self.sparing)

    def lines(self) -> Iterator[Line]:
        fate = "are knocked out, and live" if self.sparing else "are killed"
        yield Line("=>", f"Foes who fall from now on {fate}")


@record
class NerveTested(Event):
    """The house rule `morale`. `terms` is what the foes do if they break."""

    type = "nerve_tested"
    face: int
    terms: Terms | None

    def apply(self, world: AnyWorld) -> None:
        world.arena = replace(world.arena, nerve_tested=True)

    def lines(self) -> Iterator[Line]:
        yield Line(
            "d:", f"the foes' nerve, d6 {self.face} -> {'breaks' if self.terms else 'holds'}"
        )


@record
class TermsAgreed(Event):
    type = "terms_agreed"
    terms: Terms
    foes: str
    """Those who still stood, in words."""
    words: str = ""
    """What was put to them. Empty if they broke by themselves."""

    def apply(self, world: AnyWorld) -> None:
        if self.terms in ("bargain", "submit"):
            world.story.note(f"A fight with {self.foes} ended on this: {self.words}")

    def narration(self) -> Iterator[NarrationFact]:
        fact = {
            "surrender": f"The fight ends in the surrender of {self.foes}, alive.",
            "leave": f"The fight ends with the retreat of {self.foes}, alive.",
            "bargain": f"The offer is accepted by {self.foes}, and the fight ends.",
            "submit": f"The party gives itself up to {self.foes}, and the fight ends.",
        }
        traits = ("asked",) if self.words else ("unasked",)
        yield NarrationFact(
            f"terms_{self.terms}", fact[self.terms], {"foe": self.foes}, traits=traits
        )


@record
class PrisonerTaken(Event):
    type = "prisoner_taken"
    name: str
    kind: str
    pronoun: str
    awake: bool

    def lines(self) -> Iterator[Line]:
        yield Line("=>", f"Prisoner: {self.name}, who can be questioned")

    def narration(self) -> Iterator[NarrationFact]:
        yield NarrationFact(
            "prisoner",
            f"{self.name} is the party's prisoner, and is holding something back.",
            {"name": self.name, "captive": the(self.kind)},
            traits=("awake" if self.awake else "stunned",),
            pronouns={self.name: self.pronoun},
        )
