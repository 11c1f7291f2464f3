"""What ratings rest on: stored artworks, the matches between them, and the verdicts on those."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import combinations
from typing import Self

from bloom_arena.contests.bracket import draw
from bloom_arena.errors import InputError, did_you_mean
from bloom_arena.records import Row, Vote, VoteKind, Winner
from bloom_arena.reports.rated import rated
from bloom_arena.reports.tally import fair
from bloom_arena.store import Store
from bloom_arena.store.verdicts import VerdictRow


class Evidence:
    def __init__(
        self, store: Store, rows: Sequence[Row], brackets: Collection[str] = (), reader: str | None = None
    ) -> None:
        """`brackets` are the ids of those among the rows' briefs. `reader` is the voter who will see it."""
        self.rows = {each.id: each for each in rows}
        self.blind = store.ballots.blind_briefs(reader) if reader else set()
        """The duels that others have voted on, and whose sides the reader must not learn yet."""
        self.verdicts = [each for each in store.verdicts.rows() if {each.a, each.b} <= self.rows.keys()]
        self._draws = {brief_id: _met(store, brief_id) for brief_id in brackets}
        rivals = defaultdict(list)
        for row in fair(rows):
            rivals[row.brief_id].append(row)
        self.contested: list[tuple[Row, Row]] = []
        """The matches in which both drew."""
        self.forfeits: list[tuple[Row, Row]] = []
        """The winner and the loser of each."""
        self.both_failed = 0
        for a, b in (two for group in rivals.values() for two in combinations(group, 2)):
            if a.contestant != b.contestant and self._is_match(a.id, b.id):
                if a.drew and b.drew:
                    self.contested.append((a, b))
                elif a.drew or b.drew:
                    self.forfeits.append((a, b) if a.drew else (b, a))
                else:
                    self.both_failed += 1

    @classmethod
    def stored(cls, store: Store, reader: str | None = None) -> Self:
        """All that may be credited to a model."""
        return cls(store, rated(store), store.briefs.brackets(), reader)

    def said(self, judge: str | None, named: bool = False) -> list[VerdictRow]:
        """One judge's verdicts, or people's blind votes, or with `named` all their votes."""
        if judge and named:
            raise InputError("A judge's verdicts and people's votes are ranked apart. Choose one.")
        if judge:
            return by_judge(self.verdicts).get(judge, [])
        return [each for each in self.verdicts if each.source in ("blind", "named")[: 1 + named]]

    def is_forfeit(self, verdict: VerdictRow) -> bool:
        """A vote may come before the measurement that shows a sketch to crash or to be blank."""
        return self.rows[verdict.a].forfeits or self.rows[verdict.b].forfeits

    def votes(self, judge: str | None, named: bool = False) -> list[Vote]:
        """All that the ranking needs: the verdicts, the forfeits, and what those are weighed against."""
        said = [each for each in self.said(judge, named) if not self.is_forfeit(each)]
        on_match = Counter(_key(each.a, each.b) for each in said)
        votes = [
            self._vote(
                self.rows[each.a],
                self.rows[each.b],
                each.winner,
                kind="vote" if self._is_match(each.a, each.b) else "extra-vote",
                match=key if on_match[key] > 1 else None,
            )
            for each in said
            for key in [_key(each.a, each.b)]
        ]
        forfeited = {frozenset({a.contestant, b.contestant}) for a, b in self.forfeits}
        votes += [self._vote(*two, "a", "forfeit") for two in self.forfeits]
        return votes + [
            self._vote(a, b, None, "no-vote")
            for a, b in self.contested
            if _key(a.id, b.id) not in on_match and {a.contestant, b.contestant} in forfeited
        ]

    def waiting(self, judge: str | None, named: bool = False) -> int:
        """How many matches in which both drew have no such verdict."""
        voted = {_key(each.a, each.b) for each in self.said(judge, named)}
        return sum(_key(a.id, b.id) not in voted for a, b in self.contested)

    def _vote(self, a: Row, b: Row, winner: Winner | None, kind: VoteKind, match: str | None = None) -> Vote:
        """A blind duel's sides are in the order of their names, since its ballots have the stored order."""
        if a.brief_id in self.blind and a.contestant > b.contestant:
            a, b, winner = b, a, "b" if winner == "a" else "a" if winner == "b" else winner
        return Vote(
            prompt=a.subject,
            model_a=a.contestant,
            model_b=b.contestant,
            winner=winner,
            kind=kind,
            match=match,
        )

    def _is_match(self, a: str, b: str) -> bool:
        """In a bracket only those who met play a match, be it a forfeit or not."""
        met = self._draws.get(self.rows[a].brief_id)
        return met is None or _key(a, b) in met


def judge_named(verdicts: Sequence[VerdictRow], wanted: str) -> str:
    """A slot is enough, if it has judged with one set of settings alone."""
    slots = judge_slots(verdicts)
    names = [wanted] if wanted in slots else sorted(name for name, slot in slots.items() if slot == wanted)
    if len(names) > 1:
        raise InputError(f"{wanted} has judged with several settings. Name one of: {' or '.join(names)}.")
    if not names:
        raise InputError(
            f"{wanted} has judged no match.{did_you_mean(wanted, slots)} `bloom judge` asks it to."
        )
    return names[0]


def by_judge(verdicts: Sequence[VerdictRow]) -> dict[str, list[VerdictRow]]:
    """Asking a judge again is no second opinion, so only its last verdict on a match counts."""
    latest: defaultdict[str, dict[str, VerdictRow]] = defaultdict(dict)
    for verdict in verdicts:
        if verdict.judge:
            latest[verdict.judge][_key(verdict.a, verdict.b)] = verdict
    return {judge: list(latest[judge].values()) for judge in sorted(latest)}


def judge_slots(verdicts: Sequence[VerdictRow]) -> dict[str, str]:
    """By each judge's name."""
    return {each.judge: each.judge_model or each.judge for each in verdicts if each.judge}


def _met(store: Store, bracket_id: str) -> set[str]:
    brief = store.briefs.get(bracket_id)
    return {
        _key(brief.artworks[match.a].id, brief.artworks[match.b].id)
        for match in draw(brief, store.verdicts.on(bracket_id))
        if match.a is not None and match.b is not None
    }


def _key(a: str, b: str) -> str:
    return f"{a}-{b}" if a < b else f"{b}-{a}"
