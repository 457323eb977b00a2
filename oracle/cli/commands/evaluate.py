"""`oracle eval`: how often a GM's rulings are right."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from oracle.cli import options as o
from oracle.cli import output
from oracle.cli.model_options import takes_model
from oracle.game.evaluate import WHOLE, Result, baseline, read_cases, run, scores, shipped_cases
from oracle.game.setup import Setup
from oracle.gm.model.settings import ModelSettings

Split = Literal["held-out", "tuning", "all"]
_ROWS = {"skill": "tag", WHOLE: "whole ruling"}


@takes_model(needed=True)
def evaluate(
    split: Annotated[Split, typer.Option(help="Which of the shipped cases.")] = "held-out",
    cases: Annotated[Path | None, typer.Option(metavar="FILE", help="Your own cases.")] = None,
    limit: Annotated[int | None, typer.Option(min=1, metavar="N", help="Only N cases.")] = None,
    misses: Annotated[bool, typer.Option("--misses", help="List each wrong ruling.")] = False,
    rules: o.Rules = None,
    party: o.Party = None,
    content: o.Content = None,
    plain: o.Plain = False,
    as_json: o.Json = False,
    model: ModelSettings | None = None,
) -> None:
    """Score the house GM, or a model, on labelled ruling cases."""
    # The player's tone and their configured foes are left out, so that scores can be compared.
    setup = Setup(rules=rules, party=party, content=content or (), model=model)
    splits = ("tuning", "held-out") if split == "all" else (split,)
    chosen = read_cases([cases] if cases else shipped_cases(setup, splits), limit)
    quiet = plain or not (model and sys.stderr.isatty())
    with typer.progressbar(run(setup, chosen), len(chosen), file=sys.stderr, hidden=quiet) as bar:
        results = list(bar)
    output.warn(dict.fromkeys(notice for result in results for notice in result.notices))

    report = _report(model.label if model else "house", results)
    if misses:
        report["misses"] = [_miss(result) for result in results if not result.marks[WHOLE]]
    if as_json:
        output.say_json(report)
        return
    for line in _lines(report):
        output.say(line)


def _report(gm: str, results: Sequence[Result]) -> dict[str, Any]:
    sure = [result.marks[WHOLE] for result in results if result.sure]
    ours, blind = scores([result.marks for result in results]), scores(baseline(results))
    return {
        "gm": gm,
        "cases": len(results),
        "scores": {name: asdict(score) for name, score in ours.items()},
        "baseline": {name: asdict(score) for name, score in blind.items()},
        "sure": {"right": sum(sure), "of": len(sure)},
        "fallbacks": sum(result.fell_back for result in results),
        "seconds": round(sum(result.seconds for result in results) / len(results), 4),
    }


def _miss(result: Result) -> dict[str, Any]:
    case = result.case
    wrong = {
        name: {"given": result.given[name], "right": right}
        for name, right in case.labels.items()
        if not result.marks[name]
    }
    return {"line": case.number, "as": result.deed.actor, "text": case.line.text, "wrong": wrong}


def _lines(report: dict[str, Any]) -> Iterator[str]:
    for miss in report.get("misses", ()):
        yield f"line {miss['line']}  {miss['as']}: {miss['text']}"
        for name, values in miss["wrong"].items():
            right = " or ".join(map(_word, values["right"]))
            yield f"    {_ROWS.get(name, name)}: {_word(values['given'])}, not {right}"
    who = "The house GM" if report["gm"] == "house" else report["gm"]
    yield f"{who}, on {report['cases']} case{'s' * (report['cases'] > 1)}:"
    yield f"{'':14}{'right':>18}{'baseline':>18}"
    for name, score in report["scores"].items():
        yield f"{_ROWS.get(name, name):14}{_share(score):>18}{_share(report['baseline'][name]):>18}"
    if 0 < report["sure"]["of"] < report["cases"]:
        yield f"{'  when sure':14}{_share(report['sure']):>18}"
    yield f"Fallbacks: {report['fallbacks']}. Seconds a ruling: {report['seconds']:.3f}."


def _share(score: dict[str, int]) -> str:
    return f"{score['right']}/{score['of']} {score['right'] / score['of']:4.0%}"


def _word(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value or "none")
