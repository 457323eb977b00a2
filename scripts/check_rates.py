"""Both error rates of the checks that need no judge, on labelled sentences.

    python -m scripts.check_rates [fresh|tuning] [--errors]

A `fresh` sample is a turn, a sound passage, and false sentences that each follow a part of it.
A `tuning` sample is a turn, and each sentence that a small model wrote, with its fault or null.
"""

import argparse
import json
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
    label: str | None
    found: str | None


def passages(sample):
    """Each passage as sentences with labels, and where the sentences that count begin."""
    if "sentences" in sample:
        yield sample["sentences"], 0
        return
    sound = [(sentence, None) for sentence in sample["sound"]]
    yield sound, 0
    for fault in sample["faults"]:
        yield [*sound[: fault["after"]], (fault["sentence"], fault["label"])], fault["after"]


def verdicts(part: str) -> Iterator[Verdict]:
    for line in (SAMPLES / f"{part}.jsonl").read_text(encoding="utf-8").splitlines():
        sample = json.loads(line)
        facts = tuple(NarrationFact(**{"kind": "sample"} | fact) for fact in sample["facts"])
        telling = Telling(facts, sample["text"], sample["topic"], sample["speaker"])
        known = {key: sample[key] for key in ("situation", "secrets")}
        brief = Brief(Stream(0, ""), cast=Cast(**sample["cast"]), **known)
        for passage, first in passages(sample):
            check = ProseCheck(telling, brief, NarrationPreferences())
            found = [check.fault(text) for text, _ in passage]
            for (text, label), fault in list(zip(passage, found, strict=True))[first:]:
                yield Verdict(text, label, fault)


def rate(name: str, wrong: list[bool]) -> str:
    return f"  {name:26}{sum(wrong):4} of {len(wrong):<4}{sum(wrong) / max(len(wrong), 1):6.1%}"


def report(title: str, judged: list[Verdict], errors: bool) -> None:
    print(title)
    print(rate("sound sentences refused", [bool(v.found) for v in judged if not v.label]))
    print(rate("faults missed", [not v.found for v in judged if v.label]))
    for label in sorted({v.label for v in judged if v.label}):
        print(rate(f"  {label}", [not v.found for v in judged if v.label == label]))
    for verdict in judged if errors else ():
        if bool(verdict.label) != bool(verdict.found):
            print(f"  labelled {verdict.label}, found {verdict.found}: {verdict.sentence}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("part", nargs="?", default="fresh", choices=("fresh", "tuning"))
    parser.add_argument("--errors", action="store_true", help="Print each wrong verdict.")
    options = parser.parse_args()
    report(options.part, list(verdicts(options.part)), options.errors)


if __name__ == "__main__":
    main()
