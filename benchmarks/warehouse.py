"""What the suites on servers share: every report's call, and running SQL as a dbt model of a table does."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import polars as pl

import evalsql
from benchmarks.timing import Answer, Work
from tests.engines.harness import Engine

SCORED, PREDICTED = {"label": "y", "score": "score"}, {"label": "y", "prediction": "p"}
CLASSES = {"label": "class", "prediction": "guess"}
# On the columns of `data.mixed`. A name starts with its report.
CALLS: dict[str, dict[str, Any]] = {
    "`binary_metrics` from a prediction": PREDICTED,
    "`binary_metrics` from a score": SCORED,
    "`binary_metrics` with all metrics and `ci`": SCORED | {"metrics": "all", "ci": 0.95},
    "`binary_summary`": SCORED,
    "`threshold_curve` with `max_points`": SCORED | {"max_points": 20},
    "`best_threshold`": SCORED | {"maximize": "f1"},
    "`gains_table`": SCORED,
    "`calibration_curve`": SCORED,
    "`fairness_metrics`": PREDICTED | {"sensitive": "sex"},
    "`compare_models`": {"label": "y", "score": ["score", "other"]},
    "`confusion_matrix`": CLASSES,
    "`class_metrics`": CLASSES,
    "`multiclass_metrics`": CLASSES,
    "`multiclass_metrics` with `scores`": {"label": "y", "scores": {0: "rest", 1: "score"}},
    "`clustering_metrics`": {"label": "class", "cluster": "guess"},
    "`regression_metrics`": {"label": "score", "prediction": "other"},
    "`ranking_metrics`": {"query_id": "query", "item": "item", "relevance": "y", "score": "score"},
}


def report_of(call: str) -> str:
    return call.split("`")[1]


@dataclass(frozen=True)
class Built:
    """A select, stored as a table and then fetched in the order of `keys`."""

    engine: Engine
    sql: str
    keys: str | None = None

    def __call__(self) -> Answer:
        storage = "engine = MergeTree order by tuple()" if self.engine.name == "clickhouse" else ""
        self.engine.execute(f"create table built {storage} as {self.sql}")
        try:
            rows = self.engine.query("select * from built " + (f"order by {self.keys}" if self.keys else "limit 1"))
        finally:
            self.engine.execute("drop table built")
        return {name: [row[name] for row in rows] for name in rows[0]}


def built(engine: Engine, report: str, table: str, arguments: Mapping[str, Any], keys: str | None = None) -> Work:
    return Built(engine, evalsql.render(report, table, dialect=engine.name, **arguments), keys)


def loaded(engine: Engine, name: str, frame: pl.DataFrame) -> str:
    engine.table(frame.to_dict(as_series=False), name=name)
    if engine.name == "mysql":
        engine.execute(f"analyze table {name}")
    return name
