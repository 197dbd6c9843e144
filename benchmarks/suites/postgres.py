"""Reports inside PostgreSQL, beside an export, and beside the same SQL where the server may not compile it."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from io import BytesIO

import polars as pl
import psycopg2

from benchmarks import data
from benchmarks.binary_peers import PEERS
from benchmarks.data import size
from benchmarks.timing import Answer, Line, Work, unanswered
from benchmarks.warehouse import CALLS, SCORED, built, loaded, report_of
from tests.engines.harness import Engine
from tests.engines.runners.postgres import start_postgres


def lines(rows: int) -> Iterator[Line]:
    rows //= 10
    with start_postgres() as postgres:
        tables = {count: loaded(postgres, f"rows_{count}", data.mixed(count)) for count in (1000, rows)}
        postgres.execute("vacuum")
        for key, groups, target in [(None, "", 1), ("g", f" by {rows // 1000:,} groups", 3)]:
            yield Line(
                f"PostgreSQL, {size(rows)}: the default binary report{groups}",
                built(postgres, "binary_metrics", tables[rows], SCORED | {"by": key}, key),
                {"`copy` and scikit-learn": partial(exported, postgres, tables[rows], key)},
                target,
            )
        for count, table in tables.items():
            for call, arguments in CALLS.items():
                work = built(postgres, report_of(call), table, arguments)
                baseline = unanswered(partial(without_jit, postgres, work))
                yield Line(f"{call}, {size(count)}", work, {"`jit=off`": baseline}, within=2)


def exported(postgres: Engine, table: str, key: str | None) -> Answer:
    # psycopg2 copies twice as fast as psycopg 3.
    text, columns = BytesIO(), "y, score as s" + (f", {key} as key" if key else "")
    with closing(psycopg2.connect(postgres.url)) as con:
        con.cursor().copy_expert(f"copy (select {columns} from {table}) to stdout (format csv, header)", text)
    return PEERS["scikit-learn"](pl.read_csv(text.getvalue()))


def without_jit(postgres: Engine, work: Work) -> Answer:
    postgres.execute("set jit = off")
    try:
        return work()
    finally:
        postgres.execute("reset jit")
