"""What an action has to work with: the story's tables, the rule set, and the table's own ways."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from oracle.engine.action import Action, Pen
from oracle.engine.changes import Change, Outcome
from oracle.engine.dice import Stream
from oracle.engine.entities import Person
from oracle.engine.errors import Refusal
from oracle.engine.events import FightEnded, Offered, Rested, Tried
from oracle.engine.foes import unnumbered
from oracle.engine.names import capital
from oracle.engine.reading import Effort
from oracle.engine.record import record
from oracle.engine.ruleset import AnyRuleset, Danger, Shape
from oracle.engine.story_events import Asked, Drew, Happened
from oracle.engine.turn import AnyTurn
from oracle.engine.world import AnyWorld, Character
from oracle.world import ways

_EARSHOT = 25


@record
class Risk:
    """A deed that may fail, with what each result does."""

    who: str
    quote: str
    success: Outcome = Outcome()
    failure: Outcome | None = None
    """With none, the GM names the cost."""
    effort: Effort | None = None
    """How hard it is, if that is settled."""
    to: str = ""
    """The id of the person who is being dealt with."""
    about: str = ""
    """The id of whoever or whatever else it is done to."""
    improvised: bool = False
    """Its stakes are only the GM's reading of the words, so other words may replace them."""
    uncertain: bool = False
    searching: bool = False
    parley: bool = False
    late: bool = False
    """It is one of an author's rolls, which gets there even if it fails."""


class Context(ABC):
    """Play has one kind, and the proof another, in which every roll succeeds."""

    def __init__(self, ruleset: AnyRuleset, tables: Callable[[], Mapping[str, Any]]) -> None:
        self.ruleset = ruleset
        self.tables = tables
        """`rules/story/`, read when first needed, less the rows that the player has ruled out."""
        self.describes = True
        """The engine describes a place on arrival. A model that runs the game does so itself."""

    @property
    def retells(self) -> bool:
        """The GM puts a settled reply in the speaker's own voice."""
        return False

    @abstractmethod
    def roll(self, turn: AnyTurn, risk: Risk) -> bool | None:
        """Rule, roll, and apply that branch. Whether it worked, or None if nothing was tried."""

    @abstractmethod
    def start_fight(self, turn: AnyTurn, danger: Danger, shape: Shape, foe: str) -> None: ...

    def confirm(self, action: Action, reading: str, go: str) -> None:
        """Wait for the player's Enter, if the action was a guess."""
        return

    def warn_of(self, turn: AnyTurn, changes: Sequence[Change]) -> None:
        """If these would leave no way to win, say so first."""
        return

    def hand_over(self, turn: AnyTurn, pen: Pen) -> None:
        """Let the player say."""
        return

    def fixtures_in(self, text: str) -> Sequence[str]:
        """The things that a description names. Only a reader can tell."""
        return ()

    def enlist(self, turn: AnyTurn, person: Person, tag: str = "") -> None:
        raise NotImplementedError

    def sleep(self, turn: AnyTurn) -> None:
        self.ruleset.run(turn, "rest", "night")

    def can_advance(self, character: Character) -> bool:
        return self.ruleset.profile(character).can_advance

    def goes_awry(self, turn: AnyTurn, who: str, other: str) -> bool:
        """Whether the rules turn a dealing with someone into something else."""
        return False

    def tell_so_far(self, turn: AnyTurn) -> None:
        """Put the turn's deeds into words now, since what comes next must be read after them."""
        return

    def passage(self, turn: AnyTurn, text: str) -> None:
        """Prose that is shown word for word, under any GM."""
        if text:
            self.tell_so_far(turn)
            turn.emit(Happened("", text))

    def voice(self, turn: AnyTurn, text: str) -> None:
        """A settled reply. A model that retells says it in the speaker's own voice."""
        if self.retells:
            turn.emit(Happened("", text, follows=True))
        else:
            self.passage(turn, text)

    def rows(self, world: AnyWorld, name: str) -> list[str]:
        """A table's rows. Those of `NAME_fantasy` count only where there is no setting."""
        tables, has_a_setting = self.tables(), world.story.premise or world.story.quest
        rows = tables[name] + ([] if has_a_setting else tables.get(f"{name}_fantasy", []))
        return rows or ["something unforeseen"]

    def suggest(self, world: AnyWorld, picks: Stream, name: str) -> str:
        """A row that has not come up lately."""
        return fresh(world, picks, self.rows(world, name))

    def draw(self, turn: AnyTurn, table: str, /, **words: str) -> str:
        row = draw_from(turn, self.rows(turn.world, table))
        return capital(row.format_map(words)) if words else row

    def tell(self, turn: AnyTurn, table: str, label: str = "", **words: str) -> None:
        """A sentence from a table. Better none than one that was only just heard."""
        heard = turn.world.story.drawn[-_EARSHOT:]
        row = self.draw(turn, table)
        happen(turn, label, "" if row in heard else capital(row.format_map(words)))

    def foes(self, turn: AnyTurn, danger: Danger, shape: Shape, name: str = "") -> str:
        """Foes that fit the setting: the bestiary's serve only where there is no premise."""
        if not name and (turn.world.story.premise or turn.picks.roll(3) == 1):
            name = self.draw(turn, "foes")
        return self.ruleset.muster(
            ways.with_those_near(turn.world), turn.picks, danger, shape, name
        )

    def offer_fight(self, turn: AnyTurn, foes: str = "") -> str:
        """No fight starts by itself. Returns the foes' names, without their numbers."""
        foes = foes or self.foes(turn, "easy", "few")
        turn.emit(Offered(f"fight {unnumbered(foes)}", f"/fight {foes}"))
        return unnumbered(foes)


def happen(turn: AnyTurn, label: str, text: str = "") -> None:
    follows = any(isinstance(event, Tried | FightEnded | Rested | Asked) for event in turn.events)
    turn.emit(Happened(label, text, follows))


def fresh(world: AnyWorld, picks: Stream, rows: Sequence[str]) -> str:
    drawn = {row: age for age, row in enumerate(world.story.drawn)}
    unused = [row for row in rows if row not in drawn]
    return picks.pick(unused or sorted(rows, key=drawn.__getitem__)[: len(rows) // 2 + 1])


def draw_from(turn: AnyTurn, rows: Sequence[str]) -> str:
    row = fresh(turn.world, turn.picks, rows)
    turn.emit(Drew(row))
    return row


def check_peace(turn: AnyTurn, doing: str, anyone_up: bool = True) -> None:
    if turn.world.fight:
        raise Refusal(f"Nobody can {doing} during a fight. /flee or /end gets out of it.")
    if anyone_up:
        turn.world.lead()
