"""fairness_metrics, against fairlearn."""

import random
from datetime import date

import fairlearn.metrics as fairlearn
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evalsql import EvalSQLError, binary_metrics, expr, fairness_metrics

CLASSES = {"label": "y", "prediction": "p"}
# Selection rates 3/4, 1/4 and 1; recalls 1, 1/2 and 1; false positive rates 1/2, 0 and undefined.
TABLE = {"g": list("aaaabbbbc"), "y": [1, 1, 0, 0, 1, 1, 0, 0, 1], "p": [1, 1, 1, 0, 1, 0, 0, 0, 1]}
IN_FAIRLEARN = [
    f"{name}_{kind}"
    for name in ("demographic_parity", "equal_opportunity", "equalized_odds", "false_positive_rate")
    for kind in ("difference", "ratio")
]


def sample(seed, rows=60):
    """Every sensitive group has all four outcomes, as fairlearn takes an undefined rate for 0."""
    draw = random.Random(seed)
    cells = [(g, h, y, p) for g in "abc" for h in (1, 2) for y in (0, 1) for p in (0, 1)]
    frame = pd.DataFrame(cells + draw.choices(cells, k=rows), columns=["g", "h", "y", "p"])
    return frame.assign(w=[draw.uniform(0.1, 3) for _ in frame.y], c=[draw.randint(1, 3) for _ in frame.y])


@settings(max_examples=6)
@given(st.integers(), st.sampled_from([["g"], ["g", "h"]]), st.sampled_from([None, "w"]))
def test_agrees_with_fairlearn(seed, sensitive, weight):
    frame = sample(seed)
    found = fairness_metrics(frame, **CLASSES, sensitive=sensitive, weight=weight, metrics="all")
    for name in IN_FAIRLEARN:
        expected = getattr(fairlearn, name)(
            frame.y, frame.p, sensitive_features=frame[sensitive], sample_weight=frame[weight] if weight else None
        )
        assert found.value(name) == pytest.approx(expected), name
    assert found.value("smallest_group_n") == frame.groupby(sensitive).size().min()


def test_every_gap_is_that_of_binary_metrics():
    frame = sample(1)
    rates = binary_metrics(frame, **CLASSES, by="g", metrics="all").df().set_index("g")
    spread = fairness_metrics(frame, **CLASSES, sensitive="g", metrics="all").rows()[0]
    signed = fairness_metrics(frame, **CLASSES, sensitive="g", metrics="all", reference="b").df().set_index("g")
    names = {
        "demographic_parity": "predicted_positive_rate",
        "equal_opportunity": "recall",
        "false_positive_rate": "false_positive_rate",
        "predictive_parity": "precision",
        "accuracy": "accuracy",
    }
    assert {name.removesuffix("_ratio") for name in spread if name.endswith("_ratio")} == {*names, "equalized_odds"}
    for name, column in names.items():
        rate = rates[column]
        assert spread[f"{name}_difference"] == pytest.approx(rate.max() - rate.min())
        assert spread[f"{name}_ratio"] == pytest.approx(rate.min() / rate.max())
        assert list(signed[f"{name}_difference"]) == pytest.approx(list(rate - rate["b"]))
        assert list(signed[f"{name}_ratio"]) == pytest.approx(list(rate / rate["b"]))
    for _, row in signed.iterrows():
        ratios = [row.equal_opportunity_ratio, row.false_positive_rate_ratio]
        assert row.equalized_odds_ratio == min(ratios, key=lambda ratio: min(ratio, 1 / ratio))
        differences = [row.equal_opportunity_difference, row.false_positive_rate_difference]
        assert row.equalized_odds_difference == max(differences, key=abs)


@pytest.mark.parametrize("reference", [None, "a"])
def test_laws(reference):
    def rows(frame, **arguments):
        found = fairness_metrics(frame, **CLASSES, sensitive="g", reference=reference, metrics="all", **arguments)
        return [pytest.approx(row) for row in found.rows()], found.rows()

    frame = sample(2)
    plain = rows(frame)[0]
    assert rows(frame[::-1])[1] == plain
    assert rows(frame.assign(w=2.5), weight="w")[1] == plain
    assert rows(frame.replace({"y": {0: 7}, "p": {0: 7}}), positive=1)[1] == plain
    assert rows(frame, count="c")[1] == rows(frame.loc[frame.index.repeat(frame.c)])[0]
    sliced = rows(frame, slices=[[], ["h"]])[1]
    for key, expected in [(None, plain), (1, rows(frame[frame.h == 1])[0])]:
        part = [row for row in sliced if row["h"] == key]
        assert [{name: row[name] for name in list(row)[2:]} for row in part] == expected


def test_an_undefined_rate_is_left_out_and_one_group_proves_nothing(engine):
    table = engine.table(TABLE)
    found = engine.report("fairness_metrics", table, **CLASSES, sensitive="g", metrics="all")
    assert found.value("demographic_parity_difference") == 0.75
    assert found.value("false_positive_rate_difference") == 0.5
    for where, n in [("g = 'a'", 4), ("1 = 0", 0)]:
        (row,) = engine.report("fairness_metrics", table, **CLASSES, sensitive="g", where=where).rows()
        assert (row["n"], row["demographic_parity_difference"], row["equalized_odds_difference"]) == (n, None, None)


def test_min_n_leaves_small_sensitive_groups_out():
    found = fairness_metrics(TABLE, **CLASSES, sensitive="g", min_n=2)
    expected = {"n": 9, "smallest_group_n": 4, "hidden_groups": 1, "demographic_parity_difference": 0.5}
    assert {name: found.value(name) for name in expected} == expected
    rows = fairness_metrics(TABLE, **CLASSES, sensitive="g", min_n=2, reference="a").rows()
    assert [(row["g"], row["false_positive_rate_difference"]) for row in rows] == [("a", 0), ("b", -0.5)]
    rows = fairness_metrics(TABLE, **CLASSES, sensitive="g", min_n=2, reference="c").rows()
    assert [row["demographic_parity_difference"] for row in rows] == [None, None]


def test_sensitive_columns_keep_their_names_and_a_null_is_a_group():
    table = TABLE | {"Age Band": [None] * 4 + [date(2000, 1, 1)] * 5}
    sensitive = ["Age Band", expr("g = 'b'", name="Is B")]
    found = fairness_metrics(table, **CLASSES, sensitive=sensitive, reference=[date(2000, 1, 1), True])
    assert found.key_columns == ("Age Band", "Is B")
    assert [row["demographic_parity_difference"] for row in found.rows()] == [0.75, 0, 0.5]


def test_a_group_that_lacks_the_reference_keeps_its_rates():
    rows = fairness_metrics(TABLE | {"k": [1] * 8 + [2]}, **CLASSES, sensitive="g", by="k", reference="a").rows()
    assert (rows[-1]["selection_rate"], rows[-1]["demographic_parity_difference"]) == (1, None)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"reference": "A"}, 'reference "A" is in no row'),
        ({"reference": ["a", "b"]}, "one value for each sensitive column"),
        ({"by": "g"}, "stands twice"),
        ({"sensitive": []}, "sensitive is empty"),
        ({"sensitive": expr("g")}, "needs a name"),
        ({"metrics": "recall"}, "recall needs reference"),
        ({"prediction": None, "score": expr("p * 2")}, "then needs a threshold"),
        ({"label": "g"}, "name the positive class"),
    ],
)
def test_bad_input(arguments, message):
    with pytest.raises(EvalSQLError, match=message):
        fairness_metrics(TABLE, **{**CLASSES, "sensitive": "g", **arguments})
