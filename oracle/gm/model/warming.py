"""Work done while the player types: slow imports, and the start of the built-in model's prompts."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from importlib import import_module
from threading import Event, Thread, current_thread
from typing import TYPE_CHECKING, Any

from oracle.engine.errors import OracleError
from oracle.gm.model.endpoint import Endpoint
from oracle.gm.model.failures import ErrorReply, Failure

if TYPE_CHECKING:
    from oracle.gm.local.runtime import Runtime
    from oracle.gm.model.connection import Connection

_POLL_SECONDS = 0.05


class Warmer:
    def __init__(self, endpoint: Endpoint) -> None:
        self._stopped, self._idle = Event(), Event()
        self._idle.set()
        self._connection: Connection | None = None
        self._threads = [Thread(target=_import_libraries, args=(endpoint,), daemon=True)]
        self._threads[0].start()

    def wait_for_imports(self) -> None:
        self._threads[0].join()

    def wait(self) -> None:
        for thread in self._threads:
            thread.join()

    def send(
        self, requests: Iterable[Mapping[str, Any]], runtime: "Runtime", endpoint: Endpoint
    ) -> None:
        thread = Thread(target=self._send, args=(requests, runtime, endpoint), daemon=True)
        self._threads.append(thread)
        thread.start()

    @contextmanager
    def paused(self) -> Iterator[None]:
        """No prompt is begun meanwhile, since it would hold up a reply."""
        self._idle.clear()
        try:
            yield
        finally:
            self._idle.set()

    def stop(self) -> None:
        """Python aborts if it exits while a thread is inside a compiled library."""
        self._stopped.set()
        self._idle.set()
        for thread in self._threads:
            while thread.is_alive() and thread is not current_thread():
                if self._connection:
                    self._connection.hang_up()
                thread.join(_POLL_SECONDS)

    def _send(
        self, requests: Iterable[Mapping[str, Any]], runtime: "Runtime", endpoint: Endpoint
    ) -> None:
        self.wait_for_imports()
        from oracle.gm.model.connection import Connection

        while runtime.loading:
            if self._stopped.wait(_POLL_SECONDS):
                return
        with suppress(OracleError, Failure, ErrorReply):
            self._connection = Connection(replace(endpoint, url=runtime.url(), key=runtime.key))
            for request in requests:
                self._idle.wait()
                if self._stopped.is_set():
                    return
                list(self._connection.chat(request))


def _import_libraries(endpoint: Endpoint) -> None:
    """They take about two seconds."""
    for module in ("oracle.gm.model.connection", endpoint.api, "langchain_core.prompts.chat"):
        with suppress(RuntimeError):  # The program has ended meanwhile.
            import_module(module)
