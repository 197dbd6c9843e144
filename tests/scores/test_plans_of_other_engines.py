"""Redshift cannot be run here, but its way round the lack of range frames can, on DuckDB."""

import pytest

from evalsql.macros import Macros
from tests.closeness import close
from tests.every_report import NUMBERS, SCORED, predictions

pytestmark = pytest.mark.engines("duckdb")


@pytest.mark.parametrize(
    ("report", "arguments"),
    [
        ("binary_metrics", SCORED),
        ("binary_metrics", SCORED | {"metrics": ["auc", "ks", "precision"], "ci": 0.9, "top": 3}),
        ("compare_models", {"label": "y", "score": ["s", "t"], "metrics": "auc"}),
        ("regression_metrics", NUMBERS | {"metrics": ["spearman", "median_absolute_error"]}),
    ],
)
def test_frames_of_rows_give_the_same_numbers(engine, report, arguments):
    columns = predictions(10) | {"g": [0, 1] * 30}
    table = engine.table(columns | {name: [round(score, 1) for score in columns[name]] for name in "st"})
    macros = Macros("duckdb")
    patterns = macros.engine() | {"ranking": "window", "has_range_frames": False}
    macros.engine = lambda: patterns
    sql = getattr(macros, report)(table, by="g", **arguments)
    assert "_by_row" in sql
    expected = engine.report(report, table, by="g", **arguments).rows()
    assert engine.query(f"from ({sql}) order by g") == [close(row) for row in expected]
