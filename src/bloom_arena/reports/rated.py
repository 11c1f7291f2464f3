"""The artworks on the leaderboard, and the name under which each is rated.

Between two contests, a name can come to stand for other weights. The newest weights then keep the name, so
that a script's check is about them, and earlier ones are rated apart.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from bloom_arena.records import Row, Weights
from bloom_arena.store import Store
from bloom_arena.store.rows import PAGE

EARLIER = " (earlier weights: "


def rated(store: Store) -> list[Row]:
    return list(_apart_by_weights(store.rows.credited()))


def rated_as(store: Store, name: str, voter: str, offset: int = 0) -> list[Row]:
    """One page of them, without those that are still blind to the voter."""
    rows = _apart_by_weights(store.rows.credited(name.partition(EARLIER)[0]))
    blind = store.ballots.blind_briefs(voter)
    return [each for each in rows if each.contestant == name and each.brief_id not in blind][offset:][:PAGE]


def _apart_by_weights(newest_first: Sequence[Row]) -> Iterator[Row]:
    """An artwork whose weights are unknown goes with the next newer one of its contestant."""
    found: defaultdict[str, list[Weights]] = defaultdict(list)
    names: dict[str, str] = {}
    for row in newest_first:
        # A failed call may name the weights of a gateway's fallback.
        if row.weights and row.weights.identity and row.phase != "provider":
            known = found[row.contestant]
            same = next((each for each in known if not each.differ_from(row.weights)), row.weights)
            if same is row.weights:
                known.append(same)
            names[row.contestant] = row.contestant + f"{EARLIER}{same.identity})" * (same is not known[0])
        name = names.get(row.contestant, row.contestant)
        yield row if name == row.contestant else row.model_copy(update={"contestant": name})
