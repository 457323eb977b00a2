"""The first run's question, which `oracle setup` asks again: who is the GM?"""

import json
import os
import sys
from pathlib import Path

from oracle.cli.model_options import model_settings, ready
from oracle.cli.plain_terminal import PlainTerminal
from oracle.engine.errors import Refusal
from oracle.game import extras
from oracle.gm.local import catalog
from oracle.gm.model.providers import OWN_KEY, PROVIDERS
from oracle.gm.model.settings import ModelSettings
from oracle.play.prompts import Cancelled
from oracle.store.config import config_path, read_config, save_choices

_SIZE = catalog.gigabytes(catalog.MODELS[catalog.DEFAULT].size)
_WAYS = {
    "house": "the house GM: no model, and ready now",
    "built in": f"a built-in model: a little more colour, free and private ({_SIZE} download)",
    "hosted": "a hosted model: the best GM, with a key that you pay for",
    "own": "a model server of my own",
    "assistant": "my chat assistant, through MCP",
}
_MODEL_KEYS = ("provider", "model", "base_url", "style", "context", "reasoning_effort", "judge")
_OTHER = "another, by its address"
_FOR_AN_ASSISTANT = (
    "Add this to your assistant's MCP settings. Then tell it: Open an oracle session with the "
    "adventure cold-supper, and be my GM."
)
_LISTED = 20


def choose_gm(terminal: PlainTerminal, sessions: Path) -> ModelSettings | None:
    """Ask, save the choice, and return it ready to play. None is the house GM.

    Raises Cancelled once an assistant is chosen, since the game is then played in its chat.
    """
    way = list(_WAYS)[terminal.choose("Who should be the GM?", list(_WAYS.values()))]
    choices: dict[str, str] = {}
    if way == "built in":
        choices = _built_in(terminal)
    elif way == "assistant":
        extras.install("mcp")  # Now, since an assistant will not wait for it.
        terminal.show("notice", _FOR_AN_ASSISTANT)
        for line in mcp_settings(sessions).split("\n"):
            terminal.show("status", line)
        raise Cancelled  # The GM of the terminal and the page stays as it was.
    elif way != "house":
        choices = _server(terminal, hosted=way == "hosted")
    try:
        save_choices(dict.fromkeys(_MODEL_KEYS) | choices)
        terminal.show("detail", f"Saved in {config_path()}. `oracle setup` changes it.")
    except OSError as error:
        terminal.show("notice", f"Cannot save that in {config_path()}: {error.strerror}.")
    return ready(model_settings(read_config(), **choices), agreed=True) if choices else None


def mcp_settings(sessions: Path) -> str:
    arguments = ["-m", "oracle", "mcp", "--sessions", str(sessions.resolve())]
    command = sys.executable
    if script := os.environ.get("ORACLE_START_SCRIPT"):
        arguments[:2] = [script]
    return json.dumps({"mcpServers": {"oracle": {"command": command, "args": arguments}}}, indent=2)


def _built_in(terminal: PlainTerminal) -> dict[str, str]:
    models = list(catalog.MODELS.values())
    labels = [f"{m.name}, {catalog.gigabytes(m.size)}: {m.about}" for m in models]
    at = terminal.choose("Download which, from huggingface.co?", [*labels, "none: the house GM"])
    return {"provider": catalog.LOCAL, "model": models[at].name} if at < len(models) else {}


def _server(terminal: PlainTerminal, *, hosted: bool) -> dict[str, str]:
    names = [p.name for p in PROVIDERS.values() if p.url and bool(p.key_variable) == hosted]
    name = [*names, _OTHER][terminal.choose("Which?", [*names, _OTHER])]
    variable = PROVIDERS[name].key_variable if name in PROVIDERS else OWN_KEY
    if hosted and not os.environ.get(variable):
        # Nothing is saved, so that the next start asks again.
        raise Refusal(
            f"Put your key in the environment variable {variable}, and start again. "
            "The host's own site issues keys, and this program never saves one."
        )
    while True:
        where = {"provider": name}
        if name == _OTHER:
            where = {"base_url": terminal.write("Its address, such as http://localhost:8000/v1:")}
        try:
            model = _model(
                terminal, ModelSettings("any", where.get("base_url"), where.get("provider"))
            )
            return where | {"model": ModelSettings(model).model} if model else {}
        except Refusal as refusal:
            terminal.show("notice", str(refusal))
            if not terminal.choose("Go on?", ["with the house GM", "try again"], 1):
                return {}


def _model(terminal: PlainTerminal, server: ModelSettings) -> str:
    from oracle.gm.model.checkup import models_at

    with terminal.waiting():
        names = models_at(server)
    if 0 < len(names) <= _LISTED:
        return names[terminal.choose("Which model?", names)]
    if names:
        terminal.show("detail", f"It has {len(names)}, such as {', '.join(names[:8])}.")
    else:
        terminal.show("notice", "The server gave no list of models. It may not be running.")
    return terminal.write("The model's name, as the server lists it (Enter for the house GM):")
