"""pyarrow leaves NaN out of a Parquet file's minimum and maximum, and DuckDB simplifies comparisons by them."""

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import evalsql
from evalsql.macros import macros

NAN = float("nan")
COLUMNS = {
    "y": [1, 0, 1, 0, 1],
    "ones": [1.0, 1.0, NAN, 1.0, 1.0],
    "s": [0.9, 0.1, 0.7, NAN, 0.4],
    "t": [0.1, 0.9, 0.3, NAN, 0.6],
    "w": [1.0, NAN, 2.0, 1.0, 3.0],
}
SCORED = {"label": "y", "score": "s"}


@pytest.fixture(params=[pa.float64(), pa.float32()], ids=str)
def con(request, tmp_path):
    """The same rows as a view of a file, as dbt or a user's own query would read them, and as a table."""
    rows = pa.table(
        {name: pa.array(values, None if name == "y" else request.param) for name, values in COLUMNS.items()}
    )
    pq.write_table(rows, tmp_path / "rows.parquet")
    with duckdb.connect() as con:
        con.read_parquet(str(tmp_path / "rows.parquet")).create_view("in_file")
        con.from_arrow(rows).create("stored")
        yield con


@pytest.mark.parametrize(
    ("report", "arguments"),
    [
        ("binary_metrics", SCORED),
        ("binary_metrics", SCORED | {"weight": "w", "approximate": True}),
        ("binary_metrics", SCORED | {"count": "w", "by": "ones"}),
        ("binary_metrics", {"label": "ones", "score": "s"}),
        ("binary_metrics", {"label": "y", "prediction": "ones"}),
        ("threshold_curve", SCORED),
        ("calibration_curve", SCORED),
        ("multiclass_metrics", {"label": "ones", "scores": {0: "t", 1: "s"}}),
        ("multiclass_metrics", {"label": "y", "prediction": "ones"}),
        ("binary_metrics", {"label": "ones", "score": "t", "positive": 0}),
        ("clustering_metrics", {"label": "ones", "cluster": "y"}),
        ("regression_metrics", {"label": "s", "prediction": "w"}),
        ("ranking_metrics", {"query_id": "y", "relevance": "w", "score": "s"}),
        ("compare_models", {"label": "ones", "score": ["s", "t"]}),
    ],
    ids=str,
)
def test_nan_is_missing(con, report, arguments):
    found, expected = (getattr(evalsql, report)(name, con=con, **arguments).rows() for name in ("in_file", "stored"))
    # An item with no score or no grade is still ranked or judged.
    assert any(row["n_missing"] for row in expected) or report == "ranking_metrics"
    assert found == [pytest.approx(row, nan_ok=True) for row in expected]


def test_nan_is_missing_in_an_aggregate(con):
    brier = macros("duckdb").metric("brier", **SCORED)
    assert con.sql(f"select {brier} from in_file").fetchall() == [pytest.approx([(0.01 + 0.01 + 0.09 + 0.36) / 4])]


def test_nan_fails_a_gate(con):
    gate = macros("duckdb").test_check_result("(select 9 as n, 0 as n_missing, s from in_file)", at_least={"s": 0})
    assert len(con.sql(gate).fetchall()) == 1
