"""Getting the built-in model ready: its packages, the question, and a progress bar."""

import sys

from oracle.cli import output
from oracle.cli.plain_terminal import PlainTerminal
from oracle.cli.terminals import at_terminal
from oracle.engine.errors import OracleError
from oracle.game import extras
from oracle.gm.local import catalog
from oracle.gm.local.download import download
from oracle.gm.local.runtime import not_downloaded
from oracle.gm.model.settings import ModelSettings
from oracle.play.prompts import Cancelled


def fetch(settings: ModelSettings, agreed: bool) -> None:
    """Raises OracleError if it cannot be had. Nothing is downloaded until the player agrees."""
    missing = catalog.to_download(settings.model, settings.cache)
    if missing and not (agreed or _agrees(missing, settings)):
        raise OracleError(not_downloaded(missing))
    if not catalog.installed():
        extras.install(catalog.LOCAL)
    if not catalog.installed():
        raise OracleError(catalog.NO_EXTRA)
    if missing:
        _download(missing, settings)


def _agrees(model: catalog.Listed, settings: ModelSettings) -> bool:
    if not at_terminal():
        return False
    output.say(
        f"{model.name} is a download of {catalog.gigabytes(model.size)}, from "
        f"huggingface.co/{model.repo}. It is kept in {model.path(settings.cache).parent}."
    )
    try:
        return PlainTerminal().answer("Download it now? [Y/n] ").lower() in ("", "y", "yes")
    except Cancelled:
        return False


def _download(model: catalog.Listed, settings: ModelSettings) -> None:
    from rich import progress
    from rich.console import Console

    columns = (progress.BarColumn(), progress.DownloadColumn(), progress.TimeRemainingColumn())
    console, quiet = Console(stderr=True), not sys.stderr.isatty()
    try:
        with progress.Progress(model.name, *columns, console=console, disable=quiet) as bar:
            task = bar.add_task("", total=model.size)
            download(
                model,
                settings.cache,
                lambda here, size: bar.update(task, completed=here, total=size),
            )
    except KeyboardInterrupt:
        raise OracleError("The download was stopped. Next time it goes on from there.") from None
