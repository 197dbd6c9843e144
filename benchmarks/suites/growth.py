"""Every report on ten times the input, on the engines that may join in nested loops."""

from collections.abc import Iterator
from typing import Any

import evalsql
from benchmarks import data
from benchmarks.timing import Line, unanswered
from benchmarks.warehouse import CALLS, CLASSES, built, loaded, report_of
from tests.engines.harness import Engine
from tests.engines.registry import start

Run = tuple[str, dict[str, Any]]


def lines(rows: int) -> Iterator[Line]:
    for name in ["postgres", "mysql", "sqlite"]:
        with start(name) as engine:
            yield from on_engine(engine, rows // 100)


def on_engine(engine: Engine, rows: int) -> Iterator[Line]:
    large, small = (loaded(engine, f"rows_{count}", data.mixed(count)) for count in (rows, rows // 10))
    many, few = (loaded(engine, f"classes_{count}", data.mixed(rows, count)) for count in (1000, 100))
    slices = [evalsql.expr(f"million % {number}", name=f"key_{number}") for number in range(2, 22)]
    for call, arguments in CALLS.items():
        grouped = arguments | {"by": "g"}
        yield growth(engine, call, "rows and groups", (large, grouped), (small, grouped))
        if report_of(call) != "binary_summary":
            sliced = [arguments | {"slices": keys} for keys in (slices, slices[9:11])]
            yield growth(engine, call, "slices", (small, sliced[0]), (small, sliced[1]))
        if arguments.get("label") == CLASSES["label"]:
            yield growth(engine, call, "classes", (many, arguments), (few, arguments))


def growth(engine: Engine, call: str, what: str, more: Run, fewer: Run) -> Line:
    larger, smaller = (built(engine, report_of(call), *run) for run in (more, fewer))
    return Line(
        f"{engine.name}, {call}: ten times the {what}",
        larger,
        {"a tenth": unanswered(smaller)},
        within=13,
        patience=0.5,
    )
