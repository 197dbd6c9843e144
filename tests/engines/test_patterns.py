"""What the formulas take for granted of every engine's numbers."""

import math
import random

import pytest

import evalsql
from evalsql.macros import SQL_FOLDER, macros

draw = random.Random(5)
# A parser that works in extended precision reads these as their neighbours.
MISREAD = [0.549012, 0.321381]
NUMBERS = [*MISREAD, 0.7, 5e-324 * 2**60, 1.7976931348623157e308, *(draw.random() ** 5 for _ in range(40))]


def test_a_literal_and_a_text_are_read_as_the_nearest_double(engine):
    macro = macros(engine.name)
    patterns = macro.engine()
    table = engine.table({"x": NUMBERS, "written": list(map(repr, NUMBERS))})
    literals = ", ".join(macro.double_literal(patterns, number) for number in NUMBERS)
    rows = engine.query(f"select x, {patterns['number'].format('written')} as y from {table} where x in ({literals})")
    assert sorted(row["x"] for row in rows) == sorted(NUMBERS)
    # SQLite has no other way to read a text than its parser.
    tolerance = 2**-52 if engine.name == "sqlite" else 0
    assert [row["y"] for row in rows] == pytest.approx([row["x"] for row in rows], rel=tolerance, abs=0)


@pytest.mark.engines("sqlite")
def test_sqlite_reads_every_short_literal_that_is_left_to_it_exactly(engine):
    for whole in range(10):
        numbers = [f"{whole}.{fraction:03}e0" for fraction in range(1000)]
        assert engine.con.execute(f"select {', '.join(numbers)}").fetchone() == tuple(map(float, numbers))


def test_math_functions_are_accurate(engine):
    table = engine.table({"x": [1e-15, 1e-7, 0.3, 1 - 1e-7, 1 - 1e-15, 2.5, 600.0]})
    for row in engine.query(f"select x, ln(x) as a, exp(-x) as b, sqrt(x) as c, power(x, 0.3) as d from {table}"):
        x = row.pop("x")
        assert list(row.values()) == pytest.approx([math.log(x), math.exp(-x), math.sqrt(x), x**0.3], rel=1e-13, abs=0)


def test_each_engine_file_is_a_dialect_and_sets_only_known_patterns():
    dialects = macros().dialects()
    assert sorted([*dialects, "standard"]) == sorted(path.stem for path in (SQL_FOLDER / "engines").glob("*.sql"))
    known = {*macros().standard_engine(), "day", "week", "month", "quarter", "year"}
    for dialect in dialects:
        assert set(macros(dialect).engine()) <= known, dialect


def test_an_unknown_dialect_lists_the_known_ones():
    with pytest.raises(evalsql.EvalSQLError, match=r"oracle.*bigquery.*trino"):
        evalsql.render("binary_metrics", "predictions", dialect="oracle", label="y", score="s")


def test_plain_names_are_upper_case_on_snowflake():
    sql = evalsql.render(
        "binary_metrics", "analytics.predictions", dialect="snowflake", label="is_spam", score="P(spam)", by="group"
    )
    for name in ['"IS_SPAM"', '"P(spam)"', 'as "GROUP"', 'as "RECALL"']:
        assert name in sql
    assert "analytics.predictions" in sql.lower().replace('"', "")
    assert '"analytics"' not in sql
