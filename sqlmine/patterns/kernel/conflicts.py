"""Items that may never share an itemset: see `Lines.conflicts`."""

from sqlmine.core.relation import Relation
from sqlmine.errors import InputError
from sqlmine.patterns.kernel.baskets import Baskets
from sqlmine.patterns.lines import Lines


def coded_conflicts(baskets: Baskets) -> Relation | None:
    """code, other. None if no two of the searched items conflict."""
    if not baskets.conflicts:
        return None
    coded = baskets.run.store(
        "patterns/kernel/conflicts", conflicts=baskets.conflicts, items=baskets.items
    )
    return coded if len(coded) else None


def without_rivals(lines: Lines, required: Relation | None) -> Lines:
    """Required items are not searched, so what conflicts with them has to go beforehand."""
    if lines.conflicts is None or required is None:
        return lines
    run = lines.run
    rivals = run.store("patterns/kernel/rivals", conflicts=lines.conflicts, required=required)
    for pair in run.rows("patterns/kernel/required_rivals", rivals=rivals, required=required):
        raise InputError(
            f"require: {pair['item']!r} and {pair['required_item']!r} can never be in one "
            "itemset. Require only one of them."
        )
    return lines.without(rivals)
