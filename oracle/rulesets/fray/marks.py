"""Which actions leave a mark in the fiction, and when each mark ends."""

from oracle.engine.arena import Mark
from oracle.engine.arena_events import MarkAged
from oracle.engine.world import fight_of
from oracle.rulesets import stunts
from oracle.rulesets.fray.rulings import PARTY, FrayRuling
from oracle.rulesets.fray.state import FrayTurn, loyal


def leave(turn: FrayTurn, who: str, ruling: FrayRuling, success: bool, text: str) -> None:
    """`text` is the player's words. An action with none has nothing to name a mark from."""
    world = turn.world
    if success:
        stunts.end_marks(turn, lambda mark: (mark.on, mark.role) == (who, "cornered"))
    if not text:
        return
    if not success:
        stunts.setback(turn, text, who)
        return
    if ruling.effect == "position":
        stunts.position(turn, text, who)
    elif ruling.effect == "edge":
        foes = {kind: len(pack) for kind, pack in fight_of(world).standing().items()}
        everyone = [c.name for c in loyal(world)]
        stunts.opening(
            turn, text, everyone if ruling.target == PARTY else [str(ruling.target)], foes
        )


def lapse(turn: FrayTurn, round_over: bool = False) -> None:
    """A level up or down lasts a round, an opening one more, and a position while it is held."""
    fight = fight_of(turn.world)

    def over(mark: Mark) -> bool:
        if mark.role == "position":
            return not fight.stances[mark.on].position
        if mark.role == "cornered":
            return not (mark.on in fight.stances and fight.stances[mark.on].fray)
        return (round_over and not mark.lasts) or (mark.role == "foe" and not fight.stands(mark.on))

    stunts.end_marks(turn, over)
    for mark in turn.world.arena.marks:
        if round_over and mark.lasts:
            turn.emit(MarkAged(mark))
