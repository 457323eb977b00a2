"""Shared options. A flag beats the environment, which beats the config file."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from oracle.engine.errors import Refusal
from oracle.engine.names import match
from oracle.gm.protocol import NarrationPreferences
from oracle.store.config import Config, read_config


def _option(name: str, metavar: str, help: str, panel: str | None = None) -> Any:
    return Option(
        f"--{name}", metavar=metavar, help=help, rich_help_panel=panel, show_default=False
    )


Rules = Annotated[str | None, _option("rules", "NAME|PATH", "fray, fighting-dice or a rules file.")]
Party = Annotated[str | None, _option("party", "FILE|PRESET", "Who plays.")]
Adventure = Annotated[str | None, _option("adventure", "FILE|ID", "Start on an adventure.")]
Foes = Annotated[str | None, _option("foes", "TEXT", 'Such as "2 trolls and 2d3 goblins".')]
House = Annotated[list[str] | None, _option("house", "KEY=VALUE", "A house rule. Repeatable.")]
Content = Annotated[
    list[Path] | None, _option("content", "PATH", "Own foes and tables. Repeatable.")
]
Without = Annotated[list[str] | None, _option("without", "FILE", "Take a file out of a story.")]
Seed = Annotated[int | None, _option("seed", "N", "The same seed gives the same dice.")]
Sessions = Annotated[Path | None, _option("sessions", "DIR", "Where sessions are kept.")]
Json = Annotated[bool, Option("--json", help="One JSON object for each result.")]
Plain = Annotated[bool, Option("--plain", help="No colour, spinner or single keys.")]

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
