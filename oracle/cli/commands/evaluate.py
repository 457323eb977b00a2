"""`oracle eval`: how often a GM's rulings are right."""

import json
import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from oracle.engine.telling import printable

if TYPE_CHECKING:
    from oracle.game.evaluate import Result

Split = Literal["held-out", "tuning", "all"]
_ROWS = {"skill": "tag", "whole": "whole ruling"}


def evaluate(
    rules: Annotated[str | None, typer.Option(help="A rule set, or a file of rules.")] = None,
    split: Annotated[Split, typer.Option(help="Which of the shipped cases.")] = "held-out",
    cases: Annotated[Path | None, typer.Option(help="Your own cases, one JSON a line.")] = None,
    party: Annotated[str | None, typer.Option(help="The party for cases that name none.")] = None,
    limit: Annotated[int | None, typer.Option(min=1, help="Only this many cases.")] = None,
    misses: Annotated[bool, typer.Option("--misses", help="List each wrong ruling.")] = False,
    model: Annotated[str | None, typer.Option(envvar="ORACLE_MODEL")] = None,
    base_url: Annotated[str | None, typer.Option(envvar="OPENAI_BASE_URL")] = None,
    provider: str | None = None,
    timeout: float | None = None,
    context: int | None = None,
    style: str | None = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Score the house GM, or a model, on labelled ruling cases."""
    from oracle.game import evaluate as scoring
    from oracle.game.screen import Kind, Screen
    from oracle.game.setup import Setup
    from oracle.gm.model.settings import ModelSettings

    class Notices(Screen):
        def show(self, kind: Kind, text: str) -> None:
            print(text, file=sys.stderr)

    settings = ModelSettings(model, base_url, provider, timeout, context, style) if model else None
    setup = Setup(rules=rules, party=party, model=settings)
    splits = ("tuning", "held-out") if split == "all" else (split,)
    chosen = scoring.read_cases([cases] if cases else scoring.shipped_cases(setup, splits), limit)
    with typer.progressbar(
        scoring.run(setup, chosen, Notices()),
        length=len(chosen),
        file=sys.stderr,
        hidden=not (setup.model and sys.stderr.isatty()),
    ) as running:
        results = list(running)

    report = _report(setup.model.model if setup.model else "house", results)
    if misses:
        report["misses"] = [_miss(result) for result in results if not result.marks["whole"]]
    for line in [json.dumps(report)] if as_json else _lines(report):
        print(printable(line))


def _report(gm: str, results: Sequence["Result"]) -> dict[str, Any]:
    from oracle.game.evaluate import baseline, scores

    sure = [result.marks["whole"] for result in results if result.sure]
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


def _miss(result: "Result") -> dict[str, Any]:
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
