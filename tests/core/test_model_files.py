import json
import math
from pathlib import Path

import pyarrow as pa
import pytest

import sqlmine
from sqlmine import InputError, registry
from tests.core.export_cases import MODELS, NEW, assert_same_rows

VERSION_1 = Path(__file__).parent / "models_v1"
ROWS = pa.table({"x": [1.0, 2.0, 4.0]})


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "model.json"
    first = sqlmine.derive(ROWS, expressions={"y": "x + 1"})
    first.model.then(sqlmine.normalize(first).model).save(path)
    return path


@pytest.mark.parametrize("name", MODELS)
def test_round_trip(name, tmp_path):
    model = MODELS[name]()
    model.save(tmp_path / "m.json")
    loaded = sqlmine.load(tmp_path / "m.json")
    assert type(loaded) is type(model)
    assert loaded.to_arrow().equals(model.to_arrow())
    assert_same_rows(*(m.apply(NEW).to_arrow().to_pylist() for m in (loaded, model)))


@pytest.mark.parametrize("low", [0.1 + 0.2, 5e-324, -1.7e308 / 3, math.nextafter(1, 0)])
def test_floats_are_exact(low, tmp_path):
    sqlmine.normalize(pa.table({"x": [low, 3.0]})).model.save(tmp_path / "m.json")
    assert sqlmine.load(tmp_path / "m.json").scales[0].center == low


@pytest.mark.parametrize("kind", registry.MODELS)
def test_version_1_files_still_apply(kind):
    model = sqlmine.load(VERSION_1 / f"{kind}.json")
    rows = pa.table({"x": [1.0, 7.0], "y": [2.0, 5.0], "city": ["Lyon", "Oslo"]})
    column, expected = {
        "derivation": ("z", [3, 12]),
        "pipeline": ("z", [0.25, 1]),
        "scaling": ("x", [0.125, 0.875]),
        "bins": ("x", ["low", "high"]),
        "item_coding": ("city", ["(other)", "(other)"]),
        "bin_smoothing": ("x", [1, 7]),
        "regression_smoothing": ("y", [0.5, 3.5]),
        "generalize": ("city", ["France", "Oslo"]),
        "hierarchy": ("city_group", ["France", "Oslo"]),
    }[kind]
    assert model.kind == kind
    assert model.apply(rows).to_arrow()[column].to_pylist() == pytest.approx(expected)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 2', "Upgrade"),
        ('"version": 1', '"version": true', "no version"),
        ("sqlmine-model", "other", "not a saved model"),
        ('"scaling"', '"forest"', "no model of the kind 'forest'"),
        ('"center"', '"centre"', "damaged at"),
        ('"steps": [', '"steps": ', "damaged"),
        ("x + 1", "(select 1)", "subquery"),
        ("x + 1", "current_setting('threads')", "current_setting"),
    ],
)
def test_bad_files_are_refused(file, old, new, message):
    file.write_text(file.read_text().replace(old, new))
    with pytest.raises(InputError, match=message):
        sqlmine.load(file)


def test_missing_files_and_folders_are_refused(tmp_path):
    for path in (tmp_path, tmp_path / "absent.json"):
        with pytest.raises(InputError, match="Cannot load"):
            sqlmine.load(path)


def test_what_cannot_be_loaded_is_not_saved(file):
    before = file.read_text()
    with pytest.raises(InputError, match=r"Cannot save.*current_date"):
        sqlmine.derive(ROWS, expressions={"y": "current_date"}).model.save(file)
    assert file.read_text() == before
    assert list(file.parent.iterdir()) == [file]


def test_only_a_model_is_replaced(file):
    model = sqlmine.normalize(ROWS).model
    model.save(file)
    assert json.loads(file.read_text())["kind"] == "scaling"
    file.write_text('{"x": 1}')
    with pytest.raises(InputError, match="not a model"):
        model.save(file)
    assert file.read_text() == '{"x": 1}'


def test_pipelines_are_flat_and_apply_in_order():
    double = sqlmine.derive(ROWS, expressions={"x": "x * 2"}).model
    less = sqlmine.derive(ROWS, expressions={"x": "x - 1"}).model
    pipeline = double.then(less).then(double.then(double))
    assert isinstance(pipeline, sqlmine.Pipeline)
    assert pipeline.to_arrow()["step"].to_pylist() == [0, 1, 2, 3]
    result = pipeline.apply(ROWS)
    assert result.model is pipeline
    assert result.to_arrow()["x"].to_pylist() == [4, 12, 28]
    with pytest.raises(InputError, match=r"\.model"):
        double.then(result)
