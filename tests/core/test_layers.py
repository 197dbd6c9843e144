"""Lower folders of sql/ never call higher ones, and no macro is left without a caller."""

import re

from evalsql.macros import SQL_FOLDER
from tests.workspace import ROOT

LAYERS = ["core", "engines", "metrics", "rows", "scores", "tasks", "reports", "inline", "tests"]
TEXTS = {path.relative_to(SQL_FOLDER): path.read_text() for path in SQL_FOLDER.rglob("*.sql")}
HOMES = {name: path for path, text in TEXTS.items() for name in re.findall(r"\{%-? macro (\w+)\(", text)}


def test_a_macro_calls_only_its_own_folder_and_lower_ones():
    upward = [
        f"{path} calls {name}"
        for path, text in TEXTS.items()
        for name in re.findall(r"evalsql\.(\w+)", text)
        if LAYERS.index(HOMES[name].parts[0]) > LAYERS.index(path.parts[0])
    ]
    assert upward == []


def test_every_macro_has_a_caller():
    python = "".join(path.read_text() for folder in ["evalsql", "scripts"] for path in (ROOT / folder).rglob("*.py"))
    called = set(re.findall(r"evalsql\.(\w+)", "".join(TEXTS.values()))) | set(re.findall(r"\.(\w+)\(", python))
    found_by_name = re.compile(r"\w+__engine|\w+_catalogue|test_\w+|metric|expr|query")
    internal = {
        name for name, path in HOMES.items() if path.parts[0] != "reports" and not found_by_name.fullmatch(name)
    }
    assert internal - called == set()
