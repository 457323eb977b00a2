"""Making a character, within the budget of skill points."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar

from oracle.engine import words
from oracle.engine.builder import Builder, Flags
from oracle.engine.errors import Refusal
from oracle.engine.forms import FormField
from oracle.engine.names import match
from oracle.engine.turn import Player
from oracle.rulesets.fray.characters import Sheet, budget, read_sheet
from oracle.rulesets.fray.rulebook import Rulebook
from oracle.rulesets.fray.state import Fighter


class FrayBuilder(Builder):
    own_flags: ClassVar = {
        "level": "1 to 6; a new character is 2",
        "warrior": "more FORCE and DMG, fewer skill points",
        "armor": "none, light or heavy",
        "skill": 'a Skill Tag, such as "Archer=7"; repeatable',
    }

    def __init__(self, book: Rulebook) -> None:
        self.book = book

    def own_part(self, player: Player, name: str, given: Flags) -> dict[str, Any]:
        book, one = self.book, {flag: values[-1] for flag, values in given.items()}
        typed = one.get("level", str(book.levels.start))
        level = words.whole(typed, "Level", 1, book.levels.highest)
        if "warrior" in one:
            warrior = one["warrior"].lower() not in ("no", "false")
        else:
            roles = [_role(book, level, warrior) for warrior in (False, True)]
            warrior = bool(player.choose(f"What is {name}?", roles))
        armors = list(book.armor)
        armor = one.get("armor") or armors[player.choose("Armor?", armors)]

        points = budget(book, level, warrior)
        skills = dict(map(_read_tag, words.commas(given.get("skill", ()))))
        if (spent := sum(skills.values())) > points:
            raise Refusal(f"{name} has {points} skill points, and those take {spent}.")
        sheet = {"level": level, "warrior": warrior, "armor": match(armor, armors, "armor")}
        return sheet | {"skills": skills or _ask_tags(book, player, points)}

    def recruit_flags(self, calling: str) -> Flags:
        return {"skill": [f"{calling}=3"]}

    def form(self, sheet: Mapping[str, Any]) -> Iterator[FormField]:
        book = self.book
        fighter, given = read_sheet(book, sheet)[0], Sheet.model_validate(sheet, context=book.armor)
        level, warrior = fighter.level, fighter.warrior
        levels = {each: str(each) for each in range(1, book.levels.highest + 1)}
        yield FormField("level", "Level", "choice", level, levels)
        roles = {each: _role(book, level, each) for each in (False, True)}
        yield FormField("warrior", "Calling", "choice", warrior, roles)
        yield FormField(
            "armor", "Armor", "choice", fighter.armor, {name: name for name in book.armor}
        )
        for key, value in given.model_dump(include={"force", "dmg"}, exclude_none=True).items():
            yield FormField(key, f"{key.upper()}, in place of the chart's", "number", value)
        points, most = budget(book, level, warrior), book.skills.highest
        yield FormField("skills", "Skill Tags", "points", fighter.skills, budget=points, most=most)

    def stat_blocks(self, text: str) -> tuple[dict[str, Any], list[str]]:
        from oracle.rulesets.fray import stat_blocks

        return stat_blocks.read(text)

    def house_choices(self, player: Player, party: Sequence[Fighter]) -> dict[str, str]:
        options = ["dead", "only out, until the fight ends"]
        question = "Wounds wear down FORCE. At 0 FORCE a character is"
        chosen = player.choose(question, options, default=1)
        return {"zero_force": ("dead", "out")[chosen]}


def _role(book: Rulebook, level: int, warrior: bool) -> str:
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
