"""Redshift, through Amazon's connector."""

import re
from contextlib import closing
from typing import Any

from evalsql.connections.base import Connection
from evalsql.connections.url import URL


class Connector(Connection):
    dialect = "redshift"

    def is_in_transaction(self) -> bool:
        return bool(self.con.in_transaction)

    def execute(self, cursor: Any, sql: str) -> None:
        if self.open_another:
            self._process = cursor.execute("select pg_backend_pid()").fetchone()[0]
        cursor.execute(sql)

    def cancel(self, cursor: Any) -> None:
        # The connector has no call for this, so it takes a second connection.
        if self.open_another:
            with closing(self.open_another()) as second:
                second.cursor().execute(f"select pg_cancel_backend({self._process:d})")

    def message(self, error: Exception) -> str:
        fields = error.args[0] if error.args else None
        return with_context(fields.get("M", ""), fields.get("D")) if isinstance(fields, dict) else str(error)


def with_context(message: str, detail: str | None) -> str:
    """A failed cast says only `Invalid digit`. The text, and so a check's message, is the detail's context."""
    context = re.search(r"^\s*context: *(.*?)\s*(?:^\s*query:|\Z)", detail or "", re.MULTILINE | re.DOTALL)
    if context and context[1].startswith("evalsql: "):
        return context[1] if " [end]" in context[1] else f"{context[1]}... [end]"
    return f"{message.strip()} {context[1] if context else detail or ''}"


def open_url(url: URL) -> Any:
    import redshift_connector

    return redshift_connector.connect(**url.settings("host", "port", "database"))
