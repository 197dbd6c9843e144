"""Charts of a score: ROC, precision and recall, rates against the threshold, reliability and gains."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any

import altair as alt

from evalsql.errors import EvalSQLError
from evalsql.outcome import Outcome
from evalsql.output.catalogue import catalogue_entry
from evalsql.output.groups import Row, group_keys
from evalsql.plots import CURVE_POINTS, style
from evalsql.plots.style import GREY, SIDE, chart, line_colour, lines_of, number, refuse_past

MAX_ROWS = 1_000_000

Lines = Mapping[str, Sequence[tuple[Any, Any]]]


def threshold_charts(result: Outcome, metrics: Sequence[str] = ()) -> list[Any]:
    """The metrics asked for against the threshold, after the two classic curves where the columns allow."""
    refuse_past(MAX_ROWS, len(result), "thresholds", f"Pass max_points={CURVE_POINTS}, and the engine thins them.")
    columns = {catalogue_entry(result.report, name).get("name", name): name for name in style.metric_columns(result)}
    axes = [columns[name] for name in ("recall", "precision", "false_positive_rate") if name in columns]
    groups = {name: _thinned(rows, axes) for name, rows in lines_of(result, group_keys(result)).items()}

    def lines(x: str, y: str) -> Lines:
        return {name: [(row[x], row[y]) for row in rows] for name, rows in groups.items()}

    charts = []
    if not metrics and {"recall", "false_positive_rate"} <= set(columns):
        roc = lines(columns["false_positive_rate"], columns["recall"])
        from_origin = {name: [(0, 0), *points] for name, points in roc.items()}
        charts.append(_square("ROC curve", from_origin, "False positive rate", "Recall", diagonal=True))
    if not metrics and {"recall", "precision"} <= set(columns):
        # Steps, as in average precision: a straight line between two points promises too much.
        points = lines(columns["recall"], columns["precision"])
        from_edge = {name: [*((0, first) for _, first in line[:1]), *line] for name, line in points.items()}
        charts.append(_square("Precision and recall", from_edge, "Recall", "Precision", interpolate="step-before"))
    if metrics or result.arguments.get("metrics") not in (None, "all", ["all"]):
        chosen = list(metrics or columns.values())
        refuse_past(12, len(chosen), "metrics", "Name the ones to draw.")
    else:
        chosen = [columns["precision"], columns["recall"]]
        if len(groups) == 1:
            rates = {name: next(iter(lines("threshold", name).values())) for name in (*chosen, "f1") if name in columns}
            return [*charts, _against_threshold("Rates by threshold", rates).resolve_scale(color="independent")]
    return charts + [_against_threshold(style.metric_title(result, name), lines("threshold", name)) for name in chosen]


def reliability(result: Outcome) -> Any:
    groups = lines_of(result, group_keys(result))
    lines = {name: [(row["mean_score"], row["observed_rate"]) for row in rows] for name, rows in groups.items()}
    return _square("Reliability", lines, "Mean score", "Observed rate", diagonal=True, point=True)


def gains(result: Outcome) -> Any:
    lines = {}
    for name, rows in lines_of(result, group_keys(result)).items():
        # Ties make bins unequal, so each is as wide as the rows it holds.
        ends = list(accumulate(row.get("weighted_n", row["n"]) or 0 for row in rows))
        shares = [end / (ends[-1] or 1) for end in ends]
        lines[name] = [(0, 0), *zip(shares, _column(rows, "cumulative_gain"), strict=True)]
    x_title = "Share of rows, highest scores first"
    return _square("Cumulative gains", lines, x_title, "Share of positives found", diagonal=True, point=True)


def _column(rows: Sequence[Row], name: str) -> list[Any]:
    if name not in rows[0]:
        raise EvalSQLError(f"This chart needs the column {name}. Add it to `metrics`.")
    return [row[name] for row in rows]


def _thinned(rows: Sequence[Row], rates: Sequence[str]) -> list[Row]:
    """The rows from the highest threshold down, without those of a long curve that would move no pixel."""
    ordered = sorted((row for row in rows if row["threshold"] is not None), key=lambda row: -row["threshold"])
    stride, kept = 1 + len(ordered) // (2 * CURVE_POINTS), ordered[:1]
    for place, row in enumerate(ordered[1:], 1):
        # Rare positives crowd into the first few rows, which even steps would skip.
        has_moved = any(abs((row[rate] or 0) - (kept[-1][rate] or 0)) > 1 / CURVE_POINTS for rate in rates)
        if has_moved or place % stride == 0 or row is ordered[-1]:
            kept.append(row)
    return kept


def _line(lines: Lines, x: Any, y: Any, **mark: Any) -> Any:
    points = [
        {"line": name, "order": order, "x": number(across), "y": number(up)}
        for name, line in lines.items()
        for order, (across, up) in enumerate(line)
        if across is not None and up is not None
    ]
    encoding = {"x": x, "y": y, "color": line_colour(len(lines)), "order": "order:Q", "tooltip": ["x:Q", "y:Q"]}
    return chart(points).mark_line(strokeWidth=2, strokeJoin="round", **mark).encode(**encoding)


def _square(title: str, lines: Lines, x_title: str, y_title: str, diagonal: bool = False, **mark: Any) -> Any:
    unit: dict[str, Any] = {"scale": alt.Scale(domain=[0, 1]), "axis": alt.Axis(tickCount=5)}
    x, y = alt.X("x:Q", title=x_title, **unit), alt.Y("y:Q", title=y_title, **unit)
    chance = chart([{"x": 0, "y": 0}, {"x": 1, "y": 1}]).mark_line(color=GREY, strokeDash=[4, 4], strokeWidth=1)
    layers = [*([chance.encode(x=x, y=y)] if diagonal else []), _line(lines, x, y, **mark)]
    return alt.layer(*layers).properties(width=SIDE, height=SIDE, title=title)


def _against_threshold(title: str, lines: Lines) -> Any:
    x = alt.X("x:Q", title="Threshold", scale=alt.Scale(zero=False), axis=alt.Axis(tickCount=5))
    line = _line(lines, x, alt.Y("y:Q", title=None, axis=alt.Axis(tickCount=5)))
    return alt.layer(line).properties(width=SIDE, height=SIDE, title=title)
