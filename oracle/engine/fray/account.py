"""The mechanics of a turn in lines, with each character's part of a round on one."""

from collections.abc import Iterator, Sequence

from oracle.engine.events import Event
from oracle.engine.fray import events as e
from oracle.engine.fray.state import CLEAR
from oracle.engine.names import capital, counted, listed, the
from oracle.engine.telling import Line

ODDS = {1: "Advantage", 0: "Equal odds", -1: "Disadvantage"}


def account(events: Sequence[Event]) -> Iterator[Line]:
    for rolls, rest in _rounds(events):
        yield from _round_lines(rolls)
        for event in rest:
            yield from _lines(event) or event.lines()


def _rounds(events: Sequence[Event]) -> Iterator[tuple[list[Event], list[Event]]]:
    """Runs of events: steps 1 to 4 of a round, and all that follows up to the next round."""
    rolls: list[Event] = []
    rest: list[Event] = []
    over = True
    for event in events:
        if isinstance(event, e.OddsSet) and over:
            yield rolls, rest
            rolls, rest, over = [], [], False
        blow = isinstance(event, e.FoesHit) or (isinstance(event, e.Hurt) and event.cause == "fray")
        opening = isinstance(event, e.OddsSet | e.FrayRolled)
        (rolls if opening or (blow and not over) else rest).append(event)
        over |= isinstance(event, e.RoundEnded)
    yield rolls, rest


def _round_lines(events: list[Event]) -> Iterator[Line]:
    outcomes: dict[str, list[str]] = {}
    for event in events:
        if isinstance(event, e.FoesHit):
            outcomes.setdefault(event.by, []).append(_hit(event))
        elif isinstance(event, e.Hurt):
            outcomes.setdefault(event.who, []).append(_blow(event))
    fronts = [event for event in events if isinstance(event, e.OddsSet)]
    rolls = [event for event in events if isinstance(event, e.FrayRolled)]
    width = min(max((len(roll.who) for roll in rolls), default=0), 12)
    for front in fronts:
        title = f"Round {front.round}" + (", another fray" if front is not fronts[0] else "")
        yield Line("->", f"{title} · {front.party} vs {front.foes} · {ODDS[front.odds]}")
        for roll in (roll for roll in rolls if roll.fray == front.fray):
            own = f" at {ODDS[roll.odds].lower()}" if roll.odds != front.odds else ""
            told = ", ".join(outcomes.pop(roll.who, ()))
            result = f"{roll.result}: {told}" if told else roll.result
            yield Line("d:", f"{roll.who:{width}} d6 {roll.face}{own} -> {result}")
    for who, parts in outcomes.items():
        yield Line("=>", f"{who} {', '.join(parts)}")


def _hit(hit: e.FoesHit) -> str:
    parts = [f"{counted(hit.kind, hit.fell)} {'falls' if hit.fell == 1 else 'fall'}"] * (
        hit.fell > 0
    )
    if hit.after is not None:
        parts.append(f"{hit.kind} {hit.before:g} -> {hit.after:g}")
    return ", ".join(parts)


def _blow(hurt: e.Hurt) -> str:
    dice = " ".join(map(str, hurt.faces))
    label = "rolled" if hurt.cause == "special" else "armor d6"
    if hurt.before == hurt.after:
        return f"is saved by armor (d6 {dice})" if dice else "is unharmed"
    change = f"{label} {dice}; " * bool(dice) + f"{hurt.before} -> {hurt.after}"
    return f"takes {hurt.before - hurt.after} ({change})"


def _skill_roll(roll: e.SkillRolled) -> str:
    text = f"{roll.who}, {roll.purpose}: " if roll.purpose else ""
    text += f"d20 {roll.kept}"
    text += f" (of {roll.faces[0]} and {roll.faces[1]})" if roll.faces[1:] else ""
    text += f" + {roll.skill} {roll.bonus}" if roll.skill else ""
    text += f" - armor {roll.penalty}" if roll.penalty else ""
    text += f" = {roll.kept + roll.bonus - roll.penalty}" if roll.skill or roll.penalty else ""
    result = "Success" if roll.success else "Failure"
    return f"{text} vs {roll.target} ({capital(roll.difficulty)}) -> {result}"


def _advance(advance: e.Advanced) -> str:
    return {
        "dislodge": f"{advance.who} loses their position",
        "isolate": f"{advance.who} is isolated",
        "pull_in": f"{advance.who} is dragged into the fray",
        "cut_off": "the way out is cut off, so flight and withdrawing are Hard",
        "reinforce": "reinforcements",
        "story": "the foes press on",
    }[advance.advance]


def _lines(event: Event) -> list[Line] | None:
    match event:
        case e.SkillRolled():
            return [Line("d:", _skill_roll(event))]
        case e.SpecialRolled(sides, face):
            return [Line("d:", f"d{sides} {face}")]
        case e.Reclaimed(who, face, item):
            return [Line("d:", f"d6 {face} -> {who} gets back: {item}")]
        case e.Acted(difficulty="automatic" | "impossible"):
            return [Line("->", f"{capital(event.difficulty)}: no roll")]
    text = _consequence(event)
    return [Line("=>", text)] if text else None


def _consequence(event: Event) -> str | None:
    match event:
        case e.Joined(c):
            return f"{c.name} joins: level {c.level}, FORCE {c.force}, DMG {c.dmg}"
        case e.SheetChanged(who, level, force, most, dmg, _, skills):
            tags = "".join(f", {tag} +{bonus}" for tag, bonus in skills.items())
            return f"{who}: level {level}, FORCE {force}/{most}, DMG {dmg}{tags}"
        case e.FoesArrived(kind, count, force, dmg):
            return f"Foes: {counted(kind, count)} (FORCE {force:g}, DMG {dmg})"
        case e.Reserved(wave):
            return f"In reserve: {listed(counted(kind, count) for kind, count in wave)}"
        case e.Acted(who, "position", success=True):
            return f"{who} holds a position, one level up"
        case e.Acted(who, "duel", _, str(target), True):
            return f"{who} duels {target if target.startswith('all ') else the(target)}"
        case e.Acted(who, "withdraw", success=True):
            return f"{who} is clear"
        case e.Shifted(who, by):
            size = "one level" if abs(by) == 1 else f"{abs(by)} levels"
            return f"{who} is {size} {'up' if by > 0 else 'down'} this round"
        case e.FoesHit():
            return _hit(event)
        case e.FoeRegained(_, kind, faces, before, after):
            rolled = f" (rolled {' '.join(map(str, faces))})" if faces else ""
            return f"{kind} {before:g} -> {after:g}{rolled}"
        case e.FoesLeft(_, kind, count):
            return f"{counted(kind, count)} {'leaves' if count == 1 else 'leave'} the fight"
        case e.FoesMoved(kind, count, source, _) if source != CLEAR and event.to != CLEAR:
            return f"{counted(kind, count)} {'changes' if count == 1 else 'change'} fray"
        case e.Hurt(who, _, "left behind"):
            return f"{who} is left behind"
        case e.Hurt(who, source, cause):
            return f"{who}{f', {source},' if cause == 'condition' else ''} {_blow(event)}"
        case e.WentDown(who, dead):
            return f"{who} is {'dead' if dead else 'out'}"
        case e.Healed(who, before, after, faces):
            rolled = f" (rolled {' '.join(map(str, faces))})" if faces else ""
            return f"{who} {'wakes, ' * (not before)}{before} -> {after}{rolled}"
        case e.Cancelled(by, what, against):
            return f"{by} cancels the {what} that {against} incurred"
        case e.SpecialStruck(kind, who):
            return f"Special Attack: {kind}, at {who}"
        case e.Stolen(who, item):
            return f"{who} is robbed of: {item}"
        case e.Maimed(who, limb):
            return f"{who} is maimed: {limb}"
        case e.Advanced():
            return f"Tactical Advance: {_advance(event)}"
    return None
