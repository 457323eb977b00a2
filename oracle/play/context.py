"""What a step's handler has to work with: the session, the GM, the player and the output."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from copy import copy
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from oracle.actions.context import Risk
from oracle.engine.action import Action, Pen
from oracle.engine.changes import Change
from oracle.engine.dice import RealDice, Stream
from oracle.engine.entities import Person
from oracle.engine.events import Event, Offered
from oracle.engine.question import P, Question
from oracle.engine.ruleset import AnyRuleset, Danger, Shape
from oracle.engine.story_events import Entered, Happened, Queried, Told
from oracle.engine.telling import LATE, SHOWN, NarrationFact, Telling, printable
from oracle.engine.turn import AnyTurn, Command, Turn
from oracle.engine.world import AnyWorld
from oracle.gm.house.gm import HouseGM
from oracle.gm.house.veils import filtered
from oracle.gm.protocol import GM, Answer, Brief, NarrationPreferences
from oracle.interpret import fixtures
from oracle.interpret.scene import Scene
from oracle.play import briefing, recruiting, rolls
from oracle.play.memory import Memory
from oracle.play.prompts import REREAD, Cancelled, Card, Misread, Part, Value
from oracle.play.replay import Replay
from oracle.play.report import Report
from oracle.play.screen import OutputKind, Screen, Shown
from oracle.shipped import read_folder
from oracle.store.history import Counts, Played
from oracle.store.session import Session
from oracle.story.adventure import bending

if TYPE_CHECKING:
    from oracle.play.lead import Lead
    from oracle.store.tables.library import TableLibrary


def facts_to_tell(
    ruleset: AnyRuleset, world: AnyWorld, events: Sequence[Event]
) -> tuple[NarrationFact, ...]:
    """Since the last telling. An author's roll that fails is told as done late, and only so."""
    told = [at for at, event in enumerate(events) if isinstance(event, Told)]
    facts: list[NarrationFact] = []
    for fact in ruleset.narration(world, events[told[-1] + 1 :] if told else events):
        facts = [f for f in facts if f.worked is not False] if fact.kind == LATE else [*facts, fact]
    return tuple(facts)


def _asked_in(events: Sequence[Event]) -> Queried | None:
    """Nobody's reply is waited for once the party has walked away from them, or drawn on them."""
    has_left = False
    for event in reversed(events):
        has_left |= isinstance(event, Entered) or event.type == "fight_began"
        if isinstance(event, Queried) and not (has_left and event.pen and event.pen.speaker):
            return event
    return None


class PlayContext(rolls.Table):
    def __init__(
        self,
        session: Session,
        gm: GM,
        preferences: NarrationPreferences,
        screen: Screen,
        content: Sequence[Path] = (),
        ask_dice: bool = False,
    ) -> None:
        super().__init__(
            session.ruleset, cache(lambda: filtered(read_folder("story"), preferences))
        )
        self.session, self.gm, self.screen = session, gm, screen
        self.preferences = preferences
        self.has_model = not isinstance(gm, HouseGM)
        self.house_gm = HouseGM(preferences) if self.has_model else gm
        self.passes_on: Callable[[Question[Any] | None], bool] = lambda question: False
        """Whether the GM leaves a question, or with None the telling, to the house GM."""
        self.lead: Lead | None = None
        """A GM that can run the whole game."""
        self.is_led = False
        """The line in hand is the lead's. If that fails, the house GM plays it alone."""
        self.tells: Callable[[Played], None] | None = None
        """How the turn is told once it is saved, while the lead has it in hand."""
        self.memory = Memory(session.history, session.cache)
        self.groups: dict[str, list[Command]] = {}
        """The slash commands, by their heading in `/help`."""
        self.faces: list[str] = []
        self.ask_dice = ask_dice
        self.over = False
        self.line_was_open = False
        """The line in hand was typed over a paused one, which is what `/undo` then takes back."""
        self.player = Replay()
        self.asked = _asked_in(session.history.turns[-1].events) if session.history.turns else None
        """The house GM's open question, until the next line."""
        self.was_asked: Queried | None = None
        """The question that was open when the line in hand was typed."""
        self.output: list[Shown] = []
        self.reports: list[Report] = []
        self._delivered = 0
        self.content = content
        self._dice = self._house = Stream(session.seed, "house")

    @property
    def retells(self) -> bool:
        return bool(self.tells) if self.is_led else self.gm.retells

    @property
    def world(self) -> AnyWorld:
        """As the last saved turn left it."""
        return self.session.history.world

    @cached_property
    def commands(self) -> dict[str, Command]:
        return {command.name: command for group in self.groups.values() for command in group}

    @property
    def offers(self) -> list[Offered]:
        return self.session.history.offers

    @cached_property
    def library(self) -> "TableLibrary":
        from oracle.store.tables.library import TableLibrary

        return TableLibrary(self.content)

    def begin_line(self, player: Replay) -> None:
        self.player, self._delivered = player, 0
        self.is_led = bool(self.lead and self.lead.is_ready)
        if self.lead:
            self.lead.begin_line()

    def begin_run(self) -> AnyTurn:
        """A fresh fork, on which the line is played from its start."""
        self.player.rewind()
        self.output, self.reports = [], []
        self.describes, self.tells = True, None
        return self.new_turn()

    def new_turn(self) -> AnyTurn:
        seed, (dice, picks, house) = self.session.seed, self.session.history.counts
        self._dice, self._house = Stream(seed, "dice", dice), Stream(seed, "house", house)
        return Turn(
            self.world.fork(),
            RealDice(self.faces, self._dice, self.player.face if self.ask_dice else None),
            Stream(seed, "picks", picks),
            gm=lambda question, world: self.propose(question, world).proposal,
            player=self.player,
            offers=self.offers,
        )

    def trial(self, turn: AnyTurn) -> AnyTurn:
        """A turn that goes on from this one, and is never kept."""
        dice = RealDice(self.faces, copy(self._dice))
        return Turn(turn.world.fork(), dice, copy(turn.picks), turn.gm, turn.player)

    def passage(self, turn: AnyTurn, text: str) -> None:
        """A model that runs the game tells it, since the player may have got there another way."""
        if self.tells and not self.describes and text:
            turn.emit(Happened("", text, follows=True))
        else:
            super().passage(turn, text)

    def tell_so_far(self, turn: AnyTurn) -> None:
        if self.tells:
            return
        untold = facts_to_tell(self.ruleset, turn.world, turn.events)
        if facts := tuple(fact for fact in untold if fact.kind != SHOWN):
            picks = turn.picks.branch(f"told/{len(turn.events)}")
            brief = briefing.light_brief(self.session.history, picks)
            turn.emit(Told(" ".join(self.house_gm.narrate(Telling(facts), brief))))

    @property
    def dice_rolled(self) -> int:
        """In the whole session, with the line in hand."""
        return self._dice.count

    def counts(self, turn: AnyTurn) -> Counts:
        return self._dice.count, turn.picks.count, self._house.count

    def scene(self, turn: AnyTurn) -> Scene:
        return Scene(turn.world, self.ruleset, self.tables, turn.offers)

    def fixtures_in(self, text: str) -> Sequence[str]:
        return list(fixtures.named_in(text))

    def note_what_is_asked(self, events: Sequence[Event]) -> None:
        self.asked = _asked_in(events)

    def card(self, action: Action, reading: str, go: str, *parts: Part) -> Value:
        """Raises Misread or Cancelled."""
        if self.player.attended or not self.tells:
            self.show("ruling", f"Read as {reading}")
        reply: Value = self.player.ask(Card(reading, go, action.who, action.quote, parts=parts))
        if reply == REREAD:
            raise Misread
        return reply

    def confirm(self, action: Action, reading: str, go: str) -> None:
        if action.guessed:
            self.card(action, reading, go)

    def warn_of(self, turn: AnyTurn, changes: Sequence[Change]) -> None:
        if not (turn.world.story.questing and bending.would_strand(turn.world, changes)):
            return
        warning = "After this there may be no way left to win the adventure."
        if not self.player.attended:
            self.show("notice", f"{warning} /undo takes it back.")
        elif not self.player.choose(f"{warning} Do it?", ("no, leave it", "yes, do it")):
            raise Cancelled

    def hand_over(self, turn: AnyTurn, pen: Pen) -> None:
        text = f"{pen.lead} {pen.question}".strip()
        turn.emit(Queried("pen", text, (pen.suggestion,) if pen.suggestion else (), pen=pen))

    def roll(self, turn: AnyTurn, risk: Risk) -> bool | None:
        return rolls.roll(self, turn, risk)

    def start_fight(self, turn: AnyTurn, danger: Danger, shape: Shape, foe: str) -> None:
        self.ruleset.run(turn, "fight", self.foes(turn, danger, shape, foe))

    def enlist(self, turn: AnyTurn, person: Person, tag: str = "") -> None:
        recruiting.recruit(self.ruleset, turn, person, tag)

    def goes_awry(self, turn: AnyTurn, who: str, other: str) -> bool:
        return self.ruleset.dealing(turn, turn.world.named(who), other)

    def propose(self, question: Question[P], world: AnyWorld, house: bool = False) -> Answer[P]:
        """With `house`, there is too little left to decide to wait for a model."""

        def ask() -> tuple[Answer[P], int]:
            if house or (self.is_led and not self.tells):
                light = briefing.light_brief(self.session.history, self._house)
                return HouseGM().propose(question, light), self._house.count
            about, is_light = " ".join(question.about.values()), self.passes_on(question)
            brief = self.brief(world, about, self._house, is_light=is_light)
            with self.thinking():
                return self.gm.propose(question, brief), self._house.count

        answer, self._house.count = self.player.once(ask)
        return answer

    def brief(
        self, world: AnyWorld, about: str, picks: Stream, skip: int = 0, is_light: bool = False
    ) -> Brief:
        light = briefing.light_brief(self.session.history, picks)
        if is_light or not self.has_model:
            return light
        return briefing.full_brief(light, self.ruleset, world, self.memory, about, skip)

    def thinking(self) -> AbstractContextManager[object]:
        return self.screen.waiting() if self.has_model else nullcontext()

    def show(self, kind: OutputKind, text: str) -> None:
        self.output.append(Shown(kind, printable(text)))
        # What an earlier run of this line showed is not shown again.
        if len(self.output) > self._delivered:
            self._delivered += 1
            self.screen.show(*self.output[-1])

    def strike(self, why: str) -> None:
        """Take back the prose that has been shown."""
        self.output = [shown for shown in self.output if shown.kind != "prose"]
        self._delivered = len(self.output)
        self.show("struck", why)

    def show_all(self, kind: OutputKind, lines: Iterable[str]) -> None:
        for line in lines:
            self.show(kind, line)

    def show_gm_notices(self) -> None:
        self.show_all("notice", self.player.once(self.gm.notices))
