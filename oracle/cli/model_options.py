"""The model options, declared once for every command that takes them."""

import inspect
import os
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from oracle.cli import output
from oracle.engine.errors import OracleError
from oracle.gm.local import catalog
from oracle.gm.local.catalog import LOCAL
from oracle.gm.model.providers import PROVIDERS
from oracle.gm.model.settings import STYLES, ModelSettings
from oracle.store.config import Config, cache_folder, read_config

Command = Callable[..., None]

_OPTIONS: dict[str, tuple[type, str, str]] = {
    "model": (str, "NAME", "Or a .gguf file. With none, the house GM plays."),
    "base_url": (str, "URL", "An OpenAI-compatible server."),
    "provider": (str, "NAME", f"{', '.join(PROVIDERS)} (built in)."),
    "timeout": (float, "SECONDS", "For one request."),
    "context": (int, "TOKENS", "The model's window."),
    "style": (str, "|".join(STYLES), "How much the model decides. The default suits its size."),
    "reasoning_effort": (str, "LEVEL", "How long a model thinks, such as none or low."),
    "judge": (str, "NAME", "A model on that server, same or none, to check narration."),
    "prompts": (Path, "DIR", "Your own templates."),
    "download": (bool, "", "Fetch the built-in model without asking."),
}


def takes_model(*, needed: bool = False) -> Callable[[Command], Command]:
    """Give a command these options, in place of its parameter `model: ModelSettings | None`.

    If the built-in model cannot be had, the house GM plays, unless the model is `needed`.
    """

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**given: Any) -> None:
            flags = {name: given.pop(name) for name in _OPTIONS}
            agreed, settings = flags.pop("download"), model_settings(read_config(), **flags)
            command(**given, model=ready(settings, agreed=agreed, needed=needed))

        own = inspect.signature(command).parameters.values()
        parameters = [*(each for each in own if each.name != "model"), *map(_parameter, _OPTIONS)]
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {each.name: each.annotation for each in parameters}
        return run

    return decorate


def _parameter(name: str) -> inspect.Parameter:
    kind, metavar, help = _OPTIONS[name]
    flag = f"--{name.replace('_', '-')}"
    option = Option(flag, metavar=metavar, help=help, rich_help_panel="Model", show_default=False)
    annotation: Any = Annotated[kind | None, option]
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )


def model_settings(config: Config, **flags: Any) -> ModelSettings | None:
    """None if no model is chosen, and then nothing touches the network."""
    model = flags.pop("model", None) or os.environ.get("ORACLE_MODEL") or ""
    base_url, provider = flags.pop("base_url", None), flags.pop("provider", None)
    # A server is named in one place: a flag's provider is never sent to another place's address.
    if not (base_url or provider):
        base_url = os.environ.get("OPENAI_BASE_URL")
    if not (base_url or provider) and catalog.is_file_name(model) and Path(model).is_file():
        provider = LOCAL
    if not (base_url or provider):
        base_url, provider = config.base_url, config.provider
    provider = provider.lower() if provider else None
    # The built-in models have names that no server has, and the other way round.
    if (provider == LOCAL) == ((config.provider or "").lower() == LOCAL):
        model = model or config.model or ""
    if not (model or provider == LOCAL):
        return None
    saved = config.model_dump(include={"timeout", "context", "style", "reasoning_effort", "judge"})
    saved["prompts"] = Path(config.prompts) if config.prompts else None
    chosen = saved | {name: value for name, value in flags.items() if value is not None}
    return ModelSettings(model, base_url or None, provider, cache=cache_folder(), **chosen)


def ready(
    settings: ModelSettings | None, *, agreed: bool = False, needed: bool = False
) -> ModelSettings | None:
    """The settings, once the built-in model is installed and downloaded, if it is the one."""
    if not settings or settings.provider != LOCAL:
        return settings
    from oracle.cli import built_in

    try:
        built_in.fetch(settings, agreed)
    except OracleError as error:
        if needed:
            raise
        output.complain(f"{error} The house GM plays.")
        return None
    return settings
