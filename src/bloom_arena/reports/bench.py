"""A bench's report: the sentences that answer "did it get worse?", and the figures behind them."""

from collections.abc import Sequence

from bloom_arena.challenges import all_families
from bloom_arena.records import Bench, Campaign, Row, all_tries
from bloom_arena.reports import findings, repairs, sentences
from bloom_arena.reports.campaign import Fault, faults
from bloom_arena.reports.scores import (
    Comparison,
    FamilyScores,
    Score,
    by_family,
    comparisons,
    family_of,
    score,
)
from bloom_arena.reports.spreads import OwnFigures, own_figures
from bloom_arena.reports.status import CampaignStatus, campaign_status
from bloom_arena.reports.tally import by_contestant
from bloom_arena.work.engine import Engine


class BenchReport(CampaignStatus):
    bench: Bench
    finished: bool
    """Whether every answer has its result. Until then there is no verdict."""
    summary: list[str]
    """The sentences to open with: one for each comparison, then any on extreme scores and on repairs."""
    notes: list[str]
    """What to keep in mind when reading them."""
    check_failures: list[str]
    """Why `--check` fails. It passes when there are none."""
    short_names: dict[str, str]
    """What the sentences call each contestant."""
    models: list[Score]
    """In the bench's order."""
    comparisons: list[Comparison]
    families: list[FamilyScores]
    own_metrics: list[OwnFigures]
    faults: list[Fault]
    """The first of the `given_up`."""


def bench_report(engine: Engine, campaign: Campaign) -> BenchReport:
    bench, status = campaign.bench, campaign_status(engine, campaign)
    assert bench
    stored = engine.store.rows.of_contest(campaign.id)[::-1]  # In the order of asking.
    rows = _of_newest_versions(stored)
    # A void answer keeps its outcome while it waits to be asked again.
    waiting = engine.store.tasks.of(campaign.id) if any(each.void for each in rows) else []
    retried = {each.artwork_id for each in waiting if each.kind == "ask"}
    done = sum(_is_done(each) and not (each.void and each.id in retried) for each in rows)
    finished = done == len(stored)
    painted, names = by_contestant(rows), sentences.names_in_sentences(campaign.contestants)
    scores = [score(each, painted[each.name]) for each in campaign.contestants]
    compared = comparisons({name: painted[name] for name in campaign.names}, finished)
    if finished:
        summary = sentences.verdicts(scores, compared, names) + sentences.limits(
            bench, scores, compared, names
        )
    else:
        summary = sentences.unfinished(done, len(stored), scores, names)
    summary += findings.served_alike(scores)
    summary += repairs.sentences({names[each.contestant]: each.repairs for each in scores}, challenges=True)
    return BenchReport(
        **dict(status) | {"done": done, "short_names": names},
        bench=bench,
        finished=finished,
        summary=summary,
        notes=[
            *sentences.cautions(bench, scores, compared, names, finished),
            *_on_versions(all_tries(stored)),
        ],
        check_failures=sentences.check_failures(scores, compared, names, finished),
        models=scores,
        comparisons=compared,
        families=by_family(rows, campaign.names),
        own_metrics=own_figures(rows, campaign.names),
        faults=faults(engine.store, campaign.id, {each.id: each for each in all_tries(stored)}),
    )


def _is_done(row: Row) -> bool:
    """Its earlier tries are not while they are being checked again."""
    return all(each.status == "done" for each in all_tries([row]))


def _of_newest_versions(rows: Sequence[Row]) -> list[Row]:
    """Workers of two releases may have checked one family. The older results then count as still to do."""
    newest = {family_of(each): _version(each) for each in sorted(all_tries(rows), key=_version)}
    return [each for each in rows if min(map(_version, all_tries([each]))) == newest[family_of(each)]]


def _version(row: Row) -> int:
    return row.challenge_version or 0


def _on_versions(rows: Sequence[Row]) -> list[str]:
    today = {name: each.version for name, each in all_families().items()}
    older = ", ".join(
        sorted({family_of(each) for each in rows if _version(each) < today.get(family_of(each), 0)})
    )
    said = (
        f"Some answers were checked by an older version of these families: {older}. Results of different "
        "versions are never mixed. If the prompts are unchanged, resuming the bench checks the stored "
        "answers again."
    )
    return [said] if older else []
