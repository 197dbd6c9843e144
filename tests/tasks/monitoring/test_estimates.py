"""estimate_metrics follows a shift of the inputs, and not one of what they mean."""

import numpy as np
import pytest
from pytest import approx

import evalsql
from tests.closeness import close

# The others are held to DuckDB by tests/engines/calls.
quick_engines = pytest.mark.engines("duckdb", "sqlite", "postgres")
SCORED = {"label": "y", "score": "s"}
RATES = ["accuracy", "recall", "precision", "prevalence", "roc_auc"]


def drawn(seed, centre, spread, slope=1.0, size=100_000):
    """The scores are in the right order, and badly calibrated."""
    random = np.random.default_rng(seed)
    x = random.normal(centre, spread, size)
    return {"y": random.logistic(size=size) < slope * x, "s": 1 / (1 + np.exp(-x / 2 - 0.3))}


@pytest.mark.parametrize(("centre", "spread"), [(-2, 2.5), (0, 1), (-4, 2), (1, 2)])
def test_it_follows_a_shift_of_the_inputs(centre, spread):
    new = drawn(2, centre, spread)
    found = evalsql.estimate_metrics({"s": new["s"]}, **SCORED, reference=drawn(1, -2, 2.5), metrics=RATES).rows()[0]
    true = evalsql.binary_metrics(new, **SCORED, metrics=RATES).rows()[0]
    assert found == approx(true, abs=0.015)


def test_it_cannot_see_a_change_in_what_the_inputs_mean():
    new = drawn(2, -2, 2.5, slope=0.1)
    assert evalsql.estimate_metrics(new, **SCORED, reference=drawn(1, -2, 2.5)).value("roc_auc") > 0.88
    assert evalsql.binary_metrics(new, **SCORED).value("roc_auc") < 0.6


@quick_engines
def test_the_references_own_scores_give_its_own_numbers(engine):
    rows = drawn(1, 0, 2, size=400)
    rows = {
        "y": rows["y"].tolist(),
        "s": (rows["s"] * 4).round().tolist(),
        "g": [*"ab"] * 200,
        "w": [1, 1, 2.5, 2.5] * 100,
    }
    asked = {**SCORED, "threshold": 2, "slices": [[], ["g"]], "weight": "w", "metrics": ["tp", "fp", "fn", "tn"]}
    table, unlabelled = engine.table(rows), engine.table({name: rows[name] for name in "sgw"})
    found = engine.report("estimate_metrics", unlabelled, **asked, reference=table)
    assert found.rows() == [close(row) for row in engine.report("binary_metrics", table, **asked)]


@quick_engines
def test_a_small_answer_by_hand(engine):
    rows = {"y": [1, 1, 1, 0, 1, 0, 0, 0, None, 0, None, 1, None], "old": [1] * 9 + [0] * 4}
    rows["s"] = [0.9] * 4 + [0.2] * 5 + [0.99, 0.2, 0.1, None]
    (row,) = engine.report("estimate_metrics", engine.table(rows), **SCORED, reference=evalsql.expr("old = 1"))
    assert [row[name] for name in ("n", "n_missing", "n_reference")] == [3, 1, 8]
    # The score 0.1 lies below the reference's, and takes the chance of its lowest.
    assert [row[name] for name in ("tp", "fp", "fn", "tn")] == approx([0.75, 0.25, 0.5, 1.5])
    assert row["roc_auc"] == approx((0.75 * 1.5 + (0.75 * 0.25 + 0.5 * 1.5) / 2) / (1.25 * 1.75))


@pytest.mark.parametrize("labels", [[1, 1], [None, None]])
def test_a_reference_needs_both_classes(labels):
    with pytest.raises(evalsql.EvalSQLError, match="labelled rows of both classes"):
        evalsql.estimate_metrics({"s": [0.5]}, **SCORED, reference={"y": labels, "s": [0.1, 0.9]})


def test_a_reference_in_32_bits_calibrates_the_same_scores():
    old = {"y": [0, 0, 0, 1, 1, 1, 1, 1] * 10, "s": np.array([0.7] * 4 + [0.8] * 4, dtype=np.float32).tolist() * 10}
    assert evalsql.estimate_metrics({"s": [0.7] * 8}, **SCORED, reference=old).value("tp") == 2
