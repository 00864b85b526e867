"""Decides each attribute's level, from counts over the prime relation."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from sqlmine.core.operation import Run
from sqlmine.describe.induction.attributes import Attribute, Position, levels_at
from sqlmine.describe.induction.prime import FIRST_ROWS, Prime, Task


@dataclass
class Plan:
    """The attributes' levels, and the reasons for each one's moves."""

    attributes: Sequence[Attribute]
    levels: list[int]
    reasons: list[list[str]]
    gains: dict[int, float] = field(default_factory=dict)

    @property
    def position(self) -> Position:
        return tuple(self.levels)

    @property
    def kept(self) -> list[int]:
        return [i for i, one in enumerate(self.attributes) if self.levels[i] < len(one.levels)]

    def moved(self, place: int, level: int, reason: str) -> "Plan":
        levels, reasons = list(self.levels), list(self.reasons)
        levels[place] = level
        reasons[place] = list(dict.fromkeys([*reasons[place], reason]))
        return Plan(self.attributes, levels, reasons, self.gains)

    def describe(self, prime: Prime) -> dict[str, dict[str, object]]:
        described: dict[str, dict[str, object]] = {}
        for place, (one, number) in enumerate(zip(self.attributes, self.levels, strict=True)):
            level = one.levels[number] if number < len(one.levels) else None
            described[one.name] = {
                "action": "removed" if level is None else "generalized" if number else "kept",
                "level": level.name if level else None,
                "distinct": prime.distinct[level.key] if level else None,
                "reason": "; ".join(self.reasons[place]) or "it is within the thresholds",
            }
            if self.gains:
                described[one.name]["gain"] = self.gains.get(place)
        return described


def by_attribute_thresholds(task: Task, prime: Prime, limits: Sequence[int]) -> Plan:
    """The prime relation lacks only levels that are known to be over their thresholds."""
    plan = Plan(task.attributes, [0] * len(limits), [[] for _ in limits])
    for place, (one, limit) in enumerate(zip(task.attributes, limits, strict=True)):
        top = len(one.levels)
        held = range(prime.floor[place], top)
        if level := next((n for n in held if prime.distinct[one.levels[n].key] <= limit), top):
            reason = f"it has more distinct values than its threshold of {limit}"
            plan = plan.moved(place, level, reason + _removal(one, level))
    return plan


def by_relevance(run: Run, plan: Plan, prime: Prime, min_gain: float) -> Plan:
    """The attribute that tells most about the class always stays."""
    if not plan.kept or not prime.relation.rows:
        return plan
    choices = [[], *([level] for level in levels_at(plan.attributes, plan.position))]
    rows = run.rows("describe/induction/entropies", prime=prime.relation, choices=choices)
    left = {row["choice"]: row["entropy"] for row in rows}
    # Rounding keeps the order of a float sum from breaking ties.
    gains = {i: max(0.0, round(left[0] - left[n], 10)) for n, i in enumerate(plan.kept, 1)}
    plan = Plan(plan.attributes, plan.levels, plan.reasons, gains)
    best = max(gains, key=gains.__getitem__)
    for place, gain in gains.items():
        if gain < min_gain and place != best:
            reason = f"its information gain of {gain:.3g} bits is below min_gain={min_gain:g}"
            plan = plan.moved(place, len(plan.attributes[place].levels), reason)
    return plan


def by_relation_threshold(run: Run, plan: Plan, prime: Prime, limit: int) -> Plan:
    """The first plan on the way up with few enough tuples.

    A plan with too many among some of the prime relation's rows has too many among all of them.
    """
    plans = list(_way_up(plan, prime, limit))
    is_small = (prime.relation.rows or 0) <= FIRST_ROWS
    some = prime.relation
    if not is_small:
        some = run.store(
            "describe/induction/first_rows", relation=some, columns=[], rows=FIRST_ROWS
        )
    choices = [levels_at(one.attributes, one.position) for one in plans[:-1]]
    if not choices:
        return plan
    counts = run.row("describe/induction/tuple_counts", relation=some, choices=choices)
    for one, levels, count in zip(plans, choices, counts.values(), strict=False):
        if count <= limit and not is_small:
            row = run.row(
                "describe/induction/tuple_counts", relation=prime.relation, choices=[levels]
            )
            count = row["n0"]
        if count <= limit:
            return one
    return plans[-1]


def _way_up(plan: Plan, prime: Prime, limit: int) -> Iterator[Plan]:
    """Ever more general plans, up to one whose members cannot form too many tuples."""
    while True:
        yield plan
        sizes = {
            place: prime.distinct[plan.attributes[place].levels[plan.levels[place]].key]
            for place in plan.kept
        }
        most = 1
        for size in sizes.values():
            most *= size + 1  # one may be missing
        if most <= limit:
            return
        place = _next_to_climb(sizes, plan.gains)
        one = plan.attributes[place]
        higher = range(plan.levels[place] + 1, len(one.levels))
        fewer = (n for n in higher if prime.distinct[one.levels[n].key] < sizes[place])
        level = next(fewer, len(one.levels))
        reason = f"the relation had more tuples than its threshold of {limit}"
        plan = plan.moved(place, level, reason + _removal(one, level))


def _next_to_climb(sizes: Mapping[int, int], gains: Mapping[int, float]) -> int:
    """The least relevant attribute, or else the one with most values, or else the last."""
    return max(sizes, key=lambda place: (-gains.get(place, 0), sizes[place], place))


def _removal(attribute: Attribute, level: int) -> str:
    return f", and {attribute.ceiling}" if level == len(attribute.levels) else ""
