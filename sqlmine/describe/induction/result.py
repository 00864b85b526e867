"""`Induction`: a generalized relation that can be shown in other ways, and generalized anew."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from sqlmine.core.columns import Name, match_name
from sqlmine.core.operation import Run, running
from sqlmine.core.table import Origin, Table
from sqlmine.describe.induction import plan as planning
from sqlmine.describe.induction.attributes import levels_at
from sqlmine.describe.induction.options import (
    DEFAULT_ATTRIBUTE_THRESHOLD,
    InductionOptions,
    Thresholds,
)
from sqlmine.describe.induction.plan import Plan
from sqlmine.describe.induction.prime import (
    Prime,
    Task,
    lowest_possible,
    member_counts,
    merged_tuples,
    prime_relation,
)
from sqlmine.describe.induction.views import Shown, Views
from sqlmine.errors import InputError


@dataclass(frozen=True)
class _State:
    task: Task
    thresholds: Thresholds
    prime: Prime
    plan: Plan


class Induction(Table):
    """The result of `characterize` or `compare`. Its `steps` are those since the data."""

    _state: _State
    _views: Views

    def crosstab(self, across: str | None = None, cells: str = "count") -> Table:
        """One column for each value of `across`: by default the class, or the last attribute."""
        with self._running() as run:
            return self._views.crosstab(run, across, cells)

    def rules(self) -> Table:
        """Each tuple, or each of the target class, as a quantitative rule in plain words."""
        with self._running() as run:
            return self._views.rules(run)

    def with_thresholds(
        self,
        attribute_threshold: int | Mapping[str, int] | None = None,
        relation_threshold: int | None = None,
    ) -> "Induction":
        """The same induction with other thresholds. Attributes left unnamed keep theirs."""
        task, old = self._state.task, self._state.thresholds
        given = {
            "attribute_threshold": attribute_threshold,
            "relation_threshold": relation_threshold,
        }
        new = Thresholds.parse(
            {name: getattr(old, name) if value is None else value for name, value in given.items()}
        )
        limits = _limits(task, new, _limits(task, old))
        each = {one.name: limit for one, limit in zip(task.attributes, limits, strict=True)}
        new = new.model_copy(update={"attribute_threshold": each})
        with self._running(anew=True) as run:
            return _result(run, _decided(run, task, new, self._state.prime))

    def drill_down(self, attribute: str) -> "Induction":
        """Take one attribute a level down, or bring a removed one back at its highest level."""
        with self._running(anew=True) as run:
            return _result(run, _drilled(run, self._state, [attribute], []))

    def roll_up(self, attribute: str) -> "Induction":
        """Take one attribute a level up, or remove it if it is at its highest level."""
        with self._running(anew=True) as run:
            return _result(run, _drilled(run, self._state, [], [attribute]))

    @contextmanager
    def _running(self, anew: bool = False) -> Iterator[Run]:
        with running(self._state.task.data) as run:
            run.steps[:] = self.steps
            if not anew:
                run.info = self.info | {"notes": list(self.info["notes"])}
            yield run


def induce(run: Run, task: Task, options: InductionOptions) -> Table:
    state = _decided(run, task, options, None)
    result = _result(run, _drilled(run, state, options.drill_down, options.roll_up))
    if options.view == "crosstab":
        return result.crosstab(options.across, options.cells)
    return result.rules() if options.view == "rules" else result


def _place(task: Task, name: str) -> int:
    names = [one.name for one in task.attributes]
    return names.index(match_name("attribute", name, names))


def _limits(task: Task, thresholds: Thresholds, defaults: Sequence[int] = ()) -> list[int]:
    given = thresholds.attribute_threshold
    if isinstance(given, int):
        return [given] * len(task.attributes)
    limits = list(defaults) or [DEFAULT_ATTRIBUTE_THRESHOLD] * len(task.attributes)
    for name, limit in given.items():
        limits[_place(task, name)] = limit
    return limits


def _decided(run: Run, task: Task, thresholds: Thresholds, known: Prime | None) -> _State:
    limits = _limits(task, thresholds)
    prime = prime_relation(run, task, lowest_possible(run, task, limits), known)
    plan = planning.by_attribute_thresholds(task, prime, limits)
    if task.label:
        plan = planning.by_relevance(run, plan, prime, task.min_gain)
    plan = planning.by_relation_threshold(run, plan, prime, thresholds.relation_threshold)
    return _State(task, thresholds, prime, plan)


def _drilled(run: Run, state: _State, down: Sequence[str], up: Sequence[str]) -> _State:
    plan = state.plan
    for name, step in [*((name, -1) for name in down), *((name, 1) for name in up)]:
        place = _place(state.task, name)
        level = plan.levels[place] + step
        if not 0 <= level <= len(plan.attributes[place].levels):
            where = "at its lowest level" if step < 0 else "removed"
            raise InputError(f"{name!r} is {where} already. Choose another attribute.")
        plan = plan.moved(place, level, "it was drilled down" if step < 0 else "it was rolled up")
    prime = prime_relation(run, state.task, plan.position, state.prime)
    return replace(state, prime=prime, plan=plan)


def _result(run: Run, state: _State) -> Induction:
    views = _ranked(run, state)
    run.info["attributes"] = state.plan.describe(state.prime)
    run.info["prime_tuples"] = state.prime.relation.rows
    if not views.ranked.rows:
        run.note("The data has no rows to describe.")
    elif not views.attributes:
        run.note("Every attribute was removed. Raise the thresholds, or give hierarchies.")
    table = views.relation(run)
    result = Induction(
        table.warehouse,
        replace(table.relation, rows=views.ranked.rows),
        order=table.order,
        info=table.info,
        steps=table.steps,
        members=table.members,
    )
    result._state, result._views = state, views
    keys = {
        "attributes": [shown.name.name for shown in views.attributes],
        "label": [views.label.name.name] if views.label else [],
    }
    result.origin = Origin("induction", keys)
    return result


def _ranked(run: Run, state: _State) -> Views:
    task, plan = state.task, state.plan
    levels = levels_at(task.attributes, plan.position)
    parts = merged_tuples(run, task, state.prime, levels)
    keys = [key for level in levels for key in (level.key, *level.path)]
    measures = {name: Name(f"m{i}") for i, name in enumerate(task.measures.names)}
    outputs: list[tuple[object, Name]] = [(k, k) for k in (*keys, Name("label"), Name("n"))]
    outputs += [(sql, measures[name.name]) for sql, name in task.measures.finished(run, parts)]
    bare = member_counts(run, state.prime.relation, [replace(v, path=()) for v in levels if v.path])
    has_namesakes = [v.key in bare and bare[v.key] < state.prime.distinct[v.key] for v in levels]
    ranked = run.store(
        "describe/induction/ranked",
        tuples=run.query("core/project", relation=parts, outputs=outputs),
        levels=levels,
        qualified=has_namesakes,
        label=task.label,
        target_class=task.target_class,
        measures=len(measures),
    )
    attributes = [
        Shown(
            Name(f"v{i}"),
            Name(task.attributes[place].name),
            () if shared else level.members,
            level.wording,
        )
        for i, (place, level, shared) in enumerate(
            zip(plan.kept, levels, has_namesakes, strict=True)
        )
    ]
    values = {"count": Name("n"), "t_weight": Name("t_weight")}
    label = None
    if task.label:
        values["d_weight"] = Name("d_weight")
        label = Shown(Name("label"), Name(task.label.name), task.label.members)
    return Views(ranked, attributes, label, values | measures)
