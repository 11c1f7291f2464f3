"""What the live stage needs of an artwork, and the instruments beside it."""

from typing import Annotated

from fastapi import APIRouter, Body, Query, Response

from bloom_arena import metrics, sketch
from bloom_arena.errors import InputError, NotFoundError
from bloom_arena.records import MAX_BRIEF_FRAMES, Measurement, Program, Record, Sample, messages_of
from bloom_arena.records.thoughts import split_thought
from bloom_arena.reports.rated import rated_as
from bloom_arena.web import lists
from bloom_arena.web.routes.parameters import Offset, TheEngine
from bloom_arena.web.voters import TheVoter
from bloom_arena.work.conversation import conversation

router = APIRouter(prefix="/api", tags=["artworks"])


class Transcript(Record):
    messages: list[dict[str, str]]
    """Each with its `role` and `content`. A supplied reply has none."""
    reasoning: str
    reply: str | None


@router.get("/artworks")
def list_artworks(
    contestant: str, engine: TheEngine, voter: TheVoter, offset: Offset = 0
) -> list[lists.ListedArtwork]:
    """One page of a contestant's artworks, newest first."""
    return lists.of_contestant(engine.store, voter, rated_as(engine.store, contestant, voter, offset))


@router.get("/artworks/{artwork_id}/program")
def get_program(artwork_id: str, engine: TheEngine, voter: TheVoter) -> Program:
    """The sketch as the stage takes it. While its brief is blind, it has no comments."""
    brief, artwork = (
        engine.store.briefs.of(artwork_id, with_artworks=False),
        engine.store.artworks.get(artwork_id),
    )
    if not artwork.runnable:
        raise InputError("This artwork has no code that passed the scan, so it is never run.")
    if not brief.blind:
        # Reports give this id beside a name, and the code would then tell which side of a ballot has it.
        engine.store.ballots.show_names(voter, brief.id)
    return sketch.program(artwork, anonymous=brief.blind)


@router.get("/artworks/{artwork_id}/transcript")
def get_transcript(artwork_id: str, engine: TheEngine, voter: TheVoter) -> Transcript:
    """What its model was sent, and all that came back."""
    store = engine.store
    brief = store.briefs.of(artwork_id, with_artworks=False)
    if store.ballots.is_blind(voter, brief.id):
        raise InputError("The reply could show who painted what. Vote first, or reveal the names.")
    store.ballots.show_names(voter, brief.id)
    artwork = store.artworks.get(artwork_id)
    reply, aside = store.artworks.reply(artwork_id), store.artworks.aside(artwork_id)
    messages = []
    if artwork.slot and not artwork.supplied:
        messages = messages_of(artwork.slot.system, aside.shortened or conversation(store, artwork).forms[0])
    reasoning = "\n\n".join(filter(None, [aside.reasoning.strip(), split_thought(reply or "")[0]]))
    return Transcript(messages=messages, reasoning=reasoning, reply=reply)


@router.get(
    "/artworks/{artwork_id}/still", response_class=Response, responses={200: {"content": {"image/jpeg": {}}}}
)
def get_still(
    artwork_id: str, engine: TheEngine, tick: Annotated[int | None, Query(ge=1, le=MAX_BRIEF_FRAMES)] = None
) -> Response:
    """The last frame at full size, or with `tick` a small picture from the filmstrip."""
    jpeg = engine.store.artworks.still(artwork_id, tick)
    if jpeg is None:
        raise NotFoundError("There is no such picture. Only an artwork that ran has any.")
    return Response(jpeg, media_type="image/jpeg", headers={"Cache-Control": "private, max-age=86400"})


@router.post("/meter")
async def measure_samples(runs: Annotated[list[list[Sample]], Body(max_length=32)]) -> list[Measurement]:
    """Measure the samples of each live canvas. Nothing is stored."""
    return [metrics.measure(samples) for samples in runs]
