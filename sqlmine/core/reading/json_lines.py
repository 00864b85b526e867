"""JSON Lines, or one JSON array of records."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

from sqlmine.core.reading.conversion import date_spellings
from sqlmine.core.reading.options import ReadOptions
from sqlmine.core.reading.spellings import LIKE_A_DATE, NUMBERS, REAL, Spelling
from sqlmine.core.reading.text import chunks, skip_lines
from sqlmine.core.relation import Relation
from sqlmine.core.statements import Statements
from sqlmine.errors import InputError


def read_json(
    statements: Statements, file: Path, copy: Path, options: ReadOptions
) -> tuple[Relation, dict[str, Sequence[Spelling]]]:
    """The records, and the spellings that each column which is read as text may have."""
    with copy.open("w", encoding="utf-8", newline="") as stream:
        stream.writelines(skip_lines(chunks(file, options.encoding), options.skip or 0))
    try:
        guess = statements.query("core/reading/json", file=str(copy), columns=[])
        found = statements.engine.describe(guess.query)
    except InputError as error:
        cause = str(error).replace(str(copy), file.name)
        raise InputError(f"{file.name} must hold one JSON object to a line. {cause}") from error

    names = {name.lower() for name, _ in found}
    columns, spellings = [], dict[str, Sequence[Spelling]]()
    for name, type_ in found:
        # The engine renames a key that differs from another only in case, and would then miss it.
        base = re.fullmatch(r"(.*)_\d+", name)
        if base and base[1].lower() in names and not _has_key(copy, name):
            raise InputError(f"{file.name} spells the key {base[1]!r} in two cases. Use one.")
        # Mixed values, ids and times stay the text that they are.
        sql = re.sub(r"\b(JSON|UUID|TIME)(?=$|[\[,)])", "VARCHAR", type_.sql)
        if type_.kind == "float":  # read as text, since a double would change a long id
            sql, spellings[name] = "VARCHAR", [REAL, NUMBERS["."][1]]
        elif type_.kind in ("text", "date", "timestamp"):
            sql, spellings[name] = "VARCHAR", [*date_spellings(options), LIKE_A_DATE]
        columns.append((name, sql))
    return statements.query("core/reading/json", file=str(copy), columns=columns), spellings


def _has_key(copy: Path, name: str) -> bool:
    forms = {json.dumps(name), json.dumps(name, ensure_ascii=False)}
    return any(form in piece for piece in chunks(copy, "utf-8") for form in forms)
