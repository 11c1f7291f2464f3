"""The renderer: a pool of browsers that run sketches and take screenshots."""

import asyncio
import os
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing, asynccontextmanager, nullcontext
from contextvars import ContextVar
from functools import partial
from typing import TypeVar

import psutil

from bloom_arena.errors import StageError
from bloom_arena.records import TICKS, Failure, Program, Recording, RunSpec
from bloom_arena.settings import Settings
from bloom_arena.stage.browser import INSTALL, find_browsers
from bloom_arena.stage.inbox import FullFrame
from bloom_arena.stage.lettering import no_font, with_fonts
from bloom_arena.stage.session import NO_GRAPHICS, Batch, BrowserError, Session
from bloom_arena.stage.watchdog import LimitError, Limits

MAX_LANES = 8
FILMS_AT_ONCE = 2
ATTEMPTS = 3
_USE_ANOTHER = f"Name another in BLOOM_BROWSER. {INSTALL}."

T = TypeVar("T")
Checker = Callable[[FullFrame], object]
_has_lane = ContextVar("has_lane", default=False)


class Renderer:
    """Nothing starts until it is used. A sketch's failure is returned; Bloom's own raises StageError."""

    def __init__(self, settings: Settings, limits: Limits | None = None) -> None:
        self.limits = limits or Limits()
        self.lanes = min(settings.lanes or _cores(), MAX_LANES)
        """How many sketches are recorded at once."""
        self.browser: str | None = None
        """The path of the first browser that started. It stays in use, so that all runs are comparable."""
        self._settings = settings
        self.free_lanes = asyncio.Semaphore(self.lanes)
        self._one_video = asyncio.Lock()
        self._threads = ThreadPoolExecutor(self.lanes)
        self._idle: list[Session] = []
        self._sessions: set[Session] = set()

    async def record(
        self, program: Program, run: RunSpec, patient: bool = False, checker: Checker | None = None
    ) -> Recording:
        """Run a program and sample its canvas. A patient run has far more time, as a replay needs.

        `checker` gets each of `run.full_frames` once and in order, on a thread, while the sketch waits.
        """
        limits = self.limits.patient() if patient else self.limits
        look = partial(self.compute, checker) if checker else None
        return await self._with_retries(_Run(program, run, limits, look).record)

    async def compute(self, work: Callable[..., T], *arguments: object) -> T:
        """Works on full frames, with one thread for each lane.

        The C library keeps freed memory for the thread that used it, so more threads would only hold more.
        """
        return await asyncio.get_running_loop().run_in_executor(self._threads, work, *arguments)

    @asynccontextmanager
    async def video_lane(self) -> AsyncIterator[None]:
        """Holds a lane for all the films and screenshots of one video.

        Videos take turns. One alone keeps the cores busy, and the other lanes stay free for measuring.
        """
        async with self._one_video, self.free_lanes:
            token = _has_lane.set(True)
            try:
                yield
            finally:
                _has_lane.reset(token)

    async def film(self, program: Program, run: RunSpec) -> AsyncGenerator[FullFrame | Failure, None]:
        """The run's full frames, however long they take, and last the failure that ends it early.

        A film has a browser of its own. Up to FILMS_AT_ONCE are read side by side in one `video_lane`.
        """
        filming = _Run(program, run, self.limits.patient())
        for attempt in range(1, ATTEMPTS + 1):
            try:
                async with self._session() as session, aclosing(filming.film(session)) as frames:
                    async for frame in frames:
                        yield frame
                return
            except (LimitError, BrowserError) as error:
                if failure := filming.failure_in(error):
                    yield failure
                    return
                if attempt == ATTEMPTS:
                    raise self._out_of_attempts(error) from error

    async def screenshot(self, html: str, width: int, height: int) -> bytes:
        """A PNG of a page that runs no scripts and has no network. Text that can't be drawn is refused."""
        html = await asyncio.to_thread(with_fonts, html)
        png, missing = await self._with_retries(lambda session: session.screenshot(html, width, height))
        if missing:
            raise no_font(missing)
        return png

    async def aclose(self) -> None:
        self._idle.clear()
        await asyncio.gather(*map(self._discard, list(self._sessions)))

    async def _with_retries(self, job: Callable[[Session], Awaitable[T]]) -> T:
        async with nullcontext() if _has_lane.get() else self.free_lanes:
            for _ in range(ATTEMPTS):
                try:
                    async with self._session() as session:
                        return await job(session)
                except BrowserError as error:
                    last = error
        raise self._out_of_attempts(last) from last

    def _out_of_attempts(self, error: Exception) -> StageError:
        path = self.browser or find_browsers(self._settings)[0]
        return StageError(f"The browser {path} failed {ATTEMPTS} times: {error}. {_USE_ANOTHER}")

    async def _open(self) -> Session:
        """A program with a browser's name may be none: Ubuntu has one that only asks for its snap."""
        failures = []
        for path in [self.browser] if self.browser else find_browsers(self._settings):
            try:
                session = await Session.open(path)
            except BrowserError as error:
                failures.append((path, error))
            else:
                self.browser = path
                return session
        (_, first), *others = failures
        raise BrowserError("".join([str(first), *(f". Nor does {path}" for path, _ in others)])) from first

    @asynccontextmanager
    async def _session(self) -> AsyncIterator[Session]:
        session = self._idle.pop() if self._idle else await self._open()
        self._sessions.add(session)
        try:
            yield session
        except BaseException as error:
            closed = session not in self._sessions
            await self._discard(session)
            if closed and isinstance(error, BrowserError):
                raise StageError("The renderer was closed in the middle of a run.") from None
            raise
        if session.reusable and len(self._idle) < max(self.lanes, FILMS_AT_ONCE):
            self._idle.append(session)
        else:
            await self._discard(session)

    async def _discard(self, session: Session) -> None:
        if session in self._sessions:
            self._sessions.remove(session)
            await asyncio.shield(session.close())


class _Run:
    """One program's run, with what must be remembered from one attempt to the next."""

    def __init__(
        self,
        program: Program,
        spec: RunSpec,
        limits: Limits,
        checker: Callable[[FullFrame], Awaitable[object]] | None = None,
    ) -> None:
        self.program, self.spec, self.limits, self.checker = program, spec, limits, checker
        self.delivered = 0
        self.loop_seconds = limits.loop_seconds
        self.crashes = 0

    async def ask(self, session: Session, method: str, *arguments: object) -> Batch:
        before = session.watchdog.worked
        batch = await session.ask(method, *arguments, limits=self.limits)
        if batch.timeout and session.watchdog.worked - before < self.limits.loop_seconds / 2:
            # The frame times loops by the wall clock, but the browser mostly waited for a core.
            self.loop_seconds *= 4
            raise BrowserError("the machine is too busy")
        return batch

    def failure_in(self, error: LimitError | BrowserError) -> Failure | None:
        """The sketch's failure, if it is to blame for the end of its browser."""
        if isinstance(error, LimitError):
            return Failure(message=str(error))
        self.crashes += error.crashed
        message = "The sketch crashed its page twice, most likely for lack of memory."
        return Failure(message=message) if self.crashes >= 2 else None

    async def start(self, session: Session) -> Batch:
        await session.load(self.program, self.limits)
        # A second attempt draws the same frames again, and sends only those that are still wanted.
        spec = self.spec.model_dump() | {"full_frames": self.spec.full_frames[self.delivered :]}
        seconds = self.loop_seconds, self.limits.silent_seconds
        return await self.ask(session, "start", self.program.model_dump(), spec, *seconds)

    async def film(self, session: Session) -> AsyncGenerator[FullFrame | Failure, None]:
        batch = await self.start(session)
        while True:
            frames, ended = session.inbox.take(), batch.failure or batch.tick == self.spec.frames
            # The browser makes the next batch while this one is read.
            ahead = asyncio.create_task(
                self.ask(session, "finish", self.program.p5) if ended else self.ask(session, "film")
            )
            try:
                for frame in frames:
                    self.delivered += 1
                    yield frame
                batch = await ahead
            finally:
                ahead.cancel()
                await asyncio.gather(ahead, return_exceptions=True)
            if ended:
                break
        if batch.failure:
            yield batch.failure

    async def record(self, session: Session) -> Recording:
        made = Recording(
            samples=[],
            frames=0,
            slow=False,
            error=None,
            filmstrip={},
            cover=None,
            browser=session.browser.version,
            graphics=session.graphics,
        )
        try:
            await self._record_into(made, session)
        except (LimitError, BrowserError) as error:
            made.error = self.failure_in(error)
            if not made.error:
                raise
        if made.error and made.graphics == NO_GRAPHICS and "webgl" in made.error.message.lower():
            raise StageError(f"This sketch needs WebGL, which the browser lacks. {_USE_ANOTHER}")
        made.delivered = self.delivered
        return made

    async def _record_into(self, made: Recording, session: Session) -> None:
        deadline = session.watchdog.worked + self.limits.run_seconds * max(1, self.spec.frames / TICKS)
        last = self.spec.frames
        batch = await self.start(session)
        while not batch.failure and made.frames < last:
            if session.watchdog.worked > deadline and not made.slow:
                made.slow = True
                if made.samples:
                    made.frames = made.samples[-1].tick
                    break
                last = made.frames + 1
            batch = await self.ask(session, "record", last)
            made.frames = batch.tick
            made.samples += batch.samples
            made.between += batch.between
            made.filmstrip |= batch.filmstrip
            for frame in session.inbox.take():
                if self.checker:
                    await self.checker(frame)
                    self.delivered += 1
        # A promise that was rejected in the last tick is only reported now.
        end = await session.ask("finish", self.program.p5, limits=self.limits)
        made.sources = end.sources | ({"fonts"} if self.program.fonts else set())
        made.error, made.cover = end.failure, end.still
        made.slow = made.slow and not made.error and made.frames < self.spec.frames


def _cores() -> int:
    process = psutil.Process()
    return len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else os.cpu_count() or 1
