"""HTTP through a provider's own client, with one deadline for a whole request.

The client's timeout starts again with each byte, so a request runs in a thread that can be hung up
on. That also lets Ctrl-C through on every system, and frees a local server for the next request.
"""

import json
import re
import socket
import time
from collections.abc import Callable, Generator, Iterable, Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from functools import partial
from importlib import import_module
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any

from oracle.gm import interrupt
from oracle.gm.model import failures
from oracle.gm.model.endpoint import Endpoint
from oracle.gm.model.failures import ErrorReply, Failure

_MAX_BYTES = 8_000_000
_POLL_SECONDS = 0.1
_LONGEST_REST = 600
# OPENAI_CUSTOM_HEADERS, OPENAI_ORG_ID and the like would add others, for any server.
_HEADERS = {"host", "accept", "connection", "content-length", "content-type", "user-agent"} | {
    "x-stainless-raw-response"  # The client's note to itself not to parse the body.
}
_WAIT_IN_BODY = re.compile(r'(?:"retryDelay":\s*"|(?:retry|try again) in )(\d+(?:\.\d+)?)(m?s)\b')
_DONE = object()


class Connection:
    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint = endpoint
        self._line = _Line(endpoint)

    def chat(self, body: Mapping[str, Any]) -> Generator[object, None, None]:
        """The JSON values of a reply: one, or many if it is streamed."""
        return self._exchange(lambda line: line.chat(body))

    def json(self, url: str, body: Mapping[str, Any] | None = None) -> Any:
        """What the server has at `url`, or answers to `body` there. None if that is not JSON."""
        [value] = self._exchange(lambda line: line.json(url, body))
        return value

    def hang_up(self) -> None:
        """Ends a request that another thread is waiting on."""
        self._line.hang_up()

    def _exchange(self, call: "_Call") -> Generator[object, None, None]:
        interrupt.check()
        if (rest := self._line.not_before - time.monotonic()) > 0:
            raise failures.resting(self.endpoint, rest)
        if self._line.dropped or self._line.busy:
            self._line = _Line(self.endpoint)
        line = self._line
        line.busy = True
        arrived: SimpleQueue[object] = SimpleQueue()
        line.deadline, line.response = time.monotonic() + self.endpoint.timeout, None
        value: object = None
        try:
            Thread(target=line.fetch, args=(call, arrived), daemon=True).start()
            while (value := self._next(line, arrived)) is not _DONE:
                if isinstance(value, Exception):
                    error, value = value, _DONE  # The exchange is over, and the line is sound.
                    raise error
                yield value
        finally:
            line.busy = False
            if value is not _DONE:
                line.hang_up()

    def _next(self, line: "_Line", arrived: SimpleQueue[object]) -> object:
        while (left := line.deadline - time.monotonic()) > 0 or not arrived.empty():
            interrupt.check()
            if line.response is not None and line.response.num_bytes_downloaded > _MAX_BYTES:
                raise Failure("The server's reply went on without end.")
            with suppress(Empty):
                return arrived.get(timeout=min(max(left, 0), _POLL_SECONDS))
        raise failures.timed_out(self.endpoint)


class _Line:
    """A client and its one socket."""

    def __init__(self, endpoint: Endpoint) -> None:
        self.dropped = self.busy = False
        self.deadline = self.not_before = 0.0
        self.response: Any = None
        self._rest: float | None = None
        self._endpoint = endpoint
        self._socket: socket.socket | None = None
        self._api = import_module(endpoint.api)
        self._client = self._api.client(
            endpoint,
            api_key="unused",  # Given none, the client would look for its provider's.
            timeout=endpoint.timeout + 1,
            http_client=self._api.sdk.DefaultHttpxClient(
                follow_redirects=False,
                trust_env=not endpoint.local,  # A proxy has no business with this machine's server.
                event_hooks={"request": [self._prepare], "response": [self._allow_retry]},
            ),
        )

    def _prepare(self, request: Any) -> None:
        for name in set(request.headers) - _HEADERS - self._api.headers(self._endpoint):
            del request.headers[name]
        if self._endpoint.key:
            request.headers["authorization"] = f"Bearer {self._endpoint.key}"
        request.extensions["trace"] = self._trace

    def _allow_retry(self, response: Any) -> None:
        """Tells the client whether to wait and retry, where its own rule would be wrong."""
        self.response = response
        rest = self._rest = _asked_wait(response) if response.status_code >= 400 else None
        now = time.monotonic()
        if rest is not None:
            response.headers["retry-after"] = str(rest)
            response.headers["x-should-retry"] = "true" if now + rest < self.deadline else "false"
        elif not self._endpoint.hosted:  # A service is busy for a moment, but this is broken.
            response.headers["x-should-retry"] = "false"
        self.not_before = now + min(rest, _LONGEST_REST) if rest else 0.0

    def _trace(self, event: str, details: Mapping[str, Any]) -> None:
        if event.endswith(("connect_tcp.complete", "start_tls.complete")):
            self._socket = details["return_value"].get_extra_info("socket")
            if self.dropped:
                self.hang_up()

    def hang_up(self) -> None:
        self.dropped = True
        if self._socket:
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)
        self._client.close()

    def fetch(self, call: "_Call", arrived: SimpleQueue[object]) -> None:
        sdk = self._api.sdk
        try:
            for value in call(self):
                arrived.put(value)
            arrived.put(_DONE)
        except sdk.APIStatusError as error:
            arrived.put(ErrorReply(error.status_code, error.body, self._rest))
        except sdk.APITimeoutError:
            arrived.put(failures.timed_out(self._endpoint))
        except sdk.APIConnectionError:
            arrived.put(failures.unreachable(self._endpoint))
        except sdk.APIError as error:
            arrived.put(ErrorReply.in_body(error.body))
        except (ValueError, RecursionError):
            arrived.put(failures.not_a_chat_reply(self._endpoint))
        except Exception:  # In mid-body, the client lets its transport's own errors through.
            arrived.put(failures.unreachable(self._endpoint))

    def chat(self, body: Mapping[str, Any]) -> Iterable[object]:
        """Some servers send a stream or one body, whichever was asked for."""
        with self._api.chat(self._client, body) as reply:
            response = reply.http_response
            if "event-stream" in response.headers.get("content-type", ""):
                values = self._api.sdk.Stream(
                    cast_to=object, response=response, client=self._client
                )
            else:
                values = [_parsed(response.read())]
            yield from self._api.chunks(values)

    def json(self, url: str, body: Mapping[str, Any] | None) -> Iterable[object]:
        send = partial(self._client.post, body=body) if body else self._client.get
        content = send(url, cast_to=bytes, options={"max_retries": 0})
        with suppress(ValueError, RecursionError):
            return [_parsed(content)]
        return [None]


_Call = Callable[[_Line], Iterable[object]]


def _parsed(content: bytes) -> object:
    return json.loads(content.decode("utf-8-sig", errors="replace"))


def _asked_wait(response: Any) -> float | None:
    """In seconds. The header may also hold a date, and Gemini gives it in the body."""
    told = response.headers.get("retry-after", "")
    with suppress(ValueError):
        return max(0.0, float(told))
    with suppress(ValueError):
        return max(0.0, parsedate_to_datetime(told).timestamp() - time.time())
    if found := _WAIT_IN_BODY.search(response.read().decode(errors="replace")):
        return float(found[1]) / (1000 if found[2] == "ms" else 1)
    return None
