"""Decides who may talk to the server. It can spend the user's money, so other sites and accounts must not."""

import asyncio
import ipaddress
import re
import secrets
import socket

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from bloom_arena.export.replay_file import MAX_BYTES as MAX_REPLAY
from bloom_arena.text_files import MAX_FILE
from bloom_arena.web import accounts
from bloom_arena.web.errors import error_reply


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def is_loopback(host: str) -> bool:
    return address.is_loopback if (address := _address(host)) else host == "localhost"


class Tokens:
    def __init__(self) -> None:
        self.printed = secrets.token_urlsafe(24)
        self.opened = secrets.token_urlsafe(24)
        """For the link that starts a browser. It works once, since any account can read a command line."""

    def is_right(self, given: str) -> bool:
        return same(given, self.printed)

    def redeem(self, given: str) -> bool:
        """Whether a link with this token lets its visitor in."""
        if same(given, self.opened):
            self.opened = secrets.token_urlsafe(24)
            return True
        return self.is_right(given)


def same(given: str, token: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), token.encode())


class AccessControl:
    """On loopback, Bloom's own account needs no token. Everyone else does."""

    def __init__(self, app: ASGIApp, host: str, tokens: Tokens) -> None:
        self._app = app
        self._tokens = tokens
        self._on_loopback = is_loopback(host)
        machine = socket.gethostname().lower()
        self._names = {host.lower(), machine, f"{machine}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = await self._refusal(Request(scope)) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, send)

    async def _refusal(self, request: Request) -> Response | None:
        host = request.headers.get("host", "").lower()
        if not self._is_ours(host):
            return error_reply(
                request, 400, "Bloom doesn't answer to this host name. Open the address printed at its start."
            )
        origin = request.headers.get("origin")
        if (
            origin is not None
            and request.method not in ("GET", "HEAD")
            and origin.partition("://")[2] != host
        ):
            return error_reply(request, 403, "This request comes from another site. Use Bloom's own page.")
        if refusal := await self._without_token(request):
            return refusal
        if "transfer-encoding" in request.headers:
            return error_reply(request, 411, "Send the body with a Content-Length.")
        limit = MAX_REPLAY if request.scope["path"] == "/api/replays" else MAX_FILE
        if int(request.headers.get("content-length", 0)) > limit:
            return error_reply(
                request, 413, f"The request is over the limit of {limit // 10**6} MB. Send less."
            )
        return None

    def _is_ours(self, host: str) -> bool:
        """A stranger can point a name of theirs at this machine, but not a bare address."""
        match = re.fullmatch(r"(?:\[([0-9a-f:]+)\]|([\w.-]+))(?::\d+)?", host)
        name = (match[1] or match[2]) if match else ""
        return is_loopback(name) or bool(not self._on_loopback and (name in self._names or _address(name)))

    async def _without_token(self, request: Request) -> Response | None:
        given = request.query_params.get("token") if request.method == "GET" else None
        # A browser sends a host's cookies to all of its ports, and each Bloom has a token of its own.
        cookie = f"bloom-token-{request.scope['server'][1]}"
        linked = given is not None and self._tokens.redeem(given)
        own = await self._from_own_account(request)
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        if not (linked or own or any(map(self._tokens.is_right, (bearer, request.cookies.get(cookie, ""))))):
            return error_reply(
                request,
                401,
                "This connection needs Bloom's token. Open the whole address printed at Bloom's start, or "
                "send its token as a Bearer token.",
            )
        if given is None:
            return None
        # The token leaves the address bar, and so the history and screenshots.
        response = RedirectResponse(request.url.remove_query_params("token"), 303)
        # A browser that needs no cookie gets none, which it would show to other accounts' servers too.
        if linked and not own:
            response.set_cookie(cookie, self._tokens.printed, httponly=True, samesite="lax")
        return response

    async def _from_own_account(self, request: Request) -> bool:
        # A proxy passes on anyone's request, and uvicorn puts this header's address in place of the real one.
        if not (self._on_loopback and request.client) or "x-forwarded-for" in request.headers:
            return False
        return await asyncio.to_thread(accounts.is_own, request.client, request.scope["server"])
