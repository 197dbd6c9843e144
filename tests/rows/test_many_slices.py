"""With many keys among the slices, some engines carry ids for them. The result is the same."""

import pytest

import evalsql
from tests.closeness import close
from tests.every_report import CALLS, predictions, report_of

pytestmark = pytest.mark.engines("sqlite", "postgres", "mysql", "mariadb")
ROWS = predictions(8) | {
    "word": [["a", "A", None][row % 3] for row in range(48)],
    "half": [[0.5, 1.0, None, 2.5][row % 4] for row in range(48)],
    **{f"k{number}": [row % number for row in range(48)] for number in (2, 5, 7)},
}
SLICES = {"slices": [[], ["word"], ["half", "word"], ["k2"], ["k5", "k2"], ["k7"]]}
OTHERS = {
    "`win_rates`": {"first": "q", "second": evalsql.expr("q + 2"), "winner": evalsql.expr("q + 2 * y")},
    "`agreement_metrics`": {"item": "g", "rater": "i", "rating": "y"},
    "`binary_metrics` by unit": {"label": "y", "score": "s", "unit": "g", "ci": 0.9, "by": "q", "long": True},
    "`ranking_metrics` with judgments": {
        "query_id": "q",
        "item": "i",
        "relevance": "y",
        "score": "s",
        "unanswered": "zero",
    },
}
SLICED = {name: call for name, call in (CALLS | OTHERS).items() if name not in ("`binary_summary`", "`find_slices`")}


@pytest.mark.parametrize("name", SLICED)
def test_every_report_gives_what_duckdb_does(engine, name):
    table, arguments = engine.table(ROWS), SLICES | SLICED[name]
    ours, theirs = ({"judgments": source} if "unanswered" in arguments else {} for source in (table, ROWS))
    found = engine.report(report_of(name), table, **arguments, **ours)
    assert "slice_id_1" in found.sql
    expected = getattr(evalsql, report_of(name))(ROWS, **arguments, **theirs)
    assert found.rows() == [close(row, rel=1e-7) for row in expected]


@pytest.mark.parametrize("key", ["case when y = 1 then 1 else 4294967296 end", "cast(2 * y - 1 as decimal(5, 1))"])
def test_keys_that_hash_alike_stay_apart(engine, key):
    slices = [[evalsql.expr(key, name="alike")], *SLICES["slices"]]
    arguments = {"label": "y", "score": "s", "slices": slices, "metrics": "tp"}
    found = engine.report("binary_metrics", engine.table(ROWS), **arguments)
    assert "slice_id_1" in found.sql
    counts = sorted((row["n"], row["tp"]) for row in found.rows() if row["alike"] is not None)
    expected = evalsql.binary_metrics(ROWS, label="y", score="s", by="y", metrics="tp")
    assert counts == sorted((row["n"], row["tp"]) for row in expected)
