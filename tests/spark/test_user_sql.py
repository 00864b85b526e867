"""Users' SQL gives on Spark what it gives on DuckDB, or is refused."""

import re
from datetime import date, datetime
from decimal import Decimal

import pyarrow as pa
import pytest

import sqlmine
from sqlmine.engines.spark_sql.functions import AGGREGATES, FUNCTIONS, SYNONYMS, WINDOWS
from sqlmine.errors import InputError, SqlmineError

DAYS = ["2024-02-29", "2021-01-03", "1969-12-31", "2023-12-31", "2024-01-31", "2000-01-01"]
MONEY = ["2.50", "-2.50", "0.00", "1.05", "-7.77", "99.99"]
ROWS = pa.table(
    {
        "id": range(7),
        "g": ["a", "b", "a", None, "b", "a", "a"],
        "i": pa.array([7, -7, 0, 2, -1, 3, None], pa.int32()),
        "x": [2.5, -0.5, 0.0, float("nan"), float("inf"), None, 1.005],
        "y": [2.5, -3.5, 0.0, 1.005, None, 1e9, 0.5],
        "m": pa.array([None, *map(Decimal, MONEY)], pa.decimal128(9, 2)),
        "s": ["", "Straße İΣ ﬁ😀", "it's", "a\\b_%", None, "${x}\n", "\u00a0 a,b,12 "],
        "n": ["12", " -3 ", "", "n/a", None, "007", "hello"],
        "d": [*map(date.fromisoformat, DAYS), None],
        "ts": [None, *(datetime.fromisoformat(f"{day} 23:45:10.5") for day in DAYS)],
        "l": [[1, 2], [], None, [None, 3], [7], [2, 2, 2], [0]],
        "a `b": [True, False, None, True, False, True, None],
    }
)

SCALARS = {
    "logic": r"""
        i = 2; i <> y; x > 1; x = x; m <= 1.05; s < 'b'; d >= '2024-1-31'; ts < d; i = '7'
        i is null; true is distinct from i = 1; i = 2 is null; i is not null; "a `b" is not true
        i is distinct from 2; not i > 0 or x < 1; i in (2, 7, null); g not in ('a')
        i not between -1 and 2.5; i and "a `b"; I is not distinct from null
        case when i > 0 then m when i < 0 then 1 end; case g when 'a' then 1 else y end
        if(i > 0, 'p', s); coalesce(i, m, 0); ifnull(s, '${x}'); nullif(i, 2.0); greatest(i, x, 1)
        least(i, null, 2); current_date > d
    """,
    "numbers": r"""
        i + 1; i - m; m * m; i * y; -i; - -2; i / 2; y / i; i / i; m / 3; i // 2; i % 3; x % 2
        m % 2; mod(i, -2); i ** 2; -2 ^ 2 * i; pow(x, 2); power(1, x); abs(i); exp(i); cbrt(y)
        atan(x); sin(y); cos(y); tan(i); ln(x); log(y); log2(i); log10(m); sqrt(x); pi(); sign(x)
        sign(m); floor(x); ceil(x); floor(m); ceiling(m); floor(i); round(x); round(x, 2)
        round(m, 1); round(y, -1); round(i, -1); isnan(x); isinf(x); isfinite(x); 1e3 + i; 0.1 + 0.2
        1 / -y; i * 2 // 3 % 2; 2 ** i ** 2; i + 3000000000; i / 0; m / 0.0; i + 1 || 'a'; y % 0
        1_000 + i
    """,
    "casts": r"""
        y::bigint; m::int; try_cast(x as int); y::decimal(18, 2); m::decimal(9, 1); m::double
        y::float; i::varchar; m::text; d::varchar; "a `b"::varchar; "a `b"::int; x::boolean
        ts::date; d::timestamp; try_cast(n as int); try_cast(n as double)
        try_cast(n as decimal(9, 2)); try_cast(n as date); d::varchar::date; date '2024-03-01' - d
        '1.5'::int; null::int; try_cast(i * 100 as tinyint)
    """,
    "text": r"""
        s || g; s || i; concat(s, null, i); concat_ws('-', s, g); length(s); len(s); lower(s)
        upper(s); s like '%\b%'; s not like '_t%'; s ilike 'STRA%'; s like s; s = 'it''s'
        s = 'a\b_%'; '${x}'; trim(s); ltrim(s, 'Sa'); rtrim(s); substring(s, i); substr(s, i, 2)
        substring(s, 2, i); substring(s from 2 for 3); left(s, i); right(s, i); lpad(s, i, 'xy')
        rpad(s, 6, '.'); replace(s, 'a', ''); replace(s, '', 'x'); contains(s, '')
        starts_with(s, 'a'); ends_with(s, '%'); strpos(s, 'a'); instr(s, ''); position('b' in s)
        split_part(s, ',', 2); split_part(s, ',', -1); md5(s); s like '%\b!_!%' escape '!'
        s not like '!it%' escape '!'; string_split(s, ','); string_split(s, '')
        string_split(s, '\'); string_split(s, ' '); s ~ 'i.+'; s !~ 'i.+'; s not ilike '%Σ%'
        s || null; trim(s, ''); substring(s, -20, 15); substring(s, 0)
        regexp_matches(s, 'a\\b|[,-]1{1,2}'); regexp_matches(s, '\}$')
        regexp_matches(s, '(?i)^stra'); regexp_full_match(s, '.*'); s similar to 'i.+'
        regexp_extract(s, '[\d\s]+'); regexp_extract(s, '(\w),(\w)', 2)
        regexp_replace(s, '[a-z]', '1$'); regexp_replace(s, '(a)(.)', '\2\1')
        regexp_replace(s, '\W', '', 'g')
    """,
    "dates": r"""
        year(d); quarter(d); month(ts); day(d); dayofyear(d); hour(ts); minute(ts); second(ts)
        hour(d); week(d); weekofyear(d); dayofmonth(d); dayofweek(d); isodow(d); isoyear(d)
        extract(dow from d); extract(isodow from d); extract(week from d); extract(year from d)
        extract('month' from ts); ts > '2023-12-31'
        d between '2021-01-03' and '2024-01-31 12:00:00'; d - interval '1' year
        date_part('year', ts); datepart('doy', d); date_trunc('month', d); date_trunc('week', ts)
        datetrunc('hour', ts); date_trunc('day', ts); date_trunc('second', ts)
        date_diff('month', d, ts); datediff('day', d, ts); date_diff('hour', d, ts)
        date_diff('year', d, ts); date_diff('quarter', d, ts); date_diff('second', d, ts)
        dayname(d); monthname(ts); last_day(d); make_date(2020, id + 1, 1); d + 1; d - i
        d + interval 1 month; ts - interval '2 days'; d + interval (i) hour
        strftime(ts, '%Y-%m-%dT%H:%M:%S %y %j %a %A %b %B')
    """,
    "lists": r"""
        l[1]; l[-1]; l[0]; l[i]; list_extract(l, 2); len(l); list_contains(l, 2)
        array_contains(l, i); [i, 1]; list_value(g, 'z'); l = [1, 2]; [5, 6][1]
        array_to_string([g, s, 'z'], '+')
    """,
    "windows": r"""
        row_number() over (order by i); rank() over (order by g desc)
        dense_rank() over (order by g); percent_rank() over (order by i)
        cume_dist() over (order by i); ntile(3) over (order by i); lag(s) over (order by i)
        lead(m, 2, 0) over (order by i); first_value(x) over (order by i)
        last_value(x) over (order by i); sum(i) over (partition by g)
        count(*) filter (i > 0) over (order by i)
        avg(y) over (order by i rows between 1 preceding and current row)
    """,
}
MEASURES = r"""
    count(*); count(); count_if(i > 0); count(x); count(distinct i); sum(i); sum(m); sum(x)
    sum(distinct i); avg(m); mean(i); min(s); max(x); min(d); bool_and(i > 0); bool_or(i > 0)
    stddev(y); stddev_samp(i); stddev_pop(m); variance(y); var_samp(y); var_pop(y); covar_samp(i, y)
    covar_pop(i, y); median(i); median(y); median(m); quantile_cont(y, 0.25); quantile_cont(i, 0.37)
    sum(i) filter (where y > 0); sum(m) / sum(i); sum(i) // 2; sum(m) * 1.5
"""

QUERIES = [
    "select * exclude (l, s) replace (i + 1 as i), i // 2, g from t order by x desc limit 4 "
    "offset 1",
    "select g, count(*), sum(i) as total from t group by all having total <> 0 order by all",
    "select i % 2 as odd, max(y) from t where odd is not null group by odd order by count(*), 1",
    "select g, sum(sum(i)) over (order by g) from t group by 1 having count(*) > 1 order by g",
    "select id from t window w as (partition by g order by i desc) qualify rank() over w = 1 "
    "order by -id",
    "select g, sum(i) as i from t group by g having i > 2 and min(i) >= 0 order by i",
    "select -id as id, null as z from t order by id + 0",
    "select -id as id from t qualify row_number() over (order by id) < 3 and id >= 0 order by id",
    "select 'k' as k, 5 as n, z, count(*) from (select null as z from t) group by all",
    "select i + 1 as j, j * 2, x in (select x from t), i not in (select i from t) from t "
    "order by id",
    "select a.id, b.id from t a join t b using (g) right join t c using (g) order by all",
    "select id, id in (select i from t) from t where i not in (select id from t) order by id",
    "select id from t where not (id in (select i from t) or id = 1) or id = 6 order by id",
    "select distinct g from t order by g nulls first",
    "with u(k) as (select i from t), t as (select k + 1 as k from u) select * from t full "
    "join u using (k) order by 1",
    "select a.id, b.* from t a left join (values (7, 'x'), (2.5, 'y')) b(i, v) on a.i = b.i "
    "order by 1",
    "select id from t anti join (select 7 as i) u using (i), (select 1) v order by id",
    "select id, (select max(i) from t u where u.g = t.g) as top from t where i in (select id "
    "from t) "
    "and exists (select 1 from t v where v.id = t.i) order by id",
    "select i from t union all select m from t except select 0 order by 1; -- done",
    "from (select i from t intersect select id from t) order by i",
]


def split(listed):
    return [text.strip() for text in re.split(r"[;\n]", listed.strip())]


def same(ours, theirs):
    if isinstance(theirs, float):
        return ours == pytest.approx(theirs, rel=1e-9, nan_ok=True)
    return ours == theirs and isinstance(ours, bool) == isinstance(theirs, bool)


@pytest.fixture(scope="module")
def engines(spark):
    with sqlmine.connect(spark) as cluster, sqlmine.connect() as local:
        for warehouse in (cluster, local):
            warehouse.register("t", ROWS)
        yield cluster, local


def assert_alike(engines, query):
    theirs, ours = (warehouse.sql(query).to_arrow() for warehouse in reversed(engines))
    assert ours.column_names == theirs.column_names
    assert len(ours) == len(theirs) > 0
    pairs = zip(
        ours.column_names, ours.to_pydict().values(), theirs.to_pydict().values(), strict=True
    )
    assert not [f"{name}: {a} != {b}" for name, a, b in pairs if not all(map(same, a, b))]


@pytest.mark.parametrize("topic", SCALARS)
def test_expressions(engines, topic):
    assert_alike(engines, f"select {', '.join(split(SCALARS[topic]))} from t order by id")


def test_aggregates(engines):
    assert_alike(engines, f"select {', '.join(split(MEASURES))} from t group by g order by g")


@pytest.mark.parametrize("query", QUERIES)
def test_queries(engines, query):
    assert_alike(engines, query)


def test_every_allowed_function_is_compared():
    called = set(re.findall(r"(\w+)\(", MEASURES + "".join(SCALARS.values())))
    allowed = {*FUNCTIONS, *AGGREGATES, *WINDOWS, *SYNONYMS}
    assert {name for name in allowed if name.isidentifier()} <= called


def test_where(engines):
    for warehouse in engines:
        kept = warehouse.table("t").where("I / 2 > 1.2 or s like '${x}%' -- note")
        assert sorted(kept.to_arrow()["id"].to_pylist()) == [0, 5]


@pytest.mark.parametrize("text", ["n::int", "i // i", "i % i", "x::int"])
def test_a_bad_value_stops_both_engines(engines, text):
    for warehouse in engines:
        with pytest.raises(SqlmineError):
            warehouse.sql(f"select {text} from t").to_arrow()


@pytest.mark.parametrize(
    ("query", "named"),
    [
        ("select hash(i) from t", "the function hash"),
        ("select x::varchar from t", "DOUBLE to VARCHAR"),
        ("select regexp_matches(s, '[[:alpha:]]') from t", "regular expression"),
        ("select i in (1, 2) = true from t", "parentheses"),
        ("select distinct on (g) i from t", "ON"),
        ("select * from t using sample 3", "SAMPLE"),
        ("select * from t limit 10 percent", "LIMIT"),
        ("select * from t a asof join t b on a.i > b.i", "ASOF"),
        ("select * from read_csv('x.csv')", "read_csv"),
        ("select i from t union by name select id from t", "BY.NAME"),
        ("select idd from t", "Did you mean 'id'"),
    ],
)
def test_refusals_name_the_construct(engines, query, named):
    with pytest.raises(InputError, match=f"(?i){named}"):
        engines[0].sql(query)
