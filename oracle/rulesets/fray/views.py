"""The present state: as JSON, as status rows for the player, and in words for the GM."""

from collections.abc import Iterator
from typing import Any

from oracle.engine.names import capital, counted, listed, roughly
from oracle.engine.ruleset import Gauge, Status
from oracle.rulesets import fiction
from oracle.rulesets.fray import frays
from oracle.rulesets.fray.account import ODDS, armor_of
from oracle.rulesets.fray.rulebook import Rulebook
from oracle.rulesets.fray.state import (
    CHARMED,
    Fighter,
    Pack,
    State,
    exact,
    fight_of,
    kind_of,
    turned,
)


def character_json(character: Fighter, in_fray: bool = False) -> dict[str, Any]:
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


def state_json(world: State) -> dict[str, Any]:
    fight = world.fight
    standing = fight.standing() if fight else {}
    return {
        "party": [
            character_json(c, bool(fight and fight.stances[c.name].fray)) for c in world.party
        ],
        "foes": [
            {"name": kind.lower(), "standing": len(pack), "force": _number(sum(pack))}
            for kind, pack in standing.items()
        ],
        "fight": fight and {"round": fight.round},
        "frays": list(_frays_json(world)) if fight else [],
        "cut_off": bool(fight and fight.cut_off),
    }


def _frays_json(world: State) -> Iterator[dict[str, Any]]:
    for fray, crew in frays.crews(world).items():
        packs = fight_of(world).frays.get(fray, {})
        foes = {kind.lower(): len(pack) for kind, pack in packs.items()}
        yield {"party": [c.name for c in crew], "foes": foes}


def _number(force: float) -> float:
    force = exact(force)
    return int(force) if force == int(force) else force


def sheet_line(c: Fighter) -> str:
    role = f"level {c.level}" + " warrior" * c.warrior
    tags = "".join(f", {tag} +{bonus}" for tag, bonus in c.skills.items())
    return f"{role}, FORCE {c.force}/{c.max_force}, DMG {c.dmg}, {armor_of(c.armor)}{tags}"


def portrait(c: Fighter) -> str:
    wearing = "a warrior, in" if c.warrior else "wears"
    return f"{wearing} {armor_of(c.armor)}; tags: {listed(c.skills) or 'none'}"


def _states(book: Rulebook, world: State, c: Fighter) -> Iterator[str]:
    if c.down:
        yield "dead" if book.house.zero_force == "dead" else "out"
        return
    for name in c.conditions:
        yield f"lost {listed(c.limbs_lost)}" if name == "maimed" and c.limbs_lost else name
    if world.fight and CHARMED not in c.conditions:
        stance = world.fight.stances[c.name]
        yield from ["clear of the melee"] * (not stance.fray)
        yield from ["holds a position"] * stance.position
        yield from fiction.note_on(world, c.name)
        yield from ["sits out"] * (bool(stance.fray) and frays.sits_out(book, stance, c))


def status(book: Rulebook, world: State) -> Status:
    party = tuple(_gauge(book, world, c) for c in world.party)
    if not (fight := world.fight):
        return Status(party)
    foes = tuple(
        _foe_gauge(world, kind, pack, fight.ranks[kind].force, fight.ranks[kind].dmg)
        for kind, pack in reversed(fight.standing().items())
    )
    return Status(party, foes, (*fray_notes(book, world), *fiction.notes(world)))


def _gauge(book: Rulebook, world: State, c: Fighter) -> Gauge:
    notes = [f"{c.armor} armor"] * (c.armor != "none" and not c.down)
    notes += _states(book, world, c)
    if world.fight and not c.down:
        stance = world.fight.stances[c.name]
        notes += [f"{stance.levels:+} this round"] * bool(stance.levels) + ["acted"] * stance.acted
    return Gauge(c.name, c.force, c.max_force, ", ".join(notes))


def _foe_gauge(world: State, kind: str, pack: Pack, full: float, dmg: int) -> Gauge:
    name = kind if len(pack) == 1 else f"{kind} x{len(pack)}"
    return Gauge(
        name,
        _number(sum(pack)),
        _number(full * len(pack)),
        ", ".join([f"DMG {dmg}", *fiction.note_on(world, kind)]),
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
    if not crews:
        yield "Nobody is in a fray. The foes close in at the end of the round."
    if fight.cut_off:
        yield "Cut off: flight and withdrawing are Hard."
    if fight.reserve:
        first = listed(counted(kind, count) for kind, count in fight.reserve[0])
        later = len(fight.reserve) - 1
        yield f"In reserve: {first}" + (f", and {later} more after that." if later else ".")


def situation(book: Rulebook, world: State) -> Iterator[str]:
    if fight := world.fight:
        for kind, pack in reversed(fight.standing().items()):
            hurt = " (hurt)" if min(pack) < fight.ranks[kind].force else ""
            lore = kind_of(book, world, kind).lore
            more = "".join(f", {each}" for each in (lore, *fiction.note_on(world, kind)) if each)
            yield f"Fighting: {roughly(kind, len(pack))}{hurt}{more}."
        crews = frays.crews(world)
        for fray, crew in crews.items() if len(crews) > 1 else ():
            kinds = [roughly(k, len(pack)) for k, pack in fight.frays.get(fray, {}).items()]
            foes = listed([*kinds, *(c.name for c in turned(world, fray))])
            yield f"In a melee of their own: {listed(c.name for c in crew)} against {foes}."
        yield from ["The way out is blocked."] * fight.cut_off
        yield from fiction.situation(world)
    for c in world.party:
        health = "badly hurt" if c.force * 2 <= c.max_force else "hurt"
        states = [health] * (0 < c.force < c.max_force) + list(_states(book, world, c))
        if states:
            yield f"{capital(c.name)}: {', '.join(states)}."


def wounded(world: State) -> list[str]:
    names = [c.name for c in world.party if c.force < c.max_force or c.conditions]
    if fight := world.fight:
        names += [k for k, pack in fight.standing().items() if min(pack) < fight.ranks[k].force]
    return names
