"""Actions, and what happens to foes and to the fight."""

from collections.abc import Iterator
from typing import Literal

from oracle.engine.events import Event
from oracle.engine.names import counted, the
from oracle.engine.record import record
from oracle.engine.telling import Line
from oracle.engine.world import fight_of
from oracle.rulesets.fighting_dice.rulebook import Nature
from oracle.rulesets.fighting_dice.state import Feat, Fight, Foes, Hold, State


def fells(nature: Nature) -> str:
    verbs = {"mind": "banishes", "death": "sends away", "tide": "turns back"}
    return verbs.get(nature, "takes down")


@record
class FightBegan(Event):
    type = "fight_began"

    def apply(self, world: State) -> None:
        world.fight = Fight()


@record
class FoesArrived(Event):
    type = "foes_arrived"
    kind: str
    count: int
    hd: int
    damage: str
    nature: Nature

    def apply(self, world: State) -> None:
        foes = fight_of(world).foes.setdefault(self.kind, Foes(self.hd, self.damage, self.nature))
        foes.standing += self.count

    def lines(self) -> Iterator[Line]:
        nature = "" if self.nature == "mundane" else f", {self.nature}"
        numbers = f"HD {self.hd}, damage {self.damage}{nature}"
        yield Line("->", f"Fighting {counted(self.kind, self.count)} ({numbers})")


@record
class FoesFell(Event):
    type = "foes_fell"
    by: str
    how: Literal["action", "takedown", "override"]
    kind: str
    nature: Nature
    count: int
    left: int
    alive: bool = False
    """They are only knocked out."""

    def apply(self, world: State) -> None:
        foes = fight_of(world).foes[self.kind]
        foes.standing, foes.blinded = self.left, False
        foes.fallen += self.count * (self.how != "override")
        foes.stunned += self.count * self.alive

    def lines(self) -> Iterator[Line]:
        left = f" ({self.left} left)" if self.left else ""
        foes = counted(self.kind, self.count) if self.left or self.count > 1 else the(self.kind)
        if self.how == "override":
            yield Line("=>", f"Out of the fight: {foes}{left}")
        else:
            start = "Takedown: " * (self.how == "takedown")
            verb = "knocks out" if self.alive else fells(self.nature)
            yield Line("=>", f"{start}{self.by} {verb} {foes}{left}")


@record
class BloodSprayed(Event):
    type = "blood_sprayed"
    face: int
    kind: str
    """Who is blinded too, if anyone."""

    def apply(self, world: State) -> None:
        if self.kind:
            fight_of(world).foes[self.kind].blinded = True

    def lines(self) -> Iterator[Line]:
        result = f"{counted(self.kind, 1)} is blinded too" if self.kind else "no foe is caught"
        yield Line("d:", f"the spray, d6 {self.face} -> {result}")


@record
class Acted(Event):
    type = "acted"
    feat: Feat
    foe: str
    """The kind that answers it, if there is a fight."""
    face: int | None = None
    needs: int | None = None
    weapon: str | None = None
    equipped: bool = True
    ends: bool = False

    def apply(self, world: State) -> None:
        if world.fight:
            world.fight.feats.append(self.feat)

    def lines(self) -> Iterator[Line]:
        result = "it works" if self.feat.worked else "it does not work"
        if self.face is not None:
            yield Line("d:", f"risky, d6 {self.face} vs {self.needs}+ -> {result}")
        elif self.foe or not self.feat.worked:
            yield Line("->", f"No roll: {result}")


@record
class Covered(Event):
    """A failure that costs nothing, since every foe is held."""

    type = "covered"
    who: str

    def lines(self) -> Iterator[Line]:
        yield Line("->", f"The line holds: no foe reaches {self.who}")


@record
class HoldChanged(Event):
    type = "hold_changed"
    who: str
    hold: Hold
    began: bool = False

    def apply(self, world: State) -> None:
        fight_of(world).holds[self.who] = self.hold

    def lines(self) -> Iterator[Line]:
        foes, actions = self.hold.foes, self.hold.actions
        if self.began:
            span = "action" if actions == 1 else f"{actions} actions"
            held = f"{foes} foe{'s' * (foes != 1)}"
            yield Line("=>", f"{self.who} holds up to {held} for the party's next {span}")
        elif not actions:
            yield Line("=>", f"The line gives way. {self.who} may still flee at no risk")


@record
class FlightBegan(Event):
    type = "flight_began"
    at_risk: dict[str, bool]

    def apply(self, world: State) -> None:
        fight_of(world).fleeing = dict(self.at_risk)


@record
class Ran(Event):
    type = "ran"
    who: str
    foe: str
    clean: bool = True
    face: int | None = None
    needs: int | None = None

    def apply(self, world: State) -> None:
        (fight_of(world).fleeing or {}).pop(self.who)

    def lines(self) -> Iterator[Line]:
        if self.face is None:
            yield Line("->", f"{self.who} breaks away at no risk")
        else:
            result = "clean away" if self.clean else "caught on the way"
            yield Line("d:", f"{self.who} runs, d6 {self.face} vs {self.needs}+ -> {result}")
