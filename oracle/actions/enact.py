"""Applying any change, including those that call on the plot or the rules."""

from oracle.actions import bands, gains, going, people, progress
from oracle.actions.context import Context
from oracle.engine import changes
from oracle.engine.action import Action, command
from oracle.engine.entities import HERE, PARTY, Person
from oracle.engine.errors import Refusal
from oracle.engine.story_events import Entered
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.world import plot, reach, rules, ways
from oracle.world.apply import change


def enact(context: Context, turn: AnyTurn, *proposed: changes.Change) -> None:
    for each in proposed:
        story: Story = turn.world.story
        adventure = story.plot.adventure
        match each:
            case changes.Reveal(key) if key in adventure.clue:
                if key not in story.plot.known:
                    gains.find_clue(context, turn, key)
            case changes.Clock(key) if key in adventure.clock:
                gains.step_the_clock(context, turn)
            case changes.Move(key) if (
                story.is_character(key) and _leave(story, key) in turn.further
            ):
                turn.then(each)  # They go their own way once they have left.
            case changes.Move(key) if key == PARTY or story.is_character(key):
                _walk(context, turn, each)
            case changes.Trigger(key):
                progress.come_to_pass(context, turn, key)
            case changes.Accuse(key):
                if key not in adventure.person or not plot.unsolved(story):
                    raise Refusal(
                        "Only an adventure's people are accused so, while it has a culprit."
                    )
                progress.charge(context, turn, story.the(key, Person), turn.world.lead().name)
            case changes.Join(key, tag):
                context.enlist(turn, people.at_hand(story, _person(story, key).id), tag)
            case changes.Leave(key):
                turn.then(_leave(story, key))
            case changes.Harm(key, size):
                context.ruleset.harm(turn, turn.world.named(_character(story, key)), size)
            case changes.Fight():
                bands.start(context, turn, each)
            case changes.Command(line):
                turn.then(command(line))
            case _:
                change(turn, each)


def _leave(story: Story, key: str) -> Action:
    return command(f"/leave {_character(story, key)}")


def _person(story: Story, key: str) -> Person:
    person = rules.entity(story, key)
    if not isinstance(person, Person) or story.is_character(key):
        raise Refusal(f"'{key}' is no person outside the party.")
    return person


def _character(story: Story, key: str) -> str:
    if not story.is_character(key):
        raise Refusal(f"'{key[:60]}' is not one of the party.")
    return story.entities[key].name


def _walk(context: Context, turn: AnyTurn, move: changes.Move) -> None:
    """By any open ways. Play follows whoever has moved, and `party` gathers all who can come."""
    story: Story = turn.world.story
    rules.check(story, move)
    goal = story.here if move.to == HERE else move.to
    if move.id != PARTY and not turn.world.fight and story.entities[move.id].at != goal:
        turn.emit(Entered(story.entities[move.id].at))
    start = story.here if move.id == PARTY else story.entities[move.id].at
    if turn.world.fight and goal != story.here:
        raise Refusal("Nobody walks away from a fight. The command /flee tries to.")
    if (path := ways.route(story, goal, start=start)) is None:
        if ways.route(story, goal, start=start, barred_too=True) or plot.is_authored(story):
            raise Refusal(
                f"No open way leads to '{goal}'. A bar gives to its key, or on a success."
            )
        going.link(turn, goal)
        path = [goal]
    if move.id == PARTY:
        going.walk(context, turn, path, [c.id for c in reach.characters_here(story)])
        for key in story.party.values():
            there = story.entities[key].at
            if there != story.here and ways.route(story, story.here, start=there) is not None:
                change(turn, changes.Move(key, story.here))
    elif start == story.here and path:
        going.walk(context, turn, path, [move.id])
    else:
        change(turn, changes.Move(move.id, goal))
