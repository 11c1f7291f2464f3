"""Full-size frames on their way out of the browser.

Playwright carries only text, which is slow. So the recorder's page comes from a port on loopback, the one
address that its browser can reach, and posts raw pixels back to it.
`frontend/stage/outbox.ts` has the format.
"""

import math
import secrets
from collections.abc import Iterator
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from mmap import ACCESS_COPY, mmap
from socketserver import ThreadingTCPServer
from threading import Thread
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bloom_arena.stage.policy import HOST_HEADERS, host_policy

HOST = "stage.localhost"  # A page under localhost is a secure one, as the live page is.
# The frame's own policy takes 'self' away again.
HEADERS = {**HOST_HEADERS, "Content-Security-Policy": host_policy({"connect-src": ("'self'",)})}
HEAD, BLOCK = 4, 32  # in words


class FullFrame(NamedTuple):
    tick: int
    rgba: NDArray[np.uint8]
    """By row, column and channel. Every pixel is opaque. It is the reader's to keep or change."""

    @property
    def rgb(self) -> NDArray[np.uint8]:
        return self.rgba[..., :3]


class Inbox(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.path = f"/{secrets.token_hex(16)}"
        """Where to post. Any program on the machine can connect, and only the recorder knows this."""
        self.posts: list[mmap] = []
        self._blocks = np.empty((0, BLOCK), np.int32)
        self.offered: dict[str, bytes] = {}
        """What the recorder may fetch, by its name under that path: fonts, and the last screenshot."""
        Thread(target=self._serve, daemon=True).start()

    @property
    def rule(self) -> str:
        """The rule that leads a browser here."""
        return f"MAP {HOST} 127.0.0.1:{self.server_address[1]}"

    def take(self) -> Iterator[FullFrame]:
        """What has arrived since the last call. Read it to its end, since each frame builds on the last."""
        posts, self.posts = self.posts, []
        return (frame for post in posts for frame in self._frames_in(post))

    def _frames_in(self, post: mmap) -> Iterator[FullFrame]:
        words = np.frombuffer(post, np.int32)
        while words.size:
            tick, height, width, count = words[:HEAD].tolist()
            blocks, places, words = np.split(words[HEAD:], [count * BLOCK, count * (BLOCK + 1)])
            if len(self._blocks) != (total := math.ceil(height * width / BLOCK)):
                self._blocks = np.empty((total, BLOCK), np.int32)
            self._blocks[places] = blocks.reshape(count, BLOCK)
            pixels = self._blocks.ravel()[: height * width].copy()
            yield FullFrame(tick, pixels.view(np.uint8).reshape(height, width, 4))

    def close(self) -> None:
        Thread(target=self.shutdown, daemon=True).start()  # It waits for up to half a second.

    def _serve(self) -> None:
        with self:
            self.serve_forever()


class _Handler(BaseHTTPRequestHandler):
    server: Inbox

    def handle(self) -> None:
        # A browser may be ended in the middle of a request.
        with suppress(OSError):
            super().handle()

    def do_GET(self) -> None:
        folder, _, name = self.path.rpartition("/")
        offered = self.server.offered.get(name) if folder == self.server.path else None
        self.send_response(200)
        for header in {"Content-Type": "text/html", **HEADERS}.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(offered or b"<!doctype html>")

    def do_POST(self) -> None:
        if self.path != self.server.path:
            return self.send_error(404)
        # The C library would keep a post's megabytes for this thread. Mapped memory is given back at once.
        post = mmap(-1, int(self.headers["Content-Length"]), access=ACCESS_COPY)
        self.rfile.readinto(post)
        self.server.posts.append(post)
        self.send_response(204)
        return self.end_headers()

    def log_message(self, *_: object) -> None:
        pass
