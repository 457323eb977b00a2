"""The fighting-dice rules behind the common protocol."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal

from oracle.engine.dice import Stream
from oracle.engine.events import Event, Offered
from oracle.engine.forms import FormField
from oracle.engine.moves import Move
from oracle.engine.question import Question
from oracle.engine.reading import Deed, Reader, Reading
from oracle.engine.ruleset import Danger, Ruleset, Shape, Status, Waiting
from oracle.engine.ruling import Preview
from oracle.engine.telling import NarrationFact
from oracle.engine.turn import Command, Player
from oracle.rulesets.fighting_dice import (
    actions,
    characters,
    commands,
    ending,
    facts,
    form,
    harm,
    menu,
    moves,
    muster,
    opening,
    parley,
    plain_words,
    pool,
    rest,
    rulings,
    soak,
    stat_blocks,
    views,
)
from oracle.rulesets.fighting_dice.events import EVENTS
from oracle.rulesets.fighting_dice.events.heroes import Joined
from oracle.rulesets.fighting_dice.rulebook import read_rulebook
from oracle.rulesets.fighting_dice.rulings import HeroRuling
from oracle.rulesets.fighting_dice.state import KILLABLE, Hero, HeroTurn, State, counts, standing


class FightingDiceRules(Ruleset[Hero, HeroRuling]):
    name = "fighting-dice"
    events = EVENTS
    world_type = State
    builder_flags = characters.BUILDER_FLAGS
    act_usage = menu.ACT_USAGE

    def __init__(self, data: dict[str, Any]) -> None:
        super().__init__(data)
        self.book = read_rulebook(data)

    def character(self, sheet: Mapping[str, Any]) -> tuple[Hero, list[str]]:
        return characters.read_sheet(self.book, sheet)

    def party_warnings(self, party: Sequence[Hero]) -> list[str]:
        return characters.party_warnings(party)

    def build(self, player: Player, given: Mapping[str, Sequence[str]]) -> dict[str, Any]:
        return characters.build(self.book, player, given)

    def form(self, sheet: Mapping[str, Any]) -> Iterator[FormField]:
        return form.fields(self.book, sheet)

    def stat_blocks(self, text: str) -> tuple[dict[str, Any], list[str]]:
        return stat_blocks.read(text)

    def join(self, turn: HeroTurn, character: Hero) -> None:
        turn.emit(Joined(character))

    def harm(self, turn: HeroTurn, character: Hero, size: Literal["light", "grave"]) -> None:
        """A hurt outside a fight never fells: it takes 1 HP, or half of the most."""
        damage = min(1 if size == "light" else character.max_hp // 2, character.hp - 1)
        harm.hurt(turn, character, damage, "blow")

    def can_advance(self, character: Hero) -> bool:
        return character.templates < len(self.book.hero.templates)

    def tags(self, character: Hero) -> tuple[str, ...]:
        return (character.skill,) if character.skill else ()

    def commands(self) -> Sequence[Command]:
        return commands.commands(self.book)

    def ruling(self, world: State, deed: Deed, reading: Reading) -> Question[HeroRuling]:
        if deed.parley:
            return parley.question(self.book, world, world.named(deed.actor), deed)
        return menu.question(self.book, world, world.named(deed.actor), deed, reading)

    def own_ruling(self, world: State, actor: Hero, words: Sequence[str]) -> HeroRuling:
        return rulings.check(self.book, world, actor, menu.typed_ruling(words))

    def recheck(self, world: State, actor: Hero, ruling: Mapping[str, Any]) -> HeroRuling:
        return menu.again(self.book, world, actor, ruling)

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
        if turn.world.story.day > day:
            pool.morning_comes(turn)
        if turn.world.fight:
            ending.carry_on(self.book, turn)

    def moves(self, world: State, read: Reader) -> Iterator[Move]:
        return moves.moves(self.book, world)

    def foes(self, world: State) -> dict[str, int]:
        return counts(world)

    def has_a_body(self, world: State, kind: str) -> bool:
        return standing(world)[kind].nature in KILLABLE

    def muster(
        self, world: State, picks: Stream, danger: Danger, shape: Shape, foe: str = ""
    ) -> str:
        return muster.muster(self.book, world, picks, danger, shape, foe)

    def state(self, world: State) -> dict[str, Any]:
        return views.state_json(self.book, world)

    def sheet(self, character: Hero) -> dict[str, Any]:
        return views.character_json(self.book, character)

    def sheet_line(self, character: Hero) -> str:
        return views.sheet_line(self.book, character)

    def status(self, world: State) -> Status:
        return views.status(self.book, world)

    def portrait(self, character: Hero) -> str:
        return views.portrait(character)

    def situation(self, world: State) -> list[str]:
        return list(views.situation(self.book, world))

    def wounded(self, world: State) -> list[str]:
        return views.wounded(world)

    def narration(self, world: State, events: Sequence[Event]) -> Iterator[NarrationFact]:
        return facts.facts(self.book, world, events)
