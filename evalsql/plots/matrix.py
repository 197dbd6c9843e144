"""The confusion matrix as a heat map, with the truth in the rows."""

from collections.abc import Sequence
from typing import Any

import altair as alt

from evalsql.outcome import Outcome
from evalsql.output.cells import key_text
from evalsql.output.groups import Row, group_keys, group_name, split
from evalsql.output.layout import cell_measure, column_text
from evalsql.plots.style import BLUE, INK, SIDE, chart, number, refuse_past, side_by_side

MAX_MATRICES = 12
MAX_CLASSES = 100
_MAX_LABELLED_CLASSES = 20


def heat_map(result: Outcome) -> Any:
    mend = "Plot class_metrics, or use fewer keys or `where`."
    refuse_past(MAX_MATRICES * MAX_CLASSES**2, len(result), "cells", mend)
    keys = group_keys(result)
    groups = split(result.rows(), keys)
    refuse_past(MAX_MATRICES, len(groups), "matrices")
    refuse_past(MAX_CLASSES, max(len(split(cells, ["actual"])) for cells in groups), "classes in a matrix", mend)
    return side_by_side([_matrix(result, cells, group_name(cells[0], keys)) for cells in groups])


def _matrix(result: Outcome, cells: Sequence[Row], group: str) -> Any:
    measure = cell_measure(result)
    values = [number(cell[measure]) or 0 for cell in cells]
    texts = column_text(result, measure, cells)
    largest = max(values) or 1
    points = [
        # By the square root, so that a rare class's mistakes still show beside a common class.
        {"actual": key_text(cell["actual"]), "predicted": key_text(cell["predicted"]), measure: text}
        | {"shade": (value / largest) ** 0.5}
        for cell, value, text in zip(cells, values, texts, strict=True)
    ]
    classes = len({point["actual"] for point in points})
    labelled = classes <= _MAX_LABELLED_CLASSES
    side = max(SIDE, classes * (7 * max(map(len, texts)) + 8 if labelled else 12))
    upright = 7 * max(len(str(point["predicted"])) for point in points) < side / classes
    base = chart(points).encode(
        x=alt.X("predicted:N", sort=None, title="Predicted", axis=alt.Axis(labelAngle=0 if upright else -45)),
        y=alt.Y("actual:N", sort=None, title="Actual"),
        tooltip=["actual:N", "predicted:N", f"{measure}:N"],
    )
    shades = alt.Scale(domain=[0, 1], range=["#f4f7fd", BLUE], interpolate="rgb")
    layers = [base.mark_rect(stroke="white", strokeWidth=2).encode(fill=alt.Fill("shade:Q", scale=shades, legend=None))]
    if labelled:
        ink = alt.condition("datum.shade > 0.7", alt.value("white"), alt.value(INK))
        layers.append(base.mark_text(fontSize=16 if classes < 4 else 11).encode(text=f"{measure}:N", color=ink))
    title = (group or "Confusion matrix") + ("" if measure == "n" else f" ({measure})")
    return alt.layer(*layers).properties(width=side, height=side, title=title)
