"""The one shape of every error."""

import re
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, PlainTextResponse, Response
from starlette.exceptions import HTTPException

from bloom_arena.errors import UNEXPECTED, BloomError, InputError, NotFoundError, UnconfirmedError
from bloom_arena.records import Record, mistake

COMMAND_ADVICE = re.compile(r"(?<=[.?]) [^.?`]*`bloom [^`]*`[^.]*\.")
NO_PAGE = "There is nothing at this address. Check how it is spelled, or open the first page."
FIELD_NAMES = {
    "max_tokens": "token budget",
    "max_cost": "spending cap",
    "base_url": "base URL",
    "top_p": "top_p",
}


class Problem(Record):
    message: str


class ErrorReply(Record):
    error: Problem


def for_the_page(error: BloomError) -> str:
    """A message names its command in a sentence of its own, which the page's reader has no use for."""
    return COMMAND_ADVICE.sub("", str(error))


def _field(error: Any) -> str:
    """As a form calls it: "The temperature of contestant 2"."""
    place = error["loc"][1:]
    names = [FIELD_NAMES.get(each, each.replace("_", " ")) for each in place if isinstance(each, str)]
    if len(place) > 1 and isinstance(place[1], int) and place[0] in ("contestants", "models"):
        return f"The {names[1]} of contestant {place[1] + 1}" if names[1:] else f"Contestant {place[1] + 1}"
    return f"The {names[-1] if names else 'request'}"


def error_reply(request: Request, status: int, message: str) -> Response:
    text = message.encode(errors="replace").decode()  # It may quote a request's broken Unicode.
    if "text/html" in request.headers.get("accept", ""):  # A person opened this address in a browser.
        return PlainTextResponse(text, status, {"X-Content-Type-Options": "nosniff"})
    return JSONResponse(ErrorReply(error=Problem(message=text)).model_dump(), status)


def shape_errors(app: FastAPI) -> None:
    @app.exception_handler(BloomError)
    def refused(request: Request, error: BloomError) -> Response:
        status = 404 if isinstance(error, NotFoundError) else 400 if isinstance(error, InputError) else 503
        return error_reply(
            request, 409 if isinstance(error, UnconfirmedError) else status, for_the_page(error)
        )

    @app.exception_handler(RequestValidationError)
    def invalid(request: Request, error: RequestValidationError) -> Response:
        return error_reply(request, 422, " ".join(mistake(_field(each), each) for each in error.errors()[:5]))

    @app.exception_handler(HTTPException)
    def plain(request: Request, error: HTTPException) -> Response:
        return error_reply(request, error.status_code, NO_PAGE if error.status_code == 404 else error.detail)

    @app.exception_handler(Exception)
    def unexpected(request: Request, error: Exception) -> Response:
        return error_reply(request, 500, UNEXPECTED)
