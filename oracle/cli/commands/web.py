"""`oracle web`."""

import sys
from contextlib import suppress
from datetime import date
from pathlib import Path
from threading import Thread
from typing import Annotated

import typer

from oracle.cli import options as o
from oracle.cli import output
from oracle.cli.commands.sessions import completions
from oracle.cli.model_options import takes_model
from oracle.engine.errors import Refusal
from oracle.engine.lore import Setting
from oracle.game.setup import Setup
from oracle.game.warming import load_the_reader
from oracle.gm.model.settings import ModelSettings
from oracle.store.config import read_config
from oracle.store.folder import Files
from oracle.store.settings import read_setting


@takes_model()
def web(
    name: Annotated[
        str | None,
        typer.Argument(help="The session to start or resume.", autocompletion=completions),
    ] = None,
    port: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=65535, help="7420, or any that is free.")
    ] = None,
    no_open: Annotated[bool, typer.Option("--no-open", help="Only print the address.")] = False,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let a phone on your home network play.")
    ] = False,
    rules: o.Rules = None,
    party: o.Party = None,
    foes: o.Foes = None,
    premise: Annotated[Path | None, typer.Option(metavar="FILE", help="Your setting.")] = None,
    adventure: o.Adventure = None,
    house: o.House = None,
    content: o.Content = None,
    without: o.Without = None,
    seed: o.Seed = None,
    dice: Annotated[str | None, typer.Option(metavar="auto|ask", help="ask: real dice.")] = None,
    sessions: o.Sessions = None,
    model: ModelSettings | None = None,
    tone: o.Tone = None,
    length: o.Length = None,
    language: o.Language = None,
    lines: o.Lines = None,
    veils: o.Veils = None,
) -> None:
    """Play in a browser."""
    config = read_config()
    setting, left_out = read_setting(premise) if premise else (Setting(), [])
    output.warn(left_out)
    setup = Setup(
        rules=rules,
        party=party,
        foes=foes and output.mended(foes),
        house=house or (),
        content=content or (),
        library=o.content_paths((), config),
        without=without or (),
        seed=seed,
        adventure=adventure or "",
        premise=setting.premise,
        setting=setting,
        ask_dice=o.asks_for_dice(dice, config),
        model=model,
        preferences=o.preferences_of(config, tone, length, language, lines, veils),
    )
    folder = o.sessions_folder(sessions, config)
    from oracle.web import server

    folder = folder.resolve()
    first = None if name is None else Files.named(folder, name)
    if not first and (setup.party or setup.foes or setup.rules or setup.premise or adventure):
        first = Files.unused(folder, date.today().isoformat())
    if without and name is None:
        raise Refusal("--without needs the name of a session.")
    sockets = server.listen(port, server.home_addresses() if lan else [])
    # While a thread lays out a large map, each step of a request would wait Python's usual 5 ms.
    sys.setswitchinterval(0.0005)
    with suppress(KeyboardInterrupt):
        server.Server(folder, setup, sockets).play(first, lambda at: _announce(at, no_open))


def _announce(addresses: list[str], no_open: bool) -> None:
    import webbrowser

    here, *on_the_network = addresses
    output.say(here)
    if on_the_network:
        _show_to_a_phone(on_the_network)
    output.say("Open that address to play. Ctrl-C stops the server; every line is saved.")
    load_the_reader()
    if not no_open:
        # Some browsers do not return until they are closed.
        Thread(target=webbrowser.open, args=(here,), daemon=True).start()


def _show_to_a_phone(addresses: list[str]) -> None:
    import segno

    segno.make(addresses[0]).terminal(compact=True, border=2)
    output.say(f"On a phone, scan the code or open {' or '.join(addresses)}")
    output.say("Anyone with that address can play, and it is not encrypted. Use it only at home.")
