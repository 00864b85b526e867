"""Time the operations beyond itemsets and rules against their peers, and print Markdown tables.

The clock runs from a Parquet file to the finished result in memory. Each module in jobs/ has
`JOBS`: for each name, a function for each package, sqlmine first, that takes the file's path.
Needs: pip install -e ".[bench]"
"""

import argparse
import importlib
import tempfile
from fnmatch import fnmatch
from functools import partial
from pathlib import Path

import duckdb
import harness

HERE = Path(__file__).parent


def all_jobs() -> dict:
    names = sorted(path.stem for path in (HERE / "jobs").glob("*.py"))
    modules = [importlib.import_module(f"jobs.{name}") for name in names]
    return {name: job for module in modules for name, job in module.JOBS.items()}


def run_job(name: str, package: str, _algorithm: str, path: str) -> object:
    return all_jobs()[name][package](path)


def facts(folder: str, rows: int) -> str:
    path = str(Path(folder, f"facts-{rows}.parquet"))
    with duckdb.connect() as connection:
        connection.execute(f"set variable rows = {rows}")
        connection.sql((HERE / "data" / "facts.sql").read_text()).write_parquet(path)
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="*", default=["*"], help="names or patterns; default: all")
    parser.add_argument("--rows", type=int, default=20_000_000, help="of the generated table")
    parser.add_argument("--file", help="a Parquet file with the same columns, in its place")
    parser.add_argument("--only", nargs="+", metavar="PACKAGE", help="time only these")
    parser.add_argument("--repeats", type=int, default=1, help="runs to take the median of")
    parser.add_argument("--limit", type=float, default=60, help="seconds allowed for one run")
    arguments = parser.parse_args()
    print(harness.describe_machine(["duckdb", "sqlmine"]), end="\n\n")
    with tempfile.TemporaryDirectory(prefix="sqlmine-benchmark-") as folder:
        path, warm_up = arguments.file or facts(folder, arguments.rows), facts(folder, 1_000)
        outcomes = []
        for name, job in all_jobs().items():
            if any(fnmatch(name, pattern) for pattern in arguments.jobs):
                field = [
                    harness.Contender(package, [""], partial(run_job, name, package), None)
                    for package in job
                    if package in (arguments.only or job)
                ]
                case = harness.Case(name, (path,), (warm_up,))
                outcomes.append(
                    harness.race(field, case, repeats=arguments.repeats, limit=arguments.limit)
                )
        print(harness.markdown("Operations", outcomes))


if __name__ == "__main__":
    main()
