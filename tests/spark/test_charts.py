import pytest

from tests.app.charts.cases import REDUCTIONS


@pytest.mark.parametrize("check", REDUCTIONS)
def test_large_results_are_reduced_on_spark(cluster, monkeypatch, check):
    check(cluster, monkeypatch)
