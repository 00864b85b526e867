import os
from datetime import date

import pyarrow.parquet as pq

import sqlmine


def test_a_job_binds_parameters_on_spark(spark, tmp_path, monkeypatch):
    if (address := os.environ.get("SQLMINE_TEST_SPARK")) is None:
        address = "local[1]"  # one process has one JVM, so the job gets the fixture's session
        monkeypatch.setattr("sqlmine.app.source.connect", lambda *_, **__: sqlmine.connect(spark))
    (tmp_path / "sales.csv").write_text("invoice,product\n1,bread\n2,bread\n2,tea\n3,tea\n")
    (tmp_path / "job.toml").write_text(f"""source = "{address}"
parameters = {{ text = "", day = 2026-01-31, n = 2 }}
[[step]]
name = "sales"
data = "sales.csv"
where = "invoice <= $n"
expect = "invoice > 0"
[[step]]
name = "bound"
sql = "select count(*) as n, $text as a, '$text' as b, $day + $n as d from sales limit $n -- $no"
output = "out/bound.parquet"
""")
    text = "it's \\ ${x} $n"
    sqlmine.run(tmp_path / "job.toml", text=text)
    assert pq.read_table(tmp_path / "out/bound.parquet").to_pylist() == [
        {"n": 3, "a": text, "b": "$text", "d": date(2026, 2, 2)}
    ]
