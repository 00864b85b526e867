"""Times contenders, each in a process of its own, and compares their answers.

A benchmark supplies `Contender`s and `Case`s; everything that is not about one operation is here.
"""

import argparse
import multiprocessing
import os
import platform
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from importlib import metadata
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

OURS = "sqlmine"
FLOOR = "copy"
"""No peer, but the time that writing the rows out takes by itself."""
START_UP_SECONDS = 120


@dataclass(frozen=True)
class Contender:
    """`run(algorithm, *arguments)` is timed, and imports what it needs when first called.

    `tabulate(result)` is not timed. It gives an Arrow table that is equal for equal answers;
    without it, answers are not compared.
    Both must be module-level functions, or partials of them, to reach the other process.
    """

    package: str
    algorithms: Sequence[str]
    run: Callable[..., Any]
    tabulate: Callable[[Any], Any] | None


@dataclass(frozen=True)
class Case:
    name: str
    arguments: tuple[Any, ...]
    warm_up_arguments: tuple[Any, ...]


@dataclass(frozen=True)
class Measurement:
    algorithm: str
    seconds: float = 0.0
    peak_bytes: int = 0
    answer: Path | None = None
    failure: str | None = None


@dataclass(frozen=True)
class Outcome:
    """One case: each package's best measurement, and how the answers compare."""

    case: str
    measurements: Mapping[str, Measurement]
    rows: int | None = None
    differences: Mapping[str, str] = field(default_factory=dict)


def add_options(parser: argparse.ArgumentParser, packages: Sequence[str]) -> None:
    parser.add_argument(
        "--contenders",
        nargs="+",
        default=list(packages),
        metavar="NAME[:ALGORITHM]",
        help=f"from {', '.join(packages)}; by default each peer tries all its algorithms",
    )
    parser.add_argument("--repeats", type=int, default=1, help="runs to take the median of")
    parser.add_argument("--limit", type=float, default=60, help="seconds allowed for one run")


def chosen(contenders: Iterable[Contender], names: Sequence[str]) -> list[Contender]:
    """The contenders and algorithms that `--contenders` names."""
    narrowed = [
        replace(
            contender,
            algorithms=[
                algorithm
                for algorithm in contender.algorithms
                if {contender.package, f"{contender.package}:{algorithm}"} & set(names)
            ],
        )
        for contender in contenders
    ]
    return [contender for contender in narrowed if contender.algorithms]


def describe_machine(packages: Iterable[str]) -> str:
    versions = ", ".join(f"{name} {metadata.version(name)}" for name in packages)
    system = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    return f"{system}, Python {platform.python_version()}, {versions}."


def race(contenders: Sequence[Contender], case: Case, *, repeats: int, limit: float) -> Outcome:
    """Measure every contender on one case. Answers are compared with the first one's."""
    with tempfile.TemporaryDirectory(prefix="sqlmine-answers-") as folder:
        measurements = {
            contender.package: _fastest(contender, case, Path(folder), repeats, limit)
            for contender in contenders
        }
        answers = {name: found.answer for name, found in measurements.items() if found.answer}
        return Outcome(case.name, measurements, *_compare(answers))


def _fastest(
    contender: Contender, case: Case, folder: Path, repeats: int, limit: float
) -> Measurement:
    """The median run of the fastest algorithm. One that can no longer win is stopped."""
    trials: list[Measurement] = []
    for algorithm in contender.algorithms:
        to_beat = min([limit, *(trial.seconds for trial in trials if not trial.failure)])
        trials.append(_measure(contender, algorithm, case, folder, to_beat))
    best = min(trials, key=lambda trial: (bool(trial.failure), trial.seconds))
    if best.failure:
        return best
    runs = [best] + [
        _measure(contender, best.algorithm, case, folder, limit) for _ in range(repeats - 1)
    ]
    return next((run for run in runs if run.failure), None) or replace(
        best,
        seconds=statistics.median(run.seconds for run in runs),
        peak_bytes=max(run.peak_bytes for run in runs),
    )


def _measure(
    contender: Contender, algorithm: str, case: Case, folder: Path, limit: float
) -> Measurement:
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    answer = folder / f"{contender.package}-{algorithm}.parquet"
    process = context.Process(target=_work, args=(contender, algorithm, case, answer, sender))
    process.start()
    sender.close()

    def receive(seconds: float | None) -> Any:
        if not receiver.poll(seconds):
            raise TimeoutError(f"over {seconds:.3g} s")
        message = receiver.recv()
        if isinstance(message, str):
            raise ChildProcessError(message)
        return message

    try:
        receive(START_UP_SECONDS)
        seconds, peak_bytes = receive(limit)
        receive(None)
        measurement = Measurement(
            algorithm, seconds, peak_bytes, answer if contender.tabulate else None
        )
    except (TimeoutError, ChildProcessError, EOFError) as error:
        measurement = Measurement(algorithm, failure=str(error) or "crashed")
    finally:
        process.kill()
        process.join()
    shown = measurement.failure or f"{measurement.seconds:.2f} s"
    print(f"{case.name}: {contender.package} {algorithm} {shown}", file=sys.stderr)
    return measurement


def _work(
    contender: Contender, algorithm: str, case: Case, answer: Path, parent: Connection
) -> None:
    """Reports three times: warmed up, timed, answer saved. Text in place of one is a failure."""
    try:
        contender.run(algorithm, *case.warm_up_arguments)
        parent.send(None)
        start = time.perf_counter()
        result = contender.run(algorithm, *case.arguments)
        parent.send((time.perf_counter() - start, _peak_bytes()))

        if contender.tabulate:
            import pyarrow.parquet as pq

            pq.write_table(contender.tabulate(result), answer)
        parent.send(None)
    except Exception as error:
        print(f"{type(error).__name__}: {error}", file=sys.stderr)
        parent.send(f"failed: {type(error).__name__}")


def _peak_bytes() -> int:
    """The most memory that this process has held, imports included."""
    if sys.platform == "linux":  # where ru_maxrss would start from the parent's peak
        return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) * 1024
    if sys.platform == "win32":
        import psutil

        return psutil.Process().memory_info().peak_wset
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def _compare(answers: Mapping[str, Path]) -> tuple[int | None, dict[str, str]]:
    """The first answer's size, and how each other one differs. Lists are compared as sets."""
    import duckdb

    if not answers:
        return None, {}
    with duckdb.connect() as connection:

        def comparable(path: Path) -> duckdb.DuckDBPyRelation:
            rows = connection.read_parquet(str(path))
            columns = [
                f"list_sort({name})" if kind.id == "list" else name
                for name, kind in zip(rows.columns, rows.types, strict=True)
            ]
            return rows.select(", ".join(columns))

        (_, reference), *others = [(name, comparable(path)) for name, path in answers.items()]
        differences = {}
        for name, rows in others:
            missing, extra = len(reference.except_(rows)), len(rows.except_(reference))
            differences[name] = f"{missing:,} missing, {extra:,} extra" if missing or extra else ""
        return len(reference), differences


def markdown(title: str, outcomes: Sequence[Outcome]) -> str:
    """A table of times and peaks, with our ratios to the fastest peer. A loss is in bold."""
    packages = list(dict.fromkeys(name for outcome in outcomes for name in outcome.measurements))
    header = ["Workload", "Result rows", *packages, "Speed-up", "Memory share", "Answers"]
    lines = [header, ["---"] * len(header)]
    for outcome in outcomes:
        lines.append(
            [
                outcome.case,
                "" if outcome.rows is None else f"{outcome.rows:,}",
                *(_cell(outcome.measurements.get(package)) for package in packages),
                *_ratio_cells(_ratios(outcome)),
                _agreement(outcome),
            ]
        )
    ratios = [pair for pair in map(_ratios, outcomes) if pair]
    if ratios:
        speed, memory = map(statistics.geometric_mean, zip(*ratios, strict=True))
        label = f"Geometric mean of {len(ratios)}"
        against = [_mean_speed_up(outcomes, package) for package in packages]
        lines.append([label, "", *against, *_ratio_cells((speed, memory)), ""])
    return f"## {title}\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines)


def _cell(found: Measurement | None) -> str:
    if not found:
        return ""
    algorithm = f" ({found.algorithm})" if found.algorithm else ""
    return found.failure or f"{found.seconds:.2f} s, {found.peak_bytes / 1e6:,.0f} MB{algorithm}"


def _ratios(outcome: Outcome, peer: str | None = None) -> tuple[float, float] | None:
    """A peer's time over ours, and our peak memory over its. By default, the fastest peer's."""
    finished = {name: found for name, found in outcome.measurements.items() if not found.failure}
    ours = finished.pop(OURS, None)
    peers = [
        found for name, found in finished.items() if name == peer or (not peer and name != FLOOR)
    ]
    if not ours or not peers:
        return None
    fastest = min(peers, key=lambda found: found.seconds)
    return fastest.seconds / ours.seconds, ours.peak_bytes / fastest.peak_bytes


def _ratio_cells(ratios: tuple[float, float] | None) -> list[str]:
    if not ratios:
        return ["", ""]
    speed, memory = ratios
    return [_marked(f"{speed:.2f}x", lost=speed < 1), _marked(f"{memory:.0%}", lost=memory > 1)]


def _mean_speed_up(outcomes: Sequence[Outcome], peer: str) -> str:
    speeds = [pair[0] for outcome in outcomes if (pair := _ratios(outcome, peer))]
    if not speeds:
        return ""
    mean = statistics.geometric_mean(speeds)
    return _marked(f"{mean:.2f}x our time on {len(speeds)}", lost=mean < 1)


def _marked(text: str, *, lost: bool) -> str:
    return f"**{text}**" if lost else text


def _agreement(outcome: Outcome) -> str:
    if not outcome.differences:
        return "not compared"
    found = [f"{name}: {text}" for name, text in outcome.differences.items() if text]
    return "; ".join(found) or "same"
