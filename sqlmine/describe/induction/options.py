"""The options of `characterize` and `compare`."""

from typing import Annotated, Literal

from pydantic import Field

from sqlmine.core.options import Names, Options, option
from sqlmine.describe.cubes.measures import Measures
from sqlmine.prepare.hierarchies.sources import Hierarchies

DEFAULT_ATTRIBUTE_THRESHOLD = 8
Threshold = Annotated[int, Field(ge=1, strict=True)]


class Thresholds(Options):
    attribute_threshold: Threshold | dict[str, Threshold] = option(
        DEFAULT_ATTRIBUTE_THRESHOLD,
        "The most distinct values that an attribute may keep: one for all, or one for each.",
    )
    relation_threshold: Threshold = option(30, "The most generalized tuples that may remain.")


class InductionOptions(Thresholds):
    columns: Names = option(
        [],
        "The attributes. By default, all columns but higher levels and those that measures read.",
    )
    hierarchies: Hierarchies = option(
        {},
        "Each attribute's hierarchy: its higher columns (lowest first), a mapping, a taxonomy "
        "table, a saved hierarchy, or a method. Numbers and dates get one by themselves.",
    )
    measures: Measures = option(
        {}, "Further results: a name and a SQL aggregate for each. A cube brings its own."
    )
    drill_down: Names = option([], "Afterwards, take these attributes one level down.")
    roll_up: Names = option([], "Afterwards, take these attributes one level up.")
    view: Literal["relation", "crosstab", "rules"] = option("relation", "How to show the result.")
    across: str | None = option(
        None, "The crosstab's columns: by default the class, or else the last attribute."
    )
    cells: str = option("count", "The crosstab's cells: count, a weight or a measure.")
