"""A scripted chat server on loopback.

    with Server() as server:
        server.script(Say('{"effect": "damage"}'), Error(402))
        ...  # point a GM at server.url, then read server.requests

Each request takes the next scripted reply, and then `server.default`. A reply is a string, one of
the classes below, or a function from the request to one of those.
"""

import json
import threading
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Request:
    path: str
    headers: dict
    body: dict

    @property
    def text(self):
        contents = [self.body.get("system", []), *(m["content"] for m in self.body["messages"])]
        blocks = ([{"text": each}] if isinstance(each, str) else each for each in contents)
        return "\n".join(block["text"] for each in blocks for block in each)

    @property
    def schema(self):
        described = self.body.get("response_format", {}).get("json_schema")
        return (described or self.body.get("output_config", {}).get("format", {})).get("schema")

    @property
    def cap(self):
        return self.body.get("max_tokens") or self.body.get("max_completion_tokens")


@dataclass
class Say:
    """A chat reply, streamed in pieces if the request asks for that."""

    content: object
    finish: str | None = "stop"
    extra: dict = field(default_factory=dict)
    usage: bool = True
    piece: int = 7
    pause: tuple[int, threading.Event] | None = None
    """Wait for the event after this many characters."""
    cached: int = 0
    """Of the 100 tokens read."""

    def send(self, http, request):
        if request.path.endswith("/messages"):
            return self._as_anthropic(request).send(http, request)
        counts = {"prompt_tokens": 100, "completion_tokens": 10}
        counts["prompt_tokens_details"] = {"cached_tokens": self.cached}
        usage = {"usage": counts} if self.usage else {}
        if not request.body.get("stream"):
            message = {"role": "assistant", "content": self.content, **self.extra}
            choice = {"index": 0, "message": message, "finish_reason": self.finish}
            return Raw(json.dumps({"choices": [choice], **usage})).send(http, request)
        text = self.content
        pieces = [text]
        if isinstance(text, str):
            pieces = [text[at : at + self.piece] for at in range(0, len(text), self.piece)]
        chunks = [{"choices": [{"delta": {"role": "assistant", **self.extra}}]}]
        chunks += [{"choices": [{"delta": {"content": piece}}]} for piece in pieces]
        chunks += [{"choices": [{"delta": {}, "finish_reason": self.finish}]}]
        chunks += [{"choices": [], **usage}]
        events = [f"data: {json.dumps(chunk)}\n\n".encode() for chunk in chunks]
        events.append(b"data: [DONE]\n\n")
        http.begin(200, "text/event-stream", sum(map(len, events)))
        first = 1 + self.pause[0] // self.piece if self.pause else len(events)
        http.wfile.write(b"".join(events[:first]))
        if self.pause:
            self.pause[1].wait(10)
        return http.wfile.write(b"".join(events[first:]))

    def _as_anthropic(self, request):
        text = self.content
        stop = {"stop": "end_turn", "length": "max_tokens"}.get(self.finish, self.finish)
        usage = {"input_tokens": 5, "cache_read_input_tokens": self.cached, "output_tokens": 10}
        usage["cache_creation_input_tokens"] = 95 - self.cached
        message = {"type": "message", "role": "assistant", "content": [], "usage": usage}
        if not request.body.get("stream"):
            content = [{"type": "thinking", "thinking": "Hm."}, {"type": "text", "text": text}]
            return Raw(json.dumps(message | {"content": content, "stop_reason": stop}))
        pieces = [text[at : at + self.piece] for at in range(0, len(text), self.piece)]
        events = [
            ("message_start", {"message": message | {"usage": usage | {"output_tokens": 1}}}),
            ("content_block_start", {"content_block": {"type": "text", "text": ""}}),
            ("ping", {}),
            *(
                ("content_block_delta", {"delta": {"type": "text_delta", "text": p}})
                for p in pieces
            ),
            ("content_block_stop", {}),
            ("message_delta", {"delta": {"stop_reason": stop}, "usage": {"output_tokens": 10}}),
            ("message_stop", {}),
        ]
        lines = (f"event: {k}\ndata: {json.dumps({'type': k, **v})}\n\n" for k, v in events)
        return Raw("".join(lines), "text/event-stream")


@dataclass
class Raw:
    body: str | bytes
    kind: str = "application/json"
    status: int = 200
    headers: dict = field(default_factory=dict)
    missing: int = 0
    """Promise this many bytes more, and hang up."""

    def send(self, http, request):
        body = self.body if isinstance(self.body, bytes) else self.body.encode(errors="replace")
        http.begin(self.status, self.kind, len(body) + self.missing, self.headers)
        http.wfile.write(body)
        http.close_connection = bool(self.missing)


@dataclass
class Error:
    status: int
    message: str = "No."
    code: object = None

    def send(self, http, request):
        body = {"error": {"message": self.message, "code": self.code}}
        Raw(json.dumps(body), status=self.status).send(http, request)


class Hang:
    """Says nothing, and notes when the client hangs up."""

    def __init__(self):
        self.reached, self.hung_up = threading.Event(), threading.Event()

    def send(self, http, request):
        self.reached.set()
        with suppress(OSError):
            http.rfile.read(1)
        self.hung_up.set()
        http.close_connection = True


class Drip:
    """Trickles for ever, which defeats a timeout that starts again at each byte."""

    def send(self, http, request):
        http.begin(200, "text/event-stream", 10**9)
        while not http.server.closing.wait(0.02):
            http.wfile.write(b": waiting\n\n")


def answer(request, **chosen):
    """The first option of each field in the request's schema, but for those `chosen`."""
    fields = request.schema["properties"]
    first = {name: part.get("enum", ["It seems fair."])[0] for name, part in fields.items()}
    return json.dumps(first | {name: value for name, value in chosen.items() if name in fields})


def agreeable(request):
    return answer(request) if request.schema else "Dust hangs in the air."


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        self.server.gets.append(request := self._request({}))
        listed = {"data": [{"id": name} for name in self.server.models]}
        page = self.server.pages.get(self.path.partition("?")[0], self.server.other_page or listed)
        (page if hasattr(page, "send") else Raw(json.dumps(page))).send(self, request)

    def do_POST(self):
        request = self._request(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.server.requests.append(request)
        reply = self.server.replies.popleft() if self.server.replies else self.server.default
        while callable(reply):
            reply = reply(request)
        (Say(reply) if isinstance(reply, str) else reply).send(self, request)

    def _request(self, body):
        return Request(self.path, {k.lower(): v for k, v in self.headers.items()}, body)

    def begin(self, status, kind, length, headers=()):
        self.send_response(status)
        for name, value in {
            "Content-Type": kind,
            "Content-Length": length,
            **dict(headers),
        }.items():
            self.send_header(name, str(value))
        self.end_headers()

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    def __init__(self, default=agreeable):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.default = default
        self.models = ["scripted"]
        self.pages, self.other_page = {}, None  # Answers to GET. The list of models is the default.
        self.replies, self.requests, self.gets = deque(), [], []
        self.closing = threading.Event()

    def script(self, *replies):
        self.replies.extend(replies)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()
