"""Where a cut goes between two neighbouring values."""

import math
from fractions import Fraction

from sqlmine.prepare.cuts.request import CutRequest


def cut_between(below: float, above: float, request: CutRequest) -> float:
    """The midpoint of the values as they are written, so 0.1 and 0.2 give 0.15.

    Between adjacent doubles it is whichever of them keeps the two in different bins.
    """
    below, above = float(below), float(above)
    middle = float((Fraction(repr(below)) + Fraction(repr(above))) / 2)
    if request.closed == "right":
        return min(middle, math.nextafter(above, below)) + 0.0
    return max(middle, math.nextafter(below, above)) + 0.0
