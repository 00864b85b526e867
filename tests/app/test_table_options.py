import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from sqlmine import InputError
from sqlmine.app.table_options import resolve_tables
from sqlmine.core.options import Names, Options, TableOption, option


class WithTables(Options):
    taxonomy: TableOption = option(None, "A table.")
    label: str | TableOption | None = option(None, "A column or a table.")
    others: list[TableOption] = option([], "Tables.")
    hierarchies: dict[str, Names | TableOption] = option({}, "Columns or a table.")
    target: str = option("", "A column.")


@pytest.fixture
def resolve(warehouse, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pq.write_table(pa.table({"origin": ["path"]}), "other.parquet")
    for name in ("products", "region"):
        warehouse.register(name, pa.table({"origin": ["table"]}))
    steps = dict.fromkeys(("binned", "region"), warehouse.sql("select 'step' as origin"))
    data = warehouse.sql("select 1 as name, 2 as products")

    def resolved(**given):
        [value] = resolve_tables(WithTables, given, data, steps).values()
        return value

    return resolved


def origin(table):
    return table.to_arrow()["origin"][0].as_py()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("PRODUCTS", "table"),
        ("binned", "step"),
        ("other.parquet", "path"),
        ("oth*.parquet", "path"),
        ("step:region", "step"),
        ("table:region", "table"),
    ],
)
def test_a_name_finds_its_table(resolve, text, expected):
    assert origin(resolve(taxonomy=text)) == expected


def test_tables_inside_lists_and_mappings(resolve):
    assert list(map(origin, resolve(others=["products", "binned"]))) == ["table", "step"]
    found = resolve(hierarchies={"a": "binned", "b": "name", "c": ["products", "name"]})
    assert origin(found.pop("a")) == "step"
    assert found == {"b": ["name"], "c": ["products", "name"]}


def test_columns_stay_names(resolve):
    assert resolve(label="name") == "name"
    assert resolve(label="column:products") == "products"
    assert resolve(target="products") == "products"


def test_ambiguity_is_an_error(resolve, tmp_path):
    with pytest.raises(InputError, match="Write 'step:region' or 'table:region'"):
        resolve(taxonomy="region")
    with pytest.raises(InputError, match="could be a table or a column"):
        resolve(label="products")
    (tmp_path / "products").mkdir()
    with pytest.raises(InputError, match="could be a table or a path"):
        resolve(taxonomy="products")


def test_a_misspelt_name_gets_the_nearest(resolve):
    with pytest.raises(InputError, match="Did you mean 'products'"):
        resolve(taxonomy="prodcts")
