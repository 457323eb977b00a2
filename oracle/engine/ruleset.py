"""The one protocol through which a rule set is reached."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, fields
from functools import cache
from pkgutil import resolve_name
from typing import Any, ClassVar, Generic, Literal, TypeVar

from oracle.engine.arena_events import Marked
from oracle.engine.dice import Stream
from oracle.engine.errors import Refusal
from oracle.engine.events import Event, Offered
from oracle.engine.forms import FormField
from oracle.engine.moves import Move
from oracle.engine.names import listed, match, roughly, the
from oracle.engine.question import Question
from oracle.engine.reading import Deed, Reader, Reading
from oracle.engine.record import record
from oracle.engine.ruling import Preview, Ruling
from oracle.engine.telling import Line, NarrationFact
from oracle.engine.turn import Command, Player, Turn
from oracle.engine.world import AnyWorld, C, Character, World

R = TypeVar("R", bound=Ruling)
Danger = Literal["easy", "fair", "deadly"]
Shape = Literal["many", "few", "one"]


@record
class Gauge:
    """One row of the status: a name, a bar of `now` out of `most`, and a note."""

    name: str
    now: float
    most: float
    note: str = ""


@record
class Status:
    party: tuple[Gauge, ...]
    foes: tuple[Gauge, ...] = ()
    notes: tuple[str, ...] = ()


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
    """Nine methods are abstract. The rest have defaults that serve a simple game."""

    name: ClassVar[str]
    events: ClassVar[Mapping[str, type[Event]]]
    world_type: ClassVar[Any] = None
    """`World[character, fight, kind of foe]`. With it, a long session opens from a checkpoint."""
    builder_flags: ClassVar[Mapping[str, str]] = {"name": "The character's name"}
    """The flags of `oracle new`, without dashes, each with its help."""

    def __init__(self, data: dict[str, Any]) -> None:
        """Validate `data`, the merged rules files. It is embedded in the log as it is."""
        self.data = data

    # Characters

    @abstractmethod
    def character(self, sheet: Mapping[str, Any]) -> tuple[C, list[str]]:
        """The character on a party file's sheet, and any warnings."""

    def build(self, player: Player, given: Mapping[str, Sequence[str]]) -> dict[str, Any]:
        """A new sheet, from `builder_flags` and then from questions."""
        return {"name": given["name"][-1] if given.get("name") else player.write("Name?")}

    def form(self, sheet: Mapping[str, Any]) -> Iterator[FormField]:
        """A sheet's fields for the browser's builder, besides name, pronouns, about and gear."""
        yield from ()

    def stat_blocks(self, text: str) -> tuple[dict[str, Any], list[str]]:
        """Pasted characters and foes in the shape of a TOML file, and any warnings."""
        return {}, []

    def party_warnings(self, party: Sequence[C]) -> list[str]:
        """Doubts about the party as a whole, such as an ability that needs an ally."""
        return []

    def house_choices(self, player: Player, party: Sequence[C]) -> dict[str, str]:
        """House switches that a new game asks about."""
        return {}

    @abstractmethod
    def join(self, turn: Turn[Any], character: C) -> None: ...

    def recruit_flags(self, calling: str) -> dict[str, list[str]]:
        """The builder's flags for someone who joins from the story, with this calling."""
        return {}

    def can_advance(self, character: C) -> bool:
        return True

    def tags(self, character: C) -> tuple[str, ...]:
        return ()

    # Play

    @abstractmethod
    def commands(self) -> Sequence[Command]:
        """They include `fight`, `flee`, `end`, `rest`, `advance` and `set`."""

    def run(self, turn: Turn[Any], name: str, arguments: str = "") -> None:
        """Play one of `commands`."""
        next(command for command in self.commands() if command.name == name).run(turn, arguments)

    def start_fight(self, turn: Turn[Any], foes: str) -> None:
        self.run(turn, "fight", foes)

    def heal(self, turn: Turn[Any], character: C) -> None:
        """A potion or the like. Nobody rolls to drink it."""
        return

    def harm(self, turn: Turn[Any], character: C, size: Literal["light", "grave"]) -> None:
        """A hurt outside a fight, which the rules make a number."""
        raise Refusal(f"The {self.name} rules have no harm outside a fight.")

    @abstractmethod
    def ruling(self, world: World[C, Any, Any], deed: Deed, reading: Reading) -> Question[R]:
        """The legal rulings on a deed. Refuses if the character cannot act."""

    act_usage: ClassVar[str] = "/act WHO CHOICE..."

    def own_ruling(self, world: World[C, Any, Any], actor: C, words: Sequence[str]) -> R:
        """The checked ruling in the words after `/act WHO`: each is one of a field's options."""
        question = self._bare_question(world, actor)
        options = {option: part.name for part in question.fields for option in part.options}
        chosen = (match(word, options, "choice") for word in words)
        return question.accept({options[option]: option for option in chosen})

    def recheck(self, world: World[C, Any, Any], actor: C, ruling: Mapping[str, Any]) -> R:
        """An earlier ruling, checked against the present state for `/again`."""
        return self._bare_question(world, actor).accept(ruling)

    def _bare_question(self, world: World[C, Any, Any], actor: C) -> Question[R]:
        return self.ruling(world, deed_of(self, world, actor, ""), Reading(("other",)))

    @abstractmethod
    def preview(self, world: World[C, Any, Any], actor: C, ruling: R) -> Preview: ...

    @abstractmethod
    def act(self, turn: Turn[Any], actor: C, ruling: R) -> bool | None:
        """Roll and apply a checked ruling: whether it worked, or None if nothing was tried."""

    def command_for(self, world: World[C, Any, Any], deed: Deed) -> Offered | None:
        """The command that these plain words mean under this rule set, if any."""
        return None

    def waiting(self, world: World[C, Any, Any]) -> Waiting | None:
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

    def on_enter(self, world: World[C, Any, Any]) -> tuple[str, str] | None:
        """In a fight: the command that Enter alone plays, and what to confirm first, if any."""
        return None

    # Foes

    @abstractmethod
    def foes(self, world: World[C, Any, Any]) -> dict[str, int]:
        """How many of each kind stand."""

    def has_a_body(self, world: World[C, Any, Any], kind: str) -> bool:
        """A fight with a nightmare or a prejudice has no furniture, and speech is a deed in it."""
        return True

    def bestiary(self, world: World[C, Any, Any]) -> list[str]:
        return list(dict.fromkeys([*self.data.get("foes", ()), *world.kinds]))

    @abstractmethod
    def muster(
        self, world: World[C, Any, Any], picks: Stream, danger: Danger, shape: Shape, foe: str = ""
    ) -> str:
        """Foes sized to the party, as `/fight` reads them. `foe` need not be in the bestiary."""

    def odds(self, world: World[C, Any, Any], seed: int) -> list[Forecast]:
        raise Refusal(f"Odds belong to the fray rules; this game plays {self.name}.")

    # Telling

    @abstractmethod
    def status(self, world: World[C, Any, Any]) -> Status:
        """Each gauge of the party is named for its character."""

    def state(self, world: World[C, Any, Any]) -> dict[str, Any]:
        """`party`, `foes` and `fight`, for `--json`."""
        foes = [{"name": kind.lower(), "standing": n} for kind, n in self.foes(world).items()]
        party = [self.sheet(character) for character in world.party]
        return {"party": party, "foes": foes, "fight": {"round": 0} if world.fight else None}

    def sheet(self, character: C) -> dict[str, Any]:
        """A character for `oracle check --json`."""
        return asdict(character) | {"down": character.down}

    def sheet_line(self, character: C) -> str:
        """A character's numbers and abilities for the player, without name or gear."""
        shared = {part.name for part in fields(Character)}
        own = ((key, value) for key, value in asdict(character).items() if key not in shared)
        return "; ".join(
            f"{key}: {', '.join(map(str, value)) or 'none' if isinstance(value, list) else value}"
            for key, value in own
        )

    def portrait(self, character: C) -> str:
        """A character's lasting abilities for the GM, with no name, gear or numbers."""
        return f"tags: {listed(self.tags(character)) or 'none'}"

    def situation(self, world: World[C, Any, Any]) -> list[str]:
        """The fight and everyone's health for the GM, with no numbers."""
        foes, hurt = self.foes(world).items(), self.wounded(world)
        return [
            *(f"Fighting: {roughly(kind, count)}." for kind, count in foes),
            *(f"{c.name}: {'down' if c.down else 'hurt'}." for c in world.party if c.name in hurt),
        ]

    def wounded(self, world: World[C, Any, Any]) -> list[str]:
        """The characters and kinds of foe that carry harm."""
        status = self.status(world)
        return [gauge.name for gauge in (*status.party, *status.foes) if gauge.now < gauge.most]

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
    foes, arena = tuple(ruleset.foes(world)), world.arena
    leader = arena.leader_names if arena.band.kind in foes else ()
    return Deed(
        text=text,
        actor=actor.name,
        tags=ruleset.tags(actor),
        gear=tuple(actor.gear),
        allies=tuple(c.name for c in world.party if c is not actor),
        foes=foes,
        aliases=tuple((name, arena.band.kind) for name in leader),
    )
