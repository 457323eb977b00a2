"""The requests that belong to no one session: beginning one, and choosing the GM."""

from dataclasses import replace

from starlette.background import BackgroundTask
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from oracle.engine.errors import Refusal
from oracle.store import titles
from oracle.web import starting
from oracle.web.gm_choice import Chosen
from oracle.web.guards import LOOPBACK
from oracle.web.sessions import Sessions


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


async def gm(request: Request) -> Response:
    sessions = _sessions(request)
    return JSONResponse(sessions.gm.view(sessions.folders.unnamed))


async def choose_gm(request: Request) -> Response:
    sessions, chosen = _sessions(request), Chosen.model_validate_json(await request.body())
    if chosen.address.strip() and not (request.client and request.client.host == LOOPBACK):
        raise Refusal("A server's address can be given only on the computer that runs oracle.")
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
    *(Route(f"/{e.__name__}", e, methods=["POST"]) for e in (begin, choose_gm, stop_gm)),
]
