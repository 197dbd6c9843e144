"""Databricks SQL warehouses, through their own connector."""

from typing import Any

from evalsql.connections.base import Connection
from evalsql.connections.url import URL


class Connector(Connection):
    dialect = "databricks"


def open_url(url: URL) -> Any:
    import databricks.sql

    # The connector has no other name for the port.
    place = url.settings("server_hostname", "_port", "catalog", "schema", user=None, password="access_token")
    return databricks.sql.connect(**place)
