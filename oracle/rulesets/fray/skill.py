"""Skill Rolls, and the tags that a GM names when the rules force one."""

from collections.abc import Iterator, Mapping

from pydantic import ConfigDict

from oracle.engine.dice import Stream
from oracle.engine.errors import Refusal
from oracle.engine.names import match
from oracle.engine.question import NONE, Field, Proposal, Question
from oracle.engine.reading import Deed, Reader
from oracle.engine.record import record
from oracle.rulesets.fray.events import SkillRolled
from oracle.rulesets.fray.rulebook import Difficulty, Rulebook
from oracle.rulesets.fray.state import Fighter, FrayTurn


@record
class SkillRoll:
    character: Fighter
    difficulty: Difficulty
    skill: str | None = None
    hampered: bool = False
    advantage: bool = False
    disadvantage: bool = False

    def lean(self, book: Rulebook) -> int:
        """1 for the best of two d20, -1 for the worst. Both together cancel."""
        impaired = any(book.conditions[name].disadvantage for name in self.character.conditions)
        return self.advantage - (self.disadvantage or impaired)

    def bonus(self) -> int:
        return self.character.skills[self.skill] if self.skill else 0

    def penalty(self, book: Rulebook) -> int:
        return book.armor[self.character.armor].hampers if self.hampered else 0

    def chance(self, book: Rulebook) -> float:
        needed = book.targets[self.difficulty] - self.bonus() + self.penalty(book)
        hits = max(0, min(20, 21 - needed))
        return {0: hits * 20, 1: 400 - (20 - hits) ** 2, -1: hits**2}[self.lean(book)] / 400

    def roll(self, book: Rulebook, turn: FrayTurn, purpose: str = "") -> bool:
        name, lean = self.character.name, self.lean(book)
        why = f"{name}'s Skill Roll" + (f" ({purpose})" if purpose else "")
        faces = tuple(turn.dice.roll(20, why) for _ in range(2 if lean else 1))
        kept = max(faces) if lean > 0 else min(faces)
        bonus, penalty, target = self.bonus(), self.penalty(book), book.targets[self.difficulty]
        success = kept + bonus - penalty >= target
        rolled = (faces, kept, self.skill, bonus, penalty, target, success)
        turn.emit(SkillRolled(name, purpose, self.difficulty, *rolled))
        return success


class Tags(Proposal):
    """For each character who must roll, by name: the tag that applies, or None."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, str | None]


def forced_tags(turn: FrayTurn, perils: Mapping[str, str]) -> dict[str, str | None]:
    """Ask the GM once, before any die, which tag helps each character with their peril."""
    skills = {name: turn.world.named(name).skills for name in perils}
    asked = {name: peril for name, peril in perils.items() if skills[name]}
    if not asked or not turn.gm:
        return {}

    def check(tags: Tags) -> Tags:
        named = tags.model_extra or {}
        if named.keys() != asked.keys():
            raise Refusal(f"Give a tag, or none, for exactly these: {', '.join(asked)}.")
        return Tags.model_validate(
            {who: tag and match(tag, skills[who], f"tag of {who}'s") for who, tag in named.items()}
        )

    def guess(read: Reader, picks: Stream) -> Iterator[Tags]:
        deeds = (
            Deed(peril, name, tuple(skills[name]), forced=True) for name, peril in asked.items()
        )
        yield Tags.model_validate({deed.actor: read(deed).tag for deed in deeds})

    fields = tuple(
        Field(
            name,
            f"The tag that truly helps {name} to {peril}, if any does",
            dict.fromkeys([NONE, *skills[name]], ""),
        )
        for name, peril in asked.items()
    )
    return turn.ask(Question("fray/tags", Tags, fields, check, guess)).model_extra or {}
