"""The SQL that reads files: the macros of reading.sql, and the calls of DuckDB's readers."""

import glob
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import jinja2

from evalsql.embedded import literal, quoted


@cache
def reading() -> Any:
    loader, compiled = jinja2.PackageLoader(__package__, "."), jinja2.FileSystemBytecodeCache()
    environment = jinja2.Environment(loader=loader, bytecode_cache=compiled, trim_blocks=True)
    environment.filters.update(
        literal=literal, quoted=quoted, constant=_constant, listed=lambda items: _constant(items)[1:-1]
    )
    return environment.get_template("reading.sql").module


def reader_call(function: str, paths: Sequence[str], **settings: object) -> str:
    # DuckDB takes every path for a glob, and 1.5 knows .gz only in lower case.
    globs = [glob.escape(path) for path in paths]
    settings["compression"] = "gzip" if paths[0].lower().endswith(".gz") else None
    named = [f"{name} = {_constant(value)}" for name, value in settings.items() if value is not None]
    return f"{function}({', '.join([_constant(globs if globs[1:] else globs[0]), *named])})"


def _constant(value: object) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{literal(name)}: {_constant(item)}" for name, item in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_constant, value))}]"
    return "chr(10)" if value == "\n" else literal(value) if isinstance(value, str) else str(value).lower()
