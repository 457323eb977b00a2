"""Pluck behind the protocol by which `oracle` reaches any rule set."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, get_args

from pydantic import BaseModel

from oracle.engine import shared_rules, words
from oracle.engine.dice import Stream
from oracle.engine.errors import Refusal
from oracle.engine.events import Event, declared_in
from oracle.engine.names import capital, counted, listed
from oracle.engine.question import Question
from oracle.engine.reading import Deed, Reading
from oracle.engine.ruleset import Danger, Gauge, Ruleset, Shape, Status
from oracle.engine.ruling import Preview
from oracle.engine.telling import NarrationFact
from oracle.engine.turn import Command, Turn
from oracle.rulesets import fiction, mercy
from oracle_pluck import fights, rulings, state
from oracle_pluck.rulings import Call
from oracle_pluck.state import Book, Hero, Kind, State


class Sheet(BaseModel, extra="forbid"):
    name: str
    about: str = ""
    pronouns: str = ""
    gear: list[str] = []
    knacks: list[str] = []


class Pluck(Ruleset[Hero, Call]):
    name = "pluck"
    events = declared_in(state)

    def __init__(self, data: dict[str, Any]) -> None:
        super().__init__(data)
        self.book = Book.model_validate(data)

    def character(self, sheet: Mapping[str, Any]) -> tuple[Hero, list[str]]:
        hero = Hero(**Sheet.model_validate(sheet).model_dump(), hearts=self.book.hearts)
        return hero, [f"{hero.name} has over three knacks."] if hero.knacks[3:] else []

    def join(self, turn: Turn[State], character: Hero) -> None:
        turn.emit(state.Joined(character))

    def tags(self, character: Hero) -> tuple[str, ...]:
        return tuple(character.knacks)

    def commands(self) -> Sequence[Command]:
        return [
            Command("/fight FOES", "Start a fight, or add foes", self._fight),
            Command("/flee", "Everyone runs", lambda turn, _: fights.end(turn, "flight")),
            Command("/end REASON", "Close the fight", lambda t, why: fights.end(t, "ended", why)),
            Command("/rest short|night|haven", "Get hearts back", self._rest),
            Command("/advance WHO KNACK", "Gain a knack", self._advance),
            Command("/set WHO CHANGE", "Correct hearts, gear or about", self._set),
        ]

    def _fight(self, turn: Turn[State], text: str) -> None:
        for danger in get_args(Danger):
            if text.lower() == danger:
                text = self.muster(turn.world, turn.picks, danger, "few")
        fights.start(self.book, turn, text)

    def _rest(self, turn: Turn[State], text: str) -> None:
        gain = 1 if shared_rules.begin_rest(turn, text) == "short" else self.book.hearts
        for hero in turn.world.party:
            fights.set_hearts(turn, hero, min(hero.hearts + gain, self.book.hearts))

    def _advance(self, turn: Turn[State], text: str) -> None:
        who, knack = words.who_and_rest(turn.world, text)
        knack = knack or turn.player.write(f"What is {who}'s new knack?")
        turn.emit(state.Learned(who, words.short_name(knack, "knack")))

    def _set(self, turn: Turn[State], text: str) -> None:
        who, change = words.who_and_rest(turn.world, text)
        hero, (key, value) = turn.world.named(who), shared_rules.setting(change)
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

    def status(self, world: State) -> Status:
        party = (Gauge(h.name, h.hearts, self.book.hearts, listed(h.knacks)) for h in world.party)
        if not (fight := world.fight):
            return Status(tuple(party))
        foes = (
            Gauge(
                name, sum(fight.nerve[name]), world.kinds[name].nerve * count, f"{count} standing"
            )
            for name, count in self.foes(world).items()
        )
        opening = ["The party has an opening."] if fight.opening else []
        return Status(tuple(party), tuple(foes), (*opening, *fiction.notes(world)))

    def narration(self, world: State, events: Sequence[Event]) -> Iterator[NarrationFact]:
        for fact in super().narration(world, events):
            yield fiction.dressed(world, events, fact)
