"""The routes, and how errors become replies."""

import logging
import mimetypes
import time
from collections.abc import Collection
from pathlib import Path

from anyio import Lock
from pydantic import ValidationError
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from oracle.engine.errors import OracleError, Refusal
from oracle.web import file_routes, library_routes, play_routes, shelf_routes, start_routes
from oracle.web.guards import PUBLIC, Guard, content_policy
from oracle.web.sessions import Sessions

PAGE = Path(__file__).with_name("page")
MOST_BYTES = 400_000
"""In any request but an upload. The longest line fits, whatever its letters."""


def make_app(sessions: Sessions, token: str, hosts: Collection[str]) -> ASGIApp:
    # Windows takes these from its registry, where they are often wrong.
    for kind, ending in (("javascript", ".js"), ("javascript", ".mjs"), ("css", ".css")):
        mimetypes.add_type(f"text/{kind}", ending)
    page = PAGE.with_name("index.html").read_text(encoding="utf-8")

    async def index(request: Request) -> Response:
        return HTMLResponse(page)

    async def failed(request: Request, error: Exception) -> Response:
        if isinstance(error, ValidationError):
            fault = error.errors()[0]
            where = " ".join(map(str, fault["loc"]))[:60] or "The request"
            error = Refusal(f"{where}: {fault['msg']}.")
        if not isinstance(error, OracleError):
            logging.getLogger(__name__).error("This is a bug in oracle.", exc_info=error)
            error = OracleError("This is a bug in oracle. Its terminal says more.")
        status = 400 if isinstance(error, Refusal) else 500
        return JSONResponse({"error": sessions.folders.unnamed(str(error))}, status)

    app = Starlette(
        routes=[
            Route("/", index),
            Mount(PUBLIC.rstrip("/"), StaticFiles(directory=PAGE)),
            Mount("/api/session/{name}", routes=[*play_routes.ROUTES, *file_routes.ROUTES]),
            Mount(
                "/api", routes=[*start_routes.ROUTES, *shelf_routes.ROUTES, *library_routes.ROUTES]
            ),
        ],
        exception_handlers=dict.fromkeys((OracleError, ValidationError, Exception), failed),
        max_body_size=MOST_BYTES,
    )
    app.state.sessions, app.state.simulating = sessions, Lock()

    async def noting(scope: Scope, receive: Receive, send: Send) -> None:
        sessions.asked_at = time.monotonic()
        await app(scope, receive, send)

    return Guard(noting, token, hosts, content_policy(page))
