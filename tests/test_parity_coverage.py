"""Needs no Spark, so that a missing parity case shows in the quick tests too."""

import pytest

import sqlmine
from sqlmine.app.annotations import shape_of
from sqlmine.registry import OPERATIONS
from tests.spark.parity.case import all_cases

CHOOSES_AN_ALGORITHM = ("method", "kind", "using")


@pytest.mark.parametrize("operation", OPERATIONS)
def test_every_operation_and_method_has_a_parity_case(operation):
    cases = [case for case in all_cases() if case.operation == operation]
    assert cases
    for name, option in getattr(sqlmine, operation).options.model_fields.items():
        if name in CHOOSES_AN_ALGORITHM:
            given = [case.options.get(name, option.default) for case in cases]
            used = {v for g in given for v in (g.values() if isinstance(g, dict) else [g])}
            assert set(shape_of(option).choices) <= used
