import random
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalsql import expr
from evalsql.macros import macros
from tests.tasks.curves.samples import SCORED, TENTHS, column, large_sample, samples

pytestmark = pytest.mark.engines("duckdb", "sqlite")
FLOOR = {"y": [1, 0, 1, 1, 0, 0, 1], "s": [0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3]}
NOTHING = 1.7976931348623157e308
EXACT_MERITS = [
    ({"maximize": "f1"}, lambda tp, fp, fn, tn: 2 * tp / (2 * tp + fp + fn)),
    ({"maximize": "precision"}, lambda tp, fp, fn, tn: tp / (tp + fp)),
    ({"maximize": "youden_j"}, lambda tp, fp, fn, tn: tp / (tp + fn) - fp / (fp + tn)),
    ({"minimize": "error_rate"}, lambda tp, fp, fn, tn: -fp - fn),
    ({"minimize": expr("0.3 * fn + 0.1 * fp")}, lambda tp, fp, fn, tn: -3 * fn - fp),
    ({"maximize": expr("0.1 * tp - 0.3 * fp")}, lambda tp, fp, fn, tn: tp - 3 * fp),
]


def exact_counts(sample, weight, threshold):
    weights = [Fraction(str(each)) for each in sample.get(weight, [1] * len(sample["y"]))]
    rows = list(zip(sample["y"], sample["s"], weights, strict=True))
    return [
        sum((mass for label, score, mass in rows if (label, score >= threshold) == cell), Fraction(0))
        for cell in [(1, True), (0, True), (1, False), (0, False)]
    ]


def best(engine, sample, **arguments):
    return engine.report("best_threshold", engine.table(sample), **SCORED, **arguments)


def test_a_recall_floor(engine):
    result = best(engine, FLOOR, maximize="precision", at_least={"recall": 0.5})
    assert (result.value("threshold"), result.value("precision")) == (0.6, 0.75)


@pytest.mark.parametrize("weight", [None, "w"])
@given(sample=samples(TENTHS), goal=st.sampled_from(EXACT_MERITS))
def test_agrees_with_a_search_in_exact_fractions(engine, sample, goal, weight):
    arguments, merit = goal
    counts = {score: exact_counts(sample, weight, score) for score in sample["s"]}
    allowed = [score for score, (tp, _, fn, _) in counts.items() if tp >= fn]
    expected = max(allowed, key=lambda score: (merit(*counts[score]), score))

    [row] = best(engine, sample, **arguments, at_least={"recall": 0.5}, weight=weight).rows()
    assert row["threshold"] == expected
    assert [row[name] for name in ("tp", "fp", "fn", "tn")] == pytest.approx(list(map(float, counts[expected])))


@pytest.mark.parametrize("weight", [None, "w"])
@pytest.mark.parametrize(
    "goal",
    [{"maximize": "youden_j"}, {"maximize": "balanced_accuracy"}, {"maximize": expr("0.1 * tp - 0.1 * fp - 0.1")}],
    ids=str,
)
def test_equally_good_thresholds_tie_despite_rounding(engine, goal, weight):
    sample = {"y": [1, 0] * 70, "s": list(range(140, 0, -1)), "w": [1 if "Expr" in str(goal) else 0.1] * 140}
    assert best(engine, sample, **goal, weight=weight).value("threshold") == 140


def test_one_row_in_a_billion_is_no_tie(engine):
    sample = {"y": [1, 1, 0], "s": [0.9, 0.8, 0.1], "c": [10**9, 1, 10**9]}
    assert best(engine, sample, count="c", maximize="accuracy").value("threshold") == 0.8


def test_bounds_that_are_met_exactly_count_as_met(engine):
    positives = {"y": [1, 1, 1, 0], "s": [0.9, 0.8, 0.7, 0.1], "w": [0.3, 0.1, 0.2, 1]}
    assert 0.3 / (0.3 + (0.1 + 0.2)) < 0.5
    assert best(engine, positives, weight="w", maximize="threshold", at_least={"recall": 0.5}).value("threshold") == 0.9
    assert best(engine, positives, weight="w", maximize="threshold", at_most={"fn": 0.3}).value("threshold") == 0.9
    strict = best(engine, positives, weight="w", maximize="threshold", at_least={"recall": 0.500000001})
    assert strict.value("threshold") == 0.8


def test_every_metric_with_a_direction_can_be_optimised(engine):
    table = engine.table(large_sample(40, "rounded"))
    curve = engine.report("threshold_curve", table, **SCORED, metrics="all").rows()
    for name, entry in macros().catalogue("best_threshold").items():
        if "better" in entry:
            goal, sign = ("maximize", 1) if entry["better"] == "higher" else ("minimize", -1)
            defined = [row for row in curve if row[name] is not None]
            expected = max(defined, key=lambda row: (round(sign * row[name], 10), row["threshold"]))
            found = engine.report("best_threshold", table, **SCORED, metrics=[name], **{goal: name})
            assert found.value("threshold") == expected["threshold"], name


def test_its_threshold_gives_binary_metrics_the_same_counts(engine):
    table = engine.table(large_sample(500, "margins"), types={"s": "float32"})
    common = SCORED | {"metrics": ["tp", "fp", "fn", "tn"]}
    [chosen] = engine.report("best_threshold", table, **common, maximize="mcc").rows()
    [again] = engine.report("binary_metrics", table, **common, threshold=chosen.pop("threshold")).rows()
    assert again == chosen


def test_a_group_where_nothing_qualifies_keeps_its_row(engine):
    sample = {"g": ["a", "a", "b", "b", "c"], "y": [1, 0, 0, 1, None], "s": [0.9, 0.1, 0.9, 0.1, 0.5]}
    result = best(engine, sample, by="g", maximize="recall", at_least={"precision": 0.9}, metrics=["tp"])
    assert [tuple(row.values()) for row in result.rows()] == [
        ("a", 0.9, 2, 0, 1),
        ("b", None, 2, 0, None),
        ("c", None, 0, 1, None),
    ]


def test_a_formula_that_divides_by_zero_does_not_win(engine):
    assert best(engine, FLOOR, maximize=expr("tp / fp")).value("threshold") == 0.6


def test_what_the_goal_names_is_shown(engine):
    result = best(engine, FLOOR, minimize=expr("5 * fn + fp", name="cost"), at_most={"cost": 3, "fnr": 0.2})
    assert result.columns[-2:] == ("fnr", "cost")
    assert (result.value("threshold"), result.value("cost")) == (0.3, 3)


def test_the_goal_may_name_a_formula_among_the_metrics(engine):
    assert best(engine, FLOOR, minimize="cost", metrics=[expr("fn + 5 * fp", name="cost")]).value("threshold") == 0.9


def test_given_thresholds_may_flag_nothing(engine):
    sample = {"y": [0, 0, 1], "s": [0.9, 0.8, 0.1]}
    assert best(engine, sample, minimize="error_rate", thresholds=[0, 0.5, 1]).value("threshold") == 1


def test_a_bound_on_an_intervals_end(engine):
    table = engine.table(large_sample(300))
    curve = engine.report("threshold_curve", table, **SCORED, ci=0.95, weight="w").rows()
    goal = {"maximize": "threshold", "at_least": {"recall_low": 0.8}}
    result = engine.report("best_threshold", table, **SCORED, ci=0.95, weight="w", **goal)
    assert result.rows() == [pytest.approx([row for row in curve if row["recall_low"] >= 0.8][-1])]
    assert column(result, "recall")[0] > 0.85


@pytest.mark.engines("duckdb")
@pytest.mark.parametrize("by", ["g", None])
@pytest.mark.parametrize("bounds", [{}, {"at_most": {"fp": 1}}, {"at_least": {"fp": 1}}], ids=str)
def test_skipping_the_hopeless_bands_loses_no_optimum(engine, by, bounds):
    draw, rows = random.Random(3), []
    for group in range(150):
        for _ in range(draw.randint(1, 8)):
            score = draw.random()
            rows += [(group, int(draw.random() < 0.4), score) for _ in range(draw.choice([1, 1, 3]))]
    table = engine.table(dict(zip("gys", map(list, zip(*rows, strict=True)), strict=True)))
    curve = engine.report("threshold_curve", table, **SCORED, by=by, metrics="all").rows()
    # Flagging nothing wins only where it is better than every score.
    nothing = engine.report("threshold_curve", table, **SCORED, by=by, metrics="all", thresholds=[NOTHING]).rows()
    allowed = [row for row in nothing + curve if (row["fp"] <= 1 if "at_most" in bounds else row["fp"] >= len(bounds))]

    for name, entry in macros("duckdb").rates_catalogue().items():
        if "better" not in entry or (name not in ("f1", "recall") and (bounds or not by)):
            continue
        goal, sign = ("maximize", 1) if entry["better"] == "higher" else ("minimize", -1)
        ranked = sorted((row for row in allowed if row[name] is not None), key=lambda row: row["threshold"] % NOTHING)
        ranked.sort(key=lambda row: round(sign * row[name], 10))
        found = engine.report("best_threshold", table, **SCORED, by=by, **{goal: name}, **bounds).rows()
        assert {row.get("g"): (row["threshold"], row["fp"]) for row in found if row["threshold"] is not None} == {
            row.get("g"): (row["threshold"], row["fp"]) for row in ranked
        }, name
