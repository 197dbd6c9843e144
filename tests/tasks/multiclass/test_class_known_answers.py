"""Small cases worked by hand, and published answers."""

import csv
import math

import pytest
from scipy import stats

import evalsql
from evalsql import expr
from tests.closeness import close
from tests.tasks.multiclass.class_samples import PAIR, cells, drop, pick, run

pytestmark = pytest.mark.engines("duckdb", "sqlite")
SCORED = {"label": "y", "scores": {"a": "a", "b": "b", "c": "c"}}
THREE = {"y": list("abc"), "a": [0.5, 0.5, 0.2], "b": [0.3, 0.4, 0.6], "c": [0.2, 0.1, 0.2]}
ORIENTATION = {"y": [1, 1, 1, 0, 0, 0, 0, 0, 0, 0], "p": [1, 0, 0, 1, 1, 1, 0, 0, 0, 0]}
ABSTAINING = {"y": list("aabbc"), "p": ["a", None, "b", "a", ""]}
WRONG = {"missing_prediction": "wrong"}


def case(name, columns, arguments, **expected):
    return pytest.param(columns, arguments, expected, id=name)


# fmt: off
CASES = [
    case("a class only predicted", {"y": list("aabb"), "p": list("acbb")}, PAIR,
         f1_macro=5 / 9, recall_macro=0.5, balanced_accuracy=0.75),
    case("textbook", {"y": ["yes", "yes", "no", "no"], "p": ["yes", "no"] * 2, "c": [100, 5, 10, 50]},
         {**PAIR, "count": "c"}, accuracy=150 / 165, error_rate=15 / 165, recall_macro=(100 / 105 + 50 / 60) / 2),
    case("integer division", {"y": [1, 1, 0], "p": [1, 1, 1]}, PAIR, accuracy=2 / 3, precision_macro=1 / 3, mcc=None),
    case("overflow", {"y": [1, 1, 0, 0], "p": [1, 0, 1, 0], "c": [6 * 10**9, 2 * 10**9, 2 * 10**9, 6 * 10**9]},
         {**PAIR, "count": "c", "classes": [0, 1]}, mcc=0.5, kappa=0.5, kappa_quadratic=0.5),
    case("one class", {"y": list("aa"), "p": list("aa")}, PAIR, accuracy=1, f1_macro=1, mcc=None, kappa=None),
    case("a listed class keeps its place though no row has it", {"y": [1, 2, 4], "p": [2, 2, 4]},
         {**PAIR, "classes": [1, 2, 3, 4]}, kappa_linear=8 / 11, kappa_quadratic=20 / 23, recall_macro=2 / 3),
    case("the first of tied scores wins", THREE, {**SCORED, "k": 2}, accuracy=1 / 3, top_k_accuracy=2 / 3),
    case("classes orders the ties", THREE, {**SCORED, "k": 2, "classes": list("cba")}, top_k_accuracy=1),
    case("k beyond the classes", THREE, {**SCORED, "k": 9}, top_k_accuracy=1),
    case("a prediction decides the counts", THREE | {"p": list("abx")}, {**SCORED, **PAIR},
         accuracy=2 / 3, recall_macro=0.5, log_loss=-math.log(0.5 * 0.4 * 0.2) / 3),
    case("constant model", {"y": list("abbcc"), "a": [0.2] * 5, "b": [0.4] * 5, "c": [0.4] * 5}, SCORED,
         roc_auc_macro=0.5, roc_auc_hand_till=0.5, average_precision_macro=1 / 3),
    case("certain and wrong", {"y": list("ab"), "a": [1.0, 1.0], "b": [0.0, 0.0], "c": [0.0, 0.0]}, SCORED,
         log_loss=26 * math.log(2), brier=1),
    case("probabilities rounded to two places", {"y": ["a"], "a": [0.33], "b": [0.33], "c": [0.33]}, SCORED,
         log_loss=-math.log(0.33)),
    case("abstentions are missing", ABSTAINING, PAIR, accuracy=2 / 3, share_counted=0.6),
    case("abstentions are wrong", ABSTAINING, PAIR | WRONG,
         accuracy=0.4, share_counted=1, precision_micro=2 / 3, recall_macro=1 / 3, precision_macro=0.5, kappa=4 / 19),
    case("a row with no scores is wrong", {"y": list("ab"), "a": [1.0, None], "b": [0.0, 1.0], "c": [0.0, 0.0]},
         SCORED | WRONG, accuracy=0.5, top_k_accuracy=0.5, brier=1, log_loss=26 * math.log(2), roc_auc_macro=0),
]
# fmt: on


@pytest.mark.parametrize(("columns", "arguments", "expected"), CASES)
def test_case(engine, columns, arguments, expected):
    (row,) = run(engine, "multiclass_metrics", columns, metrics=list(expected), **arguments)
    assert pick(row, expected) == close(expected, rel=1e-12)


@pytest.mark.parametrize(
    "arguments", [{"prediction": "p"}, {"score": "p"}, {"prediction": "p", "positive": 1}], ids=str
)
def test_orientation(engine, arguments):
    matrix = cells(run(engine, "confusion_matrix", ORIENTATION, label="y", **arguments))
    assert matrix == {("1", "1"): 1, ("1", "0"): 2, ("0", "1"): 3, ("0", "0"): 4}


def test_a_matrix_of_scores_and_a_threshold(engine):
    columns = {"y": ["yes", "yes", "no", "no", "no"], "s": [0.9, 0.3, 0.4, 0.1, float("nan")]}
    rows = run(engine, "confusion_matrix", columns, label="y", score="s", positive="yes", threshold=0.3)
    assert cells(rows) == {("yes", "yes"): 2, ("yes", "no"): 0, ("no", "yes"): 1, ("no", "no"): 1}
    assert {row["n_missing"] for row in rows} == {1}


def test_a_matrix_of_the_highest_scores(engine):
    matrix = cells(run(engine, "confusion_matrix", THREE, **SCORED))
    assert matrix == {(y, p): int(y + p in ["aa", "ba", "cb"]) for y in "abc" for p in "abc"}


def test_abstentions_that_are_wrong_have_a_column(engine):
    matrix = cells(run(engine, "confusion_matrix", ABSTAINING, **PAIR, **WRONG))
    filled = [("a", "a"), ("a", None), ("b", "b"), ("b", "a"), ("c", None)]
    assert matrix == {(y, p): int((y, p) in filled) for y in "abc" for p in [*"abc", None]}


def test_nothing_predicted_and_a_listed_class_that_is_absent(engine):
    columns, metrics = {"y": [1, 1, 0], "p": [0, 0, 0]}, ["support", "tn", "precision", "recall", "f1"]
    rows = run(engine, "class_metrics", columns, **PAIR, classes=[0, 1, 2], metrics=metrics)
    assert {row["class_name"]: [row[name] for name in metrics] for row in rows} == {
        "0": pytest.approx([1, 0, 1 / 3, 1, 0.5]),
        "1": [2, 1, None, 0, 0],
        "2": [0, 3, None, None, None],
    }


def test_scores_that_are_not_probabilities_are_still_ranked(engine):
    logits = THREE | {name: [math.log(score) for score in THREE[name]] for name in "abc"}
    (expected,) = run(engine, "multiclass_metrics", THREE, **SCORED)
    assert run(engine, "multiclass_metrics", logits, **SCORED) == [close(expected | {"log_loss": None, "brier": None})]


@pytest.mark.parametrize("report", ["confusion_matrix", "class_metrics", "multiclass_metrics", "clustering_metrics"])
@pytest.mark.parametrize("labels", [[], [None, None]], ids=["empty", "all missing"])
def test_no_counted_row_gives_one_row_and_no_metric(engine, report, labels):
    other = "cluster" if report == "clustering_metrics" else "prediction"
    (row,) = run(engine, report, {"y": labels, "p": [1] * len(labels)}, label="y", **{other: "p"})
    counts = dict.fromkeys(row.keys() & {"support", "tp", "fp", "fn", "tn"}, 0)
    assert row == dict.fromkeys(row) | counts | {"n": 0, "n_missing": len(labels)}


@pytest.mark.parametrize(("right", "wrong"), [(7, 3), (12, 0), (0, 5)])
def test_the_interval_of_accuracy_is_wilsons(engine, right, wrong):
    columns = {"y": list("ab"), "p": list("ac"), "c": [right, wrong]}
    (row,) = run(engine, "multiclass_metrics", columns, **PAIR, classes=list("abc"), count="c", ci=0.9)
    for name, hits in [("accuracy", right), ("error_rate", wrong)]:
        expected = stats.binomtest(hits, right + wrong).proportion_ci(0.9, method="wilson")
        assert (row[f"{name}_low"], row[f"{name}_high"]) == pytest.approx(tuple(expected), abs=1e-8)


def test_the_interval_of_a_loss_is_students(engine):
    columns = {name: values * 10 for name, values in THREE.items()}
    (row,) = run(engine, "multiclass_metrics", columns, **SCORED, ci=0.9, metrics=["log_loss", "brier"])
    for name, losses in [("log_loss", [-math.log(own) for own in [0.5, 0.4, 0.2]]), ("brier", [0.38, 0.62, 1.04])]:
        expected = stats.ttest_1samp(losses * 10, 0).confidence_interval(0.9)
        assert (row[f"{name}_low"], row[f"{name}_high"]) == pytest.approx(tuple(expected), abs=1e-6)


def test_aliases_formulas_and_expressions(engine):
    columns = {"y": list("AABB"), "p": list("acbb")}
    lower = {"label": expr("lower(y)"), "prediction": "p"}
    metrics = ["macro_f1", expr("accuracy - recall_macro", name="gap")]
    rows = run(engine, "multiclass_metrics", columns, **lower, metrics=metrics)
    assert drop(rows, "n", "n_missing") == [close({"macro_f1": 5 / 9, "gap": 0.25})]
    rows = run(engine, "class_metrics", columns, **lower, metrics=[expr("5 * fn + fp", name="cost")])
    assert {row["class_name"]: row["cost"] for row in rows} == {"a": 5, "b": 0, "c": 1}
    metrics = ["ari", expr("1 - purity", name="impurity")]
    rows = run(engine, "clustering_metrics", columns, label="y", cluster=expr("p = 'c'"), metrics=metrics)
    assert drop(rows, "n", "n_missing") == [close({"ari": 0, "impurity": 0.25})]


def test_a_thousand_classes(engine):
    """Each class is right twice, and once taken for the next."""
    table = engine.table({"y": [*range(1000)] * 3, "p": [*range(1000), *range(1000), *range(1, 1000), 0]})
    (row,) = engine.report("multiclass_metrics", table, **PAIR, classes=list(range(1000)), metrics="all").rows()
    expected = {"f1_macro": 2 / 3, "kappa": (2 / 3 - 0.001) / 0.999, "kappa_linear": 1 - (2 * 999 / 3000) / 333.333}
    assert pick(row, expected) == close(expected, rel=1e-9)
    rows = engine.report("class_metrics", table, **PAIR).rows()
    assert [(row["tp"], row["fp"], row["fn"], row["tn"]) for row in rows] == [(2, 1, 1, 2996)] * 1000
    assert engine.report("clustering_metrics", table, label="y", cluster="p", metrics="purity").value("purity") == (
        pytest.approx(2 / 3)
    )


def test_a_matrix_of_a_thousand_classes():
    result = evalsql.confusion_matrix({"y": list(range(1000)), "p": [0] * 1000}, **PAIR)
    assert len(result) == 1_000_000
    assert result.arrow()["n"].to_numpy().sum() == 1000


def test_default_columns():
    data = THREE | {"p": list("abc")}
    rates = [f"{rate}_{kind}" for rate in ["precision", "recall", "f1"] for kind in ["macro", "micro", "weighted"]]
    counted = ("n", "n_missing", "accuracy", "error_rate", "balanced_accuracy", "mcc", "kappa", *rates)
    scored = ("log_loss", "brier", "roc_auc_macro", "average_precision_macro")
    binary = evalsql.binary_metrics({"y": [1], "p": [1]}, **PAIR).columns[2:]
    clustered = ("adjusted_rand", "nmi", "homogeneity", "completeness", "v_measure")
    assert evalsql.multiclass_metrics(data, **PAIR).columns == counted
    assert evalsql.multiclass_metrics(data, **SCORED).columns == (*counted, *scored)
    assert evalsql.class_metrics(data, **PAIR).columns == ("class_name", "n", "n_missing", "support", *binary)
    assert evalsql.confusion_matrix(data, **PAIR).columns == ("actual", "predicted", "n", "n_missing")
    assert evalsql.clustering_metrics(data, label="y", cluster="p").columns == ("n", "n_missing", *clustered)


def test_yardstick_hpc_cv(shared_data):
    names = {"average-precision": "average_precision", "f_meas": "f1", "f_meas_beta_.5": "fbeta", "kap": "kappa"}
    names |= {"mn_log_loss": "log_loss", "roc-auc": "roc_auc"}
    with (shared_data / "yardstick/expected.csv").open() as lines:
        published = [row for row in csv.DictReader(lines) if "binary" not in row["variant"]]
    expected = {}
    for row in published:
        variant = row["variant"].replace("macro_weighted", "weighted").replace("multiclass", "")
        expected[f"{names.get(row['metric'], row['metric'])}_{variant}".strip("_")] = float(row["value"])
    classes = ["VF", "F", "M", "L"]
    (row,) = evalsql.multiclass_metrics(
        shared_data / "yardstick/hpc_cv.csv",
        label="obs",
        prediction="pred",
        scores={name: name for name in sorted(classes)},
        classes=classes,
        beta=0.5,
        metrics=list(expected),
    ).rows()
    assert len(expected) == 23
    assert row == close({"n": 3467, "n_missing": 0, **expected}, rel=1e-12)


def test_altman_and_bland_liver_scans(shared_data):
    result = evalsql.confusion_matrix(shared_data / "yardstick/pathology.csv", label="pathology", prediction="scan")
    expected = {("abnorm", "abnorm"): 231, ("abnorm", "norm"): 27, ("norm", "abnorm"): 32, ("norm", "norm"): 54}
    assert cells(result.rows()) == expected


def test_imagenet(shared_data):
    path, pair = shared_data / "calibration/resnext101_32x8d.csv", {"label": "true_label", "prediction": "pred_label"}
    assert evalsql.multiclass_metrics(path, **pair).value("accuracy") == pytest.approx(0.79312)
    assert [row["support"] for row in evalsql.class_metrics(path, **pair).rows()] == [50] * 1000
