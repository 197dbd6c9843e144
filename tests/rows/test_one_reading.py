"""A source that differs on each reading gives one reading's numbers or, on an engine that stores no step, an error."""

import itertools
from functools import cache

import duckdb
import pytest

import evalsql
from tests.closeness import close
from tests.every_report import CALLS, predictions, report_of

VERSIONS = [predictions(groups, seed=groups) for groups in (3, 4, 5)]
# A select of one number, which is the next version or a random one.
PICKS = {
    "duckdb": "select nextval('readings') % 3",
    "postgres": "select nextval('readings') % 3",
    "sqlite": "select next_reading() % 3",
    "mariadb": "select nextval(readings) % 3",
    "mysql": "select floor(rand() * 3)",
    "clickhouse": "select rand() % 3",
    "trino": "select random(3)",
    "spark": "select floor(rand() * 3)",
}
STORING = {"duckdb", "postgres", "sqlite"}


@pytest.fixture(scope="session")
def changing(engine):
    """A view that holds another version of the table whenever it is read."""
    if "nextval" in PICKS[engine.name]:
        engine.execute("create sequence readings")
    elif engine.name == "sqlite":
        engine.con.create_function("next_reading", 0, itertools.count().__next__)
    columns = {name: [value for version in VERSIONS for value in version[name]] for name in VERSIONS[0]}
    table = engine.table(columns | {"version": [place for place, one in enumerate(VERSIONS) for _ in one["y"]]})
    chosen = f"({PICKS[engine.name]} as picked limit 1) as chosen"
    kind = "temporary view" if engine.name == "spark" else "view"
    engine.execute(f"create {kind} changing as select * from {chosen} cross join {table} where version = picked")
    return "changing"


@cache
def of_version(name, by, place):
    return getattr(evalsql, report_of(name))(VERSIONS[place], by=by, **CALLS[name]).rows()


@pytest.mark.engines(*PICKS)
@pytest.mark.parametrize("name", CALLS)
def test_every_report_has_the_numbers_of_one_reading(engine, changing, name):
    for by in ("g", None) if engine.name in STORING else ("g",):
        try:
            found = engine.report(report_of(name), changing, by=by, **CALLS[name]).rows()
        except evalsql.EvalSQLError as error:
            assert engine.name not in STORING
            assert "the source gave other rows when it was read again" in str(error)
            continue
        assert any(found == [close(row, rel=1e-9) for row in of_version(name, by, place)] for place in range(3))


@pytest.mark.engines(*STORING, "mariadb")
def test_the_view_does_change(engine, changing):
    twice = f"select count(*) as n from {changing} union all select count(y) + 0 from {changing}"
    first, second = engine.query(twice)
    assert first != second


@pytest.mark.parametrize(
    "view",
    [
        "from tied qualify row_number() over (partition by id order by day desc) = 1",
        "from tied using sample 50% (bernoulli)",
        "from tied where random() < 0.5",
    ],
)
def test_a_view_that_chooses_rows_anew_on_each_thread(view):
    con = duckdb.connect(config={"threads": 4})
    con.execute(
        "create table tied as select i % 150000 as id, 1 as day, id % 200 as g, hash(i) % 2 as y, "
        f"(y + i / 1e6) / 2 as s from range(300000) r(i); create view chosen as {view}"
    )
    rows = evalsql.binary_metrics("chosen", label="y", score="s", by="g", con=con).rows()
    assert {(row["roc_auc"], row["average_precision"]) for row in rows} == {(1, 1)}
