"""`oracle play`."""

import gc
import os
from contextlib import suppress
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from oracle.cli import options as o
from oracle.cli import output, pipe, prompt
from oracle.cli.commands.sessions import completions
from oracle.cli.model_options import takes_model
from oracle.cli.plain_terminal import PlainTerminal
from oracle.cli.terminals import at_terminal, make_terminal
from oracle.engine.lore import Setting
from oracle.game.setup import Opened, Setup, open_session
from oracle.gm.model.settings import ModelSettings
from oracle.play.prompts import Cancelled
from oracle.play.screen import Screen
from oracle.store.config import config_path, read_config
from oracle.store.folder import Files, own_sessions_in
from oracle.store.loading import no_collecting
from oracle.store.settings import read_setting


@takes_model()
def play(
    name: Annotated[
        str | None,
        typer.Argument(help="The session to start or resume.", autocompletion=completions),
    ] = None,
    rules: o.Rules = None,
    party: o.Party = None,
    foes: o.Foes = None,
    premise: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your setting, or a card.")
    ] = None,
    adventure: o.Adventure = None,
    house: o.House = None,
    content: o.Content = None,
    without: o.Without = None,
    seed: o.Seed = None,
    dice: Annotated[str | None, typer.Option(metavar="auto|ask", help="ask: real dice.")] = None,
    sessions: o.Sessions = None,
    plain: o.Plain = False,
    as_json: o.Json = False,
    model: ModelSettings | None = None,
    tone: o.Tone = None,
    length: o.Length = None,
    language: o.Language = None,
    lines: o.Lines = None,
    veils: o.Veils = None,
) -> None:
    """Play: start a session, or resume one."""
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
    with suppress(KeyboardInterrupt, Cancelled):
        if as_json or not at_terminal():
            _in_pipe(setup, _files(folder, name), as_json)
        else:
            _on_terminal(setup, folder, name, make_terminal(plain or config.plain))


def _files(folder: Path, name: str | None) -> Files:
    if name is None:
        return Files.unused(folder, date.today().isoformat())
    return Files.named(folder, name)


def _open(setup: Setup, files: Files, screen: Screen) -> Opened:
    with no_collecting():
        opened = open_session(setup, files, screen)
        gc.freeze()  # All this lasts as long as the game, so the collector need never walk it.
    if isinstance(screen, pipe.PipeScreen):
        screen.end_paragraph()
    output.warn(opened.warnings)
    return opened


def _in_pipe(setup: Setup, files: Files, as_json: bool) -> None:
    screen = pipe.PipeScreen()
    opened = _open(setup, files, Screen() if as_json else screen)
    with opened.game as game:
        if as_json:
            pipe.play_json(game, opened.opening)
        else:
            pipe.play_text(game, screen)


def _on_terminal(setup: Setup, folder: Path, name: str | None, terminal: PlainTerminal) -> None:
    starts_anew = setup.party or setup.foes or setup.rules or setup.premise or setup.adventure
    resumes = name and Files.named(folder, name).log.exists()
    if not (setup.model or starts_anew or resumes or config_path().exists()):
        from oracle.cli.choose_gm import choose_gm

        setup = replace(setup, model=choose_gm(terminal, folder))
    elif not setup.model:
        script = os.environ.get("ORACLE_START_SCRIPT")
        program = f"python3 {os.path.relpath(script)}" if script else "oracle"
        terminal.show("notice", f"The house GM plays. `{program} setup` chooses another.")
    latest = own_sessions_in(folder)
    if name is None and not starts_anew and latest:
        choices = [f"carry on with {latest[0].name}", "start a new one"]
        name = None if terminal.choose("Which session?", choices) else latest[0].name
    files = _files(folder, name)
    with _open(setup, files, terminal).game as game:
        terminal.show("detail", "Say what someone tries, or press Enter. /help shows the rest.")
        try:
            prompt.play(game, terminal)
        finally:
            terminal.show("notice", f"Saved to {files.transcript}")
