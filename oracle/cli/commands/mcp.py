"""`oracle mcp`."""

from importlib.util import find_spec
from typing import Annotated

import typer

from oracle.cli import options as o
from oracle.cli import output
from oracle.engine.errors import OracleError
from oracle.game import extras
from oracle.game.setup import Setup
from oracle.store.config import read_config


def mcp(
    settings: Annotated[
        bool, typer.Option("--settings", help="Print the lines for an assistant's settings.")
    ] = False,
    overrides: Annotated[
        bool, typer.Option("--overrides", help="Allow /dice, /set, /end and other overrides.")
    ] = False,
    secrets: Annotated[
        bool, typer.Option("--secrets", help="Send the assistant the hidden truths too.")
    ] = False,
    sessions: o.Sessions = None,
    content: o.Content = None,
    seed: o.Seed = None,
    tone: o.Tone = None,
    length: o.Length = None,
    language: o.Language = None,
    lines: o.Lines = None,
    veils: o.Veils = None,
) -> None:
    """Make a chat assistant the GM: an MCP server on standard input and output."""
    config = read_config()
    folder = o.sessions_folder(sessions, config)
    if not find_spec("mcp"):
        extras.install("mcp")
    if not find_spec("mcp"):
        raise OracleError(
            'This needs the `mcp` extra. In oracle\'s folder, run `pip install ".[mcp]"`, '
            "or start with `python3 scripts/start.py mcp`."
        )
    if settings:
        from oracle.cli.choose_gm import mcp_settings

        output.say(mcp_settings(folder))
        return
    from oracle.mcp.server import make_server
    from oracle.mcp.table import Table

    setup = Setup(
        library=o.content_paths(content, config),
        seed=seed,
        preferences=o.preferences_of(config, tone, length, language, lines, veils),
    )
    make_server(Table(folder.resolve(), setup, overrides, secrets)).run()
