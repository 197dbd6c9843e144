"""drift_metrics beside SciPy and bins made with NumPy."""

from collections import Counter

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from scipy.spatial.distance import jensenshannon

import evalsql
from tests.closeness import close

# The others are held to DuckDB by tests/engines/calls.
quick_engines = pytest.mark.engines("duckdb", "sqlite", "postgres")
OLD = evalsql.expr("old = 1")
random = np.random.default_rng(15)
SIDES = {
    "shifted": (random.normal(size=300), random.normal(0.4, 1.5, 200)),
    "tied": (random.poisson(2, 300) * 1.0, random.poisson(3, 200) * 1.0),
    "apart": (random.random(300), random.random(200) + 5),
    "nearly_constant": ((random.random(300) < 0.97) * 1.0, (random.random(200) < 0.8) * 1.0),
    "constant": (np.full(300, 7.0), np.r_[np.full(150, 7.0), np.full(50, 6.0)]),
}


def by_hand(old, new):
    """PSI and the Jensen-Shannon distance of two lists of bins."""
    bins = list({*old, *new})
    a, b = (np.array([Counter(side)[each] for each in bins]) for side in (old, new))
    p, q = np.maximum(a, 0.5) / len(old), np.maximum(b, 0.5) / len(new)
    return {"psi": ((q - p) * np.log(q / p)).sum(), "jensen_shannon": jensenshannon(a, b, base=2)}


def middle_rank_bins(old, values, bins=10):
    ranks = [((old < value).sum() + (old == value).sum() / 2) / len(old) for value in values]
    return [min(int(rank * bins + 1e-9), bins - 1) for rank in ranks]


def stacked(sides):
    columns = {name: [side.tolist() for side in pair] for name, pair in sides.items()}
    old, new = next(iter(columns.values()))
    return {name: one + other for name, (one, other) in columns.items()} | {"old": [1] * len(old) + [0] * len(new)}


@quick_engines
@pytest.mark.parametrize("metrics", [None, "all"])
def test_numbers_agree_with_scipy(engine, metrics):
    table = engine.table(stacked(SIDES))
    for row in engine.report("drift_metrics", table, numbers=list(SIDES), reference=OLD, metrics=metrics):
        old, new = SIDES[row["column_name"]]
        expected = by_hand(middle_rank_bins(old, old), middle_rank_bins(old, new)) | {
            "n": 200,
            "n_reference": 300,
            "mean": new.mean(),
            "reference_mean": old.mean(),
            "unseen_share": ((new < old.min()) | (new > old.max())).mean(),
        }
        if metrics:
            test = stats.ks_2samp(old, new, method="asymp")
            expected |= {"ks": test.statistic, "wasserstein": stats.wasserstein_distance(old, new)}
            assert row["p_value"] == approx(test.pvalue, abs=5e-4)
        assert {name: row[name] for name in expected} == approx(expected, rel=1e-9), row["column_name"]


def test_distinct_numbers_fall_into_the_bins_of_numpy():
    old, new = random.normal(size=10_000), random.normal(0.3, size=5000)
    edges = np.quantile(old, np.arange(1, 10) / 10, method="inverted_cdf")
    result = evalsql.drift_metrics({"x": new}, numbers="x", reference={"x": old})
    bins = (np.searchsorted(edges, side).tolist() for side in (old, new))
    assert result.value("psi") == approx(by_hand(*bins)["psi"])


@quick_engines
def test_categories_agree_with_scipy(engine):
    sides = {
        "new_and_lost": (random.choice([*"abcA", None], 300), random.choice([*"abde"], 200)),
        "same": (random.choice([*"abcdefg"], 300), random.choice([*"abcdefg"], 200)),
        "ids": (np.arange(300).astype(str), np.arange(290, 490).astype(str)),
    }
    table = engine.table(stacked(sides))
    for row in engine.report("drift_metrics", table, categories=list(sides), reference=OLD, metrics="all"):
        old, new = (side.tolist() for side in sides[row["column_name"]])
        counts = [[side.count(each) for each in {*old, *new}] for side in (old, new)]
        expected = by_hand(old, new) | {
            "p_value": stats.chi2_contingency(counts, correction=False).pvalue,
            "unseen_share": np.mean([each not in old for each in new]),
            "reference_missing_share": old.count(None) / 300,
            "mean": None,
            "ks": None,
        }
        assert {name: row[name] for name in expected} == close(expected, rel=1e-6), row["column_name"]


@quick_engines
def test_missing_values_are_a_bin_and_a_constant_has_not_moved(engine):
    columns = {"x": [1.0, 2, 3, 4, 1, 2, None, None], "c": [5.0] * 8, "w": ["a"] * 8, "old": [1] * 4 + [0] * 4}
    arguments = {"numbers": ["x", "c"], "categories": "w", "reference": OLD, "bins": 2}
    for metrics in (None, "all"):
        x, *constant = engine.report("drift_metrics", engine.table(columns), **arguments, metrics=metrics)
        assert (x["n"], x["n_missing"], x["missing_share"], x["mean"]) == (4, 0, 0.5, 1.5)
        assert x["psi"] == approx(by_hand([0, 0, 1, 1], [0, 0, None, None])["psi"])
        assert [(row["psi"], row["jensen_shannon"], row.get("p_value", 1)) for row in constant] == [(0, 0, 1)] * 2


@quick_engines
@pytest.mark.parametrize("metrics", [None, "all"])
def test_each_period_meets_the_whole_reference_of_its_key(engine, metrics):
    rows = {
        "x": random.normal(size=240).round(1).tolist(),
        "c": random.choice([*"abcdefgh"], 240).tolist(),
        "g": random.choice(["p", "q", None], 240).tolist(),
        "day": [f"2026-0{month}-01" for month in random.integers(1, 5, 240)],
    }
    asked = {"numbers": "x", "categories": "c", "metrics": metrics}
    early = evalsql.expr("day < '2026-03'")
    found = engine.report(
        "drift_metrics", engine.table(rows), **asked, by="g", time="day", every="month", reference=early
    )
    assert len(found) == 12

    def part(key, is_wanted):
        places = [at for at in range(240) if rows["g"][at] == key and is_wanted(rows["day"][at])]
        return {name: [rows[name][at] for at in places] for name in "xc"}

    for row in found:
        key, period = row.pop("g"), str(row.pop("period"))
        alone = evalsql.drift_metrics(part(key, period.__eq__), **asked, reference=part(key, "2026-03".__gt__))
        assert row in [close(one, rel=1e-7) for one in alone]


@quick_engines
def test_a_count_is_repeated_rows_and_an_expr_gives_the_alert_rate(engine):
    rows = {"s": random.random(60).round(1), "old": np.arange(60) % 2, "times": random.integers(0, 4, 60)}
    asked = {"numbers": ["s", evalsql.expr("s >= 0.5", name="alert")], "reference": OLD, "metrics": "all"}
    table = engine.table({name: values.tolist() for name, values in rows.items()})
    repeated = {name: values.repeat(rows["times"]) for name, values in rows.items()}
    found = engine.report("drift_metrics", table, **asked, count="times").rows()
    assert found == [close(row, rel=1e-9) for row in evalsql.drift_metrics(repeated, **asked)]
    assert found[1]["mean"] == approx((repeated["s"][repeated["old"] == 0] >= 0.5).mean())


def test_a_key_that_the_reference_lacks_has_no_distance():
    result = evalsql.drift_metrics(
        {"x": [1, 2], "c": [1, 2], "g": [*"ab"]},
        numbers="x",
        categories="c",
        by="g",
        reference={"x": [1], "c": [1], "g": ["a"]},
    )
    assert [(row["n_reference"], row["psi"], row["unseen_share"]) for row in result] == [(1, 0, 0)] * 2 + [
        (0, None, None)
    ] * 2
    with pytest.raises(evalsql.CheckFailed, match="g = b, column_name = x: psi is NULL"):
        result.check(at_most={"psi": 0.2})


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"reference": evalsql.expr("x > 9")}, "reference has no row that counts"),
        ({"reference": "x < 2"}, "Pass a condition as expr"),
        ({"numbers": None}, "takes 1 to 200 columns"),
        ({"categories": "x"}, '"x" is listed twice'),
        ({"numbers": "word"}, 'numbers "word" holds "a", which is not a finite number'),
        ({"numbers": evalsql.expr("x + 1")}, "needs a name"),
        ({"reference": {"y": [1]}}, "In reference: There is no column 'x'"),
    ],
)
def test_bad_input(arguments, message):
    with pytest.raises(evalsql.EvalSQLError, match=message):
        evalsql.drift_metrics(
            {"x": [1, 2], "word": [*"ab"]}, **{"numbers": "x", "reference": evalsql.expr("x < 2")} | arguments
        )


@quick_engines
@pytest.mark.parametrize("metrics", [None, "all"])
@pytest.mark.parametrize("short_side", [0, 1])
def test_a_side_that_has_been_through_32_bits_has_not_moved(engine, metrics, short_side):
    values = np.array([0.1, 0.7, 1 / 3, 2, 1e6 + 0.1] * 20)
    sides = [values.astype(np.float32) if side == short_side else values for side in (0, 1)]
    new, old = (
        engine.table({"x": side.tolist(), "time": [1.7e9 + at + 0.5 * (side is values)] * 100})
        for at, side in enumerate(sides)
    )
    moved, time = engine.report("drift_metrics", new, numbers=["x", "time"], reference=old, metrics=metrics)
    assert (moved["psi"], moved["unseen_share"], moved.get("ks", 0)) == (0, 0, 0)
    assert time["unseen_share"] == 1


@quick_engines
@pytest.mark.parametrize("short_side", [0, 1])
@pytest.mark.parametrize("values", [[1e8 / 3, 1e8 / 3 + 1e6], [1e7 + 0.3, 1.1e7 + 0.7], [2**24 + 1, 2**24 + 3]])
def test_numbers_too_large_for_a_fraction_in_32_bits_do_not_drift(engine, values, short_side):
    exact = np.array(values * 50)
    sides = [exact.astype(np.float32) if side == short_side else exact for side in (0, 1)]
    current, reference = (engine.table({"x": side.tolist()}) for side in sides)
    (moved,) = engine.report("drift_metrics", current, numbers="x", reference=reference)
    assert (moved["psi"], moved["unseen_share"]) == (0, 0)
