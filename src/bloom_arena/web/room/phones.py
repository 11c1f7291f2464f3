"""All that a phone can do: join, read the round and vote. No route of the arena is here."""

import asyncio
import logging
from typing import Annotated, Any

from fastapi import Depends, FastAPI, HTTPException, Request
from fastapi.responses import Response
from pydantic import BaseModel
from starlette.types import ASGIApp, Receive, Scope, Send

from bloom_arena.contests.room.screens import Screen, screen
from bloom_arena.contests.room.show import Show
from bloom_arena.errors import InputError, StoreError
from bloom_arena.records import Preference, Record
from bloom_arena.stage import STATIC
from bloom_arena.verdicts.voting import voter_of
from bloom_arena.web.access import same
from bloom_arena.web.errors import error_reply, shape_errors
from bloom_arena.web.room.limits import Limits
from bloom_arena.web.voters import COOKIE, identify

MAX_BODY = 1000  # bytes
FILES = {
    "/": ("phone.html", "text/html"),
    "/phone.js": ("phone.js", "text/javascript"),
    "/phone.css": ("phone.css", "text/css"),
}
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src data:; form-action 'none'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
    # A connection kept for each phone would use up the 256 open files that macOS gives a process.
    "Connection": "close",
}


async def _identify(request: Request, response: Response) -> str:
    """FastAPI would hand a plain function to a thread, for each phone and every second."""
    return identify(request, response)


ThePhone = Annotated[str, Depends(_identify)]


class Joining(BaseModel):
    code: str


class Choosing(BaseModel):
    round_id: str
    choice: Preference


class Seat(Record):
    """The room as one phone sees it."""

    screen: Screen | None = None
    """None until it has joined."""
    choice: Preference | None = None


def create_app(show: Show) -> FastAPI:
    app, limits = FastAPI(openapi_url=None, redirect_slashes=False), Limits()

    def seat(voter: str) -> Seat:
        room = show.room
        if voter not in room.voters:
            return Seat()
        return Seat(screen=screen(room), choice=room.round.choices.get(voter) if room.round else None)

    @app.get("/round")
    async def read_round(voter: ThePhone) -> Seat:
        return seat(voter)

    @app.post("/join")
    async def join(joining: Joining, request: Request, voter: ThePhone) -> Seat:
        if not request.cookies.get(COOKIE):
            raise InputError(
                "The room knows a phone by a cookie. Allow cookies for this page, and reload it."
            )
        _check_code(show, limits, "".join(joining.code.split()), _address(request))
        await asyncio.to_thread(show.join, voter)
        return seat(voter)

    @app.post("/vote")
    async def vote(choosing: Choosing, voter: ThePhone) -> Seat:
        if voter not in show.room.voters:
            raise HTTPException(403, "Join the room first, with the code on the screen.")
        await asyncio.to_thread(show.choose, voter, choosing.round_id, choosing.choice)
        return seat(voter)

    for path, (name, media_type) in FILES.items():
        app.add_api_route(path, _serving((STATIC / name).read_bytes(), media_type))
    app.add_middleware(Guard, show=show, limits=limits)
    shape_errors(app)
    app.add_exception_handler(StoreError, _not_saved)
    return app


def _check_code(show: Show, limits: Limits, code: str, address: str) -> None:
    # The QR code works whatever others have typed, or one of them could keep everybody out.
    if same(code, show.room.key):
        return
    if not (limits.wrong_codes_of_address.has_some(address) and limits.wrong_codes.has_some()):
        raise HTTPException(429, "Too many wrong codes were tried. Scan the QR code, or wait a minute.")
    if not same(code, show.room.code):
        limits.wrong_codes_of_address.take(address)
        limits.wrong_codes.take()
        raise HTTPException(403, "That is not this room's code. Type the six digits on the screen.")


def _serving(content: bytes, media_type: str) -> Any:
    async def serve() -> Response:
        return Response(content, media_type=media_type)

    return serve


def _not_saved(request: Request, error: Exception) -> Response:
    """The fault's own message names a path, which is for the host alone."""
    logging.getLogger(__name__).error("%s", error)
    return error_reply(
        request, 503, "Bloom could not save that. Tell the host, whose terminal has the details."
    )


def _address(request: Request) -> str:
    return request.client.host if request.client else ""


class Guard:
    """Refuses what is too much or too large, before any of it is read."""

    def __init__(self, app: ASGIApp, show: Show, limits: Limits) -> None:
        self._app, self._show, self._limits = app, show, limits

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (self._refusal(Request(scope)) or self._app)(scope, receive, send)

    def _refusal(self, request: Request) -> Response | None:
        voter = voter_of(request.cookies.get(COOKIE, ""))
        if voter in self._show.room.voters:
            granted = self._limits.requests_of_voter.take(voter)
        else:
            granted = self._limits.requests_before_joining.take(_address(request))
        if not granted:
            return error_reply(request, 429, "That was too many requests. Wait a few seconds.")
        if "transfer-encoding" in request.headers or int(request.headers.get("content-length", 0)) > MAX_BODY:
            return error_reply(request, 413, f"Send at most {MAX_BODY:,} bytes, with a Content-Length.")
        return None
