"""Nothing of one call's rows stays behind for the next."""

from concurrent.futures import ThreadPoolExecutor

import pyarrow as pa
import pytest

import evalsql
from evalsql.connections.duckdb import MOST_FETCHED_ROWS


def test_a_repeated_call_sees_its_own_rows_after_an_error_and_across_threads():
    def recall(missed, label=1):
        table = pa.table({"y": [label] * (missed + 1), "s": [0.9] + [0.1] * missed})
        return evalsql.binary_metrics(table, label="y", score="s").value("recall")

    assert recall(0) == 1
    with pytest.raises(evalsql.EvalSQLError, match='holds "7"'):
        recall(0, label=7)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(recall, range(40))) == [1 / (missed + 1) for missed in range(40)]


@pytest.mark.parametrize(
    "keys",
    [
        pa.array(["", "'", "\\", '"', "\0", "é😀", "$1", "null"]),
        pa.array([0, 2**64 - 1], pa.uint64()),
        pa.array([-(2**63), 2**63 - 1]),
        pa.array([1e-45, 0.7, 3.4e38], pa.float32()),
        pa.array([float("-inf"), 5e-324, 0.549012, 1.7976931348623157e308, float("inf"), float("nan"), None]),
    ],
    ids=lambda keys: str(keys.type),
)
def test_values_arrive_exactly(keys):
    table = pa.table({"it's": keys, "y": [1] * len(keys), "p": [1] * len(keys)})
    found = evalsql.binary_metrics(table, label="y", prediction="p", by="it's").rows()
    assert sorted(repr(row["it's"]) for row in found) == sorted(map(repr, keys.to_pylist()))


def test_a_long_result_of_a_small_frame_is_whole():
    scores = [place / 1e4 for place in range(MOST_FETCHED_ROWS + 50)]
    curve = evalsql.threshold_curve(pa.table({"y": [1] * len(scores), "s": scores}), label="y", score="s")
    assert [row["threshold"] for row in curve.rows()] == scores
