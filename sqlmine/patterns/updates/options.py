"""The options for updates and samples, and which other options go with them."""

import os
from typing import Any, Self

from pydantic import model_validator

from sqlmine.core.options import Options, TableOption, option

_SERVED = """
    basket item weight item_label min_support min_count top_k max_results kind min_length
    max_length require exclude min_confidence min_lift max_lift max_antecedent max_consequent
    antecedent consequent metrics non_redundant alpha seed
"""
SERVED_BY_STATE = {*_SERVED.split(), "state", "start_state", "history"}
SERVED_BY_SAMPLE = {*_SERVED.split(), "sample", "columns", "one_hot", "bins", "pool_under"}


class UpdateOptions(Options):
    state: Any = option(None, "The folder of a mining state. The data is a new batch to add to it.")
    start_state: bool = option(False, "Start a mining state from this data, if there is none yet.")
    history: TableOption = option(
        None, "The baskets that the state holds. Read only if its counts do not settle the answer."
    )
    sample: float | None = option(
        None, "Mine this share of the baskets first, then verify on all. Still exact.", gt=0, le=1
    )
    seed: int = option(0, "Chooses the sample.", ge=0, lt=2**31)

    @property
    def keeps_state(self) -> bool:
        return self.start_state or self.state is not None

    @model_validator(mode="after")
    def _can_be_served(self) -> Self:
        if self.history is not None and not self.keeps_state:
            raise ValueError("history goes with state")
        if not self.keeps_state and self.sample is None:
            return self
        given = dict(self)
        served = SERVED_BY_STATE if self.keeps_state else SERVED_BY_SAMPLE
        mode = "a mining state" if self.keeps_state else "sample"
        for name, field in type(self).model_fields.items():
            value = given[name]
            is_default = isinstance(value, type(field.default)) and value == field.default
            if name not in served and not is_default:
                raise ValueError(f"{name} cannot be used with {mode}. Leave out one of them")
        if given["top_k"] and not (given["min_support"] or given["min_count"]):
            raise ValueError(f"With {mode}, top_k needs min_support or min_count too")
        if self.keeps_state and not given["basket"]:
            raise ValueError("A mining state needs basket, to tell new baskets from those it holds")
        label = given["item_label"]
        if self.keeps_state and isinstance(label, str) and not os.path.exists(label):  # noqa: PTH110
            raise ValueError("With a mining state, item_label must be a table of item and label")
        return self
