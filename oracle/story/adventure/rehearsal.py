"""An adventure played with the dice left out, through the same actions as play."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, cast

from oracle.actions import gains, going, progress, verbs
from oracle.actions.context import Context, Risk
from oracle.actions.enact import enact
from oracle.engine import changes
from oracle.engine.action import Action
from oracle.engine.adventure import Adventure, holds
from oracle.engine.dice import Stream
from oracle.engine.entities import Person, Thing
from oracle.engine.errors import Refusal
from oracle.engine.ruleset import AnyRuleset, Danger, Shape
from oracle.engine.story_events import Enlisted, Entered, Moved
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn, Turn
from oracle.engine.world import AnyWorld, Character, World
from oracle.story.adventure import shape, staging
from oracle.world import plot, reach, ways
from oracle.world.apply import change, take_in

_TABLES = {"bands": dict.fromkeys(shape.BANDS, ("fair", "few"))}


class Move(NamedTuple):
    action: Action
    at: str
    """Where the party must be for it."""


@dataclass(slots=True, kw_only=True)
class _StandIn(Character):
    @property
    def down(self) -> bool:
        return False


class _Rehearsal(Context):
    """Every roll succeeds, every fight is won, and nothing is told."""

    def __init__(self) -> None:
        super().__init__(cast(AnyRuleset, None), lambda: _TABLES)
        self.describes = False

    def roll(self, turn: AnyTurn, risk: Risk) -> bool:
        enact(self, turn, *risk.success.changes)
        return True

    def start_fight(self, turn: AnyTurn, danger: Danger, shape: Shape, foe: str) -> None:
        progress.after_the_fight(self, turn, won=True)

    def sleep(self, turn: AnyTurn) -> None:
        gains.step_the_clock(self, turn)

    def can_advance(self, character: Character) -> bool:
        return False

    def passage(self, turn: AnyTurn, text: str) -> None:
        return

    def draw(self, turn: AnyTurn, table: str, /, **words: str) -> str:
        return ""


CONTEXT = _Rehearsal()


def turn_on(world: AnyWorld) -> AnyTurn:
    return Turn(world, Stream(0, "proof"), Stream(0, "proof"))


def begun(adventure: Adventure) -> AnyWorld:
    """A world in which one character stands at the adventure's start."""
    turn = turn_on(World(party=[_StandIn(name="You")]))
    change(turn, changes.Bring((Person("(you)", "You"),)))
    turn.emit(Enlisted("You", "(you)"))
    staging.stage(turn, adventure)
    change(turn, *(changes.Count(each.unit, each.count) for each in shape.purse_of(adventure)))
    going.arrive(CONTEXT, turn, adventure.start)
    progress.settle(CONTEXT, turn)
    return cast(AnyWorld, turn.world)


def keys_in(story: Story) -> set[str]:
    """The ids of the things that unlock something."""
    return {thing.key for thing in story.entities.values() if isinstance(thing, Thing)}


def from_play(world: AnyWorld) -> AnyWorld:
    """A fork of a game in play, at peace and with its party together."""
    party = [_StandIn(name=name) for name in world.story.party]
    turn = turn_on(World(party=party, story=world.story.fork()))
    going.bring_together(turn)
    story: Story = turn.world.story
    keys = keys_in(story) | story.plot.adventure.thing.keys()
    # The party's own gear opens nothing, and would be weighed at every move.
    for thing in reach.carried(story):
        if thing.origin not in keys and not story.contents.get(thing.id):
            story.remove(thing.id)
    return cast(AnyWorld, turn.world)


def after(world: AnyWorld, move: Move) -> AnyWorld | None:
    """A fork in which the move has been made. None if it cannot be."""
    turn = turn_on(World(party=world.party, story=world.story.fork()))
    story: Story = turn.world.story
    party = tuple(story.party)
    walk = [Action("go", party[0], move.at, group=party)] if move.at != story.here else []
    if walk and _is_uneventful(story, move.at):
        turn.emit(Moved(tuple(story.party.values()), move.at))
        turn.emit(Entered(move.at))
        take_in(turn)
        walk = []
    try:
        for action in (*walk, move.action):
            if story.questing and not (action.verb == "go" and action.target == story.here):
                verbs.perform(CONTEXT, turn, _by(action, party))
                take_in(turn)
                progress.settle(CONTEXT, turn)
    except Refusal:
        return None
    return cast(AnyWorld, turn.world)


def _is_uneventful(story: Story, goal: str) -> bool:
    """Whether the way there is over known ground, on which nothing waits to happen."""
    path, triggers = ways.route(story, goal), story.plot.adventure.trigger.items()
    waiting = {t.at for key, t in triggers if not t.wordings and key not in story.plot.known}
    return path is not None and all(key in story.visited and key not in waiting for key in path)


def _by(action: Action, party: tuple[str, ...]) -> Action:
    parts: dict[str, Any] = {"who": party[0], "group": party if action.verb == "go" else ()}
    return replace(action, **parts)


def useful_moves(
    story: Story, needed: Collection[str], matters: Callable[[str], bool]
) -> list[Move]:
    """Those of the applicable actions that could bring something new, anywhere the party can go.

    `needed` are the ids worth holding, and `matters` says which clues are worth a move.
    """
    adventure, now = story.plot.adventure, plot.held(story)
    clues = {at for at, here in plot.open_clues(story).items() if any(map(matters, here))}
    wanted = {*needed, *clues} - now
    solved = {
        culprit for key, culprit in plot.unsolved(story).items() if plot.is_proven(story, key)
    }
    steps_left = any(story.plot.time < len(clock.steps) for clock in adventure.clock.values())

    def is_useful(action: Action, place: str) -> bool:
        thing = story.get(action.target, Thing)
        match action.verb:
            case "trigger" | "press":
                return True
            case "look":
                return bool(action.clues or (thing and thing.origin in clues))
            case "search":
                secret = any(way.secret and not way.needs for way in ways.all_from(story, place))
                return secret or bool(reach.hidden_at(story, place))
            case "talk":
                return bool(action.other) and not adventure.clue[action.other].roll
            case "take" | "buy":
                return bool(thing and thing.origin in wanted)
            case "open":
                return bool(story.contents.get(action.target))
            case "go":
                return action.target not in story.visited
        return (
            action.target in solved
            if action.verb == "accuse"
            else action.verb == "sleep" and steps_left
        )

    found: dict[tuple[Action, str], Move] = {}
    stirring = {reach.place_of(story, key) for key in (*wanted, *clues)}
    stirring |= {
        trigger.at
        for key, trigger in adventure.trigger.items()
        if key not in now and holds(trigger.needs, now)
    }
    for place in _places(story):
        is_a_frontier = any(way.to not in story.visited for way in ways.all_from(story, place))
        if not (place == story.here or place in stirring or is_a_frontier):
            continue
        actions = [a for a in verbs.applicable(story, place) if is_useful(a, place)]
        if any(not trigger.wordings for trigger in plot.triggers_due(story, place).values()):
            actions.append(Action("go", target=place))
        for action in actions:
            found.setdefault(
                (action, place if action.verb == "search" else ""), Move(action, place)
            )
    return list(found.values())


def _places(story: Story) -> Iterator[str]:
    yield story.here
    yield from (
        key for key in story.visited if key != story.here and key in story.plot.adventure.place
    )
