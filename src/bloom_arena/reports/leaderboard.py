"""The leaderboard: ratings from one source of verdicts, and beside them what each model and judge did."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from pydantic import computed_field

from bloom_arena.errors import InputError, did_you_mean
from bloom_arena.ranking import Ranking, rank
from bloom_arena.records import Row, Vote, all_tries, counted, short_names, total_cost
from bloom_arena.reports import findings
from bloom_arena.reports.evidence import Evidence, judge_named
from bloom_arena.reports.judges import JudgeRecord, judge_records
from bloom_arena.reports.plots import Plot, plots
from bloom_arena.reports.tally import ContestantTally, OtherCost, by_contestant, contestant_tally
from bloom_arena.settings import Settings
from bloom_arena.store import Store
from bloom_arena.verdicts.votes_file import read_votes
from bloom_arena.work.roster import Roster

Two = tuple[str, str]


class ContestantRecord(ContestantTally):
    forfeits: int
    """Matches in which it failed or was blank, and the other drew."""
    forfeit_wins: int
    median_cost: float | None
    """Of the calls whose whole cost is known, cut-off ones included."""


class Board(Ranking):
    judge: str | None = None
    """The model whose verdicts gave the ratings. None means people's votes."""
    plots: list[Plot] = []


class Leaderboard(Board):
    models: list[ContestantRecord] = []
    judges: list[JudgeRecord] = []
    other_costs: list[OtherCost] = []
    """What each judge cost."""

    @computed_field
    @property
    def short_names(self) -> dict[str, str]:
        return short_names(
            [*(each.model for each in self.ratings), *(each.contestant for each in self.models)]
        )

    @property
    def check_failures(self) -> list[str]:
        """Why `--check` fails for the two that were compared. It passes when there are none."""
        names = {name for each in self.comparisons for name in (each.a, each.b)}
        return findings.check_failures([self.comparisons], (m for m in self.models if m.contestant in names))


def chosen(
    settings: Settings, file: Path | None, judge: str | None, named: bool, compare: Two | None = None
) -> Leaderboard:
    """The leaderboard of a votes file, or else of the store."""
    if file is None:
        store = Store(settings)
        Roster(store, settings).free_the_dead()
        return leaderboard(store, judge, named, compare)
    if judge or named:
        raise InputError(
            "All the rows of a votes file are ranked, so you can't also choose a judge or named votes."
        )
    read = read_votes(file)
    return Leaderboard(**dict(rank(read, _known(compare, {name for each in read for name in each.models}))))


def leaderboard(
    store: Store,
    judge: str | None = None,
    named: bool = False,
    compare: Two | None = None,
    reader: str | None = None,
) -> Leaderboard:
    """Rates by people's blind votes, with `named` by their other votes too, or by one judge's verdicts."""
    evidence = Evidence.stored(store, reader)
    rows, models = list(evidence.rows.values()), _contestants(evidence)
    judge = judge and judge_named(evidence.verdicts, judge)
    made = board(evidence, models, judge, named, _known(compare, {each.contestant for each in models}))
    costs = judge_costs(store)
    made.summary += [*findings.failures(rows), *findings.repaired(models), *findings.left_out(evidence)]
    if blind := store.briefs.count_blind():
        made.summary.append(f"Duels and brackets whose names are still hidden are left out: {blind:,}.")
    made.summary += findings.spending(rows, [*costs, _assisted(store, rows)])
    return Leaderboard(**dict(made), models=models, judges=judge_records(evidence, models), other_costs=costs)


def board(
    evidence: Evidence, models: Sequence[ContestantTally], judge: str | None, named: bool, compare: list[Two]
) -> Board:
    """The ranking by one source of verdicts, with what it leaves out of that source."""
    noun = "verdict" if judge else "vote"
    ranking, said = rank(evidence.votes(judge, named), compare, noun), evidence.said(judge, named)
    marked = Counter(each.judge_caveat for each in said if each.judge_caveat)
    notes = [f"The judge's {caveat} ({count} of {len(said)})." for caveat, count in sorted(marked.items())]
    if not judge and (left_out := len(evidence.said(None, named=True)) - len(said)):
        notes.append(f"Votes cast with the names known are left out: {left_out:,}.")
    if overruled := sum(map(evidence.is_forfeit, said)):
        notes.append(f"{noun.capitalize()}s on a failed or blank sketch are left out: {overruled:,}.")
    ranking.notes += notes
    if waiting := evidence.waiting(judge, named):
        whose = "verdict from this judge" if judge else "vote" if named else "blind vote"
        ranking.summary.append(f"Still without a {whose}: {counted(waiting, 'match', 'matches')}.")
    ranking.summary += notes
    return Board(**dict(ranking), judge=judge, plots=plots(ranking.ratings, models))


def stored_votes(
    store: Store, judge: str | None = None, named: bool = False, reader: str | None = None
) -> list[Vote]:
    """What `leaderboard` ranks."""
    evidence = Evidence.stored(store, reader)
    return evidence.votes(judge and judge_named(evidence.verdicts, judge), named)


def judge_costs(store: Store, contest_id: str | None = None) -> list[OtherCost]:
    spent = store.attempts.spent_on_judges(contest_id)
    return [OtherCost(**dict(cost), name=name, judge=True) for name, cost in spent.items()]


def _assisted(store: Store, rated: Sequence[Row]) -> OtherCost:
    """The turns that a person's help keeps out of the ratings were paid for all the same."""
    known = {each.id for each in all_tries(rated)}
    others = [each for each in store.rows.unrated() if each.id not in known]
    return OtherCost(**total_cost(others), name="Assisted", judge=False)


def _known(compare: Two | None, names: set[str]) -> list[Two]:
    """The two as the board spells them."""
    if compare is None:
        return []
    spelled = {name.casefold(): name for name in names}
    a, b = (name if name in names else spelled.get(name.casefold(), name) for name in compare)
    for name in (a, b):
        if name not in names:
            raise InputError(
                f"{name} is not on this leaderboard.{did_you_mean(name, names)} "
                "Without --check, it lists the names."
            )
    if a == b:
        raise InputError("Give two different names: first the baseline, and then the one to check.")
    return [(a, b)]


def _contestants(evidence: Evidence) -> list[ContestantRecord]:
    won = Counter(winner.contestant for winner, _ in evidence.forfeits)
    lost = Counter(loser.contestant for _, loser in evidence.forfeits)
    records = []
    for name, own in sorted(by_contestant(evidence.rows.values()).items()):
        answered = [each for each in own if each.phase != "provider" and not each.cost_at_least]
        costs = [each.cost for each in answered if each.cost is not None]
        records.append(
            ContestantRecord(
                **contestant_tally(own[0].model, name, own),
                forfeits=lost[name],
                forfeit_wins=won[name],
                median_cost=median(costs) if costs else None,
            )
        )
    return records
