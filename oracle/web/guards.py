"""Who gets in: the holder of the token, at one of our own addresses, from our own page."""

import re
from base64 import b64encode
from collections.abc import Collection
from hashlib import sha256
from secrets import compare_digest

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK = "127.0.0.1"
PUBLIC = "/page/"
"""The page's own scripts, styles and fonts, which are the same for everyone."""


def content_policy(page: str) -> str:
    """The page's one inline script is its import map."""
    [imports] = re.findall(r'<script type="importmap">(.*?)</script>', page, re.DOTALL)
    digest = b64encode(sha256(imports.encode()).digest()).decode()
    return (
        f"default-src 'none'; script-src 'self' 'sha256-{digest}'; style-src 'self'; "
        "img-src 'self'; font-src 'self'; connect-src 'self'; base-uri 'none'; "
        "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    )


class Guard:
    def __init__(self, app: ASGIApp, token: str, hosts: Collection[str], policy: str) -> None:
        self._app, self._token, self._hosts = app, token, hosts
        self._headers = {
            "Content-Security-Policy": policy,
            "Cross-Origin-Opener-Policy": "same-origin",
            "Cross-Origin-Resource-Policy": "same-origin",
            "Referrer-Policy": "same-origin",
            "X-Content-Type-Options": "nosniff",
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        caching = "no-cache" if scope["path"].startswith(PUBLIC) else "no-store"

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(self._headers | {"Cache-Control": caching})
            await send(message)

        why = self._objection(HTTPConnection(scope))
        await (PlainTextResponse(why, 403) if why else self._app)(scope, receive, send_with_headers)

    def _objection(self, request: HTTPConnection) -> str:
        # Another site can point its own name at this machine, or have a browser post here.
        host = request.headers.get("host", "").lower()
        if host not in self._hosts:
            return "This server does not go by that name."
        if request.headers.get("origin", f"http://{host}") != f"http://{host}":
            return "Only oracle's own page may ask that."
        if request.scope["path"].startswith(PUBLIC):
            return ""
        # No cookie, since a browser would send it to every other server on this machine.
        given = request.query_params.get("token", "")
        if not compare_digest(given.encode(), self._token.encode()):
            return "Open the whole address that `oracle web` printed. It is new at each start."
        return ""
