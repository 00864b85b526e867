import pytest

from tests.core.export_cases import MODELS, NEW, assert_same_rows


@pytest.mark.parametrize("name", MODELS)
def test_exported_sql_gives_the_rows_of_apply(name, spark, cluster):
    model = MODELS[name]()
    cluster.adopt(NEW).to_spark().createOrReplaceTempView("exported_rows")
    try:
        found = spark.sql(model.to_sql("exported_rows", dialect="spark")).toArrow()
    finally:
        spark.catalog.dropTempView("exported_rows")
    assert_same_rows(found.to_pylist(), model.apply(NEW).to_arrow().to_pylist())
