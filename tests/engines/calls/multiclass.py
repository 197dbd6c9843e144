import random

from tests.engines.calls import Call, Table

NAN = float("nan")


def _predictions():
    """Ties, a NULL key, missing values, a class that is only predicted, and classes that differ only in case."""
    draw = random.Random(1)
    rows = []
    for index in range(90):
        parts = [draw.randint(1, 4) for _ in range(3)]
        label = draw.choice(["a", "A", "it's"])
        guess = draw.choice([label, label, "a", "A", "it's", None])
        group, weight = ["x", "X", None][index % 3], draw.choice([0.0, 0.3, 1.0, 2.5])
        rows.append([group, label, guess, guess, *(part / sum(parts) for part in parts), weight, draw.randint(0, 3)])
    rows += [
        ["x", "a", "a", "stray", 1.0, 0.0, 1e-200, 1.0, 1],
        ["x", "A", "a", "", NAN, 0.5, 0.5, 1.0, 2],
        ["x", "", "a", "a", 0.5, 0.25, 0.25, 1.0, 1],
        ["one class", "a", "a", "a", 0.5, 0.25, 0.25, 0.1, 3],
        ["all missing", None, "a", "a", 0.5, 0.25, 0.25, 1.0, 1],
    ]
    names = ["g", "y", "p", "loose", "s1", "s2", "s3", "w", "c"]
    return Table(dict(zip(names, map(list, zip(*rows, strict=True)), strict=True)))


def _wide(count):
    draw = random.Random(2)
    rows = [[draw.randint(1, 50) for _ in range(count)] for _ in range(6)]
    scores = {f"s{place}": [row[place] / sum(row) for row in rows] for place in range(count)}
    return Table({"y": [0, 0, 9, 10, 27, count - 1], **scores})


WORDS = _predictions()
SCORES = {"a": "s1", "A": "s2", "it's": "s3"}
CLASSES = ["it's", "a", "A"]
TYPES = Table(
    {
        "g": [1, 1, 1, 1, 2, 2],
        "whole": [1, 0, 10, 2, 1, 0],
        "double": [1.0, 0.0, 10.0, 1.0, None, 1.0],
        "decimal": [1, 0.5, 10, 2, 1, 0],
        "text": ["1.0", "0.5", "10", "2", "true", "0"],
        "flag": [True, False, True, None, False, True],
        "score": [0.9, 0.5, 0.25, 0.75, None, 0.125],
        "w": [1.0, 0.0, 2.5, 1.0, 1.5, 0.5],
    },
    types={"decimal": "decimal"},
)
EMPTY = Table({"y": [], "p": []})
WIDE = _wide(40)
HALVES = Table({"y": [0.5, 1.0, 1.5, 0.5], "p": [0.5, 1.5, 1.5, 2.5]}, types={"y": "decimal"})
DOUBTFUL = Table({"y": ["1", "2"], "p": ["1", "2.0"], "tags": ["[1]", "[1, 2]"], "word": ["one", "2e999"]})
PAIR = {"label": "y", "prediction": "p"}
WEIGHTS = {"weight": "w", "count": "c"}

CALLS = [
    Call(
        "slices with abstentions",
        "confusion_matrix",
        WORDS,
        {"label": "y", "prediction": "loose", "slices": [[], ["g"]], "missing_prediction": "wrong", **WEIGHTS}
        | {"normalize": "predicted"},
    ),
    Call(
        "numbers of two types",
        "confusion_matrix",
        TYPES,
        {"label": "whole", "prediction": "double", "by": "g", "missing_prediction": "wrong"},
    ),
    Call(
        "a score",
        "confusion_matrix",
        TYPES,
        {"label": "whole", "score": "score", "where": "g = 2 or w < 1", "by": "g", "weight": "w", "normalize": "all"},
    ),
    Call("no rows", "confusion_matrix", EMPTY, PAIR),
    Call(
        "scores as the prediction",
        "confusion_matrix",
        TYPES,
        {"label": "whole", "prediction": "score"},
        error='prediction "score" looks like scores',
    ),
    Call(
        "all metrics by group",
        "class_metrics",
        WORDS,
        {"label": "y", "prediction": "loose", "scores": SCORES, "by": "g", "metrics": "all", "ci": 0.9, **WEIGHTS},
    ),
    Call(
        "listed numbers", "class_metrics", TYPES, {"label": "whole", "prediction": "flag", "classes": [0, 1, 2, 5, 10]}
    ),
    Call(
        "an unlisted class",
        "class_metrics",
        WORDS,
        {"label": "y", "prediction": "loose", "classes": CLASSES},
        error='prediction "loose" holds "stray", which is not in classes',
    ),
    Call(
        "all metrics by group",
        "multiclass_metrics",
        WORDS,
        {**PAIR, "scores": SCORES, "classes": CLASSES, "by": "g", "metrics": "all", "ci": 0.9, **WEIGHTS},
    ),
    Call(
        "highest score with abstentions",
        "multiclass_metrics",
        WORDS,
        {"label": "y", "scores": SCORES, "slices": [[], ["g"]], "missing_prediction": "wrong", "k": 2},
    ),
    Call("text against decimals", "multiclass_metrics", TYPES, {"label": "text", "prediction": "decimal"}),
    Call("fractions of two types", "multiclass_metrics", HALVES, PAIR),
    Call(
        "forty scores",
        "multiclass_metrics",
        WIDE,
        {"label": "y", "scores": {place: f"s{place}" for place in range(40)}, "k": 20},
    ),
    Call(
        "scores that do not sum to one",
        "multiclass_metrics",
        WORDS,
        {"label": "y", "scores": {**SCORES, "A": "s1"}, "metrics": "log_loss"},
        error="scores sum to .* in a row, not to 1",
    ),
    Call("one against the rest", "multiclass_metrics", WORDS, {"label": "y", "scores": {**SCORES, "A": "s1"}}),
    Call(
        "some classes",
        "multiclass_metrics",
        TYPES,
        {"label": "text", "prediction": "decimal", "average_over": [0.5, 1]},
    ),
    Call("lists", "multiclass_metrics", DOUBTFUL, {"label": "y", "prediction": "tags"}, error='"tags" holds lists'),
    Call("two spellings", "class_metrics", DOUBTFUL, PAIR, error='"p" holds "2.0", a number that the labels spell'),
    Call("other words", "class_metrics", DOUBTFUL, {"label": "y", "prediction": "word"}, error="no class in common"),
    Call(
        "all metrics in slices",
        "clustering_metrics",
        WORDS,
        {"label": "y", "cluster": "loose", "slices": [[], ["g"]], "metrics": "all", **WEIGHTS},
    ),
    Call("no rows", "clustering_metrics", EMPTY, {"label": "y", "cluster": "p"}),
    Call(
        "a fractional count",
        "clustering_metrics",
        TYPES,
        {"label": "whole", "cluster": "text", "count": "w"},
        error='count "w" holds',
    ),
]
