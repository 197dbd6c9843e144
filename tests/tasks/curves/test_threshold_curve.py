import csv

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import det_curve, precision_recall_curve, roc_curve

import evalsql
from tests.tasks.curves.samples import MARGINS, SCORED, column, large_sample, samples

pytestmark = pytest.mark.engines("duckdb", "sqlite")
WEIGHTS = pytest.mark.parametrize("weight", [None, "w"])


@WEIGHTS
@given(sample=samples(MARGINS))
def test_roc_precision_recall_and_det_curves_agree_with_scikit_learn(engine, sample, weight):
    metrics = ["tpr", "fpr", "fnr", "precision"]
    curve = engine.report("threshold_curve", engine.table(sample), **SCORED, weight=weight, metrics=metrics)
    given_to_sklearn = {"y_true": sample["y"], "y_score": sample["s"], "sample_weight": sample.get(weight)}

    fpr, tpr, thresholds = (each[:0:-1] for each in roc_curve(**given_to_sklearn, drop_intermediate=False))
    assert column(curve, "threshold") == thresholds.tolist()
    assert column(curve, "fpr") == pytest.approx(fpr)
    assert column(curve, "tpr") == pytest.approx(tpr)
    assert column(curve, "precision") == pytest.approx(precision_recall_curve(**given_to_sklearn)[0][:-1])
    misses = {row["threshold"]: row["fnr"] for row in curve.rows()} | {np.inf: 1}
    _, fnr, thresholds = det_curve(**given_to_sklearn)
    assert [misses[threshold] for threshold in thresholds] == pytest.approx(fnr)


def test_published_curves(shared_data):
    folder = shared_data / "yardstick"
    curve = evalsql.threshold_curve(
        folder / "two_class_example.csv",
        label="truth",
        score="Class1",
        positive="Class1",
        metrics=["sensitivity", "specificity", "recall", "precision"],
    )
    for name in ["expected_roc_curve.csv", "expected_pr_curve.csv"]:
        rows = [
            row for row in csv.DictReader((folder / name).read_text().splitlines()) if "inf" not in row[".threshold"]
        ]
        rows.sort(key=lambda row: float(row[".threshold"]))
        for heading in rows[0]:
            assert column(curve, heading.strip(".")) == pytest.approx([float(row[heading]) for row in rows], rel=1e-12)


@WEIGHTS
def test_each_point_is_what_binary_metrics_gives_at_its_threshold(engine, weight):
    sample = large_sample(60, "rounded")
    table, common = engine.table(sample), SCORED | {"weight": weight, "beta": 2, "ci": 0.9, "metrics": "all"}
    for how in [{}, {"max_points": 4}, {"thresholds": [-1, sample["s"][0], 2]}]:
        points = engine.report("threshold_curve", table, **common, **how).rows()
        for point in [points[0], points[len(points) // 2], points[-1]]:
            [alone] = engine.report("binary_metrics", table, **common, threshold=point["threshold"]).rows()
            assert point == pytest.approx({name: alone[name] for name in point}, abs=1e-7)


@given(sample=samples(MARGINS), thresholds=st.lists(MARGINS, min_size=1, max_size=12))
def test_given_thresholds_in_any_order_and_with_repeats(engine, sample, thresholds):
    curve = engine.report("threshold_curve", engine.table(sample), **SCORED, thresholds=thresholds)
    labels, scores = np.array(sample["y"]), np.array(sample["s"])
    assert column(curve, "threshold") == sorted(set(thresholds))
    for row in curve.rows():
        flagged, others = labels[scores >= row["threshold"]], labels[scores < row["threshold"]]
        assert (row["tp"], row["fp"]) == (sum(flagged), sum(1 - flagged))
        assert (row["fn"], row["tn"]) == (sum(others), sum(1 - others))


def test_given_thresholds_read_the_source_once():
    sql = evalsql.render("threshold_curve", "predictions", **SCORED, thresholds=[0.2, 0.5])
    assert sql.count("from evalsql_rows") == 1


def test_a_float32_score_is_widened_before_it_meets_a_threshold(engine):
    table = engine.table({"y": [1], "s": [float(np.float32(0.7))]}, types={"s": "float32"})
    assert engine.report("threshold_curve", table, **SCORED, thresholds=[0.7]).value("tp") == 0


@WEIGHTS
@pytest.mark.parametrize("shape", ["even", "rounded", "near zero", "margins", "offset"])
def test_thinning_keeps_exact_points_both_ends_and_no_wide_gap(engine, shape, weight):
    table = engine.table(large_sample(5000, shape, prevalence=0.02))
    common = SCORED | {"weight": weight, "metrics": ["tp", "fp", "fn", "tn", "tpr", "fpr"]}
    full = engine.report("threshold_curve", table, **common).rows()
    thin = engine.report("threshold_curve", table, **common, max_points=20).rows()

    places = {row["threshold"]: place for place, row in enumerate(full)}
    kept = [places[row["threshold"]] for row in thin]
    assert 15 <= len(kept) <= 20
    assert (kept[0], kept[-1]) == (0, len(full) - 1)
    assert thin == [pytest.approx(full[place]) for place in kept]
    for place, row in enumerate(full):
        above = full[min(each for each in kept if each >= place)]
        assert row["tpr"] - above["tpr"] + row["fpr"] - above["fpr"] <= 2 / 19 + 1e-6


@given(sample=samples(), max_points=st.integers(2, 45))
def test_thinning_drops_nothing_that_fits(engine, sample, max_points):
    thin = column(engine.report("threshold_curve", engine.table(sample), **SCORED, max_points=max_points), "threshold")
    scores = sorted(set(sample["s"]))
    assert len(thin) <= max_points
    assert (thin[0], thin[-1]) == (scores[0], scores[-1])
    assert thin == scores or len(scores) > max_points


@pytest.mark.parametrize("label", [0, 1])
def test_one_class_is_thinned_evenly_too(engine, label):
    table = engine.table({"y": [label] * 100, "s": list(range(100))})
    assert column(engine.report("threshold_curve", table, **SCORED, max_points=5), "threshold") == [0, 24, 49, 74, 99]


@pytest.mark.parametrize("how", [{}, {"max_points": 30}, {"thresholds": [0, 0.3, 0.6]}], ids=str)
def test_weights_leave_no_noise_at_the_end_of_the_curve(engine, how):
    table = engine.table(large_sample(3000))
    curve = engine.report("threshold_curve", table, **SCORED, weight="w", metrics="all", **how)
    end = curve.rows()[0]
    assert (end["fn"], end["tn"], end["recall"], end["false_positive_rate"]) == (0, 0, 1, 1)
    assert (end["npv"], end["mcc"], end["negative_likelihood_ratio"]) == (None, None, None)
    assert min(column(curve, "fn") + column(curve, "tn")) == 0
    assert max(column(curve, "recall")) == 1


@pytest.mark.parametrize("by", [None, "g"])
def test_a_light_row_survives_beside_heavy_ones(engine, by):
    sample = {"y": [1, 1, 0, 1, 0], "s": [0.9, 0.8, 0.7, 0.2, 0.1], "w": [1e-20, 1e9, 1e9, 1e-20, 3e-20], "g": [1] * 5}
    curve = engine.report("threshold_curve", engine.table(sample), **SCORED, weight="w", by=by, metrics=["npv", "tp"])
    assert column(curve, "npv")[:3] == [None, 1, pytest.approx(0.75)]
    assert column(curve, "tp")[-1] == 1e-20


@pytest.mark.parametrize("how", [{}, {"max_points": 2}], ids=str)
def test_a_group_with_nothing_counted_keeps_a_row(engine, how):
    table = engine.table({"g": ["a", "b", "c"], "y": [1, None, 1], "s": [0.4, 0.5, 0.6], "w": [1, 1, 0]})
    curve = engine.report("threshold_curve", table, **SCORED, by="g", weight="w", metrics=["tp", "recall"], **how)
    assert [tuple(row.values()) for row in curve.rows()] == [
        ("a", 0.4, 1, 0, 1, 1),
        ("b", None, 0, 1, 0, None),
        ("c", None, 1, 0, 0, None),
    ]


def test_formulas_may_use_the_threshold_and_metrics_may_name_it(engine):
    metrics = ["threshold", evalsql.expr("threshold * tp", name="value")]
    curve = engine.report("threshold_curve", engine.table({"y": [1, 1], "s": [2, 3]}), **SCORED, metrics=metrics)
    assert curve.columns == ("threshold", "n", "n_missing", "value")
    assert column(curve, "value") == [4, 3]
