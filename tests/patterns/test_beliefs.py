import json
import random

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import sqlmine
from sqlmine.app.main import main
from tests.patterns.baskets import (
    assert_rows,
    expect,
    lay_out,
    letters,
    mine,
    random_setting,
    rows_of,
)

BASKETS = letters("ab " * 8 + "abc " + "ac " * 3)
"""a gives b 9 times in 12, but only once in 4 beside c."""


def judged(rule, beliefs):
    covering = []
    for belief in beliefs:
        if (
            belief.get("store", rule.get("store")) == rule.get("store")
            and set(belief["antecedent"]) <= set(rule["antecedent"])
            and set(belief["consequent"]) >= set(rule["consequent"])
        ):
            is_floor = len(belief["consequent"]) > len(rule["consequent"])
            gap = round(belief["confidence"] - rule["confidence"], 12)
            gap = max(gap, 0.0) if is_floor else abs(gap)
            covering.append((-len(belief["antecedent"]), is_floor, gap, belief["confidence"]))
    *_, gap, expected = min(covering, default=(None, None))
    size = {"baskets": rule.pop("baskets")} if "baskets" in rule else {}
    return rule | {"expected_confidence": expected, "unexpectedness": gap} | size


@pytest.mark.parametrize("seed", range(12))
def test_unexpectedness_matches_brute_force(warehouse, seed):
    rng = random.Random(seed)
    setting = random_setting(rng)
    beliefs = []
    for _ in range(25):
        items, cut = rng.sample("abcdefghz", 4), rng.randint(1, 2)
        sides = {"antecedent": items[:cut], "consequent": items[2 : rng.randint(3, 4)]}
        group = {"store": rng.choice(["north", None])} if "groups" in setting and seed % 2 else {}
        beliefs.append(group | sides | {"confidence": rng.choice([0.1, 0.5, 0.9])})
    floor = {"min_confidence": 0.3} if seed % 3 == 0 else {}
    rules = expect(
        "rules",
        *(setting.get(name) for name in ("baskets", "weights", "groups")),
        min_count=4,
        min_confidence=floor.get("min_confidence", 0),
    )
    expected = [
        row
        for row in (judged(rule, beliefs) for rule in rules)
        if (
            row["confidence"] >= floor.get("min_confidence", 0.5)
            if row["unexpectedness"] is None
            else row["unexpectedness"] > 0.1
        )
    ]
    expected.sort(key=lambda row: -(row["unexpectedness"] or 0))
    expected.sort(key=lambda row: (row.get("store") is None, row.get("store") or ""))
    assert any(row["unexpectedness"] for row in expected)
    given = pa.Table.from_pylist(beliefs)
    assert_rows(mine(warehouse, "rules", **setting, min_count=4, beliefs=given, **floor), expected)


def test_an_exception_comes_first_and_the_belief_is_hidden(warehouse):
    rows = rows_of(mine(warehouse, "rules", BASKETS, min_count=1, beliefs=[("a", "b", 0.85)]))
    assert (rows[0]["antecedent"], rows[0]["unexpectedness"]) == (["a", "c"], 0.6)
    assert (["a"], ["b"]) not in [(row["antecedent"], row["consequent"]) for row in rows]


def test_beliefs_from_the_shell_and_a_job(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    pq.write_table(lay_out(BASKETS)[0], "sales.parquet")
    (tmp_path / "known.csv").write_text("antecedent,consequent,confidence\na,b,0.85\n")
    belief = json.dumps({"antecedent": "a", "consequent": ["b"], "confidence": 0.85})
    command = "rules sales.parquet --basket id --item product --min-count 1 --format csv"
    for words in (["known.csv"], [belief], [f"[{belief}]"], [belief, "--beliefs", belief]):
        assert main([*command.split(), "--beliefs", *words]) == 0
        assert capsys.readouterr().out.splitlines()[1].endswith(",0.85,0.6")
    (tmp_path / "job.toml").write_text(
        '[[step]]\nname = "odd"\nop = "rules"\ndata = "sales.parquet"\nbasket = "id"\n'
        'item = "product"\nmin_count = 1\noutput = "odd.parquet"\n'
        'beliefs = [{ antecedent = ["a"], consequent = "b", confidence = 0.85 }]\n'
    )
    assert main(["run", "job.toml"]) == 0
    assert pq.read_table("odd.parquet")["unexpectedness"][0].as_py() == 0.6


@pytest.mark.parametrize(
    ("beliefs", "message"),
    [
        ([("a", "b", 80)], "beliefs: confidence=80"),
        ([("a", "b")], "give antecedent, consequent and confidence"),
        ([([], "b", 0.5)], "beliefs: antecedent"),
        (pa.table({"antecedent": ["a"], "consequent": ["b"], "confidence": ["high"]}), "number"),
    ],
)
def test_bad_beliefs_are_refused(warehouse, beliefs, message):
    with pytest.raises(sqlmine.InputError, match=message):
        mine(warehouse, "rules", BASKETS, beliefs=beliefs)
