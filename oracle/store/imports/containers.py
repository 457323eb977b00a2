"""The data in another tool's file, whether that is JSON, YAML, a picture or an archive."""

import base64
import io
import json
import warnings
import zlib
from pathlib import Path
from typing import Any

from oracle.engine import limits
from oracle.engine.errors import Refusal
from oracle.store.text import JSON, LEVELDB, decode, is_file, is_foreign_yaml, read_bytes

MOST_BYTES = 50_000_000


def read_data(path: Path) -> Any:
    """The data that a file holds, or its text if it is not data."""
    # A LevelDB database is a folder, and what is newest in it is in its log.
    if is_file((path.parent if path.suffix == ".log" else path) / "CURRENT"):
        raise Refusal(f"{path} {LEVELDB}")
    raw = read_bytes(path, MOST_BYTES)
    if raw.startswith(b"\x89PNG"):
        raw = _from_png(raw, path)
    elif path.suffix.lower() == ".charx":
        raw = _from_archive(raw, path)
    text = decode(raw, str(path))
    try:
        if JSON.match(text) or path.suffix.lower() == ".json":
            return _from_json(text, path)
        if len(text) > limits.FILE_BYTES:  # These are read far more slowly than JSON.
            most = f"{limits.FILE_BYTES:,} bytes"
            raise Refusal(f"{path} is larger than the limit of {most} for YAML or text.")
        if is_foreign_yaml(text, str(path)):
            return _from_yaml(text, path)
    except (RecursionError, ValueError):
        raise Refusal(f"{path} nests too deeply, or has too long a number or a bad date.") from None
    return text


def _from_json(text: str, path: Path) -> Any:
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data" and "\n" not in text[: error.pos].strip():
            return _from_lines(text, path)
        raise _broken(path, error.lineno, "JSON", error.msg) from None


def _from_lines(text: str, path: Path) -> list[Any]:
    """A NeDB file, as Foundry's `.db` is. A later line replaces or deletes one with its `_id`."""
    documents: dict[str, Any] = {}
    for number, line in enumerate(text.split("\n"), 1):
        try:
            found = json.loads(line.strip() or "null", strict=False)
        except json.JSONDecodeError as error:
            raise _broken(path, number, "JSON", error.msg) from None
        if isinstance(found, dict) and "$$indexCreated" not in found:
            documents[str(found.get("_id") or f"line {number}")] = found
    return [each for each in documents.values() if not each.get("$$deleted")]


def _from_yaml(text: str, path: Path) -> Any:
    """Datasworn's sources define one anchor twice, which ruamel reads and PyYAML refuses."""
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    try:
        with warnings.catch_warnings(action="ignore"):
            found = [each for each in YAML(typ="safe", pure=True).load_all(text) if each]
    except (YAMLError, TypeError) as error:
        mark, cause = getattr(error, "problem_mark", None), getattr(error, "problem", None)
        cause = str(cause or error).partition("\n")[0][:200]
        raise _broken(path, mark.line + 1 if mark else 1, "YAML", cause) from None
    return found[0] if len(found) == 1 else found


def _broken(path: Path, line: int, language: str, cause: str) -> Refusal:
    return Refusal(
        f"{path}, line {line}: this is broken {language}. {cause[:1].upper()}{cause[1:]}."
    )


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
            if archive.getinfo("card.json").file_size > MOST_BYTES:
                raise Refusal(f"{path} unpacks to more than the limit of {MOST_BYTES:,} bytes.")
            return card.read(MOST_BYTES)
    except (BadZipFile, KeyError, RuntimeError, EOFError, zlib.error):
        raise Refusal(f"{path} holds no card.json that can be read.") from None
