"""Which GM plays. The page picks a provider or an address, and never sees or sends a key."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from threading import Event
from typing import Any

from pydantic import BaseModel, ValidationError

from oracle.engine.errors import OracleError, Refusal
from oracle.engine.names import listed
from oracle.game import extras
from oracle.gm.house.gm import HouseGM
from oracle.gm.interrupt import STOP
from oracle.gm.local import catalog
from oracle.gm.local.catalog import LOCAL
from oracle.gm.model.endpoint import resolve
from oracle.gm.model.providers import OWN_KEY, PROVIDERS
from oracle.gm.model.settings import ModelSettings
from oracle.gm.protocol import NarrationPreferences
from oracle.store import disk
from oracle.store.config import cache_folder, config_path

HOUSE, CONFIGURED, OTHER = "house", "configured", "other"


class Chosen(BaseModel):
    provider: str
    """A provider's name, HOUSE, CONFIGURED for the flags' or config file's model, or OTHER."""
    model: str = ""
    style: str | None = None
    address: str = ""
    """Of a server that is the player's own, or OTHER."""
    send_key: bool = False
    """Whether OWN_KEY is meant for that address."""


class GMChoice:
    def __init__(self, configured: ModelSettings | None) -> None:
        self.settings = self._configured = configured
        self.chosen = Chosen(provider=CONFIGURED if configured else HOUSE)
        self.working = False
        self.stop = Event()
        self._lines: list[str] = []
        self._error = ""
        self._runtime: object = None
        self._progress: tuple[int, int] | None = None
        if not configured:
            with suppress(OSError, ValidationError, Refusal):
                kept = Chosen.model_validate_json(_kept().read_bytes())
                self.settings, self.chosen = self._settings(kept), kept

    def view(self, unnamed: Callable[[str], str]) -> dict[str, Any]:
        providers = [
            {"name": p.name, "url": p.url, "key": p.key_variable}
            | {"has_key": bool(os.environ.get(p.key_variable))}
            for p in PROVIDERS.values()
        ]
        return {
            "chosen": self.chosen.model_dump(),
            "playing": self.settings and Path(self.settings.model).name,
            "configured": self._configured and Path(self._configured.model).name,
            "providers": providers,
            "own_key": {"key": OWN_KEY, "has_key": bool(os.environ.get(OWN_KEY))},
            "built_in": [
                {
                    "name": model.name,
                    "about": model.about,
                    "download": catalog.gigabytes(model.size)
                    if catalog.to_download(model.name, cache_folder())
                    else None,
                }
                for model in catalog.MODELS.values()
            ],
            "working": self.working,
            "progress": self._progress,
            "lines": list(map(unnamed, self._lines)),
            "error": unnamed(self._error),
        }

    def _settings(self, chosen: Chosen) -> ModelSettings | None:
        if chosen.provider in (HOUSE, CONFIGURED):
            return self._configured if chosen.provider == CONFIGURED else None
        model = chosen.model.strip()
        # A page names no file on this computer.
        if chosen.provider == LOCAL and (model or catalog.DEFAULT) not in catalog.MODELS:
            raise Refusal(f"The built-in models are {listed(catalog.MODELS)}.")
        address = chosen.address.strip()
        if chosen.provider == OTHER and not address:
            raise Refusal("Give the server's address, such as http://localhost:11434/v1.")
        return ModelSettings(
            model,
            (address if "://" in address else f"http://{address}") if address else None,
            None if chosen.provider == OTHER else chosen.provider,
            style=chosen.style,
            cache=cache_folder(),
            keyless=not chosen.send_key,
        )

    def begin(self, chosen: Chosen) -> ModelSettings | None:
        if self.working:
            raise Refusal("A model is being set up already.")
        settings = self._settings(chosen)
        self.working, self._lines, self._error, self._progress = True, [], "", None
        self.stop.clear()
        return settings

    def take_up(self, chosen: Chosen, settings: ModelSettings | None) -> bool:
        """On a thread. A model plays only once it has answered. Returns whether the GM changed."""
        STOP.set(self.stop)
        self._runtime = None
        try:
            if settings:
                settings = self._tried(settings)
                chosen.style = chosen.style if settings.provider == LOCAL else settings.style
        except (OracleError, KeyboardInterrupt) as failure:
            self._error = "Stopped." if self.stop.is_set() else str(failure)
            return False
        self.settings, self.chosen = settings, chosen
        with suppress(OSError):
            _kept().parent.mkdir(parents=True, exist_ok=True)
            disk.create(_kept(), chosen.model_dump_json().encode())
        return True

    def _tried(self, settings: ModelSettings) -> ModelSettings:
        from oracle.gm.model.checkup import checkup

        if settings.provider == LOCAL:
            return self._built_in(settings)
        plain = NarrationPreferences()
        report = checkup(settings, HouseGM(plain), plain, self._lines.append)
        return replace(settings, style=settings.style or report.style)

    def _built_in(self, settings: ModelSettings) -> ModelSettings:
        """Choosing it on the page, beside its size, is the player's consent to the download."""
        from oracle.gm.local import runtime
        from oracle.gm.local.download import download

        if not catalog.installed():
            self._lines.append("Installing what it runs on.")
            extras.install(LOCAL)
        if missing := catalog.to_download(settings.model, settings.cache):
            download(missing, settings.cache, self._downloaded)
        self._progress = None
        self._lines.append(f"Loading {settings.label}.")
        # Held here, so that each session finds it loaded.
        self._runtime = runtime.start(settings.model, settings.cache, resolve(settings).context)
        self._runtime.url()
        self._lines.append("It is ready.")
        return settings

    def _downloaded(self, here: int, size: int) -> None:
        self._progress = here, size


def _kept() -> Path:
    """Beside the config file, which the page never changes."""
    return config_path().with_name("web.json")
