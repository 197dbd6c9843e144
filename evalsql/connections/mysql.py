"""MySQL and MariaDB, through PyMySQL."""

from typing import Any

import pymysql
from pymysql.constants import CLIENT
from pymysql.constants.SERVER_STATUS import SERVER_STATUS_IN_TRANS

from evalsql.connections.base import Connection
from evalsql.connections.url import URL


class Connector(Connection):
    def __init__(self, con: Any) -> None:
        super().__init__(con)
        self.dialect = "mariadb" if "MariaDB" in con.get_server_info() else "mysql"

    def cursor(self) -> Any:
        return self.con.cursor(pymysql.cursors.Cursor)

    def is_in_transaction(self) -> bool:
        # The driver does not update the status after a select; a ping does.
        self.con.ping(reconnect=False)
        return bool(self.con.server_status & SERVER_STATUS_IN_TRANS)

    def cancel(self, cursor: Any) -> None:
        # Only a second connection can stop a query.
        account = {name: getattr(self.con, name) for name in ("host", "port", "unix_socket", "user", "password")}
        is_encrypted = self.con.ssl and self.con.server_capabilities & CLIENT.SSL
        with pymysql.connect(**account, ssl=self.con.ctx if is_encrypted else None) as second:
            second.query(f"kill query {self.con.thread_id():d}")

    def message(self, error: Exception) -> str:
        text = str(error.args[-1]) if error.args else ""
        if "evalsql: " in text and " [end]" not in text:
            # The server cuts the value that carries a check's message.
            return f"{text.rpartition(chr(39))[0].rstrip('. ')}... [end]"
        return text or "The connection is closed."


def open_url(url: URL) -> Any:
    # The driver would encode the password as Latin-1. Periods need a session in UTC.
    defaults = {"password": (url.password or "").encode(), "init_command": "set time_zone = '+00:00'"}
    return pymysql.connect(**defaults | url.settings("host", "port", "database", password=None))
