"""What must hold for every metric in the catalogue, with no list kept by hand."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evalsql.macros import macros

pytestmark = pytest.mark.engines("duckdb", "sqlite")
CATALOGUE = macros().catalogue("binary_metrics")
few = settings(max_examples=8)
score = st.sampled_from([0.0, 0.2, 0.5, 1.0]) | st.integers(0, 1000).map(lambda x: x / 1000)
row = st.fixed_dictionaries(
    {"y": st.integers(0, 1), "s": score, "w": st.integers(0, 3), "g": st.sampled_from(["a", "b", None])}
)
tables = st.lists(row, min_size=1, max_size=25)


def report(engine, rows, **arguments):
    table = engine.table({name: [row[name] for row in rows] for name in rows[0]}, types={"g": "text"})
    arguments = {"label": "y", "score": "s", "metrics": "all", "max_fpr": 0.5, "beta": 2} | arguments
    return engine.report("binary_metrics", table, **arguments).rows()


def same(expected, without=()):
    return [pytest.approx(drop(row, without), abs=1e-9) for row in expected]


def drop(row, names):
    return {name: value for name, value in row.items() if name not in names}


def test_all_means_the_whole_catalogue(engine):
    (result,) = report(engine, [{"y": 1, "s": 0.5, "g": "a"}])
    assert set(CATALOGUE) - set(result) <= {"roc_auc_max_error", "average_precision_max_error"}


@few
@given(tables)
def test_row_order_is_nothing(engine, rows):
    shuffled = random.Random(0).sample(rows, len(rows))
    assert report(engine, shuffled, by="g", ci=0.9) == same(report(engine, rows, by="g", ci=0.9))


@few
@given(tables)
def test_class_names_are_nothing(engine, rows):
    renamed = [row | {"y": ["it's", "\\ {{ x }}"][row["y"]]} for row in rows]
    assert report(engine, renamed, positive="\\ {{ x }}") == same(report(engine, rows))


@few
@given(tables)
def test_weights_of_one_are_no_weights(engine, rows):
    assert report(engine, [row | {"w": 1} for row in rows], weight="w", ci=0.9) == same(report(engine, rows, ci=0.9))


@few
@given(tables.filter(lambda rows: any(row["w"] for row in rows)))
def test_whole_weights_and_counts_are_repeats_and_zero_is_deletion(engine, rows):
    repeated = [row for row in rows for _ in range(row["w"])]
    assert report(engine, rows, count="w", ci=0.9) == same(report(engine, repeated, ci=0.9))
    assert report(engine, rows, count="w", top=3) == same(report(engine, repeated, top=3))
    assert [drop(row, ["n"]) for row in report(engine, rows, weight="w")] == same(report(engine, repeated), ["n"])


@few
@given(tables, st.sampled_from([1e-30, 0.3, 1e30]))
def test_rescaled_weights_change_only_the_counts(engine, rows, factor):
    counts = [name for name, entry in CATALOGUE.items() if entry.get("counts")]
    rescaled = report(engine, [row | {"w": row["w"] * factor} for row in rows], weight="w", ci=0.9)
    expected = [pytest.approx(drop(row, counts), abs=1e-7) for row in report(engine, rows, weight="w", ci=0.9)]
    assert [drop(row, counts) for row in rescaled] == expected


@few
@given(tables)
def test_a_grouped_result_is_a_run_for_each_group(engine, rows):
    grouped = report(engine, rows, by="g", ci=0.9)
    assert {row["g"] for row in grouped} == {row["g"] for row in rows}
    for group in grouped:
        assert [drop(group, ["g"])] == same(report(engine, [row for row in rows if row["g"] == group["g"]], ci=0.9))


@few
@given(tables, st.sampled_from([{}, {"top": 2}]))
def test_slices_are_a_run_for_each_grouping(engine, rows, more):
    expected = [{"slice": "overall", "g": None} | row for row in report(engine, rows, **more)]
    expected += [{"slice": "g"} | row for row in report(engine, rows, by="g", **more)]
    assert report(engine, rows, slices=[[], ["g"]], **more) == same(expected)


@few
@given(tables)
def test_missing_rows_are_counted_and_nothing_else(engine, rows):
    missing = [rows[0] | {"y": None}, rows[0] | {"s": None}, rows[0] | {"w": None}]
    (result,) = report(engine, rows + missing, weight="w")
    told = ["n_missing", "share_counted"]
    assert result["n_missing"] == 3
    assert [drop(result, told)] == same(report(engine, rows, weight="w"), told)


@given(tables)
def test_values_lie_in_their_range_and_interval_or_are_explained(engine, rows):
    for result in report(engine, rows, by="g", ci=0.95):
        for name, entry in CATALOGUE.items():
            if result.get(name, 0) is None:
                assert entry["undefined"]
            elif name in result:
                ends = [entry["range"][0], result.get(f"{name}_low"), result[name], result.get(f"{name}_high")]
                ends = [end for end in [*ends, entry["range"][1]] if end is not None]
                assert ends == pytest.approx(sorted(ends), abs=1e-12), name


def test_a_perfect_model_is_better_in_each_metrics_direction(engine):
    def model(right):
        scores = [0.99 if number < right else 0.01 for number in range(10)]
        return report(engine, [{"y": y, "s": s if y else 1 - s, "g": "a"} for s in scores for y in (0, 1)])[0]

    good, poor = model(9), model(6)
    for name, entry in CATALOGUE.items():
        if entry.get("better") and name in good and name != "share_counted":
            assert (good[name] > poor[name]) == (entry["better"] == "higher"), name
