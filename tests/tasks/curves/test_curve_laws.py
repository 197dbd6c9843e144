"""What holds for every metric of the four reports, by each of their plans, and what they refuse."""

import pytest

import evalsql
from evalsql import expr
from evalsql.macros import macros
from tests.tasks.curves.samples import SCORED, column, large_sample

pytestmark = pytest.mark.engines("duckdb", "sqlite")
PLANS = pytest.mark.parametrize(
    ("report", "arguments"),
    [
        ("threshold_curve", {}),
        ("threshold_curve", {"max_points": 7}),
        ("threshold_curve", {"thresholds": [0.3, 0.5, 0.8]}),
        ("best_threshold", {"maximize": "mcc", "at_most": {"fpr": 0.5}}),
        ("calibration_curve", {}),
        ("calibration_curve", {"strategy": "quantile"}),
        ("gains_table", {}),
    ],
    ids=str,
)
SAMPLE = large_sample(120, "rounded") | {"c": [1, 3, 2, 1] * 30, "g": ["a", "b", None] * 40}
SIZES = {"n", "weighted_n"}


def rows_at(places):
    return {name: [values[place] for place in places] for name, values in SAMPLE.items()}


def without(names, rows):
    return [{name: value for name, value in row.items() if name not in names} for row in rows]


def close_to(rows):
    return [pytest.approx(row) for row in rows]


@pytest.fixture
def run(engine, report, arguments):
    def run(sample=SAMPLE, **more):
        return engine.report(report, engine.table(sample), **SCORED, **arguments, metrics="all", **more).rows()

    return run


@PLANS
def test_every_metric_is_there_and_in_its_range(run, report):
    rows = run(weight="w")
    for name, entry in macros().catalogue(report).items():
        low, high = entry["range"]
        values = [row[name] for row in rows if row[name] is not None]
        assert values, name
        assert (low is None or min(values) >= low) and (high is None or max(values) <= high + 1e-15), name


@PLANS
def test_row_order_and_the_names_of_the_classes_do_not_matter(run):
    backwards = rows_at(range(119, -1, -1))
    assert run(backwards | {"y": [["ham", "spam"][y] for y in backwards["y"]]}, positive="spam") == close_to(run())


@PLANS
def test_counts_and_whole_weights_are_repeats(run):
    repeated = run(rows_at([place for place, copies in enumerate(SAMPLE["c"]) for _ in range(copies)]))
    assert run(count="c") == close_to(repeated)
    assert without(SIZES, run(weight="c")) == close_to(without(SIZES, repeated))


@PLANS
def test_a_weight_of_zero_is_deletion(run):
    some_zero = SAMPLE | {"w": [weight * (place % 3 > 0) for place, weight in enumerate(SAMPLE["w"])]}
    deleted = rows_at([place for place in range(120) if place % 3])
    assert without({"n"}, run(some_zero, weight="w")) == close_to(without({"n"}, run(deleted, weight="w")))


@PLANS
@pytest.mark.parametrize("scale", [0.1, 1e-18])
def test_equal_weights_change_only_the_counts(run, report, scale):
    counts = {"weighted_n", *(name for name, entry in macros().catalogue(report).items() if "counts" in entry)}
    assert without(counts, run(SAMPLE | {"w": [scale] * 120}, weight="w")) == close_to(without(counts, run()))


@PLANS
def test_slices_and_groups_equal_separate_runs(run):
    separate = run()
    for first in range(3):
        separate += run(rows_at(range(first, 120, 3)))
    assert without({"slice", "g"}, run(slices=[[], ["g"]])) == close_to(separate)


@PLANS
def test_missing_rows_are_counted_and_change_nothing_else(run):
    more = {"y": [*SAMPLE["y"], None, 1, 0], "s": [*SAMPLE["s"], 0.999, None, float("nan")]}
    rows, ignored = run(more), {"n_missing", "share_counted"}
    assert {row["n_missing"] for row in rows} == {3}
    assert without(ignored, rows) == close_to(without(ignored, run()))


@PLANS
def test_min_n_hides_whole_groups(run):
    sample = SAMPLE | {"g": ["small"] * 20 + ["large"] * 100}
    assert run(sample, by="g", min_n=21) == close_to(run(sample, by="g", where="g = 'large'"))


@PLANS
def test_an_empty_table_still_has_rows(run):
    assert {(row["n"], row["n_missing"]) for row in run(where="1 = 0")} == {(0, 0)}


@PLANS
@pytest.mark.parametrize(("name", "value"), [("y", 2), ("s", float("inf")), ("w", -1.0)])
def test_invalid_data_fails_whatever_is_selected(engine, report, arguments, name, value):
    sample = {"g": ["good", "good", "bad"], "y": [1, 0, 1], "s": [0.9, 0.2, 0.5], "w": [1.0, 1.0, 1.0]}
    sample[name][2] = value
    sql = evalsql.render(report, engine.table(sample), dialect=engine.name, **SCORED, **arguments, by="g", weight="w")
    with pytest.raises(Exception, match=f'"{name}" holds'):
        engine.query(f"select g from ({sql}) as report where g = 'good' limit 1")


@pytest.mark.parametrize(
    ("report", "arguments", "message"),
    [
        ("threshold_curve", {"thresholds": []}, "1 to 10001 numbers, not 0"),
        ("threshold_curve", {"thresholds": range(10002)}, "1 to 10001 numbers, not 10002"),
        ("threshold_curve", {"thresholds": [0.5, "0; drop table t"]}, "each of thresholds must be a finite number"),
        ("threshold_curve", {"thresholds": [float("nan")]}, "each of thresholds must be a finite number"),
        ("threshold_curve", {"thresholds": [None]}, "each of thresholds must be a finite number"),
        ("threshold_curve", {"thresholds": [0.5], "max_points": 9}, "leave out either"),
        ("threshold_curve", {"max_points": 1}, "max_points must be a whole number, at least 2"),
        ("threshold_curve", {"metrics": ["roc_auc"]}, 'unknown metric "roc_auc"'),
        ("threshold_curve", {"by": "threshold"}, 'two columns named "threshold"'),
        ("best_threshold", {}, "needs either maximize or minimize"),
        ("best_threshold", {"maximize": "f1", "minimize": "fp"}, "needs either maximize or minimize"),
        ("best_threshold", {"maximize": "recal"}, "Did you mean recall"),
        ("best_threshold", {"maximize": ["f1", "mcc"]}, "unknown metric"),
        ("best_threshold", {"maximize": "f1", "at_least": 0.5}, "at_least takes a number for each metric"),
        ("best_threshold", {"maximize": "f1", "at_most": {"fpr": "low"}}, "at_most of fpr must be a finite number"),
        ("best_threshold", {"maximize": "f1", "at_most": {"fpr": None}}, "at_most takes a number for each metric"),
        ("best_threshold", {"maximize": "f1", "at_least": {"recall_low": 0.5}}, "recall_low needs ci"),
        ("calibration_curve", {"strategy": "quantiles"}, "Did you mean quantile"),
        ("calibration_curve", {"bins": 2.5}, "bins must be a whole number"),
        ("gains_table", {"bins": 0}, "at least 1 and at most 10,000"),
        ("gains_table", {"bins": 10001}, "at least 1 and at most 10,000"),
    ],
)
def test_bad_arguments_are_refused_before_anything_runs(report, arguments, message):
    with pytest.raises(evalsql.EvalSQLError, match=message):
        evalsql.render(report, "predictions", **SCORED, **arguments)


def test_the_limits_themselves_are_allowed(engine):
    table = engine.table({"y": [1, 0], "s": [0.75, 0.25]})
    thresholds = [step / 10000 for step in range(10001)]
    assert sum(column(engine.report("threshold_curve", table, **SCORED, thresholds=thresholds), "tp")) == 7501
    assert len(engine.report("gains_table", table, **SCORED, bins=10000)) == 10000


def test_a_formula_may_use_a_bins_keys(engine):
    metrics = [expr("(upper - lower) * n * bin", name="area")]
    result = engine.report("calibration_curve", engine.table({"y": [1], "s": [0.7]}), **SCORED, bins=2, metrics=metrics)
    assert column(result, "area") == [0, 1]
