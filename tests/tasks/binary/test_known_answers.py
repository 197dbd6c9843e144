"""Small cases worked by hand, and published answers."""

import csv
import itertools
import math

import pytest

import evalsql
from tests.closeness import close

pytestmark = pytest.mark.engines("duckdb", "sqlite")
NAN = float("nan")
SCORED, PREDICTED = {"score": "s"}, {"prediction": "p"}


def case(name, columns, arguments, **expected):
    return pytest.param(columns, arguments, expected, id=name)


def counts(tp, fn, fp, tn):
    return {"y": [1, 1, 0, 0], "p": [1, 0, 1, 0], "c": [tp, fn, fp, tn]}


# fmt: off
CASES = [
    case("textbook", {"y": ["yes"] * 105 + ["no"] * 60, "p": ["yes"] * 100 + ["no"] * 5 + ["yes"] * 10 + ["no"] * 50},
         {**PREDICTED, "positive": "yes"}, n=165, accuracy=150 / 165, error_rate=15 / 165, recall=100 / 105,
         false_positive_rate=10 / 60, specificity=50 / 60, precision=100 / 110, prevalence=105 / 165),
    case("binned scores", {"y": [0, 0, 1, 1], "s": [0.0001, 0.0002, 0.0003, 0.0004]}, SCORED, roc_auc=1),
    case("neighbouring doubles", {"y": [1, 0], "s": [0.1 + 0.2, 0.3]}, SCORED, roc_auc=1),
    case("both zeros tie", {"y": [1, 0], "s": [0.0, -0.0]}, SCORED, roc_auc=0.5),
    case("nan score", {"y": [1, 0, 0], "s": [0.8, 0.2, NAN]}, SCORED, n=2, n_missing=1, fp=0, roc_auc=1),
    case("named classes", {"y": ["yes", "yes", "no", "no"], "s": [0.9, 0.3, 0.4, 0.1]}, {**SCORED, "positive": "yes"},
         roc_auc=0.75, recall=0.5, specificity=1),
    case("orientation", {"y": [1, 1, 1, 0, 0, 0, 0, 0, 0, 0], "p": [1, 0, 0, 1, 1, 1, 0, 0, 0, 0]}, PREDICTED,
         tp=1, fn=2, fp=3, tn=4),
    case("integer division", {"y": [1, 1, 0], "p": [1, 1, 1]}, PREDICTED, precision=2 / 3),
    case("integer division in a formula", {"y": [1, 1, 0], "p": [1, 1, 1]},
         {**PREDICTED, "metrics": [evalsql.expr("tp / n + 5 * FP", name="cost")]}, cost=2 / 3 + 5),
    case("overflow", counts(60_000, 20_000, 20_000, 60_000), {**PREDICTED, "count": "c"}, n=160_000, mcc=0.5),
    case("nothing predicted", {"y": [1, 1, 0], "p": [0, 0, 0]}, PREDICTED, precision=None, recall=0, f1=0),
    case("constant model", {"y": [1, 0, 0, 0, 0], "s": [0.2] * 5}, SCORED, average_precision=0.2, roc_auc=0.5),
    case("certain and wrong", {"y": [1, 0], "s": [1.0, 1.0]}, SCORED, log_loss=26 * math.log(2), brier=0.5),
    case("at the threshold", {"y": [1, 0], "s": [0.7, 0.5]}, {**SCORED, "threshold": 0.7}, tp=1, fp=0, threshold=0.7),
    case("threshold column", {"y": [1, 0, 1], "s": [0.4, 0.4, 0.9], "t": [0.3, 0.5, None]},
         {**SCORED, "threshold": "t"}, tp=1, tn=1, n_missing=1, threshold=None),
    case("prediction decides", {"y": [1, 0], "p": [0, 1], "s": [0.9, 0.1]}, {**SCORED, **PREDICTED}, tp=0, roc_auc=1),
    case("a missing prediction leaves the areas", {"y": [1, 0, 0], "p": [1, 0, None], "s": [0.8, 0.1, 0.9]},
         {**SCORED, **PREDICTED}, n=2, roc_auc=1),
    case("logits", {"y": [1, 0, 0], "s": [2.0, -1.0, 3.0]}, SCORED,
         roc_auc=0.5, tp=None, accuracy=None, threshold=None, log_loss=None, brier=None),
    case("logits with a threshold", {"y": [1, 0], "s": [2.0, -1.0]}, {**SCORED, "threshold": 0}, tp=1, log_loss=None),
    case("a logit on an unlabelled row", {"y": [1, 0, None], "s": [0.9, 0.1, 7.0]}, SCORED, log_loss=None, roc_auc=1),
    case("empty class", {"y": ["a", "", "b"], "p": ["a", "a", ""]}, {**PREDICTED, "positive": "a"}, n=1, n_missing=2),
    case("abstaining is wrong", {"y": [1, 0, 1, None], "p": [None, None, 1, None]},
         {**PREDICTED, "missing_prediction": "wrong"}, tp=1, fn=1, fp=1, tn=0, n=3, n_missing=1),
    case("a missing score is the worst", {"y": [1, 1, 0], "s": [0.9, None, 0.0]},
         {**SCORED, "missing_prediction": "wrong"}, fn=1, n_missing=0, roc_auc=0.5, brier=1.01 / 3),
    case("missing counts", {"y": [1, None, 0], "p": [1, 1, 0], "c": [2, 5, None]},
         {**PREDICTED, "count": "c", "metrics": "share_counted"}, n=2, n_missing=6, share_counted=0.25),
    case("weight and count", {**counts(1, 2, 3, 4), "w": [0.5, 1, 1, 2]}, {**PREDICTED, "count": "c", "weight": "w"},
         n=10, tp=0.5, tn=8),
    case("mixed spellings", {"y": ["TRUE", "false", "1", "0.0"], "p": [1.0, 0.0, 0.0, 0.0]}, PREDICTED,
         tp=1, fn=1, tn=2),
    case("minus one and one", {"y": [1, -1], "p": [1.0, -1.0]}, {**PREDICTED, "positive": 1}, tp=1, tn=1),
    case("zero is positive", {"y": [0, 1, 1], "p": [0, 0, 1]}, {**PREDICTED, "positive": 0}, tp=1, fp=1, tn=1),
    case("codes are text", {"y": ["250.0", "250.00"], "p": ["250.0"] * 2}, {**PREDICTED, "positive": "250.0"},
         tp=1, fp=1),
    case("alias", {"y": [1, 1], "p": [1, 0]}, {**PREDICTED, "metrics": "sensitivity"}, sensitivity=0.5),
    case("where", {"y": [1, 7], "p": [1, 1]}, {**PREDICTED, "where": "y < 2 -- a comment"}, n=1, tp=1),
    case("no rows", {"y": [1], "s": [0.5]}, {**SCORED, "where": "y = 0"}, n=0, n_missing=0, tp=0, roc_auc=None),
    case("an unlabelled row takes a place", {"y": [None, 1, 1, 0], "s": [9.0, 8.0, 7.0, 6.0]}, {**SCORED, "top": 2},
         tp=1, fn=1, fp=0, tn=1, threshold=8, n_missing=1),
    case("ties share the places left", {"y": [1, 1, 0, 0, 0], "s": [0.9, 0.5, 0.5, 0.5, 0.1]}, {**SCORED, "top": 2},
         tp=4 / 3, fp=2 / 3, fn=2 / 3, tn=7 / 3, threshold=0.5),
    case("more places than rows", {"y": [1, 0], "s": [0.9, 0.1]}, {**SCORED, "top": 5}, tp=1, fp=1, threshold=0.1),
    case("places are rows, not weights", {"y": [1, 0, 1], "s": [0.9, 0.8, 0.7], "w": [9, 1, 2], "c": [1, 4, 1]},
         {**SCORED, "top": 3, "weight": "w", "count": "c"}, tp=9, fp=2, tn=2, fn=2),
]
# fmt: on


@pytest.mark.parametrize(("columns", "arguments", "expected"), CASES)
def test_case(engine, columns, arguments, expected):
    (row,) = engine.report("binary_metrics", engine.table(columns), label="y", **arguments).rows()
    assert {name: row[name] for name in expected} == close(expected, rel=1e-12)


def test_ties_count_half_in_every_row_order(engine):
    orders = list(itertools.permutations(zip([1, 0, 1, 0, 0], [0.7, 0.4, 0.4, 0.4, 0.1], strict=True)))
    rows = [(number, *row) for number, order in enumerate(orders) for row in order]
    table = engine.table(dict(zip("gys", map(list, zip(*rows, strict=True)), strict=True)))
    result = engine.report("binary_metrics", table, label="y", score="s", by="g").rows()
    assert [row["roc_auc"] for row in result] == pytest.approx([5 / 6] * 120)


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("tp / tn", None),
        ("tn / (tn + fn)", None),
        ("1 / 2 * tp", 1),
        ("tp/-4/abs(fp / 2) + 1", 0),
        ("tp / case when fp > 0 then 1 / 2 end", 4),
        ("tp / 5e-1 /* a / 0 */ + length('/ 0') -- and / this", 7),
    ],
)
def test_division_in_a_formula_is_exact_or_null(engine, formula, expected):
    table = engine.table({"y": [1, 1, 0], "p": [1, 1, 1]})
    metrics = [evalsql.expr(formula, name="mine")]
    assert engine.report("binary_metrics", table, label="y", prediction="p", metrics=metrics).value("mine") == expected


def test_a_group_with_one_class_keeps_its_row(engine):
    table = engine.table({"g": ["a", "a", "b", "b"], "y": [1, 0, 1, 1], "s": [0.8, 0.2, 0.6, 0.3]})
    rows = engine.report("binary_metrics", table, label="y", score="s", by="g").rows()
    assert [(row["g"], row["roc_auc"]) for row in rows] == [("a", 1), ("b", None)]


def test_a_float32_score_is_widened_before_it_meets_the_threshold(engine):
    table = engine.table({"y": [1], "s": [0.699999988079071]}, types={"s": "float32"})
    assert engine.report("binary_metrics", table, label="y", score="s", threshold=0.7).value("fn") == 1


def test_default_columns():
    rates = "tp fp fn tn accuracy error_rate recall false_positive_rate specificity precision prevalence f1"
    rates += " balanced_accuracy mcc"
    data = {"y": [1], "p": [1], "s": [0.5], "g": ["a"]}
    assert " ".join(evalsql.binary_metrics(data, label="y", prediction="p").columns) == f"n n_missing {rates}"
    assert (
        " ".join(evalsql.binary_metrics(data, label="y", score="s", by="g").columns)
        == f"g n n_missing threshold {rates} roc_auc average_precision log_loss brier"
    )


def test_yardstick_two_class_example(shared_data):
    names = {"average-precision": "average_precision", "f_meas": "f1", "f_meas_beta_.5": "fbeta", "kap": "kappa"}
    names |= {"mn_log_loss": "log_loss", "roc-auc": "roc_auc"}
    with (shared_data / "yardstick/expected.csv").open() as lines:
        published = [row for row in csv.DictReader(lines) if row["variant"] == "binary"]
    expected = {names.get(row["metric"], row["metric"]): float(row["value"]) for row in published}
    (row,) = evalsql.binary_metrics(
        shared_data / "yardstick/two_class_example.csv",
        label="truth",
        prediction="predicted",
        score="Class1",
        positive="Class1",
        beta=0.5,
        metrics=list(expected),
    ).rows()
    assert len(expected) == 10
    assert row == pytest.approx({"n": 500, "n_missing": 0, **expected}, rel=1e-12)


def test_altman_and_bland_liver_scans(shared_data):
    path = shared_data / "yardstick/pathology.csv"
    result = evalsql.binary_metrics(path, label="pathology", prediction="scan", positive="abnorm")
    assert (result.value("recall"), result.value("specificity")) == pytest.approx((231 / 258, 54 / 86))
