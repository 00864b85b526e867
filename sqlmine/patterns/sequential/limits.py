"""Gap and span limits, in the units of the order column."""

import math
import re
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal

from sqlmine.core.columns import Column
from sqlmine.errors import InputError
from sqlmine.patterns.sequential.options import Distance, SequenceOptions

UNITS = ("microsecond", "millisecond", "second", "minute", "hour", "day", "week")
MICROSECOND = timedelta(microseconds=1)
MICROSECONDS = {unit: timedelta(**{f"{unit}s": 1}) // MICROSECOND for unit in UNITS}
WRITTEN = re.compile(rf"(\d+\.?\d*(?:e[+-]?\d\d?)?|\.\d+)\s*(?:({'|'.join(UNITS)})s?)?")

Limit = int | float | Decimal | None


@dataclass(frozen=True)
class Limits:
    """All are inclusive. Dates count in days, and timestamps in microseconds."""

    min_gap: Limit
    max_gap: Limit
    max_span: Limit

    def __bool__(self) -> bool:
        return any(limit is not None for limit in vars(self).values())


def read_limits(options: SequenceOptions, order: Column) -> Limits:
    exact = {
        name: _distance(name, given, order)
        for name in ("min_gap", "max_gap", "max_span")
        if (given := getattr(options, name)) is not None
    }
    for name in ("max_gap", "max_span"):
        if name in exact and exact.get("min_gap", 0) > exact[name]:
            raise InputError(f"min_gap is above {name}, so no event could follow another.")

    def limit(name: str) -> Limit:
        if name not in exact or order.kind == "decimal":
            return exact.get(name)
        if order.kind == "float":
            return float(exact[name])
        return math.ceil(exact[name]) if name == "min_gap" else math.floor(exact[name])

    return Limits(limit("min_gap"), limit("max_gap"), limit("max_span"))


def _distance(name: str, given: Distance, order: Column) -> Decimal:
    text = f"{given // MICROSECOND} microseconds" if isinstance(given, timedelta) else str(given)
    if not (written := WRITTEN.fullmatch(text.strip().lower())):
        raise InputError(
            f"{name}={given!r} must be a number from 0 up, or a duration such as '7 days', in "
            f"{'s, '.join(UNITS[:-1])}s or weeks."
        )
    amount, unit = Decimal(written[1]), written[2]
    if not unit:
        if order.kind == "timestamp" and amount:
            raise InputError(
                f"{order.name!r} holds timestamps, so {name} needs a unit, as in '{given} days'."
            )
        return amount
    if not order.is_time:
        raise InputError(f"{order.name!r} holds numbers, so {name} must be a plain number.")
    return amount * MICROSECONDS[unit] / (MICROSECONDS["day"] if order.kind == "date" else 1)
