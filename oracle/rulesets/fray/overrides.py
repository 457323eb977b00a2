"""The player as GM: `/edge`, `/split` and `/set`."""

from functools import partial

from oracle.engine import words
from oracle.engine.errors import Refusal
from oracle.engine.events import Overrode
from oracle.engine.foes import check_crowd, parse_foes
from oracle.engine.names import hint, match, the
from oracle.engine.shared_rules import set_shared
from oracle.engine.world import fight_of
from oracle.rulesets.fray import actions, blows, characters, frays, opening, specials
from oracle.rulesets.fray.events import (
    Charmed,
    FoeRegained,
    FoesLeft,
    FoesMoved,
    Moved,
    WentDown,
)
from oracle.rulesets.fray.kinds import read_force
from oracle.rulesets.fray.rulebook import Rulebook
from oracle.rulesets.fray.state import CHARMED, Fighter, FrayTurn, exact, loyal

SET_HELP = (
    "Correct the game. For WHO: force N, max N, dmg N, level N, armor KIND, skill TAG N, "
    "+CONDITION, -CONDITION, gear +ITEM, gear -ITEM, about TEXT. For FOE: force N, count N"
)


def _fighting(turn: FrayTurn, text: str) -> tuple[Fighter, str]:
    fight_of(turn.world)
    name, rest = words.who_and_rest(turn.world, text)
    if (character := turn.world.named(name)) not in loyal(turn.world):
        raise Refusal(f"{name} is not fighting for the party.")
    return character, rest


def edge(book: Rulebook, turn: FrayTurn, text: str) -> None:
    character, amount = _fighting(turn, text)
    if not amount or not (by := words.whole(amount, "The shift", -2, 2)):
        raise Refusal(f"Say which way: /edge {character.name} +1, or -1.")
    turn.emit(Overrode(f"/edge {text}"))
    actions.shift(turn, character, by)


def split(book: Rulebook, turn: FrayTurn, text: str) -> None:
    character, foes = _fighting(turn, text)
    fight, to = fight_of(turn.world), frays.next_fray(turn.world)
    own = fight.stances[character.name].fray
    turn.emit(Overrode(f"/split {text}"))
    turn.emit(Moved(character.name, to))
    for group in parse_foes(foes):
        kind = match(group.name.removeprefix("all "), fight.standing(), "standing foe")
        # The least hurt go, from the character's own fray before any other.
        able = sorted(
            (fray != own, -force, fray)
            for fray, packs in fight.frays.items()
            for force in packs.get(kind, ())
            if fray != to
        )
        count = len(able) if group.name.startswith("all ") else group.roll_count(turn)
        if count > len(able):
            raise Refusal(f"Only {len(able)} of {the(kind, 2)} can be split off, not {count}.")
        sources = [fray for _, _, fray in able[:count]]
        for fray in dict.fromkeys(sources):
            turn.emit(FoesMoved(kind, sources.count(fray), fray, to))
    frays.settle(turn)


def set_character(book: Rulebook, turn: FrayTurn, character: Fighter, key: str, value: str) -> None:
    was_up, was_charmed, fight = (
        not character.down,
        CHARMED in character.conditions,
        turn.world.fight,
    )
    if not set_shared(turn, character, key, value, book.conditions):
        turn.emit(characters.changed(character, **_numbers(book, character, key, value)))
    if CHARMED in character.conditions and not was_charmed:
        if not fight:
            raise Refusal("A character can be charmed only in a fight.")
        # By a kind that can charm, or failing that by the strongest.
        strongest_first = reversed(fight.standing())
        charmer = max(strongest_first, key=partial(specials.charms, book, turn.world))
        turn.emit(Charmed(character.name, charmer))
    if fight and was_up and character.down:
        turn.emit(WentDown(character.name, book.house.zero_force == "dead"))


def _numbers(book: Rulebook, character: Fighter, key: str, value: str) -> dict[str, object]:
    if key == "force":
        return {"force": words.whole(value, "FORCE", 0, character.max_force)}
    if key in ("max", "max_force"):
        most = words.whole(value, "FORCE", 1)
        return {"max_force": most, "force": min(character.force, most)}
    if key == "level":
        return {"level": words.whole(value, "A level", 1, book.levels.highest)}
    if key == "dmg":
        return {"dmg": words.whole(value, "DMG")}
    if key in ("armor", "armour"):
        return {"armor": match(value, book.armor, "armor")}
    if key in ("skill", "tag"):
        typed, _, bonus = value.rpartition(" ")
        named = words.leading(typed, character.skills)
        tag = named[0] if named and not named[1] else words.short_name(typed.strip('"'), "tag")
        skills = character.skills | {tag: words.whole(bonus, "A bonus", 0, book.skills.highest)}
        return {"skills": {tag: bonus for tag, bonus in skills.items() if bonus}}
    keys = ["force", "max", "dmg", "level", "armor", "skill", "condition", "gear", "about"]
    raise Refusal(f"'{key[:60]}' cannot be set.{hint(key, keys)}")


def set_foe(book: Rulebook, turn: FrayTurn, kind: str, key: str, value: str) -> None:
    fight = fight_of(turn.world)
    if match(key, ("force", "count"), "number of a foe") == "force":
        fray, full = fight.most_hurt(kind), fight.ranks[kind].force
        before, after = fight.frays[fray][kind][0], 0 if value == "0" else read_force(value)
        if after > full:
            raise Refusal(f"One {kind} has at most FORCE {full:g}.")
        if after < before:
            blows.hit_pack(turn, fight, "", fray, kind, exact(before - after))
        else:
            turn.emit(FoeRegained(fray, kind, (), before, after))
        return
    spare = len(fight.standing()[kind]) - words.whole(value, "The count")
    if spare < 0:
        check_crowd(opening.crowd(turn.world) - spare)
        opening.bring(book, turn, [(kind, -spare)])
    while spare > 0:
        fray = fight.most_hurt(kind)
        leaving = min(spare, len(fight.frays[fray][kind]))
        turn.emit(FoesLeft(fray, kind, leaving))
        spare -= leaving
