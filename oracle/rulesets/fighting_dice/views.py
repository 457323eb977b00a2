"""The present state: as JSON, as status rows for the player, and in words for the GM."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from oracle.engine.names import listed
from oracle.engine.views import Profile, View
from oracle.rulesets import views
from oracle.rulesets.bestiary import kind_of
from oracle.rulesets.fighting_dice import equipped, holding, means
from oracle.rulesets.fighting_dice.characters import MEANINGS
from oracle.rulesets.fighting_dice.equipped import title
from oracle.rulesets.fighting_dice.rulebook import Nature, Rulebook
from oracle.rulesets.fighting_dice.state import (
    INJURED,
    KILLABLE,
    Foes,
    Hero,
    State,
    is_shield,
    protection,
    standing,
    threatened,
)
from oracle.rulesets.views import FoeRow, Row

_NATURES: dict[Nature, str] = {
    "mind": "exists only in the mind, and is fought with will and memory",
    "death": "is Death, who can be beaten and sent away empty-handed, but never killed",
    "tide": "is no creature but a force in society, fought with words and deeds in public",
}
_FEATS = 4


def _json(book: Rulebook, hero: Hero) -> dict[str, Any]:
    return {
        "name": hero.name,
        "hp": hero.hp,
        "max_hp": hero.max_hp,
        "fd": hero.fd,
        "max_fd": hero.max_fd,
        "down": hero.down,
        "dead": hero.dead,
        "conditions": list(hero.conditions),
        "injuries": list(hero.injuries),
        "gear": list(hero.gear),
        "templates": hero.templates,
        "level": hero.templates,
        "dmg": None,
        "armor": hero.armor,
        "protection": protection(book, hero),
        "skills": [hero.skill] if hero.skill else [],
        "potential": hero.potential,
        "power": hero.power,
    }


def view(book: Rulebook, world: State) -> View:
    waiting, holds = threatened(world), holding.holds(world)
    notes = [
        f"{name} holds {'every foe' if holding.all_held(world) else f'{hold.foes} of the foes'} "
        f"for {hold.actions} more action{'s' * (hold.actions > 1)}."
        for name, hold in holds.items()
    ]
    return views.view(
        world,
        [_row(book, hero) for hero in world.party],
        [_foe_row(book, world, *each) for each in standing(world).items()],
        notes,
        _told(world),
        # These rules have no rounds, so none is ever completed.
        fight=world.fight and {"round": 0, "holds": {k: asdict(it) for k, it in holds.items()}},
        soak=waiting and {"who": waiting[0].name, "damage": waiting[1].amount},
    )


def _armor(hero: Hero) -> str:
    shield = hero.shield or any(map(is_shield, hero.gear))
    worn = [f"{hero.armor} armor"] * (hero.armor != "none") + ["a shield"] * shield
    return listed(worn) or "no armor"


def _abilities(book: Rulebook, hero: Hero) -> list[str]:
    picked = {"potential": hero.potential, "power": hero.power}
    names = (picked.get(ability, ability) for ability in book.abilities(hero.templates))
    return [title(name) for name in (hero.skill, *names) if name]


def profile(book: Rulebook, hero: Hero) -> Profile:
    role = f"Hero {hero.templates}" if hero.templates else "no templates"
    numbers = f"HP {hero.hp}/{hero.max_hp}, FD {hero.fd}/{hero.max_fd}"
    line = ", ".join([role, numbers, _armor(hero), *_abilities(book, hero)])
    can_advance = hero.templates < len(book.hero.templates)
    return Profile(line, _portrait(hero), _json(book, hero), can_advance)


def _portrait(hero: Hero) -> str:
    parts = [f"{'a Hero' if hero.templates else 'no Hero'}, with {_armor(hero)}"]
    parts += [f"skilled in {hero.skill}"] * bool(hero.skill)
    if hero.potential == "iron fist":
        parts.append(f"Iron Fist: {MEANINGS['potential'][hero.potential]}")
    if hero.power:
        parts.append(f"{title(hero.power)}: {MEANINGS['power'][hero.power]}")
    return "; ".join(parts)


def _states(hero: Hero) -> Iterator[str]:
    if hero.down:
        yield "dead" if hero.dead else "down"
    for name in () if hero.dead else hero.conditions:
        yield listed(hero.injuries) if name == INJURED and hero.injuries else name


def _row(book: Rulebook, hero: Hero) -> Row:
    states = list(_states(hero))
    if not hero.fd and not hero.down:
        states.append("too spent to fight")
    return Row(hero.name, hero.hp, hero.max_hp, list(_notes(book, hero)), states, _json(book, hero))


def _notes(book: Rulebook, hero: Hero) -> Iterator[str]:
    if not hero.dead:
        lent = hero.pool.borrowed + hero.pool.for_an_hour
        aside = " for an hour" if hero.pool.winded else f" ({lent} borrowed)" if lent else ""
        yield f"FD {hero.fd}/{hero.max_fd}{aside}"
        yield from [f"armor {protection(book, hero)}"] * (protection(book, hero) > 0)
    yield from _states(hero)


def _foe_row(book: Rulebook, world: State, kind: str, foes: Foes) -> FoeRow:
    notes = ["standing", f"HD {foes.hd}", f"damage {foes.damage}"]
    notes += [foes.nature] * (foes.nature != "mundane") + ["one blinded"] * foes.blinded
    return FoeRow(
        kind,
        foes.standing,
        foes.standing + foes.fallen,
        notes,
        _about(book, world, kind, foes),
        {"hd": foes.hd * foes.standing, "nature": foes.nature},
        count=foes.standing,
        hurt=foes.blinded,
        has_a_body=foes.nature in KILLABLE,
    )


def _told(world: State) -> Iterator[str]:
    for name in holding.holds(world):
        yield f"{name} holds {'all' if holding.all_held(world) else 'some'} of the foes back."
    feats = [feat for feat in world.fight.feats if feat.worked and feat.text] if world.fight else []
    for feat in feats[-_FEATS:]:
        label = "Established" if feat.effect == "other" else "Used once already"
        yield f"{label}, by {feat.who}: {feat.text[:200]}"


def _about(book: Rulebook, world: State, name: str, foes: Foes) -> list[str]:
    kind = kind_of(book, world, name)
    parts = [kind.lore, "armored"] if kind.armored else [kind.lore]
    if foes.nature == "uncanny":
        banes = listed(means.weaknesses(book, name, kind)[:3], "or")
        parts.append(f"uncanny: plain weapons do nothing, but it is weak to {banes}")
    elif foes.nature in _NATURES:
        able = equipped.by_rule(book, world, world.party[0], foes.nature)
        parts.append(f"it {_NATURES[foes.nature]}")
        parts.append("the party is equipped to fight it" if able else "nobody can fight it")
    return [*parts, "one is blinded"] if foes.blinded else parts
