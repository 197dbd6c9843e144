"""A score within 1e-4 of 0 to 1 is a probability, and counts as the 0 or 1 that it is next to."""

import pytest

from evalsql import EvalSQLError
from evalsql.macros import macros
from tests.closeness import close

pytestmark = pytest.mark.engines("duckdb", "sqlite")
LABELS, SCORES = [1, 0, 1, 0, 0, 1], [1.00001, 0.2, 0.7, 0.6, 1.00005, -0.00002]
SCORED = {"label": "y", "score": "s"}


def table_of(engine, scores):
    return engine.table({"y": LABELS[: len(scores)], "s": scores, "rest": [1 - score for score in scores]})


def test_the_known_answer(engine):
    table = table_of(engine, SCORES[:4])
    (row,) = engine.report("binary_metrics", table, **SCORED).rows()
    assert (row["accuracy"], row["brier"]) == (0.75, pytest.approx(0.1225, rel=1e-12))
    (row,) = engine.query(f"select {macros(engine.name).metric('brier', **SCORED)} as brier from {table}")
    assert row["brier"] == pytest.approx(0.1225, rel=1e-12)


@pytest.mark.parametrize(
    ("report", "arguments"),
    [
        ("binary_metrics", SCORED | {"metrics": ["log_loss", "brier", "ece", "mce", "f1"]}),
        ("binary_metrics", SCORED | {"metrics": ["log_loss", "brier"], "approximate": True}),
        ("calibration_curve", SCORED),
        ("compare_models", {"label": "y", "score": ["s", "rest"], "metrics": ["log_loss", "brier"]}),
        ("multiclass_metrics", {"label": "y", "scores": {0: "rest", 1: "s"}, "metrics": ["log_loss", "brier"]}),
        ("class_metrics", {"label": "y", "scores": {0: "rest", 1: "s"}, "metrics": ["log_loss", "brier"]}),
    ],
)
def test_it_is_clipped(engine, report, arguments):
    clipped = engine.report(report, table_of(engine, [min(max(score, 0.0), 1.0) for score in SCORES]), **arguments)
    found = engine.report(report, table_of(engine, SCORES), **arguments)
    assert found.rows() == [close(row) for row in clipped.rows()]


@pytest.mark.parametrize("score", [1.0002, -0.0002])
def test_a_score_further_out_is_none(engine, score):
    with pytest.raises(EvalSQLError, match="outside 0 to 1"):
        engine.report("binary_metrics", table_of(engine, [score, 0.5]), **SCORED, metrics="brier")
