"""Whatever is passed, a call works or raises an EvalSQLError."""

from datetime import date
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import evalsql
from evalsql import EvalSQLError
from evalsql.signatures import arguments_of
from evalsql.sources import held

DATA = {"y": [1, 0, 1, 0], "s": [0.9, 0.6, 0.25, 0.125], "g": list("aabb")}
SCORED = {"label": "y", "score": "s"}
STRANGE = [object(), {"a"}, b"a", 1j, [[[]]], {"a": {}}, Path("a"), len, "\0", "\ud800", 10**400, Decimal("sNaN")]


def recall(**arguments):
    return evalsql.binary_metrics(DATA, **SCORED | arguments)


@pytest.mark.parametrize("kind", [Decimal, Fraction, np.float32, np.float64])
def test_any_kind_of_number_is_a_number(kind):
    result = recall(threshold=kind("0.25"), min_n=kind("2"), positive=kind("1"))
    assert result.value("recall") == 1
    result.check(at_least={"recall": kind("0.5")}, max_missing=kind("0"))
    with pytest.raises(evalsql.CheckFailed):
        result.check(at_most={"recall": kind("0.5")})


def test_enums_dates_and_generators():
    names = StrEnum("names", {"LABEL": "y"})
    assert recall(label=names.LABEL, by=(name for name in "g")).key_columns == ("g",)
    days = DATA | {"y": ["2024-01-01", "2024-01-02"] * 2}
    assert evalsql.binary_metrics(days, **SCORED, positive=date(2024, 1, 1)).value("tp") == 1


def test_a_set_has_no_order_and_is_refused():
    with pytest.raises(EvalSQLError, match=r"^score cannot be \{.*a list"):
        evalsql.compare_models(DATA, label="y", score={"s", "y"})


@pytest.mark.parametrize("name", [argument.name for argument in arguments_of(evalsql.binary_metrics)] + ["con"])
def test_a_strange_argument_is_refused(name):
    for value in STRANGE[:4]:
        with pytest.raises(EvalSQLError, match=name):
            recall(**{name: value})


@pytest.mark.parametrize("value", STRANGE, ids=lambda value: type(value).__name__)
@pytest.mark.parametrize(
    "call",
    [
        lambda value: recall(label=value),
        lambda value: recall(threshold=value),
        lambda value: recall(by=evalsql.expr(value, name="a")),
        lambda value: evalsql.binary_metrics(value, **SCORED),
        lambda value: evalsql.binary_metrics(evalsql.query(value), **SCORED),
        lambda value: evalsql.binary_metrics(DATA | {"s": value}, **SCORED),
        lambda value: evalsql.binary_metrics(evalsql.file(value, skip=value), **SCORED),
        lambda value: evalsql.binary_metrics(evalsql.file("fixtures/spam.csv", encoding=value), **SCORED),
        lambda value: evalsql.render(value, "t", **SCORED),
        lambda value: evalsql.render("binary_metrics", "t", dialect=value, **SCORED),
        lambda value: evalsql.report(DATA, **SCORED, task=value),
        lambda value: evalsql.install(value),
        lambda value: recall().value(value),
        lambda value: recall().plot(value),
        lambda value: recall().check(at_least=value),
        lambda value: recall().check(at_least={"recall": value}),
        lambda value: held(DATA, value).__enter__(),
    ],
)
def test_only_an_evalsql_error_escapes(call, value):
    with pytest.raises(EvalSQLError):
        call(value)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: recall().rows("2"), "^limit cannot be '2'"),
        (lambda: evalsql.file("a.csv", date_format=5), "^date_format cannot be 5. How dates"),
        (lambda: evalsql.file("a.csv", separator=";"), "separator"),
        (lambda: evalsql.expr(), "sql"),
        (lambda: evalsql.report(DATA), "label"),
    ],
)
def test_the_message_names_the_argument(call, message):
    with pytest.raises(EvalSQLError, match=message):
        call()


@pytest.mark.parametrize("source", ["t", '"a b".t', evalsql.query("select 1")])
def test_an_unknown_dialect_lists_the_known_ones(source):
    with pytest.raises(EvalSQLError, match=r"postgresql.*snowflake"):
        evalsql.render("binary_metrics", source, dialect="postgresql", where="a in (1,2)", **SCORED)
