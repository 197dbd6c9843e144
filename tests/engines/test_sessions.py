"""On the user's connection, a report only reads, keeps the transaction, stops at Ctrl-C and tells no password."""

import logging
import os
import signal
import threading
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from datetime import UTC, date, datetime
from urllib.parse import quote, urlsplit

import pytest

import evalsql
from tests.engines.harness import Engine

SERVERS = ("postgres", "mariadb", "mysql")
GOOD = {"y": [1, 0, 1], "s": [0.9, 0.2, 0.4]}


def recall(table, con, **arguments):
    return evalsql.binary_metrics(table, label="y", score="s", con=con, **arguments).value("recall")


def drivers(engine):
    """New connections that are not in autocommit and return dicts, each with a test of being in a transaction."""
    if engine.name == "postgres":
        import psycopg.rows
        import psycopg2.extras

        for con in (
            psycopg.connect(engine.url, row_factory=psycopg.rows.dict_row),
            psycopg2.connect(engine.url, cursor_factory=psycopg2.extras.RealDictCursor),
        ):
            with closing(con):
                yield con, lambda con=con: con.info.transaction_status != 0
    else:
        import pymysql

        account = {name: getattr(engine.con, name) for name in ("host", "port", "user", "password")}
        with pymysql.connect(**account, database="tests", cursorclass=pymysql.cursors.DictCursor) as con:
            yield con, lambda: con.ping(reconnect=False) or bool(con.server_status & 1)


@pytest.mark.engines(*SERVERS)
def test_a_transaction_is_left_as_found(engine):
    for con, in_transaction in drivers(engine):
        table = engine.table(GOOD)
        assert recall(table, con) == 0.5
        assert not in_transaction()
        with pytest.raises(evalsql.EvalSQLError, match="weight"):
            recall(table, con, weight=evalsql.expr("-s"))
        assert not in_transaction()

        con.cursor().execute(f"select * from {table} for update")
        assert recall(table, con) == 0.5
        assert in_transaction()
        con.cursor().execute(f"insert into {table} values (1, 0.8), (1, 0.7)")
        with pytest.raises(evalsql.EvalSQLError, match="weight"):
            recall(table, con, weight=evalsql.expr("-s"))
        with pytest.raises(evalsql.EvalSQLError, match="no_such_table"):
            recall("no_such_table", con)
        assert (recall(table, con), recall(table, engine.con)) == (0.75, 0.5)
        con.commit()
        assert recall(table, engine.con) == 0.75


@pytest.mark.engines(*SERVERS)
def test_threads_that_share_a_connection_each_get_their_own_result(engine):
    table = engine.table({"y": [1] * 16, "s": [place / 16 for place in range(16)]})
    for con, in_transaction in drivers(engine):
        with ThreadPoolExecutor(8) as pool:
            found = pool.map(lambda place, con=con: recall(table, con, threshold=place / 16), range(16))
            assert list(found) == [1 - place / 16 for place in range(16)]
        assert not in_transaction()


@pytest.mark.engines("sqlite")
def test_sqlite_keeps_a_transaction_through_a_failed_report(engine):
    table = engine.table(GOOD)
    engine.execute(f"insert into {table} values (1, 0.8), (1, 0.7)")
    with pytest.raises(evalsql.EvalSQLError, match="weight"):
        recall(table, engine.con, weight=evalsql.expr("-s"))
    assert recall(table, engine.con) == 0.75
    engine.con.rollback()
    assert recall(table, engine.con) == 0.5


@pytest.mark.engines("postgres")
def test_a_transaction_that_had_failed_is_named(engine):
    for con, in_transaction in drivers(engine):
        with pytest.raises(Exception, match="division"):
            con.cursor().execute("select 1 / 0")
        with pytest.raises(evalsql.EvalSQLError, match="Roll it back"):
            recall(engine.table(GOOD), con)
        assert in_transaction()


@pytest.mark.engines(*SERVERS, "trino")
def test_a_url_and_sqlalchemy_reach_the_server(engine):
    import sqlalchemy

    table = engine.table(GOOD)
    assert recall(table, engine.url) == 0.5
    pool = sqlalchemy.create_engine(engine.url.replace("://", "+pymysql://") if engine.name[0] == "m" else engine.url)
    assert recall(table, pool, where="'100%' like '1%'") == 0.5
    with pool.connect() as con:
        assert recall(table, con) == 0.5
    pool.dispose()


@pytest.mark.engines(*SERVERS)
def test_a_role_that_can_only_select_is_enough(engine):
    table = engine.table(GOOD)
    if engine.name == "postgres":
        engine.execute("create user reader password 'reading'")
        engine.execute("alter user reader set default_transaction_read_only = on")
        engine.execute("revoke temporary on database postgres from public")
    else:
        engine.execute("create user reader identified by 'reading'")
    engine.execute(f"grant select on {table} to reader")
    url = f"{urlsplit(engine.url).scheme}://reader:reading@{engine.url.rpartition('@')[2]}"
    assert recall(table, url) == 0.5
    with pytest.raises(evalsql.EvalSQLError, match="denied"):
        recall(engine.table(GOOD), url)


@pytest.mark.engines(*SERVERS)
def test_the_password_is_never_shown(engine, caplog, capfd):
    from tests.engines.runners.servers import PASSWORD

    caplog.set_level(logging.DEBUG)
    encoded, table = quote(PASSWORD, safe=""), engine.table(GOOD)
    result = evalsql.binary_metrics(table, label="y", score="s", con=engine.url)
    shown = [repr(result), repr(vars(result))]
    for url, source, cause in [
        (engine.url.replace(encoded, f"{encoded}x"), table, "authentication failed|Access denied"),
        (f"{engine.url}_{encoded}", table, "does not exist|database"),
        (f"{engine.url}?no_such_option=1", table, "no_such_option"),
        (engine.url, "no_such_table", "no_such_table"),
    ]:
        with pytest.raises(evalsql.EvalSQLError, match=cause) as raised:
            recall(source, url)
        shown += traceback.format_exception(raised.value)
    assert PASSWORD[:6] not in "".join([*shown, caplog.text, *capfd.readouterr()])


@contextmanager
def ctrl_c_after(seconds):
    timer = threading.Timer(seconds, os.kill, [os.getpid(), signal.SIGINT])
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


RUNNING_QUERIES = {
    "postgres": "select query from pg_stat_activity where state = 'active' and query like 'select sum(a.x%'",
    "mariadb": "select info from information_schema.processlist where info like 'select sum(a.x%'",
    "mysql": "select info from information_schema.processlist where info like 'select sum(a.x%'",
    "trino": "select query from system.runtime.queries where state = 'RUNNING' and query like 'select sum(a.x%'",
}


@pytest.mark.engines("sqlite", *SERVERS, "clickhouse", "trino", "spark")
def test_ctrl_c_cancels_the_query_and_keeps_the_connection(engine):
    table = engine.table({"x": list(range(1000))})
    endless = f"select sum(a.x * b.x % (c.x + d.x + 1)) from {table} a, {table} b, {table} c, {table} d"
    handler = signal.getsignal(signal.SIGINT)
    borrowed = (con for con, _ in drivers(engine)) if engine.name in SERVERS else [engine.con]
    for con in borrowed:
        session = Engine(engine.name, con)
        if engine.name in SERVERS:
            session.execute(f"delete from {table} where x = 0")
        with pytest.raises(KeyboardInterrupt), ctrl_c_after(2 if engine.name in ("trino", "spark") else 0.3):
            session.query(endless)
        assert signal.getsignal(signal.SIGINT) is handler
        assert session.query(f"select count(*) as n from {table}") == [{"n": 999 if engine.name in SERVERS else 1000}]
        if engine.name in RUNNING_QUERIES:
            assert engine.query(RUNNING_QUERIES[engine.name]) == []
        if engine.name == "spark":
            assert list(con.sparkContext.statusTracker().getActiveJobsIds()) == []


@pytest.mark.engines("mariadb", "mysql")
def test_periods_are_refused_where_the_sessions_zone_would_shift_them(engine):
    table = engine.table({"y": [1], "t": [datetime(2025, 1, 1, 3, tzinfo=UTC)], "d": [date(2025, 1, 1)]})

    def year(con, time):
        return evalsql.binary_metrics(
            table, label="y", prediction=evalsql.expr("y"), time=time, every="year", con=con
        ).value("period")

    assert year(engine.url, "t") == date(2025, 1, 1)
    for con, _ in drivers(engine):
        assert year(con, "d") == date(2025, 1, 1)
        with pytest.raises(evalsql.EvalSQLError, match="set time_zone"):
            year(con, "t")
