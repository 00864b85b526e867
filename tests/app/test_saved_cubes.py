import json

import pytest

BUILD = "cube store.duckdb --table sales --joins products=product --dimensions item=product "
BUILD += "--dimensions item=products.name --measures 'last=max(invoice)' --save-model saved"


@pytest.fixture
def counts(cli):
    assert cli(f"{BUILD} --at name").code == 0

    def ask(words):
        done = cli(f"cube saved {words} --format json")
        assert done.code == 0, done.err
        return [row.get("count") for row in json.loads(done.out)]

    return ask


def test_a_saved_cube_gives_any_view(counts):
    assert counts("--at item=product") == [1, 3, 2]
    assert counts("--at name --dice product=milk --dice product=tea") == [1, 2]
    assert (
        len(counts("--facts store.duckdb --table sales --slice product=milk --drill-through")) == 2
    )


def test_induction_starts_from_a_saved_cube(cli, counts):
    done = cli("characterize saved --columns product --format json")
    assert done.code == 0, done.err
    assert sorted(row["count"] for row in json.loads(done.out)) == [1, 2, 3]


def test_a_batch_is_kept_only_by_a_command_that_saves_and_succeeds(cli, counts):
    batch = "--batch store.duckdb --table sales --where 'invoice = 4'"
    assert counts(f"{batch} --at name") == [2, 5]
    assert cli(f"cube saved {batch} --save-model saved --at nothing").code == 2
    assert counts("--at name") == [1, 5]
    counts(f"{batch} --facts sales --save-model saved")
    assert counts("--at name") == [2, 5]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("cube saved --dimensions product", "already built"),
        ("cube saved --where 'count > 1'", "--slice"),
        ("cube saved -o saved/sqlmine-cube.json", "is an input"),
        ("cube saved --save-model sales.csv", "not a saved cube"),
        ("cube sales.csv --dimensions product --batch sales.csv", "need a saved cube"),
    ],
)
def test_mistakes(cli, counts, line, message):
    done = cli(line)
    assert (done.code, message in done.err) == (2, True), done.err
    assert counts("--at name") == [1, 5]
