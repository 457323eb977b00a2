"""The one protocol through which a rule set is reached."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pkgutil import resolve_name
from typing import Any, ClassVar, Generic, Literal, TypeVar, final

from oracle.engine.arena_events import Marked
from oracle.engine.builder import Builder
from oracle.engine.dice import Stream
from oracle.engine.errors import Refusal
from oracle.engine.events import Event, Joined, Offered
from oracle.engine.foes import parse_foes
from oracle.engine.moves import Move
from oracle.engine.names import the
from oracle.engine.question import Question
from oracle.engine.reading import Deed, Reader, Reading
from oracle.engine.record import record
from oracle.engine.ruling import Preview, Ruling
from oracle.engine.telling import Line, NarrationFact
from oracle.engine.turn import Command, Turn
from oracle.engine.views import Profile, View, plain_profile
from oracle.engine.world import AnyWorld, C, World

R = TypeVar("R", bound=Ruling)
Danger = Literal["easy", "fair", "deadly"]
Shape = Literal["many", "few", "one"]


@record
class Waiting:
    """A choice that must be made before the game can go on."""

    prompt: str
    commands: tuple[str, ...]
    """The names of the commands that answer it."""
    choices: Mapping[str, Offered]
    """The answers, by the one key that picks each."""
    usual: str = ""
    """The key that the command's bare name means, as in "I soak it"."""
    who: str = ""
    """The character whom it holds up, if the others may finish what they are doing."""
    slight: Offered | None = None
    """Where little is at stake, the answer that stands if a model's story simply goes on."""


@record
class Forecast:
    label: str
    win: float
    margin: float
    """The 95% half-width of `win`."""
    rounds: float
    down: Mapping[str, float]
    fights: int


class Ruleset(ABC, Generic[C, R]):
    """A game is its eight abstract methods. The hooks after them are for rules that need one."""

    name: ClassVar[str]
    events: ClassVar[Mapping[str, type[Event]]]
    world_type: ClassVar[Any]
    """`World[character, fight, kind of foe]`, which pydantic must be able to write as JSON."""
    act_usage: ClassVar[str] = "/act WHO CHOICE... [FIELD=CHOICE]"
    builder = Builder()

    def __init__(self, data: dict[str, Any]) -> None:
        """Validate `data`, the merged rules files. It is embedded in the log as it is."""
        self.data = data

    @abstractmethod
    def character(self, sheet: Mapping[str, Any]) -> tuple[C, list[str]]:
        """The character on a party file's sheet, and any warnings."""

    @abstractmethod
    def commands(self) -> Sequence[Command]:
        """They include `fight`, `flee`, `end`, `rest`, `advance` and `set`."""

    @abstractmethod
    def ruling(self, world: World[C, Any, Any], deed: Deed, reading: Reading) -> Question[R]:
        """The legal rulings on a deed. Refuses if the character cannot act."""

    @abstractmethod
    def preview(self, world: World[C, Any, Any], actor: C, ruling: R) -> Preview: ...

    @abstractmethod
    def act(self, turn: Turn[Any], actor: C, ruling: R) -> bool | None:
        """Roll and apply a checked ruling: whether it worked, or None if nothing was tried."""

    @abstractmethod
    def foes(self, world: World[C, Any, Any]) -> dict[str, int]:
        """How many of each kind stand, the strongest last."""

    @abstractmethod
    def muster(
        self, world: World[C, Any, Any], picks: Stream, danger: Danger, shape: Shape, foe: str = ""
    ) -> str:
        """Foes sized to the party, as `/fight` reads them. `foe` need not be in the bestiary."""

    @abstractmethod
    def view(self, world: World[C, Any, Any]) -> View: ...

    # Hooks for characters

    def profile(self, character: C) -> Profile:
        return plain_profile(character)

    def join(self, turn: Turn[Any], character: C) -> None:
        turn.emit(Joined(character))

    def heal(self, turn: Turn[Any], character: C) -> None:
        """A potion or the like. Nobody rolls to drink it."""
        return

    def harm(self, turn: Turn[Any], character: C, size: Literal["light", "grave"]) -> None:
        """A hurt outside a fight, which the rules make a number."""
        raise Refusal(f"The {self.name} rules have no harm outside a fight.")

    # Hooks for play

    def command_for(self, world: World[C, Any, Any], deed: Deed) -> Offered | None:
        """The command that these plain words mean under this rule set, if any."""
        return None

    def waiting(self, world: World[C, Any, Any]) -> Waiting | None:
        return None

    def on_enter(self, world: World[C, Any, Any]) -> tuple[str, str] | None:
        """In a fight: the command that Enter alone plays, and what to confirm first, if any."""
        return None

    def dealing(self, turn: Turn[Any], actor: C, other: str) -> bool:
        """Called before a character deals with anyone, who may be nameless.

        True if the rules turned it into something else, so that no talk follows.
        """
        return False

    def settle(self, turn: Turn[Any], day: int) -> None:
        """Called after each line that changed the game, and began on `day`.

        The story may have let days pass, or the party may have lost a member.
        """
        return

    def moves(self, world: World[C, Any, Any], read: Reader) -> Iterator[Move]:
        """All that the rules offer a party with someone standing, for a client to list."""
        if not world.fight:
            yield Move("Rest a while", command="/rest short")
            return
        for foe in map(the, self.foes(world)):
            yield Move(
                f"Attack {foe}", who=world.lead().name, words=f"I attack {foe}", at_hand=True
            )
        yield Move("Flee", command="/flee", at_hand=True)

    def strength(self, world: World[C, Any, Any], picks: Stream, danger: Danger, count: int) -> str:
        """The numbers of each foe in a band of `count`, as they are written after a name."""
        shapes: tuple[Shape, ...] = ("one",) if count == 1 else ("few", "many")
        tries: list[tuple[Danger, Shape]] = [*((danger, s) for s in shapes), ("easy", shapes[-1])]
        for each, shape in tries:
            group = parse_foes(self.muster(world, picks, each, shape, "stranger"))[0]
            if int(group.count) >= count:
                break
        return f" ({', '.join(group.stats)})" if group.stats else ""

    def odds(self, world: World[C, Any, Any], seed: int) -> list[Forecast]:
        raise Refusal(f"Odds belong to the fray rules; this game plays {self.name}.")

    # Hooks for telling

    def account(self, events: Sequence[Event], brief: bool = False) -> Iterator[Line]:
        """A turn's mechanics. `brief` is for beside a model's prose, which tells the details."""
        for event in events:
            if not (brief and isinstance(event, Marked)):
                yield from event.lines()

    def narration(
        self, world: World[C, Any, Any], events: Sequence[Event]
    ) -> Iterator[NarrationFact]:
        """What happened in a turn. `world` is as the turn left it."""
        for event in events:
            yield from event.narration()

    # For the rest of the program

    @final
    def run(self, turn: Turn[Any], name: str, arguments: str = "") -> None:
        """Play one of `commands`."""
        next(command for command in self.commands() if command.name == name).run(turn, arguments)

    @final
    def bestiary(self, world: World[C, Any, Any]) -> list[str]:
        return list(dict.fromkeys([*self.data.get("foes", ()), *world.kinds]))


AnyRuleset = Ruleset[Any, Any]


SHIPPED = {
    "fray": "oracle.rulesets.fray.ruleset:FrayRules",
    "fighting-dice": "oracle.rulesets.fighting_dice.ruleset:FightingDiceRules",
}


@cache
def from_outside() -> dict[str, str]:
    """The rule sets that other packages declare, in the entry point group `oracle.rulesets`."""
    from importlib.metadata import entry_points  # Slow, and most games never need it.

    found = entry_points(group="oracle.rulesets")
    return {point.name: point.value for point in found if point.name not in SHIPPED}


def ruleset_class(name: object) -> type[AnyRuleset]:
    if not (address := SHIPPED.get(str(name)) or from_outside().get(str(name))):
        raise Refusal(f"There is no rule set '{name}'. If a package brought it, install that.")
    try:
        kind = resolve_name(address)
    except (ImportError, AttributeError) as error:
        raise Refusal(f"The rule set '{name}' cannot be loaded: {error}.") from None
    if not (isinstance(kind, type) and issubclass(kind, Ruleset) and kind.name == name):
        raise Refusal(f"{address} is not a Ruleset whose name is '{name}'.")
    return kind


def load(data: dict[str, Any]) -> AnyRuleset:
    """The rule set that `data` names. Raises pydantic's ValidationError if the data is wrong."""
    return ruleset_class(data.get("ruleset"))(data)


def deed_of(ruleset: AnyRuleset, world: AnyWorld, actor: Any, text: str) -> Deed:
    counts, arena = ruleset.foes(world), world.arena
    foes = tuple(counts)
    marked = (mark.on for mark in reversed(arena.marks) if mark.role == "foe")
    last = world.last_tries[actor.name][1].values() if actor.name in world.last_tries else ()
    leader = arena.leader_names if arena.band.kind in foes else ()
    return Deed(
        text=text,
        actor=actor.name,
        tags=actor.tags,
        gear=tuple(actor.gear),
        allies=tuple(c.name for c in world.party if c is not actor),
        foes=foes,
        crowd=max((kind for kind in foes if counts[kind] > 1), key=counts.__getitem__, default=""),
        in_hand=next((kind for kind in (*marked, *last) if kind in foes), ""),
        aliases=tuple((name, arena.band.kind) for name in leader),
    )
