import pytest

from sqlmine import InputError
from sqlmine.core.stored_sql import require_pure


@pytest.mark.parametrize(
    "text",
    [
        "case when a between 1 and 2 then -a::decimal(4, 1) end -- why",
        "list_transform([1, 2], lambda x: x + a)[1] in (1, 2)",
        "extract(year from a + interval 1 day) is not null",
        "trim(a) || substring(a from 2 for 1) not like '(select 1)'",
        '"user"',
    ],
)
def test_pure_expressions_pass(text):
    require_pure(text, ["a", "User"])


@pytest.mark.parametrize(
    "text",
    [
        "1 + (select 1)",
        "a in (from range(3))",
        "list_transform([1], lambda x: random())",
        "list_aggregate([1], 'sum')",
        "mine.abs(a)",
        "columns('a')",
        "sum(a) over ()",
        "sum(a) filter (where random() < 0.5)",
        "current_date",
        "$1",
        "1), (2",
        "1; select 2",
    ],
)
@pytest.mark.parametrize("aggregates", [False, True])
def test_anything_else_is_refused(text, aggregates):
    with pytest.raises(InputError):
        require_pure(text, aggregates=aggregates)


def test_aggregates_are_optional():
    require_pure("sum(a) / count(*)", aggregates=True)
    with pytest.raises(InputError, match="the function sum"):
        require_pure("sum(a)")
