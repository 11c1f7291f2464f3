"""Many artworks at a glance. Each listing is one or two queries that leave the records unread."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from datetime import UTC

from sqlalchemy import ColumnElement, exists, func, select

from bloom_arena.records import (
    DREW,
    VOID,
    Artwork,
    Entry,
    Kind,
    Outcome,
    Row,
    WaitsFor,
    known_sum,
    total_cost,
)
from bloom_arena.store.attempts import COST, FOR_PAINTING
from bloom_arena.store.database import Database
from bloom_arena.store.tables import (
    CONTESTANT_PLACE,
    FIRST_OF_CHAIN,
    artworks,
    attempts,
    briefs,
    records,
    shown,
)

PAGE = 24

TAKES_VOTES = (briefs.c.kind != "example") & briefs.c.challenge.is_(None)
# What may be credited to a model: no example, no challenge, and nothing that still waits for a blind vote.
CREDITED = TAKES_VOTES & ~briefs.c.blind
LAST_TRY = ~artworks.c.replaced
NEWEST_FIRST = (briefs.c.created.desc(), briefs.c.id)


def shown_to(voter: str) -> ColumnElement[bool]:
    return FIRST_OF_CHAIN.in_(select(shown.c.brief_id).filter_by(voter=voter))


def blind_to(voter: str) -> ColumnElement[bool]:
    """Whether a brief hides its names from that voter.

    A blind duel that takes votes stays blind for each voter until they themselves are shown its names.
    """
    side, step = artworks.alias(), briefs.alias()
    in_chain = (step.c.id == FIRST_OF_CHAIN) | (step.c.chain == FIRST_OF_CHAIN)
    being_followed = step.c.chain.is_not(None) & side.c.outcome.in_(["pending", "unmeasured"])
    no_picture = ~side.c.replaced & side.c.outcome.not_in(DREW) & ~being_followed
    takes_votes = ~exists().where(in_chain, side.c.brief_id == step.c.id, no_picture)
    return briefs.c.blind | (
        briefs.c.started_blind & (briefs.c.kind == "duel") & takes_votes & ~shown_to(voter)
    )


class Rows:
    def __init__(self, database: Database) -> None:
        self._database = database

    def history(
        self, kinds: Sequence[Kind], offset: int = 0, limit: int = PAGE, voter: str | None = None
    ) -> list[Entry]:
        query = select(briefs.c.id).where(briefs.c.kind.in_(kinds)).order_by(*NEWEST_FIRST)
        return self._entries(briefs.c.id.in_(query.offset(offset).limit(limit).correlate(None)), voter)

    def entries(self, brief_ids: Sequence[str], voter: str) -> list[Entry]:
        return self._entries(briefs.c.id.in_(brief_ids), voter)

    def _entries(self, where: ColumnElement[bool], voter: str | None) -> list[Entry]:
        """Newest first. With a voter, the duels that are still blind to them are listed as blind too."""
        blind = blind_to(voter).label("blind") if voter else briefs.c.blind
        query = select(*briefs.c["id", "kind", "created", "subject", "chain", "instructions"], blind)
        found = self._database.read(query.where(where).order_by(*NEWEST_FIRST))
        rows = defaultdict(list)
        for row in self.of_briefs([each.id for each in found if not each.blind]):
            rows[row.brief_id].append(row)
        waits_for = self._waiting([each.id for each in found if each.blind])
        return [
            Entry(
                **each._asdict() | {"created": each.created.replace(tzinfo=UTC)},
                waits_for=waits_for.get(each.id),
                artworks=rows[each.id],
            )
            for each in found
        ]

    def _waiting(self, blind_ids: Sequence[str]) -> dict[str, WaitsFor]:
        """Only the record of a missing artwork says whether its bracket went on without it."""
        query = select(artworks.c.brief_id, records.c.record).join(records)
        query = query.where(artworks.c.brief_id.in_(blind_ids))
        waits_for: dict[str, WaitsFor] = dict.fromkeys(blind_ids, "vote")
        for row in self._database.read(
            query.where(artworks.c.outcome.in_([*VOID, "pending", "interrupted"]))
        ):
            artwork = Artwork.model_validate_json(row.record)
            if not artwork.withdrawn and waits_for[row.brief_id] != "retry":
                waits_for[row.brief_id] = "retry" if artwork.void else "artworks"
        return waits_for

    def of_briefs(self, brief_ids: Sequence[str], listed: bool = False) -> list[Row]:
        """With `listed`, only those that their campaign doesn't leave out."""
        where = briefs.c.id.in_(brief_ids) & LAST_TRY
        return self._read(where & artworks.c.listed if listed else where)

    def of_contest(self, contest_id: str, listed: bool = True) -> list[Row]:
        """Those that it lists, or else those that it leaves out."""
        return self._read((briefs.c.contest_id == contest_id) & (artworks.c.listed == listed) & LAST_TRY)

    def credited(self, contestant: str | None = None) -> list[Row]:
        where = CREDITED & artworks.c.rated
        return self._read(where if contestant is None else where & (artworks.c.contestant == contestant))

    def unrated(self) -> list[Row]:
        """The other tries of the same briefs, each with its own figures."""
        return self._own(CREDITED & ~artworks.c.rated)

    def outcomes(self, contest_id: str) -> Counter[Outcome]:
        """How many of the artworks that it lists have each outcome."""
        query = select(artworks.c.outcome, func.count()).join(briefs).group_by(artworks.c.outcome)
        query = query.where(briefs.c.contest_id == contest_id, artworks.c.listed, LAST_TRY)
        return Counter({row[0]: row[1] for row in self._database.read(query)})

    def never_reasoned(self) -> list[str]:
        """Slots that were free to think, and never showed any thinking."""
        query = select(artworks.c.model, artworks.c.reasoned).where(artworks.c.reasoned.is_not(None))
        rows = self._database.read(query.distinct())
        return sorted({row.model for row in rows} - {row.model for row in rows if row.reasoned})

    def _read(self, where: ColumnElement[bool]) -> list[Row]:
        """The newest brief first, and each brief's artworks in their order."""
        rows = self._own(where)
        if not any(each.repair for each in rows):
            return rows
        repaired = select(briefs.c.id).join_from(briefs, artworks).where(where, artworks.c.repair > 0)
        in_briefs = briefs.c.id.in_(repaired.correlate(None))
        earlier = {each.id: each for each in self._own(in_briefs & artworks.c.replaced)}
        return [_with_tries(each, earlier) if each.repair else each for each in rows]

    def _own(self, where: ColumnElement[bool]) -> list[Row]:
        own = artworks.c["id", "brief_id", "model", "contestant", "outcome", "animates", "seconds", "metrics"]
        tokens = func.sum(attempts.c.completion_tokens).label("completion_tokens")
        more = (
            *artworks.c["weights", "caveat", "challenge_version", "passed", "turn", "parent", "repair"],
            *briefs.c["subject", "challenge"],
        )
        query = select(*own, *more, tokens, *COST).join_from(artworks, briefs)
        query = query.outerjoin(attempts, FOR_PAINTING).where(where).group_by(artworks.c.id, briefs.c.id)
        query = query.order_by(*NEWEST_FIRST, CONTESTANT_PLACE)
        return [Row(**row._asdict()) for row in self._database.read(query)]


def _with_tries(last: Row, earlier: Mapping[str, Row]) -> Row:
    tries = [last]
    while tries[0].repair and (parent := earlier.get(tries[0].parent or "")):
        tries.insert(0, parent)

    def whole(field: str) -> object:
        """A sum without one of its answers would flatter the contestant."""
        answered = (each for each in tries if each.drew or each.forfeits)
        missing = any(getattr(each, field) is None for each in answered)
        return None if missing else known_sum(getattr(each, field) for each in tries)

    sums = {field: whole(field) for field in ("seconds", "completion_tokens")}
    return last.model_copy(update={"tries": tries, **sums, **total_cost(tries)})
