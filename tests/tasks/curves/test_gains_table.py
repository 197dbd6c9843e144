from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.tasks.curves.samples import MARGINS, SCORED, column, large_sample, samples

pytestmark = pytest.mark.engines("duckdb", "sqlite")


def gains(engine, sample, **arguments):
    return engine.report("gains_table", engine.table(sample), **SCORED, **arguments)


def assert_agrees_with_a_sort(engine, sample, bins, weight):
    masses = [Fraction(str(each)) for each in sample.get(weight, [1] * len(sample["y"]))]
    total, above, bin_of = sum(masses), 0, {}
    sizes, positives = [0] * bins, [0] * bins
    for score, label, mass in sorted(zip(sample["s"], sample["y"], masses, strict=True), reverse=True):
        place = bin_of.setdefault(score, above * bins // total)
        sizes[place] += 1
        positives[place] += float(label * mass)
        above += mass
    result = gains(engine, sample, bins=bins, weight=weight)
    assert column(result, "n") == sizes
    assert column(result, "positives") == pytest.approx(positives)
    assert (result.rows()[-1]["cumulative_gain"], result.rows()[-1]["cumulative_lift"]) == (1, pytest.approx(1))


def test_known_answer(engine):
    result = gains(engine, {"y": [1, 1, 0, 1, 0, 0, 1, 0], "s": [8, 7, 6, 5, 4, 3, 2, 1]}, bins=4, metrics="all")
    assert {name: column(result, name) for name in result.columns} == {
        "bin": [1, 2, 3, 4],
        "n": [2, 2, 2, 2],
        "n_missing": [0, 0, 0, 0],
        "positives": [2, 1, 0, 1],
        "negatives": [0, 1, 2, 1],
        "observed_rate": [1, 0.5, 0, 0.5],
        "lift": [2, 1, 0, 1],
        "gain": [0.5, 0.25, 0, 0.25],
        "cumulative_gain": [0.5, 0.75, 0.75, 1],
        "cumulative_lift": [2, 1.5, 1, 1],
        "cumulative_rate": [1, 0.75, 0.5, 0.5],
        "cumulative_share": [0.25, 0.5, 0.75, 1],
        "lowest_score": [7, 5, 3, 1],
        "highest_score": [8, 6, 4, 2],
    }


def test_a_tie_goes_whole_to_the_bin_where_it_begins(engine):
    result = gains(engine, {"y": [1, 0, 1, 0, 0, 0], "s": [0.9, 0.5, 0.5, 0.5, 0.5, 0.1]}, bins=3)
    assert result.columns == ("bin", "n", "n_missing", "positives", "lift", "cumulative_gain", "cumulative_lift")
    assert column(result, "n") == [5, 0, 1]
    assert column(result, "lift") == [pytest.approx(1.2), None, 0]
    assert column(result, "cumulative_gain") == [1, 1, 1]


@pytest.mark.parametrize("weight", [None, "w"])
@given(sample=samples(MARGINS), bins=st.integers(1, 12))
def test_small_tables_agree_with_a_sort(engine, sample, bins, weight):
    assert_agrees_with_a_sort(engine, sample, bins, weight)


@pytest.mark.parametrize("weight", [None, "w"])
@pytest.mark.parametrize("shape", ["even", "rounded", "near zero", "margins", "offset"])
def test_large_tables_agree_with_a_sort(engine, shape, weight):
    assert_agrees_with_a_sort(engine, large_sample(4000, shape), 10, weight)


def test_without_positives_lift_and_gain_are_undefined(engine):
    [row] = gains(engine, {"y": [0, 0], "s": [0.2, 0.1]}, bins=1).rows()
    assert (row["positives"], row["lift"], row["cumulative_gain"], row["cumulative_lift"]) == (0, None, None, None)
