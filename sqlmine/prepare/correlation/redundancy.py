"""Chooses the columns to drop from a list of redundant pairs."""

from collections.abc import Sequence


def columns_to_drop(names: Sequence[str], pairs: Sequence[tuple[str, str]]) -> list[str]:
    """No pair survives whole, and every dropped column is paired with one that is kept.

    Keeping first the column with the fewest partners left, then the earliest, tends to keep most.
    """
    undecided: dict[str, set[str]] = {name: set() for name in names}
    for x, y in pairs:
        undecided[x].add(y)
        undecided[y].add(x)
    dropped: set[str] = set()
    while undecided:
        partners = undecided.pop(min(undecided, key=lambda name: len(undecided[name])))
        dropped |= partners
        undecided = {
            name: others - partners for name, others in undecided.items() if name not in partners
        }
    return [name for name in names if name in dropped]
