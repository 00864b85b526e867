"""The options of `sequences`."""

from datetime import timedelta
from typing import Literal, Self

from pydantic import model_validator

from sqlmine.core.options import Names, option
from sqlmine.patterns.options import ThresholdOptions

Distance = int | float | str | timedelta | None


class SequenceOptions(ThresholdOptions):
    sequence: Names = option(..., "The column, or columns, that identify a sequence.", min_length=1)
    order: str = option(..., "A number, date or timestamp. Rows that share one are one event.")
    item: str = option(..., "The item column, or a column of lists of items.")
    kind: Literal["all", "closed", "maximal"] = option(
        "all", "closed: in no longer pattern of the same count. maximal: in no frequent one."
    )
    min_length: int = option(1, "The fewest items.", ge=1)
    max_length: int | None = option(None, "The most items.", ge=1)
    min_gap: Distance = option(None, "The least step between events: a number, or like '7 days'.")
    max_gap: Distance = option(None, "The greatest step from one event of a pattern to the next.")
    max_span: Distance = option(None, "The greatest distance from its first event to its last.")
    rules: bool = option(False, "Give rules: after these events, those follow.")
    min_confidence: float = option(0.5, "With rules: the least confidence.", ge=0, le=1)
    min_lift: float = option(0.0, "With rules: the least lift.", ge=0)

    @model_validator(mode="after")
    def _agree(self) -> Self:
        if self.max_length and self.min_length > self.max_length:
            raise ValueError(f"min_length={self.min_length} is above max_length={self.max_length}")
        if not self.rules and (given := {"min_confidence", "min_lift"} & self.model_fields_set):
            raise ValueError(f"{min(given)} applies to rules, so set rules=True as well")
        return self
