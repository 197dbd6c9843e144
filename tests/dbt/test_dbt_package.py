"""What dbt does with the package before any query runs. test_dbt_example.py builds the example."""

import re

import pytest
import yaml

from evalsql.reports import REPORTS
from evalsql.signatures import arguments_of
from tests.dbt.example import Example
from tests.workspace import ROOT, git_url


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    """The example project, with the package installed from a git URL."""
    example = Example(tmp_path_factory.mktemp("dbt"))
    package = {"git": git_url(tmp_path_factory.mktemp("repository")), "revision": "main", "warn-unpinned": False}
    (example.folder / "packages.yml").write_text(yaml.safe_dump({"packages": [package]}))
    example.run("deps")
    return example


def test_the_package_installs_from_git_and_brings_only_macros(example):
    assert not (example.folder / "dbt_packages" / "evalsql").is_symlink()
    manifest = example.run("parse").result
    assert "macro.evalsql.binary_metrics" in manifest.macros
    assert {node.package_name for node in manifest.nodes.values()} == {"evalsql_example"}


def test_dbt_docs_have_each_argument_of_each_report(example):
    """The example sets `validate_macro_args`, and a warning would fail the command."""
    macros = example.run("parse").result.macros
    for name, report in REPORTS.items():
        macro = macros[f"macro.evalsql.{name}"]
        assert macro.arguments[0].description
        assert all(f"`{argument.name}`" in macro.description for argument in arguments_of(report))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("label='actual', predictoin='predicted'", 'unknown option "predictoin". Did you mean prediction'),
        ("label='actual', prediction='predicted', metrics='recal'", 'unknown metric "recal". Did you mean recall'),
        ("label=actual, prediction='predicted'", "label is an undefined variable; put quotes around a name"),
    ],
)
def test_a_bad_argument_fails_with_its_message(example, arguments, message):
    with example.with_files({"models/bad.sql": f"{{{{ evalsql.binary_metrics(ref('spam'), {arguments}) }}}}"}):
        outcome = example.attempt("compile", "--select", "bad")
    assert not outcome.success
    assert f"evalsql: {message}" in str(outcome.exception)


def test_the_example_calls_every_report():
    models = "".join(path.read_text() for path in (ROOT / "examples" / "dbt" / "models").rglob("*.sql"))
    assert set(REPORTS) <= set(re.findall(r"evalsql\.(\w+)\(", models))
