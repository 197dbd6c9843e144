"""find_slices finds what was planted, once, and nothing in noise."""

import numpy as np
import pytest
from pytest import approx

import evalsql
from tests.closeness import close

# The others are held to DuckDB by tests/engines/calls.
quick_engines = pytest.mark.engines("duckdb", "sqlite", "postgres")
SEARCH = {"categories": ["country", "device", "city"], "numbers": ["amount", "age"]}
WRONG = {"task": "mean", "value": "wrong", "better": "lower"}


def drawn(seed, size=4000):
    random = np.random.default_rng(seed)
    country = random.choice(["DE", "FR", "US", None], size)
    return random, {
        "country": country,
        "device": random.choice(["phone", "desktop", "tablet"], size),
        "city": np.array(
            [f"{name}-{number}" for name, number in zip(country, random.integers(0, 2, size), strict=True)]
        ),
        "amount": random.integers(1, 6, size) * 40.0,
        "age": np.where(random.random(size) < 0.1, np.nan, random.uniform(18, 80, size)),
    }


def listed(rows):
    return {name: [None if value != value else value for value in values.tolist()] for name, values in rows.items()}


PLANTED = {
    "one category, and not the cities in it": (lambda rows: rows["country"] == "DE", ["country = DE"]),
    "a pair": (
        lambda rows: (rows["country"] == "DE") & (rows["amount"] > 120),
        ["country = DE, amount > 120"],
    ),
    "a missing category": (
        lambda rows: np.equal(rows["country"], None) & (rows["device"] == "phone"),
        ["device = phone, country is missing"],
    ),
    "a missing number": (lambda rows: np.isnan(rows["age"]), ["age is missing"]),
    "both ends of a number": (lambda rows: np.isin(rows["amount"], [40, 200]), ["amount <= 40", "amount > 160"]),
    "two faults": (
        lambda rows: (rows["city"] == "FR-1") | ((rows["device"] == "tablet") & (rows["amount"] <= 80)),
        ["city = FR-1", "device = tablet, amount <= 80"],
    ),
}


@quick_engines
@pytest.mark.parametrize("name", PLANTED)
def test_a_planted_slice_is_found_and_no_other(engine, name):
    random, rows = drawn(15)
    is_planted, expected = PLANTED[name]
    rows["wrong"] = (random.random(4000) < np.where(is_planted(rows), 0.5, 0.1)) * 1
    search = SEARCH if name.startswith(("one", "two")) else SEARCH | {"categories": ["country", "device"]}
    found = engine.report("find_slices", engine.table(listed(rows)), **WRONG, **search).rows()
    assert sorted(row["slice"] for row in found) == expected
    if len(found) == 1:
        inside, rest = rows["wrong"][is_planted(rows)], rows["wrong"][~is_planted(rows)]
        numbers = len(inside), inside.mean(), rest.mean(), (inside.mean() - rest.mean()) * len(inside)
        assert [found[0][name] for name in ("n", "value", "rest", "excess")] == approx(list(numbers))
        assert 0 < found[0]["p_value"] < 1e-6


@quick_engines
def test_a_slice_among_many_single_columns(engine):
    random, rows = drawn(15, 1000)
    rows["kind"] = random.choice(["a", "A"], 1000)
    rows["wrong"] = (random.random(1000) < 0.1 + 0.4 * (rows["kind"] == "A") + 0.4 * (rows["amount"] > 160)) * 1
    noise = [evalsql.expr("device", name=f"copy_{at}") for at in range(30)]
    found = engine.report(
        "find_slices", engine.table(listed(rows)), **WRONG, depth=1, categories=[*noise, "kind"], numbers="amount"
    )
    assert [(row["slice"], row["n"]) for row in found] == [
        ("kind = A", sum(rows["kind"] == "A")),
        ("amount > 160", sum(rows["amount"] > 160)),
    ]


def test_a_slice_of_three_columns_in_each_group_and_its_gate():
    random, rows = drawn(15, 30_000)
    rows["model"], rows["y"] = random.choice([*"ab"], 30_000), random.random(30_000) < 0.5
    planted = (rows["model"] == "b") & (rows["country"] == "US") & (rows["device"] == "phone") & (rows["amount"] > 160)
    rows["p"] = rows["y"] & (random.random(30_000) > np.where(planted, 0.8, 0.1))
    asked = {
        "label": "y",
        "prediction": "p",
        "metric": "recall",
        "categories": ["country", "device"],
        "numbers": "amount",
    }
    result = evalsql.find_slices(rows, **asked, depth=3, by="model")
    assert [(row["model"], row["rank"], row["slice"]) for row in result] == [
        ("b", 1, "country = US, device = phone, amount > 160")
    ]
    assert result.value("value") == approx(rows["p"][planted & rows["y"]].mean())
    with pytest.raises(evalsql.CheckFailed, match="slice = country = US, device = phone, amount > 160: excess is"):
        result.check(at_most={"excess": 10})
    evalsql.find_slices(rows, **asked, where="model = 'a'").check(at_most={"excess": 10})
    with pytest.raises(evalsql.EvalSQLError, match="max_missing cannot judge find_slices"):
        result.check(max_missing=0.1)


@quick_engines
def test_the_wording_selects_the_very_rows_of_the_slice(engine):
    random, rows = drawn(15)
    rows["x"] = random.lognormal(-6, 2, 4000)
    rows["wrong"] = random.exponential(np.where(rows["x"] > np.quantile(rows["x"], 0.6), 2, 1))
    table = engine.table(listed(rows))
    (row,) = engine.report("find_slices", table, **WRONG, numbers=["x", "age"])
    assert len(row["slice"]) < 14
    assert engine.report("mean_metrics", table, value="wrong", where=row["slice"]).value("n") == row["n"]


@quick_engines
def test_a_value_that_most_rows_share_is_cut_from_those_below(engine):
    stars = [5] * 900 + [1] * 100
    table = engine.table({"stars": stars, "flat": [1] * 1000, "wrong": [int(star == 1) for star in stars]})
    assert engine.report("find_slices", table, **WRONG, numbers=["stars", "flat"]).value("slice") == "stars <= 4.9"


@quick_engines
def test_a_large_offset_changes_nothing(engine):
    random, rows = drawn(15, 1000)
    values = (rows["device"] == "phone") + random.normal(size=1000)
    tables = (engine.table(listed(rows | {"wrong": values + offset})) for offset in (0, 1e8))
    near, far = (engine.report("find_slices", table, **WRONG, categories="device").rows()[0] for table in tables)
    assert far == close(near | {"value": near["value"] + 1e8, "rest": near["rest"] + 1e8}, rel=1e-4)


@quick_engines
def test_a_count_is_repeated_rows(engine):
    random, rows = drawn(15, 1500)
    rows["wrong"], times = (random.random(1500) < np.where(rows["age"] > 60, 0.5, 0.1)) * 1, random.integers(0, 4, 1500)
    asked = WRONG | {"numbers": "age", "categories": "device"}
    repeated = evalsql.find_slices({name: values.repeat(times) for name, values in rows.items()}, **asked)
    found = engine.report("find_slices", engine.table(listed(rows | {"times": times})), **asked, count="times")
    assert len(found)
    assert found.rows() == [close(row, rel=1e-6) for row in repeated]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"categories": [evalsql.expr("1", name=f"c{at}") for at in range(40)]}, "820 combinations .* limit is 500"),
        ({"depth": 4}, "depth must be"),
        ({"slices": ["c"]}, "makes its own"),
        ({"metric": "prevalence"}, "has no better side"),
        ({"where": "c = 'z'"}, "nothing to search"),
        ({"where": "c = 'z'", "by": "y", "numbers": "s"}, "nothing to search"),
        ({"label": "c"}, 'label "c" holds'),
    ],
)
def test_bad_input(arguments, message):
    with pytest.raises(evalsql.EvalSQLError, match=message):
        evalsql.find_slices(
            {"y": [0, 1], "s": [0.2, 0.4], "c": [*"ab"]}, **{"label": "y", "score": "s", "categories": "c"} | arguments
        )


@pytest.mark.simulation
@pytest.mark.parametrize("noise", ["rare mistakes", "mistakes", "skewed losses", "skewed gains"])
def test_noise_has_no_slice(noise):
    alarms = 0
    for seed in range(60):
        random, rows = drawn(seed, 3000)
        values = {"rare mistakes": random.random(3000) < 0.01, "mistakes": random.random(3000) < 0.4}
        rows["wrong"] = values.get(noise, random.lognormal(0, 1.5, 3000) * (1 if noise == "skewed losses" else -1))
        alarms += len(evalsql.find_slices(rows, **WRONG, **SEARCH)) > 0
    assert alarms <= 3
