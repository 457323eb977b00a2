"""The player's own config file. It is the only file that may name a server."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict

from oracle.engine.errors import Refusal
from oracle.engine.shapes import Forgiving


class Config(Forgiving, BaseModel):
    """The same keys as the flags. None leaves a choice to its default."""

    model_config = ConfigDict(extra="forbid")

    sessions: str | None = None
    content: list[str] = []
    dice: Literal["auto", "ask"] | None = None
    plain: bool = False
    model: str | None = None
    base_url: str | None = None
    provider: str | None = None
    timeout: float | None = None
    context: int | None = None
    style: str | None = None
    reasoning_effort: str | None = None
    judge: str | None = None
    prompts: str | None = None
    tone: str = ""
    length: Literal["short", "medium", "long"] = "medium"
    language: str = "English"
    lines: list[str] = []
    veils: list[str] = []


def config_path() -> Path:
    from platformdirs import user_config_path

    if named := os.environ.get("ORACLE_CONFIG"):
        return Path(named)
    path = user_config_path("oracle", appauthor=False) / "config.toml"
    # On Windows, the first release looked one folder deeper.
    old = user_config_path("oracle") / "config.toml"
    return old if old.is_file() and not path.is_file() else path


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("oracle")


def read_config() -> Config:
    if not (path := config_path()).is_file():
        return Config()
    from oracle.store.document import from_toml
    from oracle.store.faults import checked
    from oracle.store.loose_toml import BACKSLASH_CURE
    from oracle.store.text import read_text

    document = from_toml(read_text(path), str(path))
    document.data = {key.replace("-", "_"): value for key, value in document.data.items()}
    if any("key" in name.lower() for name in document.data):
        raise Refusal(f"{path}: a key does not belong in a file. Put it in the environment.")
    config: Config = checked(document.data, Config.model_validate, document.where)

    def beside(key: str, text: str) -> str:
        if re.search(r"[\x00-\x1f]", text):
            raise document.refusal((key,), f"a \\ in this path reads as a code. {BACKSLASH_CURE}")
        return str(path.parent / os.path.expanduser(text))  # noqa: PTH111 (raises on a bad ~name)

    moved = {
        key: beside(key, value)
        for key in ("sessions", "prompts")
        if (value := getattr(config, key))
    }
    if config.provider == "local" and (config.model or "").lower().endswith(".gguf"):
        moved["model"] = beside("model", config.model or "")
    content = [beside("content", each) for each in config.content]
    return config.model_copy(update=moved | {"content": content})


def save_choices(choices: Mapping[str, str | None]) -> None:
    """Set these keys, or remove those that are None. The player's other lines stay as they are."""
    import tomlkit

    from oracle.store import disk
    from oracle.store.text import read_text

    path = config_path().resolve()
    text = read_text(path) if path.is_file() else "# oracle's settings. Each key is a flag.\n"
    try:
        document = tomlkit.parse(text)
    except ValueError:
        lines = "; ".join(f'{key} = "{value}"' for key, value in choices.items() if value)
        raise Refusal(
            f"{path} is not strict TOML, so it was left alone. Set its model by hand. {lines}"
        ) from None
    for key, value in choices.items():
        document.pop(key.replace("_", "-"), None)
        document.pop(key, None)
        if value:
            document[key] = value
    path.parent.mkdir(parents=True, exist_ok=True)
    disk.create(path, tomlkit.dumps(document).encode())
