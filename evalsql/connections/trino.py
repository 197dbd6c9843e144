"""Trino, through its own DB-API client."""

from typing import Any

import trino.auth
import trino.dbapi

from evalsql.connections.base import Connection
from evalsql.connections.url import URL


class Connector(Connection):
    dialect = "trino"
    runs_queries_at_once = True

    def cursor(self) -> Any:
        return self.con.cursor(legacy_primitive_types=False)

    def is_in_transaction(self) -> bool:
        return self.con.transaction is not None


def open_url(url: URL) -> Any:
    login: dict[str, Any] = {
        "auth": trino.auth.BasicAuthentication(url.user or "", url.password or ""),
        "http_scheme": "https",
    }
    settings = url.settings("host", "port", "catalog", "schema", password=None)
    return trino.dbapi.Connection(**(login if url.password else {}) | settings)
