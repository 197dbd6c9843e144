"""Neither the engine's collation nor our own aliases change what a column holds."""

import duckdb
import pytest

import evalsql


@pytest.mark.parametrize(
    "setup",
    [
        "set default_collation = 'nocase'; create table t (y text, p text)",
        "create table t (y text collate nocase, p text collate nocase)",
    ],
)
def test_a_collation_merges_no_classes_or_keys(setup):
    con = duckdb.connect().execute(f"{setup}; insert into t values ('a', 'a'), ('A', 'a')")
    pair = {"label": "y", "prediction": "p", "con": con}
    assert evalsql.multiclass_metrics("t", **pair).value("accuracy") == 0.5
    assert evalsql.binary_metrics("t", **pair, positive="a").value("accuracy") == 0.5
    assert len(evalsql.confusion_matrix("t", **pair)) == 4
    assert len(evalsql.binary_metrics("t", **pair, positive="a", by="y")) == 2


@pytest.mark.parametrize("alias", ["label", "mass", "copies", "key_1"])
def test_a_column_that_the_table_lacks_is_not_taken_from_our_aliases(engine, alias):
    table = engine.table({"y": [1, 0], "g": [1, 1]})
    sql = evalsql.render("binary_metrics", table, dialect=engine.name, label="y", prediction=alias, by="g")
    with pytest.raises(evalsql.EvalSQLError, match=f"(?i){alias}"):
        engine.query(sql)
