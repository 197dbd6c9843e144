"""dbt 2 has a Jinja of its own. `make test-dbt2` installs it, and holds what it renders against Python's SQL."""

import json
import os
import re
import subprocess

import pytest
import yaml

import evalsql
from evalsql.macros import macros
from tests.dbt.example import macro_call
from tests.engines.calls import Table, all_calls
from tests.workspace import ROOT

pytestmark = pytest.mark.dbt2

# Parsing connects to none of them.
OUTPUTS = {
    "duckdb": {"path": "unused.duckdb"},
    "redshift": {"host": "127.0.0.1", "port": 1, "user": "u", "password": "p", "dbname": "d", "schema": "s"},
    "snowflake": {"account": "a", "user": "u", "password": "p", "database": "d", "schema": "s", "warehouse": "w"},
}
INLINE = [("recall", {"label": "y", "prediction": "p", "positive": "yes"}), ("log_loss", {"label": "y", "score": "s"})]


def rendered_by_dbt(folder, dialect, calls):
    """{model: SQL}. Each model keeps its SQL in its own `meta`, which parsing writes to the manifest."""
    project = {"name": "calls", "profile": "calls"}
    profiles = {"calls": {"target": dialect, "outputs": {dialect: {"type": dialect, **OUTPUTS[dialect]}}}}
    (folder / "dbt_project.yml").write_text(yaml.safe_dump(project))
    (folder / "profiles.yml").write_text(yaml.safe_dump(profiles))
    (folder / "packages.yml").write_text(yaml.safe_dump({"packages": [{"local": "package"}]}))
    (folder / "package").mkdir()
    for name in ("sql", "dbt_project.yml"):
        (folder / "package" / name).symlink_to(ROOT / name)
    (folder / "models").mkdir()
    for name, call in calls.items():
        model = f"{{% set sql %}}{call}{{% endset %}}{{{{ config(meta={{'sql': sql}}) }}}}"
        (folder / "models" / f"{name}.sql").write_text(model + "select 1", encoding="utf-8")
    command = [os.environ["DBT_2"], "parse", "--no-send-anonymous-usage-stats", "--no-version-check"]
    parsed = subprocess.run([*command, "--profiles-dir", "."], cwd=folder, capture_output=True, text=True)
    assert parsed.returncode == 0, "\n".join(re.findall(r"^\[error.*\n.*", parsed.stdout + parsed.stderr, re.M)[:5])
    nodes = json.loads((folder / "target" / "manifest.json").read_text(encoding="utf-8"))["nodes"].values()
    return {node["name"]: node["config"]["meta"]["sql"] for node in nodes}


@pytest.mark.parametrize("dialect", OUTPUTS)
def test_every_call_renders_as_in_python(tmp_path, dialect):
    calls, expected = {}, {}
    for number, call in enumerate(all_calls()):
        arguments = {name: "second" if isinstance(value, Table) else value for name, value in call.arguments.items()}
        try:
            expected[f"call_{number}"] = evalsql.render(call.report, "predictions", dialect=dialect, **arguments)
        except evalsql.EvalSQLError:
            assert call.error or dialect in call.skip
            continue
        calls[f"call_{number}"] = macro_call(call.report, "'predictions'", arguments)
    for name, arguments in INLINE:
        calls[name], expected[name] = (
            macro_call("metric", repr(name), arguments),
            macros(dialect).metric(name, **arguments),
        )

    found = rendered_by_dbt(tmp_path, dialect, calls)
    for name, sql in expected.items():
        assert found[name] == sql, calls[name]
