"""A result as plain text that fits the terminal. Tables wrap into blocks, so no value is ever cut."""

import shutil
from collections.abc import Sequence

from evalsql.outcome import Outcome
from evalsql.output.cells import wrapped
from evalsql.output.layout import Table, laid_out

SCREEN_ROWS = 40
_GAP = "  "


def as_text(result: Outcome, limit: int | None = SCREEN_ROWS, mend: str = "rows() and df() have them all") -> str:
    width = shutil.get_terminal_size().columns
    tables, remarks, is_grid = laid_out(result, limit, mend)
    turned = None if is_grid else _turned(tables[0], width)
    parts = [turned] if turned else [table_text(table, width) for table in tables]
    parts.append("\n".join(wrapped(remark, width) for remark in remarks))
    return "\n\n".join(filter(None, parts))


def table_text(table: Table, width: int) -> str:
    """The table in as many blocks of columns as the width needs, each repeating the columns that name the row."""
    lines = [table.header, *table.body]
    widths = _column_widths(lines)
    labels = list(range(table.labels))
    blocks = [labels.copy()]
    for column in range(table.labels, len(widths)):
        if blocks[-1] != labels and _line_width([widths[i] for i in (*blocks[-1], column)]) > width:
            blocks.append(labels.copy())
        blocks[-1].append(column)
    text = "\n\n".join(_aligned([[line[i] for i in block] for line in lines], table.labels, 1) for block in blocks)
    return f"{table.title}\n{text}" if table.title else text


def _turned(table: Table, width: int) -> str | None:
    """A metric a line and a group a column, where the table is too wide as it is and fits that way."""
    lines = [table.header, *table.body]
    turned = [list(column) for column in zip(*lines, strict=True)]
    too_wide = _line_width(_column_widths(lines)) > width
    fits = _line_width(_column_widths(turned)) <= width
    return _aligned(turned, 1, table.labels) if len(table.body) == 1 or (table.body and too_wide and fits) else None


def _aligned(lines: Sequence[Sequence[str]], labels: int, headings: int) -> str:
    widths = _column_widths(lines)
    ruled = [*lines[:headings], ["-" * width for width in widths], *lines[headings:]] if headings else lines

    def padded(column: int, text: str) -> str:
        space = " " * (widths[column] - _text_width(text))
        return text + space if column < labels else space + text

    return "\n".join(_GAP.join(padded(*cell) for cell in enumerate(line)).rstrip() for line in ruled)


def _column_widths(lines: Sequence[Sequence[str]]) -> list[int]:
    return [max(map(_text_width, column)) for column in zip(*lines, strict=True)]


def _line_width(widths: Sequence[int]) -> int:
    return sum(widths) + len(_GAP) * (len(widths) - 1)


def _text_width(text: str) -> int:
    if text.isascii():
        return len(text)
    # Importing wcwidth takes longer than a small report does.
    from wcwidth import wcswidth

    return int(wcswidth(text))
