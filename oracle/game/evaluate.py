"""Scoring a GM's rulings against labelled cases, by the same path as `oracle rule`."""

import json
import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from oracle.engine import question
from oracle.engine.errors import Refusal
from oracle.engine.names import listed
from oracle.engine.reading import Deed
from oracle.engine.record import record
from oracle.engine.telling import Telling
from oracle.game import ruling
from oracle.game.game import Game
from oracle.game.setup import Setup, make_gm, rules_of, unsaved
from oracle.gm.house.gm import HouseGM
from oracle.gm.model.gm import ModelGM
from oracle.gm.protocol import GM, Brief
from oracle.play.context import PlayContext
from oracle.play.screen import Screen
from oracle.store.rulebook import folder_of
from oracle.store.text import is_file, read_text

Label = str | bool | None
Roles = Mapping[question.Role, question.Field]
WHOLE = "whole"
_NO_ROLL = ("automatic", "impossible")


class _Line(BaseModel):
    """A case as it is written. Each further key is a field of the ruling, and its right values."""

    model_config = ConfigDict(extra="allow", defer_build=True)
    __pydantic_extra__: dict[str, list[Label]]

    text: str
    who: str | None = Field(None, alias="as")
    party: str | None = None
    foes: str | None = None
    setup: list[str] = []


@record
class Case:
    file: Path
    number: int
    line: _Line

    @property
    def place(self) -> str:
        return f"{self.file}, line {self.number}"

    @property
    def labels(self) -> Mapping[str, list[Label]]:
        return self.line.model_extra or {}

    def marks(self, given: Mapping[str, Any], roles: Roles) -> dict[str, bool]:
        """Whether each labelled field is right, and then the whole ruling."""
        how_hard = roles["difficulty"].name if "difficulty" in roles else ""
        difficulty = given.get(how_hard)
        # When it is right that nothing is rolled, the rest of the ruling changes nothing.
        settled = difficulty in _NO_ROLL and difficulty in self.labels.get(how_hard, ())
        marks = {name: settled or given[name] in right for name, right in self.labels.items()}
        return marks | {WHOLE: all(marks.values())}


@record
class Result:
    case: Case
    deed: Deed
    given: Mapping[str, Any]
    """The ruling, as `oracle rule --json` prints it."""
    sure: bool
    fell_back: bool
    seconds: float
    notices: Sequence[str]
    roles: Roles

    @property
    def marks(self) -> dict[str, bool]:
        return self.case.marks(self.given, self.roles)


@record
class Score:
    right: int
    of: int


class _SilentGM(HouseGM):
    """Sets the scene for a case, so that every GM faces the same one, and tells nothing of it."""

    def narrate(self, telling: Telling, brief: Brief) -> Iterator[str]:
        return iter(())


def shipped_cases(setup: Setup, splits: Sequence[str]) -> list[Path]:
    folder = folder_of(rules_of(setup)[0].name) / "cases"
    return [folder / f"{split}.jsonl" for split in splits]


def read_cases(files: Sequence[Path], limit: int | None = None) -> list[Case]:
    """With a limit, cases are taken at even steps, since a file runs party by party."""
    cases = [
        _case(file, number, text)
        for file in files
        for number, text in enumerate(read_text(file).split("\n"), 1)
        if text.strip()
    ]
    if not cases:
        raise Refusal(f"There are no cases in {listed(map(str, files))}.")
    count = min(limit or len(cases), len(cases))
    return [cases[step * len(cases) // count] for step in range(count)]


def _case(file: Path, number: int, text: str) -> Case:
    try:
        case = Case(file, number, _Line.model_validate_json(text))
    except ValidationError as error:
        fault = error.errors()[0]
        cause = ": ".join([*map(str, fault["loc"][:1]), fault["msg"]])
        raise Refusal(f"{file}, line {number}: {cause}.") from None
    if not case.labels or not all(case.labels.values()):
        example = json.dumps({"effect": ["story"]})
        raise Refusal(f"{case.place}: list the right values of each field, as in {example}.")
    return case


def run(setup: Setup, cases: Sequence[Case]) -> Iterator[Result]:
    """Each case is ruled on in a game of its own."""
    gm = make_gm(setup)
    for case in cases:
        try:
            yield _rule(setup, case, gm)
        except Refusal as refusal:
            raise Refusal(f"{case.place}: {refusal}") from None


def _rule(setup: Setup, case: Case, gm: GM) -> Result:
    scene = replace(setup, party=_party(setup, case), foes=case.line.foes, model=None, seed=0)
    staged = unsaved(scene, _SilentGM()).game
    for line in case.line.setup:
        if error := staged.play(line).error:
            raise Refusal(error)
    game = Game(PlayContext(staged.session, gm, setup.preferences, Screen(), setup.content))

    fallbacks, start = _fallbacks(gm), time.perf_counter()
    ruled = ruling.rule(game, case.line.text, case.line.who)
    seconds = time.perf_counter() - start

    if strange := [name for name in case.labels if name not in ruled.preview.json]:
        fields = listed(sorted(ruled.preview.json))
        raise Refusal(f"a {game.ruleset.name} ruling has no '{strange[0]}'. It has {fields}.")
    fell_back = _fallbacks(gm) > fallbacks
    return Result(
        case,
        ruled.deed,
        ruled.as_json(),
        ruled.answer.sure,
        fell_back,
        seconds,
        ruled.notices,
        ruled.roles,
    )


def _fallbacks(gm: GM) -> int:
    """A ruling that lean style leaves to the house GM by design is not one."""
    return gm.decisions["house"] if isinstance(gm, ModelGM) else 0


def _party(setup: Setup, case: Case) -> str | None:
    """A file in `parties/` beside the cases, or else whatever `--party` would take."""
    if not (name := case.line.party):
        return setup.party
    beside = case.file.parent / "parties" / f"{name}.toml"
    return str(beside) if is_file(beside) else name


def scores(marks: Sequence[Mapping[str, bool]]) -> dict[str, Score]:
    """For each field, over the cases that label it. The whole ruling comes last."""
    names = sorted({name: 0 for one in marks for name in one}, key=lambda name: name == WHOLE)
    return {
        name: Score(sum(one.get(name, False) for one in marks), sum(name in one for one in marks))
        for name in names
    }


def baseline(results: Sequence[Result]) -> list[dict[str, bool]]:
    """The marks of a GM who never reads the request.

    It is always normal, with the first tag, at the strongest foe. Any other field gets the value
    that is most often right, in a fight or out of one.
    """
    counts: dict[tuple[bool, str], Counter[Label]] = {}
    for result in results:
        for name, right in result.case.labels.items():
            counts.setdefault((bool(result.deed.foes), name), Counter()).update(right)

    def blind(result: Result) -> dict[str, Label]:
        deed, names = result.deed, result.case.labels
        given = {name: counts[bool(deed.foes), name].most_common(1)[0][0] for name in names}
        usual: dict[question.Role, str | None] = {
            "difficulty": "normal",
            "approach": next(iter(deed.tags), None),
            "target": next(reversed(deed.foes), None),
        }
        for role, part in result.roles.items():
            if role in usual and (usual[role] or question.NONE) in part.options:
                given[part.name] = usual[role]
        return given

    return [result.case.marks(blind(result), result.roles) for result in results]
