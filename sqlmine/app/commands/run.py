"""`sqlmine run`."""

import logging
from argparse import Namespace

from sqlmine.app.command import command
from sqlmine.app.flags import given
from sqlmine.app.jobs import runner
from sqlmine.app.jobs.record import log
from sqlmine.core.display import inert
from sqlmine.core.options import Options, option


class RunOptions(Options):
    set: dict[str, str] = option({}, "Give a parameter of the job this value.")
    dry_run: bool = option(False, "Show the plan and check tables and columns. Write nothing.")


class _OneLine(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return inert(super().format(record))


@command({"JOB": "A job file, in TOML."}, {"Options": RunOptions})
def run(arguments: Namespace) -> None:
    """Run the steps of a job file, and publish their outputs together.

    Examples:
        sqlmine run nightly.toml --dry-run
        sqlmine run nightly.toml --set since=today-30d
    """
    options = RunOptions.parse(given(arguments, RunOptions))
    if options.dry_run:
        print(*map(inert, runner.dry_run(arguments.job, options.set)), sep="\n")
        return
    handler, level = logging.StreamHandler(), log.level
    handler.setFormatter(_OneLine("%(asctime)s %(message)s", "%Y-%m-%dT%H:%M:%S%z"))
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        runner.run(arguments.job, **options.set)
    finally:
        log.removeHandler(handler)
        log.setLevel(level)
