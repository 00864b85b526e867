"""A Postgres server of the tests' own, reached only through a socket in its temporary folder."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest


@contextmanager
def postgres_server():
    """Gives the folder of the socket."""
    programs = max(
        (p.parent for p in Path("/usr/lib/postgresql").glob("*/bin/initdb")), default=None
    )
    if programs is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Postgres is not installed")
    owner = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
    with tempfile.TemporaryDirectory(prefix="sqlmine-pg-") as folder:
        if owner:
            shutil.chown(folder, owner)

        def run(program, *arguments):
            command = [programs / program, "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=owner, cwd=folder, check=True, capture_output=True)

        run("initdb", "--no-sync", "--auth=trust", "--username=tester", "-E", "UTF8", "--no-locale")
        settings = f"-c listen_addresses='' -k {folder} -p 5432 -c fsync=off -c timezone=UTC"
        run("pg_ctl", "start", "--wait", "--log", f"{folder}/log", "-o", settings)
        try:
            yield folder
        finally:
            run("pg_ctl", "stop", "--wait", "--mode=immediate")
