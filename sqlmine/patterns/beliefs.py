"""Unexpectedness: how far mined rules are from what the user already believes."""

from collections.abc import Mapping, Sequence
from typing import Any

import pyarrow as pa

from sqlmine.core.columns import SortKey
from sqlmine.core.options import Options, TableOption, Values, option
from sqlmine.core.relation import Relation
from sqlmine.errors import InputError
from sqlmine.patterns.given_rules import SIDES, read_rules
from sqlmine.patterns.lines import Lines, item_text

BELIEF_COLUMNS = ["expected_confidence", "unexpectedness"]
MOST_UNEXPECTED_FIRST = SortKey("unexpectedness", descending=True)


class Belief(Options):
    antecedent: Values = option(..., "One item or several.", min_length=1)
    consequent: Values = option(..., "One item or several.", min_length=1)
    confidence: float = option(..., "The confidence that you expect.", ge=0, le=1)


class BeliefOptions(Options):
    beliefs: TableOption | Belief | list[Belief] = option(
        None, "Rules that you expect (antecedent, consequent, confidence), to rank the others by."
    )
    belief_tolerance: float = option(
        0.1, "Hide a rule whose confidence is this close to the belief's.", ge=0, le=1
    )


class Beliefs:
    def __init__(self, lines: Lines, options: BeliefOptions) -> None:
        self._lines, self._tolerance = lines, options.belief_tolerance
        given: Any = options.beliefs
        if isinstance(given, Belief | Mapping):
            given = [given]
        table = lines.run.table(_as_arrow(given) if isinstance(given, list | tuple) else given)
        self._given = read_rules(lines, table, "beliefs", with_confidence=True)
        if self._given.without_confidence:
            raise InputError("beliefs: give every belief a confidence, as a number from 0 to 1.")

    def judge(self, rules: Relation, dictionary: Relation, min_confidence: float) -> Relation:
        """See `judged.sql`. `min_confidence` is for the rules that no belief covers."""
        return self._lines.run.store(
            "patterns/beliefs/judged",
            rules=rules,
            dictionary=dictionary,
            beliefs=self._given.relation,
            belief_items=self._given.dictionary,
            groups=self._given.groups,
            tolerance=self._tolerance,
            min_confidence=min_confidence,
        )

    def note_unseen(self, dictionary: Relation) -> None:
        if unseen := self._given.unseen(self._lines, dictionary):
            self._lines.run.note(
                f"Some of the beliefs' items are not frequent, so are in no rule: {unseen}. "
                "score_rules counts the beliefs themselves."
            )


def _as_arrow(listed: Sequence[Any]) -> pa.Table:
    beliefs = [_parsed(entry) for entry in listed]
    sides = {
        side: pa.array(
            [list(map(item_text, getattr(belief, side))) for belief in beliefs],
            pa.list_(pa.string()),
        )
        for side in SIDES
    }
    return pa.table(sides | {"confidence": pa.array([b.confidence for b in beliefs], pa.float64())})


def _parsed(entry: Any) -> Belief:
    if isinstance(entry, list | tuple) and len(entry) == len(Belief.model_fields):
        entry = dict(zip(Belief.model_fields, entry, strict=True))
    if not isinstance(entry, Belief | Mapping):
        raise InputError(f"beliefs: give antecedent, consequent and confidence, not {entry!r}.")
    try:
        return Belief.parse(dict(entry))
    except InputError as error:
        raise InputError(f"beliefs: {error}") from error
