"""The present state: as JSON, as status rows for the player, and in words for the GM."""

from collections.abc import Iterator
from typing import Any

from oracle.engine.names import counted, listed, roughly
from oracle.engine.views import Profile, View
from oracle.engine.world import fight_of
from oracle.rulesets import views
from oracle.rulesets.bestiary import kind_of
from oracle.rulesets.fray import frays
from oracle.rulesets.fray.account import ODDS, armor_of
from oracle.rulesets.fray.rulebook import Rulebook
from oracle.rulesets.fray.state import CHARMED, CLEAR, Fighter, Pack, State, exact, members, turned
from oracle.rulesets.views import FoeRow, Row


def profile(book: Rulebook, c: Fighter) -> Profile:
    role = f"level {c.level} warrior" if c.warrior else f"level {c.level}"
    tags = "".join(f", {tag} +{bonus}" for tag, bonus in c.skills.items())
    wearing = "a warrior, in" if c.warrior else "wears"
    return Profile(
        f"{role}, FORCE {c.force}/{c.max_force}, DMG {c.dmg}, {armor_of(c.armor)}{tags}",
        f"{wearing} {armor_of(c.armor)}; tags: {listed(c.skills) or 'none'}",
        _json(c),
        can_advance=c.level < book.levels.highest,
    )


def _json(character: Fighter, in_fray: bool = False) -> dict[str, Any]:
    return {
        "name": character.name,
        "force": character.force,
        "max_force": character.max_force,
        "down": character.down,
        "in_fray": in_fray,
        "conditions": list(character.conditions),
        "gear": list(character.gear),
        "level": character.level,
        "warrior": character.warrior,
        "dmg": character.dmg,
        "armor": character.armor,
        "skills": dict(character.skills),
    }


def view(book: Rulebook, world: State) -> View:
    party = [_row(book, world, character) for character in world.party]
    if not (fight := world.fight):
        return views.view(world, party, (), frays=[], cut_off=False)
    foes = [_foe_row(book, world, *each) for each in reversed(fight.standing().items())]
    made = views.view(
        world,
        party,
        foes,
        fray_notes(book, world),
        _told(world),
        fight={"round": fight.round},
        frays=list(_frays_json(world)),
        cut_off=fight.cut_off,
    )
    made.json["foes"].reverse()  # Programs are promised the weakest first.
    return made


def _frays_json(world: State) -> Iterator[dict[str, Any]]:
    for fray, crew in frays.crews(world).items():
        packs = fight_of(world).frays.get(fray, {})
        foes = {kind.lower(): len(pack) for kind, pack in packs.items()}
        yield {"party": [c.name for c in crew], "foes": foes}


def _number(force: float) -> float:
    force = exact(force)
    return int(force) if force == int(force) else force


def _states(book: Rulebook, world: State, c: Fighter) -> Iterator[str]:
    if c.down:
        yield "dead" if book.house.zero_force == "dead" else "out"
        return
    for name in c.conditions:
        yield f"lost {listed(c.limbs_lost)}" if name == "maimed" and c.limbs_lost else name
    if world.fight and CHARMED not in c.conditions:
        stance = world.fight.stances[c.name]
        if not stance.fray:
            yield "clear of the melee"
        elif frays.sits_out(book, stance, c):
            yield "sits out"
        if stance.position:
            yield "holds a position"


def _row(book: Rulebook, world: State, c: Fighter) -> Row:
    states, stance = list(_states(book, world, c)), world.fight and world.fight.stances[c.name]
    notes = [f"{c.armor} armor", *states] if c.armor != "none" and not c.down else states[:]
    if stance and stance.levels and not c.down:
        notes.append(f"{stance.levels:+} this round")
    if stance and stance.acted and not c.down:
        notes.append("acted")
    json = _json(c, bool(stance and stance.fray))
    return Row(c.name, c.force, c.max_force, notes, states, json, _is_in_peril(book, world, c))


def _is_in_peril(book: Rulebook, world: State, c: Fighter) -> bool:
    if not (fight := world.fight) or c.down or not (fray := fight.stances[c.name].fray):
        return False
    worst = max((fight.ranks[kind].dmg for kind in fight.frays.get(fray, {})), default=0)
    return worst > 0 and max(worst - book.armor[c.armor].stops, 1) >= c.force


def _foe_row(book: Rulebook, world: State, kind: str, pack: Pack) -> FoeRow:
    rank, force = fight_of(world).ranks[kind], _number(sum(pack))
    return FoeRow(
        kind,
        force,
        _number(rank.force * len(pack)),
        notes=[f"DMG {rank.dmg}"],
        states=[kind_of(book, world, kind).lore],
        json={"force": force},
        count=len(pack),
        label=kind if len(pack) == 1 else f"{kind} x{len(pack)}",
        hurt=min(pack) < rank.force,
    )


def fray_notes(book: Rulebook, world: State) -> Iterator[str]:
    fight, crews = fight_of(world), frays.crews(world)
    fronts, places = frays.line_up(book, world, fight)
    for fray, crew in crews.items():
        front = fronts[fray]
        note = f"FORCE {front.ours} vs {front.theirs}: {ODDS[front.odds]}"
        own = [(c.name, front.odds_with(by)) for c, at, by in places if by and at is front]
        if odd := [f"{name} at {ODDS[mine].lower()}" for name, mine in own if mine != front.odds]:
            note += f" ({', '.join(odd)})"
        if len(crews) > 1:
            foes = [counted(kind, len(pack)) for kind, pack in fight.frays.get(fray, {}).items()]
            foes += [c.name for c in turned(world, fray)]
            note = f"{listed(c.name for c in crew)} against {listed(foes)}. {note}"
        yield f"{note}."
    if crews and (clear := members(world, CLEAR)):
        yield f"Clear of the melee, and not counted: {listed(c.name for c in clear)}."
    if not crews:
        yield "Nobody is in a fray. The foes close in at the end of the round."
    if fight.cut_off:
        yield "Cut off: flight and withdrawing are Hard."
    if fight.reserve:
        first = listed(counted(kind, count) for kind, count in fight.reserve[0])
        later = len(fight.reserve) - 1
        yield f"In reserve: {first}" + (f", and {later} more after that." if later else ".")


def _told(world: State) -> Iterator[str]:
    fight, crews = fight_of(world), frays.crews(world)
    for fray, crew in crews.items() if len(crews) > 1 else ():
        kinds = [roughly(kind, len(pack)) for kind, pack in fight.frays.get(fray, {}).items()]
        foes = listed([*kinds, *(c.name for c in turned(world, fray))])
        yield f"In a melee of their own: {listed(c.name for c in crew)} against {foes}."
    if fight.cut_off:
        yield "The way out is blocked."
