"""The requests of a page that is playing one session."""

import json
from collections.abc import AsyncIterator, Callable
from dataclasses import asdict
from typing import Any, Literal, TypeVar
from urllib.parse import quote

from pydantic import BaseModel, StrictInt
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from oracle.engine.errors import Refusal
from oracle.game.completion import completions
from oracle.game.game import Game
from oracle.journal import formats
from oracle.journal.map import draw
from oracle.journal.title import title_of
from oracle.store.folder import Files
from oracle.store.text import WITHIN
from oracle.story.adventure import notebook
from oracle.web import buttons, known, rule_moves, story, table
from oracle.web.glimpse import glimpse
from oracle.web.live import LiveSession, Stale
from oracle.web.odds import fight_odds
from oracle.web.player import BrowserPlayer
from oracle.web.sessions import Sessions

T = TypeVar("T")
_SUGGESTIONS = 8


class Line(BaseModel):
    stamp: str
    line: str
    real_dice: bool = False


class Rewording(BaseModel):
    stamp: str
    stake: Literal["gain", "cost"]
    words: str


class Answer(BaseModel):
    stamp: str
    value: StrictInt | str | dict[str, str] | None


class Query(BaseModel):
    start: int = 0
    text: str = ""


async def _live(request: Request) -> LiveSession:
    sessions: Sessions = request.app.state.sessions
    return await sessions.named(request.path_params["name"])


async def game_of(request: Request) -> Game:
    if not (game := (await _live(request)).player.game):
        raise Refusal("The session is still beginning.")
    return game


async def move(request: Request, stamp: str, work: Callable[[BrowserPlayer], None]) -> Response:
    live = await _live(request)
    try:
        await live.move(stamp, work)
    except Stale:
        return JSONResponse({"error": "The game had moved on, so that was not played."}, 409)
    if live.view.get("over"):
        await request.app.state.sessions.let_go(live)
    return JSONResponse(live.view)


async def _read(request: Request, look: Callable[[Game, Query], T]) -> T:
    """Beside the session's own thread, so that the journal opens while a model is thinking."""
    query = Query.model_validate(dict(request.query_params))
    game = await game_of(request)
    WITHIN.set(request.app.state.sessions.folders.within_reach)
    return await run_in_threadpool(look, game, query)


async def view(request: Request) -> Response:
    return JSONResponse((await _live(request)).view)


async def last_page(request: Request) -> Response:
    """It opens nothing, so it is as quick for a long session as for a short one."""
    sessions, name = request.app.state.sessions, request.path_params["name"]
    if sessions.is_open(name):
        return JSONResponse([])
    files = Files.existing(sessions.folders.sessions, name)
    return JSONResponse(await run_in_threadpool(glimpse, files))


async def events(request: Request) -> Response:
    live = await _live(request)

    async def stream() -> AsyncIterator[str]:
        async for each in live.watch():
            yield f"data: {json.dumps(each)}\n\n" if each else ":\n\n"

    return StreamingResponse(stream(), media_type="text/event-stream")


async def line(request: Request) -> Response:
    sent = Line.model_validate_json(await request.body())
    return await move(request, sent.stamp, lambda player: player.play(sent.line, sent.real_dice))


async def answer(request: Request) -> Response:
    sent = Answer.model_validate_json(await request.body())
    return await move(request, sent.stamp, lambda player: player.answer(sent.value))


async def reword(request: Request) -> Response:
    sent = Rewording.model_validate_json(await request.body())
    return await move(request, sent.stamp, lambda player: player.reword(sent.stake, sent.words))


async def stop(request: Request) -> Response:
    (await _live(request)).stop.set()
    return JSONResponse({})


async def earlier(request: Request) -> Response:
    return JSONResponse(await _read(request, lambda game, query: story.page(game, query.start)))


async def journal(request: Request) -> Response:
    found = await _read(request, lambda game, query: story.journal(game, query.text, query.start))
    return JSONResponse(found | {"formats": list(formats.ENDINGS)})


def _exported(game: Game, form: str) -> tuple[str, str]:
    """The text, and the ending of its file's name."""
    header, turns = game.session.header, game.session.history.turns[:]
    assert game.session.files
    title = title_of(game.session.files, turns, game.world)
    text = formats.export(game.ruleset, header, title, turns, game.world, form)
    return text, formats.ENDINGS[form]


async def export(request: Request) -> Response:
    text, ending = await _read(request, lambda game, query: _exported(game, query.text))
    name = quote(request.path_params["name"] + ending)
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
    return Response(text, headers=headers, media_type="application/octet-stream")


async def complete(request: Request) -> Response:
    word, options = await _read(request, lambda game, query: completions(game, query.text))
    return JSONResponse({"word": word, "options": options[:_SUGGESTIONS]})


async def odds(request: Request) -> Response:
    return JSONResponse(await fight_odds(await game_of(request), request.app.state.simulating))


async def moves(request: Request) -> Response:
    def listed(game: Game, query: Query) -> list[dict[str, Any]]:
        world, folders = game.world, request.app.state.sessions.folders
        is_free = world.up and not (world.fight or world.story.questing)
        adventures = buttons.next_adventures(game, folders) if is_free else ()
        return [*rule_moves.every_move(game.ruleset, world), *adventures]

    return JSONResponse(await _read(request, listed))


async def drawn_map(request: Request) -> Response:
    chart = await _read(request, lambda game, query: notebook.chart(game.world.story))
    return JSONResponse(chart and asdict(await run_in_threadpool(draw, chart)))


async def about(request: Request) -> Response:
    return JSONResponse(await _read(request, lambda game, q: known.about(game.world.story, q.text)))


async def at_hand(request: Request) -> Response:
    return JSONResponse(await _read(request, lambda game, query: table.at_hand(game)))


ROUTES = [
    Route("/map", drawn_map),
    Route("/moves", moves),
    Route("/known", about),
    *(Route(f"/{each.__name__}", each, methods=["POST"]) for each in (line, answer, reword, stop)),
    *(
        Route(f"/{each.__name__}", each)
        for each in (view, last_page, events, earlier, journal, export, complete, odds, at_hand)
    ),
]
