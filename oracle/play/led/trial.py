"""Trying a GM's changes on a fork, so that they are made whole or not at all."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from typing import Any

from oracle.actions import bands
from oracle.actions.context import Context, Risk
from oracle.actions.enact import enact
from oracle.engine import changes
from oracle.engine.amounts import pile
from oracle.engine.changes import Change
from oracle.engine.dice import RealDice, Stream
from oracle.engine.entities import HERE, Faction, Person, Thing
from oracle.engine.errors import Refusal
from oracle.engine.names import listed, the
from oracle.engine.question import P, Question
from oracle.engine.ruleset import Danger, Shape
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn, Turn
from oracle.engine.world import AnyWorld
from oracle.gm.house.gm import HouseGM
from oracle.gm.protocol import Brief
from oracle.play.led.limits import Grounds, Limits
from oracle.world import plot, reach
from oracle.world.rules import is_ours


class _Trial(Context):
    """Nobody is asked anything, and no roll that the changes lead to is made."""

    def roll(self, turn: AnyTurn, risk: Risk) -> bool:
        return True

    def start_fight(self, turn: AnyTurn, danger: Danger, shape: Shape, foe: str) -> None:
        return

    def enlist(self, turn: AnyTurn, person: Person, tag: str = "") -> None:
        return


def _house(question: Question[P], world: AnyWorld) -> P:
    return HouseGM().propose(question, Brief(Stream(0, "trial"))).proposal


def checked(
    context: Context, turn: AnyTurn, limits: Limits, proposed: Sequence[Change], why: Grounds
) -> tuple[Change, ...]:
    """The changes as they are to be made. Raises Refusal, which says which one is at fault."""
    if not proposed:
        return ()
    trying, dice = _Trial(context.ruleset, context.tables), RealDice([], Stream(0, "trial"))
    trying.describes = False
    trial = Turn(turn.world.fork(), dice, copy(turn.picks), _house)
    made, proposed = list[Change](), [_by_id(turn.world.story, each) for each in proposed]
    for number, each in enumerate(proposed, 1):
        if _is_moot(turn.world.story, trial.world.story, each):
            made.append(changes.Set(trial.world.story.here))
            continue
        try:
            made.append(limits.check(trial.world.story, each, proposed, why))
            if isinstance(each, changes.Fight):  # Sizing the foes is slow, and refuses nothing.
                bands.people_in(trial.world.story, each)
            else:
                enact(trying, trial, made[-1])
        except Refusal as refusal:
            raise Refusal(f"Change {number} ({getattr(each, 'op', '')}): {refusal}") from None
    return tuple(made)


def check_foes_stay(context: Context, turn: AnyTurn, proposed: Sequence[Change]) -> None:
    """Prose that has a foe walk off would leave the rules still fighting them."""
    story, foes = turn.world.story, context.ruleset.foes(turn.world) if turn.world.fight else {}
    for move in (each for each in proposed if isinstance(each, changes.Move)):
        foe = story.get(move.id, Person)
        if foe and foe.name in foes and move.to not in (HERE, story.here):
            raise Refusal(
                f"'{foe.id}' is still fighting. To end that with words, give a roll with `terms`."
            )


def _is_moot(before: Story, now: Story, change: Change) -> bool:
    """It would change nothing, and is not worth a second request."""
    match change:
        case changes.Move():  # A crowd is wherever the prose has it.
            return bool(now.get(change.id, Faction))
        case changes.Remove():  # A payment earlier in the reply has settled it.
            return change.id in before.promises and change.id not in now.promises
        case changes.Attitude():
            return now.is_character(change.id)
        case changes.Reveal():  # Its adventure is over.
            return bool(now.quest and now.quest.over and change.id in now.quest.adventure.clue)
    return False


def _by_id(story: Story, change: Change) -> Change:
    """A character's name in lower case stands for their id, though it may hold a space."""
    ids = {
        name.lower(): key for name, key in story.party.items() if name.lower() not in story.entities
    }
    given = {key: getattr(change, key, "") for key in ("id", "to", "source", "at")}
    named: dict[str, Any] = {key: ids[value] for key, value in given.items() if value in ids}
    return replace(change, **named) if named else change


def commitments(story: Story, planned: Sequence[Change]) -> Iterator[str]:
    """What waits for the player's Enter."""
    for each in planned:
        match each:
            case changes.Pay() if is_ours(story, each.source) and not is_ours(story, each.to):
                yield f"you pay {each.sum}"
            case changes.Fight():
                foes = (_name(story, foe.lower()) for foe in each.foes if foe.lower() in story.seen)
                begins = "a deadly fight begins" if each.deadly else "a fight begins"
                yield f"{begins} with {names}" if (names := listed(foes)) else begins
            case changes.Accuse():
                yield f"you accuse {_name(story, each.id)}"
            case changes.Leave():
                yield f"{_name(story, each.id)} leaves the party"
            case changes.Trigger() if trigger := story.plot.adventure.trigger.get(each.id):
                yield from ["a fight begins"] if trigger.fight else []
                yield from ["the adventure ends"] if plot.loses(story, each.id) else []


def losses(story: Story, planned: Sequence[Change]) -> str:
    """What a branch would cost the party itself, for the card."""
    # The card comes before the prose that brings the foes on, so it does not name them.
    unnamed = (replace(c, foes=()) if isinstance(c, changes.Fight) else c for c in planned)
    lost = list(commitments(story, list(unnamed)))
    for each in planned:
        if isinstance(each, changes.Harm):
            lost.append(f"{_name(story, each.id)} takes {each.size} harm")
        elif isinstance(each, changes.Clock) and each.id in story.plot.adventure.clock:
            lost.append("time passes")
        elif isinstance(each, changes.Move | changes.Remove):
            thing, is_kept = story.get(each.id, Thing), is_ours(story, getattr(each, "to", ""))
            if thing and reach.is_carried(story, thing) and not is_kept:
                many = pile(thing.name, each.count or thing.count)
                lost.append(f"you part with {many if thing.count > 1 else the(thing.name)}")
    return ", ".join(lost)


def _name(story: Story, key: str) -> str:
    return the(story.entities[key].name) if key in story.entities else key
