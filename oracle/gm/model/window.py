"""How many tokens a request and its reply may take."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import quote

from oracle.gm.local.catalog import LOCAL
from oracle.gm.model.endpoint import Endpoint
from oracle.gm.model.failures import ErrorReply, Failure
from oracle.gm.model.link import Link
from oracle.gm.model.providers import PROVIDERS
from oracle.gm.model.settings import MIN_CONTEXT, ModelSettings
from oracle.gm.model.styles import default_style

_LARGEST = 65_536
"""More would make each line slower or dearer, for what a summary keeps well enough."""
_LARGE = 32_768
_ANSWER_SECONDS = 3
_WRONG_SHAPE = (LookupError, TypeError, AttributeError)


class Window:
    def __init__(self, settings: ModelSettings, link: Link) -> None:
        self._link, self._model, endpoint = link, settings.model, link.endpoint
        self._size = _assumed(settings, endpoint)
        known = endpoint.provider == LOCAL or (endpoint.provider and endpoint.hosted)
        self._due = not (settings.context or known)
        self._asks_left = 2 * self._due

    @property
    def size(self) -> int:
        """The first use may ask the server."""
        if self._due:
            self._due, self._asks_left = False, self._asks_left - 1
            self._link.warmer.wait_for_imports()
            with suppress(Failure):  # The request that follows names the cause.
                if told := _asked(self._link.endpoint, self._model):
                    self._size, self._asks_left = told, 0
        return self._size

    def server_answered(self) -> None:
        """It may have been down or loading when it was asked, so it is asked once more."""
        self._due = self._asks_left > 0

    def shrink(self) -> None:
        """The server has reported an overflow."""
        if self._size <= 2 * MIN_CONTEXT:
            raise Failure("The server's context is too small for these requests.")
        self._size, self._asks_left = max(self._size // 2, 2 * MIN_CONTEXT), 0


def _assumed(settings: ModelSettings, endpoint: Endpoint) -> int:
    """For a server that does not tell."""
    if settings.context or (settings.style or default_style(settings.label, endpoint)) != "full":
        return endpoint.context
    if preset := PROVIDERS.get(endpoint.provider):
        return _LARGEST if preset.key_variable else endpoint.context
    # The servers that cut a long prompt in silence can be asked. Others report an overflow.
    return _LARGE


def _asked(endpoint: Endpoint, model: str) -> int | None:
    """The window with which the model is loaded, which may be far less than it was trained for.

    A server that has yet to load the model is made to. Raises Failure if it does not answer.
    """
    server = _Server(endpoint, model)
    ways: list[Callable[[], Any]] = [server.listed]
    if not endpoint.hosted:
        ways += [server.llama_cpp, server.ollama, server.lm_studio]
    for way in ways:
        with suppress(ErrorReply, *_WRONG_SHAPE):
            if type(size := way()) is int and size > 0:
                return min(max(size, MIN_CONTEXT), _LARGEST)
    return None


class _Server:
    """Each way gives a window or None, or trips over an answer that is another server's."""

    def __init__(self, endpoint: Endpoint, model: str) -> None:
        from oracle.gm.model.connection import Connection

        self._endpoint, self._model = endpoint, model
        self._quick = Connection(replace(endpoint, timeout=min(endpoint.timeout, _ANSWER_SECONDS)))
        self._patient = partial(Connection, endpoint)
        self._root = endpoint.url.removesuffix("/v1")

    def listed(self) -> Any:
        """vLLM's way, and that of some services."""
        row = self._rows(self._get(f"{self._endpoint.url}/models")["data"])[0]
        # On the player's own server, these other keys may give what the model was trained for.
        served = self._endpoint.hosted and (row.get("context_length") or row.get("context_window"))
        return row.get("max_model_len") or served

    def llama_cpp(self) -> Any:
        properties = self._get(f"{self._root}/props?model={quote(self._model, safe='')}")
        return properties["default_generation_settings"]["n_ctx"]

    def ollama(self) -> Any:
        def running() -> list[Any]:
            return self._rows(self._get(f"{self._root}/api/ps")["models"])

        if not (rows := running()):
            self._load(f"{self._root}/api/generate", stream=False)
        return next((row.get("context_length") for row in rows or running()), None) or self._usual

    def lm_studio(self) -> Any:
        if (size := self._lm_studio()) == 0:
            hello = [{"role": "user", "content": "Hello."}]
            self._load(f"{self._endpoint.url}/chat/completions", messages=hello, max_tokens=1)
        return size or self._lm_studio() or self._usual

    def _lm_studio(self) -> Any:
        """0 if the model is not loaded. The second address is that of versions before 0.4."""
        with suppress(ErrorReply, *_WRONG_SHAPE):
            models = self._get(f"{self._root}/api/v1/models")["models"]
            loaded = [each for row in models for each in row["loaded_instances"]]
            loaded = self._rows(loaded) or [
                each for row in self._rows(models) for each in row["loaded_instances"]
            ]
            return loaded[0]["config"]["context_length"] if loaded else 0
        row = self._rows(self._get(f"{self._root}/api/v0/models")["data"])[0]
        return row["loaded_context_length"] if row["state"] == "loaded" else 0

    @property
    def _usual(self) -> int:
        return self._endpoint.context

    def _rows(self, rows: Any) -> list[Any]:
        """Those that are about our model."""
        ours, keys = _plain(self._model), ("id", "name", "key")
        return [row for row in rows if any(_plain(row.get(key)) == ours for key in keys)]

    def _get(self, url: str) -> Any:
        return self._quick.json(url)

    def _load(self, url: str, **body: Any) -> None:
        with suppress(ErrorReply, Failure):
            self._patient().json(url, {"model": self._model, **body})


def _plain(name: object) -> str:
    return str(name).casefold().removesuffix(":latest")
