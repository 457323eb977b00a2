"""`oracle ask`."""

import secrets
from typing import Annotated

import typer

from oracle.cli import options as o
from oracle.cli import output
from oracle.engine.dice import Stream
from oracle.engine.errors import Refusal
from oracle.shipped import read_folder
from oracle.story import questions

_MOST = 1_000_000


def ask(
    question: Annotated[str, typer.Argument(help='Such as "Is the door locked?"')],
    odds: Annotated[str | None, typer.Option(metavar="WORD", help="likely, 50/50, ...")] = None,
    times: Annotated[int, typer.Option("-n", min=1, max=_MOST, help="Ask N times.")] = 1,
    seed: o.Seed = None,
    plain: o.Plain = False,
    as_json: o.Json = False,
) -> None:
    """Ask the oracle a question. With no odds given, they are even."""
    tables, text = read_folder("story"), output.mended(question).strip()
    head, _, rest = text.partition(":")
    if rest and questions.odds_named(tables, head):
        odds, text = odds or head, rest.strip()
    if not text:
        raise Refusal("Ask something, such as: Is the door locked?")
    named = questions.read_odds(tables, odds or "even")
    dice = Stream(secrets.randbits(32) if seed is None else seed, "dice")
    answer: dict[str, object]
    for _ in range(times):
        if not odds and questions.open_word(text):
            words = [
                dice.pick(tables[table])
                for table in questions.inspiration(questions.asks_for(text))
            ]
            answer, said = {"words": words}, " · ".join(words)
        else:
            asked = questions.roll_answer(tables, dice, text, named)
            event = dice.pick(tables["chances"]) if questions.brings_event(asked) else None
            answer = {"answer": asked.answer, "twist": asked.twist, "chance": asked.chance / 100}
            answer |= {"event": event}
            said = f"{asked.verdict} ({named}, {asked.chance}%; d100 {asked.face})"
            said += f"\nRandom event: {event}" if event else ""
        if as_json:
            output.say_json(answer)
        else:
            output.say(said)
