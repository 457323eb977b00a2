"""The plot bends: what a deed destroys turns up by another route, or the player is warned first."""

from collections.abc import Sequence

from oracle.actions import people
from oracle.engine import changes
from oracle.engine.adventure import Adventure, per_adventure
from oracle.engine.entities import Person, Thing
from oracle.engine.errors import Refusal
from oracle.engine.names import capital
from oracle.engine.story_events import Happened, Placed, Removed, Tallied
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.engine.world import AnyWorld
from oracle.story.adventure import proof, rehearsal
from oracle.world import absences, plot, reach, ways
from oracle.world.apply import change
from oracle.world.describe import name_of

_RUINED = ("dead", "burning", "burnt", "broken")


def _lost_clues(story: Story) -> dict[str, str]:
    """Each with the place where its holder was. Those whom the author sent away are not lost."""
    quest, lost = story.plot, {}
    for key, clue in quest.adventure.clue.items():
        holder = story.entities.get(clue.at)
        is_sent_away = isinstance(holder, Person) and holder.fate == "gone"
        is_settled = key in quest.known or key in dict(quest.moved) or is_sent_away
        if not is_settled and plot.is_lost(story, clue):
            lost[key] = reach.place_of(story, clue.at) or story.here
    return lost


def _is_short_of_clues(story: Story) -> bool:
    """Whether what is lost could matter. With proof to spare, the plot need not be rehearsed."""
    adventure, lost = story.plot.adventure, _lost_clues(story)
    if not plot.all_needed(adventure).isdisjoint(lost):
        return True
    at_large = {key for here in plot.open_clues(story).values() for key in here}
    left = at_large.union(story.plot.known)
    return any(
        len(left.intersection(adventure.clues_for(key))) <= adventure.revelation[key].clues
        for key in {shown for clue in lost for shown in adventure.clue[clue].shows} - left
    )


def _rescue(world: AnyWorld) -> tuple[tuple[str, str], ...] | None:
    """The lost clues that a win needs. None if even all of them would not be enough."""
    if proof.can_be_won(rehearsal.from_play(world)):
        return ()
    trial = rehearsal.turn_on(rehearsal.from_play(world))
    trial.emit(Tallied(moved=tuple((lost := _lost_clues(world.story)).items())))
    if not lost or (moves := proof.way_to_win(trial.world)) is None:
        return None
    end = trial.world
    for move in moves:
        end = rehearsal.after(end, move) or end
    return tuple((key, place) for key, place in lost.items() if key in end.story.quest.known)


def _flee_the_fire(turn: AnyTurn) -> None:
    """An author's people do not go on with their day in a place that is burning."""
    story: Story = turn.world.story
    if not (story.spot.is_("burning") and plot.is_authored(story)) or turn.world.fight:
        return
    safe = [way.to for way in ways.ways_from(story) if ways.is_open(story, way)]
    safe = [key for key in safe if not story.entities[key].is_("burning")]
    for person in reach.company(story) if safe else ():
        refuge = story.entities[story.came_from if story.came_from in safe else safe[0]]
        change(turn, changes.Move(person.id, refuge.id))
        turn.emit(Happened(f"{capital(name_of(person))} gets out, to {name_of(refuge)}", ""))
        people.remember(turn, person.id, f"was burnt out of {name_of(story.spot)}", "worse")


def follow(turn: AnyTurn) -> None:
    """After each step."""
    story: Story = turn.world.story
    _flee_the_fire(turn)
    placed = (each for event in turn.latest if isinstance(event, Placed) for each in event.entities)
    is_a_loss = any(isinstance(e, Removed) for e in turn.latest) or any(
        e.is_(*_RUINED) for e in placed
    )
    if is_a_loss and not turn.world.fight and _is_short_of_clues(story):
        bring_back_clues(turn)


def bring_back_clues(turn: AnyTurn) -> None:
    """Those that a win needs can be found again, where they were lost."""
    if saved := _rescue(turn.world):
        turn.emit(Tallied(moved=saved))
        turn.emit(Happened("Not everything was lost. A search may turn up what is left", ""))


@per_adventure
def _needed_to_win(adventure: Adventure) -> set[str]:
    return plot.needed_ids(each for each in adventure.entries() if getattr(each[2], "win", True))


def _loses_more_than_clues(before: Story, after: Story) -> bool:
    """A clue can always turn up elsewhere, but a thing or a part in a trigger cannot."""
    quest = before.plot
    needed = _needed_to_win(quest.adventure)
    to_come = (
        trigger
        for key, trigger in quest.adventure.trigger.items()
        if key not in quest.known and not needed.isdisjoint((key, *trigger.gives))
    )
    things = (t for t in before.entities.values() if isinstance(t, Thing) and not t.has("scenery"))
    lost = (thing for thing in things if thing != after.entities.get(thing.id))
    return any(_may_serve(before, thing) for thing in lost) or any(
        absences.takes_the_dead(after, trigger) for trigger in to_come
    )


def _may_serve(story: Story, thing: Thing) -> bool:
    """Whether a win could rest on it. If not, its loss need not be rehearsed."""
    adventure = story.plot.adventure
    holders = {clue.at for clue in adventure.clue.values()}
    wanted = plot.all_needed(adventure) | rehearsal.keys_in(story) | holders
    is_in_the_way = thing.has("door") or bool(story.contents.get(thing.id))
    return is_in_the_way or not wanted.isdisjoint((thing.id, thing.origin))


def would_strand(world: AnyWorld, planned: Sequence[changes.Change]) -> bool:
    """Whether these changes would leave no way to win an adventure that has one now."""
    story: Story = world.story
    touched = (story.entities.get(getattr(each, "id", "")) for each in planned)
    authors = plot.own_ids(story.plot.adventure)
    if not any(e and getattr(e, "origin", e.id) in authors for e in touched):
        return False
    trial = rehearsal.turn_on(rehearsal.from_play(world))
    try:
        change(trial, *planned)
    except Refusal:
        return False
    if not _loses_more_than_clues(story, trial.world.story):
        return False
    return _rescue(trial.world) is None and proof.can_be_won(rehearsal.from_play(world))
