"""The mechanics of a turn in lines, with each character's part of a round on one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from oracle.engine.arena_events import FeatureChanged, Marked
from oracle.engine.events import Event, FightEnded, Tried
from oracle.engine.names import capital, counted, listed, the
from oracle.engine.telling import Line
from oracle.rulesets.fray import events as e
from oracle.rulesets.fray.state import CLEAR

ODDS = {1: "Advantage", 0: "Equal odds", -1: "Disadvantage"}
_ADVANCES = {
    "dislodge": "{who} is dislodged, and holds no position",
    "isolate": "{who} is isolated",
    "pull_in": "{who} is pulled in",
    "cut_off": "cut off, so flight and withdrawing are Hard",
    "reinforce": "reinforcements",
    "story": "the foes press on",
}


def armor_of(armor: str) -> str:
    return "no armor" if armor == "none" else f"{armor} armor"


def account(events: Sequence[Event], brief: bool) -> Iterator[Line]:
    # Under `/auto again` no line says who is trying, so each roll must.
    named = {event.who for event in events if isinstance(event, Tried)}
    if brief:
        yield from _in_brief(events, named)
        return
    rounds = list(_rounds(events))
    for number, (rolls, rest) in enumerate(rounds, 1):
        yield from _round_lines(rolls)
        if number < len(rounds):
            rest = [event for event in rest if not _is_idle(event)]
        obvious = any(isinstance(event, e.FightBegan | FightEnded) for event in rest)
        for moving, run in groupby(rest, lambda event: isinstance(event, e.Moved | e.FoesMoved)):
            if not moving:
                yield from _run_lines(list(run), named)
            elif not obvious:
                yield from (Line("=>", text) for text in _regrouping(list(run)))


def _in_brief(events: Sequence[Event], named: set[str]) -> Iterator[Line]:
    """Beside a model's prose: the dice, and one line for all that the blows did to each side."""
    blows = [event for event in events if isinstance(event, e.FoesHit) or _is_a_wound(event)]
    for rolls, rest in _rounds(events):
        if fronts := [event for event in rolls if isinstance(event, e.OddsSet)]:
            yield Line("d:", f"Melee, round {fronts[0].round}{_dice_by_odds(rolls)}")
        for event in (*(event for event in rolls if event in blows), *rest):
            if blows and event is blows[0]:
                yield Line("=>", _tally(blows))
            elif not (event in blows or _goes_unsaid(event)):
                yield from _lines(event, named)


def _dice_by_odds(rolls: Sequence[Event]) -> str:
    """Each die under the odds that it was read at, which a stunt may have moved."""
    rolled = [event for event in rolls if isinstance(event, e.FrayRolled)]
    dice = {
        odds: ", ".join(f"{each.who} {each.face}" for each in rolled if each.odds == odds)
        for odds in ODDS
    }
    parts = "; ".join(f"{ODDS[odds].lower()}: {faces}" for odds, faces in dice.items() if faces)
    return f", {parts}" if parts else ": nobody rolls"


def _is_a_wound(event: Event) -> bool:
    return isinstance(event, e.Hurt) and event.cause == "fray" and event.after < event.before


def _run_lines(events: list[Event], named: set[str]) -> Iterator[Line]:
    """An advance in the story shares a line with what the foes do to the place."""
    for before, event, after in zip([None, *events], events, [*events[1:], None], strict=False):
        if isinstance(event, FeatureChanged) and before and _is_idle(before):
            yield Line("=>", f"Tactical Advance. {event.news}")
        elif not (_is_idle(event) and isinstance(after, FeatureChanged)):
            yield from _lines(event, named)


def _is_idle(event: Event) -> bool:
    """An advance that changes nothing is not worth a line in each of many rounds."""
    return isinstance(event, e.Advanced) and event.advance == "story"


def _goes_unsaid(event: Event) -> bool:
    """The ruling has said that success or failure would do this, or the prose or status will."""
    is_a_position = isinstance(event, e.Acted) and event.effect == "position" and event.success
    unsaid = Marked | e.Shifted | e.Cancelled | e.Moved | e.FoesMoved
    return is_a_position or _is_idle(event) or isinstance(event, unsaid)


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
        opening = isinstance(event, e.OddsSet | e.FrayRolled | e.SatOut)
        (rolls if opening or (blow and not over) else rest).append(event)
        over |= isinstance(event, e.RoundEnded)
    yield rolls, rest


def _round_lines(events: list[Event]) -> Iterator[Line]:
    fronts = [event for event in events if isinstance(event, e.OddsSet)]
    parts = [event for event in events if isinstance(event, e.FrayRolled | e.SatOut)]
    width = min(max((len(part.who) for part in parts), default=0), 12)
    for front in fronts:
        title = f"Round {front.round}" + (", another fray" if front is not fronts[0] else "")
        yield Line("->", f"{title} · FORCE {front.party} vs {front.foes} · {ODDS[front.odds]}")
        for part in (part for part in parts if part.fray == front.fray):
            text = "sits out"
            if isinstance(part, e.FrayRolled):
                own = f" at {ODDS[part.odds].lower()}" if part.odds != front.odds else ""
                text = f"d6 {part.face}{own} -> {part.result}"
            told = _exchange(part.who, events, {other.who for other in parts})
            if not told and isinstance(part, e.FrayRolled):
                told = "no foe left to hit"
            yield Line("d:", f"{part.who:{width}} {text}" + f": {told}" * bool(told))


def _tally(blows: Sequence[Event]) -> str:
    hits: dict[tuple[int, str], e.FoesHit] = {}
    for hit in (event for event in blows if isinstance(event, e.FoesHit)):
        if last := hits.get((hit.fray, hit.kind)):
            is_the_same_foe = not hit.fell and last.after is not None
            before = last.before if is_the_same_foe else hit.before
            hit = replace(hit, fell=last.fell + hit.fell, before=before)
        hits[hit.fray, hit.kind] = hit
    hurts = [event for event in blows if isinstance(event, e.Hurt)]
    first, last_ = {h.who: h.before for h in hurts[::-1]}, {h.who: h.after for h in hurts}
    ours = ", ".join(f"{who} {first[who]} -> {after}" for who, after in last_.items())
    return "; ".join(filter(None, (", ".join(map(_hit, hits.values())), ours)))


def _exchange(who: str, events: list[Event], party: set[str]) -> str:
    """What one character dealt in a round, then what they took."""
    dealt, taken = [], ""
    for event in events:
        if isinstance(event, e.FoesHit) and event.by == who:
            dealt.append(_hit(event))
        elif isinstance(event, e.Hurt) and event.who == who:
            taken = _blow(event, source=not dealt)
        elif isinstance(event, e.Hurt) and event.source == who and event.who not in party:
            dealt.append(f"{event.who} {event.before} -> {event.after}")
    return "; ".join(filter(None, (", ".join(dealt), taken)))


def _hit(hit: e.FoesHit) -> str:
    parts = []
    if hit.fell:
        fate = "knocked out" if hit.alive else "falls" if hit.fell == 1 else "fall"
        parts.append(f"{counted(hit.kind, hit.fell)} {fate}")
    if hit.after is not None:
        parts.append(f"{'another' if hit.fell else hit.kind} {hit.before:g} -> {hit.after:g}")
    return ", ".join(parts)


def _blow(hurt: e.Hurt, source: bool = True) -> str:
    dice = " ".join(map(str, hurt.faces))
    armor_die = dice and hurt.cause != "special"
    if hurt.before == hurt.after:
        return f"armor holds (d6 {dice})" if armor_die else "takes nothing"
    notes = [hurt.source] if source and hurt.source else []
    if dice:
        notes.append(f"armor d6 {dice}" if armor_die else f"rolled {dice}")
    notes.append(f"{hurt.before} -> {hurt.after}")
    return f"takes {hurt.before - hurt.after + hurt.excess} ({', '.join(notes)})"


def _regrouping(moves: list[Event]) -> Iterator[str]:
    """Who went where, in one line for each fray that anyone went to."""
    going = [move for move in moves if isinstance(move, e.Moved | e.FoesMoved)]
    for to in dict.fromkeys(move.to for move in going):
        names = [m.who for m in going if isinstance(m, e.Moved) and m.to == to]
        packs = [m for m in going if isinstance(m, e.FoesMoved) and m.to == to]
        counts: Counter[str] = Counter()
        for pack in packs:
            counts[pack.kind] += pack.count
        who, one = listed(names), len(names) == 1
        foes = listed(counted(kind, count) for kind, count in counts.items())
        if names and to == CLEAR:
            yield f"{who} {'is' if one else 'are'} clear"
        elif names and packs:
            yield f"{who} now {'faces' if one else 'face'} {foes}"
        elif names:
            yield f"{who} {'joins' if one else 'join'} the fray"
        elif to != CLEAR and any(pack.source != CLEAR for pack in packs):
            yield f"{foes} {'turns' if counts.total() == 1 else 'turn'} on the others"


def _skill_roll(roll: e.SkillRolled, named: set[str]) -> str:
    text = f"{roll.who}, {roll.purpose}: " if roll.purpose else f"{roll.who}: " * (not named)
    text += f"d20 {roll.kept}"
    text += f" (of {roll.faces[0]} and {roll.faces[1]})" if roll.faces[1:] else ""
    text += f" + {roll.skill} {roll.bonus}" if roll.skill else ""
    text += f" - armor {roll.penalty}" if roll.penalty else ""
    text += f" = {roll.kept + roll.bonus - roll.penalty}" if roll.skill or roll.penalty else ""
    result = "Success" if roll.success else "Failure"
    return f"{text} vs {roll.target} ({capital(roll.difficulty)}) -> {result}"


def _lines(event: Event, named: set[str]) -> Iterator[Line]:
    match event:
        case e.SkillRolled():
            yield Line("d:", _skill_roll(event, named))
        case e.SpecialRolled(sides, face):
            yield Line("d:", f"which attack, d{sides} {face}")
        case e.Reclaimed(who, face, item):
            yield Line("d:", f"stolen goods, d6 {face} -> {who} gets back: {item}")
        case e.Acted(difficulty="impossible"):
            yield Line("->", f"{capital(event.difficulty)}: no roll")
        case _:
            text = _consequence(event)
            yield from [Line("=>", text)] if text else event.lines()


def _change(before: float, after: float, faces: tuple[int, ...]) -> str:
    rolled = f" (rolled {' '.join(map(str, faces))})" if faces else ""
    return f"{before:g} -> {after:g}{rolled}"


def _consequence(event: Event) -> str | None:
    match event:
        case e.Joined(c):
            return f"{c.name} joins: level {c.level}, FORCE {c.force}, DMG {c.dmg}"
        case e.SheetChanged(who, level, force, most, dmg, armor, skills):
            tags = "".join(f", {tag} +{bonus}" for tag, bonus in skills.items())
            return f"{who}: level {level}, FORCE {force}/{most}, DMG {dmg}, {armor_of(armor)}{tags}"
        case e.FoesArrived(kind, count, force, dmg):
            each = " each" * (count > 1)
            return f"Foes: {counted(kind, count)} (FORCE {force:g}, DMG {dmg}{each})"
        case e.Reserved(wave):
            return f"In reserve: {listed(counted(kind, count) for kind, count in wave)}"
        case e.Acted(who, "position", success=True):
            return f"{who} holds a position, one level up"
        case e.Acted(who, "recover"):
            return f"{who} sits out this round"
        case e.Shifted(who, by):
            size = "one level" if abs(by) == 1 else f"{abs(by)} levels"
            return f"{who} is {size} {'up' if by > 0 else 'down'} this round"
        case e.FoesHit():
            return _hit(event)
        case e.FoeRegained(_, kind, faces, before, after):
            return f"{kind} regains FORCE, {_change(before, after, faces)}"
        case e.FoesLeft(_, kind, count):
            return f"{counted(kind, count)} {'leaves' if count == 1 else 'leave'} the fight"
        case e.Hurt(who, _, "left behind"):
            return f"{who} is left behind"
        case e.Hurt(who, _, cause, before, after, faces):
            saved = before == after and faces and cause != "special"
            return f"{who}'s {_blow(event)}" if saved else f"{who} {_blow(event)}"
        case e.WentDown(who, dead):
            return f"{who} is {'dead' if dead else 'out'}"
        case e.Healed(who, before, after, faces):
            return (
                f"{who} {'regains FORCE' if before else 'wakes'}, {_change(before, after, faces)}"
            )
        case e.Cancelled(by, what, against):
            return f"{by} cancels the {what} that {against} incurred"
        case e.SpecialStruck(kind, who):
            return f"Special Attack: {the(kind)}, on {who}"
        case e.SpecialWasted():
            return "It changes nothing"
        case e.Stolen(who, item):
            return f"{who} is robbed of: {item}"
        case e.Maimed(who, limb):
            return f"{who} is maimed, and loses the {limb}"
        case e.Advanced(advance, who):
            return f"Tactical Advance: {_ADVANCES[advance].format(who=who)}"
    return None
