"""How cut points are shown: in a column's own terms, and as the labels of bins."""

import math
from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from itertools import pairwise

from sqlmine.engines.base import Kind
from sqlmine.errors import InputError

Bound = float | date | datetime

EPOCH = datetime(1970, 1, 1)
TICKS = {"date": timedelta(days=1), "timestamp": timedelta(microseconds=1)}
"""What one unit stands for, when a time is taken as a number."""

SHORT_DIGITS = 6
"""A cut with no more digits than this is printed in full."""

TIME_STEPS = (86_400_000_000, 60_000_000, 1_000_000, 1_000)
"""A day, minute, second and millisecond, in microseconds."""


def in_own_terms(number: float, kind: Kind, zoned: bool = False) -> Bound:
    """The inverse of `number` in `core/values.sql`. An instant is given in UTC."""
    if kind not in TICKS:
        return number
    try:
        moment = EPOCH + TICKS[kind] * math.floor(number)
    except OverflowError:
        raise InputError(
            "Only times in the years 1 to 9999 can be binned. Filter the others out."
        ) from None
    return moment.date() if kind == "date" else moment.replace(tzinfo=UTC if zoned else None)


def as_number(given: object, kind: Kind) -> float:
    """A cut that a user gave, as a double. Raises `ValueError` if it does not suit the kind."""
    if kind not in TICKS:
        number = float(str(given))
    else:
        moment = datetime.fromisoformat(str(given))
        number = (moment - EPOCH.replace(tzinfo=UTC if moment.tzinfo else None)) / TICKS[kind]
    if not math.isfinite(number):
        raise ValueError(given)
    return number


def rounded(value: Decimal, place: int, rounding: str) -> Decimal:
    """To a multiple of 10 ** place."""
    return value.scaleb(-place).to_integral_value(rounding).scaleb(place)


def interval_labels(
    edges: Sequence[float], kind: Kind, closed: str, *, zoned: bool = False, exact: bool = False
) -> list[str]:
    """A label for each bin between rising edges, the outer two of which are shown as infinite.

    A long cut is rounded outward, down as a lower bound and up as an upper one. So a label holds
    for every value that its bin can ever take, and not only for those that were fitted.
    """
    lows, highs = ["(-inf"], []
    opening, closing = "(]" if closed == "right" else "[)"
    for before, cut, after in zip(edges, edges[1:], edges[2:], strict=False):
        widths = [b - a for a, b in pairwise((before, cut, after)) if 0 < b - a < math.inf]
        down, up = _shown(cut, 0 if exact else min(widths, default=0), kind, zoned)
        lows.append(opening + down)
        highs.append(up + closing)
    return [f"{low}, {high}" for low, high in zip(lows, [*highs, "inf)"], strict=True)]


def _shown(cut: float, width: float, kind: Kind, zoned: bool) -> tuple[str, str]:
    """A cut rounded down and up, by no more than a hundredth of the narrower bin beside it."""
    if kind == "date":
        return (str(in_own_terms(cut, kind)),) * 2
    if kind == "timestamp":
        step = next((step for step in TIME_STEPS if step * 100 <= width), 1)
        down, up = int(cut) // step * step, -(-int(cut) // step) * step
        return _time_text(down, zoned), _time_text(up, zoned)
    value = Decimal(int(cut)) if cut.is_integer() and abs(cut) < 2**64 else Decimal(repr(cut))
    if not width or len(value.normalize().as_tuple().digits) <= SHORT_DIGITS:
        return (_number_text(value),) * 2
    place = min(Decimal(width).adjusted() - 2, value.adjusted() - 3)
    if value.adjusted() < 16:
        place = min(place, 0)  # zeros would be no shorter than the digits that they replace
    return (
        _number_text(rounded(value, place, ROUND_FLOOR)),
        _number_text(rounded(value, place, ROUND_CEILING)),
    )


def _number_text(value: Decimal) -> str:
    value = value.normalize()
    return f"{value:f}" if -7 < value.adjusted() < 16 else min(f"{value:f}", f"{value:e}", key=len)


def _time_text(microseconds: int, zoned: bool) -> str:
    text = str(in_own_terms(microseconds, "timestamp"))
    text = text.rstrip("0") if "." in text else text.removesuffix(":00")
    return text + "Z" * zoned
