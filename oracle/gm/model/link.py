"""The way to a model: a server at a known address, or the built-in model once it has loaded."""

import weakref
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from oracle.engine.errors import OracleError
from oracle.gm.local.catalog import LOCAL
from oracle.gm.model.endpoint import resolve
from oracle.gm.model.failures import STRIKES, Failure
from oracle.gm.model.providers import OWN_KEY
from oracle.gm.model.settings import ModelSettings
from oracle.gm.model.warming import Warmer

if TYPE_CHECKING:
    from oracle.gm.local.runtime import Runtime
    from oracle.gm.model.connection import Connection


class Link:
    def __init__(self, settings: ModelSettings) -> None:
        self.endpoint = resolve(settings)
        self._settings = settings
        self._connection: Connection | None = None
        self._runtime: Runtime | None = None
        if settings.provider == LOCAL:
            with suppress(OracleError):  # The first request meets it again, and tells the player.
                self._runtime = self._start()
        self.warmer = Warmer(self.endpoint)
        weakref.finalize(self, self.warmer.stop)

    @property
    def broken(self) -> bool:
        """The built-in model is known not to be running."""
        return self._settings.provider == LOCAL and not (self._runtime and self._runtime.alive)

    def open(self) -> "Connection":
        """Raises Failure if there is no key, or the built-in model cannot run."""
        variable, host = self.endpoint.key_variable, self.endpoint.host
        if variable not in ("", OWN_KEY) and not self.endpoint.key:
            raise Failure(
                f"{host} needs a key in {variable}. For another server, give --provider or "
                "--base-url.",
                STRIKES,
            )
        if self._settings.provider == LOCAL:
            self._wait_for_runtime()
        if not self._connection or self._connection.endpoint != self.endpoint:
            self.warmer.wait_for_imports()
            from oracle.gm.model.connection import Connection

            self._connection = Connection(self.endpoint)
        return self._connection

    def warm(self, requests: Iterable[Mapping[str, Any]]) -> None:
        """Have the built-in model read the start of its prompts while the player types."""
        if self._runtime:
            self.warmer.send(requests, self._runtime, self.endpoint)

    def close(self) -> None:
        self.warmer.stop()
        self._runtime = None

    def _start(self) -> "Runtime":
        from oracle.gm.local.runtime import start

        return start(self._settings.model, self._settings.cache, self.endpoint.context)

    def _wait_for_runtime(self) -> None:
        # One that fails is forgotten, so /model starts it afresh.
        try:
            runtime = self._runtime = self._runtime or self._start()
            url = runtime.url()
            if not runtime.alive:
                raise OracleError("The built-in model stopped, perhaps for lack of memory.")
        except OracleError as error:
            self._runtime = None
            raise Failure(str(error), STRIKES) from None
        self.endpoint = replace(self.endpoint, url=url, key=runtime.key)
