"""What an operation fitted. A model is plain data: it holds no connection."""

import os
from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Literal

import pyarrow as pa
from pydantic import BaseModel, ConfigDict

from sqlmine.core.operation import Run, running
from sqlmine.core.table import Table
from sqlmine.core.warehouse import Data
from sqlmine.engines.base import Kind

Dialect = Literal["duckdb", "spark", "postgres", "snowflake", "bigquery"]


class Part(BaseModel):
    """A record within a model. Fields are what is saved, so they are part of the file format."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, defer_build=True, ser_json_inf_nan="strings"
    )


class Model(Part):
    kind: ClassVar[str]
    """Its name in a saved file, and in `registry.MODELS`."""

    fitted_on: dict[str, Kind]
    """Every column of the data that it was fitted on, which exported SQL lists."""

    @abstractmethod
    def transform(self, run: Run) -> Table:
        """The run's data with this model applied, and `self` as the result's model."""

    @abstractmethod
    def to_arrow(self) -> pa.Table:
        """What was fitted, as a table."""

    def apply(self, data: Data) -> Table:
        """Apply this to new data, without fitting again."""
        with running(data) as run:
            return self.transform(run)

    def then(self, other: "Model") -> "Model":
        """One model that applies this, and then the other to its result."""
        from sqlmine.core.pipeline import Pipeline

        return Pipeline.of(self, other)

    def stages(self) -> Sequence["Model"]:
        """The single models that this one applies, in order."""
        return [self]

    def check_stored_sql(self) -> None:
        """A model that holds SQL passes it to `require_pure` here, on saving and on loading."""

    def to_sql(self, table: str | Sequence[str], dialect: str = "duckdb") -> str:
        """One SELECT that applies this to a table, which is named with dots or as a list."""
        from sqlmine.core.model_export import export

        return export(self, table, dialect)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write readable JSON, which `sqlmine.load` reads back."""
        from sqlmine.core.model_files import save

        save(self, path)


def schema_of(data: Table) -> dict[str, Kind]:
    return {column.name: column.kind for column in data.columns}
