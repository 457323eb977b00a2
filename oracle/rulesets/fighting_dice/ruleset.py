"""The fighting-dice rules behind the common protocol."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal

from oracle.engine.dice import Stream
from oracle.engine.events import Event, Offered
from oracle.engine.moves import Move
from oracle.engine.question import Question
from oracle.engine.reading import Deed, Reader, Reading
from oracle.engine.ruleset import Danger, Ruleset, Shape, Waiting
from oracle.engine.ruling import Preview
from oracle.engine.shared_rules import has_slept
from oracle.engine.telling import NarrationFact
from oracle.engine.turn import Command
from oracle.engine.views import Profile, View
from oracle.rulesets.fighting_dice import (
    actions,
    characters,
    commands,
    ending,
    facts,
    harm,
    menu,
    moves,
    muster,
    opening,
    parley,
    plain_words,
    pool,
    rest,
    soak,
    views,
)
from oracle.rulesets.fighting_dice.builder import HeroBuilder
from oracle.rulesets.fighting_dice.events import EVENTS
from oracle.rulesets.fighting_dice.rulebook import read_rulebook
from oracle.rulesets.fighting_dice.rulings import HeroRuling
from oracle.rulesets.fighting_dice.state import Hero, HeroTurn, State, counts


class FightingDiceRules(Ruleset[Hero, HeroRuling]):
    name = "fighting-dice"
    events = EVENTS
    world_type = State
    act_usage = menu.ACT_USAGE

    def __init__(self, data: dict[str, Any]) -> None:
        super().__init__(data)
        self.book = read_rulebook(data)
        self.builder = HeroBuilder(self.book)

    def character(self, sheet: Mapping[str, Any]) -> tuple[Hero, list[str]]:
        return characters.read_sheet(self.book, sheet)

    def harm(self, turn: HeroTurn, character: Hero, size: Literal["light", "grave"]) -> None:
        """A hurt outside a fight never fells: it takes 1 HP, or half of the most."""
        damage = min(1 if size == "light" else character.max_hp // 2, character.hp - 1)
        harm.hurt(turn, character, damage, "blow")

    def commands(self) -> Sequence[Command]:
        return commands.commands(self, self.book)

    def ruling(self, world: State, deed: Deed, reading: Reading) -> Question[HeroRuling]:
        if deed.parley:
            return parley.question(self.book, world, world.named(deed.actor), deed)
        return menu.question(self.book, world, world.named(deed.actor), deed, reading)

    def preview(self, world: State, actor: Hero, ruling: HeroRuling) -> Preview:
        return menu.preview(self.book, world, actor, ruling)

    def act(self, turn: HeroTurn, actor: Hero, ruling: HeroRuling) -> bool | None:
        return actions.act(self.book, turn, actor, ruling)

    def command_for(self, world: State, deed: Deed) -> Offered | None:
        return plain_words.command_for(self.book, world, deed)

    def heal(self, turn: HeroTurn, character: Hero) -> None:
        rolled = turn.dice.roll(6, f"healing for {character.name}")
        rest.heal(turn, character, character.hp + rolled, f"d6 {rolled}")

    def waiting(self, world: State) -> Waiting | None:
        return soak.waiting(self.book, world)

    def dealing(self, turn: HeroTurn, actor: Hero, other: str) -> bool:
        return opening.dealing(self.book, turn, actor, other)

    def settle(self, turn: HeroTurn, day: int) -> None:
        for hero in turn.world.up if has_slept(turn, day, self.events) else ():
            rest.heal(turn, hero, hero.max_hp)
        if turn.world.story.day > day:
            pool.morning_comes(turn)
        if turn.world.fight:
            ending.carry_on(self.book, turn)

    def moves(self, world: State, read: Reader) -> Iterator[Move]:
        return moves.moves(self.book, world)

    def foes(self, world: State) -> dict[str, int]:
        return counts(world)

    def muster(
        self, world: State, picks: Stream, danger: Danger, shape: Shape, foe: str = ""
    ) -> str:
        return muster.muster(self.book, world, picks, danger, shape, foe)

    def view(self, world: State) -> View:
        return views.view(self.book, world)

    def profile(self, character: Hero) -> Profile:
        return views.profile(self.book, character)

    def narration(self, world: State, events: Sequence[Event]) -> Iterator[NarrationFact]:
        return facts.facts(self.book, world, events)
