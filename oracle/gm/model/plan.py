"""A line's plan as a model gives it. It may cut and name the player's words, and never add any."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from pydantic import BaseModel, ConfigDict, ValidationError

from oracle.engine.clauses import JOINTS, KINDS, Clause, Situation
from oracle.engine.errors import Refusal
from oracle.engine.names import find
from oracle.engine.words import NUMBER_WORDS
from oracle.gm.model.briefing import data
from oracle.gm.protocol import Scene

MOST_STEPS = 8
"""More than are played, so that the engine can name what it leaves undone."""
_LOOSE_WORDS = 2
"""So many in a row may fall between two steps, as "and then" does."""
_WORD = re.compile(r"\w+(?:['’]\w+)*")
_ONLY_IN_A_FIGHT = ("round", "flee")


class PlannedStep(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True, defer_build=True)

    text: str
    kind: str
    who: str | None = ""
    whom: str | None = ""
    things: list[str] | None = None


class Plan(BaseModel):
    model_config = ConfigDict(defer_build=True)

    steps: list[PlannedStep]


def kinds_in(situation: Situation) -> list[str]:
    return [kind for kind in KINDS if situation == "fight" or kind not in _ONLY_IN_A_FIGHT]


def clauses_of(answer: object, line: str, situation: Situation, scene: Scene) -> list[Clause]:
    """Raises Refusal, saying what is wrong with the plan."""
    try:
        steps = Plan.model_validate(answer).steps
    except ValidationError:
        raise Refusal("Its plan was not a list of steps.") from None
    if not 0 < len(steps) <= MOST_STEPS:
        raise Refusal("Its plan had too many steps." if steps else "Its plan was empty.")
    parts, kinds = _parts(line, [step.text for step in steps]), kinds_in(situation)
    clauses = [_clause(steps[at], text, line, kinds, scene) for at, text in parts]
    if all(clause.kind in JOINTS for clause in clauses):
        raise Refusal("Its plan held nothing to do.")
    return clauses


def _parts(line: str, texts: Sequence[str]) -> list[tuple[int, str]]:
    """Each step's index and the player's own words for it, in the order typed.

    A model mends typos and drops commas as it copies, so the match is loose.
    """
    typed = list(_WORD.finditer(line))
    free: list[str | None] = [word[0].casefold() for word in typed]
    starts = []
    for text in texts:
        words = _WORD.findall(text.casefold())
        blocks = SequenceMatcher(None, free, words, autojunk=False).get_matching_blocks()[:-1]
        if not blocks or 2 * sum(block.size for block in blocks) < len(words):
            raise Refusal("Its plan had a step that you did not type.")
        start, end = blocks[0].a, blocks[-1].a + blocks[-1].size
        if None in free[start:end]:
            raise Refusal("Its steps overlapped.")
        free[start:end] = [None] * (end - start)
        starts.append(start)
    if "w" * (_LOOSE_WORDS + 1) in "".join("w" if word else " " for word in free):
        raise Refusal("Its plan left out part of the line.")
    order = sorted(range(len(starts)), key=starts.__getitem__)
    return list(zip(order, _cuts(line, typed, free, sorted(starts)), strict=True))


def _cuts(
    line: str, typed: Sequence[re.Match[str]], free: Sequence[str | None], starts: Sequence[int]
) -> Iterator[str]:
    """Loose words such as "but first" go with the step after them, and marks with their words."""
    begin = 0
    for start in starts[1:]:
        while free[start - 1]:
            start -= 1
        gap = line.rfind(" ", typed[start - 1].end(), typed[start].start())
        end = gap if gap >= 0 else typed[start].start()
        yield line[begin:end].strip()
        begin = end
    yield line[begin:].strip()


def _clause(step: PlannedStep, text: str, line: str, kinds: Sequence[str], scene: Scene) -> Clause:
    if (kind := step.kind.casefold()) not in kinds:
        raise Refusal("Its plan had a step of no kind that fits here.")
    who = find(step.who or "", scene.get("party", ())) if step.who else ""
    things = tuple(filter(None, map(data, step.things or ())))
    whom = data(step.whom or "")
    names = {name.casefold() for some in scene.values() for name in some}
    for each in (whom, *things):
        if each.casefold() not in names and not _amounts(each) <= _amounts(line):
            raise Refusal("Its plan held a number that you did not give.")
    return Clause(kind, text, things, whom, who or "")


def _amounts(text: str) -> set[str]:
    """One does not count, since "a" and "the" stand for each other."""
    spelled = (n for word, n in NUMBER_WORDS.items() if re.search(rf"\b{word}\b", text, re.I))
    return {*re.findall(r"\d+", text), *map(str, spelled)} - {"1"}
