"""A ranking in words."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import NormalDist

from bloom_arena.ranking.fit import ELO
from bloom_arena.ranking.intervals import Z
from bloom_arena.ranking.tables import Gap, Pair
from bloom_arena.ranking.weights import unknown_pairs
from bloom_arena.records import Vote, counted, listed

POWER = NormalDist().inv_cdf(0.8)
MIN_VOTES = 5  # votes; fewer can't show a gap of any size
MIN_GAP = 5  # rating points; a smaller gap counts as equal
ROUND_GAP = 100  # rating points; the gap to look for where none is seen
TOLD = 10  # models; more would bury the table under its sentences


def votes_needed(gap: float, margin: float | None) -> int:
    """About how many more would show a true gap four times in five. Both arguments are in rating points."""
    probability = 1 / (1 + math.exp(-gap / ELO))
    deviation = math.sqrt(probability * (1 - probability))
    needed = ((Z / 2 + POWER * deviation) / (probability - 0.5)) ** 2
    # The votes so far are worth as many independent ones as would give the same margin.
    effective = (Z * ELO / (margin * deviation)) ** 2 if margin else 0
    return int(float(f"{math.ceil(max(needed - effective, MIN_VOTES)):.2g}"))


class Sentences:
    def __init__(self, pairs: Sequence[Pair], noun: str) -> None:
        """`noun` is what to call a vote."""
        self._pairs, self._noun = {(each.a, each.b): each for each in pairs}, noun

    def compared(self, gap: Gap) -> str:
        if gap.difference is None:
            return f"{gap.a} and {gap.b} can't be compared, since no {self._noun} links them."
        # A pair has the higher on the board first, which also settles the order of two equals.
        turned = gap.difference > 0 or (gap.b, gap.a) in self._pairs
        a, b = (gap.b, gap.a) if turned else (gap.a, gap.b)
        lead, pair = abs(gap.difference), self._pairs.get((a, b))
        margin = None if gap.high is None else gap.high - gap.difference
        if gap.verdict == "undecided" or margin is None:
            return self._undecided(a, b, lead, margin, pair)
        interval = f"95% interval {lead - margin:.0f} to {lead + margin:.0f}"
        return f"{a} is better than {b}{self._grounds(pair)} ({lead:.0f} points ahead; {interval})."

    def also_better(self, gaps: Sequence[Gap]) -> Iterator[str]:
        if gaps:
            yield f"{gaps[0].a} is also better than {listed([each.b for each in gaps])}, with 95% confidence."

    def unrated(self, model: str) -> str:
        return f'{model} has no rating: every {self._noun} said "both bad".'

    def on_the_whole(self, any_ratings: bool, against_itself: int, groups: int) -> list[str]:
        nouns = f"{self._noun}s"
        itself = f"{nouns.capitalize()} between a model and itself are left out: {against_itself:,}."
        apart = f"No {nouns} link these {groups} groups of models. Compare ratings only within a group."
        return [
            *[f"There are no {nouns} between two different models yet."] * (not any_ratings),
            *[itself] * bool(against_itself),
            *[apart] * (groups > 1),
        ]

    def unknown(self, votes: Sequence[Vote]) -> Iterator[str]:
        """On the forfeits that have nothing to be weighed against."""
        waiting = unknown_pairs(votes)
        forfeits = Counter(vote.models for vote in votes if vote.kind == "forfeit" and vote.models in waiting)
        if len(forfeits) > 3:
            yield (
                f"{forfeits.total():,} forfeits are left out until each of their {len(forfeits):,} pairs of "
                f"models has a {self._noun} on a match in which both drew a picture."
            )
            return
        for (a, b), count in sorted(forfeits.items()):
            yield (
                f"{a} against {b} is unknown. Both drew a picture in "
                f"{counted(waiting[a, b], 'match', 'matches')}, and the first {self._noun} on such a match "
                f"brings their {counted(count, 'forfeit')} into the ratings."
            )

    def cautions(self, rated: int) -> Iterator[str]:
        if bad := sum(each.both_bad for each in self._pairs.values()):
            yield f'{self._noun.capitalize()}s of "both bad" name no winner, and are left out: {bad:,}.'
        if rated > TOLD:
            yield (f"These sentences cover the first {TOLD} of {rated:,} models.")

    def _grounds(self, pair: Pair | None) -> str:
        if pair and (pair.wins > pair.losses or pair.forfeits_won > pair.forfeits_lost):
            return f": {self._score(pair)}"
        return ", going by their results against others"

    def _score(self, pair: Pair) -> str:
        parts = [
            f"{counted(pair.wins, self._noun)} to {pair.losses:,}" * bool(pair.wins or pair.losses),
            counted(pair.ties, "tie") * bool(pair.ties),
            f"{pair.forfeits_won:,} by forfeit to {pair.forfeits_lost:,}" * _has_forfeits(pair),
        ]
        return listed([each for each in parts if each])

    def _undecided(self, a: str, b: str, lead: float, margin: float | None, pair: Pair | None) -> str:
        said = f"{a} and {b} can't be told apart yet"
        if pair and _has_forfeits(pair):  # They may be why the one with more votes is not ahead.
            said += f" ({self._score(pair)})"
        if margin is None:
            said += ", because one subject is too few to judge a model by"
        nouns = f"{self._noun}s" + " or forfeits" * _has_forfeits(pair)
        narrow = margin is not None and margin < ROUND_GAP
        # Within a wide interval a slight lead is noise, and the votes to confirm it would be no advice.
        if lead >= (MIN_GAP if narrow else ROUND_GAP / 4):
            return (
                f"{said}. If their gap of {lead:.0f} points is real, you need about "
                f"{votes_needed(lead, margin):,} more {nouns} between them, on new subjects, to confirm it."
            )
        if narrow:
            return f"{said}. They are about equal. Any difference would take thousands more {nouns} to show."
        return (
            f"{said}. {'They are about equal so far' if pair else f'No {self._noun} compares them'}. "
            f"About {votes_needed(ROUND_GAP, margin):,} more {nouns} between them, on new subjects, "
            f"would show a gap of {ROUND_GAP} points, if there is one."
        )


def _has_forfeits(pair: Pair | None) -> bool:
    return bool(pair and (pair.forfeits_won or pair.forfeits_lost))
