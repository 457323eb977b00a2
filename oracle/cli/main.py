"""The `oracle` command: its subcommands, and how errors and signals become exit statuses."""

import gc
import os
import signal
import sys
from importlib import import_module
from typing import TYPE_CHECKING, Annotated

from oracle import __version__
from oracle.cli import output
from oracle.engine.errors import OracleError, Refusal
from oracle.store.disk import STOPS
from oracle.store.doubts import gathered

if TYPE_CHECKING:
    from typer import Typer

# Each command's module in `commands/`, which holds a function of the module's name.
COMMANDS = {
    "play": "play",
    "web": "web",
    "mcp": "mcp",
    "rule": "rule",
    "odds": "odds",
    "roll": "roll",
    "ask": "ask",
    "table": "table",
    "new": "new",
    "adventure": "adventure",
    "check": "check",
    "import": "import_file",
    "sessions": "sessions",
    "export": "export",
    "verify": "verify",
    "setup": "setup",
    "doctor": "doctor",
    "eval": "evaluate",
}
_HELP = {"help_option_names": ["-h", "--help"]}
_TYPER_ON_CTRL_C = 130
_YOUNG_OBJECTS = 200_000
"""Between garbage collections. Python's 700 has it walk the imports many times as they load."""


def make_app(first_argument: str = "") -> "Typer":
    """Only the command that is run is imported, which keeps start-up quick."""
    import typer

    app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, context_settings=_HELP)
    version = typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")

    @app.callback()
    def oracle(version: Annotated[bool, version] = False) -> None:
        """A game master for people who play tabletop RPGs alone. Start with `oracle play`."""

    names: dict[str, list[str]] = {"--version": []}
    names |= {name: [name] for name in COMMANDS}
    for name in names.get(first_argument, COMMANDS):
        module = import_module(f"oracle.cli.commands.{COMMANDS[name]}")
        settings = _HELP | getattr(module, "SETTINGS", {})
        command = getattr(module, COMMANDS[name])
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name, context_settings=settings)
        else:
            app.command(name, context_settings=settings)(command)
    return app


def _version(wanted: bool) -> None:
    if wanted:
        output.say(f"oracle {__version__}")
        sys.exit(0)


def main() -> None:
    gc.set_threshold(_YOUNG_OBJECTS)
    # numpy would start a thread for each core, which matrices this small never use.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Pydantic would search every installed package for plugins, and the game uses none.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    _restart_in_utf8()
    output.prepare_streams()
    for stop in STOPS:
        # Unwinds as Ctrl-C does, so the session is let go. One that `nohup` ignores stays ignored.
        if signal.getsignal(stop) == signal.SIG_DFL:
            signal.signal(stop, lambda number, frame: sys.exit(1))
    with gathered(lambda doubt: output.warn([doubt])):
        status = _run()
    output.finish()
    gc.freeze()  # Python would otherwise search everything for garbage on its way out.
    sys.exit(status)


def _run() -> int | str | None:
    try:
        # Typer would expand `*` and `%NAME%` in a player's words, on Windows alone.
        make_app("".join(sys.argv[1:2]))(prog_name="oracle", windows_expand_args=False)
    except SystemExit as leaving:
        return 1 if leaving.code == _TYPER_ON_CTRL_C else leaving.code
    except KeyboardInterrupt:
        return 1
    except OracleError as error:
        output.complain(error)
        return 2 if isinstance(error, Refusal) else 1
    except OSError as error:
        output.complain(
            ": ".join(map(str, filter(None, (error.filename, error.strerror or error))))
        )
        return 1
    except Exception as error:
        if os.environ.get("ORACLE_DEBUG"):
            raise
        output.complain(f"This is a bug in oracle: {error!r}. ORACLE_DEBUG=1 shows where.")
        return 1
    return 0


def _restart_in_utf8() -> None:
    """Under an old locale, Python cannot open `Þóra.toml` or read it from the command line."""
    encoding = sys.getfilesystemencoding()
    if encoding == "utf-8":  # As it always is on Windows and macOS.
        return
    typed = b" ".join(map(os.fsencode, sys.argv[1:]))
    in_utf8 = not typed.isascii() and typed.decode(errors="ignore").encode() == typed
    if encoding == "ascii" or in_utf8:
        os.execv(
            sys.executable, [sys.executable, "-X", "utf8", "-P", "-m", "oracle", *sys.argv[1:]]
        )
