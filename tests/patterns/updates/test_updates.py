import json
import random
import shutil
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import sqlmine
from sqlmine.errors import InputError, LimitError
from tests.patterns import oracle

LAYOUT = {"basket": "b", "item": "i"}
VERSION_1 = Path(__file__).parent / "state-v1"
FIRST = [["a", "b", "c"], ["a", "b"], ["a", "c"], ["b"], ["a", "b", "c"], []]
"""What `state-v1` holds, as baskets 0 to 5, at min_count=2."""


def table(baskets, start=0, key=int):
    lines = [(key(n), i) for n, items in enumerate(baskets, start) for i in items or [None]]
    ids = pa.array([b for b, _ in lines], None if lines else pa.int64())
    return pa.table({"b": ids, "i": pa.array([i for _, i in lines], pa.string())})


def drawn(rng, n, items=8, favourite=()):
    names = [f"i{k}" for k in range(items)]
    weights = [1 / (k + 2) for k in range(items)]
    return [
        rng.choices(names, weights, k=rng.randrange(7)) + list(favourite) * (rng.random() < 0.7)
        for _ in range(n)
    ]


def rows(result):
    return result.to_arrow().to_pylist()


def started(baskets=FIRST, key=int, **options):
    options = {"min_count": 2} | options
    return sqlmine.itemsets(table(baskets, key=key), **LAYOUT, start_state=True, **options)


OPTIONS = [
    ("itemsets", {}),
    ("itemsets", {"kind": "closed", "max_length": 3, "exclude": ["i1"]}),
    ("itemsets", {"kind": "maximal", "min_length": 2, "require": ["i0"]}),
    ("itemsets", {"top_k": 9, "max_length": 1}),
    ("rules", {"min_confidence": 0.3, "consequent": ["i0", "x"], "max_antecedent": 2}),
    ("rules", {"kind": "closed", "non_redundant": True, "top_k": 20}),
]


@pytest.mark.parametrize("seed", range(len(OPTIONS)))
def test_updates_match_brute_force_as_the_data_drifts(seed, tmp_path):
    name, options = OPTIONS[seed]
    options, rng = options | {"min_support": 0.06}, random.Random(seed)
    key = [int, str][seed % 2]
    held, read = [], []
    for batch in (drawn(rng, 400), drawn(rng, 4), drawn(rng, 70, favourite="xyz"), drawn(rng, 3)):
        result = getattr(sqlmine, name)(
            table(batch, len(held), key),
            **LAYOUT,
            **options,
            state=tmp_path / "state",
            start_state=True,
            history=table(held + batch * (seed % 2), key=key),
        )
        result.model.save(tmp_path / "state")
        held += batch
        assert rows(result) == getattr(oracle, name)(held, **options) != []
        read.append(result.info["read_history"])
    assert read == [False, False, True, False]


@pytest.mark.parametrize("hidden", [["p"], ["p", "q"], ["p", "q", "r"], ["p", "q", "r", "s"]])
def test_a_set_that_creeps_up_on_the_threshold_is_not_missed(hidden):
    held = [[i for i in hidden if i != gap] for gap in hidden] * 10 + [hidden] * 7
    state = started(held, min_count=10).model
    for expected in (False, False, True):
        result = sqlmine.itemsets(
            table([hidden], len(held)), **LAYOUT, min_count=10, state=state, history=table(held)
        )
        held, state = [*held, hidden], result.model
        assert rows(result) == oracle.itemsets(held, min_count=10)
        assert result.info["read_history"] is expected


def test_many_weighted_items_and_a_key_of_two_columns():
    rng = random.Random(1)
    data = table(drawn(rng, 1500, 300) + drawn(rng, 10, 300) + drawn(rng, 50, 300, "xyz"))
    ids = data["b"].to_pylist()
    data = data.append_column("w", [[b % 3 for b in ids]])
    data = data.append_column("shop", [[f"s{b % 2}" for b in ids]])
    options = {"basket": ["shop", "b"], "item": "i", "weight": "w", "min_support": 0.002}
    state, done = None, 0
    for end in (ids.index(1500), ids.index(1510), len(ids)):
        result = sqlmine.itemsets(
            data[done:end], **options, state=state, start_state=True, history=data[:end]
        )
        assert rows(result) == rows(sqlmine.itemsets(data[:end], **options))
        state, done = result.model, end
    assert result.info["read_history"]


@pytest.mark.parametrize("seed", range(len(OPTIONS)))
def test_a_sample_gives_the_exact_answer(seed):
    name, options = OPTIONS[seed]
    options = options | {"min_support": 0.04}
    baskets = drawn(random.Random(seed), 300, favourite="xy")
    share = [0.001, 0.1, 0.5, 1][seed % 4]
    result = getattr(sqlmine, name)(table(baskets), **LAYOUT, **options, sample=share, seed=seed)
    assert rows(result) == getattr(oracle, name)(baskets, **options) != []
    assert share > 0.001 or result.info["rounds"] > 1


def test_a_sample_of_lists_with_many_items():
    data = pa.table({"i": drawn(random.Random(0), 2000, 300)})
    options = {"item": "i", "min_count": 4}
    full = sqlmine.itemsets(data, **options)
    assert rows(sqlmine.itemsets(data, **options, sample=0.3)) == rows(full)


@pytest.mark.parametrize("mode", [{"sample": 0.5}, {"start_state": True}])
def test_empty_results_and_runaways(mode):
    assert rows(sqlmine.itemsets(table([]), **LAYOUT, **mode)) == []
    result = sqlmine.itemsets(table(FIRST), **LAYOUT, min_count=50, **mode)
    assert rows(result) == []
    assert "min_count=4" in result.info["notes"][0]
    with pytest.raises(LimitError, match="max_results"):
        sqlmine.itemsets(table(FIRST), **LAYOUT, min_count=1, max_results=3, **mode)


def test_no_rows_show_the_state_again_with_other_options():
    again = sqlmine.rules(table([]), **LAYOUT, min_count=3, state=started().model)
    assert rows(again) == oracle.rules(FIRST, min_count=3) != []


@pytest.mark.parametrize("key", [int, str, lambda n: n - 3, lambda n: n / 2])
def test_held_and_split_baskets_are_refused(key):
    options = LAYOUT | {"min_count": 2, "state": started(key=key).model}
    with pytest.raises(InputError, match="already holds every basket"):
        sqlmine.itemsets(table(FIRST, key=key), **options)
    with pytest.raises(InputError, match="holds 1 of this batch's 2 baskets"):
        sqlmine.itemsets(table([["z"], ["z"]], 5, key), **options)


@pytest.mark.parametrize(
    ("history", "message"),
    [
        (None, "needs the old baskets"),
        (table(FIRST[:-1]), "history has changed"),
        (table([FIRST[1], FIRST[0], *FIRST[2:]]), "history has changed"),
        (table([*FIRST, ["a"]]), "history has changed"),
        (table(FIRST, key=str), "basket_types"),
    ],
)
def test_a_missing_or_changed_history_is_refused(history, message):
    with pytest.raises(InputError, match=message):
        sqlmine.itemsets(table([["z"]], 9), **LAYOUT, min_count=2, state=VERSION_1, history=history)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"by": "i"}, "by cannot be used with a mining state"),
        ({"sample": 0.5}, "sample cannot be used"),
        ({"top_k": 3}, "top_k needs min_support"),
        ({"max_length": 2}, "started with max_length=None"),
        ({"exclude": "a"}, "started with exclude"),
        ({"basket": []}, "needs basket"),
        ({"item_label": "i"}, "must be a table"),
        ({"state": "nowhere"}, "holds no mining state"),
        ({"state": None, "history": "x"}, "history goes with state"),
        ({"state": None, "sample": 0.5, "by": "i"}, "by cannot be used with sample"),
    ],
)
def test_options_that_cannot_be_served(options, message):
    with pytest.raises(InputError, match=message):
        sqlmine.itemsets(table([["a"]], 9), **LAYOUT | {"state": VERSION_1} | options)


def test_a_version_1_state_opens_and_knows_its_history():
    batch = [["z", "a"], ["z", "a"]]
    result = sqlmine.itemsets(
        table(batch, 6), **LAYOUT, min_count=2, state=sqlmine.load(VERSION_1), history=table(FIRST)
    )
    assert rows(result) == oracle.itemsets(FIRST + batch, min_count=2)
    assert result.info["read_history"]
    with pytest.raises(InputError, match="mining state, not data"):
        sqlmine.read(VERSION_1)


def test_damaged_and_newer_states_are_refused(tmp_path):
    folder = shutil.copytree(VERSION_1, tmp_path / "state")
    manifest = folder / "sqlmine-state.json"
    record = json.loads(manifest.read_text())
    for change, message in [
        ({"version": 2}, "format version 2"),
        ({"state": record["state"] | {"bound": 0}}, "changed since it was saved"),
        ({"state": {}}, "damaged at"),
    ]:
        manifest.write_text(json.dumps(record | change))
        with pytest.raises(InputError, match=message):
            sqlmine.load(folder)
    manifest.write_text(json.dumps(record))
    (folder / record["cells"]).write_bytes(b"PAR1")
    with pytest.raises(InputError, match="damaged"):
        sqlmine.itemsets(table([["a"]], 9), **LAYOUT, state=folder, start_state=True)


def test_a_state_replaces_nothing_else(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match="not a saved mining state"):
        started().model.save(tmp_path)


def test_no_output_replaces_a_history_that_was_not_read(tmp_path):
    history = tmp_path / "history.parquet"
    pq.write_table(table(FIRST), history)
    result = sqlmine.itemsets(table([]), **LAYOUT, min_count=2, state=VERSION_1, history=history)
    with pytest.raises(InputError, match="is an input"):
        result.write(history)
