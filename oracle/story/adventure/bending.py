"""The plot bends: what a deed destroys turns up by another route, or the player is warned first."""

from collections.abc import Sequence

from oracle.engine import changes
from oracle.engine.entities import Person
from oracle.engine.errors import Refusal
from oracle.engine.story_events import Happened, Placed, Removed, Tallied
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.engine.world import AnyWorld
from oracle.story.adventure import proof, rehearsal
from oracle.world import plot, reach
from oracle.world.apply import change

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


def follow(turn: AnyTurn) -> None:
    """After each step."""
    story: Story = turn.world.story
    placed = (each for event in turn.latest if isinstance(event, Placed) for each in event.entities)
    is_a_loss = any(isinstance(e, Removed) for e in turn.latest) or any(
        e.is_(*_RUINED) for e in placed
    )
    if is_a_loss and not turn.world.fight and _lost_clues(story) and (saved := _rescue(turn.world)):
        turn.emit(Tallied(moved=saved))
        turn.emit(Happened("Not everything was lost. A search may turn up what is left", ""))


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
    return _rescue(trial.world) is None and proof.can_be_won(rehearsal.from_play(world))
