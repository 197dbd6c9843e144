"""Metrics inside the user's own query: evalsql.metric for dbt, and the DuckDB macros."""

import sqlite3

import duckdb
import pytest
import sqlglot
from click.testing import CliRunner

import evalsql
from evalsql import EvalSQLError
from evalsql.cli import main
from evalsql.connections import connect
from evalsql.install import definitions, install
from evalsql.macros import macros

TABLE = {
    "g": ["a"] * 8 + ["b"] * 3,
    "y": [1, 1, 1, 0, 0, 0, None, 1, 0, 0, 0],
    "p": [1, 1, 0, 1, 0, 0, 1, None, 0, 0, 0],
    "s": [0.9, 0.6, 0.3, 0.8, 0.1, 0.0, 0.5, None, 0.2, 0.1, 0.3],
    "w": [1.0, 2.0, 0.5, 1.5, 3.0, 1.0, 1.0, 2.0, None, 1.0, 0.0],
    "c": [1, 2, 3, 1, 2, 3, 1, 2, 3, 1, 2],
    "x": [1.5, 2.0, 0.5, 4.0, 3.0, 2.5, None, 1.0, 0.0, -2.0, 1.0],
    "mass": ["it's \\ score"] * 3 + ["actual"] * 8,
}
NOT_SUMS = {
    "binary": {"threshold", "roc_auc", "average_precision", "ks", "gini", "ece", "mce"},
    "regression": {"r2", "explained_variance", "median_absolute_error", "pearson", "spearman"},
}


def grouped(engine, table, names, **arguments):
    metric = macros(engine.name).metric
    columns = ", ".join(f"{metric(name, **arguments)} as m{place}" for place, name in enumerate(names))
    rows = engine.query(f"select g, {columns} from {table} group by g order by g")
    return [dict(zip(names, list(row.values())[1:], strict=True)) for row in rows]


def summed(report, task):
    names = [name for name in report.columns[1:] if name not in NOT_SUMS[task]]
    return names, [pytest.approx({name: row[name] for name in names}) for row in report.rows()]


@pytest.mark.parametrize(
    ("task", "arguments", "metrics"),
    [
        ("binary", {"label": "y", "prediction": "p", "beta": 2}, "all"),
        ("binary", {"label": "y", "score": "s", "threshold": 0.3, "weight": "w", "count": "c"}, ["f1", "log_loss"]),
        ("binary", {"label": "y", "score": "s", "missing_prediction": "wrong"}, ["fn", "brier"]),
        ("binary", {"label": "mass", "score": "s", "positive": "it's \\ score"}, ["tp", "ppv"]),
        ("regression", {"label": "x", "prediction": "c", "weight": "w", "quantile": 0.9}, "all"),
    ],
)
def test_metric_agrees_with_the_report(engine, task, arguments, metrics):
    table = engine.table(TABLE)
    if engine.name not in ("duckdb", "sqlite") and metrics == "all":
        metrics = ["precision", "tn"] if task == "binary" else ["rmse", "mape"]
    names, expected = summed(engine.report(f"{task}_metrics", table, by="g", metrics=metrics, **arguments), task)
    assert grouped(engine, table, names, task=task, **arguments) == expected


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("recall", {"label": "c", "prediction": "p"}, 'label "c" holds "[23]"'),
        ("recall", {"label": "y", "prediction": "c", "positive": 1}, "besides the positive"),
        ("recall", {"label": "y", "prediction": "p", "weight": "x"}, 'weight "x" holds'),
        ("recall", {"label": "y", "score": "x"}, "outside 0 to 1"),
        ("mae", {"label": "x", "prediction": "g"}, 'prediction "g" holds'),
    ],
)
def test_invalid_data_fails_the_query(engine, name, arguments, message):
    with pytest.raises(EvalSQLError, match=message):
        grouped(engine, engine.table(TABLE), [name], **arguments)


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        *((name, {"score": "s"}, "use binary_metrics") for name in sorted(NOT_SUMS["binary"])),
        *((name, {"prediction": "p"}, "use regression_metrics") for name in sorted(NOT_SUMS["regression"])),
        ("recal", {"score": "s"}, "Did you mean recall"),
        ("brier", {"prediction": "p"}, "brier needs score"),
        ("recall", {"score": "s", "by": "g"}, "takes no by"),
        ("recall", {"score": "s", "ci": 0.9}, "unknown option"),
    ],
    ids=str,
)
def test_what_metric_cannot_write_is_refused(name, arguments, message):
    with pytest.raises(EvalSQLError, match=message):
        macros().metric(name, label="y", **arguments)


@pytest.mark.parametrize("dialect", ["snowflake", "redshift", "databricks"])
def test_metric_parses(dialect):
    sql = macros(dialect).metric("log_loss", label="y", score="s", positive="it's")
    assert sqlglot.parse_one(f"select {sql} from t", read=dialect).find(sqlglot.exp.Sum)


@pytest.fixture(scope="module")
def con():
    import pyarrow

    with duckdb.connect() as con:
        con.register("t", pyarrow.table(TABLE))
        install(con)
        yield con


@pytest.mark.parametrize(
    ("task", "arguments", "call", "only"),
    [
        ("binary", {"prediction": "p"}, "(y, p)", None),
        ("binary", {"score": "s", "threshold": 0.3, "weight": "w"}, "_at(y, s, 0.3, weight := w)", ["tpr", "fp"]),
        ("binary", {"score": "s", "positive": 0}, "(y, s, positive := 0)", ["log_loss", "brier_score"]),
        ("regression", {"prediction": "x", "weight": "w"}, "(y, x, weight := w)", None),
    ],
)
def test_macros_agree_with_the_report(con, task, arguments, call, only):
    report = getattr(evalsql, f"{task}_metrics")("t", con=con, label="y", by="g", metrics=only or "all", **arguments)
    left_out = {"g", "n", "n_missing", "fbeta", "pinball_loss", *NOT_SUMS[task]}
    names = [
        name for name in report.columns if name not in left_out and (task, name) != ("regression", "share_counted")
    ]
    found = con.sql(f"select {', '.join(f'evalsql_{name}{call}' for name in names)} from t group by g order by g")
    assert found.fetchall() == [pytest.approx(tuple(row[name] for name in names)) for row in report.rows()]


def test_macros_take_named_classes_and_columns_named_like_their_parameters(con):
    rows = "(values ('yes', 'yes'), ('yes', 'no'), ('no', 'no')) as t(prediction, label)"
    assert con.sql(f"select evalsql_recall(prediction, label, positive := 'yes') from {rows}").fetchall() == [(0.5,)]
    assert con.sql("select evalsql_recall(y = 1, p = 1, positive := false) from t where g = 'b'").fetchall() == [(1,)]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("evalsql_recall(y, s)", "not 0, 1 or a boolean"),
        ("evalsql_recall(c, c, positive := 1)", "two classes"),
        ("evalsql_brier(y, x)", "brier needs probabilities"),
        ("evalsql_mae(y, x, weight := x)", "at least 0"),
    ],
)
def test_macros_check_the_data(con, call, message):
    with pytest.raises(EvalSQLError, match=message), connect(con) as connection:
        connection.run(f"select {call} from t group by g")


def test_macros_outlast_the_connection_only_on_request(tmp_path):
    assert "temporary macro evalsql_recall(" in definitions()
    printed = CliRunner().invoke(main, ["macros", "--persistent"], catch_exceptions=False).stdout
    with duckdb.connect(tmp_path / "kept.duckdb") as con:
        con.execute(printed)
    with duckdb.connect(tmp_path / "kept.duckdb", read_only=True) as con:
        assert con.sql("select evalsql_mae(a, b) from (select 3 as a, 1 as b)").fetchall() == [(2,)]


def test_install_needs_duckdb():
    with pytest.raises(EvalSQLError, match="takes a DuckDB connection"):
        install(sqlite3.connect(":memory:"))
