import hashlib
import shutil
from pathlib import Path

import duckdb
import pytest

from sqlmine import InputError
from sqlmine.app import demo as demo_module
from sqlmine.app.demo import build_shop, create_tables, demo

TABLES = ["contacts", "customers", "dates", "products", "sales", "stores"]
TINY = 0.01


@pytest.fixture(scope="module")
def shop_path(tmp_path_factory):
    return build_shop(tmp_path_factory.mktemp("shop") / "shop.duckdb")


@pytest.fixture(scope="module")
def shop(shop_path, tmp_path_factory):
    """A copy to query, with a table of baskets."""
    copy = shutil.copy(shop_path, tmp_path_factory.mktemp("copy"))
    with duckdb.connect(copy) as connection:
        connection.execute("""
            create temp table baskets as
            select invoice, day, customer_id, segment, country, sum(amount) as total,
                   list(product) as items, list(category) as categories
            from sales join customers using (customer_id)
            join (select product_id, category from products) using (product_id)
            group by all""")
        yield connection


@pytest.fixture(scope="module")
def tiny_original(tmp_path_factory):
    return build_shop(tmp_path_factory.mktemp("tiny") / "shop.duckdb", TINY)


@pytest.fixture
def tiny(tiny_original, tmp_path):
    return Path(shutil.copy(tiny_original, tmp_path))


def value(connection, query):
    [(found,)] = connection.sql(query).fetchall()
    return found


def lift(shop, left, right, column="items", among="true"):
    a, b = f"('{left}' in {column})::int", f"('{right}' in {column})::int"
    return value(shop, f"select avg({a} * {b}) / avg({a}) / avg({b}) from baskets where {among}")


def customers_in(path):
    with duckdb.connect(path, read_only=True) as connection:
        return value(connection, "select count(*) from customers")


def test_only_the_documented_tables_are_kept(shop):
    kept = "select list(table_name order by table_name) from duckdb_tables() where not temporary"
    assert value(shop, kept) == TABLES


@pytest.mark.parametrize("threads", [1, 4])
def test_rows_are_the_same_everywhere(threads):
    """The digest was recorded from this SQL, to notice any engine that computes other rows."""
    with duckdb.connect(config={"threads": threads}) as connection:
        create_tables(connection, 4000)
        rows = [connection.sql(f"from {table}").fetchall() for table in TABLES]
    assert hashlib.sha256(repr(rows).encode()).hexdigest()[:16] == "af6cfe92b54268e0"


@pytest.mark.parametrize(
    ("dimension", "key"),
    [
        ("products", "product_id"),
        ("customers", "customer_id"),
        ("stores", "store_id"),
        ("dates", "day"),
    ],
)
def test_each_sale_has_one_row_in_each_dimension(shop, dimension, key):
    assert value(shop, f"select count(*) = count(distinct {key}) from {dimension}")
    assert value(shop, f"select count(*) from sales anti join {dimension} using ({key})") == 0


@pytest.mark.parametrize(
    ("left", "right", "inside"),
    [
        ("Spaghetti", "Tomato sauce", None),
        ("Salsa", "Limes", None),
        ("Diapers", "Baby wipes", "segment = 'family'"),
        ("Pizza", "Energy drink", "segment = 'student'"),
        ("Scones", "Jam", "country = 'GB'"),
        ("Charcoal", "Burgers", "month(day) in (6, 7, 8)"),
        ("Mulled wine", "Gingerbread", "month(day) = 12"),
    ],
)
def test_co_purchases_hold_where_they_were_planted(shop, left, right, inside):
    assert lift(shop, left, right, among=inside or "true") > 2
    if inside:
        assert lift(shop, left, right, among=f"not ({inside})") < 1.5


def test_other_products_are_nearly_independent(shop):
    assert 0.8 < lift(shop, "Milk", "Onions") < 1.3


def test_the_colas_are_substitutes(shop):
    assert lift(shop, "Cola", "Diet cola") < 0.4


def test_cheese_and_wine_go_together_as_categories(shop):
    confidence = "select avg(('{}' in {column})::int) from baskets where '{}' in {column}"
    assert value(shop, confidence.format("Wine", "Cheese", column="categories")) > 0.5
    assert value(shop, confidence.format("Merlot", "Brie", column="items")) < 0.2


@pytest.mark.parametrize(
    ("first", "then"),
    [
        ("Espresso machine", "Coffee grinder"),
        ("Coffee grinder", "Milk frother"),
        ("Tent", "Sleeping bag"),
        ("Sleeping bag", "Camping stove"),
    ],
)
def test_equipment_is_bought_in_sequence(shop, first, then):
    followed = f"""
        select avg((b.day > a.day is true)::int)
        from (from sales where product = '{first}') a
        left join (from sales where product = '{then}') b using (customer_id)"""
    assert value(shop, followed) > 0.7


@pytest.mark.parametrize(
    ("query", "low", "high"),
    [
        ("avg(churned::int) from customers where plan = 'basic' and age < 30", 0.7, 0.8),
        ("avg(churned::int) from customers where support_calls >= 4 and age >= 30", 0.58, 0.72),
        ("avg(churned::int) from customers where support_calls < 4 and age >= 30", 0.06, 0.08),
        ("corr(churned::int, newsletter::int) from customers", -0.04, 0.04),
        ("avg(age) from customers where segment = 'retired'", 68, 71),
        ("median(income) from customers where segment = 'student'", 16_000, 18_000),
        ("corr(monthly_spend, yearly_spend) from customers", 0.999999, 1.000001),
        ("corr(monthly_spend, income) from customers where income < 150000", 0.8, 0.95),
        ("corr(satisfaction, support_calls) from customers where satisfaction > 0", -0.9, -0.6),
        ("count(distinct (country, currency)) from customers", 4, 4),
        ("avg(total) / (select avg(total) from baskets) from baskets where 'Tent' in items", 2, 4),
        ("count(distinct region) from stores where city = 'Portland'", 2, 2),
    ],
)
def test_planted_structure(shop, query, low, high):
    assert low <= value(shop, f"select {query}") <= high


@pytest.mark.parametrize(
    ("query", "share"),
    [
        ("avg((income is null)::int) from customers", 0.03),
        ("avg((income > 150000)::int) from customers", 0.005),
        ("avg((satisfaction = -999)::int) from customers", 0.02),
        ("avg((channel = 'N/A')::int) from customers", 0.03),
        ("avg((channel in ('WEB', 'STORE', 'APP'))::int) from customers", 0.03),
        ("avg((channel <> trim(channel))::int) from customers", 0.03),
        ("1 - count(distinct lower(email)) / count(*) from customers", 0.01),
        ("1 - count(distinct (invoice, product_id)) / count(*) from sales", 0.005),
        ("avg((quantity > 100)::int) from sales", 0.0005),
        ("1 - count(distinct invoice) / max(invoice) from sales", 0.001),
        (
            "avg((email <> email_address)::int) "
            "from contacts join customers on customer_id = true_customer_id",
            0.1,
        ),
    ],
)
def test_planted_faults(shop, query, share):
    assert value(shop, f"select {query}") == pytest.approx(share, rel=0.4)


def test_its_own_shop_is_reused_even_with_additions(tiny):
    with duckdb.connect(tiny) as connection:
        connection.execute("create table mine as select 1")
    before = tiny.read_bytes()
    build_shop(tiny, TINY)
    assert tiny.read_bytes() == before


def test_its_own_shop_is_rebuilt_at_another_scale(tiny):
    assert customers_in(tiny) == 100
    build_shop(tiny, 0.001)
    assert customers_in(tiny) == 10
    assert list(tiny.parent.iterdir()) == [tiny]


@pytest.mark.parametrize(
    "change",
    [
        "create table mine as select 1",
        "create view mine as select 1",
        "create macro mine(x) as x",
        "update customers set age = 17 where customer_id = 5",
        "alter table stores rename city to town",
    ],
)
def test_a_changed_shop_is_never_replaced(tiny, change):
    with duckdb.connect(tiny) as connection:
        connection.execute(change)
    before = tiny.read_bytes()
    with pytest.raises(InputError, match="has changes"):
        build_shop(tiny, 2 * TINY)
    assert tiny.read_bytes() == before


@pytest.mark.parametrize("kind", ["text", "empty", "database", "folder"])
def test_another_file_is_never_replaced(tmp_path, kind):
    path = tmp_path / "shop.duckdb"
    if kind == "database":
        duckdb.connect(path).execute("create table sales as select 1").close()
    elif kind == "folder":
        path.mkdir()
    else:
        path.write_text("notes" if kind == "text" else "")
    before = path.stat()
    with pytest.raises(InputError, match="not the demo's shop"):
        build_shop(path, TINY)
    assert (path.stat().st_ino, path.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)
    assert list(tmp_path.iterdir()) == [path]


def test_an_interrupted_build_leaves_the_old_shop(tiny, monkeypatch):
    def interrupted(connection, _):
        connection.execute("create table half as select 1")
        raise KeyboardInterrupt

    monkeypatch.setattr(demo_module, "create_tables", interrupted)
    with pytest.raises(KeyboardInterrupt):
        build_shop(tiny, 2 * TINY)
    assert list(tiny.parent.iterdir()) == [tiny]
    assert customers_in(tiny) == 100


@pytest.mark.parametrize("scale", [0, -1, 1e9, float("nan")])
def test_a_bad_scale_is_refused(tmp_path, scale):
    with pytest.raises(InputError, match="scale must be"):
        build_shop(tmp_path / "shop.duckdb", scale)
    assert not list(tmp_path.iterdir())


def test_a_missing_folder_is_an_error(tmp_path):
    with pytest.raises(InputError, match="Cannot write"):
        build_shop(tmp_path / "absent" / "shop.duckdb", TINY)


def test_the_demo_gives_the_rules_that_plain_sql_finds(shop, shop_path):
    expected = shop.sql("""
        with lines as (select distinct invoice, product from sales),
        counted as (select *, count(*) over (partition by product) as baskets from lines)
        select [a.product], [b.product], count(*)
        from counted a join lines b using (invoice)
        where a.product <> b.product
        group by a.product, b.product, a.baskets
        having 2 * count(*) >= a.baskets and 100 * count(*) >= (select count(*) from baskets)
        """).fetchall()
    rules = demo(shop_path)
    with rules.warehouse:
        rows = rules.to_arrow().to_pylist()
    found = [(row["antecedent"], row["consequent"], row["count"]) for row in rows]
    assert len(found) > 10
    assert sorted(found) == sorted(expected)


def test_the_demo_builds_in_the_working_folder_and_can_run_again(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    results = [demo(None, scale) for scale in (TINY, TINY, 2 * TINY)]
    assert [len(rules.warehouse.table("customers")) for rules in results] == [100, 100, 200]
    assert [path.name for path in tmp_path.iterdir()] == ["shop.duckdb"]
    for rules in results:
        rules.warehouse.close()
