"""Character sheets: reading one, and gaining a template."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from oracle.engine import builder, words
from oracle.engine.errors import Refusal
from oracle.engine.names import find, hint, listed, match
from oracle.engine.shapes import Positive, at
from oracle.engine.slips import Choice
from oracle.engine.turn import Player
from oracle.rulesets.fighting_dice import pool
from oracle.rulesets.fighting_dice.equipped import title
from oracle.rulesets.fighting_dice.events.heroes import Healed, SheetChanged
from oracle.rulesets.fighting_dice.rulebook import Rulebook
from oracle.rulesets.fighting_dice.state import Hero, HeroTurn, Pool, check_up, is_shield

MEANINGS = {
    "potential": {
        "iron fist": "equipped for any mundane foe, even bare-handed",
        "spit blood": "the last FD rolls as up to four",
        "firestoker": "spent FD pass to an ally, so nothing for a lone Hero",
    },
    "power": {
        "battle inside the mind": "the party can fight enchantments and inner demons",
        "challenge death": "the party can fight Death",
        "fight the tide": "the party can fight policy, public opinion and prejudice",
    },
}
NOUNS = {"skill": "skill", "potential": "Heroic Potential", "power": "Higher Power"}
_AND_SHIELD = re.compile(r"(?:,|\+|&|\band\b|\bwith\b)? ?(?:\ba )?shield$", re.IGNORECASE)


class Sheet(builder.Sheet):
    """`hp` replaces what the templates give."""

    templates: int = 0
    potential: Choice | None = None
    power: Choice | None = None
    skill: Choice | None = None
    armor: Choice = "none"
    shield: bool = False
    hp: Positive | None = None


def choices(book: Rulebook, templates: int) -> dict[str, Mapping[str, str]]:
    """What a character with so many templates gets to pick, and from what."""
    skills = {"skill": dict.fromkeys(book.characters.skills, "")} if templates else {}
    return {**skills, **{k: it for k, it in MEANINGS.items() if k in book.abilities(templates)}}


def pick(book: Rulebook, name: str, templates: int, key: str, typed: str) -> str:
    if not (options := choices(book, templates).get(key)):
        raise Refusal(f"{name} has too few templates ({templates}) for a {NOUNS[key]}.")
    return match(typed, options, NOUNS[key])


def _names(book: Rulebook) -> set[str]:
    return {*book.armor, *book.characters.skills}


def read_sheet(book: Rulebook, data: Mapping[str, Any]) -> tuple[Hero, list[str]]:
    sheet, base = Sheet.model_validate(data, context=_names(book)), book.characters
    name, templates = sheet.name, sheet.templates
    with at("templates"):
        words.whole(str(templates), f"{name}'s templates", 0, len(book.hero.templates))
    picked: dict[str, Any] = {}
    for key, typed in sheet.model_dump(include=set(NOUNS), exclude_none=True).items():
        with at(key):
            picked[key] = pick(book, name, templates, key, typed)
    warnings = [
        f"{name} has no {NOUNS[key]} yet. Set {key} to {listed(options, 'or')}."
        for key, options in choices(book, templates).items()
        if key not in picked
    ]
    armor, shields = _AND_SHIELD.subn("", sheet.armor.strip())
    with at("armor"):
        armor = match(armor.strip() or "none", book.armor, "armor")
    hp = sheet.hp or base.hp + base.hp_per_template * templates
    fd = base.fd + base.fd_per_template * templates
    hero = Hero(
        **sheet.basics(),
        templates=templates,
        hp=hp,
        max_hp=hp,
        pool=Pool(fd),
        max_fd=fd,
        armor=armor,
        # A shield in the gear list counts by itself, and can be dropped or broken.
        shield=(sheet.shield or shields > 0) and not any(map(is_shield, sheet.gear)),
        **picked,
    )
    return hero, warnings


def party_warnings(party: Sequence[Hero]) -> list[str]:
    if len(party) == 1 and party[0].potential == "firestoker":
        return [f"Firestoker does nothing for a lone Hero: {party[0].name}'s dice pass to nobody."]
    return []


def ask_picks(
    book: Rulebook, player: Player, who: str, templates: int, have: Mapping[str, str | None]
) -> dict[str, str]:
    picked = {}
    for key, options in choices(book, templates).items():
        if not have.get(key):
            shown = [title(name) + f": {does}" * bool(does) for name, does in options.items()]
            picked[key] = list(options)[player.choose(f"Which {NOUNS[key]} for {who}?", shown)]
    return picked


def changed(hero: Hero, **changes: Any) -> SheetChanged:
    kept = ("templates", "max_hp", "max_fd", "armor", "shield", *NOUNS)
    return SheetChanged(hero.name, **{key: getattr(hero, key) for key in kept} | changes)


def advance(book: Rulebook, turn: HeroTurn, hero: Hero, rest: str) -> None:
    """`/advance WHO [CHOICE, CHOICE]`, with a question for each choice that is not named."""
    check_up(hero)
    name = hero.name
    templates, base = hero.templates + 1, book.characters
    if templates > len(book.hero.templates):
        raise Refusal(f"{name} has all {hero.templates} Hero templates.")
    picked = {key: getattr(hero, key) for key in NOUNS}
    owed = {o: key for key, it in choices(book, templates).items() if not picked[key] for o in it}
    for typed in words.commas([rest]):
        if not (option := find(typed.rpartition("=")[2].strip('"'), owed)):
            raise Refusal(f"{name} cannot pick '{typed[:60]}' now.{hint(typed, list(owed))}")
        picked[owed[option]] = option
    picked |= ask_picks(book, turn.player, name, templates, picked)

    gains = listed(title(picked.get(a) or a) for a in book.hero.templates[templates - 1])
    news = f"gains Hero template {chr(ord('A') + hero.templates)}: {gains}"
    hp, fd = base.hp_per_template, base.fd_per_template
    numbers = {"templates": templates, "max_hp": hero.max_hp + hp, "max_fd": hero.max_fd + fd}
    turn.emit(changed(hero, news=news, **numbers, **picked))
    turn.emit(Healed(name, hero.hp, hero.hp + hp))
    pool.change(turn, hero, "set", replace(hero.pool, own=hero.pool.own + fd))
    turn.notices += party_warnings(turn.world.party)
