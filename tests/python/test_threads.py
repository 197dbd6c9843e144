"""Threads that share a connection, a source or a result each get their own answer."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import duckdb
import pyarrow as pa
import pytest

import evalsql
from evalsql.sources import held

SIZES = [*range(1, 23), 3000, 3001]
ROWS = "select 1 as y, 0.9 as s, range as id from range({})"


def in_threads(work):
    with ThreadPoolExecutor(8) as pool:
        return list(pool.map(work, SIZES))


def ids(source, **arguments):
    result = evalsql.binary_metrics(source, label="y", score="s", by="id", metrics="tp", **arguments)
    return [row["id"] for row in result.rows()]


EXPECTED = [list(range(size)) for size in SIZES]


@pytest.mark.parametrize("kind", ["query", "frame", "file", "relation"])
def test_on_one_duckdb_connection(tmp_path, kind):
    con = duckdb.connect()
    sources = {}
    for size in SIZES:
        rows = con.sql(ROWS.format(size))
        rows.to_csv(path := str(tmp_path / f"{size}.csv"))
        forms = {"query": evalsql.query(ROWS.format(size)), "frame": pa.table(rows), "file": path, "relation": rows}
        sources[size] = forms[kind]
    assert in_threads(lambda size: ids(sources[size], con=con)) == EXPECTED
    if kind == "relation":
        assert in_threads(lambda size: ids(sources[size])) == EXPECTED
    assert con.execute("select table_name from information_schema.tables").fetchall() == []


def test_on_one_sqlite_connection():
    with closing(sqlite3.connect(":memory:", check_same_thread=False)) as con:
        con.execute("create table t (y, s, id)")
        con.executemany("insert into t values (1, 0.9, ?)", [(id,) for id in range(max(SIZES))])
        con.text_factory = bytes
        assert in_threads(lambda size: ids("t", where=f"id < {size}", con=con)) == EXPECTED
        assert con.text_factory is bytes


def test_on_one_held_file(tmp_path):
    duckdb.connect().sql(ROWS.format(max(SIZES))).to_csv(str(tmp_path / "p.csv"))
    with held(tmp_path / "p.csv") as source:
        assert in_threads(lambda size: ids(source, where=f"id < {size}")) == EXPECTED


def test_on_one_long_result():
    result = evalsql.binary_metrics(evalsql.query(ROWS.format(max(SIZES))), label="y", score="s", by="id", metrics="tp")
    assert in_threads(lambda size: [row["id"] for row in result.rows(size)]) == EXPECTED
