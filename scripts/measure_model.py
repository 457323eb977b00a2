"""Measure the built-in model against the house GM, in at most twelve minutes.

    python scripts/measure_model.py FILE.gguf --out DIR
    python scripts/measure_model.py --out DIR --tally

The first writes DIR/passages.md: each passage by both GMs, in a random order. Have a judge who has
not seen DIR/key.json write DIR/labels.txt, with A, B or same on one line for each. The second
counts those labels. A part that runs out of time reports the cases that it got through.
"""

import argparse
import json
import random
import sys
import tempfile
import time
import tomllib
from collections import Counter
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from pathlib import Path
from statistics import median
from unittest.mock import patch

from oracle.game import evaluate
from oracle.game.setup import Setup, make_gm, open_session
from oracle.gm.house.gm import HouseGM
from oracle.gm.model.connection import Connection
from oracle.gm.model.settings import ModelSettings
from oracle.interpret.house import reader
from oracle.interpret.house.tokens import masks
from oracle.play.screen import Screen
from oracle.store.folder import Files

LINES = tomllib.loads(Path(__file__).with_name("model-lines.toml").read_text(encoding="utf-8"))
SCENE = {"party": ["Dunna", "Ilse", "Tam"], "people": ["Marta", "Corvin"]}
PASSAGES, RULINGS = 30, 24
# Seconds from the start, after which each part begins nothing new.
PLAY_UNTIL, RULE_UNTIL, READ_UNTIL = 440, 540, 695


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


@contextmanager
def played(model, most, until=float("inf")):
    """Plays until the model has been asked on `most` lines, and gives a row for each of those."""
    setup = Setup(seed=1, premise=LINES["premise"], model=model)
    with (
        tempfile.TemporaryDirectory() as folder,
        timed_by_the_server() as timings,
        open_session(setup, Files(Path(folder), "measured"), Screen()).game as game,
    ):
        told = keep_both_tellings(game.context.gm)
        for line in LINES["setup"]:
            game.play(line)
        rows = []
        for line in LINES["play"]:
            if len(rows) >= most or time.monotonic() > until:
                break
            first, began = len(timings), time.monotonic()
            told.clear()
            reply = game.play(line)
            seconds, requests = time.monotonic() - began, timings[first:]
            if game.context.gm.failure:
                sys.exit(f"The model failed on '{line}': {game.context.gm.failure}")
            if requests and told:
                bare = sum(each["prompt_ms"] + each["predicted_ms"] for each in requests) / 1000
                rows.append(
                    told
                    | {"line": line, "seconds": seconds, "ratio": seconds / bare}
                    | {"uncached": sum(each["prompt_n"] for each in requests)}
                    | {"requests": len(requests), "cut": "house GM took over" in reply.text}
                )
        yield rows


def keep_both_tellings(gm):
    """Gives a dict that holds the last passage as shown, and the house GM's for the same facts."""
    told, narrate, house = {}, gm.narrate, HouseGM()

    def both(telling, brief):
        told["facts"] = " ".join(fact.text for fact in telling.facts)
        told["house"] = " ".join(house.narrate(telling, replace(brief, picks=copy(brief.picks))))
        shown = []
        for sentence in narrate(telling, brief):
            shown.append(sentence)
            told["model"] = " ".join(shown)
            yield sentence

    gm.narrate = both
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
    orders = [random.sample(["model", "house"], 2) for _ in rows]
    pages = [
        f"## {number}\nThe player: {row['line']}\n\nThe facts: {row['facts']}\n\n"
        f"A: {row.get(a, '')}\n\nB: {row.get(b, '')}\n"
        for number, (row, (a, b)) in enumerate(zip(rows, orders, strict=True), 1)
    ]
    ask = "Which would a player rather read? One that contradicts the facts loses.\n"
    (out / "passages.md").write_text("\n".join([ask, *pages]), encoding="utf-8")
    key = [row | {"A": a, "B": b} for row, (a, b) in zip(rows, orders, strict=True)]
    (out / "key.json").write_text(json.dumps(key, indent=1), encoding="utf-8")


def tally(out):
    key = json.loads((out / "key.json").read_text(encoding="utf-8"))
    labels = (out / "labels.txt").read_text(encoding="utf-8").upper().split()
    if len(labels) != len(key) or set(labels) - {"A", "B", "SAME"}:
        sys.exit(f"labels.txt needs A, B or same for each of {len(key)} passages.")
    wins = Counter(row.get(label, "same") for row, label in zip(key, labels, strict=True))
    print(
        f"Preferred: the model {wins['model']}, the house GM {wins['house']}, same {wins['same']}"
    )


def report_rulings(model, until):
    lean = Setup(model=replace(model, style="lean"))
    cases = evaluate.read_cases(evaluate.shipped_cases(lean, ["held-out"]), RULINGS)
    marks = []
    for pair in zip(evaluate.run(lean, cases), evaluate.run(Setup(), cases), strict=True):
        marks.append([result.marks[evaluate.WHOLE] for result in pair])
        if time.monotonic() > until:
            break
    ours, house = map(sum, zip(*marks, strict=True))
    print(f"Whole rulings right, of {len(marks)}: lean style {ours}, house GM {house}", flush=True)


def report_reading(model, until):
    gm, marks = make_gm(Setup(model=replace(model, style="full"))), []
    names = masks(SCENE["party"], SCENE["people"])
    for situation, line, *right in LINES["read"]:
        house = reader.read(line, situation, names)
        plan = gm.read(line, situation, SCENE)
        marks.append([is_right(plan or house, right), is_right(house, right), not plan])
        if time.monotonic() > until:
            break
    ours, house, dropped = map(sum, zip(*marks, strict=True))
    print(f"Lines read right, of {len(marks)}: full style {ours}, house GM {house}")
    print(f"Plans that were dropped for the house reader's: {dropped}")


def is_right(clauses, right):
    kinds = [clause.kind for clause in clauses if clause.kind != "skip"]
    steps = zip(kinds, right, strict=False)
    return len(kinds) == len(right) and all(kind in some.split("|") for kind, some in steps)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("model", nargs="?", help="A GGUF file.")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    parser.add_argument("--tally", action="store_true")
    parser.add_argument("--minutes", type=float, default=12, help="Scales each part's time.")
    options = parser.parse_args()
    if options.tally:
        return tally(options.out)
    if not options.model:
        parser.error("name a GGUF file")
    options.out.mkdir(parents=True, exist_ok=True)
    model, start = ModelSettings(options.model, provider="local"), time.monotonic()
    play, rule, read = (
        start + seconds * options.minutes / 12 for seconds in (PLAY_UNTIL, RULE_UNTIL, READ_UNTIL)
    )
    # The game stays open, so that the other parts find the model loaded.
    with played(model, PASSAGES, play) as rows:
        save_passages(rows, options.out)
        report_play(rows)
        report_rulings(model, rule)
        report_reading(model, read)
    return print(f"It took {(time.monotonic() - start) / 60:.1f} minutes.")


if __name__ == "__main__":
    main()
