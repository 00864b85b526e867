"""Spark's catalog tables and Parquet folders: what a query reads of them, and how to write one."""

import re
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from sqlmine.errors import InputError

_PART = r"(?:`(?:[^`]|``)+`|[^.`]+)"
_QUALIFIED_ALIAS = re.compile(rf"SubqueryAlias ({_PART}(?:\.{_PART})+)$")
_UNREPEATABLE = re.compile(
    r"\b(randn?|randstr|uniform|uuid|shuffle|monotonically_increasing_id|spark_partition_id)\("
    r"|- (Sample|GlobalLimit|Deduplicate) "
)


def name_parts(name: str) -> list[str]:
    """`schema.table` as its parts. Backticks go around a part that holds a dot."""
    if not re.fullmatch(rf"{_PART}(\.{_PART})*", name):
        return [name]
    parts = re.findall(_PART, name)
    return [part[1:-1].replace("``", "`") if part[0] == "`" else part for part in parts]


def place(uri: str) -> Path:
    """How a file that the cluster reads is listed among a relation's inputs."""
    parts = urlsplit(uri.replace("#", "%23").replace("?", "%3F"))
    if parts.scheme == "file":
        return Path(unquote(parts.path)).resolve()
    return Path(f"{parts.scheme}:", parts.netloc, unquote(parts.path).lstrip("/"))


def inputs_of(session: Any, query: str) -> frozenset[Path]:
    """The files and catalog tables that a query reads, directly or through views."""
    return frozenset([*map(place, session.sql(query).inputFiles()), *_tables(session, query)])


def is_repeatable(session: Any, query: str) -> bool:
    """Whether a query gives the same rows each time that it runs."""
    return not any(map(_UNREPEATABLE.search, _plan(session, query)))


def check_table(session: Any, name: str, inputs: frozenset[Path], overwrite: bool) -> None:
    """Fail if a result of `inputs` may not be saved under this quoted name."""
    shown = repr(".".join(name_parts(name)))
    if schema := schema_of(name):
        session.sql(f"describe namespace {schema}").collect()
    if not session.catalog.tableExists(name):
        return
    if session.catalog.getTable(name).tableType in ("VIEW", "TEMPORARY"):
        raise InputError(f"{shown} is a view, which is never replaced. Name another table.")
    if inputs & inputs_of(session, f"select * from {name}"):
        raise InputError(f"The table {shown} is an input, which is never replaced. Name another.")
    if not overwrite:
        raise InputError(f"The catalog already has a table {shown}. Use overwrite to replace it.")


def save_table(session: Any, query: str, name: str, spare: str, overwrite: bool) -> None:
    """Spark's own overwrite drops the old table first, so the new one is renamed into place."""
    new, old = spare_names(name, spare)
    try:
        session.sql(query).write.saveAsTable(new)
        swap_table(session, name, new, old if overwrite else None)
    finally:
        clear_spares(session, name, new, old)


def spare_names(name: str, spare: str) -> list[str]:
    """Where the new table is written, and where the old one stands while they are swapped."""
    return [".".join(filter(None, [schema_of(name), spare + end])) for end in ("new", "old")]


def swap_table(session: Any, name: str, new: str, old: str | None) -> None:
    if old and session.catalog.tableExists(name):
        session.sql(f"alter table {name} rename to {old}")
    session.sql(f"alter table {new} rename to {name}")


def clear_spares(session: Any, name: str, new: str, old: str) -> None:
    """Also undoes a swap that was cut short."""
    if session.catalog.tableExists(old) and not session.catalog.tableExists(name):
        session.sql(f"alter table {old} rename to {name}")
    for left in (new, old):
        session.sql(f"drop table if exists {left}")


def schema_of(name: str) -> str:
    return ".".join(re.findall(_PART, name)[:-1])


def holds_files(session: Any, uri: str) -> bool:
    """Whether anything but markers is stored at or below a URI."""
    from pyspark.errors import AnalysisException

    reader = session.read.format("binaryFile").option("recursiveFileLookup", "true")
    try:
        return bool(reader.load(literal(uri)).inputFiles())
    except AnalysisException as error:
        if error.getCondition() != "PATH_NOT_FOUND":
            raise
        return False


def literal(path: str) -> str:
    """A path that Spark's readers do not take for a glob."""
    return re.sub(r"([\\*?{}\[\]])", r"\\\1", path)


def _tables(session: Any, query: str) -> list[Path]:
    aliases = filter(None, map(_QUALIFIED_ALIAS.search, _plan(session, query)))
    return [Path("catalog:", alias[1].lower()) for alias in aliases]


def _plan(session: Any, query: str) -> list[str]:
    """The analyzed plan, in which views are opened and no cache hides a table."""
    [[text]] = session.sql(f"explain extended {query}").collect()
    analyzed = text.partition("== Analyzed Logical Plan ==")[2]
    return analyzed.partition("== Optimized Logical Plan ==")[0].splitlines()
