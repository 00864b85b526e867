"""Measures computed for fine cells, and then rolled up twice."""

from sqlmine.core.operation import running
from sqlmine.core.relation import Relation
from sqlmine.core.table import Table
from sqlmine.describe.cubes.measures import MeasureSet, split


def rolled_up(data, measures):
    """By the column `g`, from cells of `g`, `h` and `k`."""
    with running(data) as run:
        found = MeasureSet.model_validate_json(split(run, measures).model_dump_json())
        found.check_stored_sql()

        def select(keys, outputs, source, grouped=True):
            listed = ", ".join(
                f"{sql.text} as {run.engine.quote_name(n.name)}" for sql, n in outputs
            )
            query = f"select {keys}, {listed} from {source.source}" + f" group by {keys}" * grouped
            return run.materialize(Relation(query), "step")

        cells = select(
            "g" if found.holistic else "g, h, k", found.from_facts(run), run.data.relation
        )
        for keys in () if found.holistic else ("g, h", "g"):
            cells = select(keys, found.merged(run), cells)
        return Table(run.data.warehouse, select("g", found.finished(run, cells), cells, False))
