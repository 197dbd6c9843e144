"""A reader's complaint in the user's terms. DuckDB's own advice is to ignore the rows that it cannot read."""

import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from evalsql.connections.duckdb import ROLL_BACK
from evalsql.errors import EvalSQLError
from evalsql.sources.files import File, option

IF_ENCODED = f"Save all of it as UTF-8, or name its encoding with {option('encoding', 'windows-1252')}."
IF_UNQUOTED = f"If its quotes are only text, use {option('quote', '')}."
_ADVICE = re.compile(r"\s*(?:Possible (?:fixes|solution)|The search space|LINE \d|Try |This can happen)", re.IGNORECASE)


@contextmanager
def explained(source: File) -> Iterator[None]:
    try:
        yield
    except UnicodeError as error:
        raise EvalSQLError(f"Cannot read {source.name} as text: {error}. {IF_ENCODED}") from error
    except (OSError, EOFError, zlib.error) as error:
        raise EvalSQLError(f"Cannot read {source.name}: {error}") from error
    except EvalSQLError as error:
        if not isinstance(error.__cause__, duckdb.Error):
            raise
        raise EvalSQLError(_reworded(str(error.__cause__), source) + rollback_advice(error)) from error.__cause__


def rollback_advice(error: EvalSQLError) -> str:
    return ROLL_BACK if str(error).endswith(ROLL_BACK) else ""


def _reworded(message: str, source: File) -> str:
    path = re.search(r"^\s*file = (.*)$", message, re.MULTILINE)
    name = path[1] if path and "evalsql-" not in path[1] else source.name
    cause = _ADVICE.split(message.split("Error: ", 1)[-1])[0]
    # After an open quote, the "line" is the rest of the file.
    cause = re.sub(r"Original Line: (.{0,200}).*(?:\n.*)*?\n+(?=Expected|Value with|Invalid|Maximum)", r"\1\n", cause)
    if re.search("unicode|utf-8", cause, re.IGNORECASE):
        return f"Cannot read {name}: it is not UTF-8. {IF_ENCODED}"
    if "state machine" in cause:
        return f"Cannot read {name}: a line end or a quote is out of place. Save it again as CSV. {IF_UNQUOTED}"
    if "unterminated quote" in cause:
        return f"Cannot read {name}: {cause.strip()}\nMend that line. {IF_UNQUOTED}"
    mend = f"\nMend that line, or if the fields are split wrongly, use {option('delimiter', ';')}."
    return f"Cannot read {name}: {cause.strip()}{mend if 'CSV Error' in cause else ''}"
