"""Pluck behind the protocol by which `oracle` reaches any rule set."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, Literal

from oracle.engine import builder, shared_rules, words
from oracle.engine.dice import Stream
from oracle.engine.errors import Refusal
from oracle.engine.events import Event, declared_in
from oracle.engine.names import capital, counted
from oracle.engine.question import Question
from oracle.engine.reading import Deed, Reading
from oracle.engine.ruleset import Danger, Ruleset, Shape
from oracle.engine.ruling import Preview
from oracle.engine.telling import NarrationFact
from oracle.engine.turn import Command, Turn
from oracle.engine.views import View
from oracle.engine.world import fight_of
from oracle.rulesets import commands, fiction, mercy, views
from oracle_pluck import fights, rulings, state
from oracle_pluck.rulings import Call
from oracle_pluck.state import Book, Hero, Kind, State


class Sheet(builder.Sheet):
    knacks: tuple[str, ...] = ()


class Pluck(Ruleset[Hero, Call]):
    name = "pluck"
    events = declared_in(state)
    world_type = State

    def __init__(self, data: dict[str, Any]) -> None:
        super().__init__(data)
        self.book = Book.model_validate(data)

    def character(self, sheet: Mapping[str, Any]) -> tuple[Hero, list[str]]:
        given = Sheet.model_validate(sheet)
        hero = Hero(**given.basics(), knacks=list(given.knacks), hearts=self.book.hearts)
        return hero, [f"{hero.name} has over three knacks."] if hero.knacks[3:] else []

    def commands(self) -> Sequence[Command]:
        return [
            commands.fight(self, partial(fights.start, self.book)),
            commands.flee(lambda turn: fights.end(turn, "flight")),
            commands.end(fights.end),
            Command("/rest short|night|haven", "Get hearts back", self._rest),
            commands.advance("KNACK", "Gain a knack", self._advance),
            commands.correct(self, "Correct hearts, gear or about", self._set),
        ]

    def _rest(self, turn: Turn[State], text: str) -> None:
        gain = 1 if shared_rules.begin_rest(turn, text) == "short" else self.book.hearts
        for hero in turn.world.party:
            fights.set_hearts(turn, hero, min(hero.hearts + gain, self.book.hearts))

    def _advance(self, turn: Turn[State], hero: Hero, knack: str) -> None:
        knack = knack or turn.player.write(f"What is {hero.name}'s new knack?")
        turn.emit(state.Learned(hero.name, words.short_name(knack, "knack")))

    def _set(self, turn: Turn[State], hero: Hero, key: str, value: str) -> None:
        if key == "hearts":
            fights.set_hearts(turn, hero, words.whole(value, "Hearts", 1, self.book.hearts))
        elif not shared_rules.set_shared(turn, hero, key, value, ()):
            raise Refusal("Set hearts, gear, about or pronouns.")

    def harm(self, turn: Turn[State], character: Hero, size: Literal["light", "grave"]) -> None:
        fights.set_hearts(turn, character, max(character.hearts - 1 - (size == "grave"), 1))

    def heal(self, turn: Turn[State], character: Hero) -> None:
        fights.set_hearts(turn, character, self.book.hearts)

    def ruling(self, world: State, deed: Deed, reading: Reading) -> Question[Call]:
        if world.named(deed.actor).down:
            raise Refusal(f"{deed.actor} is out.")
        return rulings.question(world, deed, reading)

    def preview(self, world: State, actor: Hero, ruling: Call) -> Preview:
        needs = fights.needs(self.book, world, ruling)
        gain = mercy.TERMS[ruling.terms] if ruling.terms else ruling.move
        parts = (capital(ruling.bar), ruling.knack, ruling.mark and gain)
        cost = (
            ruling.mark and f"{actor.name} loses {counted('heart', world.kinds[ruling.mark].bite)}"
        )
        keys = ruling.model_dump(include={"move", "bar", "knack", "mark"})
        chance = (fights.DIE + 1 - needs) / fights.DIE
        return Preview(" · ".join(filter(None, parts)), chance, cost or "", keys)

    def act(self, turn: Turn[State], actor: Hero, ruling: Call) -> bool | None:
        return fights.act(self.book, turn, actor, ruling)

    def foes(self, world: State) -> dict[str, int]:
        return fights.standing(world)

    def muster(
        self, world: State, picks: Stream, danger: Danger, shape: Shape, foe: str = ""
    ) -> str:
        total = max(round(self.book.dangers[danger] * sum(hero.hearts for hero in world.up)), 1)
        name = foe or picks.pick(list(self.book.foes))
        if shape == "one":
            return f"{name} (nerve {total})"
        nerve = (self.book.foes | world.kinds).get(name, Kind()).nerve
        return counted(name, max(total // nerve, 1))

    def view(self, world: State) -> View:
        party = [views.Row(h.name, h.hearts, self.book.hearts, h.knacks) for h in world.party]
        foes = []
        for name, count in self.foes(world).items():
            now, most = sum(fight_of(world).nerve[name]), world.kinds[name].nerve * count
            notes = [f"{count} standing"]
            foes.append(views.FoeRow(name, now, most, notes, count=count, hurt=now < most))
        opening = ["The party has an opening."] if world.fight and world.fight.opening else []
        return views.view(world, party, foes, notes=opening, told=opening)

    def narration(self, world: State, events: Sequence[Event]) -> Iterator[NarrationFact]:
        for fact in super().narration(world, events):
            yield fiction.dressed(world, events, fact)
