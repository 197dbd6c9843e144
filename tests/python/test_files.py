"""Files as people save them give the clean file's result, or a message that names the option."""

import csv
import gzip
import io
import json
import subprocess
import sys
import tempfile
from datetime import date, datetime

import duckdb
import openpyxl
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

import evalsql
from evalsql import EvalSQLError
from evalsql.output.formats import csv_lines, json_lines
from evalsql.sources import file, held
from tests.workspace import ROOT

ROWS = [
    ["label", "score", "city"],
    ["1", "0.9", "Zürich"],
    ["0", "0.6", "Zürich"],
    ["1", "0.25", "Cœur d’Alene"],  # noqa: RUF001
    ["0", "0.125", "Cœur d’Alene"],  # noqa: RUF001
]
EXPECTED = [(ROWS[3][2], 2, 0, 0, 0, 1, 1), ("Zürich", 2, 0, 1, 1, 0, 0)]


def text(rows=ROWS, delimiter=",", end="\n"):
    return "".join(delimiter.join(row) + end for row in rows)


def counts(source, **arguments):
    arguments = {"label": "label", "score": "score", "metrics": ["tp", "fp", "fn", "tn"]} | arguments
    return evalsql.binary_metrics(source, **arguments).table.tuples()


FORMS = {
    "clean": text(),
    "semicolons and decimal commas": text(delimiter=";").replace(".", ","),
    "quoted decimal commas": text([[f'"{cell.replace(".", ",")}"' for cell in row] for row in ROWS]),
    "tabs": text(delimiter="\t"),
    "bars": text(delimiter="|"),
    "byte-order mark": text().encode("utf-8-sig"),
    "utf-16": text(delimiter="\t", end="\r\n").encode("utf-16"),
    "windows-1252": text().encode("cp1252"),
    "crlf": text(end="\r\n"),
    "cr": text(end="\r"),
    "mixed line ends": text(ROWS[:3], end="\r\n") + text(ROWS[3:]),
    "title": "Spam model, week 3\n\n" + text(),
    "padded title": "Spam model,,\n,,\n" + text(),
    "title of two lines": '"Spam\nmodel",,\n' + text(),
    "separator line": "sep=;\n" + text(delimiter=";"),
    "empty rows": "\n" + text(ROWS[:2]) + "\n,,\n  \n" + text(ROWS[2:]) + ",,\n\n",
    "spaces": text([[f" {cell} " for cell in row] for row in ROWS]),
    "header in capitals": text([["LABEL", "Score", "City"], *ROWS[1:]]),
    "header again": text(ROWS[:3]) + text([ROWS[0], *ROWS[3:]]),
    "header again, after a byte-order mark": text(ROWS[:3]).encode("utf-8-sig")
    + text([ROWS[0], *ROWS[3:]]).encode("utf-8-sig"),
    "header again, quoted, after a byte-order mark": text(ROWS[:3]) + '\ufeff"label","score","city"\n' + text(ROWS[3:]),
    "header again, with spaces": text(ROWS[:3], ", ") + text([ROWS[0], *ROWS[3:]], ", "),
    "header again, in capitals": text(ROWS[:3]) + text([["Label", "SCORE", "City"], *ROWS[3:]]),
    "a column twice": text([[*row, row[1]] for row in ROWS]),
    "booleans": text(
        [ROWS[0], *([word, *row[1:]] for word, row in zip(["TRUE", "False", "true", "FALSE"], ROWS[1:], strict=True))]
    ),
    "labels with decimals": text([ROWS[0], *([f"{row[0]},00", *row[1:]] for row in ROWS[1:])], ";"),
    "index column": text([[str(index or ""), *row] for index, row in enumerate(ROWS)]),
    "trailing delimiter": text(end=",\n"),
    "no last line end": text().rstrip(),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_saved_form_gives_the_clean_result(save, form):
    assert counts(save(FORMS[form]), by="city") == EXPECTED


def assert_the_sql_stands_alone(report, source, **arguments):
    result = getattr(evalsql, report)(source, **arguments)
    for sql in [result.sql, evalsql.render(report, source, **arguments)]:
        pasted = duckdb.connect().execute(sql).fetchall()
        assert sorted(pasted, key=repr) == sorted(result.table.tuples(), key=repr)


@pytest.fixture
def temporary_folder(tmp_path_factory, monkeypatch):
    """Rendered SQL leaves its copies there."""
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path_factory.mktemp("temporary")))


@pytest.mark.parametrize("form", FORMS)
def test_a_forms_sql_gives_the_same_rows_on_a_fresh_duckdb(save, temporary_folder, form):
    arguments = {"label": "label", "score": "score", "by": "city", "metrics": ["tp", "fp", "roc_auc"]}
    assert_the_sql_stands_alone("binary_metrics", save(FORMS[form]), **arguments)


def test_the_readmes_example_gives_the_same_rows_on_a_fresh_duckdb():
    arguments = {"label": "actual", "prediction": "predicted", "positive": "yes"}
    assert_the_sql_stands_alone("binary_metrics", ROOT / "fixtures/spam.csv", **arguments)


def test_the_sql_of_every_kind_of_file_stands_alone(save, tmp_path, temporary_folder):
    arguments = {"label": "label", "score": "score", "metrics": ["tp", "fp"]}
    save(text(), "parts/shop=007/a.csv")
    save(text(delimiter=";"), "parts/shop=7/b.csv")
    for source, more in [
        (workbook(tmp_path / "p.xlsx", data=[["Week 3"], *ROWS]), {"by": "city"}),
        (save(gzip.compress(text().encode()), "unnamed"), {"by": "CITY"}),
        (save('{"label": "no", "score": 0.9, "a": {"b": 1}}', "p.json"), {"positive": "no", "where": "a.b = 1"}),
        (tmp_path / "parts", {"by": "shop"}),
        (save(times("13/02/2024", "01/03/2024"), "times.csv"), {"time": "at", "every": "month"}),
        (file(save("label;score;w\n1;0,9;1.234\n0;-9;1\n0;0,7; 2\n"), missing="-9"), {"weight": "w"}),
    ]:
        assert_the_sql_stands_alone("binary_metrics", source, **arguments, **more)
    ranked = {"query_id": "q", "item": "d", "relevance": "r", "score": "s", "metrics": "mrr"}
    results, judgments = save("q,d,s\n1,7.0,.9\n1,8.0,.1\n", "run.csv"), save("q;d;r\n1;8;1\n", "judged.csv")
    assert_the_sql_stands_alone("ranking_metrics", results, judgments=judgments, **ranked)


def test_a_held_files_sql_outlasts_the_block(save):
    with held(save(text())) as source:
        result = evalsql.binary_metrics(source, label="label", score="score", metrics="tp")
    assert duckdb.connect().execute(result.sql).fetchall() == [(4, 0, 1)]


@pytest.mark.parametrize("name", ["p.csv.gz", "p.gz", "P.CSV.GZ"])
def test_gzip(save, name):
    assert counts(save(gzip.compress(text().encode()), name), by="city") == EXPECTED


@pytest.mark.parametrize("lines", [True, False])
def test_json(save, lines):
    records = [{"label": int(label), "score": float(score), "city": city} for label, score, city in ROWS[1:]]
    content = "\n".join(map(json.dumps, records)) if lines else json.dumps(records)
    assert counts(save(content, "p.json"), by="city") == EXPECTED


def test_json_keeps_words_nested_values_and_late_fields(save):
    early = '{"label": "NA", "score": 0.9, "meta": {"size": 1}}\n' * 30_000
    path = save(early + '{"label": "EU", "score": 0.1, "meta": {"size": 2}, "late": "01/02/03"}\n', "p.jsonl")
    assert counts(path, positive="NA", by="late", where="meta.size > 0") == [
        ("01/02/03", 1, 0, 0, 0, 0, 1),
        (None, 30_000, 0, 30_000, 0, 0, 0),
    ]


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_a_workbook_is_read_from_the_sheet_with_the_columns(tmp_path):
    rows = [["Week 3"], [], ROWS[0], *([label == "1", float(score), city] for label, score, city in ROWS[1:])]
    assert counts(workbook(tmp_path / "p.xlsx", notes=[["Made on Monday"]], data=rows), by="city") == EXPECTED

    two = workbook(tmp_path / "two.xlsx", old=rows[:4], new=rows)
    with pytest.raises(EvalSQLError, match=r"'old', 'new'.*--sheet"):
        counts(two)
    assert counts(file(two, sheet="new"), by="city") == counts(file(two, sheet=2), by="city") == EXPECTED
    with pytest.raises(EvalSQLError, match="no sheet 'newer'"):
        counts(file(two, sheet="newer"))


def test_a_merged_cell_counts_in_each_of_its_rows(tmp_path):
    book = openpyxl.load_workbook(workbook(tmp_path / "p.xlsx", data=ROWS))
    book["data"].merge_cells("C2:C3")
    book.save(tmp_path / "p.xlsx")
    assert counts(tmp_path / "p.xlsx", by="city") == EXPECTED


def test_a_workbooks_own_numbers_beside_decimal_commas(tmp_path):
    path = workbook(tmp_path / "p.xlsx", data=[["label", "score", "w"], [1, "0,9", 1.234]])
    with pytest.raises(EvalSQLError, match="--decimal"):
        counts(path, weight="w")
    assert counts(file(path, decimal=","), weight="w", metrics="tp")[0][-1] == 1.234


def test_a_workbook_keeps_its_dates_and_codes(tmp_path):
    rows = [["label", "score", "id", "at"], [1, 0.9, "007", date(2024, 2, 1)], [1, 0.9, 7, datetime(2024, 1, 2, 9, 30)]]
    result = counts(workbook(tmp_path / "p.xlsx", data=rows), by="id", time="at", every="month")
    assert [(key, period.month) for key, period, *_ in result] == [("007", 2), ("7", 1)]


@pytest.mark.parametrize(
    ("written", "keys"),
    [
        (["007", "7"], ["007", "7"]),
        (["10", "9", "NA"], [9, 10, None]),
        (["NA", "US", ""], ["NA", "US", None]),
        (["yes", "no"], ["no", "yes"]),
        (["1.10", "1.1"], ["1.1", "1.10"]),
        (["10.5", "9.5"], [9.5, 10.5]),
        (["1e3", "1000"], ["1000", "1e3"]),
        (["3", "None", ""], ["3", "None", None]),
        (["12345678901234567890", "12345678901234567891"], ["12345678901234567890", "12345678901234567891"]),
        (["TRUE", "false"], [False, True]),
        (["2024-02-01"], [date(2024, 2, 1)]),
        (["01/02/2024"], ["01/02/2024"]),
        (["#1", "a"], ["#1", "a"]),
    ],
)
def test_keys_lose_nothing(save, written, keys):
    found = [
        row[0] for row in counts(save("key,label,score\n" + "".join(f"{key},1,0.9\n" for key in written)), by="key")
    ]
    assert repr(found) == repr(keys)


@given(st.lists(st.text("01.,-eNA#;'\"\\|\n é", max_size=5).map(str.strip), min_size=1, max_size=6))
def test_distinct_keys_stay_distinct_and_no_row_is_lost(tmp_path_factory, keys):
    path = tmp_path_factory.mktemp("keys") / "p.csv"
    with path.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows([["key", "label", "score"], *([key, 1, 0.9] for key in keys)])
    sizes = sorted(row[1] for row in counts(file(path, missing=""), by="key"))
    assert sizes == sorted(keys.count(key) for key in set(keys))


def test_types_and_quotes_that_change_late(save):
    path = save("label,score,key\n" + "1,1,7\n" * 110_000 + '1,0.25,007\n0,0.75,"a,""b"""\n')
    assert counts(path, by="key") == [
        ("007", 1, 0, 0, 0, 1, 0),
        ("7", 110_000, 0, 110_000, 0, 0, 0),
        ('a,"b"', 1, 0, 0, 1, 0, 0),
    ]


def test_backslash_escapes_and_long_fields(save):
    assert counts(save('label,score,key\n1,0.9,"say \\"hi\\", twice"\n'), by="key")[0][0] == 'say "hi", twice'
    assert counts(save('label,score,key\n1,0.9,"C:\\"\n1,0.9,"D:\\"\n'), by="key")[1][0] == "D:\\"
    assert counts(save(f"label,score,prompt\n1,0.9,{'word ' * 60_000}\n")) == [(1, 0, 1, 0, 0, 0)]


@pytest.mark.parametrize("word", ["NA", "N/A", "#N/A", "null", "NaN", "\\N", "", " "])
def test_no_value_among_numbers_and_two_classes_is_missing(save, word):
    for yes, no, positive in [("1", "0", None), ("TRUE", "FALSE", None), ("spam", "ham", "spam")]:
        path = save(f"label,score\n{yes},0.9\n{no},0.1\n{word},0.9\n{yes},{word}\n")
        assert counts(path, positive=positive) == [(2, 2, 1, 0, 0, 1)]


def test_na_among_words_is_the_users_to_settle(save):
    path = save("label,score\nNA,0.9\nEU,0.1\n")
    with pytest.raises(EvalSQLError, match=r"'NA'.*--missing"):
        counts(path, positive="EU")
    assert counts(file(path, missing=""), positive="NA") == [(2, 0, 1, 0, 0, 1)]
    assert counts(file(path, missing="NA"), positive="EU") == [(1, 1, 0, 0, 1, 0)]


def test_the_users_own_missing_values(save):
    assert counts(file(save("label,score\n1,0.9\n?,0.9\n1,-999\n"), missing=["?", "-999"])) == [(1, 2, 1, 0, 0, 0)]


def test_a_label_and_a_prediction_are_read_alike(save):
    path = save("label,prediction\n2,2.0\n3,3.0\n2,\n")
    assert counts(path, score=None, prediction="prediction", positive=2) == [(2, 1, 1, 0, 0, 1)]


@pytest.mark.parametrize(("rows", "accuracy"), [("1.5;1.5\n2;2.0", 1), ("1,5;1,5\n2;2,0", 1), ("1.1;1.10\n2;2", 0.5)])
def test_classes_with_decimals(save, rows, accuracy):
    result = evalsql.multiclass_metrics(save(f"label;prediction\n{rows}\n"), label="label", prediction="prediction")
    assert result.value("accuracy") == accuracy


def test_a_word_among_scores_is_an_error_only_in_a_row_that_counts(save):
    path = save("label;score;run\n1;0,9;1\n0;timeout;2\n")
    with pytest.raises(EvalSQLError, match=r"score.*timeout"):
        counts(path)
    assert counts(path, where="run = 1") == [(1, 0, 1, 0, 0, 0)]


def test_a_word_among_numbers_that_sql_compares_is_named(save):
    with pytest.raises(EvalSQLError, match=r"'id' .* holds 'Total'"):
        counts(save("id,label,score\n1,1,0.9\nTotal,,\n"), where="id > 0")


def test_sql_sees_numbers_dates_and_words(save):
    path = save("label,score,amount,day,flag\n1,0.9,20.50,13/01/2024,yes\n1,0.9,1000,02/03/2024,no\n1,0.9,NA,NA,no\n")
    assert counts(path, where="amount > 100")[0][0] == 1
    assert counts(path, where="amount > 100", by="amount")[0][:2] == (1000, 1)
    assert counts(path, where="day >= '2024-03-01'")[0][0] == 1
    assert counts(path, where="flag = 'no'")[0][0] == 2


@pytest.mark.parametrize(
    ("content", "decimal", "weight"),
    [
        ("label;score;w\n1;0,9;1.234\n", None, 1234),
        ("label;score;w\n1;0,9;1,234\n", None, 1.234),
        ("label;score;w\n1;0,9;1.234,5\n", None, 1234.5),
        ("label\tscore\tw\n1\t0,9\t1.234 \n", None, 1234),
        ("label;score;w\n1;0.9;1.234\n", None, 1.234),
        ("label,score,w\n1,1,1.234\n", None, 1.234),
        ('label,score,w\n1,0.9,"1,234"\n', None, 1234),
        ('label,score,w\n1,1,"1,234,567.5"\n', None, 1234567.5),
        ("label;score;w\n1;1;1.234\n", ",", 1234),
        ("label;score;w\n1;1;1.234\n", ".", 1.234),
        ("label;score;w\n1;1;1,234\n", ",", 1.234),
        ("label;score;w\n1;1;1,234\n", ".", 1234),
    ],
)
def test_a_mark_is_read_as_the_rest_of_the_file_has_it(save, content, decimal, weight):
    assert (
        evalsql.binary_metrics(file(save(content), decimal=decimal), label="label", score="score", weight="w").value(
            "tp"
        )
        == weight
    )


@pytest.mark.parametrize("value", ["1.234", "1,234"])
def test_a_mark_that_nothing_settles_is_refused(save, value):
    with pytest.raises(EvalSQLError, match=rf"'w'.*'{value}'.*--decimal"):
        counts(save(f"label;score;w\n1;1;{value}\n"), weight="w")


def months(source):
    return [(period.year, period.month) for period, *_ in counts(source, time="at", every="month")]


def times(*values):
    return "label,score,at\n" + "".join(f"1,0.9,{value}\n" for value in values)


@pytest.mark.parametrize(
    "values",
    [
        ("2024-02-01", "2024-03-13"),
        ("2024-02-01T10:00:00", "2024-03-13"),
        ("2024-01-31T23:30:00-02:00", "2024-03-01 00:00"),
        ("01/02/2024", "13/03/2024"),
        ("2/1/2024 9:30 AM", "3/13/2024 1:00 PM"),
        ("01.02.2024", "02.03.2024"),
        ("2024/02/01", "2024/03/02"),
        ("1 Feb 2024", "02-Mar-2024"),
    ],
)
def test_dates_that_can_be_read_one_way(save, values):
    assert months(save(times(*values))) == [(2024, 2), (2024, 3)]


@pytest.mark.parametrize(
    "values", [("01/02/2024",), ("01/02/24",), ("13/02/2024", "02/13/2024"), ("2024-02-30",), ("20240201",)]
)
def test_day_and_month_are_never_guessed(save, values):
    with pytest.raises(EvalSQLError, match=r"'at'.*--date-format"):
        months(save(times(*values)))


def test_date_format(save):
    path = save(times("01/02/24"))
    assert months(file(path, date_format="%d/%m/%y")) == [(2024, 2)]
    assert months(file(path, date_format="%m/%d/%y")) == [(2024, 1)]
    with pytest.raises(EvalSQLError, match="'01/02/24'"):
        months(file(path, date_format="%Y%m%d"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("label,score\n1,0.9\n1,0.9,5\n0,0.1\n", "Line: 3"),
        ("label,score,note\n1,0.9,a\n1,0,9,\n", "Line: 3"),
        ("label;score;note\r\n1;0;9;\r\n1;0.9;\r\n", "Line: 2"),
        ("label,score,note\n1,0.9,\n1,0,9,", "Line: 3"),
        ("label,score\n1,0.9\nscore,label\n0,1\n", "another order"),
        ("label,score\n1,0.9\n1\n0,0.1\n", "Line: 3"),
        ('label,score,key\n1,0.9,"a\n0,0.1,b\n', "quote"),
        ("label,score,score\n1,0.9,0.1\n", "several columns.*'score:1', 'score:2'"),
        ("1,0.9\n0,0.1\n", "no column 'label'.*--skip"),
        ("label:score\n1:0.9\n", "--delimiter"),
        ("", "is empty"),
        (b"SQLite format 3\0\x10\0\x01\x01\0@  \0\0\0\x02", "--db"),
    ],
)
def test_a_broken_file_is_refused_and_no_row_is_skipped(save, content, message):
    with pytest.raises(EvalSQLError, match=message) as raised:
        counts(save(content))
    assert "ignore_errors" not in str(raised.value)


def test_options(save):
    content = "a:b:c\n" + text(delimiter=":").replace("Zürich", "Цюрих").replace(ROWS[3][2], "Азов")
    source = file(save(content.encode("cp1251")), delimiter=":", skip=1, encoding="cp1251")
    assert [row[:2] for row in counts(source, by="city")] == [("Азов", 2), ("Цюрих", 2)]
    for bad in [{"decimal": ";"}, {"skip": -1}, {"encoding": "utf-9"}, {"delimiter": ""}, {"sheet": "a"}, {"skip": 99}]:
        with pytest.raises(EvalSQLError, match=next(iter(bad))):
            counts(file(save(text()), **bad))


def test_a_late_byte_of_another_encoding_names_the_option(save):
    path = save(("label,score,city\n" + "1,0.9,Bern\n" * 100_000 + "1,0.9,Zürich\n").encode("cp1252"))
    with pytest.raises(EvalSQLError, match="--encoding"):
        counts(path, by="city")
    assert counts(file(path, encoding="windows-1252"), by="city")[1][0] == "Zürich"


def test_a_header_alone_is_an_empty_table(save):
    assert counts(save("label,score,amount\n"), where="amount > 1") == [(0, 0, 0, 0, 0, 0)]


def test_names_that_differ_in_case_are_different_columns(save):
    assert counts(save("label,Score,score\n1,0.1,0.9\n")) == [(1, 0, 1, 0, 0, 0)]


@pytest.mark.parametrize("name", ["a[1].csv", "a*.csv", 'it\'s "here" {0}.csv', "label=0/a.csv", "no suffix"])
def test_a_path_that_exists_is_itself(save, name):
    save("label,score\n0,0.1\n", "a1.csv")
    assert counts(str(save(text(), name)), by="city") == EXPECTED


def test_globs_lists_and_folders(save, tmp_path):
    first = save(text(ROWS[:3]), "a.csv")
    second = save(text([row[::-1] for row in [["Label", "score", "city"], *ROWS[3:]]], ";"), "b.csv")
    save("", "c.csv")
    save("label,score\n1,1\n", "_temporary/d.csv")
    for source in [str(tmp_path / "*.csv"), [first, str(second), first], tmp_path]:
        assert counts(source, by="city") == EXPECTED
    save(text(ROWS[1:]), "headless.csv")
    with pytest.raises(EvalSQLError, match=r"headless\.csv has no column"):
        counts(tmp_path)


@pytest.mark.parametrize("kind", ["csv", "parquet"])
def test_hive_partitions(tmp_path, kind):
    duckdb.connect().execute(
        "copy (from (values (1, 0.9, '007', 10), (1, 0.9, '7', 9), (1, 0.9, 'a/b', 9), (1, 0.9, null, 9)) "
        f"t(label, score, shop, week)) to '{tmp_path}/out' (format {kind}, partition_by (shop, week))"
    )
    keys = [row[:2] for row in counts(tmp_path / "out", by=["week", "shop"])]
    assert keys == [(9, "7"), (9, "a/b"), (9, None), (10, "007")]


def test_hive_partitions_of_json(save, tmp_path):
    save('{"label": 1, "score": 0.9}', "shop=007/part.json")
    assert counts(tmp_path, by="shop") == [("007", 1, 0, 1, 0, 0, 0)]


def test_parquet_files_of_different_types_and_a_rewritten_one(tmp_path):
    def write(name, score):
        duckdb.connect().execute(f"copy (select 1 as label, {score} as score) to '{tmp_path / name}'")

    write("a.parquet", "1")
    write("b.parquet", "0.4::double")
    assert counts(tmp_path, threshold=0.3) == [(2, 0, 2, 0, 0, 0)]
    write("b.parquet", "0.2::double")
    assert counts(tmp_path, threshold=0.3) == [(2, 0, 1, 0, 1, 0)]


def test_files_that_cannot_be_the_source(save, tmp_path):
    save(text())
    for source, message in [
        (tmp_path / "prediction.csv", r"no file .*Did you mean .*predictions\.csv"),
        (str(tmp_path / "*.pq"), "No file matches"),
        ("analytics.predictions", "pass its connection as con"),
        ([], "No file"),
        (save("{}", "delta/_delta_log/0.json").parents[1], "Delta"),
        ([save("{}", "a.json"), save(text(), "a.csv")], "several formats"),
        (save("not parquet", "a.parquet"), r"a\.parquet"),
        (save("not a workbook", "a.xlsx"), r"a\.xlsx"),
        (save("not gzip", "a.csv.gz"), r"a\.csv\.gz"),
    ]:
        with pytest.raises(EvalSQLError, match=message):
            counts(source)


def test_a_pipe_on_standard_input():
    script = "import evalsql; print(evalsql.binary_metrics('-', label='label', score='score').value('roc_auc'))"
    done = subprocess.run([sys.executable, "-c", script], input=gzip.compress(text().encode()), capture_output=True)
    assert done.stdout.strip() == b"0.75", done.stderr


@pytest.mark.parametrize("kind", ["csv", "json", "parquet"])
def test_held_input_serves_many_reports(save, tmp_path, monkeypatch, kind):
    duckdb.connect().execute(f"copy (from '{save(text())}') to '{tmp_path}/piped' (format {kind})")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO((tmp_path / "piped").read_bytes())))
    with held("-") as source:
        assert counts(source) == [(4, 0, 1, 1, 1, 1)]
        assert counts(source, by="city") == EXPECTED


def test_a_held_file_is_read_once(save):
    path = save(text())
    with held(path) as source:
        counts(source)
        path.write_text("label,score,city\n")
        assert counts(source, by="city") == EXPECTED


def test_judgments_are_a_second_source(save):
    results = save("q,item,score\n1,007,0.9\n1,7,0.8\n")
    arguments = {"query_id": "q", "item": "item", "relevance": "grade", "score": "score", "metrics": "mrr"}
    for judgments in [save("Q;Item;Grade\n1;7;1\n", "judged.csv"), {"q": [1], "item": ["7"], "grade": [1]}]:
        assert evalsql.ranking_metrics(results, judgments=judgments, **arguments).value("mrr") == 0.5


def test_rendered_sql_reads_the_file_and_keeps_its_words(save):
    path = save("label,score,key\nyes,0.9,1.1\nno,0.9,1.10\n", "it's [1].csv")
    sql = evalsql.render("binary_metrics", path, label="label", score="score", positive="yes", by="key", metrics="tp")
    assert sorted(duckdb.connect().execute(sql).fetchall()) == [("1.1", 1, 0, 1), ("1.10", 1, 0, 0)]


@pytest.mark.parametrize(
    ("rows", "accuracy"),
    [("1,1.0\n2,2.0\nother,2.0", 2 / 3), ("1,1.0\n2,2.0\n3,unknown", 2 / 3), ("250.0,250.0\n250,250.0\nV1,V1", 2 / 3)],
)
def test_whole_classes_match_beside_a_word(save, rows, accuracy):
    result = evalsql.multiclass_metrics(save(f"y,p\n{rows}\n"), label="y", prediction="p")
    assert result.value("accuracy") == pytest.approx(accuracy)


def test_versions_stay_apart_in_the_users_sql(save):
    both, one = save("g,label,score\n1.10,1,.9\n1.1,0,.1\n"), save("g,label,score\n1.1,0,.1\n", "one.csv")
    assert counts(both, where="g = '1.10'") == counts(both, where="g <> '1.1'") == [(1, 0, 1, 0, 0, 0)]
    assert counts(one, where="g in ('1.10')")[0][0] == 0
    assert [row[0] for row in counts(both, by=evalsql.expr("g", name="version"))] == ["1.1", "1.10"]
    with pytest.raises(EvalSQLError, match="spells one number in two ways"):
        counts(both, where="g > 1")
    assert counts(save("g,label,score\n0,1,.9\n0.0,0,.1\n2.50,0,.1\n"), where="g < 1")[0][0] == 2


@pytest.mark.parametrize(("result", "judged"), [("10.0", "10.0"), ("10.0", "10"), ("TRUE", "TRUE"), ("1.50", "1.50")])
def test_ids_join_though_only_one_file_holds_a_word(save, result, judged):
    results, judgments = save(f"q,d,s\n1,{result},.9\n"), save(f"q,d,r\n1,{judged},1\n1,x,0\n", "judgments.csv")
    found = evalsql.ranking_metrics(results, judgments=judgments, query_id="q", item="d", relevance="r", score="s")
    assert found.value("map") == 1


def test_stray_quotes_among_tabs_swallow_no_rows(save):
    path = save('text\tlabel\tscore\n"hi\t1\t.9\nb\t0\t.1\nbye"\t1\t.3\nc\t0\t.2\n', "texts.tsv")
    with pytest.raises(EvalSQLError, match="quote=''"):
        counts(path)
    assert counts(file(path, quote="")) == [(4, 0, 1, 0, 1, 2)]
    assert counts(file(path, quote='"')) == [(2, 0, 0, 0, 1, 1)]
    assert counts(save('text\tlabel\tscore\n"two\nlines"\t1\t.9\n', "quoted.tsv")) == [(1, 0, 1, 0, 0, 0)]


def test_a_summary_saved_as_csv_keeps_its_keys(save):
    keys = ["'-x", "'a", "-x", "=1+1", "@b"]
    summary = evalsql.binary_summary({"g": keys, "y": [1] * 5, "s": [0.5] * 5}, label="y", score="s", by="g")
    result = evalsql.binary_metrics(save("".join(csv_lines(summary))), summary=True, by="g")
    assert [row["g"] for row in result.rows()] == keys


@pytest.mark.parametrize(
    "keys",
    [
        ["", "a", "a ", None],
        [" 1", "1", "NA", None],
        ["1", "NA", None],
        ["True", "true"],
        ["\n", "a\n \nb", "a\nb", "a\r\nb"],
        [False, True, None],
        [9, 10, None],
        [0.5, 1.125, None],
        [date(2024, 1, 2), None],
    ],
    ids=repr,
)
@pytest.mark.parametrize(("write", "name"), [(csv_lines, "s.csv"), (json_lines, "s.json")])
def test_a_saved_summary_has_every_group(save, keys, write, name):
    rows = {"g": keys, "y": [1] * len(keys), "s": [0.5] * len(keys)}
    summary = evalsql.binary_summary(pa.table(rows), label="y", score="s", by="g")
    result = evalsql.binary_metrics(save("".join(write(summary)), name), summary=True, by="g")
    assert [(row["g"], row["n"]) for row in result.rows()] == [(key, 1) for key in keys]


def test_a_summarys_keys_take_the_users_missing_values(save):
    summary = evalsql.binary_summary({"g": ["", "NA"], "y": [1, 1], "s": [0.5, 0.5]}, label="y", score="s", by="g")
    result = evalsql.binary_metrics(file(save("".join(csv_lines(summary))), missing="NA"), summary=True, by="g")
    assert [row["g"] for row in result.rows()] == ["", None]


def test_a_summary_of_version_1_opens_from_its_file():
    result = evalsql.binary_metrics(
        ROOT / "tests/tasks/summary/summary_version_1.csv", summary=True, metrics=["tp", "fn", "tn"]
    )
    assert result.table.tuples() == [(5, 2, 1, 1.5, 3)]


@pytest.mark.parametrize("delimiter", ",;|\t")
@pytest.mark.parametrize(
    "rows",
    [
        'label,score,t\n1,.9,"abc\n0,.1,x\n1,.2,y\n0,.95,5 in"\n',
        't,label,score\n"abc,1,.9\nx,0,.1\n\ny,1,.2\n5 in",0,.95\n',
        'label,score,t\r1,.9,"abc\r0,.1,x\r1,.2,y\r0,.95,5 in"\r',
        'label,t,score\r\n1,x,.9\r\n0,",.1\r\n1,",.2\r\n0,y,.95\r\n',
    ],
)
def test_stray_quotes_swallow_no_rows(save, rows, delimiter):
    path = save(rows.replace(",", delimiter))
    with pytest.raises(EvalSQLError, match="quote=''"):
        counts(path)
    assert counts(file(path, quote="")) == [(4, 0, 1, 1, 1, 1)]


def test_prose_of_several_lines_is_one_field(save):
    prose = ["Hello\nWell, yes, I do", "One, two, three, four\n\nfive", "a\nb"]
    assert counts(save("label,score,t\n" + "".join(f'1,.9,"{each}"\n' for each in prose))) == [(3, 0, 3, 0, 0, 0)]


def test_each_of_two_columns_of_one_name_can_be_named(save):
    path = save("label,score,score\n1,0.9,0.1\n")
    assert (counts(path, score="score:1"), counts(path, score="score:2")) == (
        [(1, 0, 1, 0, 0, 0)],
        [(1, 0, 0, 0, 1, 0)],
    )


@pytest.mark.parametrize("name", ["b.csv.zst", "b.csv.bz2", "b.zip", "b.orc", "deep/b.avro"])
def test_a_part_that_cannot_be_read_is_never_passed_over(save, tmp_path, name):
    save(text())
    save(b"\x28\xb5\x2f\xfd", name)
    with pytest.raises(EvalSQLError, match=name):
        counts(tmp_path)


def test_a_folder_is_read_whole_but_for_notes(save, tmp_path):
    save(text(), "elsewhere/a.csv")
    for name in ["a.csv", "a.csv.1", "part-00000", "README.md", "LICENSE", "a.csv.md5", "chart.png"]:
        save(text(), f"out/{name}")
    (tmp_path / "out/linked").symlink_to(tmp_path / "elsewhere")
    assert counts(tmp_path / "out")[0][0] == 4 * 4


def test_a_glob_passes_over_unfinished_parts_as_the_folder_does(save, tmp_path):
    for name in ["a.csv", "_temporary/0/a.csv", "_SUCCESS", "_committed_12", ".a.csv.crc"]:
        save(text(), f"out/{name}")
    out = tmp_path / "out"
    expanded = sorted(out.glob("[!.]*"))
    for source in [out, f"{out}/*", f"{out}/**", f"{out}/**/*.csv", f"{tmp_path}/o*/*", f"{tmp_path}/o*/**", expanded]:
        assert counts(source, by="city") == EXPECTED
    assert counts(f"{out}/_temporary/*/*.csv", by="city") == EXPECTED


def test_a_glob_reads_files_of_any_name_but_no_delta_table(save, tmp_path):
    for name in ["a.csv", "b.out"]:
        save(text(), name)
    assert counts(f"{tmp_path}/*")[0][0] == 8
    save("{}", "_delta_log/0.json")
    with pytest.raises(EvalSQLError, match="Delta"):
        counts(f"{tmp_path}/*")


def test_files_that_are_named_like_bookkeeping_are_read_when_asked_for(save, tmp_path):
    paths = [save(text(), name) for name in ["_temporary/a.csv", "_old/a.csv", "_base.csv", "a.csv"]]
    assert counts(paths[1:])[0][0] == 12
    assert counts(f"{tmp_path}/*.csv")[0][0] == 8
    assert counts(paths[0])[0][0] == 4


def test_parquet_parts_with_a_column_of_numbers_and_of_text(tmp_path):
    def write(name, label):
        duckdb.connect().execute(f"copy (select {label} as y, '1' as p) to '{tmp_path / name}'")

    write("a.parquet", "'1'")
    write("b.parquet", "null::double")
    assert evalsql.multiclass_metrics(tmp_path, label="y", prediction="p").value("accuracy") == 1
    write("b.parquet", "1::double")
    with pytest.raises(EvalSQLError, match=r"'y' is text in some files but not in .*b\.parquet"):
        evalsql.multiclass_metrics(tmp_path, label="y", prediction="p")


@pytest.mark.parametrize(
    ("cities", "encoding"),
    [
        (["Казань", "Москва"], "cp1251"),
        (["Αθήνα", "Πάτρα"], "cp1253"),
        (["Tromsø", "Århus"], "cp1252"),
        (["forêt", "naïve"], "cp1252"),
        (["£5", "€5"], "cp1252"),
        (["Zürich", "😀"], "utf-16"),
    ],
)
def test_an_encoding_needs_no_option(save, cities, encoding):
    path = save(text([ROWS[0], *(["1", "0.9", city] for city in cities)]).encode(encoding))
    assert [row[0] for row in counts(path, by="city")] == cities


def test_utf_16_with_no_mark_names_the_option(save):
    path = save(text().encode("utf-16-le"))
    with pytest.raises(EvalSQLError, match="--encoding"):
        counts(path)
    assert counts(file(path, encoding="utf-16-le"), by="city") == EXPECTED


@pytest.mark.parametrize("rows_between", [0, 100_000])
@pytest.mark.parametrize("order", [1, -1])
def test_a_stray_byte_in_utf_8_is_refused(save, rows_between, order):
    rows = [b"1,0.9,Bern,caf\xe9\n", b"1,0.9,Bern,tea\n" * rows_between, "1,0.9,Zürich,tea\n".encode()]
    with pytest.raises(EvalSQLError, match="--encoding"):
        counts(save(b"label,score,city,note\n" + b"".join(rows[::order])), where="city <> 'Zürich'")


@pytest.mark.parametrize(
    "rows",
    [
        "0;0.0000\n1;1.0000\n2;2.0000",
        "0;0.000\n1;1.000\n2;2.000",
        "0;0,000\n1;1,000\n2;2,000",
        "+1;1\n1;+1\n-1;-1",
        "1;1.000000000000000000e+00\n10;1e1",
        "0.5;0.5000\n1;1.0000",
        "1;1.0000\n2;+2\nother;other",
        "123456789012345678;123456789012345678\n1;1.0",
    ],
)
def test_a_class_is_a_number_however_it_is_written(save, rows):
    assert evalsql.multiclass_metrics(save(f"y;p\n{rows}\n"), label="y", prediction="p").value("accuracy") == 1


def test_classes_that_are_spelled_alike_keep_their_spelling(save):
    result = evalsql.class_metrics(save("y,p\n+44,+44\n2.0,2.0\nother,other\n"), label="y", prediction="p")
    assert [row["class_name"] for row in result.rows()] == ["2.0", "+44", "other"]


@pytest.mark.parametrize("kind", ["csv", "json", "parquet"])
@pytest.mark.parametrize("output", [{"prediction": "target"}, {"prediction": "Target"}, {"score": "target"}])
def test_a_solution_and_a_submission_are_not_one_source(tmp_path, kind, output):
    for name, target in [("solution", 1), ("submission", 0)]:
        duckdb.connect().execute(f"copy (select 1 as id, {target} as target) to '{tmp_path}/{name}.{kind}'")
    with pytest.raises(EvalSQLError, match="labels"):
        evalsql.binary_metrics(tmp_path, label="target", **output)


def test_a_file_of_labels_beside_one_of_scores_is_not_one_source(save):
    with pytest.raises(EvalSQLError, match="labels"):
        counts([save("id,label\n1,1\n", "a.csv"), save("id,score\n1,0.9\n", "b.csv")])


def test_a_format_with_a_century_takes_no_year_of_two_digits(save):
    with pytest.raises(EvalSQLError, match="'01/02/24'"):
        months(file(save(times("01/02/24")), date_format="%d/%m/%Y"))
