"""A workbook's sheet as a CSV file, so that both are read by the same rules."""

import csv
import io
from typing import Any

from evalsql.errors import EvalSQLError, import_extra
from evalsql.sources.files import File, option


def sheet_as_csv(source: File, path: str, wanted: set[str]) -> bytes:
    calamine = import_extra("python_calamine", "xlsx")
    try:
        with calamine.CalamineWorkbook.from_path(path) as book:
            sheets = _candidates(source, book, wanted)
    except calamine.CalamineError as error:
        raise EvalSQLError(f"Cannot read {source.name} as a workbook: {error}") from error
    if len(sheets) > 1:
        raise EvalSQLError(
            f"{source.name} has several sheets: {', '.join(map(repr, sheets))}. "
            f"Choose one with {option('sheet', next(iter(sheets)))}."
        )
    text = io.StringIO()
    for rows in sheets.values():
        csv.writer(text).writerows([_cell_text(cell, source.decimal or ".") for cell in row] for row in rows)
    return text.getvalue().encode()


def _candidates(source: File, book: Any, wanted: set[str]) -> dict[str, list[list[object]]]:
    """The chosen sheet, or else those that could be meant."""
    names = book.sheet_names
    if source.sheet is not None:
        numbered = {str(number): name for number, name in enumerate(names, 1)}
        name = source.sheet if source.sheet in names else numbered.get(str(source.sheet))
        if name is None:
            raise EvalSQLError(f"{source.name} has no sheet {source.sheet!r}. It has: {', '.join(map(repr, names))}.")
        names = [name]
    sheets = {name: _rows(book.get_sheet_by_name(name, load_merged_cells=True)) for name in names}
    fitting = {
        name: rows
        for name, rows in sheets.items()
        if any(wanted <= {str(cell).strip().lower() for cell in row} for row in rows)
    }
    return fitting or {name: rows for name, rows in sheets.items() if rows}


def _rows(sheet: Any) -> list[list[object]]:
    rows: list[list[object]] = sheet.to_python(skip_empty_area=False)
    # A cell merged down several rows shows its value in all of them, but only the first has it.
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1]:
            if left < len(row) and any(cell != "" for cell in row):
                row[left] = rows[top][left]
    return rows


def _cell_text(value: object, decimal: str) -> str:
    # A workbook keeps every number as a float.
    return str(value).removesuffix(".0").replace(".", decimal) if isinstance(value, float) else str(value)
