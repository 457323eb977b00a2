"""Scoring the reader on lines that it did not learn from."""

import re
from collections import defaultdict
from collections.abc import Callable
from zlib import crc32

from oracle.engine.clauses import Clause
from oracle.interpret.house.choice import FAMILY
from reader_training.examples import Example, unmarked

_WEIGHT = ("table", "rest", "travel", "flee", "roll", "fight", "yesno", "look")
"""A line counts as the first of these families that it holds. With none, it is no roll."""


def tenth(example: Example) -> int:
    """By its words, so that a line stays in its tenth as others are added."""
    return crc32(" ".join(re.findall("[a-z]+", unmarked(example.steps)[0].lower())).encode()) % 10


def _families(kinds: list[str], situation: str) -> list[str]:
    found = [FAMILY[kind] for kind in kinds if kind != "skip"]
    return ["roll" if (family, situation) == ("fight", "fight") else family for family in found]


def _weightiest(families: list[str]) -> str:
    return next((family for family in _WEIGHT if family in families), "no roll")


def _same_objects(clause: Clause, marked: str) -> bool:
    whom = next(iter(re.findall("<(.*?)>", marked)), "")
    return (list(clause.things), clause.whom) == (re.findall(r"\{(.*?)\}", marked), whom)


def score(lines: list[Example], read: Callable[[str, str], list[Clause]], show: bool) -> None:
    tally = defaultdict(list)
    for situation, steps in lines:
        clauses = read(unmarked(steps)[0], situation)
        kinds, got = [kind for kind, _ in steps], [clause.kind for clause in clauses]
        wanted, found = _families(kinds, situation), _families(got, situation)
        right = _weightiest(wanted) == _weightiest(found)
        unsure = any(clause.rivals for clause in clauses)
        tally["lines: the right kind of step"].append(right)
        tally["lines: every kind exactly"].append(kinds == got)
        tally["clauses: rivals offered"] += [bool(clause.rivals) for clause in clauses]
        if not {"roll", "fight"} & set(wanted):
            rolls = any(FAMILY[c.kind] in ("roll", "fight") and not c.rivals for c in clauses)
            tally["lines with no roll: rolled unasked"].append(rolls)
        pairs = list(zip(clauses, steps, strict=False)) if len(got) == len(kinds) else []
        objects = [_same_objects(c, text) for c, (_, text) in pairs if re.search("[{<]", text)]
        tally["clauses: the exact objects"] += objects
        if len(wanted) > 1:
            tally["several steps: cut rightly"].append(len(wanted) == len(found))
            tally["several steps: and each family"].append(wanted == found)
            tally["several steps: and exact objects"].append(wanted == found and all(objects))
        if show and not (right and wanted == found):
            told = " ".join(f"[{kind}] {text}" for kind, text in steps)
            print(f"{situation}: {told}  ->  {' '.join(got)}{'?' * unsure}")
    for name, marks in sorted(tally.items()):
        print(f"{name:36}{sum(marks):5}/{len(marks):<5}{sum(marks) / len(marks):6.1%}")
