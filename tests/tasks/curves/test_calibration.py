import csv
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.calibration import calibration_curve
from statsmodels.stats.proportion import proportion_confint

import evalsql
from tests.tasks.curves.samples import SCORED, column, large_sample, samples

pytestmark = pytest.mark.engines("duckdb", "sqlite")
SMALL = {"y": [0, 0, 1, 1, 1], "s": [0.1, 0.2, 0.3, 0.7, 0.9]}
ERRORS = SCORED | {"metrics": ["ece", "mce"]}


def curve(engine, sample, **arguments):
    return engine.report("calibration_curve", engine.table(sample), **SCORED, **arguments)


def assert_agrees_with_scikit_learn(result, sample, bins, strategy):
    rates, means = calibration_curve(sample["y"], sample["s"], n_bins=bins, strategy=strategy)
    filled = [row for row in result.rows() if row["n"]]
    assert [row["observed_rate"] for row in filled] == pytest.approx(rates)
    assert [row["mean_score"] for row in filled] == pytest.approx(means, rel=1e-9, abs=0)
    assert column(result, "bin") == list(range(1, bins + 1))


def test_known_answer(engine):
    assert [tuple(row.values()) for row in curve(engine, SMALL, bins=2).rows()] == [
        pytest.approx((1, 0, 0.5, 3, 0, 0.2, 1 / 3)),
        pytest.approx((2, 0.5, 1, 2, 0, 0.8, 1)),
    ]
    errors = engine.report("binary_metrics", engine.table(SMALL), **ERRORS, bins=2)
    assert (errors.value("ece"), errors.value("mce")) == pytest.approx((0.16, 0.2))


def test_published_answers(shared_data):
    folder = shared_data / "calibration"
    common = {"label": evalsql.expr("true_label = pred_label"), "score": "confidence", "bins": 20}
    result = evalsql.calibration_curve(folder / "resnext101_32x8d.csv", **common)
    expected = list(csv.DictReader((folder / "expected_resnext101_20_bins.csv").read_text().splitlines()))
    for ours, theirs in [("n", "count"), ("observed_rate", "accuracy"), ("mean_score", "confidence")]:
        assert column(result, ours) == pytest.approx([float(row[theirs]) for row in expected], abs=1e-8)
    errors = evalsql.binary_metrics(folder / "resnext101_32x8d.csv", **common, metrics=["ece", "mce"])
    assert (errors.value("ece"), errors.value("mce")) == pytest.approx((0.08073629151433703, 0.1919470946617725))


@given(sample=samples(), bins=st.sampled_from([1, 2, 3, 5, 10, 15, 20]))
def test_uniform_bins_agree_with_scikit_learn(engine, sample, bins):
    assert_agrees_with_scikit_learn(curve(engine, sample, bins=bins), sample, bins, "uniform")


@pytest.mark.parametrize("bins", [3, 6, 7, 10, 20, 49, 100, 1000])
def test_a_score_on_an_edge_is_in_the_bin_below_however_it_was_computed(engine, bins):
    on_edges = [edge / bins for edge in range(bins + 1)] + np.linspace(0, 1, bins + 1).tolist()
    just_above = [edge / bins + 1e-14 for edge in range(bins)]
    scores = on_edges + just_above
    assert column(curve(engine, {"y": [1] * len(scores), "s": scores}, bins=bins), "n") == [5] + [3] * (bins - 1)


@given(sample=samples(), bins=st.integers(1, 12))
def test_quantile_bins_lie_between_exact_quantiles(engine, sample, bins):
    scores = sorted(map(Fraction, sample["s"]))
    places = [divmod(Fraction(edge * (len(scores) - 1), bins), 1) for edge in range(bins + 1)]
    edges = [scores[row] + (part and part * (scores[row + 1] - scores[row])) for row, part in places]
    bin_of_each = [sum(edge < score for edge in edges[1:-1]) for score in scores]

    result = curve(engine, sample, bins=bins, strategy="quantile")
    assert column(result, "n") == [bin_of_each.count(each) for each in range(bins)]
    assert column(result, "lower") == pytest.approx(list(map(float, edges[:-1])))
    assert column(result, "upper") == pytest.approx(list(map(float, edges[1:])))


@pytest.mark.parametrize("shape", ["even", "rounded", "near zero"])
def test_quantile_bins_agree_with_scikit_learn(engine, shape):
    sample = large_sample(5000, shape)
    result = curve(engine, sample, strategy="quantile")
    assert_agrees_with_scikit_learn(result, sample, 10, "quantile")
    assert column(result, "upper") == pytest.approx(np.percentile(sample["s"], range(10, 101, 10)), rel=1e-9, abs=0)


@pytest.mark.parametrize("strategy", ["uniform", "quantile"])
@pytest.mark.parametrize("weight", [None, "w"])
def test_the_errors_sum_up_the_curve(engine, strategy, weight):
    table = engine.table(large_sample(400) | {"g": ["a", "b", None, "a"] * 100})
    common = {"bins": 7, "strategy": strategy, "weight": weight, "slices": [[], ["g"]]}
    bins = engine.report("calibration_curve", table, **SCORED, **common, metrics=["gap"]).rows()
    errors = engine.report("binary_metrics", table, **ERRORS, **common).rows()
    assert len(errors) == 4
    for group in errors:
        own = [row for row in bins if (row["slice"], row["g"]) == (group["slice"], group["g"]) and row["n"]]
        gaps, sizes = [abs(row["gap"]) for row in own], [row.get("weighted_n", row["n"]) for row in own]
        assert (group["ece"], group["mce"]) == pytest.approx((np.average(gaps, weights=sizes), max(gaps)))


def test_an_abstention_that_counts_as_wrong_is_sure_of_the_other_class(engine):
    table = engine.table({"y": [1, 0, 1], "s": [None, None, 0.5]})
    errors = engine.report("binary_metrics", table, **ERRORS, missing_prediction="wrong")
    assert (errors.value("ece"), errors.value("mce")) == pytest.approx((2.5 / 3, 1))


@pytest.mark.parametrize("strategy", ["uniform", "quantile"])
def test_scores_must_be_probabilities(engine, strategy):
    table = engine.table({"y": [1, 0], "s": [1e300, 0.2]})
    for report, arguments in [("calibration_curve", SCORED), ("binary_metrics", ERRORS)]:
        with pytest.raises(evalsql.EvalSQLError, match=r"outside 0 to 1, but \w+ needs probabilities"):
            engine.report(report, table, **arguments, strategy=strategy)
    assert engine.report("binary_metrics", table, **SCORED, metrics="all", strategy=strategy).value("ece") is None


def test_the_observed_rate_has_wilsons_interval(engine):
    row = curve(engine, SMALL, bins=2, ci=0.9).rows()[0]
    expected = proportion_confint(1, 3, alpha=0.1, method="wilson")
    assert (row["observed_rate_low"], row["observed_rate_high"]) == pytest.approx(expected)
