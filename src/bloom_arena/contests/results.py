"""A stored duel or bracket, with all that follows from its artworks and verdicts."""

from collections.abc import Iterator, Sequence
from typing import Self

from bloom_arena.contests import bracket
from bloom_arena.records import Artwork, Brief, Match, Record, Verdict, same_model
from bloom_arena.store import Store
from bloom_arena.verdicts.blindness import blind_artworks
from bloom_arena.verdicts.judge import is_contestant


class ChainStep(Record):
    """A duel in a chain of follow-ups."""

    id: str
    asked: str
    """The subject of the first, and the instruction of any other."""


class Result(Brief):
    steps: list[ChainStep]
    """The first duel and all its follow-ups, or else this brief alone."""
    followed: list[Artwork]
    """Every turn of the steps before this one."""
    verdicts: list[Verdict]
    contestant_judges: list[str]
    """The judges in `verdicts` that also painted here."""
    matches: list[Match]
    """A bracket's, round by round."""
    champion: int | None
    """A place in `artworks`."""

    def turns_of(self, artwork: Artwork) -> list[Artwork]:
        """From its contestant's first turn to that one."""
        before = {each.id: each for each in self.followed + self.earlier}
        return [*self.turns_of(before[artwork.parent]), artwork] if artwork.parent in before else [artwork]

    def shown(self, busy: bool = False) -> Self:
        """As people may see it, which while it is blind is without anything that tells who painted what."""
        if not self.blind:
            return self
        artworks = blind_artworks(self, busy)
        hidden = {
            "artworks": artworks,
            "earlier": [],
            "followed": [],
            "warnings": [],
            "matches": self.matches if artworks else [],
        }
        return self.model_copy(update=hidden)


def load(store: Store, brief_id: str) -> Result:
    brief, verdicts = store.briefs.get(brief_id), store.verdicts.on(brief_id)
    brief.warnings = [f"{each.contestant}: {warning}" for each in brief.artworks for warning in each.warnings]
    brief.warnings += same_model(_served(brief.artworks))
    matches = bracket.draw(brief, verdicts) if brief.kind == "bracket" else []
    slots = [each.model for each in brief.artworks]
    judges = {each.judge: each.judge_model for each in verdicts if each.judge}
    chain = store.briefs.chain(brief_id)
    before = (store.briefs.get(each.id) for each in chain if len(each.instructions) < len(brief.instructions))
    return Result(
        **dict(brief),
        steps=[ChainStep(id=each.id, asked=[each.subject, *each.instructions][-1]) for each in chain],
        followed=[artwork for each in before for artwork in each.earlier + each.artworks],
        verdicts=verdicts,
        contestant_judges=sorted(name for name, slot in judges.items() if is_contestant(slot or name, slots)),
        matches=matches,
        champion=bracket.champion(brief, matches) if matches else None,
    )


def _served(artworks: Sequence[Artwork]) -> Iterator[tuple[str, str]]:
    # A server that gives no digest is compared by the name of what it served.
    by_name = {each.served_model for each in artworks if not (each.weights and each.weights.digest)} - {None}
    for artwork in artworks:
        if artwork.weights and artwork.weights.digest and artwork.served_model not in by_name:
            yield artwork.model, artwork.weights.identity
        elif artwork.served_model:
            yield artwork.model, artwork.served_model
