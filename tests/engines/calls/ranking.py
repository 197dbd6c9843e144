import random

from tests.engines.calls import Call, Table

_random = random.Random(7)
_ROWS = [
    (
        model,
        query,
        item,
        _random.choice([None, -1, 0, 0, 0, 1, 2, 3]) if query != "nothing relevant" else 0,
        _random.choice([None, 0.0, -0.0, 0.5, 0.5, _random.random(), _random.random()]),
        weight,
    )
    for model in ["old", None]
    for query, weight in [("q", 0.5), ("Q", 2.0), ("r", 1.0), ("s", 0.0), ("nothing relevant", 1.0), (None, 1.0)]
    for item in ["a", "A", "B", "b", "10", "9", "c", None]
]
LISTS = Table(dict(zip(["m", "q", "i", "r", "s", "w"], map(list, zip(*_ROWS, strict=True)), strict=True)))
RESULTS = Table(
    {
        "m": ["a"] * 5 + ["b"] * 3,
        "q": [1, 1, 1, 2, 4, 1, 1, 1],
        "i": [9, 10, 11, 9, 9, 9, 10, 12],
        "s": [0.7, 0.7, 0.1, 0.3, 0.2, 0.1, 0.9, 0.9],
    },
    types={"s": "float32"},
)
JUDGMENTS = Table(
    {
        "q": [1, 1, 1, 2, 3],
        "i": ["10", "11", "13", "9", "9"],
        "r": [True, False, True, True, True],
        "c": [2, 2, 2, 1, 3],
    }
)
COLUMNS = {"query_id": "q", "item": "i", "relevance": "r", "score": "s"}

CALLS = [
    Call(
        "all metrics by group",
        "ranking_metrics",
        LISTS,
        {**COLUMNS, "by": "m", "k": [1, 3], "weight": "w", "gain": "exponential", "metrics": "all", "ci": 0.9},
    ),
    Call(
        "each query with ties broken",
        "ranking_metrics",
        LISTS,
        {**COLUMNS, "by": "m", "k": 2, "ties": "item", "per_query": True, "min_relevance": 2, "metrics": "all"},
    ),
    Call(
        "boolean judgments",
        "ranking_metrics",
        RESULTS,
        {**COLUMNS, "judgments": JUDGMENTS, "slices": [["m"]], "count": "c", "unanswered": "zero"},
    ),
    Call(
        "queries left out",
        "ranking_metrics",
        RESULTS,
        {**COLUMNS, "judgments": JUDGMENTS, "by": "m", "where": "q <> 2", "unanswered": "exclude", "metrics": "map"},
    ),
    Call("no rows", "ranking_metrics", LISTS, {**COLUMNS, "where": "w > 5", "metrics": "map"}),
    Call(
        "a repeated item",
        "ranking_metrics",
        LISTS,
        {**COLUMNS, "per_query": True, "metrics": "mrr"},
        error='item "i" repeats a value in query',
    ),
]
