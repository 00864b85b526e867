"""The members that a dimension's tables list, whether or not a fact refers to them."""

from collections.abc import Mapping

from sqlmine.core.columns import Name
from sqlmine.core.operation import Run
from sqlmine.core.relation import Relation
from sqlmine.core.table import Table
from sqlmine.describe.cubes import star
from sqlmine.describe.cubes.definition import Definition
from sqlmine.describe.cubes.lattice import Cuboid


def listed(definition: Definition, tables: Mapping[str, Table], levels: Cuboid) -> Relation | None:
    """Rows with these levels' working columns, if one arm of the snowflake has all they read."""
    read = {definition.levels[level].column for level in levels}
    read |= {column for level, column in definition.sorted_levels.items() if level in levels}
    for root in reversed([*tables]):  # an outer table also lists members with no inner rows
        arm = _arm(definition, tables, root)
        sources = {}
        for alias in [root, *arm]:
            for column in tables[alias].columns:
                qualified = f"{alias}.{column.name}"
                flat = qualified if qualified in definition.columns else column.name
                sources[flat] = column.name if alias == root else qualified
        if read <= sources.keys():
            run = Run(tables[root])
            joined = star.join(run, arm, check=False)
            outputs = [(joined.column(sources[name]), Name(name)) for name in sorted(read)]
            renamed = run.query("core/project", relation=joined.relation, outputs=outputs)
            return definition.prepare(Table(joined.warehouse, renamed), levels)
    return None


def _arm(definition: Definition, tables: Mapping[str, Table], root: str) -> dict[str, object]:
    """The joins that hang from one table, as if it were the facts."""
    arm: dict[str, object] = {}
    for join in definition.joins:
        owners = tuple(f"{alias}." for alias in [root, *arm])
        if all(key.startswith(owners) for key in join.on):
            on = {key.removeprefix(f"{root}."): name for key, name in join.on.items()}
            arm[join.alias] = {"table": tables[join.alias], "on": on}
    return arm
