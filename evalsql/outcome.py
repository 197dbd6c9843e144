"""What a report found, which is all that printing, plots and gates need of a result."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from evalsql.rows import Rows, key_columns
from evalsql.signatures import public


@dataclass(frozen=True, eq=False, repr=False)
class Outcome:
    report: str
    arguments: Mapping[str, object]
    sql: str
    table: Rows

    @property
    def columns(self) -> tuple[str, ...]:
        return self.table.columns

    @property
    def key_columns(self) -> tuple[str, ...]:
        """The columns that tell one row from another."""
        return key_columns(self.columns)

    def __len__(self) -> int:
        return len(self.table)

    @public
    def rows(self, limit: int | None = None) -> list[dict[str, Any]]:
        """Each row as a dict. An undefined metric is None."""
        return [dict(zip(self.table.columns, row, strict=True)) for row in self.table.tuples(limit)]
