"""The `oracle` command: its subcommands, and how errors become exit statuses."""

import sys
from importlib import import_module
from typing import Annotated

import typer

from oracle import __version__
from oracle.cli import output
from oracle.engine.errors import OracleError, Refusal

# Each command's module in `commands/`, which holds a function of the module's name.
COMMANDS = {
    "play": "play",
    "rule": "rule",
    "odds": "odds",
    "roll": "roll",
    "ask": "ask",
    "table": "table",
    "new": "new",
    "check": "check",
    "sessions": "sessions",
    "export": "export",
    "verify": "verify",
    "doctor": "doctor",
    "eval": "evaluate",
}


def _version(wanted: bool) -> None:
    if wanted:
        output.say(f"oracle {__version__}")
        raise typer.Exit


def _oracle(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """A game master for people who play tabletop RPGs alone. Start with `oracle play`."""


def make_app(first_argument: str = "") -> typer.Typer:
    """Only the command that is run is imported, which keeps start-up quick."""
    app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback()(_oracle)
    for name in [first_argument] if first_argument in COMMANDS else COMMANDS:
        module = import_module(f"oracle.cli.commands.{COMMANDS[name]}")
        settings = {"help_option_names": ["-h", "--help"]} | getattr(module, "SETTINGS", {})
        app.command(name, context_settings=settings)(getattr(module, COMMANDS[name]))
    return app


def main() -> None:
    output.prepare_streams()
    try:
        make_app("".join(sys.argv[1:2]))(prog_name="oracle")
    except BrokenPipeError:
        output.drop_the_rest()
    except (OracleError, OSError) as error:
        output.complain(error)
        sys.exit(2 if isinstance(error, Refusal) else 1)
    except KeyboardInterrupt:
        sys.exit(1)
