"""Which tool a file is from, and so which importer reads it."""

import base64
import io
import json
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from oracle.engine.errors import Refusal
from oracle.engine.ruleset import AnyRuleset
from oracle.store.imports.imported import Imported
from oracle.store.text import JSON, decode, read_bytes

MOST_BYTES = 50_000_000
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
        STAT_BLOCKS: partial(stat_blocks.import_foes, ruleset=ruleset),
    }
    if not (kind := foreign_kind(data)):
        raise Refusal(f"{path} is no kind of file that can be imported. {KNOWN}")
    return kind, explained(path, kind, partial(importers[kind], data))


def advice(path: Path | str, kind: str) -> str:
    """For a command that was given another tool's file."""
    if not kind:
        return f"{path} is JSON, of no kind that is known. {KNOWN}"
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
        from oracle.store.imports.stat_blocks import blocks_in

        return STAT_BLOCKS if any(block.rating for block in blocks_in(data)) else ""
    first = data[0] if isinstance(data, list) and data else data
    if not isinstance(first, dict):
        return ""
    if "results" in first and "name" in first:
        return FOUNDRY
    if {"datasworn_version", "oracle_type"} & first.keys() or {"dice", "rows"} <= first.keys():
        return DATASWORN
    if first is not data:
        return ""
    if {"rects", "doors"} <= data.keys():
        return DUNGEON
    if str(data.get("spec")).startswith("chara_card") or {"name", "first_mes"} <= data.keys():
        return CARD
    return LOREBOOK if "entries" in data or data.get("spec") == "lorebook_v3" else ""


def read_data(path: Path) -> Any:
    """The JSON in a file, a PNG or a CHARX archive; else the file's text."""
    raw = read_bytes(path, MOST_BYTES)
    if raw.startswith(b"\x89PNG"):
        raw = _from_png(raw, path)
    elif path.suffix.lower() == ".charx":
        raw = _from_archive(raw, path)
    text = decode(raw, str(path))
    if not JSON.match(text) and path.suffix.lower() != ".json":
        return text
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise Refusal(f"{path}, line {error.lineno}: this is broken JSON. {error.msg}.") from None
    except (RecursionError, ValueError):
        raise Refusal(f"{path} nests too deeply, or has too long a number.") from None


def _from_png(raw: bytes, path: Path) -> bytes:
    import png  # type: ignore[import-untyped]

    try:
        chunks = png.Reader(bytes=raw).chunks()
        texts = [chunk.partition(b"\0") for name, chunk in chunks if name == b"tEXt"]
        cards = {key.lower(): text for key, _, text in texts}
        if card := cards.get(b"ccv3") or cards.get(b"chara"):
            return base64.b64decode(card + b"==")
    except (png.Error, ValueError, EOFError):
        raise Refusal(f"{path} is a damaged PNG.") from None
    raise Refusal(
        f"{path} is a picture with no character card in it. Some sites strip the card out, so "
        "download the original file, or its JSON."
    )


def _from_archive(raw: bytes, path: Path) -> bytes:
    from zipfile import BadZipFile, ZipFile

    try:
        with ZipFile(io.BytesIO(raw)) as archive, archive.open("card.json") as card:
            return card.read(MOST_BYTES)
    except (BadZipFile, KeyError, RuntimeError, EOFError, zlib.error):
        raise Refusal(f"{path} holds no card.json that can be read.") from None
