"""Every kind of source gives the same result, and the user's DuckDB connection stays as it was."""

import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from textwrap import dedent

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.dataset
import pytest

import evalsql
from evalsql import EvalSQLError, expr, query
from evalsql.connections import connect
from evalsql.connections.duckdb import embedded
from evalsql.sources import held

DATA = {"y": [1, 0, 1, 0, None], "s": [0.9, 0.6, 0.25, 0.125, 0.5], "g": ["b", "b", "a", None, "a"]}
SELECT = "select * from (values (1, .9, 'b'), (0, .6, 'b'), (1, .25, 'a'), (0, .125, null), (null, .5, 'a')) t(y, s, g)"
EXPECTED = [("a", 1, 1, 0, 0), ("b", 2, 0, 1, 1), (None, 1, 0, 0, 0)]
ARGUMENTS = {"label": "y", "score": "s", "by": "g", "metrics": ["tp", "fp"]}


def counts(source, **arguments):
    return evalsql.binary_metrics(source, **ARGUMENTS | arguments).table.tuples()


def python(script, **options):
    done = subprocess.run([sys.executable, "-c", dedent(script)], capture_output=True, text=True, timeout=60, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


SOURCES = {
    "lists": lambda: DATA,
    "arrays": lambda: {"y": np.array(DATA["y"], float), "s": np.array(DATA["s"], "float16"), "g": np.array(DATA["g"])},
    "pandas": lambda: pd.DataFrame(DATA),
    "pandas nullable": lambda: pd.DataFrame(DATA).convert_dtypes(),
    "pandas on arrow": lambda: pd.DataFrame(DATA).convert_dtypes(dtype_backend="pyarrow"),
    "pandas categories": lambda: pd.DataFrame(DATA).astype({"y": "category", "g": pd.CategoricalDtype(["b", "a"])}),
    "pandas mixed": lambda: pd.DataFrame(DATA | {"y": [True, "0", 1.0, 0, pd.NA], "s": [0.9, "0.6", 0.25, 0, 1]}),
    "pandas index": lambda: pd.DataFrame(DATA | {0: [object()] * 5}).set_index("g"),
    "polars": lambda: pl.DataFrame(DATA).with_columns(pl.col("g").cast(pl.Categorical)),
    "polars lazy": lambda: pl.LazyFrame(DATA),
    "arrow": lambda: pa.table(DATA),
    "arrow batch": lambda: pa.record_batch(DATA),
    "arrow stream": lambda: pa.table(DATA).to_reader(2),
    "arrow dataset": lambda: pyarrow.dataset.dataset(pa.table(DATA)),
    "relation": lambda: duckdb.connect().sql(SELECT),
    "query": lambda: query(SELECT + "; -- the end"),
}


@pytest.fixture
def con():
    with duckdb.connect() as con:
        yield con


def state(con):
    settings = con.execute("select name, value from duckdb_settings()").fetchall()
    return settings, con.execute("select table_name from information_schema.tables order by all").fetchall()


@pytest.mark.parametrize("kind", SOURCES)
def test_a_source(kind, con):
    before = state(con)
    assert counts(SOURCES[kind]()) == EXPECTED
    assert counts(SOURCES[kind](), con=con) == EXPECTED
    assert counts(SOURCES[kind](), by=None, where="g = 'b'") == [(2, 0, 1, 1)]
    assert state(con) == before


def test_a_held_stream_serves_many_reports():
    with held(pa.table(DATA).to_reader(2)) as source:
        assert counts(source) == counts(source) == EXPECTED


def test_bins_made_by_pandas_are_named_as_it_prints_them():
    frame = pd.DataFrame(DATA).assign(g=lambda frame: pd.cut(frame.s, [0.2, 0.5, 1]))
    assert [row[0] for row in counts(frame)] == ["(0.2, 0.5]", "(0.5, 1.0]", None]


def test_a_small_call_imports_no_large_library(tmp_path):
    pd.DataFrame(DATA).to_csv(tmp_path / "p.csv")
    script = f"""
        import sys, duckdb, evalsql
        for source in ["p.csv", {DATA}]:
            for con in [None, duckdb.connect()]:
                result = evalsql.binary_metrics(source, con=con, where="s > 0", **{ARGUMENTS})
                assert result.table.tuples() == {EXPECTED}
        print([name for name in ["pandas", "numpy", "pyarrow", "sqlglot"] if name in sys.modules])
    """
    assert python(script, cwd=tmp_path) == "[]"
    assert [path.name for path in tmp_path.iterdir()] == ["p.csv"]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (42, "int is not a source"),
        (np.zeros((2, 2)), "ndarray is not a source"),
        (pl.Series([1]), "Series is not a table"),
        (DATA | {"s": [0.5]}, "differ in length"),
        (DATA | {"s": np.zeros((5, 2))}, "one dimension"),
        ({"y": [1], "ss": [1], "g": [1]}, "no column 's'. Did you mean 'ss'"),
        (pd.DataFrame([[1, 1, 0, 1]], columns=["y", "s", "s", "g"]), "several columns"),
        (pl.LazyFrame(DATA).with_columns(pl.col("g").cast(pl.Int8)), "Polars"),
        (query("select 1; select 2"), "one select"),
        (query("drop table t"), "one select"),
        (query("with t as (select 1) delete from u"), "one select"),
        (query("select 1) as a, (select 2"), "one select"),
        (query("select 'a"), "not closed"),
    ],
)
def test_a_bad_source_is_refused(source, message):
    with pytest.raises(EvalSQLError, match=message):
        counts(source)


@pytest.mark.parametrize("sql", ["true) or (true", "true; select 1", "true, false", "-- nothing"])
def test_sql_that_is_not_one_expression_is_refused(sql):
    for arguments in [{"where": sql}, {"by": [expr(sql, name="key")]}]:
        with pytest.raises(EvalSQLError, match="not one SQL expression"):
            counts(DATA, **arguments)


@pytest.mark.parametrize(
    "sql", ["g is distinct from ');' -- all", "[x for x in [1, 2] if x > s][1] = 1", "columns('s') > 0"]
)
def test_the_engines_own_syntax_passes(sql):
    assert counts(DATA, where=sql) == EXPECTED


def test_an_exact_name_wins_and_keys_are_named_as_written():
    result = evalsql.binary_metrics(DATA | {"S": [0] * 5}, **ARGUMENTS | {"label": "Y", "by": "G"})
    assert result.columns[0] == "G"
    assert result.table.tuples() == EXPECTED


@pytest.mark.parametrize(
    "name", ["Sales.Order", 'sales."a.b"', "sales.my table", '"sales"."my table"', "memory.sales.order"]
)
def test_table_names(con, name):
    con.execute("create schema sales")
    for table in ["order", "a.b", "my table"]:
        con.execute(f'create table sales."{table}" as {SELECT}')
    assert counts(name, con=con) == EXPECTED
    assert set(con.execute(evalsql.render("binary_metrics", name, **ARGUMENTS)).fetchall()) == set(EXPECTED)


def test_temporary_tables_and_the_open_transaction_are_seen_and_kept(con, tmp_path):
    pd.DataFrame(DATA).to_csv(tmp_path / "p.csv")
    con.execute(f"begin; create temporary table t as {SELECT}")
    before = state(con)
    assert counts("t", con=con) == counts(con.table("t"), con=con) == counts(con.table("t")) == EXPECTED
    assert counts(str(tmp_path / "p.csv"), con=con, where="s in (select s from t)") == EXPECTED
    assert state(con) == before
    con.rollback()
    assert state(con)[1] == []


def test_an_error_says_to_roll_back_only_where_it_spoiled_a_transaction(con):
    bad = DATA | {"y": [1, 0, 2, 0, 0]}
    with pytest.raises(EvalSQLError) as raised:
        counts(bad, con=con)
    assert "roll back" not in str(raised.value)
    con.begin()
    with pytest.raises(EvalSQLError, match="roll back"):
        counts(bad, con=con)
    con.rollback()
    assert state(con)[1] == []
    assert counts(DATA, con=con) == EXPECTED


def test_a_database_file_is_opened_read_only(tmp_path):
    path = tmp_path / "db.duckdb"
    with duckdb.connect(path) as con:
        con.execute(f"create table t as {SELECT}")
    assert counts("t", con=path) == EXPECTED
    with connect(path) as connection, pytest.raises(EvalSQLError, match="read-only"):
        connection.fetch("drop table t")
    with duckdb.connect(path) as con:
        con.execute("begin transaction read only")
        assert counts("t", con=con) == EXPECTED


def test_the_embedded_database_spills_outside_the_working_folder():
    ((folder,),) = embedded().fetch("select current_setting('temp_directory')")
    assert os.path.isabs(folder) and "evalsql-" in folder  # noqa: PTH117


def test_threads_do_not_see_each_others_sources():
    def size(rows):
        return counts({"y": [1] * rows, "s": [1] * rows}, by=None)[0][0]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(size, range(1, 17))) == list(range(1, 17))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_child_has_its_own_database():
    script = f"""
        import multiprocessing, evalsql
        def size(_):
            return evalsql.binary_metrics({DATA}, label="y", score="s").value("n")
        size(0)
        with multiprocessing.get_context("fork").Pool(2) as pool:
            print(pool.map(size, range(2)), size(0))
    """
    assert python(script) == "[4, 4] 4"


def test_ctrl_c_stops_the_query_and_leaves_the_connection_usable(con):
    endless = query("select range % 2 as y, 0.5 as s, 1 as g from range(1000000000000)")
    counts(query(SELECT), con=con)
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(1, os.kill, [os.getpid(), signal.SIGINT])
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            counts(endless, con=con)
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, previous)
    assert counts(DATA, con=con) == EXPECTED


def test_numpy_arguments_and_the_cache_of_renderings():
    assert counts(DATA, by=np.array(["g"]), threshold=np.float32(0.5), metrics=("tp", "fp")) == EXPECTED
    texts = {"y": ["1", "1.0"], "s": [0.9, 0.1]}
    assert counts(texts, by=None, positive="1") == [(2, 0, 1, 0)]
    assert counts(texts, by=None, positive="1.0") == [(2, 0, 0, 1)]
    assert counts(DATA, threshold=1)[1] == ("b", 2, 0, 0, 0)
    with pytest.raises(EvalSQLError, match="threshold"):
        counts(DATA, threshold=True)


@pytest.mark.parametrize(
    ("report", "source", "dialect", "message"),
    [
        ("binary", "t", "duckdb", "The reports are: .*binary_metrics"),
        ("binary_metrics", query("select 1"), "oracle9", "duckdb"),
        ("binary_metrics", "a/b.csv", "postgres", "Only DuckDB reads files"),
        ("binary_metrics", DATA, "duckdb", "cannot name a dict"),
    ],
)
def test_what_cannot_be_rendered(report, source, dialect, message):
    with pytest.raises(EvalSQLError, match=message):
        evalsql.render(report, source, dialect=dialect, **ARGUMENTS)


@pytest.mark.engines("spark")
def test_a_spark_frame_runs_on_its_session_and_stays_cached(engine):
    from pyspark.sql import SparkSession

    spark = SparkSession.getActiveSession()
    frame = spark.sql(SELECT).cache()
    tables = spark.sql("show tables").collect()
    assert counts(frame) == EXPECTED
    assert frame.storageLevel.useMemory
    assert spark.sql("show tables").collect() == tables
    frame.unpersist()


def test_polars_types_that_arrow_lacks():
    frame = pl.DataFrame(
        {"y": pl.Series([1, 0], dtype=pl.Int128), "p": [1, 0], "g": pl.Series([object()] * 2, dtype=pl.Object)}
    )
    assert evalsql.binary_metrics(frame, label="y", prediction="p").value("tp") == 1
    with pytest.raises(EvalSQLError, match="Python objects"):
        evalsql.binary_metrics(frame, label="y", prediction="p", by="g")


def test_columns_of_one_name_are_one_if_equal_and_else_can_each_be_named():
    frame = pd.DataFrame([[1, 0.9, 0.9, 0.1, 0.9]], columns=["y", "s", "s", "t", "t"])
    for source in [frame, pa.table([frame.iloc[:, place] for place in range(5)], names=list(frame.columns))]:
        assert counts(source, by=None) == counts(source, by=None, score="t:2") == [(1, 0, 1, 0)]
        assert counts(source, by=None, score="t:1") == [(1, 0, 0, 0)]
        with pytest.raises(EvalSQLError, match="'t:1', 't:2'"):
            counts(source, by=None, score="t")
