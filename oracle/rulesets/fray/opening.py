"""How foes come in: a fight, an ambush, or a wave in reserve."""

from collections import Counter
from collections.abc import Iterable

from oracle.engine.entities import STANDING_BACK
from oracle.engine.errors import Refusal
from oracle.engine.foes import check_crowd, parse_foes
from oracle.engine.world import fight_of
from oracle.rulesets.bestiary import kind_of, known
from oracle.rulesets.fray import blows, ending, frays
from oracle.rulesets.fray.events import FightBegan, FoesArrived, Reserved
from oracle.rulesets.fray.kinds import identify
from oracle.rulesets.fray.rulebook import Rulebook
from oracle.rulesets.fray.skill import SkillRoll, forced_tags
from oracle.rulesets.fray.state import CLEAR, Fighter, FrayTurn, State, loyal

Wave = tuple[tuple[str, int], ...]


def read_wave(book: Rulebook, turn: FrayTurn, text: str) -> Wave:
    groups = parse_foes(text, known(book, turn.world))
    kinds = [identify(book, turn, group) for group in groups]
    counts: Counter[str] = Counter()
    for kind, group in zip(kinds, groups, strict=True):
        counts[kind] += group.roll_count(turn)
    check_crowd(crowd(turn.world) + counts.total())
    return tuple(counts.items())


def crowd(world: State) -> int:
    """How many foes stand, or wait in reserve."""
    if not (fight := world.fight):
        return 0
    waiting = sum(count for wave in fight.reserve for _, count in wave)
    return waiting + sum(map(len, fight.standing().values()))


def bring(book: Rulebook, turn: FrayTurn, wave: Iterable[tuple[str, int]]) -> None:
    """New foes join the largest fray at once."""
    for kind, count in wave:
        turn.emit(FoesArrived(kind, count, *book.numbers(kind_of(book, turn.world, kind))))
    frays.settle(turn)


def start(book: Rulebook, turn: FrayTurn, wave: Wave) -> None:
    """Start a fight, with everyone who is there in one fray, or add to the one under way."""
    if turn.world.fight:
        bring(book, turn, wave)
        return
    turn.world.lead()
    turn.emit(FightBegan())
    bring(book, turn, wave)
    story = turn.world.story
    party = (story.entities[key] for key in story.party.values())
    away = {each.name for each in party if each.at != story.here or each.is_(STANDING_BACK)}
    frays.close_in(turn, [c for c in loyal(turn.world) if c.name not in away] if away else None)


def reserve(book: Rulebook, turn: FrayTurn, text: str) -> None:
    fight_of(turn.world)
    turn.emit(Reserved(read_wave(book, turn, text)))
    if book.house.advances == "story":
        turn.notices.append("With advances = story no advance brings them in; /fight does.")


def ambush(book: Rulebook, turn: FrayTurn, wave: Wave, on: Fighter | None) -> None:
    if on and on not in loyal(turn.world):
        raise Refusal(f"{on.name} is in no state to be ambushed.")
    start(book, turn, wave)
    fight = fight_of(turn.world)
    strongest = max(fight.ranks[kind] for kind, _ in wave)
    if on:
        victims = [on] * sum(count for _, count in wave)
    else:
        victims = [c for c in loyal(turn.world) if fight.stances[c.name].fray != CLEAR]
    tags = forced_tags(turn, {c.name: "notice the ambush and dodge" for c in victims})
    for victim in victims:
        roll = SkillRoll(victim, book.rolls.ambush, tags.get(victim.name))
        if not victim.down and not roll.roll(book, turn, "ambush"):
            blows.take_blow(book, turn, victim, strongest, "ambush")
    ending.take_stock(book, turn)
