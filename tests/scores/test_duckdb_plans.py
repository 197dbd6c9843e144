"""DuckDB ranks tied and untied scores by two plans, and chooses by the first rows. Either must serve any data."""

import duckdb
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics as sk

import evalsql
from tests.closeness import close
from tests.engines.registry import start

FIRST_ROWS = 50_000
TINIEST, LARGEST = 5e-324, 1.7976931348623157e308
scores = st.sampled_from([None, 0.0, -0.0, TINIEST, -TINIEST, 0.25, 0.5, 1.0, -3.0, LARGEST, -LARGEST])
probabilities = st.sampled_from([None, 0.0, -0.0, 0.25, 0.5, 1.0]) | st.floats(0, 1)
labels, weights = st.sampled_from([0, 1, None]), st.sampled_from([None, 0.0, 0.5, 3.0])
tables = st.sampled_from([scores, probabilities]).flatmap(
    lambda score: st.lists(st.tuples(labels, score, weights, st.integers(0, 3), st.integers(0, 2)), max_size=40)
)
CALLS = [
    ("binary_metrics", {"metrics": ["default", "ks"], "max_fpr": 0.4, "ci": 0.9}),
    ("binary_metrics", {"weight": "w", "count": "c", "ci": 0.9, "missing_prediction": "wrong"}),
    ("binary_metrics", {"slices": [[], ["g"]], "count": "c", "threshold": "w"}),
    ("binary_metrics", {"by": "g", "prediction": evalsql.expr("c % 2")}),
    ("threshold_curve", {"by": "g", "count": "c"}),
    ("best_threshold", {"maximize": "f1"}),
]


@pytest.fixture(scope="module")
def sqlite():
    with start("sqlite") as started:
        yield started


@pytest.mark.parametrize("first_scores", ["0.5", "i / 1e5"], ids=["tied", "untied"])
@pytest.mark.parametrize(("report", "arguments"), CALLS)
@settings(max_examples=12)
@given(rows=tables)
def test_each_plan_agrees_with_the_plain_one(sqlite, report, arguments, first_scores, rows):
    columns = {"y": "integer", "s": "double", "w": "double", "c": "integer", "g": "integer"}
    # The rows that choose the plan stand for no rows, or lack a label.
    choosing = (None, 0.5, 1.0, 0, 0)
    plain = sqlite.table(dict(zip(columns, map(list, zip(choosing, *rows, strict=True)), strict=True)), columns)
    expected = sqlite.report(report, plain, label="y", score="s", **arguments).rows()

    con = duckdb.connect()
    con.execute(f"create table t ({', '.join(map(' '.join, columns.items()))})")
    con.execute(f"insert into t select null, {first_scores}, 1, 0, 0 from range({FIRST_ROWS}) r(i)")
    con.executemany("insert into t values (?, ?, ?, ?, ?)", [choosing, *rows])
    found = getattr(evalsql, report)("t", label="y", score="s", con=con, **arguments).rows()
    assert len(found) == len(expected)
    for row, wanted in zip(found, expected, strict=True):
        if "count" not in arguments and not row.get("g"):
            assert row.pop("n_missing") == wanted.pop("n_missing") + FIRST_ROWS
        assert row == close(wanted, rel=1e-9, abs=1e-12)


@pytest.mark.parametrize("places", [2, 7, 15], ids=["tied", "some ties", "distinct"])
@pytest.mark.parametrize("more", [{}, {"by": "g"}, {"weight": "w"}, {"by": "g", "count": "c"}], ids=str)
def test_both_duckdb_plans_across_many_chunks_and_threads(places, more):
    random, size = np.random.default_rng(places), 150_000
    y = random.integers(0, 2, size)
    data = {"y": y, "s": (random.normal(size=size) / 4 + y / 5).round(places), "g": random.integers(0, 3, size)}
    data |= {"w": random.random(size), "c": random.integers(0, 3, size)}
    # Neither setting may change what the sorted stream sees.
    con = duckdb.connect(config={"threads": 4, "preserve_insertion_order": False})
    names = ["roc_auc", "average_precision"]
    for row in evalsql.binary_metrics(data, label="y", score="s", metrics=names, con=con, **more).rows():
        chosen = data["g"] == row["g"] if "by" in more else slice(None)
        weights = data[more.get("weight") or more["count"]][chosen] if {"weight", "count"} & set(more) else None
        inputs = {"y_true": y[chosen], "y_score": data["s"][chosen], "sample_weight": weights}
        expected = [sk.roc_auc_score(**inputs), sk.average_precision_score(**inputs)]
        assert [row[name] for name in names] == pytest.approx(expected, rel=1e-11)
