"""The proof that an adventure can be won, which also gives its walkthrough and its hints.

Nothing that holds ever stops holding, so taking every safe move finds a win if there is one.
Only a losing ending spoils that, and each way of keeping clear of them is tried in turn.
"""

from collections.abc import Collection, Iterator
from itertools import islice, product

from oracle.engine.adventure import Adventure, alternatives
from oracle.story.adventure.shape import Fault, Where
from oracle.story.adventure.walk import Move, Walk

_WAYS_TRIED = 64


def way_to_win(start: Walk) -> list[Move] | None:
    """Only the moves that the win rests on, with as few risks as were found."""
    for avoided in islice(_avoidances(start), _WAYS_TRIED):
        end, made = _explore(start, avoided)
        if end.won:
            needed = _needed(end)
            lean = [move for move in made if move in needed]
            return lean if _wins(start, lean) else made
    return None


def _avoidances(start: Walk) -> Iterator[set[str]]:
    """Sets of ids that, if left alone, keep every losing ending off."""
    yield set()
    choices = [
        [ids for ids in map(alternatives, ending.needs) if start.held.isdisjoint(ids)]
        for ending in start.adventure.ending.values()
        if not ending.win
    ]
    for chosen in product(*filter(None, choices)):
        yield {one for ids in chosen for one in ids}
    # A trigger that sends a witness away can wait.
    yield {key for key, trigger in start.adventure.trigger.items() if trigger.removes}


def _explore(start: Walk, avoided: Collection[str]) -> tuple[Walk, list[Move]]:
    walk, made, unsafe = start, [], set[Move]()
    while not walk.ending:
        moves = sorted(walk.moves(), key=lambda move: _order(walk, move))
        # A move that was unsafe may yet win, once all else has been done.
        for move in sorted(moves, key=unsafe.__contains__):
            after = walk.copy()
            after.make(move)
            safe = not after.ending and after.held.isdisjoint(avoided) and after.held != walk.held
            if after.won or safe:
                walk = after
                made.append(move)
                break
            unsafe.add(move)
        else:
            break
    return walk, made


def _order(walk: Walk, move: Move) -> tuple[bool, bool, int, bool]:
    """Deeds come after learning, so that the fullest win is found, and waiting comes last."""
    return move.verb == "wait", move.verb == "try", move.risk, move.at not in ("", walk.here)


def _needed(end: Walk) -> set[Move | None]:
    assert end.ending
    needs = end.adventure.ending[end.ending].needs
    wanted = [next(one for one in alternatives(need) if one in end.held) for need in needs]
    seen, moves = set(wanted), set()
    while wanted:
        move, rested_on = end.causes.get(wanted.pop(), (None, ()))
        moves.add(move)
        more = {*rested_on, move.at if move else ""} - seen
        seen |= more
        wanted += more
    return moves


def _wins(start: Walk, moves: list[Move]) -> bool:
    walk = start.copy()
    for move in moves:
        if move in walk.moves():
            walk.make(move)
    return walk.won


def prove(adventure: Adventure) -> list[Move]:
    """Raises Fault if there is no way to win."""
    if (moves := way_to_win(Walk.begun(adventure))) is not None:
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
    """With no ending to stop at, and nobody sent away."""
    walk, before = Walk.begun(adventure.model_copy(update={"ending": {}})), -1
    while before != len(walk.held):
        before = len(walk.held)
        for move in list(walk.moves()):
            walk.absent.clear()
            walk.make(move)
        walk.absent.clear()
    return walk.held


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
    clues = [move.what for move in moves if move.verb in ("search", "read", "ask")]
    for key in dict.fromkeys(adventure.clue[clue].at for clue in clues):
        if key in adventure.person and way_to_win(Walk.begun(adventure, [key])) is None:
            yield ("person", key), f"every win hangs on one witness, '{key}'."
    for key in clues:
        without = {other: clue for other, clue in adventure.clue.items() if other != key}
        if way_to_win(Walk.begun(adventure.model_copy(update={"clue": without}))) is None:
            yield ("clue", key), f"every win hangs on one clue, '{key}'."
