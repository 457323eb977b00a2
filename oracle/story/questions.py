"""The oracle: dice answer, and the GM only sets the odds and interprets."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, Literal

from oracle.actions.context import Context
from oracle.actions.prompts import theme
from oracle.engine.dice import Dice, Stream
from oracle.engine.errors import Refusal
from oracle.engine.keywords import kept_keywords, keywords
from oracle.engine.names import hint, match
from oracle.engine.patterns import lazy_regex
from oracle.engine.question import Field, Proposal, Question
from oracle.engine.reading import Reader
from oracle.engine.story_events import Asked, Inspired
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.story import moves

_OPEN = lazy_regex(
    r"(?:^|[,.;] )\W*(?:(?:so|and|but|then|ok|now) )?(what|who|where|when|why|how|which)", re.I
)
_BY_THE_LAST_ANSWER = {" Yes.": "almost certain", " No.": "almost impossible"}
_TWISTS: dict[int, Literal["and", "but"]] = {1: "but", 6: "and"}


class Odds(Proposal):
    odds: str


def odds_named(tables: Mapping[str, Any], typed: str) -> str | None:
    """The odds that a player's word means: "50/50" is "even"."""
    word = " ".join(re.sub(r"[-_]", " ", typed.casefold()).split())
    for name, odds in tables["odds"].items():
        if word in (name, f"{odds['chance']}%", *odds["also"]):
            return str(name)
    return None


def read_odds(tables: Mapping[str, Any], typed: str) -> str:
    if name := odds_named(tables, typed):
        return name
    raise Refusal(f"'{typed[:60]}' does not name any odds.{hint(typed, list(tables['odds']))}")


def roll_answer(tables: Mapping[str, Any], dice: Dice, text: str, odds: str) -> Asked:
    chance = tables["odds"][odds]["chance"]
    face = dice.roll(100, "the oracle")
    twist = _TWISTS.get(dice.roll(6, "and, or but"))
    return Asked(text, odds, chance, face, "yes" if face <= chance else "no", twist)


def brings_event(asked: Asked) -> bool:
    """Doubles on the d100: nine answers in a hundred."""
    return asked.face % 11 == 0


def ask(context: Context, turn: AnyTurn, text: str, odds: str) -> Asked:
    asked = roll_answer(context.tables(), turn.dice, text, odds)
    turn.emit(asked)
    if brings_event(asked):
        moves.random_event(context, turn)
    return asked


def inspire(context: Context, turn: AnyTurn, text: str, asks: str) -> None:
    """An open question that nothing on record answers gets a prompt, and the player the pen."""
    drawn = (context.draw(turn, table) for table in inspiration(asks)[:2])
    turn.emit(Inspired(text, (*drawn, theme(context, turn))))


def open_word(text: str) -> str | None:
    """ "what", "who" and so on, if the question is not one of yes or no."""
    found = _OPEN.search(text)
    rest = text[found.end() :] if found else ""
    # "When I get there, is it locked?" is still yes or no.
    if found and not re.search(r", (?:is|are|do|does|did|will|can|has|was)\b", rest):
        return (
            found[1].lower() if not rest[:1].isalpha() or rest[:2] in ("s ", "se", "m ") else None
        )
    return None


def asks_for(text: str) -> str:
    """What an open question is after: who, where, an amount and so on."""
    asked = open_word(text) or "what"
    if asked == "what" and re.search(r"\b(?:wants?|doing|happen\w*|plan\w*|going on)\b", text):
        asked = "why"
    if re.search(
        r"\bhow (?:many|much|long|far|big|old|deep|high|tall|wide|heavy)\b", text, re.IGNORECASE
    ):
        asked = "amount"
    if text.lower().startswith("what time"):
        asked = "when"
    return "what" if asked == "which" else asked


def inspiration(asks: str) -> tuple[str, str, str]:
    """The tables that answer such a question."""
    return f"ideas_{asks}", "qualities", "themes"


def odds_question(context: Context, story: Story, text: str) -> Question[Odds]:
    table = context.tables()["odds"]

    def guess(read: Reader, picks: Stream) -> Iterator[Odds]:
        yield Odds(odds=_settled(story, text) or _by_cues(table, text))

    options = {name: odds["means"] for name, odds in table.items()}
    return Question(
        "story/odds",
        Odds,
        (Field("odds", "How likely a yes is, given all that is settled", options),),
        lambda proposal: Odds(odds=match(proposal.odds, table, "odds")),
        guess,
        {"text": text},
    )


def _settled(story: Story, text: str) -> str | None:
    """Long odds, if the same question was answered before, though it may since have changed."""
    words = keywords(text)
    for fact in reversed(story.latest_facts(200)):
        if words and fact.question and kept_keywords(fact.question) == words:
            return _BY_THE_LAST_ANSWER.get(fact.text.removeprefix(fact.question))
    return None


def _by_cues(table: Mapping[str, Any], text: str) -> str:
    for name, odds in table.items():
        if any(re.search(rf"\b{cue}\b", text, re.IGNORECASE) for cue in odds.get("cues", ())):
            return str(name)
    return "even"
