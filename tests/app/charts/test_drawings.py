import datetime
import math
from xml.etree import ElementTree

import pyarrow as pa
import pytest

import sqlmine
from sqlmine.app.charts import kinds
from tests.app.charts.cases import REDUCTIONS, axis, cells, values

ODD = "</script><b>"
NAME, OTHER, NUMBER = f"a.b[0] {ODD}", 'it\'s "x" \\', f"n.{ODD}"
TEXTS = [ODD, "constructor", "__proto__", "\x01\n\u2028\uffff&amp;", "w" * 5000]
DATA = pa.table(
    {
        "basket": [i // 3 for i in range(60)],
        NAME: [TEXTS[i % 5] for i in range(60)],
        OTHER: [[ODD, "", None][i % 3] for i in range(60)],
        NUMBER: [math.inf, math.nan, None, *map(float, range(57))],
        "same": [1] * 60,
    }
)
BASKETS = {"basket": "basket", "item": NAME, "min_count": 1}


def cube(data):
    return sqlmine.cube(data, dimensions=[NAME, OTHER], measures={'m."': f'max("{NUMBER}")'})


RESULTS = {
    "rules": lambda data: sqlmine.rules(data, **BASKETS),
    "itemsets": lambda data: sqlmine.itemsets(data, **BASKETS, by=[OTHER]),
    "histogram": lambda data: sqlmine.histogram(data, columns=[NUMBER, "same"]),
    "joint": lambda data: sqlmine.histogram(data, columns=[NUMBER, "same", "basket"], joint=True),
    "joint of one": lambda data: sqlmine.histogram(data, columns=[NUMBER], joint=True),
    "discretize": lambda data: sqlmine.discretize(data, columns=[NUMBER, "same"]),
    "smooth": lambda data: sqlmine.smooth(data, columns=[NUMBER]),
    "correlate": lambda data: sqlmine.correlate(data, columns=[NUMBER, "same", NAME]),
    "contingency": lambda data: sqlmine.contingency(data, x=NAME, y=OTHER),
    "hierarchy": lambda data: sqlmine.hierarchy(data, columns=[NAME, "same"]),
    "characterize": lambda data: sqlmine.characterize(data, columns=[OTHER]),
    "compare": lambda data: sqlmine.compare(data, columns=[NAME], target=OTHER),
    "cube": cube,
    "view": lambda data: cube(data).at(NAME, OTHER),
    "pivot": lambda data: cube(data).pivot(NAME, OTHER),
}


@pytest.mark.parametrize("name", RESULTS)
def test_awkward_names_and_values_stay_text(name):
    result = RESULTS[name](DATA)
    assert kinds(result)
    for kind in kinds(result):
        chart = result.plot(kind)
        svg = ElementTree.fromstring(chart.to_svg())
        described = [element.get("aria-label", "") for element in svg.iter()]
        assert ODD in " ".join(described if kind == "scatter" else svg.itertext())
        assert "<" not in chart.to_json()
        assert float(svg.get("width")) < 2000


@pytest.mark.parametrize("name", ["rules", "discretize", "contingency"])
def test_altair_takes_the_specification(name):
    chart = RESULTS[name](DATA).plot()
    assert chart.to_altair().to_dict()["title"]["text"] == chart.title


@pytest.mark.parametrize("name", [name for name in RESULTS if name not in ("discretize", "smooth")])
def test_a_result_without_rows_says_so(name):
    result = RESULTS[name](DATA).where("false")
    for kind in kinds(result) or [None]:
        assert result.plot(kind).spec["mark"]["text"] == "Nothing to draw"


@pytest.mark.parametrize("check", REDUCTIONS)
def test_large_results_are_reduced(warehouse, monkeypatch, check):
    check(warehouse, monkeypatch)


def test_reshaping_keeps_the_chart_while_its_columns_remain():
    rules = RESULTS["rules"](DATA)
    kept = rules.where("confidence > 0").order_by("support").limit(3)
    assert kinds(kept) == ["scatter", "network", "matrix"]
    assert len(values(kept.plot().spec)) == 3
    for table in (rules.select("support"), sqlmine.normalize(rules, columns=["lift"])):
        assert kinds(table) == []
        with pytest.raises(sqlmine.SqlmineError, match="no natural chart"):
            table.plot()
    with pytest.raises(sqlmine.SqlmineError, match="scatter or network or matrix"):
        rules.plot("pie")


def test_items_that_share_a_label_keep_their_own_bars():
    data = pa.table({"b": [1, 2, 2], "i": [7, 7, 8], "name": ["tea"] * 3, "g": ["x"] * 3})
    options = {"item_label": "name", "by": ["G"], "min_count": 1, "max_length": 1}
    bars = values(sqlmine.itemsets(data, basket="b", item="i", **options).plot().spec)
    assert [(bar["y"], bar["x"]) for bar in bars] == [("[g=x] tea", 1), ("[g=x] tea (2)", 0.5)]


def test_arrows_lead_from_antecedent_to_consequent():
    data = pa.table({"b": [1, 1, 2, 3], "i": ["rare", "common", "common", "common"]})
    marks = values(sqlmine.rules(data, basket="b", item="i", min_count=1).plot("network").spec)
    at = {
        (m["x"], m["y"]): m["tip"] if m["part"] == "item" else "rule" for m in marks if "tip" in m
    }
    edges = [(at[m["x"], m["y"]], at[m["x2"], m["y2"]]) for m in marks if m["part"] == "edge"]
    assert edges == [("rare", "rule"), ("rule", "common")]


def test_uneven_bins_show_their_counts_as_areas():
    data = pa.table({"x": [0, 1, 2, 3, 10]})
    binned = sqlmine.discretize(data, columns=["x"], method="manual", cuts={"x": [2]})
    [panel] = binned.plot().spec["concat"]
    assert [(bar["x2"] - bar["x"]) * bar["y"] for bar in values(panel)] == [3, 2]
    assert panel["title"]["subtitle"] == ["Cuts at 2"]


def test_dates_keep_their_day():
    days = pa.table({"day": [datetime.date(1970, 1, d) for d in (2, 4, 6)]})
    [panel] = sqlmine.histogram(days, columns=["day"], bins=2).plot().spec["concat"]
    assert [(bar["x"] / 86_400_000, bar["y"]) for bar in values(panel)] == [(1, 2), (3, 1)]


def test_bin_labels_keep_their_order():
    data = pa.table({"x": [1, 5, 50], "y": ["a", "b", "a"]})
    labels = ["low", "middle", "high"]
    options = {"method": "manual", "cuts": {"x": [2, 10]}, "labels": labels}
    chart = sqlmine.contingency(
        sqlmine.discretize(data, columns=["x"], **options), x="x", y="y"
    ).plot()
    assert axis(chart, "y") == labels
    assert cells(chart)["middle", "b"] == "1"


@pytest.mark.parametrize("name", ["rules", "histogram", "discretize", "smooth", "view"])
def test_data_without_rows_gives_an_empty_chart(name):
    assert "Nothing to draw" in RESULTS[name](DATA.slice(0, 0)).plot().to_svg()


def test_the_widest_range_of_numbers_keeps_its_ends():
    data = pa.table({"x": [-1.7e308, 0, 5e-324, 1.7e308]})
    for method in ("singleton", "equal_width", "equal_depth"):
        [panel] = sqlmine.histogram(data, method=method).plot().spec["concat"]
        assert (values(panel)[0]["x"], values(panel)[-1]["x2"]) == (-1.7e308, 1.7e308)
