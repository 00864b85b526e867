"""A cube as the data of an induction: its base cuboid stands in for the facts."""

from dataclasses import dataclass

from sqlmine.core.columns import Name, SortKey
from sqlmine.core.operation import Run
from sqlmine.core.table import Table
from sqlmine.describe.cubes.definition import Definition
from sqlmine.describe.cubes.measures import MeasureSet
from sqlmine.describe.cubes.model import Cube
from sqlmine.describe.induction.options import InductionOptions
from sqlmine.describe.induction.prime import WEIGHT, stored_part
from sqlmine.errors import InputError
from sqlmine.prepare.hierarchies.model import Hierarchy
from sqlmine.prepare.hierarchies.nesting import from_columns


@dataclass(frozen=True)
class Cells:
    attributes: list[str]
    hierarchies: dict[str, Hierarchy]
    measures: MeasureSet


def open_cube(run: Run, options: InductionOptions, target: str | None = None) -> Cells | None:
    """If the run's data is a cube, replace it with the cells to start from."""
    cube = run.data
    if not isinstance(cube, Cube):
        return None
    if options.measures:
        raise InputError("A cube brings its own measures. Leave measures out, or use the facts.")
    definition = cube.definition
    measures = definition.measures.rolling()
    if holistic := definition.measures.holistic:
        run.note(f"Measures that do not roll up were left out: {', '.join(map(repr, holistic))}.")
    classes = [] if target is None else [definition.level(target)]
    chosen = [definition.locate(name)[1] for name in options.columns] or [
        axis[0] for axis in definition.axes.values() if not set(classes) & set(axis)
    ]
    names = definition.level_names
    base = cube.base([names[level] for level in (*chosen, *classes)])
    run.steps[:] = base.steps
    levels = sorted(definition.cuboid([*chosen, *classes]))
    hidden = [(Name("count"), WEIGHT), *((part, stored_part(part)) for part in measures.columns)]
    shown = [(Name(names[level]), Name(names[level])) for level in levels]
    cells = run.query("core/project", relation=base.relation, outputs=[*shown, *hidden])
    if base.info.get("source") == "facts":
        run.note("The cube stores no complete cuboid of these levels, so the facts were read.")
        cells = run.materialize(cells, "base cuboid")
    # A table hides the working columns that are its sort keys.
    keys = [SortKey(name.name) for _, name in hidden]
    run.data = Table(cube.warehouse, cells, order=keys, members=base.members)
    ladders = [_ladder(definition, level) for level in chosen]
    hierarchies = {one[0]: from_columns(run, run.columns(one)) for one in ladders if one[1:]}
    return Cells([names[level] for level in chosen], hierarchies, measures)


def _ladder(definition: Definition, lowest: int) -> list[str]:
    """Levels that each roll up into the next. Weeks beside months lead nowhere, and are skipped."""
    ladder = [definition.levels[lowest]]
    while above := [definition.levels[definition.level(name)] for name in ladder[-1].above]:
        ladder.append(max(above, key=lambda level: len(level.above)))
    return [level.name for level in ladder]
