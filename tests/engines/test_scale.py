"""On a cluster, the exact areas never pass all rows through one worker."""

import uuid
from itertools import pairwise

import numpy
import pytest
from sklearn.metrics import average_precision_score, roc_auc_score

from evalsql.macros import macros

ROWS = 100_000
draw = numpy.random.default_rng(7)
MARGINS = draw.normal(size=ROWS)
LABELS = MARGINS + draw.normal(size=ROWS) > 1
SCORES = {
    "uniform": draw.random(ROWS),
    "near zero": 1 / (1 + numpy.exp(20 - 2 * MARGINS)),
    "near one": 1 / (1 + numpy.exp(-20 - MARGINS)),
    "near a half": 0.5 + MARGINS * 1e-6,
    "margins": MARGINS * 50,
    "a large offset": 1e9 + MARGINS,
    "a long tail": -numpy.exp(MARGINS * 10),
    "an outlier": numpy.append(MARGINS[1:], 1e300),
}


@pytest.mark.engines("duckdb")
@pytest.mark.parametrize("shape", SCORES)
def test_score_ranges_are_small_few_and_in_order(engine, shape):
    macro, table = macros("duckdb"), engine.table({"score": SCORES[shape].tolist()})
    report = {"engine": macro.engine() | {"ranking": "ranges"}, "steps": []}
    ranged = macro.with_steps(report, f"from {macro.ready_to_rank(report, table, [], ['score'])}")
    ranges = engine.query(
        f"select count(*) as n, min(score) as low, max(score) as high from ({ranged}) "
        "group by score_range order by score_range"
    )
    assert max(each["n"] for each in ranges) < ROWS / 100
    assert len(ranges) < ROWS / 20
    assert all(lower["high"] < higher["low"] for lower, higher in pairwise(ranges))


def tasks_of(spark, action):
    """What `action` returns, and for each task that it ran the executor and the rows read from a shuffle."""
    context, group = spark.sparkContext, str(uuid.uuid4())
    context.setJobGroup(group, "measured")
    answer = action()
    context._jsc.sc().listenerBus().waitUntilEmpty()
    tracker, store = context.statusTracker(), context._jsc.sc().statusStore()
    stages = {stage for job in tracker.getJobIdsForGroup(group) for stage in tracker.getJobInfo(job).stageIds}
    lists = [store.taskList(stage, 0, 1000) for stage in stages]
    tasks = [tasks.apply(place) for tasks in lists for place in range(tasks.size())]
    return answer, [(task.executorId(), task.taskMetrics().get().shuffleReadMetrics().recordsRead()) for task in tasks]


@pytest.mark.engines("spark_cluster")
@pytest.mark.parametrize("shape", ["near zero", "a large offset"])
def test_no_task_on_a_cluster_sees_most_of_the_rows(engine, shape):
    # One group holds every row, so that partitioning by the key alone would not spread them.
    table = engine.table({"g": [1] * ROWS, "y": LABELS.tolist(), "s": SCORES[shape].tolist()})
    arguments = {"label": "y", "score": "s", "by": "g" if shape == "near zero" else None}
    result, tasks = tasks_of(
        engine.con, lambda: engine.report("binary_metrics", table, **arguments, metrics=["roc_auc", "pr_auc"])
    )
    assert result.value("roc_auc") == pytest.approx(roc_auc_score(LABELS, SCORES[shape]), rel=1e-9)
    assert result.value("pr_auc") == pytest.approx(average_precision_score(LABELS, SCORES[shape]), rel=1e-9)
    assert max(rows for _, rows in tasks) < ROWS / 4
    assert len({executor for executor, rows in tasks if rows > ROWS / 20}) == 2
    # The scores cross the cluster twice: to be grouped, and to be summed.
    assert sum(rows for _, rows in tasks) < 2.5 * ROWS


@pytest.mark.engines("spark_cluster")
def test_the_textbook_window_would_be_caught(engine):
    table = engine.table({"s": SCORES["uniform"].tolist()})
    sql = f"select max(place) from (select rank() over (order by s) as place from {table})"
    _, tasks = tasks_of(engine.con, lambda: engine.query(sql))
    assert max(rows for _, rows in tasks) == ROWS
