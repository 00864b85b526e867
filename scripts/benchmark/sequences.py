"""Time sequences against the PrefixSpan of rusket and of Spark, and print a Markdown table.

The clock runs from a Parquet file to the finished result in memory. rusket takes one item to an
event, so the workloads have no more. Needs: pip install -e ".[bench,spark]"
"""

import argparse
import os
import tempfile
from pathlib import Path
from typing import Any

import harness

GENERATED_SUPPORT = 0.002
SPMF_SUPPORT = 0.2


def with_sqlmine(_: str, path: Path, min_count: int) -> Any:
    import sqlmine

    return sqlmine.sequences(
        path, sequence="sequence", order="moment", item="item", min_count=min_count
    ).to_arrow()


def with_rusket(_: str, path: Path, min_count: int) -> Any:
    import polars as pl
    import rusket

    return rusket.PrefixSpan.from_transactions(
        pl.read_parquet(path), "sequence", "item", time_col="moment", min_support=min_count
    ).mine()


def with_spark(_: str, path: Path, min_count: int) -> Any:
    from pyspark.ml.fpm import PrefixSpan
    from pyspark.sql import SparkSession

    settings = {
        "spark.driver.host": "127.0.0.1",
        "spark.driver.memory": "8g",
        "spark.sql.shuffle.partitions": os.cpu_count(),
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
    }
    spark = SparkSession.builder.config(map=settings).getOrCreate()
    events = "transform(sort_array(collect_list(struct(moment, item))), e -> array(e.item))"
    query = f"select {events} as sequence from {{rows}} group by sequence"
    sequences = spark.sql(query, rows=spark.read.parquet(str(path))).cache()
    miner = PrefixSpan(minSupport=(min_count - 0.5) / sequences.count(), maxPatternLength=1000)
    return miner.findFrequentSequentialPatterns(sequences).toDF("pattern", "count").toArrow()


def from_events(found: Any) -> Any:
    patterns = [[item for [item] in pattern] for pattern in found["pattern"].to_pylist()]
    return _answer(patterns, found["count"].to_pylist())


def from_rusket(found: Any) -> Any:
    return _answer(found["sequence"], found["support"].tolist())


def _answer(patterns: Any, counts: list[int]) -> Any:
    """Patterns are text, since lists would be compared as sets."""
    import pyarrow as pa

    return pa.table({"pattern": [" ".join(map(str, one)) for one in patterns], "count": counts})


CONTENDERS = [
    harness.Contender("sqlmine", [""], with_sqlmine, from_events),
    harness.Contender("rusket", [""], with_rusket, from_rusket),
    harness.Contender("pyspark", [""], with_spark, from_events),
]


def generate(path: Path, sequences: int, seed: int) -> tuple[Path, int]:
    import duckdb

    query = (Path(__file__).parent / "data" / "visits.sql").read_text(encoding="utf-8")
    duckdb.sql(query, params={"sequences": sequences, "seed": seed}).write_parquet(str(path))
    return path, max(5, round(sequences * GENERATED_SUPPORT))


def convert(spmf: Path, path: Path) -> tuple[Path, int]:
    """SPMF has a sequence to a line, with negative numbers as separators."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    lines = spmf.read_text(encoding="utf-8").splitlines()
    rows = [
        {"sequence": sequence, "moment": moment, "item": item}
        for sequence, line in enumerate(lines)
        for moment, item in enumerate(map(int, line.split()))
        if item >= 0
    ]
    pq.write_table(pa.Table.from_pylist(rows), path)
    return path, round(len(lines) * SPMF_SUPPORT)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("spmf", nargs="*", type=Path, help="further workloads, as SPMF files")
    parser.add_argument("--sequences", type=int, default=1_000_000, help="to generate")
    parser.add_argument("--seed", type=int, default=1, help="of the generated file")
    harness.add_options(parser, [contender.package for contender in CONTENDERS])
    arguments = parser.parse_args()
    field = harness.chosen(CONTENDERS, arguments.contenders)
    print(harness.describe_machine(["duckdb", *(one.package for one in field)]), end="\n\n")
    with tempfile.TemporaryDirectory(prefix="sqlmine-benchmark-") as folder:
        warm_up = generate(Path(folder, "tiny.parquet"), 30, arguments.seed)
        workloads = [generate(Path(folder, "visits.parquet"), arguments.sequences, arguments.seed)]
        workloads += [convert(one, Path(folder, f"{one.stem}.parquet")) for one in arguments.spmf]
        cases = [
            harness.Case(f"{path.stem} at {count:,}", (path, count), warm_up)
            for path, count in workloads
        ]
        outcomes = [
            harness.race(field, case, repeats=arguments.repeats, limit=arguments.limit)
            for case in cases
        ]
    print(harness.markdown("Sequences", outcomes))


if __name__ == "__main__":
    main()
