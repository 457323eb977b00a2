"""The player's own config file. It is the only file that may name a server."""

import os
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict

from oracle.engine.errors import Refusal


class Config(BaseModel):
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
    prompts: str | None = None
    tone: str = ""
    length: Literal["short", "medium", "long"] = "medium"
    language: str = "English"
    lines: list[str] = []
    veils: list[str] = []


def config_path() -> Path:
    from platformdirs import user_config_path

    return Path(os.environ.get("ORACLE_CONFIG") or user_config_path("oracle") / "config.toml")


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("oracle")


def read_config() -> Config:
    if not (path := config_path()).is_file():
        return Config()
    from oracle.store.document import from_toml
    from oracle.store.mending import checked
    from oracle.store.text import read_text

    document = from_toml(read_text(path), str(path))
    document.data = {key.replace("-", "_"): value for key, value in document.data.items()}
    if any("key" in name.lower() for name in document.data):
        raise Refusal(f"{path}: a key does not belong in a file. Put it in the environment.")
    config: Config = checked(document.data, Config.model_validate, document.where)

    def beside(text: str) -> str:
        return str(path.parent / os.path.expanduser(text))  # noqa: PTH111 (raises on a bad ~name)

    moved = {
        key: beside(value) for key in ("sessions", "prompts") if (value := getattr(config, key))
    }
    return config.model_copy(update=moved | {"content": [beside(each) for each in config.content]})
