"""Lower modules never import higher ones, at the top of a file or inside a function."""

import ast
from graphlib import TopologicalSorter

from tests.workspace import ROOT

# From the lowest up. Each imports only itself and those before it.
LAYERS = """
    errors signatures arguments plain macros interrupt progress embedded arrays rows outcome connections sources
    output plots gates result running reports install page __init__ cli __main__
""".split()  # noqa: SIM905
FILES = {".".join(path.relative_to(ROOT).with_suffix("").parts): path for path in ROOT.glob("evalsql/**/*.py")}


def module_of(name):
    return next((module for module in (name, f"{name}.__init__") if module in FILES), None)


def imports_of(module):
    found = set()
    for node in ast.walk(ast.parse(FILES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            found |= {module_of(alias.name) for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{module} has a relative import"
            found |= {module_of(f"{node.module}.{alias.name}") or module_of(node.module) for alias in node.names}
    return found - {None}


def layer_of(module):
    return LAYERS.index(module.split(".")[1])


def test_no_circle_of_imports():
    order = TopologicalSorter({module: imports_of(module) for module in FILES}).static_order()
    assert set(order) == set(FILES)


def test_no_module_imports_a_higher_one():
    assert [(one, other) for one in FILES for other in imports_of(one) if layer_of(other) > layer_of(one)] == []
