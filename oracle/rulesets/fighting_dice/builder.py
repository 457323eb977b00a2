"""Making a character, with the picks that their templates allow."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar

from oracle.engine import words
from oracle.engine.builder import Builder, Flags
from oracle.engine.forms import FormField
from oracle.engine.names import listed, match
from oracle.engine.turn import Player
from oracle.rulesets.fighting_dice import characters, stat_blocks
from oracle.rulesets.fighting_dice.characters import NOUNS, Sheet, choices, pick, read_sheet
from oracle.rulesets.fighting_dice.equipped import title
from oracle.rulesets.fighting_dice.rulebook import Rulebook
from oracle.rulesets.fighting_dice.state import Hero


class HeroBuilder(Builder):
    own_flags: ClassVar = {
        "templates": "Hero templates, 0 to 4; a new character has 1",
        "potential": "iron fist, spit blood or firestoker",
        "power": "from 3 templates: battle inside the mind, challenge death or fight the tide",
        "skill": "Disobedience, Athleticism or Chivalry",
        "armor": "none, light, medium or heavy",
        "shield": "carries a shield",
    }
    asks_for_gear = "Gear, with commas between and the main weapon first? A shield counts as armor."

    def __init__(self, book: Rulebook) -> None:
        self.book = book

    def own_part(self, player: Player, name: str, given: Flags) -> dict[str, Any]:
        book, one = self.book, {flag: values[-1] for flag, values in given.items()}
        most = len(book.hero.templates)
        if "templates" in one:
            templates = words.whole(one["templates"], "Templates", 0, most)
        else:
            ranks = [_rank(book, templates) for templates in range(most + 1)]
            templates = player.choose(f"How much of a Hero is {name}?", ranks, 1)
        picked = {key: pick(book, name, templates, key, one[key]) for key in NOUNS if key in one}
        picked |= characters.ask_picks(book, player, name, templates, picked)
        armors = _armors(book)
        armor = one.get("armor") or list(armors)[player.choose("Armor?", list(armors.values()))]
        sheet = {"templates": templates, **picked, "armor": match(armor, armors, "armor")}
        if one.get("shield", "no").lower() not in ("no", "false"):
            sheet["shield"] = True
        return sheet

    def form(self, sheet: Mapping[str, Any]) -> Iterator[FormField]:
        """A blank sheet has one template. A pick that its templates do not allow is dropped."""
        book = self.book
        given = Sheet.model_validate(sheet, context={*book.armor, *book.characters.skills})
        templates = 1 if sheet.keys() <= {"name"} else given.templates
        picks = choices(book, templates)
        allowed = given.model_dump(exclude=NOUNS.keys() - picks, exclude_none=True)
        hero = read_sheet(book, allowed | {"templates": templates})[0]
        ranks = {each: _rank(book, each) for each in range(len(book.hero.templates) + 1)}
        yield FormField("templates", "Hero templates", "choice", templates, ranks)
        for key, options in picks.items():
            labels = {name: f"{title(name)}: {does}".rstrip(": ") for name, does in options.items()}
            chosen = getattr(hero, key) or next(iter(labels))
            yield FormField(key, NOUNS[key], "choice", chosen, labels)
        yield FormField("armor", "Armor", "choice", hero.armor, _armors(book))
        yield FormField("shield", "Carries a shield", "tick", hero.shield)
        if given.hp:
            yield FormField("hp", "HP, in place of the templates'", "number", given.hp)

    def stat_blocks(self, text: str) -> tuple[dict[str, Any], list[str]]:
        return stat_blocks.read(text)

    def party_warnings(self, party: Sequence[Hero]) -> list[str]:
        return characters.party_warnings(party)


def _armors(book: Rulebook) -> dict[str, str]:
    return {kind: f"{kind}: {stops} off damage" for kind, stops in book.armor.items()}


def _rank(book: Rulebook, templates: int) -> str:
    hero, _ = read_sheet(book, {"name": "anyone", "templates": templates})
    gains = [NOUNS.get(a) or title(a) for a in book.hero.templates[templates - 1]]
    adds = f", adds {listed(gains)}" if templates else ""
    return f"{templates} template{'s' * (templates != 1)}: {hero.fd} FD, {hero.hp} HP{adds}"
