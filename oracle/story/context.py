"""What the story draws on: its tables and the rule set."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from oracle.engine.dice import Stream
from oracle.engine.errors import Refusal
from oracle.engine.events import FightEnded, Offered, Rested, Tried
from oracle.engine.names import capital
from oracle.engine.ruleset import AnyRuleset, Danger, Shape
from oracle.engine.story_events import Asked, Drew, Happened
from oracle.engine.turn import AnyTurn
from oracle.engine.world import AnyWorld

_EARSHOT = 25


class StoryContext:
    def __init__(self, ruleset: AnyRuleset, tables: Callable[[], Mapping[str, Any]]) -> None:
        self.ruleset = ruleset
        self.tables = tables
        """`rules/story/`, read when first needed, less the rows that the player has ruled out."""
        self.has_model = self.retells = False

    def tell_so_far(self, turn: AnyTurn) -> None:
        """Put the turn's deeds into words now, since what comes next must be read after them."""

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
        """A table's rows. Those of `NAME_fantasy` count only where there is no premise."""
        tables = self.tables()
        rows = tables[name] + ([] if _has_a_setting(world) else tables.get(f"{name}_fantasy", []))
        return rows or ["something unforeseen"]

    def suggest(self, world: AnyWorld, picks: Stream, name: str) -> str:
        """A row that has not come up lately."""
        return fresh(world, picks, self.rows(world, name))

    def draw(self, turn: AnyTurn, name: str) -> str:
        return draw_from(turn, self.rows(turn.world, name))

    def tell(self, turn: AnyTurn, table: str, label: str = "", **words: str) -> None:
        """A sentence from a table. Better none than one that was only just heard."""
        heard = turn.world.story.drawn[-_EARSHOT:]
        row = self.draw(turn, table)
        happen(turn, label, "" if row in heard else capital(row.format_map(words)))

    def foes(self, turn: AnyTurn, danger: Danger, shape: Shape, name: str = "") -> str:
        """Foes that fit the setting: the bestiary's serve only where there is no premise."""
        story = turn.world.story
        if not name and story.delving:
            name = turn.picks.pick(story.delving.dwellers)
        if not name and (story.premise or turn.picks.roll(3) == 1):
            name = self.draw(turn, "foes")
        return self.ruleset.muster(turn.world, turn.picks, danger, shape, name)

    def offer_fight(self, turn: AnyTurn, foes: str = "") -> str:
        """No fight starts by itself. Returns the foes' names, without their numbers."""
        foes = foes or self.foes(turn, "easy", "few")
        turn.emit(Offered(f"fight {unnumbered(foes)}", f"/fight {foes}"))
        return unnumbered(foes)


def _has_a_setting(world: AnyWorld) -> bool:
    return bool(world.story.premise or world.story.quest)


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


def unnumbered(foes: str) -> str:
    return re.sub(r" \([^()]*\)", "", foes)


def check_peace(turn: AnyTurn, doing: str, anyone_up: bool = True) -> None:
    if turn.world.fight:
        raise Refusal(f"Nobody can {doing} during a fight. /flee or /end gets out of it.")
    if anyone_up:
        turn.world.lead()
