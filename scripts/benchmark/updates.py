"""Times a 1% nightly update, and a run from a sample, against a full run.

python scripts/benchmark/updates.py FILE.parquet FOLDER [--support 0.001]

The file has a whole-number `basket` and an `item`. The first call only prepares FOLDER, with the
state of the first 99% of the baskets and a file of the rest. Later calls take the times.
"""

import argparse
import tempfile
import time
from pathlib import Path

import sqlmine

REPEATS = 3


def prepare(file: Path, folder: Path, options: dict[str, object]) -> None:
    data = sqlmine.read(file)
    last = data.warehouse.sql(f"select max(basket) as last from '{file}'").to_arrow()["last"][0]
    cut = int(0.99 * last.as_py())
    folder.mkdir(parents=True, exist_ok=True)
    data.where(f"basket > {cut}").write(folder / "batch.parquet")
    started = time.perf_counter()
    first = sqlmine.itemsets(data.where(f"basket <= {cut}"), **options, start_state=True)
    first.model.save(folder / "state")
    print(f"Started the state in {time.perf_counter() - started:.1f} s. Run again for the times.")


def compare(file: Path, folder: Path, options: dict[str, object]) -> None:
    def update() -> sqlmine.Table:
        result = sqlmine.itemsets(folder / "batch.parquet", **options, state=folder / "state")
        with tempfile.TemporaryDirectory() as after:
            result.model.save(after)
        return result

    print("| Run | Seconds | Itemsets |\n|---|---|---|")
    expected = None
    for name, mine, repeats in (
        ("full", lambda: sqlmine.itemsets(file, **options), 2),
        ("1% update, with loading and saving", update, REPEATS),
        ("sample=0.05", lambda: sqlmine.itemsets(file, **options, sample=0.05), 1),
    ):
        times = []
        for _ in range(repeats):
            started = time.perf_counter()
            found = mine().to_arrow()
            times.append(time.perf_counter() - started)
        expected = found if expected is None else expected
        if not found.equals(expected):
            raise SystemExit(f"{name} differs from the full run.")
        print(f"| {name} | {min(times):.2f} | {found.num_rows:,} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--support", type=float, default=0.001)
    given = parser.parse_args()
    step = compare if (given.folder / "state").exists() else prepare
    step(
        given.file, given.folder, {"basket": "basket", "item": "item", "min_support": given.support}
    )


if __name__ == "__main__":
    main()
