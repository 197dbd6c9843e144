"""Call the macros in sql/ with plain jinja2, supplying the few names that dbt would."""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NoReturn

import jinja2

from evalsql.errors import EvalSQLError

# A link to the repository's sql/ in a checkout, and a copy of it in a wheel.
SQL_FOLDER = Path(__file__).parent / "sql"


class _Returned(Exception):
    """Carries the value of dbt's `return()` out of a macro."""


def _return(value: object) -> NoReturn:
    raise _Returned(value)


def _refuse(message: str) -> NoReturn:
    raise EvalSQLError(message.removeprefix("evalsql: "))


@cache
def _macro_files() -> dict[str, str]:
    return {
        name: path.relative_to(SQL_FOLDER).as_posix()
        for path in SQL_FOLDER.rglob("*.sql")
        for name in re.findall(r"\{%-? macro (\w+)\(", path.read_text(encoding="utf-8"))
    }


class Macros:
    """The `evalsql` namespace for one dialect. A file is compiled when one of its macros is first called."""

    def __init__(self, dialect: str) -> None:
        self._dialect = dialect
        self._environment = jinja2.Environment(
            loader=jinja2.FileSystemLoader(SQL_FOLDER),
            bytecode_cache=jinja2.FileSystemBytecodeCache(),
            extensions=["jinja2.ext.do"],
        )
        self._environment.globals.update(
            {
                "evalsql": self,
                "return": _return,
                "adapter": SimpleNamespace(dispatch=self._dispatch),
                "exceptions": SimpleNamespace(raise_compiler_error=_refuse),
                "modules": SimpleNamespace(re=re),
                "target": SimpleNamespace(type=dialect),
            }
        )

    def _dispatch(self, name: str, package: str) -> Callable[..., Any]:
        own = f"{self._dialect}__{name}"
        return self.__getattr__(own if own in _macro_files() else f"default__{name}")

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name not in _macro_files():
            raise AttributeError(name)
        macro = getattr(self._environment.get_template(_macro_files()[name]).module, name)

        def call(*args: object, **kwargs: object) -> Any:
            try:
                return macro(*args, **kwargs)
            except _Returned as returned:
                return returned.args[0]

        setattr(self, name, call)
        return call


@cache
def macros(dialect: str = "duckdb") -> Macros:
    return Macros(dialect)
