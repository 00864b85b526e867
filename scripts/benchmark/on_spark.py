"""Time itemsets on Spark against MLlib's FPGrowth in one session, and print a Markdown table.

The clock runs from a Parquet file to the result in Arrow, after one small call to each.
Needs: pip install -e ".[spark]"
"""

import argparse
import os
import tempfile
import time
from pathlib import Path

import duckdb
import pyarrow as pa
from harness import describe_machine
from pyspark.ml.fpm import FPGrowth
from pyspark.sql import SparkSession, functions

import sqlmine

GENERATED = """
    select distinct line // 10 as basket,
        floor(5000 * pow(hash(line) % 1000000 / 1e6, 3))::int as item
    from range({baskets} * 10) as lines(line)"""


def with_sqlmine(spark: SparkSession, path: str, min_count: int) -> pa.Table:
    with sqlmine.connect(spark) as cluster:
        found = sqlmine.itemsets(
            cluster.read(path), basket="basket", item="item", min_count=min_count
        )
        return found.select("items", "count").to_arrow()


def with_mllib(spark: SparkSession, path: str, min_count: int) -> pa.Table:
    lines = spark.read.parquet(path)
    baskets = lines.groupBy("basket").agg(functions.collect_set("item").alias("items")).cache()
    model = FPGrowth(minSupport=(min_count - 0.5) / baskets.count()).fit(baskets)
    found = model.freqItemsets.toArrow()
    baskets.unpersist()
    return found


def timed(mine, *arguments) -> tuple[float, set]:
    start = time.perf_counter()
    found = mine(*arguments)
    seconds = time.perf_counter() - start
    return seconds, set(
        zip(map(frozenset, found[0].to_pylist()), found[1].to_pylist(), strict=True)
    )


def generate(path: Path, baskets: int) -> str:
    duckdb.sql(GENERATED.format(baskets=baskets)).write_parquet(str(path))
    return str(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "files", nargs="*", metavar="FILE:MIN_COUNT", help="default: generated data"
    )
    parser.add_argument("--partitions", type=int, default=os.cpu_count(), help="of each shuffle")
    parser.add_argument("--repeats", type=int, default=2, help="turns each, to take the best of")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        settings = {
            "spark.driver.host": "127.0.0.1",
            "spark.driver.memory": "8g",
            "spark.ui.enabled": "false",
            "spark.ui.showConsoleProgress": "false",
            "spark.sql.shuffle.partitions": options.partitions,
            "spark.sql.warehouse.dir": folder,
        }
        spark = SparkSession.builder.master("local[*]").config(map=settings).getOrCreate()
        spark.sparkContext.setLogLevel("ERROR")
        warm_up = generate(Path(folder, "warm-up.parquet"), 2_000)
        for mine in (with_sqlmine, with_mllib):
            mine(spark, warm_up, 5)

        print(describe_machine(["sqlmine", "pyspark"]), end="\n\n")
        print("| Workload | Itemsets | sqlmine | MLlib | Speed-up | Answers |\n" + "|---" * 6 + "|")
        for given in options.files or [f"{generate(Path(folder, 'skewed.parquet'), 100_000)}:50"]:
            path, _, min_count = given.rpartition(":")
            runs = [
                [timed(mine, spark, path, int(min_count)) for mine in (with_sqlmine, with_mllib)]
                for _ in range(options.repeats)
            ]
            (ours, found), (theirs, expected) = map(min, zip(*runs, strict=True))
            print(
                f"| {Path(path).stem} at {min_count} | {len(found):,} | {ours:.1f} s "
                f"| {theirs:.1f} s | {theirs / ours:.2f}x "
                f"| {'same' if found == expected else 'DIFFERENT'} |",
                flush=True,
            )
        spark.stop()


if __name__ == "__main__":
    main()
