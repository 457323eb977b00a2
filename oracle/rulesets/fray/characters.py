"""Character sheets: reading one, and gaining a level."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from oracle.engine import builder, words
from oracle.engine.errors import Misplaced, Refusal
from oracle.engine.names import find, match
from oracle.engine.shapes import Name, Positive, Stat, at
from oracle.engine.slips import Choice
from oracle.rulesets.fray.events import SheetChanged
from oracle.rulesets.fray.rulebook import Rulebook
from oracle.rulesets.fray.state import Fighter, FrayTurn


class Sheet(builder.Sheet):
    """`force` and `dmg` replace the chart's."""

    level: int | None = None
    warrior: bool = False
    armor: Choice = "none"
    skills: dict[Name, Annotated[int, Field(ge=1)]] = Field(default_factory=dict)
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
        **sheet.basics(),
        level=level,
        warrior=sheet.warrior,
        force=force,
        max_force=force,
        dmg=dmg,
        armor=armor,
        skills=dict(sheet.skills),
    )
    return fighter, warnings


def changed(character: Fighter, **changes: Any) -> SheetChanged:
    kept = ("level", "force", "max_force", "dmg", "armor", "skills")
    return SheetChanged(character.name, **{key: getattr(character, key) for key in kept} | changes)


def gain_level(book: Rulebook, turn: FrayTurn, character: Fighter, rest: str) -> None:
    """`/advance WHO [TAG, TAG]`: one point to each tag named, and a question for each other."""
    name = character.name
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
