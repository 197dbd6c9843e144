"""The metrics as DuckDB macros, for the user's own queries."""

import duckdb

from evalsql.connections.base import turn_on
from evalsql.connections.duckdb import Connector
from evalsql.errors import EvalSQLError
from evalsql.macros import macros
from evalsql.signatures import public


@public
def install(con: duckdb.DuckDBPyConnection, *, persistent: bool = False) -> None:
    """Define aggregates such as `evalsql_recall(label, prediction)` on a DuckDB connection.

    They last as long as the connection. With `persistent` they are stored in the database, where views can use them.
    """
    if not isinstance(con, duckdb.DuckDBPyConnection):
        raise EvalSQLError(
            f"install() takes a DuckDB connection, not a {type(con).__name__}. "
            "On other engines, use a report, or evalsql.metric(...) in dbt."
        )
    with turn_on(con):
        Connector(con).fetch(definitions(persistent=persistent))


def definitions(*, persistent: bool = False) -> str:
    """The statements that define the macros."""
    return str(macros("duckdb").duckdb_macros(persistent))
