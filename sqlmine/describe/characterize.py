"""`characterize`: a class of rows, summed up in a few general tuples."""

from sqlmine.core.operation import Run, operation
from sqlmine.core.table import Table
from sqlmine.describe.induction.options import InductionOptions
from sqlmine.describe.induction.result import induce
from sqlmine.describe.induction.source import open_cube
from sqlmine.describe.induction.task import task_of


@operation
def characterize(run: Run, options: InductionOptions) -> Table:
    """Sum up the rows in a few general tuples, by attribute-oriented induction.

    An attribute with too many values climbs its hierarchy, or is removed. Alike rows merge, until
    few enough remain. `t_weight` is a tuple's share of the rows. The data may be a cube.

    Examples:
        sqlmine characterize shop.duckdb --table customers --columns age --columns plan
        sqlmine characterize shop.duckdb --table stores --hierarchies city=country --view rules
    """
    return induce(run, task_of(run, options, open_cube(run, options)), options)
