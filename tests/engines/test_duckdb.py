import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from sqlmine import InputError
from sqlmine.engines.base import Hints


def test_progress_is_seen_from_another_thread(warehouse):
    engine, seen, done = warehouse.engine, [], threading.Event()

    def watch():
        while not done.wait(0.001):
            seen.append(engine.progress())

    assert engine.progress() is None
    with ThreadPoolExecutor() as pool:
        pool.submit(watch)
        try:
            engine.store("select sum(hash(range)) from range(50_000_000)")
        finally:
            done.set()
    assert any(share and 0 < share <= 1 for share in seen)
    warehouse.close()
    assert engine.progress() is None


def test_a_hint_lasts_one_statement(warehouse):
    setting = "select current_setting('perfect_ht_threshold')"
    before = warehouse.engine.fetch(setting)
    assert warehouse.engine.fetch(setting, Hints(dense_keys=2**20)) != before
    assert warehouse.engine.fetch(setting) == before


def test_an_error_late_in_a_stream_is_ours(warehouse):
    query = "select cast(if(range < 5_000_000, '1', 'a') as int) from range(6_000_000)"
    with pytest.raises(InputError, match="Could not convert"):
        warehouse.engine.stream(query).read_all()


@pytest.mark.parametrize("text", ["1) or (1", "1; select 2", "1, 2", "", "1 from t", "1 as x"])
def test_an_expression_stays_in_its_place(warehouse, text):
    with pytest.raises(InputError):
        warehouse.sql("select 1 as x").where(text)
