"""The fray rules behind the common protocol."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal

from oracle.engine.dice import Stream
from oracle.engine.errors import Refusal
from oracle.engine.events import Event, declared_in
from oracle.engine.forms import FormField
from oracle.engine.moves import Move
from oracle.engine.names import listed
from oracle.engine.question import Question
from oracle.engine.reading import Deed, Reader, Reading
from oracle.engine.ruleset import Danger, Forecast, Ruleset, Shape, Status
from oracle.engine.ruling import Preview
from oracle.engine.telling import Line, NarrationFact
from oracle.engine.turn import Command, Player
from oracle.rulesets.fray import (
    account,
    actions,
    blows,
    characters,
    commands,
    ending,
    events,
    facts,
    form,
    frays,
    menu,
    moves,
    muster,
    odds,
    parley,
    rulings,
    views,
)
from oracle.rulesets.fray.rulebook import read_rulebook
from oracle.rulesets.fray.rulings import FrayRuling
from oracle.rulesets.fray.state import Fighter, FrayTurn, State, fight_of, loyal


class FrayRules(Ruleset[Fighter, FrayRuling]):
    name = "fray"
    events = declared_in(events)
    world_type = State
    builder_flags = characters.BUILDER_FLAGS
    act_usage = menu.ACT_USAGE

    def __init__(self, data: dict[str, Any]) -> None:
        super().__init__(data)
        self.book = read_rulebook(data)

    def character(self, sheet: Mapping[str, Any]) -> tuple[Fighter, list[str]]:
        return characters.read_sheet(self.book, sheet)

    def build(self, player: Player, given: Mapping[str, Sequence[str]]) -> dict[str, Any]:
        return characters.build(self.book, player, given)

    def form(self, sheet: Mapping[str, Any]) -> Iterator[FormField]:
        return form.fields(self.book, sheet)

    def stat_blocks(self, text: str) -> tuple[dict[str, Any], list[str]]:
        from oracle.rulesets.fray import stat_blocks

        return stat_blocks.read(text)

    def house_choices(self, player: Player, party: Sequence[Fighter]) -> dict[str, str]:
        options = ["dead", "only out, until the fight ends"]
        question = "Wounds wear down FORCE. At 0 FORCE a character is"
        chosen = player.choose(question, options, int(len(party) == 1))
        return {"zero_force": ("dead", "out")[chosen]}

    def join(self, turn: FrayTurn, character: Fighter) -> None:
        if turn.world.fight and character.name in turn.world.fight.ranks:
            raise Refusal(f"{character.name} is the name of a foe in this fight.")
        turn.emit(events.Joined(character))
        if turn.world.fight and (fray := frays.largest(turn.world)):
            turn.emit(events.Moved(character.name, fray))

    def heal(self, turn: FrayTurn, character: Fighter) -> None:
        actions.heal(self.book, turn, character)

    def recruit_flags(self, calling: str) -> dict[str, list[str]]:
        return {"skill": [f"{calling}=3"]}

    def harm(self, turn: FrayTurn, character: Fighter, size: Literal["light", "grave"]) -> None:
        """A hurt outside a fight never fells: it takes 1 FORCE, or half of the most."""
        damage = min(1 if size == "light" else character.max_force // 2, character.force - 1)
        if damage > 0:
            blows.harm(self.book, turn, character, damage, "", "mishap")

    def can_advance(self, character: Fighter) -> bool:
        return character.level < self.book.levels.highest

    def tags(self, character: Fighter) -> tuple[str, ...]:
        return tuple(character.skills)

    def commands(self) -> Sequence[Command]:
        return commands.commands(self.book)

    def ruling(self, world: State, deed: Deed, reading: Reading) -> Question[FrayRuling]:
        ask = parley.question if deed.parley else menu.question
        return ask(self.book, world, world.named(deed.actor), deed, reading)

    def own_ruling(self, world: State, actor: Fighter, words: Sequence[str]) -> FrayRuling:
        return rulings.check(self.book, world, actor, menu.typed_ruling(words))

    def recheck(self, world: State, actor: Fighter, ruling: Mapping[str, Any]) -> FrayRuling:
        return rulings.check(self.book, world, actor, FrayRuling.model_validate(ruling))

    def preview(self, world: State, actor: Fighter, ruling: FrayRuling) -> Preview:
        return menu.preview(self.book, world, actor, ruling)

    def act(self, turn: FrayTurn, actor: Fighter, ruling: FrayRuling) -> bool | None:
        return actions.act(self.book, turn, actor, ruling)

    def settle(self, turn: FrayTurn, day: int) -> None:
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

    def odds(self, world: State, seed: int) -> list[Forecast]:
        return odds.forecasts(self.book, world, seed)

    def state(self, world: State) -> dict[str, Any]:
        return views.state_json(world)

    def sheet(self, character: Fighter) -> dict[str, Any]:
        return views.character_json(character)

    def sheet_line(self, character: Fighter) -> str:
        return views.sheet_line(character)

    def status(self, world: State) -> Status:
        return views.status(self.book, world)

    def portrait(self, character: Fighter) -> str:
        return views.portrait(character)

    def situation(self, world: State) -> list[str]:
        return list(views.situation(self.book, world))

    def wounded(self, world: State) -> list[str]:
        return views.wounded(world)

    def account(self, events: Sequence[Event], brief: bool = False) -> Iterator[Line]:
        return account.account(events, brief)

    def narration(self, world: State, events: Sequence[Event]) -> Iterator[NarrationFact]:
        return facts.facts(self.book, world, events)
