"""Which tool a file is from, and so which importer reads it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from oracle.engine.errors import Refusal
from oracle.engine.ruleset import AnyRuleset
from oracle.store.imports.containers import read_data
from oracle.store.imports.imported import Imported, some

CARD, LOREBOOK = "a character card", "a lorebook"
DUNGEON, FOUNDRY, DATASWORN = "a One Page Dungeon", "a Foundry roll table", "a Datasworn package"
STAT_BLOCKS = "a stat block for another game"
KNOWN = (
    "`oracle import` reads character cards, lorebooks, One Page Dungeons, Foundry roll tables, "
    "Datasworn oracles, and fifth-edition or old-school stat blocks."
)


def convert(path: Path, ruleset: AnyRuleset, user: str) -> tuple[str, Imported]:
    """What the file is, and ours of it. `user` stands for a card's `{{user}}`."""
    from oracle.store.imports import cards, datasworn, dungeon, foundry, stat_blocks

    data = read_data(path)
    importers: dict[str, Callable[[Any], Imported]] = {
        CARD: partial(cards.import_card, user=user),
        LOREBOOK: partial(cards.import_card, user=user),
        DUNGEON: dungeon.import_dungeon,
        FOUNDRY: foundry.import_tables,
        DATASWORN: datasworn.import_oracles,
        STAT_BLOCKS: partial(stat_blocks.import_foes, ruleset=ruleset, file_name=path.stem),
    }
    if not (kind := foreign_kind(data)):
        documents = [each for each in foundry.documents_in(data) if isinstance(each, dict)]
        if documents and all({"_id", "name"} <= each.keys() for each in documents):
            names = some([str(each["name"]) for each in documents])
            raise Refusal(f"{path} holds Foundry documents, but no roll table: {names}.")
        raise Refusal(f"{path} is no kind of file that can be imported. {KNOWN}")
    return kind, explained(path, kind, partial(importers[kind], data))


def advice(path: Path | str, kind: str) -> str:
    """For a command that was given another tool's file."""
    if not kind:
        form = "YAML" if str(path).lower().endswith((".yml", ".yaml")) else "JSON"
        return f"{path} is {form}, of no kind that is known. {KNOWN}"
    as_it_is = {CARD: " --premise takes it as it is.", LOREBOOK: " --content takes it as it is."}
    return (
        f"{path} is {kind}. `oracle import` turns it into a file of ours.{as_it_is.get(kind, '')}"
    )


def explained(path: Path, kind: str, read: Callable[[], Any]) -> Any:
    try:
        return read()
    except ValidationError as error:
        fault = error.errors()[0]
        cause = f"{'.'.join(map(str, fault['loc']))[:100]}: {fault['msg']}."
    except Refusal as refusal:
        cause = str(refusal)
    raise Refusal(f"{path} looks like {kind}, but cannot be read. {cause}")


def foreign_kind(data: Any) -> str:
    """Empty if it is no other tool's."""
    if isinstance(data, str):
        from oracle.store.imports.stat_text import blocks_in

        return STAT_BLOCKS if any(block.is_plainly_one for block in blocks_in(data)) else ""
    from oracle.store.imports.foundry import documents_in, is_table

    if any(map(is_table, documents_in(data))):
        return FOUNDRY
    first = data[0] if isinstance(data, list) and data else data
    if not isinstance(first, dict):
        return ""
    marks = {"datasworn_version", "package_type", "oracle_type", "oracles"}
    if marks & first.keys() or {"dice", "rows"} <= first.keys():
        return DATASWORN
    if first is not data:
        return ""
    if {"rects", "doors"} <= data.keys():
        return DUNGEON
    if str(data.get("spec")).startswith("chara_card") or {"name", "first_mes"} <= data.keys():
        return CARD
    return LOREBOOK if "entries" in data or data.get("spec") == "lorebook_v3" else ""
