"""A campaign's report: how each contestant did, the ratings, and where the money went."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from bloom_arena.metrics import METRICS
from bloom_arena.ranking import share_interval
from bloom_arena.records import Campaign, Contestant, Record, Row, Task, counted, known_sum, listed
from bloom_arena.reports import findings
from bloom_arena.reports.evidence import Evidence, judge_slots
from bloom_arena.reports.judges import JudgeRecord, judge_records
from bloom_arena.reports.leaderboard import Board, board, judge_costs
from bloom_arena.reports.spreads import OwnFigures, Spread, own_figures, spread
from bloom_arena.reports.status import CampaignStatus, campaign_status
from bloom_arena.reports.tally import ContestantTally, OtherCost, by_contestant, contestant_tally, fair
from bloom_arena.store import Store
from bloom_arena.verdicts.judge import is_contestant
from bloom_arena.work.engine import Engine

FAULTS_LISTED = 50


class Share(Record):
    """0..1, with a 95% interval that counts subjects rather than artworks."""

    share: float
    low: float
    high: float


class ContestantReport(ContestantTally):
    ok_share: Share | None
    """Of the fair ones."""
    animates_share: Share | None
    metrics: dict[str, Spread | None]
    """Over the artworks that ran."""
    seconds: Spread | None
    """Of one fair call."""
    completion_tokens: Spread | None
    total_completion_tokens: int | None


class Ratings(Board):
    contestant: bool
    """Whether its judge painted here too."""


class Fault(Record):
    """A task that was given up."""

    brief_id: str
    subject: str
    model: str
    """The painter's name, or for a match the judge's."""
    fault: str


class Report(CampaignStatus):
    summary: list[str]
    """The sentences to open with: those of each source of verdicts, then failures, omissions and cost."""
    check_failures: list[str]
    """Why `--check` fails. It passes when there are none."""
    named_votes: int
    """How many were cast with the names known. People's ratings count them only when asked to."""
    subjects: int
    models: list[ContestantReport]
    """In the campaign's order."""
    own_metrics: list[OwnFigures]
    other_costs: list[OtherCost]
    """With the costs in `models`, they add up to `spent`."""
    ratings: list[Ratings]
    """One for each source of verdicts. Sources are never mixed."""
    judges: list[JudgeRecord]
    faults: list[Fault]
    """The first of the `given_up`."""


def report(engine: Engine, campaign: Campaign, named: bool = False) -> Report:
    """With `named`, people's ratings count their votes that were cast with the names known too."""
    store, status = engine.store, campaign_status(engine, campaign)
    evidence = Evidence(store, rows := store.rows.of_contest(campaign.id))
    painted = by_contestant(rows)
    models = [contestant_report(each, painted[each.name]) for each in campaign.contestants]
    left_out = OtherCost(**dict(store.attempts.spent_on_left_out(campaign.id)), name="Left out", judge=False)
    other_costs = judge_costs(store, campaign.id)
    other_costs += [left_out] * (left_out.cost is not None or left_out.cost_at_least)
    boards = _boards(evidence, campaign, models, named)
    unfinished = status.done < status.total or status.matches_left > 0 or status.given_up > 0
    return Report(
        **dict(status),
        summary=[
            *[_how_far(status)] * unfinished,
            *_by_source(boards, named) * (len(models) > 1),
            *findings.served_alike(models),
            *findings.failures(rows),
            *findings.repaired(models),
            *findings.left_out(evidence),
            *findings.spending(rows, other_costs),
        ]
        or ["With one contestant there is nobody to compare."],
        check_failures=["The campaign is unfinished."] * unfinished
        + findings.check_failures([each.comparisons for each in boards], models),
        named_votes=sum(each.source == "named" for each in evidence.verdicts),
        subjects=len({each.subject for each in rows}),
        models=models,
        own_metrics=own_figures(rows, campaign.names),
        other_costs=other_costs,
        ratings=[each for each in boards if each.ratings],
        judges=judge_records(evidence, models),
        faults=faults(store, campaign.id, evidence.rows),
    )


def _boards(
    evidence: Evidence, campaign: Campaign, models: Sequence[ContestantTally], named: bool
) -> list[Ratings]:
    """People's is there if they have voted or there is no judge. Each compares the first with the others."""
    judges = judge_slots(evidence.verdicts)
    judges |= {campaign.judge.name: campaign.judge.slot} if campaign.judge else {}
    people = [None] * bool(evidence.said(None, named) or not judges)
    first, *others = campaign.names
    return [
        Ratings(
            **dict(board(evidence, models, judge, named and not judge, [(first, name) for name in others])),
            contestant=bool(judge and is_contestant(judges[judge], [each.model for each in models])),
        )
        for judge in [*people, *sorted(judges)]
    ]


def _how_far(status: CampaignStatus) -> str:
    left = [
        f"{status.done:,} of {counted(status.total, 'artwork')} done" * (status.done < status.total),
        f"{counted(status.matches_left, 'match', 'matches')} to judge" * bool(status.matches_left),
        f"{status.given_up:,} given up" * bool(status.given_up),
    ]
    return f"The campaign is unfinished, with {listed([each for each in left if each])}, so this may change."


def _by_source(boards: Sequence[Ratings], named: bool) -> list[str]:
    """Each source after the first is one paragraph, so that none of its sentences passes for another's."""
    first, *others = (_credited(each, named) for each in boards)
    return [*first, *map(" ".join, others)]


def _credited(ratings: Ratings, named: bool) -> list[str]:
    """Its sentences, of which the first says whose verdicts they are."""
    if not ratings.ratings:
        return ratings.summary
    people = "people's votes, named ones too" if named else "people's blind votes"
    first, *rest = ratings.summary
    own_work = f"The judge {ratings.judge} painted here too, and may favour its own work."
    by = f"the judge {ratings.judge}" if ratings.judge else people
    if not any(each.votes for each in ratings.ratings):
        return [f"By forfeits alone, {first}", *rest]
    return [f"By {by}, {first}", *rest, *[own_work] * ratings.contestant]


def faults(store: Store, campaign_id: str, rows: Mapping[str, Row]) -> list[Fault]:
    """`rows` are the listed artworks, by id."""

    def fault(task: Task) -> Fault:
        row = rows[task.artwork_id]
        return Fault(
            brief_id=row.brief_id,
            subject=row.subject,
            model=task.name or row.contestant,
            fault=str(task.fault),
        )

    given_up = store.tasks.of(campaign_id, given_up=True, limit=FAULTS_LISTED)
    return [fault(each) for each in given_up if each.artwork_id in rows]


def provider_errors(store: Store, campaign_id: str) -> dict[str, str]:
    """One failure's message for each contestant. It may name an address, so it is no part of the report."""
    failed = {
        each.contestant: each.id for each in store.rows.of_contest(campaign_id) if each.phase == "provider"
    }
    errors = {name: store.artworks.get(artwork_id).error for name, artwork_id in failed.items()}
    return {name: error.message for name, error in errors.items() if error}


def contestant_report(contestant: Contestant, rows: Sequence[Row]) -> ContestantReport:
    fair_ones = fair(rows)
    return ContestantReport(
        **contestant_tally(contestant.slot, contestant.name, rows),
        ok_share=_share(fair_ones, lambda each: each.drew),
        animates_share=_share(fair_ones, lambda each: each.drew and each.animates),
        metrics={name: spread(getattr(each.metrics, name, None) for each in fair_ones) for name in METRICS},
        seconds=spread(each.seconds for each in fair_ones),
        completion_tokens=spread(each.completion_tokens for each in fair_ones),
        total_completion_tokens=known_sum(each.completion_tokens for each in rows),
    )


def _share(rows: Sequence[Row], hit: Callable[[Row], bool | None]) -> Share | None:
    if not rows:
        return None
    totals = Counter(each.subject for each in rows)
    hits = Counter(each.subject for each in rows if hit(each))
    low, high = share_interval([hits[subject] for subject in totals], list(totals.values()))
    return Share(share=hits.total() / len(rows), low=low, high=high)
