"""The commands for places, people and things."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from oracle.actions import going
from oracle.engine import changes, notation
from oracle.engine.action import Action
from oracle.engine.errors import Refusal
from oracle.engine.names import find, listed
from oracle.engine.story_events import PremiseSet, Rolled, SceneOpened
from oracle.engine.turn import AnyTurn
from oracle.engine.words import short_name
from oracle.interpret import commands as readers
from oracle.interpret import prose, routes
from oracle.interpret.scene import Doubt
from oracle.play import adventures, delving, setting_out
from oracle.play.context import PlayContext
from oracle.story import moves
from oracle.story.adventure import notebook
from oracle.story.campaign import pressing
from oracle.world import describe, plot, purse
from oracle.world.apply import change

Row = tuple[str, str, Callable[[PlayContext, AnyTurn, str], None]]


def _play(read: readers.Reader, context: PlayContext, turn: AnyTurn, text: str) -> None:
    try:
        turn.then(*read(context.scene(turn), text))
    except Doubt as doubt:
        raise Refusal(
            f"{doubt.question} {listed((label for label, _ in doubt.readings), 'or')}?"
        ) from None


def _rows(*read: tuple[str, str, readers.Reader]) -> tuple[Row, ...]:
    return tuple((usage, means, partial(_play, reader)) for usage, means, reader in read)


def _next(context: PlayContext, turn: AnyTurn, text: str) -> None:
    story = turn.world.story
    if story.in_a_delve and (ways := delving.unseen(story)):
        turn.then(Action("go", target=ways[0].to))
    elif story.questing:
        adventures.what_next(context, turn)
    elif not pressing.bring(context, turn, only_urgent=True):
        moves.move_on(context, turn)


def _map(context: PlayContext, turn: AnyTurn, text: str) -> None:
    turn.notices += list(notebook.map_lines(turn.world.story)) or ["Nowhere is mapped yet."]


def scene(context: PlayContext, turn: AnyTurn, title: str) -> None:
    """A heading. It is a place too only if it names one, and no author has drawn the map."""
    story = turn.world.story
    if not title:
        turn.notices += story.scenes[-20:] or ["No scene has opened yet."]
        return
    title = short_name(title, "scene")
    place = (
        None
        if plot.is_authored(story) or turn.world.fight
        else prose.heading(context.scene(turn), title)
    )
    if place and place.id != story.here:
        if not place.id:
            new = replace(routes.new_place(story, title), traits=())
            change(turn, new)
            place = story.entities[new.id]
        going.link(turn, place.id)
        change(turn, changes.Move("party", place.id))
    turn.emit(SceneOpened(title))


def set_premise(turn: AnyTurn, text: str) -> None:
    """The people and places that it names are there to be found."""
    turn.emit(PremiseSet(text))
    setting_out.cast(turn, text)


def _premise(context: PlayContext, turn: AnyTurn, text: str) -> None:
    if text:
        set_premise(turn, text)
        turn.notices += setting_out.lines(turn.world.story)
    else:
        turn.notices.append(turn.world.story.premise or "There is no premise yet.")


def _track(context: PlayContext, turn: AnyTurn, text: str) -> None:
    counters = turn.world.story.counters
    if not text:
        turn.notices.append(purse.counts(turn.world.story) or "Nothing is tracked yet.")
        return
    typed, sign, dice = readers.tracked(text)
    name = find(typed, counters, prefix=False) or short_name(typed, "counter")
    rolled = notation.parse(dice).roll(turn.dice, name)
    if rolled.faces:
        turn.emit(Rolled(rolled.detail, rolled.faces, str(rolled.total)))
    had = counters.get(name, 0)
    total = {"+": had + rolled.total, "=": rolled.total}.get(sign, had - rolled.total)
    if total < 0:
        raise Refusal(f"The party has {had} {name}, not {rolled.total}. /track {name} =N sets it.")
    change(turn, changes.Count(name, total))


def _inventory(context: PlayContext, turn: AnyTurn, text: str) -> None:
    story = turn.world.story
    for name, key in story.party.items():
        turn.notices.append(f"{name}: {listed(describe.carried_by(story, key)) or 'nothing'}")
    turn.notices += filter(None, [purse.counts(story)])


PLACES = (
    *_rows(*readers.PLACES),
    ("/next", "The world moves on; in an adventure, what can be done", _next),
    ("/scene [TITLE]", "Open a scene, or list them", scene),
    ("/premise [TEXT]", "Set the world that you play in", _premise),
    ("/map", "Where the party has been, and the ways on", _map),
)
THINGS = (
    *_rows(*readers.THINGS),
    ("/track NAME +N", "Count coin, torches and the like: +5, -2, +2d6, =10", _track),
    ("/inventory", "What everyone carries", _inventory),
)
ACCUSE = _rows(readers.ACCUSE)
