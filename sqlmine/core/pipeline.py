"""Several models as one."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, Self

import pyarrow as pa
from pydantic import BeforeValidator, Field, PlainSerializer

from sqlmine.core.model import Model
from sqlmine.core.model_files import from_record, to_record
from sqlmine.core.operation import Run
from sqlmine.core.table import Table
from sqlmine.errors import InputError

AnyModel = Annotated[
    Model,
    BeforeValidator(lambda value: value if isinstance(value, Model) else from_record(value)),
    PlainSerializer(to_record, return_type=dict[str, Any]),
]
"""A field that holds a model of any kind, and is saved with that kind."""


class Pipeline(Model):
    """Models applied one after another. Make one with `model.then(other)` or `Pipeline.of`."""

    kind: ClassVar[str] = "pipeline"

    steps: list[AnyModel] = Field(min_length=1)

    @classmethod
    def of(cls, *models: Model) -> Self:
        if not models or not all(isinstance(model, Model) for model in models):
            raise InputError("A pipeline is made of fitted models. Pass each result's .model.")
        steps = [stage for model in models for stage in model.stages()]
        return cls(fitted_on=models[0].fitted_on, steps=steps)

    def stages(self) -> Sequence[Model]:
        return [stage for step in self.steps for stage in step.stages()]

    def check_stored_sql(self) -> None:
        for step in self.steps:
            step.check_stored_sql()

    def transform(self, run: Run) -> Table:
        for step in self.steps:
            run.data = step.transform(run)
        return run.result(run.data.relation, run.data.order, self, run.data.members)

    def to_arrow(self) -> pa.Table:
        """One row for each step. `steps[i].to_arrow()` shows what that step fitted."""
        return pa.table(
            {"step": range(len(self.steps)), "kind": [step.kind for step in self.steps]}
        )
