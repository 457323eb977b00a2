"""The way to a model: a server at a known address, or the built-in model once it has loaded."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from importlib import import_module
from threading import Event, Thread
from typing import TYPE_CHECKING, Any

from oracle.engine.errors import OracleError
from oracle.gm.local.catalog import LOCAL
from oracle.gm.model.endpoint import resolve
from oracle.gm.model.failures import STRIKES, ErrorReply, Failure
from oracle.gm.model.providers import OWN_KEY
from oracle.gm.model.settings import ModelSettings

if TYPE_CHECKING:
    from oracle.gm.local.runtime import Runtime
    from oracle.gm.model.connection import Connection


class Link:
    def __init__(self, settings: ModelSettings) -> None:
        self.endpoint = resolve(settings)
        self._settings = settings
        self._connection: Connection | None = None
        self._runtime: Runtime | None = None
        self._warming: Thread | None = None
        self._idle = Event()
        self._idle.set()
        if settings.provider == LOCAL:
            with suppress(OracleError):  # The first request meets it again, and tells the player.
                self._runtime = self._start()
        self._importing = Thread(target=_import_libraries, daemon=True)
        self._importing.start()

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
            self._importing.join()
            from oracle.gm.model.connection import Connection

            self._connection = Connection(self.endpoint)
        return self._connection

    def warm(self, requests: Iterable[Mapping[str, Any]]) -> None:
        """Have the built-in model read the start of its prompts while the player types."""

        def send(runtime: "Runtime") -> None:
            self._importing.join()
            from oracle.gm.model.connection import Connection

            with suppress(OracleError, Failure, ErrorReply):
                endpoint = replace(self.endpoint, url=runtime.url(), key=runtime.key)
                for request in requests:
                    self._idle.wait()
                    if self._runtime:
                        list(Connection(endpoint).chat(request))

        if self._runtime:
            self._warming = Thread(target=send, args=(self._runtime,), daemon=True)
            self._warming.start()

    def wait_until_warm(self) -> None:
        if self._warming:
            self._warming.join()

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """No warming begins meanwhile, since it would hold up the reply."""
        self._idle.clear()
        try:
            yield
        finally:
            self._idle.set()

    def close(self) -> None:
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


def _import_libraries() -> None:
    """They take about two seconds, which the player spends typing."""
    for module in ("oracle.gm.model.connection", "openai.resources", "langchain_core.prompts.chat"):
        import_module(module)
