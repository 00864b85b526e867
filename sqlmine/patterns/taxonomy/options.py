"""The options of multi-level itemsets and rules."""

from typing import Annotated, Self

from pydantic import model_validator

from sqlmine.core.options import Names, OneOrMore, TableOption, option
from sqlmine.patterns.options import MiningOptions


class TaxonomyOptions(MiningOptions):
    taxonomy: TableOption = option(
        None, "Mine ancestors too: a table of items and their ancestors, lowest first."
    )
    taxonomy_columns: Names = option(
        [], "The ancestor columns, lowest first: of the taxonomy, or else of the data."
    )
    level: int | str | None = option(
        None, "Mine only this level of the taxonomy: its name, or its number. Items are level 0."
    )
    cross_level: bool = option(True, "Let one itemset hold several levels of the taxonomy.")
    level_support: Annotated[list[float], OneOrMore] = option(
        [],
        "The least support for each level, items first. A mixed set needs the lowest of its own.",
    )

    @property
    def has_taxonomy(self) -> bool:
        return self.taxonomy is not None or bool(self.taxonomy_columns)

    @model_validator(mode="after")
    def _suit_the_taxonomy(self) -> Self:
        used = {
            "level": self.level is not None,
            "cross_level": not self.cross_level,
            "level_support": bool(self.level_support),
        }
        for name, is_used in used.items():
            if is_used and not self.has_taxonomy:
                raise ValueError(f"{name} needs taxonomy or taxonomy_columns")
        if not all(0 < share <= 1 for share in self.level_support):
            raise ValueError("Each level_support is a fraction above 0 and up to 1")
        clashes = {
            "min_support": self.min_support is not None,
            "level": self.level is not None,
            "top_k": self.top_k is not None,
            'kind="maximal"': self.kind == "maximal",
        }
        for name, is_used in clashes.items():
            if is_used and self.level_support:
                raise ValueError(f"level_support does not go with {name}. Use one min_support")
        return self


class InterestOptions(TaxonomyOptions):
    min_interest: float | None = option(
        None,
        "Keep a rule only if its support or confidence is this many times what its ancestor "
        "rules predict, such as 1.1.",
        gt=0,
    )

    @model_validator(mode="after")
    def _have_ancestors(self) -> Self:
        if self.min_interest and not self.has_taxonomy:
            raise ValueError("min_interest needs taxonomy or taxonomy_columns")
        return self
