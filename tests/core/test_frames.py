import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from sqlmine import InputError

ROWS = {"id": [3, 1, 2], "tags": [["a"], [], None], "name": ["x", None, "z"]}


class Streams:
    def __arrow_c_stream__(self, requested_schema=None):
        return pa.table(ROWS).__arrow_c_stream__(requested_schema)


@pytest.mark.parametrize(
    "make",
    [
        pa.table,
        pa.record_batch,
        pd.DataFrame,
        pl.DataFrame,
        pl.LazyFrame,
        lambda rows: pa.table(rows).to_reader(),
        lambda _: Streams(),
    ],
)
def test_every_frame_can_be_read_twice(warehouse, make):
    table = warehouse.adopt(make(ROWS))
    assert table.to_arrow().to_pydict() == table.to_arrow().to_pydict() == ROWS


def test_only_a_named_index_is_a_column(warehouse):
    frame = pd.DataFrame({"id": [5, 6, 7], 0: [1.5, np.nan, 2.5]}).iloc[[2, 1]]
    expected = {"id": [7, 6], "0": [2.5, None]}
    for given in [frame, frame.set_index("id"), frame.set_index("id", append=True)]:
        assert warehouse.adopt(given).to_arrow().to_pydict() == expected


def test_categories_and_half_floats(warehouse):
    frame = pd.DataFrame({"c": pd.Categorical(["b", "a"]), "h": np.float16([0.5, 2])})
    assert warehouse.adopt(frame).to_arrow().to_pydict() == {"c": ["b", "a"], "h": [0.5, 2]}


@pytest.mark.parametrize(
    ("frame", "message"),
    [
        (pd.DataFrame({"code": [1, "a"]}), "'code' mixes types"),
        (pd.DataFrame({"code": ["a", 1]}), "'code' mixes types"),
        (pd.DataFrame({"a": [1], "A": [2]}), "two columns"),
        (pd.DataFrame(), "no columns"),
        (pl.LazyFrame({"a": [1]}).select("b"), "Polars frame cannot be read"),
        (pd.Series([1]), "Cannot read a Series"),
        ([["a", "b"]], "Cannot read a list"),
        (None, "Cannot read a NoneType"),
    ],
)
def test_bad_frames(warehouse, frame, message):
    with pytest.raises(InputError, match=message):
        warehouse.adopt(frame)
