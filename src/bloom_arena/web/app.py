"""Puts the server together."""

import asyncio
import importlib
import math
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager, closing
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request
from fastapi.responses import FileResponse, RedirectResponse, Response
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope

from bloom_arena.contests.engine import open_engine
from bloom_arena.contests.examples import add_examples
from bloom_arena.records import VERSION
from bloom_arena.settings import Settings
from bloom_arena.stage import HOST_HEADERS, STATIC, host_policy
from bloom_arena.web.access import AccessControl, Tokens
from bloom_arena.web.errors import ErrorReply, shape_errors
from bloom_arena.web.room.door import Door
from bloom_arena.web.routes import (
    artworks,
    ballots,
    benches,
    briefs,
    campaigns,
    exports,
    history,
    replays,
    room,
    setup,
    turns,
    verdicts,
)
from bloom_arena.web.routes.parameters import TheEngine
from bloom_arena.web.voters import identify

PAGES = (
    *("/", "/duels/{id}", "/history", "/vote", "/leaderboard", "/replay", "/room"),
    *("/campaigns", "/campaigns/{id}", "/benches", "/benches/{id}"),
)
OWN_FILES = ("script-src", "style-src", "img-src", "font-src", "connect-src")
PAGE_HEADERS = {
    **HOST_HEADERS,
    "Content-Security-Policy": host_policy(dict.fromkeys(OWN_FILES, ("'self'",))),
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


# Python would ask the system, and Windows may say that .js is text/plain, which a browser refuses to run.
MEDIA_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".json": "application/json",
    ".ttf": "font/ttf",
    ".woff2": "font/woff2",
}


class TypedFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        if "Content-Type" in response.headers:
            response.headers["Content-Type"] = MEDIA_TYPES.get(Path(path).suffix, "application/octet-stream")
        return response


def create_app(settings: Settings, host: str, tokens: Tokens) -> FastAPI:
    engine = open_engine(settings, seconds_for_room=math.inf)
    add_examples(engine.store)
    door = Door(engine.store, settings)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[dict[str, Any]]:
        # The first duel should not have to wait for DBOS to load.
        asyncio.get_running_loop().run_in_executor(None, importlib.import_module, "dbos")
        async with engine, aclosing(exports.Exports()) as latest:
            with closing(door):
                yield {"engine": engine, "exports": latest}

    app = FastAPI(
        title="Bloom",
        version=VERSION,
        lifespan=lifespan,
        # Both documentation pages load their scripts from the network.
        docs_url=None,
        redoc_url=None,
        responses={status: {"model": ErrorReply} for status in ("4XX", "5XX")},
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.door = door
    for part in (
        setup,
        briefs,
        ballots,
        artworks,
        turns,
        verdicts,
        exports,
        history,
        replays,
        campaigns,
        benches,
        room,
    ):
        app.include_router(part.router)
    for path in PAGES:
        name = "page" + path.replace("/", "_").replace("{id}", "id")
        endpoint = page_of if "{id}" in path else page
        app.add_api_route(path, endpoint, name=name, tags=["pages"], response_class=FileResponse)
    app.mount("/static", TypedFiles(directory=STATIC))
    app.add_middleware(AccessControl, host=host, tokens=tokens)
    shape_errors(app)
    return app


def page(request: Request) -> FileResponse:
    """The arena's page."""
    response = FileResponse(STATIC / "index.html", headers=PAGE_HEADERS, media_type=MEDIA_TYPES[".html"])
    identify(request, response)  # Its first requests, which leave together, must come from one voter.
    return response


def page_of(id: str, request: Request, engine: TheEngine) -> Response:
    """The arena's page, opened on what is stored under this id."""
    if (
        request.url.path.startswith("/campaigns/")
        and (found := engine.store.campaigns.find(id))
        and found.bench
    ):
        return RedirectResponse(f"/benches/{found.id}")
    return page(request)
