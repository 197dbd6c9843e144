"""The default binary report inside ClickHouse, beside its own functions."""

from collections.abc import Iterator

from benchmarks import data
from benchmarks.data import size
from benchmarks.timing import Line
from benchmarks.warehouse import SCORED, Built, built
from tests.engines.runners.clickhouse import start_clickhouse

OWN_AREAS = """
    arrayROCAUC(groupArray(score), groupArray(y)) as roc_auc,
    arrayAUCPR(groupArray(score), groupArray(y)) as average_precision
"""


def lines(rows: int) -> Iterator[Line]:
    with start_clickhouse() as clickhouse:
        clickhouse.execute(
            "create table scored (y Int8, score Float64, g Int32) engine = MergeTree order by tuple() "
            f"as select y, score, g from file('{data.binary(rows, 0.1)}')"
        )
        peer = "`arrayROCAUC` and `arrayAUCPR`"
        yield Line(
            f"ClickHouse, {size(rows)}: the default binary report",
            built(clickhouse, "binary_metrics", "scored", SCORED),
            {peer: Built(clickhouse, f"select {OWN_AREAS} from scored")},
            1.5,
        )
        yield Line(
            f"ClickHouse, {size(rows)}: the same by 1,000 groups",
            built(clickhouse, "binary_metrics", "scored", SCORED | {"by": "g"}, "g"),
            {peer: Built(clickhouse, f"select g, {OWN_AREAS} from scored group by g", "g")},
            None,
        )
