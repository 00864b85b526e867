"""A table of Spark's catalog that is written under a spare name, and later renamed into place."""

import hashlib
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path

from sqlmine.core.cluster import SparkWarehouse
from sqlmine.core.statements import Statements
from sqlmine.core.table import Table
from sqlmine.core.warehouse import Warehouse
from sqlmine.core.writing.cluster import require_lasting_catalog
from sqlmine.core.writing.partitions import Partition, described
from sqlmine.engines import spark_storage
from sqlmine.engines.duckdb_tables import refuse_other_columns
from sqlmine.engines.spark_errors import translated
from sqlmine.errors import SqlmineError


class StagedTable:
    """One `writer` always gets the same spare names, so it finds what it left when killed."""

    def __init__(self, warehouse: Warehouse, table: str, writer: str) -> None:
        assert isinstance(warehouse, SparkWarehouse)
        self._warehouse, self._engine, self._table = warehouse, warehouse.engine, table
        self.name = warehouse.quoted(table)
        digest = hashlib.sha256(f"{writer} {self.name.lower()}".encode()).hexdigest()[:12]
        self._new, self._old = spark_storage.spare_names(self.name, f"sqlmine_{digest}_")

    def check(self, inputs: Collection[Path], check_comment: Callable[[str | None], None]) -> None:
        """`check_comment` decides whether an existing table may be replaced."""
        session = self._engine.session
        with self._engine.running():
            require_lasting_catalog(self._warehouse, self._table)
            spark_storage.check_table(session, self.name, frozenset(inputs), overwrite=True)
            if session.catalog.tableExists(self.name):
                check_comment(session.catalog.getTable(self.name).description)

    def write(self, rows: Table, partition: Partition, comment: str) -> None:
        """The other partitions are copied, since not every catalog can replace one safely."""
        engine, relation = self._engine, rows.output()
        if partition and engine.call(lambda session: session.catalog.tableExists(self.name)):
            earlier = self._warehouse.table(self._table)
            old, new = ({c.name: c.type.sql for c in table.columns} for table in (earlier, rows))
            refuse_other_columns(self._table, old, new)
            relation = Statements(engine).query(
                "core/writing/replace_partition",
                earlier=earlier.relation,
                relation=relation,
                columns=earlier.columns,
                keys=described(partition),
            )
        with engine.running():
            engine.session.sql(relation.query).write.saveAsTable(self._new)
            engine.session.sql(f"comment on table {self._new} is {engine.quote_text(comment)}")

    def publish(self) -> None:
        with self._engine.running():
            spark_storage.swap_table(self._engine.session, self.name, self._new, self._old)
        self.clear()

    def clear(self) -> None:
        with self._engine.running():
            spark_storage.clear_spares(self._engine.session, self.name, self._new, self._old)

    def clear_quietly(self) -> None:
        """The warehouse may have closed before its session, or Spark may be gone."""
        with suppress(SqlmineError), translated():
            if not (self._engine.closed and self._warehouse.owns_session):
                spark_storage.clear_spares(self._engine.session, self.name, self._new, self._old)
