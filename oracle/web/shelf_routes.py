"""The requests that list the saved stories, and rename, delete, restore and erase them."""

from typing import Any

from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from oracle.journal.shelf import summary
from oracle.store import shelving
from oracle.store.folder import Files, own_sessions_in, sessions_in
from oracle.web.folders import Folders
from oracle.web.sessions import Sessions


class Chosen(BaseModel):
    name: str
    title: str = ""


def _listing(folders: Folders, sessions: list[Files]) -> list[dict[str, Any]]:
    found = map(summary, sessions)
    return [each | {"error": folders.unnamed(each.get("error", ""))} for each in found]


def _shelves(folders: Folders) -> dict[str, list[dict[str, Any]]]:
    return {
        "stories": _listing(folders, own_sessions_in(folders.sessions)),
        "bin": _listing(folders, sessions_in(shelving.bin_in(folders.sessions))),
    }


async def shelf(request: Request) -> Response:
    folders: Folders = request.app.state.sessions.folders
    return JSONResponse(await run_in_threadpool(_shelves, folders))


async def _closed(request: Request, name: str) -> Files:
    """The session of that name, which this server no longer has open."""
    sessions: Sessions = request.app.state.sessions
    files = Files.existing(sessions.folders.sessions, name)
    await sessions.close_named(files.name)
    return files


# The moves run on the event loop, so that no page opens the session again in the middle of one.


async def rename(request: Request) -> Response:
    sent = Chosen.model_validate_json(await request.body())
    renamed = shelving.rename(await _closed(request, sent.name), sent.title)
    return JSONResponse({"name": renamed.name})


async def delete(request: Request) -> Response:
    sent = Chosen.model_validate_json(await request.body())
    return JSONResponse({"name": shelving.delete(await _closed(request, sent.name)).name})


async def restore(request: Request) -> Response:
    sent = Chosen.model_validate_json(await request.body())
    restored = shelving.restore(request.app.state.sessions.folders.sessions, sent.name)
    return JSONResponse({"name": restored.name})


async def erase(request: Request) -> Response:
    sent = Chosen.model_validate_json(await request.body())
    await run_in_threadpool(shelving.erase, request.app.state.sessions.folders.sessions, sent.name)
    return JSONResponse({})


_CHANGES = (rename, delete, restore, erase)
ROUTES = [
    Route("/shelf", shelf),
    *(Route(f"/{each.__name__}", each, methods=["POST"]) for each in _CHANGES),
]
