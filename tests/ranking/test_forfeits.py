"""Forfeits and crowds in the fit. `python -m benchmarks forfeits` has the long simulations."""

import numpy as np
import pytest
from scipy import stats

from benchmarks.forfeits import EQUALS, VOTING, Contest, win_rate, winners
from bloom_arena.ranking import rank
from bloom_arena.records import Vote


def rows(count, winner, kind="vote", start=0, a="x", b="y", **more):
    """One on each of `count` subjects."""
    return [
        Vote(prompt=f"{start + subject}", model_a=a, model_b=b, winner=winner, kind=kind, **more)
        for subject in range(count)
    ]


def ratings(votes):
    return {each.model: each.rating for each in rank(votes).ratings}


@pytest.mark.parametrize("voting", VOTING)
def test_a_model_that_crashes_on_two_thirds_and_wins_every_vote_wins_a_third(voting):
    contest = Contest(200, (2 / 3, 0), 1, *VOTING[voting])
    assert contest.truth == pytest.approx(1 / 3)
    assert win_rate(contest.gaps(12)) == pytest.approx(1 / 3, abs=0.025)


@pytest.mark.parametrize(("subjects", "voted", "voters"), [(30, 0.1, 1), (20, 1, 1), (4, 1, 30)])
@pytest.mark.slow
def test_false_winners_stay_under_5_in_100(subjects, voted, voters):
    contests = [Contest(subjects, *each, voted, voters) for each in EQUALS]
    assert [each.truth for each in contests] == pytest.approx([0.5] * 4)
    assert winners([gap for each in contests for gap in each.gaps(40)]) <= 0.05


def test_forfeits_are_scaled_to_the_share_of_matches_with_a_vote():
    votes = rows(2, "a") + rows(1, "both-bad", start=2) + rows(6, None, "no-vote", 3)
    assert ratings(votes + rows(15, "b", "forfeit", 9)) == ratings(rows(2, "a") + rows(5, "b"))


def test_the_weights_are_computed_again_for_each_subject_left_out():
    votes = [
        each
        for subject, (wins, waiting, lost) in enumerate([(40, 0, 5), (2, 90, 5), (10, 10, 80), (25, 30, 0)])
        for count, winner, kind in [(wins, "a", "vote"), (waiting, None, "no-vote"), (lost, "b", "forfeit")]
        for each in rows(1, winner, kind, subject) * count
    ]
    refits = np.array([ratings([each for each in votes if each.prompt != out])["x"] for out in "0123"])
    (x,) = (each for each in rank(votes).ratings if each.model == "x")
    assert x.high - x.rating == pytest.approx(stats.t.ppf(0.975, 3) * np.sqrt(3 * refits.var()), abs=0.05)


@pytest.mark.parametrize(("forfeits", "verdict"), [(95, "a"), (50, "undecided")])
@pytest.mark.parametrize("winner", ["a", "b", "both-bad"])
def test_one_vote_settles_it_where_nearly_all_of_100_matches_are_forfeits(forfeits, verdict, winner):
    votes = rows(1, winner) + rows(forfeits, "a", "forfeit", 1)
    votes += rows(99 - forfeits, None, "no-vote", 1 + forfeits)
    assert rank(votes, [("x", "y")]).comparisons[0].verdict == verdict


def test_a_pair_that_never_both_drew_is_rated_by_its_forfeits():
    ranking = rank(rows(12, "a", "forfeit"))
    assert ratings(rows(12, "a", "forfeit")) == ratings(rows(12, "a"))
    assert [(each.votes, each.forfeits_won, each.forfeits_lost) for each in ranking.ratings] == [
        (0, 12, 0),
        (0, 0, 12),
    ]
    assert ranking.summary[0].startswith("x is better than y: 12 by forfeit to 0 (")


def test_a_pair_with_matches_and_no_vote_is_unknown():
    unknown = rows(14, "b", "forfeit") + rows(7, None, "no-vote", 14)
    ranking = rank(unknown)
    assert ranking.ratings == []
    assert "x against y is unknown. Both drew a picture in 7 matches, and" in ranking.summary[1]
    others = rows(5, "a", b="z") + rows(3, "b", a="y", b="z")
    assert ratings(unknown + others) == ratings(others)


def test_a_vote_on_two_that_never_met_stands_for_the_matches_that_were_played():
    played = rows(2, None, "no-vote") + rows(4, "b", "forfeit", 2)
    assert ratings(played + rows(1, "a", "extra-vote")) == ratings(rows(1, "a") + rows(2, "b"))


def test_forty_votes_on_one_match_weigh_as_one():
    room, alone = rows(1, "a", match="final") * 40, rows(9, "b", start=1)
    crowded, single = (
        [each.model_dump(exclude={"votes"}) for each in rank(votes + alone).ratings]
        for votes in (room, rows(1, "a"))
    )
    assert crowded == single
    assert rank(room).ratings[0].low is None
    split = rows(1, "a", match="final") * 30 + rows(1, "b", match="final") * 30
    assert ratings(split + alone) == ratings(rows(1, "tie") + alone)
