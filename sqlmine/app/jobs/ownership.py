"""Which job made a table. The mark is the table's comment, so it goes when the table goes."""

import json
import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from sqlmine.errors import InputError

FORMAT, VERSION = "sqlmine-job-output", 1


@dataclass(frozen=True)
class Owner:
    """`home` is the database's folder, from which the job file is named. A catalog has none."""

    job: Path
    home: Path | None = None

    def mark(self, keys: Iterable[str]) -> str:
        record = {"job": self._name, "partition": sorted(map(str.lower, keys))}
        return json.dumps({"format": FORMAT, "version": VERSION} | record)

    def check(self, table: str, comment: str | None, keys: Iterable[str]) -> None:
        """Fail unless this job made the existing table, and in the same partitions."""
        try:
            found = json.loads(comment or "")
        except ValueError:
            found = None
        if not isinstance(found, dict) or found.get("format") != FORMAT:
            raise InputError(
                f"The table {table!r} exists and this job did not make it. "
                "Name another, or drop it."
            )
        if found.get("version") != VERSION:
            raise InputError(f"A later release made the table {table!r}. Upgrade sqlmine.")
        maker = str(found.get("job"))
        place = (self.home or Path()) / maker
        has_moved = place.name == self.job.name and not place.exists()
        if maker != self._name and not has_moved:
            raise InputError(
                f"The table {table!r} belongs to the job {maker!r}. Name another, or drop it."
            )
        if found.get("partition") != sorted(map(str.lower, keys)):
            was = f"by {found['partition']}" if found.get("partition") else "without partitions"
            raise InputError(
                f"The table {table!r} was written {was}, and its rows would be lost or mixed. "
                "Name another, or drop it."
            )

    @property
    def _name(self) -> str:
        if self.home is None or self.home.drive != self.job.drive:
            return self.job.as_posix()
        return Path(os.path.relpath(self.job, self.home)).as_posix()
