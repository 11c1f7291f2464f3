"""The renderer against its targets: `python -m benchmarks.render [ROW ...]`. See docs/performance.md."""

import argparse
import asyncio
import base64
import io
import os
import re
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import aclosing, asynccontextmanager
from importlib.resources import files
from pathlib import Path
from unittest.mock import patch

import psutil
from PIL import Image
from playwright.async_api import Browser, Frame, Page, async_playwright

from benchmarks._sketches import FLAT, FOLDER, PER_PIXEL, WEBGL, source, varied
from bloom_arena import sketch
from bloom_arena.contests.examples import EXAMPLES
from bloom_arena.records import MAX_BRIEF_FRAMES, TICKS, Program, Recording, RunSpec
from bloom_arena.settings import Settings
from bloom_arena.stage import Renderer, find_browser
from bloom_arena.stage.browser import BACK_ENDS, UNUSED_FEATURES, launch
from bloom_arena.stage.session import STATIC
from tests.support.home import Home

RUNS = 3
CLOSE_RUNS = 11  # where the target is a smaller step than the noise of one run
BLOOM = Path(sysconfig.get_path("scripts"), "bloom")
FLOOR = """(ticks) => {
  if (!p5.instance) new p5();
  noLoop();
  const began = performance.now();
  for (let i = 0; i < ticks; i++) { redraw(); drawingContext.getImageData(0, 0, 1, 1); }
  return (performance.now() - began) / 1000;
}"""
# Two versions of draw() take turns, so that both meet the machine in the same state.
IN_TURNS = """([ticks, ...scripts]) => {
  if (!p5.instance) new p5();
  noLoop();
  window.__bloomLoop = (line, count) => (window.counted = count);
  const draws = scripts.map((script) => Function(`${script}; return draw`)());
  const spent = [0, 0];
  for (window.frameCount = 0; frameCount < ticks; frameCount++) {
    for (const turn of frameCount % 2 ? [0, 1] : [1, 0]) {
      const began = performance.now();
      draws[turn]();
      spent[turn] += performance.now() - began;
    }
  }
  return spent[0] / spent[1];
}"""
RUNAWAYS = {
    "Endless loop": "while (true) {}",
    "Endless loop that draws": "while (true) circle(random(99), 9, 9);",
    "Runaway regular expression": "/^(a+)+$/.test('a'.repeat(99) + '!');",
    "Runaway recursion": "(function down() { down(); })();",
    "Memory bomb": "(window.kept ??= []).push(new Float64Array(2e7).fill(1));",
    "Giant canvas": "resizeCanvas(1e5, 1e5);",
}


def program(code: str) -> Program:
    return sketch.program(sketch.read(code))


def bare_page(code: str) -> str:
    library = (STATIC / f"p5/{sketch.read(code).p5}.js").read_text(encoding="utf-8")
    return f"<!doctype html><body style='margin:0'><script>{library}</script><script>{code}</script>"


def spread(values: Sequence[float], digits: int = 2) -> str:
    return f"{statistics.median(values):.{digits}f} ({min(values):.{digits}f}-{max(values):.{digits}f})"


def ratios(above: Sequence[float], below: Sequence[float]) -> list[float]:
    return [a / b for a, b in zip(above, below, strict=True)]


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def table(*headings: str) -> None:
    print()
    row(*headings)
    print("|---" * len(headings) + "|")


async def timed(run: Awaitable[Recording]) -> float:
    began = time.perf_counter()
    made = await run
    assert not made.error and not made.slow, made.error
    return time.perf_counter() - began


@asynccontextmanager
async def warm_renderer() -> AsyncIterator[Renderer]:
    async with aclosing(Renderer(Settings())) as renderer:
        for name in FLAT[:2]:
            await renderer.record(program(source(name)), RunSpec(frames=30))
        yield renderer


@asynccontextmanager
async def plain_browser() -> AsyncIterator[Browser]:
    async with async_playwright() as playwright:
        flags = [f"--disable-features={UNUSED_FEATURES}"]
        async with await playwright.chromium.launch(
            executable_path=find_browser(Settings()), args=flags
        ) as browser:
            yield browser


async def screenshot_method(code: str) -> float:
    began = time.perf_counter()
    async with plain_browser() as browser:
        page = await browser.new_page(viewport={"width": 600, "height": 600})
        await page.set_content(bare_page(code))
        await asyncio.sleep(5)
        await page.screenshot()
    return time.perf_counter() - began


async def batch() -> None:
    table("Sketch", "Bloom, s", "Floor, s", "Allowed, s", "Screenshot method, s", "Times as fast (target 5)")
    async with warm_renderer() as renderer, async_playwright() as playwright:
        browser = await launch(playwright, find_browser(Settings()), BACK_ENDS[0])
        page = await browser.new_page(viewport={"width": 600, "height": 600})
        for name in FLAT:
            code, floors, blooms = source(name), [], []
            ready = program(code)
            for _ in range(CLOSE_RUNS):
                await page.set_content(bare_page(code))
                floors.append(await page.evaluate(FLOOR, TICKS))
                await page.goto("about:blank")
                # Two in a row, so that the time to get the next frame ready is counted.
                await renderer.record(ready, RunSpec(frames=1))
                blooms.append(await timed(renderer.record(ready, RunSpec())))
            shot = await screenshot_method(code)
            allowed = 1.3 * statistics.median(floors) + 0.3
            faster = spread([shot / each for each in blooms], 1)
            row(name, spread(blooms), spread(floors), f"{allowed:.2f}", f"{shot:.1f}", faster)
        await browser.close()


async def frames() -> None:
    table("Sketch", "300 ticks, s", "With 300 full frames, s", "A full frame, ms", "The same as a PNG, ms")
    every = RunSpec(full_frames=range(1, TICKS + 1))
    async with warm_renderer() as renderer, plain_browser() as browser:
        for name in FLAT[:3:2]:
            ready, page = program(source(name)), await browser.new_page()
            times = [
                await timed(renderer.record(ready, run, checker=lambda _: None))
                for _ in range(RUNS)
                for run in (RunSpec(), every)
            ]
            await page.set_content(bare_page(source(name)))
            await page.evaluate(FLOOR, TICKS)
            as_png = [await png_seconds(page) * 1000 for _ in range(CLOSE_RUNS)]
            each = [(b - a) * 1000 / TICKS for a, b in zip(times[::2], times[1::2], strict=True)]
            row(name, spread(times[::2]), spread(times[1::2]), spread(each, 1), spread(as_png, 1))

        table("MB after 600 full frames", "MB after 3,600", "Delivered")
        sizes: list[float] = []
        long = RunSpec(frames=MAX_BRIEF_FRAMES, full_frames=range(1, MAX_BRIEF_FRAMES + 1))
        made = await renderer.record(
            program(source(FLAT[0])), long, True, lambda frame: frame.tick % 60 or sizes.append(megabytes())
        )
        row(spread(sizes[5:15], 0), spread(sizes[-10:], 0), made.delivered)


async def png_seconds(page: Page) -> float:
    began = time.perf_counter()
    address = await page.evaluate("drawingContext.canvas.toDataURL()")
    Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2]))).load()
    return time.perf_counter() - began


def megabytes() -> float:
    me = psutil.Process()
    return sum(each.memory_info().rss for each in (me, *me.children(recursive=True))) / 1e6


async def guards() -> None:
    table("Sketch", "Guarded, s", "Unguarded, s", "Ratio (target 1.10)", "Ratio of draw() alone, in turns")
    async with warm_renderer() as renderer, plain_browser() as browser:
        for name in PER_PIXEL:
            guarded = program(source(name))
            pair = (guarded, guarded.model_copy(update={"script": source(name)}))
            times = [
                await timed(renderer.record(each, RunSpec())) for _ in range(CLOSE_RUNS) for each in pair
            ]
            in_turns = []
            for _ in range(CLOSE_RUNS):
                async with await browser.new_page() as page:
                    await page.set_content(bare_page(source(name)))
                    in_turns.append(await page.evaluate(IN_TURNS, [TICKS, *(each.script for each in pair)]))
            whole = times[::2], times[1::2]
            row(name, *map(spread, whole), spread(ratios(*whole)), spread(in_turns))


async def cores() -> None:
    me = psutil.Process()
    if not hasattr(me, "cpu_affinity") or len(every := me.cpu_affinity()) < 2:
        print("\nTwo cores against one: n/a, as this machine can't hold a process to either.")
        return
    paths = [FOLDER / f"{name}.js" for name in FLAT] * 3

    def inspect(count: int) -> float:
        me.cpu_affinity(every[:count])
        began = time.perf_counter()
        try:
            subprocess.run([BLOOM, "inspect", "--json", *paths], check=True, capture_output=True)
        finally:
            me.cpu_affinity(every)
        return time.perf_counter() - began

    times = [inspect(count) for _ in range(RUNS) for count in (1, 2)]
    table("Files", "One core, s", "Two cores, s", "Times as fast (target 1.6)")
    row(len(paths), spread(times[::2], 1), spread(times[1::2], 1), spread(ratios(times[::2], times[1::2])))


async def webgl() -> None:
    table("Back end", "60 ticks, s", "Times as fast (target 2)")
    boxes, times = program(source(WEBGL)), []
    for back_ends in (BACK_ENDS[-1:], BACK_ENDS):
        with patch("bloom_arena.stage.session.BACK_ENDS", back_ends):
            async with aclosing(Renderer(Settings())) as renderer:
                name = (await renderer.record(boxes, RunSpec(frames=5), patient=True)).graphics
                times.append(
                    [
                        await timed(renderer.record(boxes, RunSpec(frames=60), patient=True))
                        for _ in range(RUNS)
                    ]
                )
        row(name, spread(times[-1]), spread(ratios(times[0], times[-1]), 1))


async def frame_rates(page: Page) -> list[float]:
    """Draws a second, as a mean of the page's two frames, over several stretches."""

    async def count(frame: Frame) -> int:
        return int(await frame.evaluate("window.p5?.instance?.frameCount ?? 0"))

    async def rate(frame: Frame) -> float:
        first, began = await count(frame), time.perf_counter()
        await asyncio.sleep(2)
        return (await count(frame) - first) / (time.perf_counter() - began)

    await page.wait_for_function("document.querySelectorAll('iframe').length === 2")
    await asyncio.sleep(3)
    rates = [statistics.mean(await asyncio.gather(*map(rate, page.frames[1:]))) for _ in range(RUNS)]
    await page.goto("about:blank")
    return rates


async def live() -> None:
    table("Duel", "Bloom's page, frames/s", "Bare pages, frames/s", "Share (target 0.95)")
    with subprocess.Popen(
        [BLOOM, "--port", "0", "--no-open"], stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as server:
        try:
            assert server.stdout
            address = next(
                found[0] for line in server.stdout if (found := re.search(rb"http://\S+/", line))
            ).decode()
            async with plain_browser() as browser:
                page = await browser.new_page(viewport={"width": 1320, "height": 1000})
                for duel, (subject, *names) in list(EXAMPLES.items())[:3]:
                    await measured(page, f"{address}api/briefs/{duel}")
                    await page.goto(f"{address}duels/{duel}")
                    ours = await frame_rates(page)
                    await page.set_content("<iframe width=600 height=600></iframe>" * 2)
                    for frame, name in zip(page.frames[1:], names, strict=True):
                        code = (
                            files("bloom_arena.contests.examples").joinpath(f"{name}.js").read_text("utf-8")
                        )
                        await frame.set_content(bare_page(code))
                    bare = await frame_rates(page)
                    row(subject, spread(ours, 1), spread(bare, 1), spread(ratios(ours, bare)))
        finally:
            server.terminate()


async def measured(page: Page, address: str) -> None:
    """An example is recorded when first opened, which would take a core from the page."""
    await page.request.post(f"{address}/measure", data={"contestant": None}, fail_on_status_code=True)
    while any(
        each["status"] != "done" for each in (await (await page.request.get(address)).json())["artworks"]
    ):
        await asyncio.sleep(0.5)


async def memory() -> None:
    programs, sizes = [program(source(name)) for name in FLAT], []
    async with aclosing(Renderer(Settings())) as renderer:
        for _ in range(100):
            await asyncio.gather(
                *(renderer.record(programs[n % len(programs)], RunSpec(seed=n, frames=5)) for n in range(10))
            )
            sizes.append(megabytes())
    table("MB around 100 renders", "MB around 1,000", "Most MB", "Ratio (target 1)")
    early, late = sizes[5:15], sizes[-10:]
    ratio = statistics.median(late) / statistics.median(early)
    row(spread(early, 0), spread(late, 0), f"{max(sizes):.0f}", f"{ratio:.2f}")


async def repeats() -> None:
    programs = {name: program(code) for name, code in varied().items()}
    runs = []
    for zone, locale in (("UTC", "C"), ("Asia/Kathmandu", "de_DE.UTF-8"), ("America/Lima", "ja_JP.UTF-8")):
        with patch.dict(os.environ, TZ=zone, LC_ALL=locale):
            async with aclosing(Renderer(Settings())) as renderer:
                made = await asyncio.gather(
                    *(renderer.record(each, RunSpec(seed=7)) for each in programs.values())
                )
        assert not any(each.error or each.slow for each in made), [each.error for each in made]
        runs.append([tuple(sample.hash for sample in each.samples) for each in made])
    differing = [name for name, *hashes in zip(programs, *runs, strict=True) if len(set(hashes)) > 1]
    table("Sketches", "That move", "Runs each", "Identical in every frame hash", "Differing")
    moving = sum(len(set(hashes)) > 1 for hashes in runs[0])
    row(len(programs), moving, len(runs), len(programs) - len(differing), ", ".join(differing) or "none")


async def runaways() -> None:
    table("Sketch", "Ends after, s (target 20)", "Line", "Message")
    async with warm_renderer() as renderer:
        for name, body in RUNAWAYS.items():
            began = time.perf_counter()
            error = (await renderer.record(program(f"function draw() {{\n{body}\n}}"), RunSpec())).error
            assert error
            row(name, f"{time.perf_counter() - began:.1f}", error.line or "n/a", error.message)
            await timed(renderer.record(program(source(FLAT[0])), RunSpec(frames=5)))


ROWS = {
    each.__name__: each for each in (batch, frames, guards, cores, webgl, live, memory, repeats, runaways)
}


def main(arguments: Sequence[str] = ()) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", help=f"any of {', '.join(ROWS)}")
    asked = parser.parse_args(arguments).rows
    if unknown := set(asked) - set(ROWS):
        parser.error(f"There is no {', '.join(unknown)}. Choose from {', '.join(ROWS)}.")
    print(f"{find_browser(Settings())} on {os.cpu_count()} cores. Medians, with the range in brackets.")
    with tempfile.TemporaryDirectory() as home, Home(Path(home)), patch.dict(os.environ, BLOOM_HOME=home):
        os.environ.pop("BLOOM_DATABASE_URL", None)
        for name in asked or ROWS:
            asyncio.run(ROWS[name]())


if __name__ == "__main__":
    main(sys.argv[1:])
