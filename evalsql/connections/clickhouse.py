"""ClickHouse, through a chDB session."""

import json
import re
from collections.abc import Callable
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from evalsql.connections.base import Connection, fetched
from evalsql.interrupt import cancel_on_interrupt
from evalsql.rows import Rows

# JSON holds these as text or, depending on the session's settings, as numbers.
_READERS: dict[str, Callable[[Any], object]] = {
    "Int": int,
    "UInt": int,
    "Float": float,
    "Decimal": Decimal,
    "Date": date.fromisoformat,
    "DateTime": datetime.fromisoformat,
}
_TYPE_FAMILY = re.compile(r"(?:LowCardinality\(|Nullable\()*([A-Za-z]+)")
# After the message, ClickHouse repeats the query.
_QUERY_ECHO = re.compile(r"[.:]? (?:[Ii]n scope|while executing|While processing) .*", re.DOTALL)


class Connector(Connection):
    dialect = "clickhouse"

    def select(self, sql: str) -> Rows:
        with cancel_on_interrupt(self.con.interrupt):
            answer = json.loads(self.con.query(sql, "JSONCompact").bytes(), parse_float=Decimal)
        readers = [_READERS.get(_TYPE_FAMILY.findall(column["type"])[0]) for column in answer["meta"]]
        rows = (
            [read(value) if read and value is not None else value for read, value in zip(readers, row, strict=True)]
            for row in answer["data"]
        )
        return fetched((column["name"] for column in answer["meta"]), rows)

    def message(self, error: Exception) -> str:
        message = _QUERY_ECHO.sub("", str(error))
        # A check fails as text that is not a number, which ClickHouse quotes as a literal.
        return re.sub(r"\\(['\\])", r"\1", message) if "Cannot parse string" in message else message
