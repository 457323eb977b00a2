"""Both error rates of the prose check, on labelled sentences.

    python -m scripts.check_rates [fresh|tuning] [--errors] [--judge NAME --base-url URL]

A `fresh` sample is a turn, a sound passage, and false sentences that each follow a part of it.
A `tuning` sample is a turn, and each sentence that a small model wrote, with its fault or null.
"""

import argparse
import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from oracle.engine.dice import Stream
from oracle.engine.telling import Cast, NarrationFact, Telling
from oracle.gm.check.citations import without_citations
from oracle.gm.check.prose import ProseCheck
from oracle.gm.model.judge import judge
from oracle.gm.model.model import Model
from oracle.gm.model.prompter import Prompter
from oracle.gm.model.settings import ModelSettings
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


def verdicts(part: str, *, cited: bool = True, ask=None) -> Iterator[Verdict]:
    for line in (SAMPLES / f"{part}.jsonl").read_text(encoding="utf-8").splitlines():
        sample = json.loads(line)
        facts = tuple(NarrationFact(**{"kind": "sample"} | fact) for fact in sample["facts"])
        telling = Telling(facts, sample["text"], sample["topic"], sample["speaker"])
        known = {key: sample[key] for key in ("situation", "secrets")}
        brief = Brief(Stream(0, ""), cast=Cast(**sample["cast"]), **known)
        for passage, first in passages(sample):
            check = ProseCheck(telling, brief, NarrationPreferences())
            sentences = [text if cited else without_citations(text) for text, _ in passage]
            judged = ask(telling, brief, sentences) if ask else [None] * len(sentences)
            found = [a or check.fault(text) for a, text in zip(judged, sentences, strict=True)]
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
    parser.add_argument("--judge", metavar="NAME", help="Measure with this model as the judge.")
    parser.add_argument("--base-url")
    parser.add_argument("--provider")
    options = parser.parse_args()
    report("Without citations", list(verdicts(options.part, cited=False)), options.errors)
    report("With citations", list(verdicts(options.part)), options.errors)
    if options.judge:
        settings = ModelSettings(options.judge, options.base_url, options.provider, timeout=600)
        ask = partial(judge, Model(settings, Prompter(None, NarrationPreferences(), print)))
        report("With a judge too", list(verdicts(options.part, ask=ask)), options.errors)


if __name__ == "__main__":
    main()
