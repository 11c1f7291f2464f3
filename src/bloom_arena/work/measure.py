"""From a sketch to a measurement. Nothing here calls a model or the database."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Sequence
from contextlib import aclosing
from pathlib import Path

from bloom_arena import challenges, metrics, sketch
from bloom_arena.errors import InputError
from bloom_arena.metrics.own import OwnMetric, installed_metrics
from bloom_arena.records import Artwork, Measurement, Recording, RunSpec
from bloom_arena.settings import Settings
from bloom_arena.stage import Checker, Renderer
from bloom_arena.text_files import read_text
from bloom_arena.work.frames import with_own_metrics


def unchanged(challenge_id: str, sent: str) -> challenges.Challenge:
    """The challenge, if its prompt is still the one that was sent, before the line with the nonce."""
    if (family := challenge_id.partition("-")[0]) not in challenges.all_families():
        raise InputError(
            f"This Bloom has no family called {family}, so it can neither check its answers nor add to them. "
            "If it is your own, pass its class in Python or install it. Its results are still stored."
        )
    challenge = challenges.named(challenge_id)
    if sent.rpartition("\n\n")[0] == challenge.prompt:
        return challenge
    raise InputError(
        f"The prompt of {challenge_id} has changed since it was asked, so this version of Bloom can neither "
        "check its answers nor add to them. Its results are still stored. For new ones, start afresh."
    )


async def measured(
    renderer: Renderer, artwork: Artwork, spec: RunSpec, patient: bool = False
) -> tuple[Artwork, Recording]:
    """The answer to a challenge is also checked."""
    if not artwork.challenge:
        return await _measured(renderer, artwork, spec, patient)
    challenge = challenges.named(artwork.challenge)
    checking = challenges.Checking(challenge)
    artwork, run = await _measured(
        renderer, artwork, challenge.run(spec), patient, lambda frame: checking.look(*frame)
    )
    return artwork.checked(
        await renderer.compute(checking.result, run.samples)
    ) if artwork.ok else artwork, run


async def _measured(
    renderer: Renderer, artwork: Artwork, spec: RunSpec, patient: bool, checker: Checker | None = None
) -> tuple[Artwork, Recording]:
    program = await asyncio.to_thread(sketch.program, artwork)
    run = await renderer.record(program, spec, patient, checker)
    if run.error:
        return artwork.measured(run, Measurement(frames=run.frames)), run
    found = metrics.measure(run.samples, run.frames, run.slow, run.between)
    idle = bool(found.blank or found.animates is False or found.ending)
    found.needs_pointer = idle and "pointer" in program.devices and not spec.pointer
    return artwork.measured(run, found), run


async def inspect(
    settings: Settings,
    paths: Sequence[Path],
    spec: RunSpec,
    challenge_id: str | None = None,
    own_metrics: Sequence[OwnMetric] = (),
) -> AsyncIterator[Artwork]:
    """Each file's artwork, in the order given."""
    challenge = None if challenge_id is None else challenges.named(challenge_id)
    new_artwork, run = (challenge.artwork, challenge.run(spec)) if challenge else (Artwork.by, spec)
    own_metrics = list({each.key: each for each in (*installed_metrics(), *own_metrics)}.values())
    for path in paths:
        read_text(path)  # A wrong path is better named before the first render than after the last.
    async with aclosing(Renderer(settings)) as renderer:
        # Enough to keep every lane fed, and few enough that memory doesn't grow with the batch.
        room = asyncio.Semaphore(renderer.lanes * 2)

        async def one(path: Path) -> Artwork:
            async with room:
                artwork = new_artwork(path.name).scanned(
                    await asyncio.to_thread(sketch.read, read_text(path))
                )
                artwork = artwork if artwork.phase else (await measured(renderer, artwork, spec))[0]
                return await with_own_metrics(renderer, artwork, run, own_metrics)

        tasks = deque(asyncio.create_task(one(path)) for path in paths)
        try:
            while tasks:
                yield await tasks[0]
                tasks.popleft()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
