"""HTTP through the `openai` client, with one deadline for a whole request.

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
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any

import openai

from oracle.gm import interrupt
from oracle.gm.model import failures
from oracle.gm.model.endpoint import Endpoint
from oracle.gm.model.failures import ErrorReply, Failure

_MAX_BYTES = 8_000_000
_POLL_SECONDS = 0.1
_RETRIES = 2
_LONGEST_REST = 600
# OPENAI_CUSTOM_HEADERS, OPENAI_ORG_ID and the like would add others, for any server.
_HEADERS = {"host", "accept", "connection", "content-length", "content-type", "user-agent"} | {
    "x-stainless-raw-response"  # The client's note to itself not to parse the body.
}
_OPENAI_HEADERS = {"openai-organization", "openai-project"}
_WAIT_IN_BODY = re.compile(r'(?:"retryDelay":\s*"|(?:retry|try again) in )(\d+(?:\.\d+)?)(m?s)\b')
_DONE = object()


class Connection:
    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint = endpoint
        self._line = _Line(endpoint)

    def chat(self, body: Mapping[str, Any]) -> Generator[object, None, None]:
        """The JSON values of a reply: one, or many if it is streamed."""
        return self._exchange(lambda c: c.chat.completions.with_streaming_response.create(**body))

    def models(self) -> Generator[object, None, None]:
        return self._exchange(lambda client: client.models.with_streaming_response.list())

    def hang_up(self) -> None:
        """Ends a request that another thread is waiting on."""
        self._line.hang_up()

    def _exchange(self, call: Callable[[openai.OpenAI], Any]) -> Generator[object, None, None]:
        interrupt.check()
        if (rest := self._line.not_before - time.monotonic()) > 0:
            raise failures.resting(self.endpoint, rest)
        if self._line.dropped:
            self._line = _Line(self.endpoint)
        line = self._line
        arrived: SimpleQueue[object] = SimpleQueue()
        line.deadline, line.response = time.monotonic() + self.endpoint.timeout, None
        value: object = None
        try:
            Thread(target=line.fetch, args=(call, arrived), daemon=True).start()
            while (value := self._next(line, arrived)) is not _DONE:
                if isinstance(value, Exception):
                    raise value
                yield value
        finally:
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
        self.dropped = False
        self.deadline = self.not_before = 0.0
        self.response: Any = None
        self._rest: float | None = None
        self._endpoint = endpoint
        self._socket: socket.socket | None = None
        self._client = openai.OpenAI(
            base_url=endpoint.url,
            api_key="unused",  # Given none, the client would read OPENAI_API_KEY.
            timeout=endpoint.timeout + 1,
            max_retries=_RETRIES,
            http_client=openai.DefaultHttpxClient(
                follow_redirects=False,
                trust_env=not endpoint.local,  # A proxy has no business with this machine's server.
                event_hooks={"request": [self._prepare], "response": [self._allow_retry]},
            ),
        )

    def _prepare(self, request: Any) -> None:
        to_openai = self._endpoint.key_variable == "OPENAI_API_KEY"
        for name in set(request.headers) - _HEADERS - (_OPENAI_HEADERS if to_openai else set()):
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

    def fetch(self, call: Callable[[openai.OpenAI], Any], arrived: SimpleQueue[object]) -> None:
        try:
            with call(self._client) as reply:
                for value in self._values(reply.http_response):
                    arrived.put(value)
            arrived.put(_DONE)
        except openai.APIStatusError as error:
            arrived.put(ErrorReply(error.status_code, error.body, self._rest))
        except openai.APITimeoutError:
            arrived.put(failures.timed_out(self._endpoint))
        except openai.APIConnectionError:
            arrived.put(failures.unreachable(self._endpoint))
        except openai.APIError as error:
            arrived.put(ErrorReply.in_body(error.body))
        except (ValueError, RecursionError):
            arrived.put(failures.not_a_chat_reply(self._endpoint))
        except Exception:  # In mid-body, the client lets its transport's own errors through.
            arrived.put(failures.unreachable(self._endpoint))

    def _values(self, response: Any) -> Iterable[object]:
        """Some servers send a stream or one body, whichever was asked for."""
        if "event-stream" in response.headers.get("content-type", ""):
            return openai.Stream(cast_to=object, response=response, client=self._client)
        return [json.loads(response.read().decode("utf-8-sig", errors="replace"))]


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
