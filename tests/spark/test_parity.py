import pytest

import sqlmine
from tests.spark.parity.case import all_cases, assert_same


@pytest.mark.parametrize("case", all_cases(), ids=str)
def test_spark_returns_what_duckdb_does(case, cluster, warehouse):
    on_spark, on_duckdb = case.run(cluster), case.run(warehouse)
    if case.check:
        case.check(on_spark)
        case.check(on_duckdb)
        return
    assert_same(on_spark, on_duckdb)
    if isinstance(on_spark, sqlmine.Table):
        assert on_spark.info["notes"] == on_duckdb.info["notes"]


@pytest.mark.parametrize("operation", ["itemsets", "rules"])
@pytest.mark.parametrize(
    ("file", "read_options", "min_support"),
    [("tables/groceries.parquet", {}, 0.003), ("fimi/retail.dat", {"lines": True}, 0.002)],
    ids=["groceries", "retail"],
)
def test_public_data(operation, file, read_options, min_support, public_data, cluster, warehouse):
    results = []
    for engine in (cluster, warehouse):
        data = engine.read(public_data / file, **read_options)
        basket, item = (column.name for column in data.columns[:2])
        mine = getattr(sqlmine, operation)
        results.append(mine(data, basket=basket, item=item, min_support=min_support))
    assert len(results[1]) > 100
    assert_same(*results)
