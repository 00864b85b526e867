"""Says why a result is empty, and what would give rows."""

import math
from contextlib import suppress
from dataclasses import dataclass

from sqlmine.core.relation import Relation
from sqlmine.errors import LimitError
from sqlmine.patterns.kernel.threshold import DEFAULT, Threshold
from sqlmine.patterns.mining import Found, Miner

PROBE_ROUNDS = 4


@dataclass(frozen=True)
class _Best:
    count: int
    baskets: int


def rounded(value: float, *, up: bool = False) -> str:
    """Three digits, rounded to the side on which the value still passes as a limit."""
    if value == 0 or math.isinf(value):
        return f"{value:g}"
    scale = 10.0 ** (2 - math.floor(math.log10(value)))
    return f"{(math.ceil if up else math.floor)(value * scale) / scale:.3g}"


def note_no_sets(miner: Miner, found: Found, min_length: int, what: str) -> None:
    run, options = miner.run, miner.options
    if not any(found.sizes.values()):
        run.note("The data holds no baskets.")
        return
    best = _most_frequent(miner, min_length)
    if best is None and miner.least_known > 1:
        run.note(
            f"No {what}, not even down to min_count={miner.least_known}, where the state's counts "
            "end. Give a lower threshold, with history."
        )
        return
    if best is None or best.count >= miner.threshold.of(best.baskets):
        limits = ("kind", "min_length", "max_length", "require", "exclude", "max_item_support")
        given = [f"{n}={getattr(options, n)!r}" for n in limits if n in options.model_fields_set]
        reason = f" Loosen {' or '.join(given)}." if given else ""
        size = f"{min_length} or more items" if min_length > 1 else "any item"
        run.note(
            f"No {what}, and no lower min_support or min_count was found to give any: that takes "
            f"a basket that holds {size}.{reason}"
        )
        return

    threshold, support = miner.threshold, rounded(best.count / best.baskets)
    failed = {}
    if best.count < Threshold(support=threshold.support).of(best.baskets):
        failed["min_support"] = (f"{threshold.support:g}", support)
    if best.count < threshold.count:
        failed["min_count"] = (str(threshold.count), str(best.count))
    asked = " and ".join(f"{name}={given}" for name, (given, _) in failed.items())
    advice = " and ".join(f"{name}={value}" for name, (_, value) in failed.items())
    run.note(
        f"No {what} at {'the default ' if threshold is DEFAULT else ''}{asked}. The most frequent "
        f"{'set of ' + str(min_length) + ' or more items' if min_length > 1 else 'set'} is in "
        f"{best.count:,} of {best.baskets:,} baskets, which {advice} would reach."
    )


def _most_frequent(miner: Miner, min_length: int) -> _Best | None:
    probe = miner.with_kind("all")

    def attempt(best: int | None) -> tuple[Found, Relation]:
        found = probe.search(Threshold(), min_length, best=best, only_best=True)
        return found, found.sets

    with suppress(LimitError):
        found, rows = probe.top(1, Threshold(), attempt, ["items"], PROBE_ROUNDS)
        for row in miner.run.rows("patterns/highest", relation=rows):
            return _Best(row["count"], found.sizes[row["grp"]])
    return None
