"""What a leaderboard and a campaign's report say beside the ranking: failures, omissions and money."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from bloom_arena.ranking import Gap
from bloom_arena.ranking.sentences import TOLD
from bloom_arena.records import OUTCOMES, Cost, Row, counted, listed, same_model, total_cost
from bloom_arena.reports import repairs
from bloom_arena.reports.evidence import Evidence
from bloom_arena.reports.tally import ContestantTally, OtherCost, by_contestant, fair


def failures(rows: Iterable[Row]) -> Iterator[str]:
    """Those that fail most often come first."""
    painted = by_contestant(fair(list(rows)))
    failed = {name: [each for each in own if each.forfeits] for name, own in painted.items()}
    worst = sorted(
        filter(failed.get, failed), key=lambda name: (-len(failed[name]) / len(painted[name]), name)
    )
    parts = [
        f"{name} on {len(failed[name]):,} of {counted(len(painted[name]), 'artwork')} ({_why(failed[name])})"
        for name in worst[: TOLD // 2]
    ]
    if rest := len(worst) - len(parts):
        parts.append(counted(rest, "other model"))
    if parts:
        yield f"Failed to draw a picture: {listed(parts)}."


def repaired(models: Iterable[ContestantTally]) -> Iterator[str]:
    return repairs.sentences({each.contestant: each.repairs for each in models})


def served_alike(models: Iterable[ContestantTally]) -> list[str]:
    told = ((each.model, weights) for each in models for weights in each.weights)
    return same_model((slot, weights.identity) for slot, weights in told if weights.digest or weights.edition)


def left_out(evidence: Evidence) -> Iterator[str]:
    """Whoever gave the verdicts."""
    if void := [each for each in evidence.rows.values() if each.void]:
        yield f"Void artworks are no loss for a model, and are left out: {len(void):,} ({_why(void)})."
    if evidence.both_failed:
        yield f"Matches in which neither drew a picture are left out: {evidence.both_failed:,}."


def spending(rows: Sequence[Row], others: Sequence[OtherCost]) -> Iterator[str]:
    whole = Cost(**total_cost([*rows, *others]))
    parts = {
        "cut-off and failed calls": total_cost([(each.tries or [each])[-1] for each in rows if each.void]),
        "judging": total_cost([each for each in others if each.judge]),
    }
    shares = [f"{Cost(**each).cost_text} on {what}" for what, each in parts.items() if each["cost"]]
    if whole.cost:
        yield f"Spent in all: {whole.cost_text}." + f" That includes {listed(shares)}." * bool(shares)


def check_failures(boards: Sequence[Sequence[Gap]], models: Iterable[ContestantTally]) -> list[str]:
    """Each board has the same comparisons, from one source of verdicts. One that can compare is enough."""
    found = []
    for gaps in zip(*boards, strict=True):
        a, b = gaps[0].a, gaps[0].b
        if any(each.verdict == "a" for each in gaps):
            found.append(f"{b} is worse than {a}.")
        elif all(each.difference is None for each in gaps):
            found.append(f"{b} can't be compared with {a} until a person or a judge has decided a match.")
    void = [each.contestant for each in models if each.too_void]
    return found + [f"Over a tenth of the artworks by {name} are void." for name in void]


def _why(rows: Iterable[Row]) -> str:
    reasons = Counter(OUTCOMES[each.outcome].label for each in rows)
    ordered = sorted(reasons.items(), key=lambda each: (-each[1], each[0]))
    return ", ".join(f"{label.lower()}: {count:,}" for label, count in ordered)
