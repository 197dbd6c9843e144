"""binary_metrics: known cases, column types, keys, periods, awkward names and invalid data."""

import random
from datetime import UTC, date, datetime, timedelta
from itertools import cycle

from evalsql import expr
from tests.engines.calls import Call, Table

NAN, INFINITY = float("nan"), float("inf")
SCORED = {"label": "y", "score": "s"}
PREDICTED = {"label": "y", "prediction": "p"}
FEW = {"metrics": ["tp", "fp", "fn", "tn", "roc_auc"]}


def groups(names, cases, **types):
    """One table, in which the column g tells apart the cases. Each case gives a list for each of `names`."""
    rows = [(group, *row) for group, lists in cases.items() for row in zip(*lists, strict=True)]
    return Table(dict(zip(["g", *names], map(list, zip(*rows, strict=True)), strict=True)), types)


def call(name, table, arguments, **more):
    return Call(name, "binary_metrics", table, arguments, **more)


SCORE_CASES = {
    "ties": ([1, 0, 1, 0, 0], [0.7, 0.4, 0.4, 0.4, 0.1]),
    "binned": ([0, 0, 1, 1], [0.0001, 0.0002, 0.0003, 0.0004]),
    "one class": ([1, 1], [0.6, 0.3]),
    "no positive": ([0, 0], [0.6, 0.3]),
    "nan": ([1, 0, 0], [0.8, 0.2, NAN]),
    "all missing": ([None, 1], [0.5, None]),
    "constant": ([1, 0, 0, 0, 0], [0.2] * 5),
    "certain and wrong": ([1, 0, 1], [1.0, 1.0, 0.0]),
    "recall floor": ([1, 0, 1, 1, 0, 0, 1], [0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3]),
    None: ([1, 0, 1], [0.1, 0.2, 0.7]),
}
CLOSE_SCORES = {
    "tiny": ([1, 0, 1, 0], [1e-300, 1e-200, 1e-100, 1e-310]),
    "neighbours": ([1, 0, 1, 0], [0.1 + 0.2, 0.3, 1 - 2**-53, 1 - 2**-52]),
    "zeros": ([1, 0, 1], [0.0, -0.0, 0.5]),
}
COUNT_CASES = {
    "textbook": (["yes", "yes", "no", "no"], ["yes", "no", "yes", "no"], [100, 5, 10, 50]),
    "orientation": (["yes", "yes", "no", "no"], ["yes", "no", "yes", "no"], [1, 2, 3, 4]),
    "integer division": (["yes", "no"], ["yes", "yes"], [2, 1]),
    "overflow": (["yes", "yes", "no", "no"], ["yes", "no", "yes", "no"], [6 * 10**9, 2 * 10**9, 2 * 10**9, 6 * 10**9]),
    "nothing predicted": (["yes", "no"], ["no", "no"], [2, 1]),
    "abstains": (["yes", "no", "", "yes", "no"], [None, "", "no", "yes", "no"], [1, 2, 3, None, 0]),
}

draw = random.Random(3)
MIXED = Table(
    {
        "g": [draw.choice(["a", "A", "a ", "á", "", None]) for _ in range(150)],
        "h": [draw.choice([0, 1, None]) for _ in range(150)],
        "y": [draw.choice([True, False, False, None]) for _ in range(150)],
        "s": [round(draw.random(), 1) for _ in range(150)],
        "t": [draw.choice([0.3, 0.7]) for _ in range(150)],
        "w": [draw.choice([0, 0.25, 1.7, None]) for _ in range(150)],
        "c": [draw.randrange(4) for _ in range(150)],
    },
    {"w": "decimal"},
)
ALL_ARGUMENTS = {"weight": "w", "count": "c", "threshold": "t", "where": "c < 3 or s > 0.5", "beta": 2}

TYPED = Table(
    {
        "truth": [True, False, True, False, None],
        "whole": [1, 0, 0, 1, 1],
        "fixed": [1, 0, 1, 1, None],
        "single": [1, 0, NAN, 0, 1],
        "word": ["TRUE", "false", "1", "0.0", ""],
        "code": [2, 7, 7, 2, NAN],
        "single_score": [0.7, 0.7, 0.1, 0.9, 0.3],
        "fixed_score": [0.7, 0.7, 0.1, 0.9, 0.3],
        "text_score": ["0.7", " 7e-1 ", ".1", "NaN", None],
        "day": [date(2024, 1, 1), None, date(2024, 1, 1), date(2024, 1, 2), None],
    },
    {"fixed": "decimal", "single": "float32", "single_score": "float32", "fixed_score": "decimal"},
)

# Around a year's end that falls inside a week, a quarter's end and a change to summer time.
INSTANTS = [
    start + timedelta(minutes=410 * step)
    for start in (datetime(2024, 12, 28, 23, 59, 59, 999999), datetime(2024, 3, 30, 0, 30), datetime(2024, 3, 9, 20))
    for step in range(16)
]
TIME_FORMS = ["{}", "{:%Y-%m-%dT%H:%M:%S}Z", "{}+05:30", "{:%Y-%m-%d}", "{:%Y-%m-%dT%H:%M:%S}-08:00"]
TIMES = Table(
    {
        "y": [1] * (len(INSTANTS) + 1),
        "naive": [*INSTANTS, None],
        "aware": [*(time.replace(tzinfo=UTC) for time in INSTANTS), None],
        "day": [*(time.date() for time in INSTANTS), None],
        "words": [*(form.format(time) for form, time in zip(cycle(TIME_FORMS), INSTANTS)), ""],
    }
)
PERIODS = [
    *(("aware", unit, None) for unit in ["hour", "week", "quarter"]),
    *(("naive", unit, None) for unit in ["hour", "day", "month", "year"]),
    ("day", "week", None),
    ("words", "hour", None),
    ("aware", "hour", "Asia/Kolkata"),
    ("naive", "day", "Europe/Paris"),
    ("day", "day", "America/New_York"),
    ("words", "hour", "America/New_York"),
]
NO_ZONES = {"sqlite": "SQLite has no time zones"}
ROWS_ONLY = {"label": "y", "prediction": expr("1"), "metrics": ["tp"]}

AWKWARD = "it's \"a\" `b` \\n {0} {{ x }} ${env:HOME} %s 100%% ? :c -- é\n'"
NAMES = Table(
    {
        "select": [AWKWARD, "no", AWKWARD, "no"],
        "The Score": [0.9, 0.6, 0.4, 0.1],
        'it\'s "a" `b` {0} %s\\': ["x", "x", AWKWARD, AWKWARD],
        "MixedCase": [1, 1, 1, 2],
        "score": [1, 1, 2, 2],
        "label": [1, 2, 1, 1],
    }
)

BAD = Table(
    {
        "g": ["a", "a", "b"],
        "y": [1, 0, 1],
        "s": [0.9, 0.2, 0.4],
        "negative": [1, 1, -2],
        "fraction": [1, 0, 0.7],
        "word": ["1", "0", "1 o'clock\\"],
        "spam": ["spam", "ham", "Spam"],
        "padded": ["spam", "ham", "spam "],
        "when": ["2024-01-31", "2024-01-31", "01/02/2024"],
    }
)

CALLS = [
    call("known scores", groups("ys", SCORE_CASES | CLOSE_SCORES), SCORED | {"by": "g", "metrics": "all"}),
    call("float32 scores", groups("ys", SCORE_CASES, s="float32"), SCORED | {"by": "g", "threshold": 0.7}),
    call(
        "known counts",
        groups("ypc", COUNT_CASES),
        PREDICTED | {"by": "g", "count": "c", "positive": "yes", "metrics": "all"},
    ),
    call(
        "abstaining is wrong",
        groups("ys", SCORE_CASES),
        SCORED | {"slices": [[], ["g"]], "missing_prediction": "wrong"},
    ),
    call(
        "not probabilities",
        Table({"y": [1, 0, 1, 0, 0, 1, 0], "s": [1.5e308, -1.5e308, -3.0, 2.0, 0.0, 1e-300, -3.0]}),
        SCORED,
    ),
    call(
        "every argument with keys that differ by case or a space",
        MIXED,
        SCORED | ALL_ARGUMENTS | {"slices": [[], ["g"], ["g", "h"]], "metrics": "all"},
    ),
    call(
        "expressions",
        MIXED,
        {
            "label": expr("c > 1"),
            "score": expr("1 - s -- reversed"),
            "by": expr("s > 0.5", name="high"),
            "metrics": ["sensitivity", expr("5 * fn + fp / n", name="cost"), "auc"],
            "min_n": 2,
        },
    ),
    call("empty", Table({"y": [], "s": []}, {"s": "double"}), SCORED | {"metrics": "all"}),
    call("empty with a key", Table({"g": [], "y": [], "s": []}, {"g": "text", "s": "double"}), SCORED | {"by": "g"}),
    call("boolean and integer", TYPED, {"label": "truth", "prediction": "whole", "score": "fixed_score", "by": "day"}),
    call("decimal and float32", TYPED, {"label": "fixed", "prediction": "single", "score": "whole", "by": "truth"}),
    call("text", TYPED, {"label": "word", "score": "text_score", "threshold": 0.7, "by": "fixed_score"}),
    call("numeric positive", TYPED, {"label": "code", "positive": "7", "score": "fixed_score", "threshold": 0.7}),
    call("false is positive", TYPED, {"label": "truth", "prediction": "fixed", "positive": False}),
    *(
        call(
            f"every {unit} of {column} in {zone or 'UTC'}",
            TIMES,
            ROWS_ONLY | {"time": column, "every": unit, "timezone": zone},
            skip=NO_ZONES if zone else {},
        )
        for column, unit, zone in PERIODS
    ),
    call(
        "awkward names and values",
        NAMES,
        FEW | {"label": "select", "score": "The Score", "positive": AWKWARD, "by": list(NAMES.columns)[2:]},
    ),
    call(
        "a backslash ends the positive",
        Table({"y": ["a\\", "b", "a\\"], "p": ["a\\", "a\\", "b"]}),
        PREDICTED | {"positive": "a\\"},
    ),
    call("a window in a formula", MIXED, SCORED | {"by": "h", "metrics": expr("tp / sum(tp) over ()", name="share")}),
    call("negative weight", BAD, SCORED | {"weight": "negative", "by": "g"}, error='^weight "negative" holds "-2"'),
    call("fractional count", BAD, SCORED | {"count": "fraction"}, error=r'^count "fraction" holds "0\.7"'),
    call("score in words", BAD, {"label": "y", "score": "word"}, error=r"""^score "word" holds "1 o'clock\\", which"""),
    call("infinite score", Table({"y": [1, 0], "s": [0.5, INFINITY]}), SCORED, error='(?i)^score "s" holds "inf'),
    call("fractional label", BAD, {"label": "fraction", "score": "s"}, error=r'^label "fraction" holds "0\.7"'),
    call("third class", BAD, {"label": "spam", "score": "s", "positive": "spam"}, error='(?=.*"Spam")(?=.*"ham")'),
    call("padded class", BAD, {"label": "padded", "score": "s", "positive": "spam", "by": "g"}, error='"spam "'),
    call("losses of margins", BAD, {"label": "y", "score": "negative", "metrics": "brier"}, error="holds -2"),
    call("not a time", BAD, ROWS_ONLY | {"time": "when", "every": "day"}, error='^time "when" holds "01/02/2024"'),
    call(
        "unknown zone",
        TIMES,
        ROWS_ONLY | {"time": "naive", "every": "day", "timezone": "Mars/Olympus"},
        error="Mars/Olympus",
        skip=NO_ZONES,
    ),
]
