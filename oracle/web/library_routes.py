"""The requests of the library and the party builder."""

from typing import Annotated, Any

from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from oracle.engine import limits
from oracle.engine.errors import Refusal
from oracle.store.imports.containers import MOST_BYTES
from oracle.web import builder, library, starting, uploads
from oracle.web.folders import Folders


class Chosen(BaseModel):
    file: str


class Removal(Chosen):
    removed: bool


class Party(BaseModel):
    rules: str
    party: str = ""
    """The one that is being edited: an id from `choices`, and never a path."""
    sheets: Annotated[list[dict[str, Any]], Field(max_length=limits.PARTY)] = []


def _folders(request: Request) -> Folders:
    folders: Folders = request.app.state.sessions.folders
    return folders


async def listing(request: Request) -> Response:
    return JSONResponse(await run_in_threadpool(library.listing, _folders(request)))


async def remove(request: Request) -> Response:
    sent = Removal.model_validate_json(await request.body())
    await run_in_threadpool(library.set_removed, _folders(request), sent.file, sent.removed)
    return JSONResponse({})


async def erase_file(request: Request) -> Response:
    sent = Chosen.model_validate_json(await request.body())
    await run_in_threadpool(library.erase, _folders(request), sent.file)
    return JSONResponse({})


async def upload(request: Request) -> Response:
    folders, query, data = _folders(request), request.query_params, await request.body()
    ruleset = await run_in_threadpool(starting.ruleset_of, folders, query.get("rules"))
    kept = await run_in_threadpool(uploads.upload, folders, query.get("name", ""), data, ruleset)
    return JSONResponse(kept)


async def upload_large(request: Request) -> Response:
    """For a card with its pictures, or a whole compendium."""
    if not request.query_params.get("name", "").lower().endswith(uploads.OTHERS):
        raise Refusal(f"It is larger than the limit of {limits.FILE_BYTES:,} bytes.")
    return await upload(request)


async def sheets(request: Request) -> Response:
    folders, sent = _folders(request), Party.model_validate(dict(request.query_params))

    def read() -> list[dict[str, Any]]:
        ruleset = starting.ruleset_of(folders, sent.rules)
        return builder.sheets_of(ruleset, starting.party_source(folders, ruleset, sent.party))

    return JSONResponse(await run_in_threadpool(read))


async def forms(request: Request) -> Response:
    sent = Party.model_validate_json(await request.body())
    ruleset = await run_in_threadpool(starting.ruleset_of, _folders(request), sent.rules)
    return JSONResponse([builder.form(ruleset, sheet) for sheet in sent.sheets])


async def build(request: Request) -> Response:
    folders, sent = _folders(request), Party.model_validate_json(await request.body())
    ruleset = await run_in_threadpool(starting.ruleset_of, folders, sent.rules)
    name = await run_in_threadpool(builder.save, folders, ruleset, sent.sheets, sent.party)
    return JSONResponse({"party": name})


_CHANGES = (remove, erase_file, forms, build)
ROUTES = [
    Route("/library", listing),
    Route("/sheets", sheets),
    *(Route(f"/{each.__name__}", each, methods=["POST"]) for each in _CHANGES),
    Route("/upload", upload, methods=["POST"], max_body_size=limits.FILE_BYTES),
    Route("/upload_large", upload_large, methods=["POST"], max_body_size=MOST_BYTES),
]
