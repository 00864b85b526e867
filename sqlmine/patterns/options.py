"""The options that pattern operations share."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from sqlmine.core.options import Names, Options, TableOption, Values, option

MAX_RESULTS = 20_000_000

BinCount = Annotated[int, Field(ge=0, le=1000, strict=True)]


class LayoutOptions(Options):
    basket: Names = option([], "The column, or columns, that identify a basket.")
    item: Names = option([], "The item column. Without basket: a list column, or several columns.")
    columns: Names = option([], "Each gives the item column=value, for a row or a whole basket.")
    one_hot: bool = option(
        False, "The items are the names of the columns that are true or above 0."
    )
    weight: str | None = option(None, "A column of whole numbers: how often each basket counts.")
    by: Names = option([], "Mine each group of these columns separately.")
    item_label: str | TableOption = option(
        None, "Readable names for the items: a column, or a table of item and label."
    )
    bins: BinCount | dict[str, BinCount] | None = option(
        None, "Bins for continuous columns, for all or by column: 5 unless set, and 0 for none."
    )
    max_range_support: float | None = option(
        None, "Also merge adjacent bins into every range with up to this support.", gt=0, le=1
    )
    pool_under: float | None = option(
        None, "Pool a column's values that are in less than this share of cases.", gt=0, le=1
    )
    absent: Values = option([], 'Items whose lack is an item too, written "not ITEM".')
    coding: str | Any = option(
        None, "An earlier result's model, or its file: use the same bins, ranges and pools."
    )


class ThresholdOptions(Options):
    min_support: float | None = option(
        None, "The least share of baskets. With no threshold at all: 0.01, and a count of 5."
    )
    min_count: int | None = option(None, "The least number of baskets.", ge=1)
    top_k: int | None = option(None, "Keep the k with the highest count, in each group.", ge=1)
    max_results: int = option(MAX_RESULTS, "Stop with an error past this many results.", ge=1)

    @field_validator("min_support")
    @classmethod
    def _is_a_share(cls, share: float | None) -> float | None:
        if share is not None and not 0 < share <= 1:
            raise ValueError(
                "Support is a fraction above 0 and up to 1. For a number of baskets, use min_count"
            )
        return share


class MiningOptions(ThresholdOptions, LayoutOptions):
    kind: Literal["all", "closed", "maximal"] = option(
        "all", "closed: no superset has the same count. maximal: no superset is frequent."
    )
    min_length: int = option(1, "The fewest items.", ge=1)
    max_length: int | None = option(None, "The most items.", ge=1)
    require: Values = option([], "Items that must all be present.")
    exclude: Values = option([], "Items to leave out. Their baskets still count.")
    max_item_support: float | None = option(
        None, "Leave out items that are in more than this share of baskets.", gt=0, le=1
    )
    prune_ranges: bool = option(
        True, "Drop a result if one with a wider or narrower range says more."
    )

    @model_validator(mode="after")
    def _agree(self) -> Self:
        if self.max_length and self.min_length > self.max_length:
            raise ValueError(f"min_length={self.min_length} is above max_length={self.max_length}")
        if both := set(map(str, self.require)) & set(map(str, self.exclude)):
            raise ValueError(f"{min(both)!r} is in both require and exclude")
        return self
