"""The proof that an adventure can be won, which also gives its walkthrough and its hints.

Nothing that holds stops holding unless the party destroys it, so taking every safe move finds a
win if there is one. Only a losing ending spoils that, and each way of keeping clear is tried.
"""

from collections.abc import Collection, Iterator, Set
from itertools import islice, product

from oracle.actions import gains
from oracle.engine.adventure import Adventure, alternatives
from oracle.engine.entities import Thing
from oracle.engine.story_state import Quest, Story
from oracle.engine.world import AnyWorld
from oracle.story.adventure import rehearsal
from oracle.story.adventure.rehearsal import Move
from oracle.story.adventure.shape import Fault, Where
from oracle.world import plot, reach, ways

_WAYS_TRIED = 64
Causes = dict[str, tuple[Move | None, list[str]]]
"""For each id that came to hold: the move that brought it, and the ids that it rested on."""


def way_to_win(start: AnyWorld) -> list[Move] | None:
    """Only the moves that the win rests on, with as few risks as were found."""
    for avoided in islice(_avoidances(start.story), _WAYS_TRIED):
        end, made, causes = _explore(start, avoided)
        if is_won(end.story):
            needed = _needed(end.story, causes)
            lean = [move for move in made if move in needed]
            return lean if _wins(start, lean) else made
    return None


def can_be_won(start: AnyWorld) -> bool:
    tries = islice(_avoidances(start.story), _WAYS_TRIED)
    return is_won(_explore(start, (), in_haste=True)[0].story) or any(
        is_won(_explore(start, avoided)[0].story) for avoided in tries
    )


def _quest(story: Story) -> Quest:
    assert story.quest
    return story.quest


def is_won(story: Story) -> bool:
    quest = _quest(story)
    return bool(quest.ending and quest.adventure.ending[quest.ending].win)


def _avoidances(story: Story) -> Iterator[set[str]]:
    """Sets of ids that, if left alone, keep every losing ending off."""
    yield set()
    adventure, now = _quest(story).adventure, plot.held(story)
    choices = [
        [ids for ids in map(alternatives, ending.needs) if now.isdisjoint(ids)]
        for ending in adventure.ending.values()
        if not ending.win
    ]
    for chosen in product(*filter(None, choices)):
        if chosen:
            yield {one for ids in chosen for one in ids}
    # A trigger that sends a witness away can wait.
    yield {key for key, trigger in adventure.trigger.items() if trigger.removes}
    # So can one that destroys something.
    yield from ({key} for key, trigger in adventure.trigger.items() if trigger.changes)


def _standing(story: Story, seen_before: Set[str]) -> set[str]:
    """All that a move can gain: what holds, what has newly been seen, and the time."""
    seen = map("seen ".__add__, story.seen.keys() - seen_before)
    return {*plot.held(story), *seen, f"time {_quest(story).time}"}


def _matters(story: Story, needed: Collection[str], clue: str) -> bool:
    """Whether something needs it, or a conclusion that is needed and still lacks proof."""
    shows = story.plot.adventure.clue[clue].shows
    return clue in needed or any(
        key in needed and key not in story.plot.known and not plot.is_proven(story, key)
        for key in shows
    )


def _explore(
    world: AnyWorld, avoided: Collection[str], every_clue: bool = False, in_haste: bool = False
) -> tuple[AnyWorld, list[Move], Causes]:
    adventure = _quest(world.story).adventure
    needed = plot.own_ids(adventure) if every_clue else plot.all_needed(adventure)

    def matters(clue: str) -> bool:
        return _matters(world.story, needed, clue)

    made, unsafe, causes = list[Move](), set[Move](), Causes()
    seen_before, wanted = set(world.story.seen), needed | rehearsal.keys_in(world.story)
    had = _standing(world.story, seen_before)
    while world.story.questing:
        ranks = {
            move: _rank(world.story, move)
            for move in rehearsal.useful_moves(world.story, wanted, matters)
        }
        if in_haste:  # Any win will do, so a deed need not wait for all that can be learned.
            ranks = {move: (rank[0], False, 0) for move, rank in ranks.items()}
        best = None
        # A move that was unsafe may yet win, once all else has been done.
        for move in sorted(ranks, key=lambda move: (move in unsafe, ranks[move])):
            if best is not None and (ranks[move] != best or best[:2] != (False, False)):
                break
            if not all(map(matters, filter(None, (move.action.other, *move.action.clues)))):
                continue
            after = rehearsal.after(world, move)
            gained = _standing(after.story, seen_before) - had if after else set()
            is_safe = after and after.story.questing and gained and gained.isdisjoint(avoided)
            if after and (is_safe or is_won(after.story)):
                if not in_haste:
                    causes |= _causes(world.story, after.story, move, gained)
                world, had, best = after, had | gained, ranks[move]
                made.append(move)
            else:
                unsafe.add(move)
            if not world.story.questing:
                break
        if best is None:
            break
    return world, made, causes


def _rank(story: Story, move: Move) -> tuple[bool, bool, int]:
    """Deeds come after learning, so that the fullest win is found, and waiting comes last."""
    action, adventure = move.action, story.plot.adventure
    risks = (action.verb == "press") + sum(bool(adventure.clue[key].roll) for key in action.clues)
    if action.verb == "trigger":
        risks = bool(adventure.trigger[action.target].roll) + bool(
            adventure.trigger[action.target].fight
        )
    elif action.verb == "take":
        risks = bool(reach.bearer(story, story.entities[action.target]))
    return action.verb == "sleep", action.verb == "trigger", risks


def _causes(before: Story, after: Story, move: Move, gained: set[str]) -> Causes:
    adventure, action, now = before.plot.adventure, move.action, plot.held(after)
    needs = [
        move.at,
        f"seen {action.target}",
        f"time {before.plot.time}" if action.verb == "sleep" else "",
    ]
    if action.verb == "go" and (way := ways.way_to(before, action.target, move.at)):
        door = before.get(way.door, Thing)
        needs += [*way.needs, door.key if door else ""]
    elif action.verb in ("look", "open") and (thing := before.get(action.target, Thing)):
        needs += [thing.key, thing.origin if reach.is_carried(before, thing) else ""]
    rules = adventure.clue | adventure.trigger
    needs += [need for key in gained & rules.keys() for need in rules[key].needs]
    met = [next((one for one in alternatives(need) if one in now), need) for need in needs]
    causes: Causes = dict.fromkeys(gained, (move, met))
    for key in gained & adventure.revelation.keys():
        revelation = adventure.revelation[key]
        clues = plot.evidence(after, key)[: revelation.clues]
        if len(clues) == revelation.clues:
            causes[key] = (move, [*met, *clues]) if revelation.culprit else (None, clues)
    return causes


def _needed(end: Story, causes: Causes) -> set[Move | None]:
    quest, now = _quest(end), plot.held(end)
    needs = quest.adventure.ending[quest.ending or ""].needs
    wanted = [next((one for one in alternatives(need) if one in now), need) for need in needs]
    seen, moves = set(wanted), set()
    while wanted:
        move, rested_on = causes.get(wanted.pop(), (None, []))
        moves.add(move)
        wanted += set(rested_on) - seen
        seen |= set(rested_on)
    return moves


def _wins(world: AnyWorld, moves: list[Move]) -> bool:
    for move in moves:
        world = rehearsal.after(world, move) or world
    return is_won(world.story)


def prove(adventure: Adventure) -> list[Move]:
    """Raises Fault if there is no way to win."""
    if (moves := way_to_win(rehearsal.begun(adventure))) is not None:
        return moves
    reached = _all_that_is_reachable(adventure)
    key, ending = next((key, end) for key, end in adventure.ending.items() if end.win)
    missing = [need for need in ending.needs if reached.isdisjoint(alternatives(need))]
    cause = "a losing ending always comes first"
    if missing:
        lost = [key for table, key, _ in _unreached(adventure, reached) if table != "ending"]
        cause = f"'{key}' needs '{missing[0]}'. These can never be reached: {', '.join(lost[:20])}"
    raise Fault(("ending", key), f"there is no way to win: {cause}.")


def _all_that_is_reachable(adventure: Adventure) -> set[str]:
    """With no ending to stop at, nobody sent away, and no deed made needless by another."""
    kept = {"removes": ()}
    triggers = {key: trigger.model_copy(update=kept) for key, trigger in adventure.trigger.items()}
    clocks = {
        key: clock.model_copy(update={"steps": [s.model_copy(update=kept) for s in clock.steps]})
        for key, clock in adventure.clock.items()
    }
    never = next(iter(adventure.ending.values())).model_copy(
        update={"needs": (*triggers, "(never)")}
    )
    endless = adventure.model_copy(
        update={"ending": {"": never}, "trigger": triggers, "clock": clocks}
    )
    end, _, gained = _explore(rehearsal.begun(endless), (), every_clue=True)
    return plot.held(end.story) | gained.keys() | (end.story.seen.keys() & adventure.thing.keys())


def _unreached(adventure: Adventure, reached: set[str]) -> Iterator[tuple[str, str, str]]:
    for table, key, _ in adventure.entries():
        if table == "person":
            found = adventure.person[key].at in reached
        elif table == "ending":
            found = all(
                not reached.isdisjoint(alternatives(n)) for n in adventure.ending[key].needs
            )
        else:
            found = table == "clock" or key in reached
        if not found:
            yield table, key, f"the {table} '{key}' can never be reached."


def doubts(adventure: Adventure, moves: list[Move]) -> Iterator[tuple[Where, str]]:
    """What can never be reached, and the one witness or one clue that a win hangs on."""
    for table, key, cause in _unreached(adventure, _all_that_is_reachable(adventure)):
        yield (table, key), cause
    end = start = rehearsal.begun(adventure)
    for move in moves:
        end = rehearsal.after(end, move) or end
    clues = plot.known_clues(end.story)
    witnesses = adventure.person.keys() - {each.culprit for each in adventure.revelation.values()}
    for key in dict.fromkeys(clue.at for clue in clues.values() if clue.at in witnesses):
        turn = rehearsal.turn_on(start.fork())
        gains.send_away(turn, [key])
        if not can_be_won(turn.world):
            yield ("person", key), f"every win hangs on one witness, '{key}'."
    for key in (key for key, clue in clues.items() if clue.at):
        without = {other: clue for other, clue in adventure.clue.items() if other != key}
        if not can_be_won(rehearsal.begun(adventure.model_copy(update={"clue": without}))):
            yield ("clue", key), f"every win hangs on one clue, '{key}'."
