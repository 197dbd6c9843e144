"""A Result, and what it prints as."""

import csv
import io
import json
from datetime import date
from decimal import Decimal

import pytest
from wcwidth import wcswidth

import evalsql
from evalsql.output.cells import key_text, number_text
from evalsql.output.formats import csv_lines, json_lines, markdown_lines
from evalsql.result import Result
from evalsql.rows import Rows

GROUPED = {"g": list("aabb"), "y": [1, 0, 1, 1], "s": [0.8, 0.2, 0.6, None]}


def scored(data=GROUPED, **arguments):
    return evalsql.binary_metrics(data, label="y", score="s", **arguments)


def with_keys(*keys):
    return Result("binary_metrics", {}, "", Rows(["key", "n", "mcc"], [(key, 1, -0.5) for key in keys]))


def words(result):
    return " ".join(str(result).split())


def test_value_needs_one_row_and_a_known_name():
    assert scored().value("n") == 3
    with pytest.raises(evalsql.EvalSQLError, match="has 2, one for each 'g'"):
        scored(by="g").value("n")
    with pytest.raises(evalsql.EvalSQLError, match="Did you mean 'recall'"):
        scored().value("recal")


def test_frames_hold_the_rows():
    result = scored(by="g", metrics=["tp", "recall"])
    assert result.df().to_dict("records") == result.pl().to_dicts() == result.arrow().to_pylist() == result.rows()


def test_one_group_prints_a_metric_a_line():
    lines = str(scored(metrics=["recall"])).splitlines()
    assert [line.split() for line in lines[:3]] == [["n", "3"], ["n_missing", "1"], ["recall", "1.0000"]]


def test_many_groups_wrap_and_keep_every_number():
    result = scored({"g": [f"group {i // 2:02}" for i in range(60)], "y": [1, 0] * 30, "s": [0.7, 0.3] * 30}, by="g")
    text = str(result)
    assert max(map(len, text.splitlines())) <= 80
    cells = [cell for line in text.splitlines() if line.startswith("group 29") for cell in line.split()[2:]]
    assert list(map(float, cells)) == pytest.approx(result.table.tuples()[-1][1:], abs=1e-4)


def test_a_long_result_is_cut_on_screen_but_not_in_a_pipe(run):
    assert "Showing 40 of 100 rows" in str(with_keys(*range(100)))
    piped = run("binary-metrics fixtures/breast_cancer.csv --label is_malignant --score score --by id --metric tp")
    assert len(piped.stdout.splitlines()) == 2 + 569


def test_wide_characters_line_up():
    assert len({wcswidth(line) for line in str(with_keys("東京", "Zu\u0308rich", "x")).splitlines()}) == 1


def test_the_matrix_has_the_truth_in_its_rows():
    data = {"y": [1, 1, 1, 0, 0, 0, 0, 0, 0, 0], "p": [1, 0, 0, 1, 1, 1, 0, 0, 0, 0]}
    header, _, *rows = str(evalsql.confusion_matrix(data, label="y", prediction="p")).splitlines()
    assert header.split() == ["actual", "\\", "predicted", "0", "1"]
    assert [row.split() for row in rows] == [["0", "4", "3"], ["1", "2", "1"]]


def test_a_missing_row_is_counted_once_across_slices_and_cells():
    assert "1 row was left out" in words(scored(slices=[[], ["g"]]))
    assert "1 row was left out" in words(evalsql.confusion_matrix(GROUPED, label="y", score="s", by="g"))
    assert "left out" not in words(scored(where="g = 'a'"))


def test_notes_say_why_a_column_is_null():
    assert "roc_auc are NULL when the labels lack a class" in words(scored(by="g"))
    logits = words(scored({"y": [1, 0], "s": [3.0, -2.0]}))
    assert "scores are not probabilities" in logits
    assert "NULL when" not in logits
    assert "wape" in words(evalsql.regression_metrics({"y": [0, 1], "p": [1, 2]}, label="y", prediction="p")).lower()


@pytest.mark.parametrize(
    ("value", "text"),
    [(0.0, "0.0000"), (2.5e-12, "2.500e-12"), (0.999996, "0.999996"), (1234567, "1,234,567"), (None, "NULL")],
)
def test_rounding_never_makes_a_number_zero_or_one(value, text):
    assert number_text(value) == text


def test_different_keys_look_different():
    keys = [None, "NULL", '"NULL"', "", " ", "a", "a ", "a\n", 0.12341, 0.12342]
    assert len({key_text(key).strip() for key in keys}) == len(keys)


def test_text_cannot_drive_the_terminal():
    result = with_keys("\x1b[2Jgone", "a\rb", "\x9b31m", "\u202eevil")
    for text in (str(result), "".join(csv_lines(result, on_terminal=True)), "".join(json_lines(result))):
        assert text.replace("\n", "").isprintable()


def test_csv_disarms_formulas_and_leaves_numbers_alone():
    formulas, plain = ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", " =1"], ["-1", 'a,"b"', "two\nlines", "007"]
    rows = list(csv.reader(io.StringIO("".join(csv_lines(with_keys(*formulas, *plain))))))[1:]
    assert [row[0] for row in rows] == [*(f"'{formula}" for formula in formulas), *plain]
    assert {row[2] for row in rows} == {"-0.5"}


def test_csv_tells_null_from_empty_text():
    assert list(csv_lines(with_keys(None, "")))[1:] == [",1,-0.5\n", '"",1,-0.5\n']


def test_json_is_strict():
    result = with_keys(date(2025, 1, 2), Decimal("1.5"), Decimal("0.1234567890123456789"), float("nan"), None, "=é")
    found = [row["key"] for row in json.loads("".join(json_lines(result)), parse_constant=pytest.fail)]
    assert found == ["2025-01-02", 1.5, "0.1234567890123456789", "nan", None, "=é"]
    assert json.loads("".join(json_lines(with_keys()))) == []


def test_markdown_and_html_show_markup_as_text():
    result = with_keys("a|b", "<img src=x>", "[x](y)", "*snake_case*")
    cells = [line.split(" | ")[0] for line in "".join(markdown_lines(result)).splitlines()][2:]
    assert cells == [r"| a\|b", r"| \<img src=x\>", r"| \[x\](y)", r"| \*snake_case\*"]
    assert "<th>&lt;img src=x&gt;</th>" in result._repr_html_()
