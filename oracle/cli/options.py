"""Shared options. A flag beats the environment, which beats the config file."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from oracle.engine.errors import Refusal
from oracle.engine.names import match
from oracle.gm.model.settings import ModelSettings
from oracle.gm.protocol import NarrationPreferences
from oracle.store.config import Config, cache_folder, read_config


def _option(name: str, metavar: str, help: str, panel: str | None = None) -> Any:
    return Option(
        f"--{name}", metavar=metavar, help=help, rich_help_panel=panel, show_default=False
    )


Rules = Annotated[str | None, _option("rules", "NAME|PATH", "fray, fighting-dice or a rules file.")]
Party = Annotated[str | None, _option("party", "FILE|PRESET", "Who plays.")]
Foes = Annotated[str | None, _option("foes", "TEXT", 'Such as "2 trolls and 2d3 goblins".')]
House = Annotated[list[str] | None, _option("house", "KEY=VALUE", "A house rule. Repeatable.")]
Content = Annotated[
    list[Path] | None, _option("content", "PATH", "Own foes and tables. Repeatable.")
]
Seed = Annotated[int | None, _option("seed", "N", "The same seed gives the same dice.")]
Sessions = Annotated[Path | None, _option("sessions", "DIR", "Where sessions are kept.")]
Json = Annotated[bool, Option("--json", help="One JSON object for each result.")]
Plain = Annotated[bool, Option("--plain", help="No colour, spinner or single keys.")]

Model = Annotated[str | None, _option("model", "NAME", "With none, the house GM plays.", "Model")]
BaseUrl = Annotated[str | None, _option("base-url", "URL", "An OpenAI-compatible server.", "Model")]
Provider = Annotated[
    str | None,
    _option("provider", "NAME", "openai, openrouter, ollama, lmstudio or llama.cpp.", "Model"),
]
Timeout = Annotated[float | None, _option("timeout", "SECONDS", "For one request.", "Model")]
Context = Annotated[int | None, _option("context", "TOKENS", "The model's window.", "Model")]
Style = Annotated[str | None, _option("style", "full|lean", "lean suits a small model.", "Model")]
Prompts = Annotated[Path | None, _option("prompts", "DIR", "Your own templates.", "Model")]

Tone = Annotated[str | None, _option("tone", "TEXT", 'Such as "grim and spare".', "Narration")]
Length = Annotated[str | None, _option("length", "short|medium|long", "How much.", "Narration")]
Language = Annotated[str | None, _option("language", "NAME", "For a model's prose.", "Narration")]
Lines = Annotated[list[str] | None, _option("line", "SUBJECT", "Never appears.", "Narration")]
Veils = Annotated[list[str] | None, _option("veil", "SUBJECT", "Stays off the page.", "Narration")]


def sessions_folder(flag: Path | None, config: Config | None = None) -> Path:
    named = flag or os.environ.get("ORACLE_SESSIONS") or (config or read_config()).sessions
    return Path(named or "sessions").expanduser()


def content_paths(flags: Sequence[Path] | None, config: Config | None = None) -> list[Path]:
    return [*(flags or ()), *map(Path, (config or read_config()).content)]


def model_settings(
    model: str | None,
    base_url: str | None = None,
    provider: str | None = None,
    timeout: float | None = None,
    context: int | None = None,
    style: str | None = None,
    prompts: Path | None = None,
    config: Config | None = None,
) -> ModelSettings | None:
    """None if no model is named, and then nothing touches the network."""
    config = config or read_config()
    if not (model := model or os.environ.get("ORACLE_MODEL") or config.model):
        return None
    # A server is named in one place: a flag's provider is never sent to another place's address.
    if not (base_url or provider):
        base_url = os.environ.get("OPENAI_BASE_URL")
    if not (base_url or provider):
        base_url, provider = config.base_url, config.provider
    return ModelSettings(
        model=model,
        base_url=base_url or None,
        provider=provider and provider.lower(),
        timeout=config.timeout if timeout is None else timeout,
        context=config.context if context is None else context,
        style=style or config.style,
        prompts=prompts or (Path(config.prompts) if config.prompts else None),
        cache=cache_folder(),
    )


def preferences_of(
    config: Config,
    tone: str | None = None,
    length: str | None = None,
    language: str | None = None,
    lines: Sequence[str] | None = None,
    veils: Sequence[str] | None = None,
) -> NarrationPreferences:
    chosen: Any = match(length or config.length, ("short", "medium", "long"), "length")
    return NarrationPreferences(
        tone=tone or config.tone,
        length=chosen,
        language=language or config.language,
        lines=(*config.lines, *(lines or ())),
        veils=(*config.veils, *(veils or ())),
    )


def asks_for_dice(flag: str | None, config: Config) -> bool:
    if (dice := flag or config.dice or "auto") not in ("auto", "ask"):
        raise Refusal(f"--dice is auto or ask, not '{dice[:60]}'.")
    return dice == "ask"
