"""Which weights answered, as far as their server tells."""

import re
from collections import defaultdict
from collections.abc import Iterable

from pydantic import Field, computed_field

from bloom_arena.records.base import Record

MAX_WEIGHTS_TEXT = 100  # characters in each field
SHORT_DIGEST = 12  # characters, as `ollama list` prints them


class Weights(Record):
    quantisation: str | None = Field(default=None, max_length=MAX_WEIGHTS_TEXT)
    digest: str | None = Field(default=None, max_length=MAX_WEIGHTS_TEXT)
    """Ollama's hash of the model with its template and parameters, or Bloom's of a built-in model's file."""
    edition: str | None = Field(default=None, max_length=MAX_WEIGHTS_TEXT)
    """The file, the loaded model or the dated snapshot that the slot stood for."""
    size: int | None = Field(default=None, ge=1)
    """Bytes, from a server that gives no digest."""
    context: int | None = Field(default=None, ge=1)
    """The tokens that the model was loaded with."""
    host: str | None = Field(default=None, max_length=MAX_WEIGHTS_TEXT)
    """Whom a gateway passed the call to."""

    @computed_field
    @property
    def text(self) -> str:
        """What is shown beside the contestant's name."""
        context = self.context and f"{self.context:,} context"
        return _joined(self.quantisation, self._mark, context, self.host and f"via {self.host}")

    @property
    def identity(self) -> str:
        """All that `differ_from` compares, as people read it."""
        return _joined(self.quantisation, self._mark, self.size and f"{self.size:,} bytes")

    def differ_from(self, other: "Weights") -> bool:
        """Another context or host is still the same model, and what one side doesn't tell proves nothing."""
        compared = ["digest"] if self.digest and other.digest else ["quantisation", "edition", "size"]
        pairs = ((getattr(self, name), getattr(other, name)) for name in compared)
        return any(mine and theirs and mine != theirs for mine, theirs in pairs)

    @property
    def _mark(self) -> str | None:
        return self.digest[:SHORT_DIGEST] if self.digest else self.edition


def distinct_weights(found: Iterable[Weights | None]) -> list[Weights]:
    return [each for _, each in sorted({each.model_dump_json(): each for each in found if each}.items())]


def same_model(served: Iterable[tuple[str, str]]) -> list[str]:
    """Warnings about slots that got one model. It takes each slot with what answered for it."""
    slots: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for slot, model in served:
        # Functions with the same source can still call different models.
        if not slot.startswith("function/"):
            # LM Studio numbers a second instance of a model.
            slots[re.sub(r":\d{1,2}(?= ·|$)", "", model)][slot] = None
    return [
        f"{' and '.join(names)} were served by the same model, {model}. "
        "Check the names, and what each server has loaded."
        for model, names in slots.items()
        if len(names) > 1
    ]


def _joined(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)
