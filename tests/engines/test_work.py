"""How much work the plans do: passes over the source, and growth with the number of groups."""

import re
from pathlib import Path

import pytest

import evalsql
from tests.every_report import CALLS, predictions, report_of


def scans(engine, table, sql):
    if engine.name == "postgres":
        plan = [line for (line,) in engine.con.execute(f"explain {sql}")]
        return sum(f"Seq Scan on {table}" in line for line in plan)
    plan = engine.con.sql(sql)._jdf.queryExecution().executedPlan().toString()
    return plan.count(f"FileScan parquet spark_catalog.default.{table}[")


@pytest.mark.engines("postgres", "spark")
def test_the_manual_states_the_passes_over_the_source(engine):
    manual = (Path(__file__).parents[2] / "docs/performance.md").read_text()
    rows = re.findall(r"^\| (`.*) \| (\d+) \| (\d+) \|$", manual, re.MULTILINE)
    stated = {name: int(postgres if engine.name == "postgres" else spark) for name, postgres, spark in rows}
    table = engine.table(predictions(10))
    planned = {
        name: scans(engine, table, evalsql.render(report_of(name), table, dialect=engine.name, by="g", **arguments))
        for name, arguments in CALLS.items()
    }
    assert planned == stated


@pytest.mark.engines("sqlite")
@pytest.mark.parametrize("name", CALLS)
def test_work_grows_in_step_with_the_groups(engine, name):
    """SQLite joins in nested loops unless it sees fit to build an index."""

    def instructions(groups):
        table, thousands = engine.table(predictions(groups)), []
        engine.con.set_progress_handler(lambda: thousands.append(1), 1000)
        try:
            engine.report(report_of(name), table, by="g", **CALLS[name])
        finally:
            engine.con.set_progress_handler(None, 0)
        return len(thousands)

    assert instructions(200) < 4.6 * instructions(50)
