"""Both error rates of the prose check, on labelled samples of a real model's output.

    python scripts/check_rates.py [tuning|held-out] [--errors]

A sample is what the narrator was told, and each sentence that it wrote with its fault, or null.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from oracle.engine.dice import Stream
from oracle.engine.telling import Cast, NarrationFact, Telling
from oracle.gm.check.prose import ProseCheck
from oracle.gm.protocol import Brief, NarrationPreferences

SAMPLES = Path(__file__).parent.parent / "tests" / "check" / "samples"


class Verdict(NamedTuple):
    sentence: str
    dialogue: bool
    label: str | None
    found: str | None


def verdicts(part: str) -> Iterator[Verdict]:
    for line in (SAMPLES / f"{part}.jsonl").read_text(encoding="utf-8").splitlines():
        sample = json.loads(line)
        facts = tuple(NarrationFact("sample", **fact) for fact in sample["telling"].pop("beats"))
        telling = Telling(facts, **sample["telling"])
        brief = Brief(Stream(0, ""), cast=Cast(**sample["cast"]), **sample["brief"])
        check = ProseCheck(telling, brief, NarrationPreferences())
        for sentence, label in sample["sentences"]:
            yield Verdict(sentence, telling.topic == "speak", label, check.fault(sentence))


def rate(name: str, wrong: list[bool]) -> str:
    return f"{name:28}{sum(wrong):4} of {len(wrong):<4}{sum(wrong) / max(len(wrong), 1):5.0%}"


def main(arguments: list[str]) -> None:
    judged = list(verdicts("tuning" if "tuning" in arguments else "held-out"))
    for name, dialogue in (("narration", False), ("dialogue", True)):
        sound = [v for v in judged if not v.label and v.dialogue == dialogue]
        print(rate(f"false alarms, {name}", [bool(v.found) for v in sound]))
    print(rate("faults missed", [not v.found for v in judged if v.label]))
    for label in sorted({v.label for v in judged if v.label}):
        print(rate(f"  {label}", [not v.found for v in judged if v.label == label]))
    if "--errors" in arguments:
        for verdict in judged:
            if bool(verdict.label) != bool(verdict.found):
                print(f"labelled {verdict.label}, found {verdict.found}: {verdict.sentence}")


if __name__ == "__main__":
    main(sys.argv[1:])
