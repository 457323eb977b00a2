"""The requests that belong to no one session: beginning, uploading, and choosing the GM."""

from dataclasses import replace

from pydantic import BaseModel, StrictInt
from starlette.background import BackgroundTask
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from oracle.engine import limits
from oracle.store import titles
from oracle.web import starting, uploads
from oracle.web.gm_choice import Chosen
from oracle.web.sessions import Sessions


class Building(BaseModel):
    rules: str
    answers: list[StrictInt | str]


def _sessions(request: Request) -> Sessions:
    sessions: Sessions = request.app.state.sessions
    return sessions


async def choices(request: Request) -> Response:
    sessions = _sessions(request)
    return JSONResponse(await run_in_threadpool(starting.choices, sessions.folders))


async def begin(request: Request) -> Response:
    sessions = _sessions(request)
    chosen = starting.Beginning.model_validate_json(await request.body())
    base = replace(sessions.setup(), house=sessions.flags.house)
    setup, stem = await run_in_threadpool(starting.begin, sessions.folders, base, chosen)
    title = chosen.name.strip() and titles.checked(chosen.name)
    files = sessions.unused(titles.file_name(title or stem))
    await sessions.open(files, setup, title)
    return JSONResponse({"name": files.name})


async def build(request: Request) -> Response:
    sent = Building.model_validate_json(await request.body())
    folders = _sessions(request).folders
    return JSONResponse(
        await run_in_threadpool(starting.build_party, folders, sent.rules, sent.answers)
    )


async def upload(request: Request) -> Response:
    sessions, name = _sessions(request), request.query_params.get("name", "")
    kept = await run_in_threadpool(uploads.upload, sessions.folders, name, await request.body())
    return JSONResponse(kept)


async def gm(request: Request) -> Response:
    sessions = _sessions(request)
    return JSONResponse(sessions.gm.view(sessions.folders.unnamed))


async def choose_gm(request: Request) -> Response:
    sessions, chosen = _sessions(request), Chosen.model_validate_json(await request.body())
    settings = sessions.gm.begin(chosen)

    async def take_up() -> None:
        try:
            if await run_in_threadpool(sessions.gm.take_up, chosen, settings):
                await sessions.refresh()
        finally:
            sessions.gm.working = False

    view = sessions.gm.view(sessions.folders.unnamed)
    return JSONResponse(view, background=BackgroundTask(take_up))


async def stop_gm(request: Request) -> Response:
    _sessions(request).gm.stop.set()
    return JSONResponse({})


ROUTES = [
    *(Route(f"/{each.__name__}", each) for each in (choices, gm)),
    *(Route(f"/{e.__name__}", e, methods=["POST"]) for e in (begin, build, choose_gm, stop_gm)),
    Route("/upload", upload, methods=["POST"], max_body_size=limits.FILE_BYTES),
]
