"""A character sheet as a form."""

from collections.abc import Iterator, Mapping
from typing import Any

from oracle.engine.forms import FormField
from oracle.rulesets.fray.characters import Sheet, budget, read_sheet, role
from oracle.rulesets.fray.rulebook import Rulebook


def fields(book: Rulebook, data: Mapping[str, Any]) -> Iterator[FormField]:
    fighter, sheet = read_sheet(book, data)[0], Sheet.model_validate(data, context=book.armor)
    level, warrior = fighter.level, fighter.warrior
    levels = {each: str(each) for each in range(1, book.levels.highest + 1)}
    yield FormField("level", "Level", "choice", level, levels)
    roles = {each: role(book, level, each) for each in (False, True)}
    yield FormField("warrior", "Calling", "choice", warrior, roles)
    yield FormField("armor", "Armor", "choice", fighter.armor, {name: name for name in book.armor})
    for key, value in sheet.model_dump(include={"force", "dmg"}, exclude_none=True).items():
        yield FormField(key, f"{key.upper()}, in place of the chart's", "number", value)
    points, most = budget(book, level, warrior), book.skills.highest
    yield FormField("skills", "Skill Tags", "points", fighter.skills, budget=points, most=most)
