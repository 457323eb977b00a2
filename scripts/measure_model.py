"""Measure the built-in model: its cost, and how often it slips in each job.

    python scripts/measure_model.py FILE.gguf --out DIR
    python scripts/measure_model.py --out DIR --tally
    python scripts/measure_model.py FILE.gguf --decisions

The first writes DIR/passages.md. Have a judge write DIR/labels.txt, with sound or slip on one line
for each passage. The second counts those labels. The third compares rulings with the house GM's.
"""

import argparse
import json
import sys
import tempfile
import time
import tomllib
from collections import Counter
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from statistics import median
from unittest.mock import patch

from oracle.game import evaluate
from oracle.game.setup import Setup, make_gm, open_session
from oracle.gm.model.connection import Connection
from oracle.gm.model.settings import ModelSettings
from oracle.gm.model.sharing import divide
from oracle.play.screen import Screen
from oracle.store.folder import Files

GAMES = tomllib.loads(Path(__file__).with_name("model-games.toml").read_text("utf-8"))["game"]
RULINGS = 24
ASK = (
    "A passage slips if it is nonsense, or contradicts itself, the facts, the setting or what the "
    "player did. Harmless colour is sound.\n"
)


@contextmanager
def timed_by_the_server():
    """Gives a list that gains llama.cpp's own counts and times for each request."""
    timings, chat = [], Connection.chat

    def metered(connection, body):
        timings.append(latest := {})
        # With each token, since a passage that goes wrong is not read to its end.
        extra = body.get("extra_body", {}) | {"timings_per_token": True}
        for chunk in chat(connection, body | {"extra_body": extra}):
            latest.update(chunk.get("timings", {}))
            yield chunk

    with patch.object(Connection, "chat", metered):
        yield timings


def played(model, game, most=float("inf")):
    """Plays until the model has been asked on `most` lines, and gives a row for each of those."""
    setup = Setup(model=model, **{key: value for key, value in game.items() if key != "play"})
    with (
        tempfile.TemporaryDirectory() as folder,
        timed_by_the_server() as timings,
        open_session(setup, Files(Path(folder), "measured"), Screen()).game as session,
    ):
        gm, rows = session.context.gm, []
        gm.model.link.warmer.wait()
        told = keep_the_telling(gm)
        for line in game["play"]:
            if len(rows) >= most:
                break
            first, began = len(timings), time.monotonic()
            told.clear()
            reply = session.play(line)
            seconds, requests = time.monotonic() - began, timings[first:]
            if gm.failure:
                sys.exit(f"The model failed on '{line}': {gm.failure}")
            if requests and told:
                bare = sum(each["prompt_ms"] + each["predicted_ms"] for each in requests) / 1000
                rows.append(
                    told
                    | {"line": line, "seconds": seconds, "ratio": seconds / bare}
                    | {"uncached": sum(each["prompt_n"] for each in requests)}
                    | {"requests": len(requests), "cut": "house GM took over" in reply.text}
                )
        return rows


def keep_the_telling(gm):
    """Gives a dict that holds the last passage in which the model had a job, as it was shown."""
    told, narrate = {}, gm.narrate

    def kept(telling, brief):
        shown = []
        for sentence in narrate(telling, brief):
            shown.append(sentence)
            yield sentence
        if job := divide(telling, fighting=False, retells=False).job:
            facts = " ".join(fact.text for fact in telling.facts)
            setting = " ".join((brief.premise, *brief.situation[:2]))
            told.update(job=job, facts=facts, setting=setting, passage=" ".join(shown))

    gm.narrate = kept
    return told


def report_play(rows):
    middle = {key: median(row[key] for row in rows) for key in ("uncached", "ratio", "seconds")}
    print(f"The median of {len(rows)} one-step lines on which the model was asked:")
    print(f"  tokens read that were not cached: {middle['uncached']:.0f} (target 250)")
    print(f"  time over bare inference: {middle['ratio']:.3f} (target 1.1)")
    print(f"  seconds: {middle['seconds']:.1f}")
    print(f"Most requests for a line: {max(row['requests'] for row in rows)}")
    print(f"Passages that the check cut short: {sum(row['cut'] for row in rows)}", flush=True)


def save_passages(rows, out):
    pages = [
        f"## {number}\nThe setting: {row['setting']}\n\nThe player: {row['line']}\n\n"
        f"The facts: {row['facts']}\n\nThe passage: {row['passage']}\n"
        for number, row in enumerate(rows, 1)
    ]
    (out / "passages.md").write_text("\n".join([ASK, *pages]), encoding="utf-8")
    (out / "key.json").write_text(json.dumps(rows, indent=1), encoding="utf-8")


def tally(out):
    key = json.loads((out / "key.json").read_text(encoding="utf-8"))
    labels = (out / "labels.txt").read_text(encoding="utf-8").lower().split()
    if len(labels) != len(key) or set(labels) - {"sound", "slip"}:
        sys.exit(f"labels.txt needs sound or slip for each of {len(key)} passages.")
    jobs = Counter(row["job"] for row in key)
    slips = Counter(row["job"] for row, label in zip(key, labels, strict=True) if label == "slip")
    for job, count in jobs.items():
        print(f"{job}: {slips[job]} of {count} slip")


def report_rulings(model):
    lean = Setup(model=replace(model, style="lean"))
    cases = evaluate.read_cases(evaluate.shipped_cases(lean, ["held-out"]), RULINGS)
    marks = []
    for pair in zip(evaluate.run(lean, cases), evaluate.run(Setup(), cases), strict=True):
        marks.append([result.marks[evaluate.WHOLE] for result in pair])
    ours, house = map(sum, zip(*marks, strict=True))
    print(f"Whole rulings right, of {len(marks)}: lean style {ours}, house GM {house}", flush=True)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("model", nargs="?", help="A GGUF file.")
    parser.add_argument("--out", type=Path, default=Path("measured"), metavar="DIR")
    parser.add_argument("--tally", action="store_true")
    parser.add_argument("--decisions", action="store_true")
    options = parser.parse_args()
    if options.tally:
        return tally(options.out)
    if not options.model:
        parser.error("name a GGUF file")
    model, rows = ModelSettings(options.model, provider="local"), []
    if options.decisions:
        return report_rulings(model)
    # Another GM holds the model, so that it is loaded only once.
    with closing(make_gm(Setup(model=model))):
        for game in GAMES:
            rows += played(model, game)
    options.out.mkdir(parents=True, exist_ok=True)
    save_passages(rows, options.out)
    return report_play(rows)


if __name__ == "__main__":
    main()
