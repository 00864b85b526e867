"""Makes the project's virtual environment, `.venv`, with nothing but the standard library."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / ".venv"
PYTHON = FOLDER / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def run(arguments: "list[str]", extra: str = "", folder: "Path | None" = None) -> int:
    """Run the environment's Python, with the project and one extra installed. Gives its status."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"sqlmine needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    try:
        _install(extra)
        return subprocess.run([PYTHON, *arguments], cwd=folder, check=False).returncode
    except KeyboardInterrupt:
        return 130


def _install(extra: str) -> None:
    """Does nothing if this extra was installed here from the same `pyproject.toml`."""
    stamp = FOLDER / f"installed-{extra or 'base'}"
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing sqlmine into {FOLDER} ...", file=sys.stderr)
    if not (PYTHON.exists() and any(PYTHON.parent.glob("pip*"))):
        _step("Making the virtual environment", [sys.executable, "-m", "venv", FOLDER])
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    _step("Installing", [*pip, "--editable", f".[{extra}]" if extra else "."])
    stamp.write_text(wanted)


def _step(what: str, command: "list[str | Path]") -> None:
    if subprocess.run(command, cwd=ROOT, stdout=sys.stderr, check=False).returncode:
        sys.exit(f"{what} failed; the cause is above. Mend it, or delete {FOLDER}, and try again.")
