"""The way of a line: read it, rule on it, roll, save, show, narrate."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack, nullcontext
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from oracle.engine import limits
from oracle.engine.dice import RealDice, Stream
from oracle.engine.errors import OracleError, Refusal
from oracle.engine.events import Offered, Tried
from oracle.engine.question import P, Question
from oracle.engine.telling import printable
from oracle.engine.turn import AnyTurn, Turn
from oracle.engine.world import AnyWorld
from oracle.game import action, commands, freeform, narration, plain
from oracle.game.screen import OutputKind, Screen, as_text
from oracle.gm.house.gm import HouseGM
from oracle.gm.house.veils import filtered
from oracle.gm.protocol import GM, Answer, Brief, NarrationPreferences
from oracle.play import briefing, status
from oracle.play.memory import Memory
from oracle.shipped import read_folder
from oracle.store import codec
from oracle.store.session import Session
from oracle.story import aftermath, delves
from oracle.story.context import StoryContext

if TYPE_CHECKING:
    from oracle.store.tables.library import TableLibrary


@dataclass(frozen=True, slots=True)
class Reply:
    """What one line did. A refused one has `ok` false, says why in `error`, and changed nothing."""

    ok: bool
    error: str | None
    text: str
    events: list[dict[str, Any]] = field(default_factory=list)
    state: dict[str, Any] = field(default_factory=dict)


class Game:
    """A session in play. `open_game` makes one; `play`, `state` and `close` are the API."""

    def __init__(
        self,
        session: Session,
        gm: GM,
        preferences: NarrationPreferences,
        screen: Screen,
        content: Sequence[Path] = (),
        ask_dice: bool = False,
    ) -> None:
        self.session, self.ruleset, self.gm, self.screen = session, session.ruleset, gm, screen
        self.has_model = not isinstance(gm, HouseGM)
        self.memory = Memory(session.history)
        tables = cache(lambda: filtered(read_folder("story"), preferences))
        self.stage = StoryContext(
            self.ruleset, tables, self.run, partial(action.by_the_ablest, self)
        )
        self.groups = commands.groups(self)
        self.commands = {c.name: c for group in self.groups.values() for c in group}
        self.faces: list[str] = []
        self.over = self._closed = False
        self.resources = ExitStack()
        self._content, self._ask_dice = content, ask_dice
        self._house = Stream(session.seed, "house")
        self._read: list[tuple[OutputKind, str]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of the session. Every line was saved when it was played."""
        self._closed = True
        self.resources.close()

    @property
    def world(self) -> AnyWorld:
        return self.session.history.world

    @property
    def state(self) -> dict[str, Any]:
        return self.ruleset.state(self.world) | {"story": status.story_json(self.world)}

    @property
    def offers(self) -> list[Offered]:
        delve = None if self.world.fight else self.world.story.delving
        return self.session.history.offers or (delves.ways_on(delve) if delve else [])

    @cached_property
    def library(self) -> "TableLibrary":
        from oracle.store.tables.library import TableLibrary

        return TableLibrary(self._content)

    def play(self, line: str) -> Reply:
        """Play one line. Raises OracleError only if the session cannot be saved."""
        if self._closed:
            raise OracleError("This game is closed. Open it again to play on.")
        line = " ".join(printable(line.encode("utf-8", "replace").decode()).strip().splitlines())
        return self.take_turn(line, lambda turn: self._play_line(turn, line))

    def take_turn(self, text: str, step: Callable[[AnyTurn], object]) -> Reply:
        self._read, error, events = [], None, []
        try:
            events = self._take_turn(text, step)
        except Refusal as refusal:
            error = str(refusal)
        finally:
            for notice in filter(None, (*self.gm.notices(), self.session.settle())):
                self.show("notice", notice)
        return Reply(error is None, error, self._text(error), events, self.state)

    def new_turn(self) -> AnyTurn:
        seed, (dice, picks, house) = self.session.seed, self.session.history.counts
        ask = self.screen.face if self._ask_dice else None
        self._house = Stream(seed, "house", house)
        return Turn(
            self.world.fork(),
            RealDice(self.faces, Stream(seed, "dice", dice), ask),
            Stream(seed, "picks", picks),
            gm=lambda question, world: self.propose(question, world).proposal,
            player=self.screen,
            offers=self.offers,
        )

    def _take_turn(self, text: str, step: Callable[[AnyTurn], object]) -> list[dict[str, Any]]:
        turn, before = self.new_turn(), self.world
        dice = turn.dice
        assert isinstance(dice, RealDice) and isinstance(dice.fallback, Stream)
        step(turn)
        if not turn.events:
            self.show_all("notice", turn.notices)
            return []
        self.ruleset.settle(turn, before.story.day)
        aftermath.follow(self.stage, turn, self.ruleset.foes(before))
        counts = (dice.fallback.count, turn.picks.count, self._house.count)
        played = self.session.commit(text, turn.events, counts, turn.world)
        if dice.rolled:
            self.faces = []
            turn.notices += [f"Spare faces dropped: {' '.join(dice.spare)}."] * bool(dice.spare)

        for line in self.ruleset.account(played.events):
            self.show(line.mark, line.text)
        self.show_all("notice", self.gm.notices())
        narration.narrate(self, played)
        self.show_all("notice", turn.notices)
        acted = any(isinstance(event, Tried) for event in played.events)
        self.show_situation(brief=acted or before.fight == self.world.fight)
        return [codec.public(event) for event in (*played.events, *played.named)]

    def _play_line(self, turn: AnyTurn, line: str) -> None:
        if len(line) > limits.LINE_CHARS:
            raise Refusal(f"A line holds at most {limits.LINE_CHARS:,} characters.")
        line = plain.aside_for(turn.world, line) or line
        waiting = self.ruleset.waiting(turn.world)
        answers = waiting and line[1:].lower().startswith(waiting.commands)
        if line and (line.startswith("/") or not waiting):
            self.run(turn, line)
        moved = not line.startswith("/") or not all(event.aside for event in turn.events)
        if waiting and not answers and moved:
            raise Refusal(f"{waiting.prompt} Answer that first, with /{waiting.commands[0]}.")

    def run(self, turn: AnyTurn, lines: str) -> None:
        """Play lines as part of a turn."""
        for line in lines.split("\n"):
            if line.startswith("/"):
                name, _, rest = line[1:].replace("\t", " ").partition(" ")
                commands.lookup(self, name).run(turn, rest.strip())
            else:
                freeform.play(self, turn, line)

    def propose(self, question: Question[P], world: AnyWorld) -> Answer[P]:
        brief = self.brief(world, " ".join(question.about.values()), self._house)
        with self.thinking():
            return self.gm.propose(question, brief)

    def brief(self, world: AnyWorld, about: str, picks: Stream, skip: int = 0) -> Brief:
        light = briefing.light_brief(self.session.history, picks)
        if not self.has_model:
            return light
        return briefing.full_brief(light, self.ruleset, world, self.memory, about, skip)

    def thinking(self) -> AbstractContextManager[object]:
        return self.screen.waiting() if self.has_model else nullcontext()

    def show(self, kind: OutputKind, text: str) -> None:
        self._read.append((kind, printable(text)))
        self.screen.show(*self._read[-1])

    def show_situation(self, brief: bool = False) -> None:
        """The fight as it stands. Between a round's actions, its odds are enough."""
        world = self.world
        if world.fight and not self.ruleset.waiting(world):
            brief = brief and bool(self.ruleset.on_enter(world))
            rows = (
                self.ruleset.status(world).notes if brief else status.situation(self.ruleset, world)
            )
            self.show_all("status", list(rows))
        if not self.screen.attended:
            self._show_choices()

    def _show_choices(self) -> None:
        """For a player with no keys to press: the commands that answer what is open."""
        waiting = self.ruleset.waiting(self.world)
        if waiting:
            self.show("notice", waiting.prompt)
        for offer in waiting.choices.values() if waiting else ():
            self.show("offer", f"{offer.command}  {offer.label}")
        for number, offer in enumerate(self.offers, 1):
            self.show("offer", f"/accept{f' {number}' * (number > 1)}  {offer.label}")

    def show_all(self, kind: OutputKind, lines: Sequence[str]) -> None:
        for line in lines:
            self.show(kind, line)

    def _text(self, error: str | None) -> str:
        text, last = "", None
        for kind, line in self._read:
            text += (" " if kind == last == "prose" else "\n") + as_text(kind, line)
            last = kind
        return f"{text}\n{error or ''}".strip("\n")
