"""Reports inside Spark with two executors, beside MLlib and beside bare queries with no checks."""

from collections.abc import Iterator
from typing import Any

from pyspark.ml.evaluation import BinaryClassificationEvaluator

from benchmarks import data
from benchmarks.data import size
from benchmarks.timing import Answer, Line
from benchmarks.warehouse import PREDICTED, SCORED, Built, built
from tests.engines.runners.spark import start_session

AREAS = SCORED | {"metrics": ["roc_auc", "average_precision"]}
BARE_RATES = """
    select g, sum(y * p) as tp, sum(y * p) / sum(y) as recall, sum(y * p) / sum(p) as precision from scored group by g
"""
# Right only where no scores are tied.
BARE_SCORES = """
    select g, count_if(y = 1 and score >= 0.5) as tp, 1 - sum(y * fp) / sum(y) / sum(1 - y) as roc_auc,
        sum(y * tp / (tp + fp)) / sum(y) as average_precision, -avg(ln(abs(1 - y - score))) as log_loss
    from (
        select *, sum(y) over by_score as tp, sum(1 - y) over by_score as fp
        from scored window by_score as (partition by g order by score desc)
    )
    group by g
"""


def lines(rows: int) -> Iterator[Line]:
    with start_session("local-cluster[2,1,4096]", {"spark.executor.memory": "4g"}) as spark:
        frame = spark.con.read.parquet(str(data.binary(rows, 0.1)))
        frame.createOrReplaceTempView("scored")
        frame, large = frame.select("y", "score", "hundred"), f"Spark, {size(rows)}"
        # The first query starts the executors and compiles their code, which neither side should pay for.
        for _ in range(2):
            Built(spark, BARE_RATES)()

        for what, arguments, bare in [("rates", PREDICTED, BARE_RATES), ("the default report", SCORED, BARE_SCORES)]:
            yield Line(
                f"{large}: {what} by 1,000 groups",
                built(spark, "binary_metrics", "scored", arguments | {"by": "g"}, "g"),
                {"a bare query": Built(spark, bare, "g")},
                within=2,
                patience=45,
            )
        yield Line(
            f"{large}: ROC AUC and average precision",
            built(spark, "binary_metrics", "scored", AREAS),
            {"MLlib": lambda: {"roc_auc": mllib_areas(frame)}},
            2,
        )
        yield Line(
            f"{large}: the same by 100 groups",
            built(spark, "binary_metrics", "scored", AREAS | {"by": "hundred"}, "hundred"),
            {"MLlib for each group": lambda: each_group(frame)},
            10,
        )


def each_group(frame: Any) -> Answer:
    # Cached, or MLlib would read the file twice for every group.
    frame.cache()
    groups = sorted(group for (group,) in frame.select("hundred").distinct().collect())
    areas = [mllib_areas(frame.where(frame.hundred == group)) for group in groups]
    frame.unpersist(blocking=True)
    return {"roc_auc": areas}


def mllib_areas(frame: Any) -> float:
    """Compute both areas and return the ROC's. The other is a trapezoid, so it is not average precision."""
    evaluator = BinaryClassificationEvaluator(rawPredictionCol="score", labelCol="y", numBins=0)
    evaluator.setMetricName("areaUnderPR").evaluate(frame)
    return float(evaluator.setMetricName("areaUnderROC").evaluate(frame))
