"""Who plays a line when a model leads: the model, or the engine with the model telling it."""

from collections.abc import Callable, Sequence
from functools import partial

from oracle.actions import going
from oracle.engine import story_events as story
from oracle.engine.action import command
from oracle.engine.events import Event
from oracle.engine.telling import SHOWN
from oracle.engine.turn import AnyTurn
from oracle.interpret import line as reader
from oracle.play import plans, situation, speakers
from oracle.play.context import PlayContext, facts_to_tell
from oracle.play.led import telling
from oracle.play.led.exchange import Exchange
from oracle.play.prompts import Misread, choose_sign
from oracle.play.report import Report
from oracle.story import aftermath

_THE_GMS = ("try", "say", "press", "parley", "next")
_UNWRITTEN = ("talk", "search", "travel")
"""Commands that the engine can answer only from an author's words."""
_OF_AN_AUTHOR = ("adventure", "delve", "accept")
_WISHES = {
    "@": "The player means this as a deed, to be ruled on.",
    "?": "The player asks this of you, out of character. If it is open and a yes or no, `ask`.",
    ">": "This is the player's own prose. It is true, and has been shown: make its changes, "
    "and go on from it briefly.",
    "next": "The player lets the world move. Bring them whatever is most pressing.",
}
_OPENING = (
    "Open the game. First put the premise into the world, keeping all that it says: `add` its "
    "places with the ways between them, its people with wants and ties, and its factions; record "
    "its debts as promises, and what lies behind its mystery as secret facts; start a clock for "
    "each plan that is afoot, with its `owner`; `pay` the party any sum that the premise gives it. "
    "Give the state `hidden` to whoever is missing, and to all that the party has yet to learn of. "
    "With no premise, invent one that suits the party. "
    "Then `move` the party to the first place, and tell a scene that grows from their aim."
)
_CLOSING = "The player has not acted yet. Set the scene, and stop where they can act."


def play(context: PlayContext, turn: AnyTurn, line: str) -> None:
    typed = reader.for_a_lead(context.scene(turn), line)
    name = command(typed.command).target.lower() if typed.command else ""
    is_authored = bool(turn.world.story.questing)
    if typed.by_the_rules and not (name in _THE_GMS or (name in _UNWRITTEN and not is_authored)):
        context.describes = is_authored or name in _OF_AN_AUTHOR
        if _by_the_engine(context, turn, line, lambda: plans.play_line(context, turn, line)):
            return
    wish = _WISHES.get(typed.sign or name, "")
    while True:
        try:
            _by_the_lead(context, turn, line, typed, wish)
            return
        except Misread:
            _rewind(context, turn)
            wish = _WISHES.get(choose_sign(turn.player), "The player says this aloud.")


def _by_the_engine(
    context: PlayContext, turn: AnyTurn, line: str, work: Callable[[], None]
) -> bool:
    """False, with nothing done, if it would have had to ask the player what is so."""
    exchange = _begin(context, turn, line, follows_the_engine=True)
    work()
    if any(isinstance(event, story.Queried) and event.pen for event in turn.events):
        _rewind(context, turn)
        return False
    if _is_worth_telling(context, turn, turn.events):
        context.describes = False
        exchange.run("The engine has played that. Tell it." if line else _CLOSING)
        _keep_the_summary(context, turn)
    else:
        context.tells = None
    return True


def _is_worth_telling(context: PlayContext, turn: AnyTurn, events: Sequence[Event]) -> bool:
    is_blank = any(isinstance(event, story.SceneOpened) and not event.look for event in events)
    facts = facts_to_tell(context.ruleset, turn.world, events)
    return (is_blank and not context.describes) or any(fact.kind != SHOWN for fact in facts)


def _by_the_lead(
    context: PlayContext, turn: AnyTurn, line: str, typed: reader.Typed, wish: str
) -> None:
    context.describes, is_prose = False, typed.sign == ">"
    if (graze := situation.slight_choice(context)) and not typed.text.startswith("/"):
        given = command(graze.command)
        context.ruleset.run(turn, given.target, given.arguments)
    settled = len(turn.events)
    if is_prose:
        turn.emit(story.Wrote(typed.text))
    elif typed.sign != "?" and typed.command.lower() != "/next":
        if typed.who and not turn.world.fight:
            going.turn_to(turn, typed.who)
        turn.emit(story.Declared(typed.who or speakers.first_person(context, turn), typed.text))
    else:
        turn.emit(story.Inspired(typed.text, ()) if typed.sign else story.Tallied())
    exchange = _begin(context, turn, line, free=is_prose)
    exchange.reported = settled  # The last turn's prose has told the graze.
    if exchange.run(wish) or exchange.has_played:
        kind = "write" if is_prose else "ask" if typed.sign == "?" else "attempt"
        context.reports = [Report(kind, typed.who or None, True, typed.text)]
        _stay_with_the_speaker(turn)
        aftermath.end_the_turn(context, turn, context.world.story, bool(context.world.fight))
        _keep_the_summary(context, turn)
        return
    notices = list(turn.notices)
    _rewind(context, turn)
    turn.notices += notices
    context.show_gm_notices()
    context.describes, context.tells = True, None
    plans.play_line(context, turn, line)


def _stay_with_the_speaker(turn: AnyTurn) -> None:
    """After "I send Ilse upstairs", play is still with whoever sent her."""
    who = next((event.who for event in turn.events if isinstance(event, story.Declared)), "")
    if not turn.world.fight and any(character.name == who for character in turn.world.up):
        going.turn_to(turn, who)


def _begin(context: PlayContext, turn: AnyTurn, line: str, **how: bool) -> Exchange:
    exchange = Exchange(context, turn, line, **how)
    context.tells = partial(telling.tell, context, exchange)
    return exchange


def _rewind(context: PlayContext, turn: AnyTurn) -> None:
    fresh = context.new_turn()
    turn.world, turn.dice, turn.picks, turn.gm = fresh.world, fresh.dice, fresh.picks, fresh.gm
    turn.events, turn.notices, turn.further, context.reports = [], [], [], []


def _keep_the_summary(context: PlayContext, turn: AnyTurn) -> None:
    if context.lead and context.lead.summary:
        turn.emit(story.Summed(context.lead.summary))


def open_the_game(context: PlayContext, turn: AnyTurn) -> bool:
    """A turn that has no line. False, with nothing done, if the GM did not answer."""
    context.describes = False
    exchange = _begin(context, turn, "", free=True)
    if exchange.run(_OPENING):
        if not any(isinstance(event, story.SceneOpened) for event in turn.events):
            turn.emit(story.SceneOpened(turn.world.story.place or "The Beginning"))
        return True
    notices = list(turn.notices)
    _rewind(context, turn)
    turn.notices += notices
    context.describes, context.tells = True, None
    return False


def open_with(context: PlayContext, turn: AnyTurn, work: Callable[[], None]) -> None:
    """An opening that the engine makes, such as a fight."""
    _by_the_engine(context, turn, "", work)
