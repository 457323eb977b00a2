"""What a step's handler has to work with: the session, the GM, the player and the output."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from copy import copy
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from oracle.engine.clauses import Clause, Situation
from oracle.engine.dice import RealDice, Stream
from oracle.engine.events import Event, Offered
from oracle.engine.question import P, Question
from oracle.engine.story_events import Told
from oracle.engine.telling import SHOWN, Telling, printable
from oracle.engine.turn import AnyTurn, Command, Turn
from oracle.engine.world import AnyWorld
from oracle.gm.house.gm import HouseGM
from oracle.gm.house.veils import filtered
from oracle.gm.protocol import GM, Answer, Brief, NarrationPreferences, Scene
from oracle.play import briefing
from oracle.play.allowance import Allowance
from oracle.play.memory import Memory
from oracle.play.replay import Replay
from oracle.play.report import Report
from oracle.play.screen import OutputKind, Screen, Shown
from oracle.shipped import read_folder
from oracle.store.history import Counts
from oracle.store.session import Session
from oracle.story import delves
from oracle.story.context import StoryContext

if TYPE_CHECKING:
    from oracle.store.tables.library import TableLibrary


def since_the_last_telling(events: Sequence[Event]) -> Sequence[Event]:
    told = [at for at, event in enumerate(events) if isinstance(event, Told)]
    return events[told[-1] + 1 :] if told else events


class PlayContext(StoryContext):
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
        self.retells = gm.retells
        self._house_gm = HouseGM(preferences) if self.has_model else gm
        self.memory = Memory(session.history)
        self.groups: dict[str, list[Command]] = {}
        """The slash commands, by their heading in `/help`."""
        self.faces: list[str] = []
        self.ask_dice = ask_dice
        self.over = False
        self.line_was_open = False
        """The line in hand was typed over a paused one, which is what `/undo` then takes back."""
        self.player = Replay()
        self._allowance = Allowance()
        self.output: list[Shown] = []
        self.reports: list[Report] = []
        self._delivered = 0
        self.content = content
        self._dice = self._house = Stream(session.seed, "house")

    @property
    def world(self) -> AnyWorld:
        """As the last saved turn left it."""
        return self.session.history.world

    @cached_property
    def commands(self) -> dict[str, Command]:
        return {command.name: command for group in self.groups.values() for command in group}

    @property
    def offers(self) -> list[Offered]:
        delve = None if self.world.fight else self.world.story.delving
        return self.session.history.offers or (delves.ways_on(delve) if delve else [])

    @cached_property
    def library(self) -> "TableLibrary":
        from oracle.store.tables.library import TableLibrary

        return TableLibrary(self.content)

    def begin_line(self, player: Replay) -> None:
        self.player, self._delivered, self._allowance = player, 0, Allowance()

    def begin_run(self) -> AnyTurn:
        """A fresh fork, on which the line is played from its start."""
        self.player.rewind()
        self.output, self.reports = [], []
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

    def tell_so_far(self, turn: AnyTurn) -> None:
        untold = self.ruleset.narration(turn.world, since_the_last_telling(turn.events))
        if facts := tuple(fact for fact in untold if fact.kind != SHOWN):
            picks = turn.picks.branch(f"told/{len(turn.events)}")
            brief = briefing.light_brief(self.session.history, picks)
            turn.emit(Told(" ".join(self._house_gm.narrate(Telling(facts), brief))))

    def counts(self, turn: AnyTurn) -> Counts:
        return self._dice.count, turn.picks.count, self._house.count

    def read(
        self,
        line: str,
        situation: Situation,
        scene: Scene,
        house: list[Clause],
        ruling: Question[Any] | None = None,
    ) -> list[Clause]:
        """The GM's reading, or else `house`. It is asked once, however often the line pauses."""

        def ask() -> list[Clause]:
            brief = self.brief(self.world, line, copy(self._house))
            with self.thinking():
                clauses = self.gm.read(line, situation, scene, brief, ruling) or house
            self._allowance = Allowance.of(clauses, situation)
            return clauses

        return self.player.once(ask)

    def propose(self, question: Question[P], world: AnyWorld, house: bool = False) -> Answer[P]:
        """With `house`, there is too little left to decide to wait for a model."""

        def ask() -> tuple[Answer[P], int]:
            if house:
                light = briefing.light_brief(self.session.history, self._house)
                return HouseGM().propose(question, light), self._house.count
            brief = self.brief(world, " ".join(question.about.values()), self._house)
            gm = self.gm if self._allowance.spend(question.topic) else self._house_gm
            with self.thinking():
                return gm.propose(question, brief), self._house.count

        answer, self._house.count = self.player.once(ask)
        return answer

    def brief(self, world: AnyWorld, about: str, picks: Stream, skip: int = 0) -> Brief:
        light = briefing.light_brief(self.session.history, picks)
        if not self.has_model:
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

    def show_all(self, kind: OutputKind, lines: Iterable[str]) -> None:
        for line in lines:
            self.show(kind, line)

    def show_gm_notices(self) -> None:
        self.show_all("notice", self.player.once(self.gm.notices))
