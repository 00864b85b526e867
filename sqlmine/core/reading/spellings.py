"""The ways in which text spells numbers, dates and truth values.

Each pattern is stricter than the engine's cast, which would take `007` for 7 and round `1.7`.
"""

from dataclasses import dataclass

from sqlmine.core.templates import Sql


@dataclass(frozen=True)
class Spelling:
    """Text that matches `pattern` is a `type`, once its `marks` are replaced by `instead`."""

    type: Sql
    pattern: str
    marks: str | None = None
    instead: str = ""
    decimal_comma: bool = False
    formats: tuple[str, ...] = ()


_BIGINT, _DOUBLE, _DATE, _TIMESTAMP = map(Sql, ["bigint", "double", "date", "timestamp"])
_SPACES = " '’\u00a0\u202f"


def _numbers(point: str, thousands: str) -> list[Spelling]:
    marks = f"[{thousands}{_SPACES}]"
    grouped = rf"[1-9]\d{{0,2}}({marks}\d{{3}}){{1,4}}"
    if thousands == ",":
        grouped += r"|[1-9]\d?(,\d\d){1,4},\d{3}"  # lakhs and crores
    whole = rf"(0|[1-9]\d{{0,14}}|{grouped})"  # a double would change longer ids
    fraction = rf"((0|[1-9]\d*|{grouped})[{point}]\d*|[{point}]\d+)([eE][-+]?\d+)?"
    power = rf"{whole}(e[-+]?|E[-+])\d{{1,3}}"  # 12E3 is more often a code
    real = rf"-?{whole}|\+(0|[1-9]\d{{0,5}})|[-+]?({fraction}|{power}|(?i:inf|infinity))|NaN|nan"
    return [
        Spelling(_BIGINT, rf"-?{whole}|\+(0|[1-9]\d{{0,5}})", marks),  # +4930123456 is a phone
        Spelling(_DOUBLE, real, marks, decimal_comma=point == ","),
    ]


def _dates(pattern: str, *formats: str) -> list[Spelling]:
    times = ["", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p"]
    timed = tuple(day + time for time in times for day in formats)
    clock = r"(,? \d\d?:\d\d(:\d\d)?( [AaPp][Mm])?)?"
    return [
        Spelling(_DATE, pattern, "[-/., ]+", " ", formats=formats),
        Spelling(_TIMESTAMP, f"({pattern}){clock}", "[-/., ]+", " ", formats=timed),
    ]


def formatted(date_format: str) -> Spelling:
    """Dates as the user says that they are written."""
    timed = any(f"%{code}" in date_format.replace("%-", "%") for code in "HIMSTXc")
    zoned = "%z" in date_format.lower()
    type_ = Sql("timestamptz") if zoned else _TIMESTAMP if timed else _DATE
    # %Y would take the 24 of 1/2/24 for a year of the first century.
    return Spelling(type_, r".*\d{4}.*" if "%Y" in date_format else ".*", formats=(date_format,))


INTEGER = Spelling(_BIGINT, r"0|-?[1-9]\d*")
REAL = Spelling(_DOUBLE, r"-?(0|[1-9]\d{0,14}|(0|[1-9]\d*)\.\d+(e[-+]?\d+)?|\de[-+]\d+)")
"""What most files hold, and quicker to read than `NUMBERS["."]`, which covers it."""
NUMBERS = {".": _numbers(".", ","), ",": _numbers(",", ".")}
BOOLEAN = Spelling(Sql("boolean"), "(?i)true|false")

_ISO, _CLOCK = r"\d{4}-\d\d-\d\d", r"[T ]\d\d?:\d\d(:\d\d(\.\d{1,6}0*)?)?"
_NUMERIC_DATE = r"\d\d?[-/.]\d\d?[-/.]\d{4}"
DAY_FIRST = _dates(_NUMERIC_DATE, "%d %m %Y")
MONTH_FIRST = _dates(_NUMERIC_DATE, "%m %d %Y")
DATES = [
    Spelling(_DATE, _ISO),
    Spelling(_TIMESTAMP, f"{_ISO}({_CLOCK})?"),
    Spelling(Sql("timestamptz"), rf"{_ISO}{_CLOCK}(Z|[-+]\d\d(:?\d\d)?)"),
    *_dates(r"\d{4}[-/.]\d\d?[-/.]\d\d?", "%Y %m %d"),
    *_dates(
        r"\d\d?[- ][A-Za-z]{3,9}[- ]\d{4}|[A-Za-z]{3,9}\.? \d\d?,? \d{4}",
        *["%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y"],
    ),
    *DAY_FIRST,
    *MONTH_FIRST,
]

# These are recognized, but nothing is converted to them.
MARKERS = ["NA", "N/A", "n/a", "#N/A", "NULL", "null", "None", "\\N"]
MARKER = Spelling(Sql("varchar"), "|".join(MARKERS).replace("\\", "\\\\"))
LIKE_A_DATE = Spelling(Sql("varchar"), r"\d\d?[-/.](\d\d?|[A-Za-z]{3})[-/.](\d\d|\d{4})( .*)?")
LIKE_AN_AMOUNT = Spelling(Sql("varchar"), r"-?\p{Sc} ?-?[\d.,]+|-?[\d.,]+\s?[%\p{Sc}]|\([\d.,]+\)")
