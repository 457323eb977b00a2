"""Character cards (versions 1 to 3) and lorebooks, as a setting."""

from dataclasses import asdict
from typing import Any

from oracle.engine import limits
from oracle.engine.errors import Refusal
from oracle.engine.lore import Opening, Person, Setting
from oracle.engine.story_state import Lore
from oracle.store.imports.imported import Imported, Tally, as_toml, count, some, visible
from oracle.store.imports.lorebooks import Book, BookReader
from oracle.store.imports.macros import Macros

_NOT_KEPT = {
    "system_prompt": "the system prompt",
    "post_history_instructions": "the post-history instructions",
    "mes_example": "the example dialogue",
    "alternate_greetings": "the alternate greetings",
    "group_only_greetings": "the group greetings",
    "creator_notes": "the creator's notes",
    "assets": "pictures and other assets",
    "extensions": "extensions, with any scripts in them",
}


class _Card(Book):
    name: str = ""
    nickname: str = ""
    description: str = ""
    personality: str = ""
    scenario: str = ""
    first_mes: str = ""
    character_book: Book = Book()


def read_card(data: dict[str, Any], user: str) -> tuple[Setting, list[str], Tally]:
    """The setting, what was left out of it, and the count of its lore."""
    fields = data["data"] if isinstance(data.get("data"), dict) else data
    card, is_book = _Card.model_validate(fields), "entries" in fields
    name = "" if is_book else " ".join(visible(card.name).split())[: limits.NAME_CHARS]
    if not is_book and not name:
        raise Refusal("It has no name.")
    macros = Macros(card.nickname.strip() or name or "the narrator", user)
    reader, entries = BookReader(macros), card.entries + card.character_book.entries
    lore = reader.lore(entries)
    if is_book:
        setting = Setting(lore=lore)
    else:
        about = "\n\n".join(filter(None, map(macros.filled, (card.description, card.personality))))
        scenario, greeting = macros.filled(card.scenario), macros.filled(card.first_mes)
        opening = Opening(text=greeting, people=(name,))
        setting = Setting(scenario or about or greeting, (Person(name, about),), lore, opening)
    left_out = [what for key, what in _NOT_KEPT.items() if fields.get(key)]
    left_out += [
        f"{count(len(n), 'entry', 'entries')} {why}: {some(n)}" for why, n in reader.dropped.items()
    ]
    unused = {**reader.unused, "macros": macros.unknown}
    left_out += [f"{what}: {some(names)}" for what, names in unused.items() if names]
    return setting, left_out, Tally("lore entries", len(entries), len(lore))


def import_card(data: dict[str, Any], user: str) -> Imported:
    setting, left_out, tally = read_card(data, user)
    if not (setting.people or setting.lore):
        raise Refusal("; ".join(["No entry is left", *left_out]) + ".")
    made = ["a premise"] * bool(setting.premise) + ["an opening scene"] * bool(setting.opening)
    made += [person.name for person in setting.people]
    made += [count(tally.written, "lore entry", "lore entries")] if setting.lore else []
    written = {
        "premise": setting.premise,
        "opening": setting.opening and asdict(setting.opening),
        "people": [{"name": person.name, "about": person.about} for person in setting.people],
        "lore": [_written(entry) for entry in setting.lore],
    }
    use = f"oracle play {'--premise' if setting.opening else '--content'} {{}}"
    return Imported(as_toml(written), ".toml", some(made), use, left_out, tallies=[tally])


def _written(entry: Lore) -> dict[str, Any]:
    """Its name first, and nothing that is the default."""
    usual = asdict(Lore(""))
    return {"name": entry.name} | {k: v for k, v in asdict(entry).items() if v != usual[k]}
