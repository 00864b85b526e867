"""The demo: builds the example warehouse in `warehouses/shop` and mines it."""

import hashlib
import os
import tempfile
from pathlib import Path

import duckdb

import sqlmine
from sqlmine.core.table import Table
from sqlmine.core.templates import resource_folder
from sqlmine.engines.duckdb_errors import translated
from sqlmine.engines.duckdb_syntax import quote_name, quote_text
from sqlmine.errors import InputError

CUSTOMERS_AT_SCALE_1 = 10_000
SMALLEST_SCALE, LARGEST_SCALE = 0.001, 10_000

# In the order of building. The steps are temporary tables.
_TABLES = [
    "dates",
    "stores",
    "products",
    "steps/shoppers",
    "customers",
    "contacts",
    "steps/visits",
    "steps/purchases",
    "sales",
]
# The comment on `sales` is this mark, then a digest of the recipe, then one of the contents.
_MARK = "sqlmine-shop-v1"


def demo(path: Path | None = None, scale: float = 1.0) -> Table:
    """Build the example shop, by default as `shop.duckdb`, and give its best rules."""
    shop = build_shop(path or Path("shop.duckdb"), scale)
    sales = sqlmine.connect(shop).table("sales")
    return sqlmine.rules(sales, basket="invoice", item="product", min_support=0.01, max_length=2)


def build_shop(path: str | os.PathLike[str], scale: float = 1.0) -> Path:
    """Make the shop at `path`, whole or not at all, unless it is there already.

    A shop of another scale is replaced only if nothing in it has changed since it was built.
    """
    if not SMALLEST_SCALE <= scale <= LARGEST_SCALE:
        raise InputError(f"scale must be from {SMALLEST_SCALE} to {LARGEST_SCALE}, not {scale}.")
    customers = round(scale * CUSTOMERS_AT_SCALE_1)
    recipe = _digest([customers, *map(_sql, ["macros", *_TABLES])])
    try:
        target = Path(path).resolve()
        if not _needs_building(target, recipe):
            return target
        with tempfile.TemporaryDirectory(prefix=".sqlmine-", dir=target.parent) as folder:
            draft = Path(folder, "shop.duckdb")
            _write(draft, customers, recipe)
            if _needs_building(target, recipe):  # a file may have appeared in the meantime
                draft.replace(target)
    except OSError as error:
        raise InputError(
            f"Cannot write {str(path)!r}: {error.strerror}. Choose another path."
        ) from error
    return target


def create_tables(connection: duckdb.DuckDBPyConnection, customers: int) -> None:
    """Create the shop's tables in the connection's current database."""
    connection.execute(f"set variable customers = {customers:d}")
    connection.execute(_sql("macros"))
    for name in _TABLES:
        step, _, table = name.rpartition("/")
        connection.execute(f"create {'temp' if step else ''} table {table} as\n{_sql(name)}")


def _write(path: Path, customers: int, recipe: str) -> None:
    with translated(), duckdb.connect(path) as connection, translated(connection):
        create_tables(connection, customers)
        comment = f"{_MARK} {recipe} {_contents(connection)}"
        connection.execute(f"comment on table sales is {quote_text(comment)}")
        connection.execute("checkpoint")  # closing would not report a full disk


def _needs_building(path: Path, recipe: str) -> bool:
    """Whether `path` is free, or holds a shop to replace. Anything else there is an error."""
    if not path.exists():
        return True
    advice = "Move it away, or choose another path."
    foreign = InputError(f"{str(path)!r} exists and is not the demo's shop. {advice}")
    if not path.is_file():
        raise foreign
    with duckdb.connect() as connection:
        try:
            with translated(connection):
                connection.execute(
                    f"attach {quote_text(str(path))} as shop (type duckdb, read_only)"
                )
                comments = connection.execute(
                    "use shop; select comment from duckdb_tables() where starts_with(comment, ?)",
                    [f"{_MARK} "],
                ).fetchall()
        except InputError as error:
            raise foreign from error
        if not comments:
            raise foreign
        if comments[0][0].startswith(f"{_MARK} {recipe} "):
            return False
        with translated(connection):
            if comments[0][0].endswith(f" {_contents(connection)}"):
                return True
    raise InputError(f"{str(path)!r} has changes that building it again would lose. {advice}")


def _contents(connection: duckdb.DuckDBPyConnection) -> str:
    """A digest of the current database's objects and rows.

    If a later DuckDB hashes differently, the file counts as changed and is kept.
    """
    objects = connection.sql(_sql("contents")).fetchall()
    checksums = [
        connection.sql(
            f"select sum(hash(whole_row)) from {quote_name(schema)}.{quote_name(name)} as whole_row"
        ).fetchall()
        for kind, schema, name, _ in objects
        if kind == "table"
    ]
    return _digest([objects, checksums])


def _sql(name: str) -> str:
    return (resource_folder("warehouses") / "shop" / f"{name}.sql").read_text(encoding="utf-8")


def _digest(parts: list[object]) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]
