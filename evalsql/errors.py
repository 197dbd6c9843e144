"""The exceptions that evalsql raises, and what their messages share."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches
from importlib import import_module
from typing import Any


class EvalSQLError(Exception):
    """Something was wrong with the arguments, the data or the connection; the message says what to change."""


class CheckFailed(EvalSQLError):
    """A gate did not hold; the message lists the groups and their values."""


def did_you_mean(name: str, known: Iterable[str], shown: Callable[[str], str] = repr) -> str:
    """A sentence to append, or nothing where no known name is near."""
    folded = {each.lower(): each for each in known}
    nearest = [shown(folded[close]) for close in get_close_matches(name.lower(), folded)]
    return f" Did you mean {' or '.join(nearest)}?" if nearest else ""


def import_extra(module: str, extra: str) -> Any:
    try:
        return import_module(module)
    except ImportError as error:
        raise EvalSQLError(f"This needs {module}. Install it with: pip install 'evalsql[{extra}]'") from error
