"""Whole rows are compared, so a metric that has no reference here fails its report's test."""

import itertools
import math

import numpy as np
import pytest
import sklearn
from hypothesis import given
from sklearn import metrics as sk

from evalsql.macros import macros
from tests.closeness import close
from tests.tasks.multiclass.class_samples import CLASSES, PAIR, SCORES, cells, examples, pick, samples, stored

pytestmark = [pytest.mark.engines("duckdb", "sqlite"), pytest.mark.filterwarnings("ignore")]
TOLERANCE = {"rel": 1e-9, "abs": 1e-10}
PLACES = list(range(len(CLASSES)))
either_weight = pytest.mark.parametrize("weight", [None, "w"], ids=["plain", "weighted"])


@pytest.fixture(autouse=True)
def quick_references():
    with sklearn.config_context(skip_parameter_validation=True, assume_finite=True):
        yield


def arrays(rows, weight):
    """Labels and predictions as places in CLASSES, the scores, and the weights."""
    y, p = (np.array([CLASSES.index(row[name]) for row in rows]) for name in "yp")
    s = np.array([[row[column] for column in SCORES.values()] for row in rows])
    return y, p, s, np.array([row[weight] if weight else 1.0 for row in rows])


def groups(engine, report, rows, needed, **arguments):
    """Each group's rows, its part of the result, and its row counts. Group "a" gets missing rows too."""
    needed = [*needed, "w"] if arguments["weight"] else needed
    missing = [rows[0] | {name: None} for name in needed]
    result = engine.report(report, stored(engine, rows + missing), by="g", **arguments).rows()
    assert {row["g"] for row in result} == {row["g"] for row in rows}
    for key in dict.fromkeys(row["g"] for row in rows):
        own, n_missing = [row for row in rows if row["g"] == key], len(missing) * (key == "a")
        counts = {"g": key, "n": len(own), "n_missing": n_missing, "share_counted": len(own) / (len(own) + n_missing)}
        yield own, [row for row in result if row["g"] == key], counts


def defined(values):
    return {name: None if value is None or math.isnan(value) else float(value) for name, value in values.items()}


def ratio(above, below):
    return above / below if below else math.nan


def of_predictions(y, p, w):
    weights = {"sample_weight": w}
    values = {
        "accuracy": sk.accuracy_score(y, p, **weights),
        "error_rate": sk.zero_one_loss(y, p, **weights),
        "balanced_accuracy": sk.balanced_accuracy_score(y, p, **weights),
        "mcc": sk.matthews_corrcoef(y, p, **weights) if len(set(y)) > 1 and len(set(p)) > 1 else None,
    }
    for name, kind in [("kappa", None), ("kappa_linear", "linear"), ("kappa_quadratic", "quadratic")]:
        values[name] = sk.cohen_kappa_score(y, p, labels=PLACES, weights=kind, **weights)
    for average in ["macro", "micro", "weighted"]:
        options = {"average": average, "zero_division": 0, **weights}
        precision, recall, fbeta, _ = sk.precision_recall_fscore_support(y, p, beta=2, **options)
        rates = {"precision": precision, "recall": recall, "fbeta": fbeta}
        rates |= {"f1": sk.f1_score(y, p, **options), "jaccard": sk.jaccard_score(y, p, **options)}
        values |= {f"{name}_{average}": value for name, value in rates.items()}
    return values


def of_scores(y, s, w):
    def area(place, rows=slice(None)):
        return sk.roc_auc_score(y[rows] == place, s[rows, place], sample_weight=w[rows])

    present = sorted(set(y))
    support = [w[y == place].sum() for place in present]
    precisions = [sk.average_precision_score(y == place, s[:, place], sample_weight=w) for place in present]
    areas = [area(place) for place in present] if len(present) > 1 else [math.nan]
    pairs = [area(one, np.isin(y, [one, other])) for one, other in itertools.permutations(present, 2)]
    return {
        "log_loss": sk.log_loss(y, s, labels=PLACES, sample_weight=w),
        "brier": sk.brier_score_loss(y, s, labels=PLACES, sample_weight=w),
        "roc_auc_macro": np.mean(areas),
        "roc_auc_weighted": np.average(areas, weights=support),
        "roc_auc_hand_till": np.mean(pairs) if pairs else None,
        "average_precision_macro": np.mean(precisions),
        "average_precision_weighted": np.average(precisions, weights=support),
        # Of tied classes the first wins, as it does the prediction. To scikit-learn's top k it is the last.
        "top_k_accuracy": sk.top_k_accuracy_score(PLACES[-1] - y, s[:, ::-1], k=2, labels=PLACES, sample_weight=w),
    }


def of_one_class(y, p, s, w):
    weights = {"sample_weight": w}
    tn, fp, fn, tp = sk.confusion_matrix(y, p, labels=[False, True], **weights).ravel()
    (npv, precision), (specificity, recall), (_, fbeta), (_, support) = sk.precision_recall_fscore_support(
        y, p, beta=2, labels=[False, True], zero_division=np.nan, **weights
    )
    has_both, is_found = len(set(y)) > 1, y.any() or p.any()
    area = sk.roc_auc_score(y, s, **weights) if has_both else math.nan
    false_rates, true_rates, _ = sk.roc_curve(y, s, **weights)
    return {
        **{"support": support, "tp": tp, "fp": fp, "fn": fn, "tn": tn},
        "accuracy": np.average(y == p, weights=w),
        "error_rate": np.average(y != p, weights=w),
        "recall": recall,
        "false_negative_rate": 1 - recall,
        "specificity": specificity,
        "false_positive_rate": 1 - specificity,
        "precision": precision,
        "false_discovery_rate": 1 - precision,
        "npv": npv,
        "false_omission_rate": 1 - npv,
        "prevalence": np.average(y, weights=w),
        "predicted_positives": w[p].sum(),
        "predicted_positive_rate": np.average(p, weights=w),
        "f1": sk.f1_score(y, p, zero_division=np.nan, **weights),
        "fbeta": fbeta,
        "balanced_accuracy": (recall + specificity) / 2,
        "youden_j": recall + specificity - 1,
        "markedness": precision + npv - 1,
        "mcc": sk.matthews_corrcoef(y, p, **weights) if has_both and len(set(p)) > 1 else None,
        "kappa": sk.cohen_kappa_score(y, p, labels=[False, True], **weights),
        "jaccard": sk.jaccard_score(y, p, **weights) if is_found else None,
        "fowlkes_mallows": np.sqrt(precision * recall),
        "positive_likelihood_ratio": ratio(recall, ratio(fp, fp + tn)),
        "negative_likelihood_ratio": ratio(1 - recall, specificity),
        "diagnostic_odds_ratio": ratio(tp * tn, fp * fn),
        "roc_auc": area,
        "gini": 2 * area - 1,
        "average_precision": sk.average_precision_score(y, s, **weights) if y.any() else None,
        "ks": np.abs(true_rates - false_rates).max(),
        "log_loss": sk.log_loss(y, s, labels=[False, True], **weights),
        "brier": np.average((y - s) ** 2, weights=w),
    }


def of_clusters(y, p):
    (_, only_cluster), (only_label, both) = sk.pair_confusion_matrix(y, p)
    homogeneity, completeness, v_measure = sk.homogeneity_completeness_v_measure(y, p)
    labels, clusters = len(set(y)), len(set(p))
    return {
        "adjusted_rand": None if labels == clusters and labels in (1, len(y)) else sk.adjusted_rand_score(y, p),
        "nmi": sk.normalized_mutual_info_score(y, p) if labels + clusters > 2 else None,
        "homogeneity": homogeneity if labels > 1 else None,
        "completeness": completeness if clusters > 1 else None,
        "v_measure": v_measure if labels + clusters > 2 else None,
        "rand_index": sk.rand_score(y, p) if len(y) > 1 else None,
        "fowlkes_mallows": sk.fowlkes_mallows_score(y, p) if both + only_label and both + only_cluster else None,
        "mutual_information": sk.mutual_info_score(y, p),
        "purity": sk.cluster.contingency_matrix(y, p).max(axis=0).sum() / len(y),
    }


@either_weight
@examples(2)
@given(rows=samples())
def test_every_multiclass_metric(engine, weight, rows):
    arguments = {**PAIR, "scores": SCORES, "classes": CLASSES, "beta": 2, "weight": weight, "metrics": "all"}
    for own, result, counts in groups(engine, "multiclass_metrics", rows, ["y", "p", "s_mid"], **arguments):
        y, p, s, w = arrays(own, weight)
        expected = counts | defined(of_predictions(y, p, w) | of_scores(y, s, w))
        assert set(macros().catalogue("multiclass_metrics")) <= set(expected)
        assert result == [close(expected, **TOLERANCE)]


@either_weight
@examples(2)
@given(rows=samples())
def test_classes_that_are_found_in_the_data(engine, weight, rows):
    arguments = {**PAIR, "beta": 2, "weight": weight, "metrics": "all"}
    for own, result, counts in groups(engine, "multiclass_metrics", rows, ["y", "p"], **arguments):
        y, p, _, w = arrays(own, weight)
        expected = counts | defined(of_predictions(y, p, w))
        del expected["kappa_linear"], expected["kappa_quadratic"]
        assert result == [close(expected, **TOLERANCE)]


@either_weight
@examples(1)
@given(rows=samples())
def test_every_class_metric_of_the_highest_score(engine, weight, rows):
    arguments = {"label": "y", "scores": SCORES, "beta": 2, "weight": weight, "metrics": "all"}
    for own, result, counts in groups(engine, "class_metrics", rows, ["y", "s_top"], **arguments):
        y, _, s, w = arrays(own, weight)
        p = s.argmax(axis=1)
        assert sorted(row["class_name"] for row in result) == sorted(CLASSES[place] for place in {*y, *p})
        for row in result:
            place = CLASSES.index(row["class_name"])
            expected = counts | defined(of_one_class(y == place, p == place, s[:, place], w))
            assert set(macros().catalogue("class_metrics")) <= set(expected)
            assert row == close(expected | {"class_name": CLASSES[place]}, **TOLERANCE)


@either_weight
@pytest.mark.parametrize(("normalize", "theirs"), [("actual", "true"), ("predicted", "pred"), ("all", "all")])
@examples(2)
@given(rows=samples())
def test_every_cell(engine, weight, normalize, theirs, rows):
    arguments = {**PAIR, "weight": weight, "normalize": normalize}
    for own, result, counts in groups(engine, "confusion_matrix", rows, ["y", "p"], **arguments):
        y, p, _, w = arrays(own, weight)
        pairs = list(itertools.product([CLASSES[place] for place in sorted({*y, *p})], repeat=2))
        masses = sk.confusion_matrix(y, p, sample_weight=w)
        totals = masses.sum(axis={"true": 1, "pred": 0, "all": None}[theirs], keepdims=True)
        shares = np.where(totals > 0, sk.confusion_matrix(y, p, sample_weight=w, normalize=theirs), np.nan)
        matrices = {"n": sk.confusion_matrix(y, p), "share": shares} | ({"weighted_n": masses} if weight else {})
        for column, matrix in matrices.items():
            assert cells(result, column) == close(defined(dict(zip(pairs, matrix.ravel(), strict=True))), **TOLERANCE)
        assert {row["n_missing"] for row in result} == {counts["n_missing"]}


@examples(5)
@given(samples())
def test_every_clustering_metric(engine, rows):
    arguments = {"label": "y", "cluster": "p", "weight": None, "metrics": "all"}
    for own, result, counts in groups(engine, "clustering_metrics", rows, ["y", "p"], **arguments):
        expected = counts | defined(of_clusters(*arrays(own, None)[:2]))
        assert set(macros().catalogue("clustering_metrics")) <= set(expected)
        assert result == [close(expected, **TOLERANCE)]


@examples(2)
@given(samples([1, 2, 3]))
def test_weighted_clustering(engine, rows):
    """scikit-learn takes no weights here. Entropies see repeated rows, and a pair weighs the product of its rows."""
    rows = [*rows, *(rows[0] | {"y": y, "p": p} for y, p in itertools.product(CLASSES[:2], repeat=2))]
    y, p, _, w = arrays(rows, "w")
    one, other = np.triu_indices(len(rows), 1)
    pairs, weights = (y[one] == y[other], p[one] == p[other]), {"sample_weight": w[one] * w[other]}
    expected = of_clusters(y.repeat(w), p.repeat(w)) | {
        "adjusted_rand": sk.cohen_kappa_score(*pairs, **weights),
        "rand_index": sk.accuracy_score(*pairs, **weights),
        "fowlkes_mallows": np.sqrt(sk.precision_score(*pairs, **weights) * sk.recall_score(*pairs, **weights)),
    }
    table = stored(engine, rows)
    (row,) = engine.report("clustering_metrics", table, label="y", cluster="p", weight="w", metrics="all").rows()
    assert row == close({"n": len(rows), "n_missing": 0, "share_counted": 1} | defined(expected), **TOLERANCE)


@pytest.mark.parametrize("count", [2, 3, 35])
def test_scikit_learns_own_multiclass_areas(engine, count):
    """Sums of many scores are nested, and SQLite finds a class's column digit by digit."""
    draw = np.random.default_rng(count)
    y = np.concatenate([np.arange(count), draw.integers(0, count, 30)])
    s = draw.dirichlet(np.ones(count), len(y))
    columns = {"y": y.tolist()} | {f"s{place}": s[:, place].tolist() for place in range(count)}
    theirs = s[:, 1] if count == 2 else s
    expected = {
        "accuracy": sk.accuracy_score(y, s.argmax(axis=1)),
        "log_loss": sk.log_loss(y, theirs),
        "brier": sk.brier_score_loss(y, theirs),
        "top_k_accuracy": sk.top_k_accuracy_score(y, theirs, k=count // 2),
        "roc_auc_weighted": sk.roc_auc_score(y, theirs, multi_class="ovr", average="weighted"),
    }
    if count < 10:  # scikit-learn ranks every pair, which is slow.
        expected["roc_auc_hand_till"] = sk.roc_auc_score(y, theirs, multi_class="ovo")
    arguments = {"scores": {place: f"s{place}" for place in range(count)}, "k": count // 2, "metrics": list(expected)}
    (row,) = engine.report("multiclass_metrics", engine.table(columns), label="y", **arguments).rows()
    assert pick(row, expected) == close(expected, **TOLERANCE)
