"""Snowflake, through its own connector."""

from typing import Any

from evalsql.connections.base import Connection
from evalsql.connections.url import URL


class Connector(Connection):
    dialect = "snowflake"
    runs_queries_at_once = True

    def execute(self, cursor: Any, sql: str) -> None:
        # Only a query that was started this way has an id to cancel it by while it runs.
        cursor.execute_async(sql)
        cursor.get_results_from_sfqid(cursor.sfqid)

    def cancel(self, cursor: Any) -> None:
        self.con.cursor().abort_query(cursor.sfqid)


def open_url(url: URL) -> Any:
    import snowflake.connector

    return snowflake.connector.connect(**url.settings("account", "port", "database", "schema"))
