"""The requests that list a story's files, add an upload to it, and take a file out."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from oracle.engine.errors import Refusal
from oracle.store.folder import ALL_UPLOADS, name_of
from oracle.web import library
from oracle.web.folders import Folders
from oracle.web.play_routes import game_of, move
from oracle.web.sessions import Sessions


class Chosen(BaseModel):
    stamp: str
    file: str
    """An id from `files`, and never a path."""


def _listing(folders: Folders, content: list[Path]) -> dict[str, Any]:
    offered = library.for_stories(folders)
    used = {name_of(path): library.adds(path) for path in content}
    if ALL_UPLOADS in used:
        used[ALL_UPLOADS] = "all that an earlier version added to every story"
    abouts = {name: library.adds(path) for name, path in offered.items()}
    used |= {name: abouts[name] for name, path in offered.items() if path.parent in content}
    spare = {name: about for name, about in abouts.items() if name not in used}
    return {
        key: [{"id": name, "about": about} for name, about in rows.items()]
        for key, rows in (("used", used), ("spare", spare))
    }


async def files(request: Request) -> Response:
    folders, game = request.app.state.sessions.folders, await game_of(request)
    content = list(map(Path, game.session.content))
    return JSONResponse(await run_in_threadpool(_listing, folders, content))


async def add_file(request: Request) -> Response:
    sessions: Sessions = request.app.state.sessions
    sent = Chosen.model_validate_json(await request.body())
    offered = await run_in_threadpool(library.for_stories, sessions.folders)
    if sent.file not in offered:
        raise Refusal("That is not one of the files on offer.")
    changed = replace(sessions.setup(), content=[offered[sent.file]])
    return await move(request, sent.stamp, sessions.opener(changed))


async def take_out(request: Request) -> Response:
    sessions: Sessions = request.app.state.sessions
    sent = Chosen.model_validate_json(await request.body())
    changed = replace(sessions.setup(), without=[sent.file])
    return await move(request, sent.stamp, sessions.opener(changed))


ROUTES = [
    Route("/files", files),
    *(Route(f"/{each.__name__}", each, methods=["POST"]) for each in (add_file, take_out)),
]
