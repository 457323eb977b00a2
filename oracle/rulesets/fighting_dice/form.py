"""A character sheet as a form."""

from collections.abc import Iterator, Mapping
from typing import Any

from oracle.engine.forms import FormField
from oracle.rulesets.fighting_dice.characters import NOUNS, Sheet, choices, rank, read_sheet
from oracle.rulesets.fighting_dice.equipped import title
from oracle.rulesets.fighting_dice.rulebook import Rulebook


def fields(book: Rulebook, data: Mapping[str, Any]) -> Iterator[FormField]:
    """A blank sheet has one template. A pick that its templates do not allow is dropped."""
    given = Sheet.model_validate(data, context={*book.armor, *book.characters.skills})
    templates = 1 if data.keys() <= {"name"} else given.templates
    picks = choices(book, templates)
    allowed = given.model_dump(exclude=NOUNS.keys() - picks, exclude_none=True)
    hero = read_sheet(book, allowed | {"templates": templates})[0]
    ranks = {each: rank(book, each) for each in range(len(book.hero.templates) + 1)}
    yield FormField("templates", "Hero templates", "choice", templates, ranks)
    for key, options in picks.items():
        labels = {name: f"{title(name)}: {does}".rstrip(": ") for name, does in options.items()}
        yield FormField(key, NOUNS[key], "choice", getattr(hero, key) or next(iter(labels)), labels)
    armors = {kind: f"{kind}: {stops} off damage" for kind, stops in book.armor.items()}
    yield FormField("armor", "Armor", "choice", hero.armor, armors)
    yield FormField("shield", "Carries a shield", "tick", hero.shield)
    if given.hp:
        yield FormField("hp", "HP, in place of the templates'", "number", given.hp)
