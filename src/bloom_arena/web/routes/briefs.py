"""Duels and brackets: starting, watching and acting on them."""

import asyncio
from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from bloom_arena import challenges
from bloom_arena.contests import adding, duel, judging
from bloom_arena.contests.again import run_again
from bloom_arena.errors import InputError
from bloom_arena.records import TICKS, Brief, Contestant, Pointer
from bloom_arena.store import Store
from bloom_arena.web import lists
from bloom_arena.web.routes.parameters import Offset, TheEngine, refuse_paths
from bloom_arena.web.views import BriefView, view
from bloom_arena.web.voters import TheVoter
from bloom_arena.work.measure import unchanged

router = APIRouter(prefix="/api/briefs", tags=["briefs"])


class NewBrief(BaseModel):
    kind: Literal["duel", "bracket"] = "duel"
    subject: str = ""
    challenge: str | None = Field(default=None, description="The id of one, in place of a subject.")
    contestants: list[Contestant] = Field(max_length=1000)
    raw: bool = False
    seed: int | None = None
    frames: int = TICKS
    pointer: Pointer | None = None
    blind: bool = False
    judge: Contestant | None = None


class Newcomer(BaseModel):
    contestant: Contestant


class Which(BaseModel):
    contestant: str | None = Field(default=None, description="A stalled one's name. Without it, all of them.")


@router.post("", status_code=201)
async def start_brief(new: NewBrief, engine: TheEngine, voter: TheVoter) -> BriefView:
    """Start a duel or a bracket. A bracket without a judge is decided by blind votes."""
    refuse_paths(engine, *new.contestants, new.judge)
    asked = dict(new)
    if challenge := asked.pop("challenge"):
        asked["subject"] = challenges.named(challenge)
    return await asyncio.to_thread(view, engine, await duel.start(engine, **asked), voter)


@router.get("")
def list_briefs(
    engine: TheEngine, voter: TheVoter, examples: bool = False, offset: Offset = 0
) -> list[lists.ListedEntry]:
    """One page of duels and brackets, newest first, or the examples."""
    found = engine.store.rows.history(["example"] if examples else ["duel", "bracket"], offset, voter=voter)
    return lists.entries(engine.store, voter, found)


@router.get("/{brief_id}")
def get_brief(brief_id: str, engine: TheEngine, voter: TheVoter) -> BriefView:
    """A brief with its artworks. Ask again while it is `running`."""
    return view(engine, brief_id, voter)


@router.delete("/{brief_id}", status_code=204)
async def delete_brief(brief_id: str, engine: TheEngine) -> None:
    """Delete a brief with its artworks and verdicts, and end its calls."""
    engine.store.briefs.delete(brief_id)
    await engine.notice_changes()


@router.put("/{brief_id}/judge")
async def replace_judge(brief_id: str, new: Newcomer, engine: TheEngine, voter: TheVoter) -> BriefView:
    """Have another model decide a bracket's remaining matches."""
    refuse_paths(engine, new.contestant)
    await judging.replace_judge(engine, brief_id, new.contestant)
    return await asyncio.to_thread(view, engine, brief_id, voter)


@router.post("/{brief_id}/contestants")
async def add_contestant(brief_id: str, new: Newcomer, engine: TheEngine, voter: TheVoter) -> BriefView:
    """Add a contestant to a duel or a bracket. The others are not asked again."""
    refuse_paths(engine, new.contestant)
    await adding.add(engine, brief_id, [new.contestant])
    return await asyncio.to_thread(view, engine, brief_id, voter)


@router.post("/{brief_id}/again", status_code=201)
async def run_brief_again(brief_id: str, engine: TheEngine, voter: TheVoter) -> BriefView:
    """Start a new duel or bracket with the same subject, contestants and run. The reply is the new one."""
    if engine.store.ballots.is_blind(voter, brief_id):
        raise InputError("A second run could show who painted what. Vote first, or reveal the names.")
    return await asyncio.to_thread(view, engine, await run_again(engine, brief_id), voter)


@router.post("/{brief_id}/{action}")
async def act_on_brief(
    brief_id: str,
    action: Literal["cancel", "measure", "check", "continue", "resume", "withdraw", "reveal"],
    which: Which,
    engine: TheEngine,
    voter: TheVoter,
) -> BriefView:
    """Cancel the calls, measure or check without a call, go on, withdraw, or show the names.

    `continue` goes on with what is missing, and `resume` makes the failed calls again as well.
    """
    match action:
        case "cancel":
            await duel.cancel(engine, brief_id)
        case "measure":
            await duel.measure(engine, brief_id)
        case "check":
            _uncheck(engine.store, engine.store.briefs.get(brief_id))
            await duel.measure(engine, brief_id)
        case "continue" if engine.store.briefs.get(brief_id, with_artworks=False).kind == "campaign":
            # Its campaign makes the calls. Only what was asked for on this brief's page goes on.
            engine.store.tasks.retry(brief_id)
            await engine.work_on(brief_id)
        case "continue":
            await duel.go_on(engine, brief_id)
        case "resume":
            await duel.retry(engine, brief_id, which.contestant)
        case "withdraw":
            await duel.withdraw(engine, brief_id, which.contestant)
        case "reveal":
            engine.store.briefs.reveal(engine.store.briefs.get(brief_id, with_artworks=False).id)
            engine.store.ballots.show_names(voter, brief_id)
    return await asyncio.to_thread(view, engine, brief_id, voter)


def _uncheck(store: Store, brief: Brief) -> None:
    """Makes the answers that Bloom could not check wait for another run."""
    for artwork in brief.artworks:
        if brief.challenge and artwork.outcome == "unchecked":
            store.artworks.check_again(artwork.id, unchanged(brief.challenge, brief.prompt).version)
