"""The fray rules behind the common protocol."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal

from oracle.engine.dice import Stream
from oracle.engine.errors import Refusal
from oracle.engine.events import Event, declared_in
from oracle.engine.moves import Move
from oracle.engine.names import listed
from oracle.engine.question import Question
from oracle.engine.reading import Deed, Reader, Reading
from oracle.engine.ruleset import Danger, Forecast, Ruleset, Shape
from oracle.engine.ruling import Preview
from oracle.engine.shared_rules import has_slept
from oracle.engine.telling import Line, NarrationFact
from oracle.engine.turn import Command
from oracle.engine.views import Profile, View
from oracle.engine.world import fight_of
from oracle.rulesets.fray import (
    account,
    actions,
    blows,
    characters,
    commands,
    ending,
    events,
    facts,
    frays,
    menu,
    moves,
    muster,
    odds,
    parley,
    rest,
    views,
)
from oracle.rulesets.fray.builder import FrayBuilder
from oracle.rulesets.fray.rulebook import read_rulebook
from oracle.rulesets.fray.rulings import FrayRuling
from oracle.rulesets.fray.state import Fighter, FrayTurn, State, loyal


class FrayRules(Ruleset[Fighter, FrayRuling]):
    name = "fray"
    events = declared_in(events)
    world_type = State
    act_usage = menu.ACT_USAGE

    def __init__(self, data: dict[str, Any]) -> None:
        super().__init__(data)
        self.book = read_rulebook(data)
        self.builder = FrayBuilder(self.book)

    def character(self, sheet: Mapping[str, Any]) -> tuple[Fighter, list[str]]:
        return characters.read_sheet(self.book, sheet)

    def join(self, turn: FrayTurn, character: Fighter) -> None:
        if turn.world.fight and character.name in turn.world.fight.ranks:
            raise Refusal(f"{character.name} is the name of a foe in this fight.")
        turn.emit(events.Joined(character))
        if turn.world.fight and (fray := frays.largest(turn.world)):
            turn.emit(events.Moved(character.name, fray))

    def heal(self, turn: FrayTurn, character: Fighter) -> None:
        actions.heal(self.book, turn, character)

    def harm(self, turn: FrayTurn, character: Fighter, size: Literal["light", "grave"]) -> None:
        """A hurt outside a fight never fells: it takes 1 FORCE, or half of the most."""
        damage = min(1 if size == "light" else character.max_force // 2, character.force - 1)
        if damage > 0:
            blows.harm(self.book, turn, character, damage, "", "mishap")

    def commands(self) -> Sequence[Command]:
        return commands.commands(self, self.book)

    def ruling(self, world: State, deed: Deed, reading: Reading) -> Question[FrayRuling]:
        ask = parley.question if deed.parley else menu.question
        return ask(self.book, world, world.named(deed.actor), deed, reading)

    def preview(self, world: State, actor: Fighter, ruling: FrayRuling) -> Preview:
        return menu.preview(self.book, world, actor, ruling)

    def act(self, turn: FrayTurn, actor: Fighter, ruling: FrayRuling) -> bool | None:
        return actions.act(self.book, turn, actor, ruling)

    def settle(self, turn: FrayTurn, day: int) -> None:
        if has_slept(turn, day, self.events):
            rest.sleep_it_off(turn)
        ending.take_stock(self.book, turn)

    def on_enter(self, world: State) -> tuple[str, str]:
        stances = fight_of(world).stances
        able = [c for c in loyal(world) if not frays.sits_out(self.book, stances[c.name], c)]
        idle = [c.name for c in able if not stances[c.name].acted]
        return "/round", f"No special action from {listed(idle, 'or')}." if idle else ""

    def moves(self, world: State, read: Reader) -> Iterator[Move]:
        return moves.moves(self.book, world, read)

    def foes(self, world: State) -> dict[str, int]:
        return world.fight.counts() if world.fight else {}

    def muster(
        self, world: State, picks: Stream, danger: Danger, shape: Shape, foe: str = ""
    ) -> str:
        return muster.fitted(self.book, world, picks, danger, shape, foe)

    def strength(self, world: State, picks: Stream, danger: Danger, count: int) -> str:
        return muster.strength(self.book, world, danger, count)

    def odds(self, world: State, seed: int) -> list[Forecast]:
        return odds.forecasts(self.book, world, seed)

    def view(self, world: State) -> View:
        return views.view(self.book, world)

    def profile(self, character: Fighter) -> Profile:
        return views.profile(self.book, character)

    def account(self, events: Sequence[Event], brief: bool = False) -> Iterator[Line]:
        return account.account(events, brief)

    def narration(self, world: State, events: Sequence[Event]) -> Iterator[NarrationFact]:
        return facts.facts(self.book, world, events)
