"""A third rule set: 2d6 against a bar. Its rulings share no field's name with the shipped ones."""

from dataclasses import dataclass

from oracle.engine import shared_rules
from oracle.engine.errors import Refusal
from oracle.engine.events import Event, FightEnded
from oracle.engine.foes import parse_foes
from oracle.engine.names import match, singular
from oracle.engine.question import NONE, Field, Question
from oracle.engine.ruleset import Gauge, Ruleset, Status
from oracle.engine.ruling import REASON, Preview, Ruling
from oracle.engine.telling import Line, NarrationFact
from oracle.engine.turn import Command
from oracle.engine.world import Character


@dataclass(slots=True, kw_only=True)
class Toy(Character):
    manners: list[str]
    hearts: int

    @property
    def down(self):
        return not self.hearts


class ToyRuling(Ruling):
    manner: str | None = None
    mark: str | None = None
    bar: str


@dataclass(frozen=True, slots=True)
class Joined(Event):
    type = "joined"
    name: str
    manners: tuple[str, ...]
    hearts: int
    gear: tuple[str, ...]

    def apply(self, world):
        own = {"manners": list(self.manners), "gear": list(self.gear)}
        world.party.append(Toy(name=self.name, hearts=self.hearts, **own))


@dataclass(frozen=True, slots=True)
class Faced(Event):
    type = "faced"
    foes: dict[str, int]

    def apply(self, world):
        world.fight = dict(self.foes)


@dataclass(frozen=True, slots=True)
class Thrown(Event):
    type = "thrown"
    who: str
    total: int
    worked: bool
    hearts: int
    felled: tuple[str, ...]

    def apply(self, world):
        world.named(self.who).hearts = self.hearts
        for kind in self.felled:
            world.fight[kind] -= 1

    def lines(self):
        yield Line("d:", f"2d6 makes {self.total}")

    def narration(self):
        told = f"{self.who} {'manages it' if self.worked else 'fails'}."
        yield NarrationFact("toy", told, hurt=self.felled, fell=self.felled, worked=self.worked)


class ToyRules(Ruleset):
    name = "toy"
    events = {kind.type: kind for kind in (Joined, Faced, Thrown)}  # noqa: RUF012
    builder_flags = {}  # noqa: RUF012
    act_usage = "/act WHO low|high"

    def character(self, sheet):
        own = {"manners": list(sheet.get("manners", ())), "gear": list(sheet.get("gear", ()))}
        return Toy(name=sheet["name"], hearts=self.data["hearts"], **own), []

    def build(self, player, given):
        return {"name": player.write("Name?", "Pip")}

    def join(self, turn, toy):
        turn.emit(Joined(toy.name, tuple(toy.manners), toy.hearts, tuple(toy.gear)))

    def tags(self, toy):
        return tuple(toy.manners)

    def commands(self):
        def fight(turn, text):
            turn.emit(Faced({singular(g.name): int(g.count) for g in parse_foes(text)}))

        def unchanging(turn, text):
            raise Refusal("Toys never change.")

        return [
            Command("/fight FOES", "Fight.", fight),
            Command("/flee", "Flee.", lambda turn, _: turn.emit(FightEnded("flight"))),
            Command("/end", "Stop.", lambda turn, why: turn.emit(FightEnded("ended", (), why))),
            Command("/rest", "Rest.", shared_rules.begin_rest),
            Command("/advance", "Nothing.", unchanging),
            Command("/set", "Nothing.", unchanging),
        ]

    def ruling(self, world, deed, reading):
        def menu(*options):
            return dict.fromkeys(options, "")

        fields = (
            Field("manner", "How it is done", menu(*deed.tags, NONE), True, role="approach"),
            Field("mark", "At whom", menu(*deed.foes, NONE), True, role="target"),
            Field("bar", "How hard it is", menu(*self.data["bars"]), key="b", role="difficulty"),
        )

        def check(ruling):
            for part in fields:
                match(getattr(ruling, part.name) or NONE, part.options, part.name)
            return ruling

        def guess(read, picks):
            bar = "high" if reading.effort == "hard" else "low"
            yield ToyRuling(manner=reading.tag, mark=reading.foe, bar=bar)

        about = {"actor": deed.actor, "text": deed.text}
        return Question("toy/ruling", ToyRuling, (*fields, REASON), check, guess, about)

    def own_ruling(self, world, actor, words):
        return ToyRuling(bar=match(" ".join(words), self.data["bars"], "bar"))

    def recheck(self, world, actor, ruling):
        return ToyRuling(**ruling)

    def _needs(self, ruling):
        return self.data["bars"][ruling.bar] - bool(ruling.manner)

    def preview(self, world, actor, ruling):
        ways = sum(a + b >= self._needs(ruling) for a in range(1, 7) for b in range(1, 7))
        keys = ruling.model_dump(include={"manner", "mark", "bar"})
        return Preview(f"A {ruling.bar} bar", ways / 36, "", keys)

    def act(self, turn, actor, ruling):
        total = turn.dice.roll(6, "the first die") + turn.dice.roll(6, "the second")
        worked, fight = total >= self._needs(ruling), turn.world.fight
        felled = (ruling.mark,) if worked and ruling.mark in self.foes(turn.world) else ()
        hearts = actor.hearts - bool(fight and not worked)
        turn.emit(Thrown(actor.name, total, worked, hearts, felled))
        if fight and not (self.foes(turn.world) and turn.world.up):
            turn.emit(FightEnded("victory" if turn.world.up else "defeat"))
        return worked

    def foes(self, world):
        return {kind: count for kind, count in (world.fight or {}).items() if count}

    def bestiary(self, world):
        return ["rat", "toad"]

    def muster(self, world, picks, danger, shape, foe=""):
        return f"2 {foe or 'rats'}"

    def state(self, world):
        foes = [{"name": kind, "standing": count} for kind, count in self.foes(world).items()]
        party = list(map(self.sheet, world.party))
        return {"party": party, "foes": foes, "fight": {"round": 0} if world.fight else None}

    def sheet(self, toy):
        return {"name": toy.name, "hearts": toy.hearts, "gear": list(toy.gear)}

    def sheet_line(self, toy):
        return f"{toy.hearts} hearts"

    def status(self, world):
        return Status(tuple(Gauge(t.name, t.hearts, self.data["hearts"]) for t in world.party))

    def portrait(self, toy):
        return ", ".join(toy.manners)

    def situation(self, world):
        return [f"Foes: {', '.join(self.foes(world))}."] if world.fight else []

    def wounded(self, world):
        return [toy.name for toy in world.party if toy.hearts < self.data["hearts"]]


RULESET = ToyRules
