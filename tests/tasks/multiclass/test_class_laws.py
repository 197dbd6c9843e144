"""What must hold for every metric of the four reports, with no list kept by hand."""

import random
from datetime import datetime
from functools import cache

import pytest
from hypothesis import given

import evalsql
from evalsql.macros import macros
from tests.tasks.multiclass.class_samples import (
    CLASSES,
    PAIR,
    SCORES,
    drop,
    examples,
    pick,
    probabilities,
    same,
    samples,
    stored,
)

pytestmark = pytest.mark.engines("duckdb", "sqlite")
EVERYTHING = {**PAIR, "scores": SCORES, "beta": 2, "metrics": "all", "ci": 0.9}
ARGUMENTS = {
    "confusion_matrix": {**PAIR, "normalize": "actual"},
    # Its intervals are slow to plan. They are held against those of binary_metrics, which has the same laws.
    "class_metrics": {**EVERYTHING, "ci": None},
    "multiclass_metrics": {**EVERYTHING, "classes": CLASSES},
    "clustering_metrics": {"label": "y", "cluster": "p", "metrics": "all"},
}
NAMES = ["class_name", "actual", "predicted"]
every_report = pytest.mark.parametrize("report", ARGUMENTS)
every_catalogue = pytest.mark.parametrize("report", list(ARGUMENTS)[1:])


def _rows():
    """Ties, a NULL key, whole weights with zeros, a class that weighs nothing, and groups that lack classes."""
    draw = random.Random(5)
    rows = [("a", *draw.choices(CLASSES, k=2), draw.randint(0, 3)) for _ in range(20)]
    rows += [(None, *draw.choices(CLASSES[:3], k=2), draw.randint(1, 3)) for _ in range(10)]
    rows += [(None, "top", "top", 0), ("b", "mid", "mid", 2), ("b", "mid", "top", 1)]
    return [dict(zip("gypw", row, strict=True)) | probabilities(draw.choices([1, 2, 5], k=4)) for row in rows]


ROWS = _rows()


def measure(engine, report, rows, **arguments):
    return engine.report(report, stored(engine, rows), **ARGUMENTS[report] | arguments).rows()


@cache
def baseline(engine, report, **arguments):
    return measure(engine, report, ROWS, **arguments)


def in_order(rows):
    return sorted(rows, key=lambda row: [str(row.get(name)) for name in ["slice", "g", *NAMES]])


def is_interval(name):
    return name.endswith(("_low", "_high"))


@every_report
def test_row_order_is_nothing(engine, report):
    shuffled = random.Random(0).sample(ROWS, len(ROWS))
    assert measure(engine, report, shuffled, by="g") == same(baseline(engine, report, by="g"))


@every_report
def test_class_names_are_nothing(engine, report):
    names = dict(zip(CLASSES, ["it's", "\\ {{ x }} {0}", "It's", "猫 %s"], strict=True))
    listed = {"scores": {names[name]: column for name, column in SCORES.items()}, "classes": list(names.values())}
    renamed = [row | {"y": names[row["y"]], "p": names[row["p"]]} for row in ROWS]
    result = measure(engine, report, renamed, **pick(listed, listed.keys() & ARGUMENTS[report].keys()))
    expected = [row | {key: names[row[key]] for key in NAMES if key in row} for row in baseline(engine, report)]
    assert in_order(result) == same(in_order(expected))


def test_cluster_names_are_nothing(engine):
    renamed = [row | {"p": CLASSES[CLASSES.index(row["p"]) - 1]} for row in ROWS]
    assert measure(engine, "clustering_metrics", renamed) == same(measure(engine, "clustering_metrics", ROWS))


def test_listing_the_classes_changes_no_average(engine):
    found = measure(engine, "multiclass_metrics", ROWS, by="g", classes=None)
    assert [pick(row, found[0]) for row in baseline(engine, "multiclass_metrics", by="g")] == same(found)


@every_report
def test_weights_of_one_are_no_weights(engine, report):
    weighted = measure(engine, report, [row | {"w": 1} for row in ROWS], weight="w")
    assert drop(weighted, "weighted_n") == same(baseline(engine, report))


@every_report
def test_whole_weights_and_counts_are_repeats_and_zero_is_deletion(engine, report):
    repeated = measure(engine, report, [row for row in ROWS for _ in range(row["w"])], by="g")
    assert measure(engine, report, ROWS, by="g", count="w") == same(repeated)

    weighted = baseline(engine, report, by="g", weight="w")
    if report == "confusion_matrix":
        # A row that weighs nothing is still in n, so its cell stays.
        weighted = [row | {"n": row["weighted_n"]} for row in weighted if row["weighted_n"]]
        assert drop(weighted, "weighted_n") == same([row for row in repeated if row["n"]])
        return
    # A weight adds nothing to the sample size, and makes no pair of a row with itself.
    sized = ["n", *filter(is_interval, repeated[0])]
    sized += ["adjusted_rand", "rand_index", "fowlkes_mallows"] if report == "clustering_metrics" else []
    weighted = [row for row in weighted if report != "class_metrics" or row["tp"] + row["fp"] + row["fn"]]
    assert drop(weighted, *sized) == same(drop(repeated, *sized))


@every_report
@pytest.mark.parametrize("factor", [1e-30, 1e30])
def test_rescaled_weights_change_only_the_counts(engine, report, factor):
    catalogue = {} if report == "confusion_matrix" else macros().catalogue(report)
    counts = ["weighted_n", *(name for name, entry in catalogue.items() if entry.get("counts"))]
    rescaled = measure(engine, report, [row | {"w": row["w"] * factor} for row in ROWS], by="g", weight="w")
    assert drop(rescaled, *counts) == same(drop(baseline(engine, report, by="g", weight="w"), *counts), 1e-7)


@every_report
def test_groups_slices_and_where_are_a_run_for_each_part(engine, report):
    alone = {key: measure(engine, report, [row for row in ROWS if row["g"] == key]) for key in ["a", "b", None]}
    grouped = [{"g": key} | row for key, rows in alone.items() for row in rows]
    assert in_order(baseline(engine, report, by="g")) == same(in_order(grouped))

    sliced = [{"slice": "overall", "g": None} | row for row in baseline(engine, report)]
    sliced += [{"slice": "g"} | row for row in grouped]
    assert in_order(measure(engine, report, ROWS, slices=[[], ["g"]])) == same(in_order(sliced))
    assert measure(engine, report, ROWS, where="g = 'b' or g = 'c'") == same(alone["b"])


@every_report
def test_periods_are_groups_and_min_n_hides_the_small_ones(engine, report):
    months = {"a": 1, "b": 2, None: 3}
    rows = [row | {"t": datetime(2024, months[row["g"]], 1 + day % 28, 23)} for day, row in enumerate(ROWS)]
    plain = {"scores": None, "ci": None} if "scores" in ARGUMENTS[report] else {}
    result = measure(engine, report, rows, time="t", every="month", min_n=11, **plain)
    expected = [row for row in measure(engine, report, ROWS, by="g", **plain) if row["g"] != "b"]
    assert [str(row["period"])[:10] for row in result] == [f"2024-0{months[row['g']]}-01" for row in expected]
    assert drop(result, "period") == same(drop(expected, "g"))


@every_report
def test_missing_rows_are_counted_and_nothing_else(engine, report):
    gaps = [{"y": None}, {"y": ""}, {"p": None}, {"p": ""}, {"w": None}, {"w": float("nan")}]
    gaps += [{"s_low": None}, {"s_top": float("nan")}] if "scores" in ARGUMENTS[report] else []
    # The classes of a missing row are not among the group's.
    rows = [row for row in ROWS if row["g"] == "b"]
    result = measure(engine, report, rows + [rows[0] | {"y": "low", "p": "high"} | gap for gap in gaps], weight="w")
    assert {row["n_missing"] for row in result} == {len(gaps)}
    told = ["n_missing", "share_counted"]
    assert drop(result, *told) == same(drop(measure(engine, report, rows, weight="w"), *told))


@every_catalogue
@examples(2)
@given(rows=samples([0, 0.1, 0.7, 3, 1000]))
def test_values_lie_in_their_range_and_interval_or_are_explained(engine, report, rows):
    for result in measure(engine, report, rows, by="g", weight="w"):
        for name, entry in macros().catalogue(report).items():
            if result[name] is None:
                assert entry["undefined"]
                continue
            low, high = entry["range"]
            ends = [low, result.get(f"{name}_low"), result[name], result.get(f"{name}_high"), high]
            ends = [end for end in ends if end is not None]
            assert ends == pytest.approx(sorted(ends), abs=1e-12), name


@every_catalogue
def test_a_perfect_model_stays_exactly_within_range(engine, report):
    """A gate such as at_least={"nmi": 1} sees every last digit."""
    draw = random.Random(1)
    rows = [
        {"g": str(group), "y": name, "p": name, "w": draw.randint(1, 99) / 10}
        | probabilities([name == other for other in CLASSES])
        for group in range(20)
        for name in CLASSES + draw.choices(CLASSES, k=4)
    ]
    for result in measure(engine, report, rows, by="g", weight="w"):
        for name, entry in macros().catalogue(report).items():
            low, high = entry["range"]
            if result[name] is not None:
                assert low is None or result[name] >= low, name
                assert high is None or result[name] <= high, name
                assert result[name] == 1 or (entry.get("better"), high) != ("higher", 1), name


@every_catalogue
def test_a_better_model_is_better_in_each_metrics_direction(engine, report):
    def model(right):
        guesses = [(y, CLASSES[place - (turn >= right)]) for place, y in enumerate(CLASSES) for turn in range(10)]
        rows = [{"y": y, "p": p} | probabilities([1 + 9 * (name == p) for name in CLASSES]) for y, p in guesses]
        return measure(engine, report, rows, **({"k": 1, "ci": None} if report == "multiclass_metrics" else {}))[0]

    good, poor = model(9), model(6)
    for name, entry in macros().catalogue(report).items():
        if entry.get("better") and name != "share_counted":
            assert good[name] > poor[name] if entry["better"] == "higher" else good[name] < poor[name], name


def test_a_class_against_the_rest_is_a_binary_task_with_the_same_intervals(engine):
    rows = measure(engine, "class_metrics", ROWS, weight="w", count="w", ci=0.9)
    (expected,) = drop([row for row in rows if row["class_name"] == "mid"], "class_name", "support")
    is_mid = {"label": evalsql.expr("y = 'mid'"), "prediction": evalsql.expr("p = 'mid'"), "score": "s_mid"}
    names = [name for name in macros().catalogue("class_metrics") if name != "support"]
    options = {"weight": "w", "count": "w", "beta": 2, "ci": 0.9, "metrics": names}
    result = engine.report("binary_metrics", stored(engine, ROWS), **is_mid, **options)
    assert result.rows() == same([expected])


@every_report
def test_the_sql_does_not_grow_with_the_groups_or_classes(engine, report):
    arguments = {"label": "y", "cluster" if report == "clustering_metrics" else "prediction": "p", "by": "g"}
    queries = []
    for size in [2, 200]:
        table = engine.table(dict.fromkeys("gyp", range(size)))
        result = engine.report(report, table, **arguments)
        assert len(result) == size
        queries.append(result.sql.replace(table, "t"))
    assert queries[0] == queries[1]
