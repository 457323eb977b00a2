"""Character sheets: reading one, building one, and gaining a level."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from oracle.engine import words
from oracle.engine.errors import Misplaced, Refusal
from oracle.engine.names import find, match
from oracle.engine.pronouns import read_pronoun
from oracle.engine.shapes import Forgiving, Name, Positive, Stat, at
from oracle.engine.slips import Choice
from oracle.engine.turn import Player
from oracle.rulesets.fray.events import SheetChanged
from oracle.rulesets.fray.rulebook import Rulebook
from oracle.rulesets.fray.state import Fighter, FrayTurn

BUILDER_FLAGS = {
    "name": "the character's name",
    "level": "1 to 6; a new character is 2",
    "warrior": "more FORCE and DMG, fewer skill points",
    "armor": "none, light or heavy",
    "skill": 'a Skill Tag, such as "Archer=7"; repeatable',
    "gear": "an item, or several with commas; repeatable",
    "about": "who they are, for the GM",
}


class Sheet(Forgiving, BaseModel):
    """A character as a party file gives one. `force` and `dmg` replace the chart's."""

    model_config = ConfigDict(extra="forbid")

    name: Name
    about: str = ""
    pronouns: str = ""
    level: int | None = None
    warrior: bool = False
    armor: Choice = "none"
    gear: list[Name] = []
    skills: dict[Name, Annotated[int, Field(ge=1)]] = {}
    force: Positive | None = None
    dmg: Stat | None = None


def budget(book: Rulebook, level: int, warrior: bool) -> int:
    start = book.skills.warrior_points if warrior else book.skills.points
    return max(0, start + book.skills.per_level * (level - book.levels.start))


def read_sheet(book: Rulebook, data: Mapping[str, Any]) -> tuple[Fighter, list[str]]:
    sheet = Sheet.model_validate(data, context=book.armor)
    name, level = sheet.name, book.levels.start if sheet.level is None else sheet.level
    with at("level"):
        words.whole(str(level), f"{name}'s level", 1, book.levels.highest)
    with at("armor"):
        armor = match(sheet.armor, book.armor, "armor")
    for tag, bonus in sheet.skills.items():
        if bonus > book.skills.highest:
            cause = f"{name}'s {tag} is +{bonus}; no tag goes above +{book.skills.highest}."
            raise Misplaced(cause, "skills", tag)

    chart = book.levels.numbers(level, sheet.warrior)
    force, dmg = sheet.force or chart[0], chart[1] if sheet.dmg is None else sheet.dmg
    warnings = [
        f"{name}'s tag '{tag}' is very broad. A narrower one makes for fairer rulings."
        for tag in sheet.skills
        if tag.lower() in book.skills.broad
    ]
    if (spent := sum(sheet.skills.values())) > (due := budget(book, level, sheet.warrior)):
        warnings.append(f"{name} has {spent} skill points where {due} are due.")
    if (force, dmg) != chart:
        warnings.append(
            f"{name} has FORCE {force}, DMG {dmg} where the chart gives {chart[0]}, {chart[1]}."
        )
    fighter = Fighter(
        name=name,
        about=sheet.about,
        pronouns=read_pronoun(sheet.pronouns),
        gear=list(sheet.gear),
        level=level,
        warrior=sheet.warrior,
        force=force,
        max_force=force,
        dmg=dmg,
        armor=armor,
        skills=dict(sheet.skills),
    )
    return fighter, warnings


def build(book: Rulebook, player: Player, given: Mapping[str, Sequence[str]]) -> dict[str, Any]:
    """Asks only for what `given` leaves out, and keeps to the point budget."""
    one = {flag: values[-1] for flag, values in given.items()}
    name = words.short_name(one.get("name") or player.write("Name?"), "character")
    level = words.whole(one.get("level", str(book.levels.start)), "Level", 1, book.levels.highest)
    if "warrior" in one:
        warrior = one["warrior"].lower() not in ("no", "false")
    else:
        roles = [role(book, level, warrior) for warrior in (False, True)]
        warrior = bool(player.choose(f"What is {name}?", roles))
    armors = list(book.armor)
    armor = one.get("armor") or armors[player.choose("Armor?", armors)]

    points = budget(book, level, warrior)
    skills = dict(map(_read_tag, words.commas(given.get("skill", ()))))
    if sum(skills.values()) > points:
        raise Refusal(f"{name} has {points} skill points, and those take {sum(skills.values())}.")
    sheet = {
        "name": name,
        "level": level,
        "warrior": warrior,
        "armor": match(armor, armors, "armor"),
        "skills": skills or _ask_tags(book, player, points),
        "gear": words.commas(given.get("gear") or [player.write("Gear, with commas between?")]),
    }
    about = one.get("about") or player.write(f"A line about {name}, for the GM?")
    return sheet | ({"about": about} if about else {})


def role(book: Rulebook, level: int, warrior: bool) -> str:
    force, dmg = book.levels.numbers(level, warrior)
    role = "a warrior" if warrior else "a specialist"
    return f"{role}: FORCE {force}, DMG {dmg}, {budget(book, level, warrior)} skill points"


def _read_tag(text: str) -> tuple[str, int]:
    if not (found := re.fullmatch(r"(.*[^\s=:+0-9])[\s=:+]{1,5}([0-9]{1,4})", text.strip())):
        raise Refusal(f"'{text[:60]}' is not a tag with a bonus, such as Archer +3.")
    return found[1], int(found[2])


def _ask_tags(book: Rulebook, player: Player, points: int) -> dict[str, int]:
    skills: dict[str, int] = {}
    complaint = ""
    while left := points - sum(skills.values()):
        most = min(left, book.skills.highest)
        prompt = f"{complaint}A Skill Tag, such as Archer +{most}? ({left} to spend; Enter stops)"
        if not (typed := player.write(prompt)):
            break
        try:
            tags = dict(map(_read_tag, words.commas([typed])))
            for bonus in tags.values():
                words.whole(str(bonus), "The bonus", 1, most)
            if sum(tags.values()) > left:
                raise Refusal(f"Those take {sum(tags.values())} points.")
            skills |= tags
            complaint = ""
        except Refusal as refusal:
            complaint = f"{refusal} "
    return skills


def changed(character: Fighter, **changes: Any) -> SheetChanged:
    kept = ("level", "force", "max_force", "dmg", "armor", "skills")
    return SheetChanged(character.name, **{key: getattr(character, key) for key in kept} | changes)


def gain_level(book: Rulebook, turn: FrayTurn, text: str) -> None:
    """`/advance WHO [TAG, TAG]`: one point to each tag named, and a question for each other."""
    name, rest = words.who_and_rest(turn.world, text) if text else (turn.world.lead().name, "")
    character = turn.world.named(name)
    if character.down:
        raise Refusal(f"{name} is down.")
    if character.level >= book.levels.highest:
        raise Refusal(f"{name} is level {character.level}, the highest there is.")
    named, skills = words.commas([rest]), dict(character.skills)
    if len(named) > book.skills.per_level:
        raise Refusal(f"A level gives {book.skills.per_level} skill points, one to each tag named.")
    for point in range(book.skills.per_level):
        typed = named[min(point, len(named) - 1)] if named else _ask_point(book, turn, name, skills)
        tag = find(typed, skills) or words.short_name(typed, "tag")
        skills[tag] = skills.get(tag, 0) + 1
        if skills[tag] > book.skills.highest:
            raise Refusal(f"No tag goes above +{book.skills.highest}, and {tag} would.")

    old = book.levels.numbers(character.level, character.warrior)
    new = book.levels.numbers(character.level + 1, character.warrior)
    gained = max(new[0] - old[0], 0)
    turn.emit(
        changed(
            character,
            level=character.level + 1,
            force=character.force + gained,
            max_force=character.max_force + gained,
            dmg=character.dmg + max(new[1] - old[1], 0),
            skills=skills,
        )
    )


def _ask_point(book: Rulebook, turn: FrayTurn, who: str, skills: Mapping[str, int]) -> str:
    tags = [tag for tag in skills if skills[tag] < book.skills.highest]
    options = [*(f"{tag} +{skills[tag]} to +{skills[tag] + 1}" for tag in tags), "a new tag"]
    chosen = turn.player.choose(f"Where does {who} put a skill point?", options)
    return tags[chosen] if chosen < len(tags) else turn.player.write("The new tag?", "Veteran")
