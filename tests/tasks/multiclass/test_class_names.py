"""Which values are one class, and which are two."""

import pytest

from tests.tasks.multiclass.class_samples import PAIR, cells, run

pytestmark = pytest.mark.engines("duckdb", "sqlite")
ODD = {
    "quotes": ["it's", '"', "\\", "'); --", "a\nb", "/* c */"],
    "templates": ["{{ x }}", "{% y %}", "{}", "{0}", "%s", "$1", "?", ":name"],
    "near twins": ["a", "A", "a ", " a", " ", "á", "猫", "🙂"],
    "words of SQL and of the query": ["null", "NaN", "None", "select", "n", "tp", "score_1", "class_name"],
    "codes": ["250", "250.0", "250.00", "0250", "2.5e2", "-0", "0"],
    "long numbers": ["9007199254740992", "9007199254740993"],
    "large integers": [9007199254740992, 9007199254740993, -1],
    "halves": [0.5, 1.5, -2.5],
}


@pytest.mark.parametrize("kind", ODD)
def test_odd_names_are_classes_of_their_own(engine, kind):
    """The first class is right once, the second twice, and so on. Each is also taken once for the one before it."""
    names = ODD[kind]
    pairs = [(name, name) for place, name in enumerate(names) for _ in range(place + 1)]
    pairs += [(name, names[place - 1]) for place, name in enumerate(names)]
    columns = {"y": [y for y, _ in pairs], "p": [p for _, p in pairs]}
    columns |= {f"s{place}": [float(p == name) for _, p in pairs] for place, name in enumerate(names)}
    table, scores = engine.table(columns), {name: f"s{place}" for place, name in enumerate(names)}

    matrix = {(str(y), str(p)): pairs.count((y, p)) for y in names for p in names}
    assert cells(engine.report("confusion_matrix", table, **PAIR).rows()) == matrix
    assert cells(engine.report("confusion_matrix", table, **PAIR, classes=names).rows()) == matrix
    rows = engine.report("class_metrics", table, label="y", scores=scores, metrics=["tp", "brier"]).rows()
    assert {row["class_name"]: (row["tp"], row["brier"]) for row in rows} == {
        str(name): (place + 1, pytest.approx(2 / len(pairs))) for place, name in enumerate(names)
    }
    purity = engine.report("clustering_metrics", table, label="y", cluster="p", metrics="purity").value("purity")
    assert purity == pytest.approx(1 - len(names) / len(pairs))


@pytest.mark.parametrize("is_listed", [False, True], ids=["found", "listed"])
@pytest.mark.parametrize(
    ("labels", "predictions"),
    [
        ([0, 1, 10], [0.0, 1.0, 10.0]),
        ([0, 1, 10], ["0", "1.0", "10"]),
        ([0.5, 1.0, 2.5], ["0.50", "1", "2.5"]),
        ([0, 1], [False, True]),
        ([False, True], ["FALSE", "true"]),
        ([0.0, 1.0], [-0.0, 1.0]),
    ],
    ids=str,
)
def test_a_class_is_the_same_in_another_type(engine, labels, predictions, is_listed):
    columns = {"y": labels, "p": predictions}
    rows = run(engine, "class_metrics", columns, **PAIR, classes=labels if is_listed else None, metrics="f1")
    assert [row["f1"] for row in rows] == [1] * len(labels)


def test_a_nan_is_no_class(engine):
    rows = run(engine, "confusion_matrix", {"y": [1.0, float("nan"), 1.0], "p": [1.0, 1.0, float("nan")]}, **PAIR)
    assert rows == [{"actual": "1", "predicted": "1", "n": 1, "n_missing": 2}]


@pytest.mark.parametrize("name", ["side", "class_id", "mass", "score_1", "label", "select", "two words"])
def test_a_key_may_have_the_name_of_a_column_inside_the_query(engine, name):
    columns = {name: ["u", "u", "v"], "y": list("aba"), "a": [0.9, 0.8, 0.7], "b": [0.1, 0.2, 0.3]}
    rows = run(engine, "multiclass_metrics", columns, label="y", scores={"a": "a", "b": "b"}, by=name)
    assert [(row[name], row["accuracy"], row["roc_auc_macro"]) for row in rows] == [("u", 0.5, 1), ("v", 1, None)]


@pytest.mark.parametrize(
    ("labels", "predictions", "classes", "accuracy"),
    [
        (["cat", "dog"], ["0", "1"], ["cat", "dog", "0", "1"], 0),
        (["[0, 9]", "[10, 19]"], ["[0, 9]"] * 2, ["[0, 9]", "[10, 19]"], 0.5),
        (["250.0", "250.0"], ["250.0", "250.00"], ["250.0", "250.00"], 0.5),
        (["1", "2"], ["+1", "2.0"], [1, 2], 1),
        (["01", "02", "10"], [2, 1, 10], ["01", "02", "10"], 1 / 3),
        (["[18-25]", "[26-35]"], ["[18-25]", "[18-25]"], None, 0.5),
        (["[MASK]", "word", "(A)"], ["[MASK]", "[PAD]", "(A)"], None, 2 / 3),
    ],
    ids=str,
)
def test_listed_classes_settle_a_doubt(engine, labels, predictions, classes, accuracy):
    (row,) = run(engine, "multiclass_metrics", {"y": labels, "p": predictions}, **PAIR, classes=classes)
    assert row["accuracy"] == accuracy
