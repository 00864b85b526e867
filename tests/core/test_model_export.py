import duckdb
import pytest
import sqlglot
from sqlglot import exp

import sqlmine
from sqlmine import registry
from tests.core.export_cases import FITTED, MODELS, NEW, assert_same_rows
from tests.core.postgres import postgres_server

POSTGRES_TYPES = {
    "int64": "bigint",
    "double": "float8",
    "decimal128(9, 2)": "numeric(9, 2)",
    "string": "text",
    "date32[day]": "date",
    "timestamp[us]": "timestamp",
    "timestamp[us, tz=UTC]": "timestamptz",
}


@pytest.fixture(scope="module", params=MODELS)
def model(request):
    return MODELS[request.param]()


@pytest.fixture(scope="module")
def postgres():
    import psycopg
    from psycopg.rows import dict_row

    with (
        postgres_server() as folder,
        psycopg.connect(
            host=folder,
            port=5432,
            user="tester",
            dbname="postgres",
            autocommit=True,
            row_factory=dict_row,
        ) as connection,
    ):
        columns = ", ".join(
            '"{}" {}'.format(field.name.replace('"', '""'), POSTGRES_TYPES[str(field.type)])
            for field in NEW.schema
        )
        connection.execute(f'create schema "My data"; create table "My data"."order" ({columns})')
        with connection.cursor().copy('copy "My data"."order" from stdin') as copy:
            for row in NEW.to_pylist():
                copy.write_row(list(row.values()))
        yield connection


def test_every_kind_of_model_has_a_case():
    assert set(registry.MODELS) <= set(MODELS)


def test_duckdb_gives_the_rows_of_apply(model):
    with duckdb.connect() as connection:
        connection.register("step_1", NEW.append_column("added later", NEW["id"]))
        found = connection.sql(model.to_sql("step_1")).to_arrow_table()
    assert_same_rows(found.to_pylist(), model.apply(NEW).to_arrow().to_pylist())


def test_postgres_gives_the_rows_of_apply(model, postgres):
    found = postgres.execute(model.to_sql("My data.order", dialect="postgres")).fetchall()
    assert_same_rows(found, model.apply(NEW).to_arrow().to_pylist())


@pytest.mark.parametrize("dialect", ["snowflake", "bigquery"])
def test_other_dialects_parse_as_one_select(model, dialect):
    [query] = sqlglot.parse(model.to_sql(["my db", "s", "t"], dialect=dialect), dialect)
    assert query.named_selects == model.apply(NEW).schema.names
    assert ("my db", "s", "t") in [(t.catalog, t.db, t.name) for t in query.find_all(exp.Table)]


def test_a_plain_model_reads_plainly():
    model = sqlmine.derive(FITTED.select(["x"]), expressions={"y": "x / 4"}).model
    assert model.to_sql("a.b", "postgres") == (
        'select\n    "x",\n    "x" / \'4.0\'::float8 as "y"\nfrom "a"."b"'
    )


@pytest.mark.parametrize(
    "text", ["jaccard(word, 'ab')", "cast(x as varchar)", "try_cast(word as int)", "x % 2"]
)
def test_what_would_change_meaning_is_refused(text):
    model = sqlmine.derive(FITTED, expressions={"y": text}).model
    with pytest.raises(sqlmine.InputError, match=r"Cannot export .* to postgres"):
        model.to_sql("t", "postgres")
    assert text in model.to_sql("t")


@pytest.mark.parametrize(
    ("table", "dialect", "message"),
    [("t", "postgre", "Did you mean"), ("a..b", "duckdb", "parts"), ("t" * 64, "postgres", "cut")],
)
def test_bad_arguments(table, dialect, message):
    with pytest.raises(sqlmine.InputError, match=message):
        MODELS["scaling"]().to_sql(table, dialect)
