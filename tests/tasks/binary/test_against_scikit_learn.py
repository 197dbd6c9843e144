import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as sk

from evalsql.macros import macros

pytestmark = [pytest.mark.engines("duckdb", "sqlite"), pytest.mark.filterwarnings("ignore")]


def reference(y, s, w, threshold=0.5):
    """Every metric of the catalogue, for labels and predictions that have all four counts."""
    p = s >= threshold
    weights = {"sample_weight": w}
    tn, fp, fn, tp = sk.confusion_matrix(y, p, **weights).ravel()
    recall, specificity = sk.recall_score(y, p, **weights), sk.recall_score(y, p, pos_label=0, **weights)
    precision, npv = sk.precision_score(y, p, **weights), sk.precision_score(y, p, pos_label=0, **weights)
    lr_plus, lr_minus = sk.class_likelihood_ratios(y, p, **weights)
    false_rates, true_rates, _ = sk.roc_curve(y, s, **weights)
    return {
        "n": len(y),
        "n_missing": 0,
        "share_counted": 1,
        "threshold": threshold,
        **{"tp": tp, "fp": fp, "fn": fn, "tn": tn},
        "accuracy": sk.accuracy_score(y, p, **weights),
        "error_rate": sk.zero_one_loss(y, p, **weights),
        "recall": recall,
        "false_negative_rate": 1 - recall,
        "specificity": specificity,
        "false_positive_rate": 1 - specificity,
        "precision": precision,
        "false_discovery_rate": 1 - precision,
        "npv": npv,
        "false_omission_rate": 1 - npv,
        "prevalence": np.average(y, weights=w),
        "predicted_positives": tp + fp,
        "predicted_positive_rate": np.average(p, weights=w),
        "f1": sk.f1_score(y, p, **weights),
        "fbeta": sk.fbeta_score(y, p, beta=2, **weights),
        "balanced_accuracy": sk.balanced_accuracy_score(y, p, **weights),
        "youden_j": sk.balanced_accuracy_score(y, p, adjusted=True, **weights),
        "markedness": sk.balanced_accuracy_score(p, y, adjusted=True, **weights),
        "mcc": sk.matthews_corrcoef(y, p, **weights),
        "kappa": sk.cohen_kappa_score(y, p, **weights),
        "jaccard": sk.jaccard_score(y, p, **weights),
        "fowlkes_mallows": np.sqrt(precision * recall),
        "positive_likelihood_ratio": lr_plus,
        "negative_likelihood_ratio": lr_minus,
        "diagnostic_odds_ratio": lr_plus / lr_minus,
        "roc_auc": sk.roc_auc_score(y, s, **weights),
        "gini": 2 * sk.roc_auc_score(y, s, **weights) - 1,
        "partial_roc_auc": sk.roc_auc_score(y, s, max_fpr=0.3, **weights),
        "average_precision": sk.average_precision_score(y, s, **weights),
        "ks": np.abs(true_rates - false_rates).max(),
        "log_loss": sk.log_loss(y, s, **weights),
        "brier": sk.brier_score_loss(y, s, **weights),
    }


# Calibration errors are held against their own references beside the calibration curve.
COMPARED = [
    name for name in macros().catalogue("binary_metrics") if name not in ("ece", "mce") and "max_error" not in name
]
ARGUMENTS = {"label": "y", "score": "s", "beta": 2, "max_fpr": 0.3, "metrics": COMPARED}
ALL_FOUR_COUNTS = [(1, 0.75, 1.0), (1, 0.25, 1.0), (0, 0.75, 1.0), (0, 0.25, 1.0)]
scores = st.sampled_from([0.0, 0.25, 0.5, 0.75, 1.0]) | st.floats(0, 1)


@given(st.lists(st.tuples(st.integers(0, 1), scores, st.floats(0.01, 100)), max_size=40), st.booleans())
def test_every_metric(engine, rows, is_weighted):
    y, s, w = map(np.array, zip(*rows, *ALL_FOUR_COUNTS, strict=True))
    table = engine.table({"y": y.tolist(), "s": s.tolist(), "w": w.tolist()})
    (row,) = engine.report("binary_metrics", table, weight="w" if is_weighted else None, **ARGUMENTS).rows()
    assert row == pytest.approx(reference(y, s, w if is_weighted else None), rel=1e-9, abs=1e-12)
