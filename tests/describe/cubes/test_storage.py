import json
from datetime import date
from decimal import Decimal
from pathlib import Path

import pyarrow as pa
import pytest

import sqlmine
from sqlmine.describe.cubes import storage
from sqlmine.errors import InputError, RunError

FACTS = pa.table(
    {
        "day": [date(2026, 1, 5), date(2026, 2, 5), date(2026, 2, 6), None],
        "it's": ["a", "a", None, "b"],
        "amount": [Decimal("1.10"), Decimal("2.20"), Decimal("3.30"), Decimal("4.40")],
        "size": [1.0, 2.0, 4.0, 8.0],
    }
)
DIMENSIONS = {"time": ["month(day)", "year(day)"], "kind": "it's", "size": "equal_width"}
MEASURES = {"total": "sum(amount)", "spread": "var_pop(size)"}


def build(facts=FACTS, measures=MEASURES):
    return sqlmine.cube(facts, dimensions=DIMENSIONS, measures=measures)


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.fixture
def saved(tmp_path):
    build().save(tmp_path / "cube")
    return tmp_path / "cube"


def test_a_cube_comes_back_the_same(saved):
    assert sqlmine.load(saved).to_arrow().to_pylist() == build().to_arrow().to_pylist()


def test_a_folder_serves_as_data(saved):
    assert sqlmine.cube(saved, at="year").to_arrow()["count"].to_pylist() == [3, 1]
    with pytest.raises(InputError, match="already built"):
        sqlmine.cube(saved, dimensions=["year"])


def test_a_cube_is_updated_in_its_own_folder(saved):
    (saved / "notes.txt").write_text("mine")
    for file in saved.iterdir():
        file.chmod(0o600)
    before = sqlmine.load(saved)
    before.update(FACTS).save(saved)
    [after] = sqlmine.load(saved).at().to_arrow().to_pylist()
    assert after == {"count": 8, "total": Decimal("22.00"), "spread": pytest.approx(7.1875)}
    assert before.at().to_arrow()["count"].to_pylist() == [4]
    assert [file.stat().st_mode & 0o777 for file in saved.iterdir()] == [0o600] * 3


def test_holistic_measures_go_back_to_attached_facts(tmp_path):
    build(measures={"middle": "median(size)"}).save(tmp_path)
    cube = sqlmine.load(tmp_path)
    assert cube.at().to_arrow()["middle"].to_pylist() == [3]
    with pytest.raises(InputError, match="facts"):
        cube.slice(year=2026).at().to_arrow()
    assert cube.with_facts(FACTS).slice(year=2026).at().to_arrow()["middle"].to_pylist() == [2]


@pytest.mark.parametrize("name", ["cube", "new"])
def test_a_failed_save_changes_nothing(saved, monkeypatch, name):
    def full(*_):
        raise OSError(28, "No space left on device")

    before = contents(saved.parent)
    monkeypatch.setattr("sqlmine.core.saved_folders._digest", full)
    with pytest.raises(RunError, match="No space"):
        build().save(saved.with_name(name))
    assert contents(saved.parent) == before
    assert list(saved.parent.iterdir()) == [saved]


def test_only_a_cube_is_replaced(tmp_path):
    (tmp_path / "data.csv").write_text("a")
    for path in (tmp_path, tmp_path / "data.csv"):
        with pytest.raises(InputError, match="not a saved cube"):
            build().save(path)


def test_impure_sql_is_not_saved(tmp_path):
    with pytest.raises(InputError, match="random"):
        build(measures={"m": "sum(random())"}).save(tmp_path / "cube")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda m: m.update(version=2), "Upgrade"),
        (lambda m: m.pop("version"), "no version"),
        (lambda m: m.update(cells="../other.parquet"), "damaged at 'cells'"),
        (lambda m: m["cube"].pop("dimensions"), "damaged at 'cube.dimensions'"),
        (lambda m: m["cube"]["stored"].pop(), "changed since"),
        (lambda m: m["cube"]["measures"]["parts"][0].update(argument="(select 1)"), "subquery"),
        (lambda m: m["cube"]["measures"]["measures"][0].update(formula="version()"), "version"),
    ],
)
def test_a_changed_manifest_is_refused(saved, change, message):
    manifest = json.loads((saved / storage.MANIFEST).read_text())
    change(manifest)
    (saved / storage.MANIFEST).write_text(json.dumps(manifest))
    with pytest.raises(InputError, match=message):
        sqlmine.load(saved)


def test_damaged_cells_are_refused(saved):
    [cells] = saved.glob("*.parquet")
    cells.write_bytes(cells.read_bytes()[:-9])
    with pytest.raises(InputError, match="changed since"):
        sqlmine.load(saved)
    cells.unlink()
    with pytest.raises(InputError, match="is missing"):
        sqlmine.load(saved)


def test_a_folder_of_version_1_opens_and_takes_a_batch():
    cube = sqlmine.load(Path(__file__).parent / "version1").update(FACTS.slice(0, 1))
    found = cube.at(time="month").to_arrow().to_pydict()
    assert found["month"] == ["2026-01", "2026-02", None]
    assert found["total"] == [Decimal("2.20"), Decimal("5.50"), Decimal("4.40")]
    assert found["spread"] == [0, 1, 0]
