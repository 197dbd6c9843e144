"""Arguments as dbt could have given them, which is all that the macros know: lists, dicts, text, numbers, booleans."""

import reprlib
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from enum import Enum
from numbers import Number
from typing import Any

from evalsql.arguments import Expr
from evalsql.errors import EvalSQLError


def plain(name: str, value: Any) -> Any:
    """The value of the argument `name`, from NumPy's, pandas' or Python's other types."""
    if isinstance(value, Enum):
        return plain(name, value.value)
    if hasattr(value, "tolist"):
        value = value.tolist()
    if value is None or isinstance(value, str | int | float | Expr):
        return value
    if isinstance(value, Number) and not isinstance(value, complex):
        number = float(value)  # type: ignore[arg-type]
        return int(value) if number.is_integer() else number  # type: ignore[call-overload]
    if isinstance(value, date):
        return str(value)
    if isinstance(value, Mapping):
        return {plain(name, key): plain(name, item) for key, item in value.items()}
    # A set has no order, and the order of models, classes and keys matters.
    if isinstance(value, Iterable) and not isinstance(value, set | frozenset | bytes | bytearray):
        return [plain(name, item) for item in value]
    raise EvalSQLError(f"{name} cannot be {reprlib.repr(value)}. Pass text, a number, a list or evalsql.expr(...).")


def leaves(value: object) -> Iterator[object]:
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from leaves(item)
    elif value is not None:
        yield value
