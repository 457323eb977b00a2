"""Questions to the oracle, and the player's answers to the house GM's own."""

from oracle.actions.enact import enact
from oracle.actions.prompts import prompt
from oracle.engine import words
from oracle.engine.action import Action, Pen
from oracle.engine.errors import Refusal
from oracle.engine.story_events import (
    Asked,
    Entered,
    Inspired,
    Queried,
    SceneOpened,
    Wrote,
    as_question,
)
from oracle.engine.turn import AnyTurn
from oracle.interpret import prose
from oracle.play.context import PlayContext
from oracle.play.prompts import Part
from oracle.story import questions

LEAVE_OPEN = "?"
_STILL_IN_MIND = 3
"""Turns."""


def ask(context: PlayContext, turn: AnyTurn, action: Action) -> None:
    text = action.quote
    if action.manner in ("yes", "no"):
        is_so = action.manner == "yes"
        turn.emit(Asked(text, "settled", 100 * is_so, 0, "yes" if is_so else "no", None))
    elif action.manner == "known":
        turn.emit(Inspired(text, (), action.arguments))
    elif action.manner == "in part":
        turn.emit(Inspired(text, (), f"This much is known: {action.arguments}"))
        _leave_open(context, turn, action)
    elif action.manner == "odds":
        asked = questions.ask(context, turn, text, action.arguments or _odds(context, turn, action))
        is_so = asked.answer == "yes"
        enact(context, turn, *(action.effects if is_so else action.otherwise))
        if is_so and action.label:
            lead = prompt(context, turn, "who") if action.label.startswith("Who") else ""
            context.hand_over(turn, Pen(action.label, (turn.world.story.here,), lead=lead))
        elif asked.twist and not (context.has_model or turn.world.fight):
            question = "How so?" if asked.twist == "but" else "What else?"
            context.hand_over(turn, Pen(question, lead=prompt(context, turn, "what"), asked=text))
    else:
        context.confirm(action, "an open question to the oracle", "draw")
        questions.inspire(context, turn, text, action.manner)
        _leave_open(context, turn, action)


def _leave_open(context: PlayContext, turn: AnyTurn, action: Action) -> None:
    about, question = (action.target,) if action.target else (), as_question(action.quote)
    context.hand_over(turn, Pen(question, about, asked=question))


def _odds(context: PlayContext, turn: AnyTurn, action: Action) -> str:
    question = questions.odds_question(context, turn.world.story, action.quote)
    return odds_confirmed(context, action, turn.ask(question).odds)


def odds_confirmed(context: PlayContext, action: Action, odds: str) -> str:
    table = context.tables()["odds"]
    options = {name: f"{row['chance']}%" for name, row in table.items()}
    while True:
        reading = f"a question to the oracle · {odds} · {table[odds]['chance']}%"
        reply = context.card(action, reading, "roll", Part("odds", "odds", "o", options, odds))
        if not isinstance(reply, dict):
            return odds
        odds = reply["odds"]


def _passed_over(context: PlayContext, text: str) -> Queried | None:
    """Words may still answer what was lately left to the player, in the same scene."""
    if text.isdecimal() or context.world.fight:
        return None
    for turn in reversed(context.session.history.turns[-_STILL_IN_MIND:]):
        for event in reversed(turn.events):
            if isinstance(event, Queried) and event.pen:
                return event
            if isinstance(event, Entered | SceneOpened | Wrote):
                return None
    return None


def answer(context: PlayContext, turn: AnyTurn, text: str) -> None:
    """`/answer N` or `/answer TEXT`. What the player writes is then true."""
    if not (asked := context.was_asked or _passed_over(context, text)):
        raise Refusal("No question is open. To make that true anyway, begin the line with >.")
    if text == LEAVE_OPEN:
        turn.notices.append("Left open.")
    elif not text:
        raise Refusal("Give a number or your own words: /answer 1, /answer TEXT.")
    elif not asked.pen and not text.isdecimal():
        turn.then(Action("play", quote=text))
    elif not asked.pen:
        turn.then(*asked.readings[words.whole(text, "The answer", 1, len(asked.options)) - 1])
    else:
        is_drawn = text == "1" and asked.options
        text = asked.options[0] if is_drawn else text
        turn.emit(Wrote(prose.as_told(turn.world.story, asked.pen, text), drawn=bool(is_drawn)))
        enact(context, turn, *prose.answered(context.scene(turn), asked.pen, text))
