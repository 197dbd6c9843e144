"""The type that each of a file's columns gets, by its role. It stays text unless nothing would be lost."""

from collections.abc import Callable, Collection, Sequence

from evalsql.errors import EvalSQLError
from evalsql.sources.files import option
from evalsql.sources.text_columns import DOUBTFUL, NUMBERS, Column, survey
from evalsql.sources.text_times import as_time, is_time

_EXACT = {"integer": "bigint", "boolean": "boolean"}
_READ_AS_DOUBLE = {*NUMBERS, "code"}


def typed_values(columns: Sequence[Column], delimiters: Collection[str | None], *, two_classes: bool) -> list[str]:
    """The SQL for each column's values, from its text."""
    texts = [column for column in columns if not column.is_nested]
    survey(texts, is_json=None in delimiters)
    mark = _decimal_mark(texts, delimiters)
    classes = [column for column in texts if "class" in column.roles]
    class_type = _class_type(classes, mark)

    def typed(column: Column) -> str:
        if column.is_nested:
            return column.text
        if is_time(column):
            return as_time(column)
        if "class" in column.roles and "number" not in column.roles:
            if class_type is None:
                return _class_text(column, classes, two_classes=two_classes)
            is_exact = class_type == "boolean" or column.kinds <= {"integer"}
            return column.cast(class_type) if is_exact else f"{_number(column, mark)}::{class_type}"
        if "key" in column.roles:
            return _key(column, mark)
        return _measure(column, mark) if "number" in column.roles else _operand(column, mark)

    return [typed(column) for column in columns]


def stored_value(column: Column, value: str) -> str:
    """The same value, by way of the number that was parsed while the file was loaded."""
    if not column.is_measure or column.kinds == {"boolean"}:
        return value
    if not column.has_unparsed:
        return column.number
    return f"coalesce({column.number}{'' if column.kinds <= _READ_AS_DOUBLE else '::varchar'}, {value})"


def why_text(column: Column) -> str | None:
    """What keeps a column from being the number that the user's SQL may have taken it for."""
    others = [f"it holds {column.shapes[kind]!r}" for kind in sorted(column.kinds - NUMBERS)]
    reason = others[0] if others else column.kept_as_text
    if reason and "expression" in column.roles and column.kinds & _READ_AS_DOUBLE:
        return f"{column.title} is text, as {reason}. Mend that, or write try_cast(... as double) in the SQL."
    return None


def _decimal_mark(columns: Sequence[Column], delimiters: Collection[str | None]) -> str | None:
    """What a value such as 1,234 or 1.234 is read by: the mark that the file's other numbers have."""
    numeric = [each for each in columns if "number" in each.roles or (each.roles != {"key"} and each.kinds <= NUMBERS)]
    seen = {shape for column in numeric for shape in column.shapes}
    marks = {mark for shape, mark in (("point", "."), ("whole", "."), ("comma", ",")) if shape in seen}
    # A workbook's or JSON's own numbers have points. Semicolons part the fields where the comma is taken for decimals.
    if "point or thousands" in seen and {",", None}.intersection(delimiters):
        marks.add(".")
    if not marks and "comma or thousands" not in seen and ";" not in delimiters:
        marks.add(".")
    return next((column.source.decimal for column in columns), None) or (marks.pop() if len(marks) == 1 else None)


def _number(column: Column, mark: str | None) -> str:
    """The column as a double. A value that can be read only one way is read that way, and `mark` settles the rest."""
    text, doubts = column.text, sorted(column.kinds & DOUBTFUL)
    if doubts and mark is None:
        raise EvalSQLError(
            f"{column.title} holds {column.shapes[doubts[0]]!r}, whose mark could start the decimals or part the "
            f"thousands. Give the decimal mark, '.' or ',', with {option('decimal', ',')}."
        )
    if (doubts and mark == ",") or column.has_comma:
        by_point, by_comma = f"replace({text}, ',', '')", f"replace(replace({text}, '.', ''), ',', '.')"
        if_doubtful = f"when {column.matches(*doubts)} then {by_comma if mark == ',' else by_point} " if doubts else ""
        if_sure = f"when {column.matches('comma')} then {by_comma} when {column.matches('point')} then {by_point}"
        text = f"case {if_doubtful}{if_sure} else {text} end"
    return f"try_cast({text} as double)"


def _measure(column: Column, mark: str | None) -> str:
    if column.kinds == {"boolean"}:
        return column.cast("boolean")
    number = _number(column, mark)
    # The report's own check names a value that is no number, if its row is one that counts.
    return number if column.kinds <= _READ_AS_DOUBLE else f"coalesce({number}::varchar, {column.present_text})"


def _class_type(classes: Sequence[Column], mark: str | None) -> str | None:
    """A label and a prediction must be spelled alike, so they have a type together or not at all."""
    kinds = {kind for column in classes for kind in column.kinds}
    if len(kinds) == 1 and kinds <= set(_EXACT):
        return _EXACT[kinds.pop()]
    if not kinds or not kinds <= (NUMBERS if mark else NUMBERS - DOUBTFUL):
        return None
    numbers = [(column, _number(column, mark)) for column in classes]
    if any(column.ask(f"bool_or(abs({number}) >= 1e15)") for column, number in numbers):
        return None
    if not any(column.ask(f"bool_or({number} % 1 <> 0)") for column, number in numbers):
        return "bigint"
    # The zero of 1.10 makes it a version other than 1.1, unless all the column's values have as many places.
    for column, number in numbers:
        has_zero = f"bool_or({number} % 1 <> 0 and suffix({column.text}, '0'))"
        places = rf"length(regexp_extract({column.present_text}, '[.,]\d*'))"
        if column.ask(f"{has_zero} and count(distinct {places}) > 1"):
            return None
    return "double"


def _class_text(column: Column, classes: Sequence[Column], *, two_classes: bool) -> str:
    def count(value: Callable[[Column], str]) -> int:
        values = " union ".join(f"select distinct {value(each)} as value from {each.table}" for each in classes)
        return int(column.connection.fetch(f"select count(value) from ({values})")[0][0])

    # The user's spelling stays, unless it parts a class from the same one in another column.
    may_differ = any(each.kinds & NUMBERS - {"integer"} for each in classes)
    differ = may_differ and count(_with_plain_wholes) < count(lambda each: each.text)
    text = _with_plain_wholes(column) if differ else column.text
    if "no value" not in column.shapes:
        return text
    has_no_words = all(each.kinds <= NUMBERS | {"boolean", "yes or no"} for each in classes)
    if has_no_words or (two_classes and count(lambda each: each.present_text) >= 2):
        return f"case when not {column.matches('no value')} then {text} end"
    word = column.shapes["no value"]
    raise EvalSQLError(
        f"{column.title} holds {word!r}, which could be a class or a missing value. "
        f"If it is missing, say so with {option('missing', word)}. If it is a class, give '' as missing."
    )


def _with_plain_wholes(column: Column) -> str:
    """The text, with +2, 2.0 and 2.0000 as 2, unless the column itself spells a number in several ways."""
    plain = rf"regexp_replace({column.text}, '^\+?(0|-?[1-9]\d*)(\.0+|,00?|,0000+)?$', '\1')"
    return plain if column.kinds & NUMBERS - {"integer"} and column.tells_apart(plain) else column.text


def _key(column: Column, mark: str | None) -> str:
    if "shared" in column.roles and not column.kinds <= {"integer", "whole"}:
        # The other file may hold a word too, so only what is spelled alike in both can be joined.
        return _with_plain_wholes(column)
    if "shared" in column.roles and column.kinds:
        return column.cast("bigint")
    if column.kinds == {"date"} and column.first_unread(column.cast("date")) is None:
        return column.cast("date")
    if column.kinds == {"integer"} or (column.kinds == {"boolean"} and not column.is_verbatim):
        return _operand(column, mark)
    for kind, shapes in (("boolean", {"boolean"}), ("double", NUMBERS if column.is_verbatim else NUMBERS - DOUBTFUL)):
        is_as_written = f"bool_and({column.present_text} = coalesce({column.cast(kind)}::varchar, ''))"
        if column.has_only(shapes) and "text" not in column.roles and column.ask(is_as_written):
            return column.cast(kind)
    # Versions 1.1 and 1.10 are two groups, but a price of 10.50 may be a number where SQL needs one.
    return _operand(column, mark) if column.roles & {"expression", "number"} and column.kinds else column.text


def _operand(column: Column, mark: str | None) -> str:
    if len(column.kinds) == 1 and column.kinds <= set(_EXACT):
        return column.cast(_EXACT[min(column.kinds)])
    if not column.has_only(NUMBERS):
        return column.text if column.shapes else "null"
    number = _number(column, mark)
    if "text" in column.roles and "number" not in column.roles:
        column.kept_as_text = "the SQL compares it with a text"
    elif not column.tells_apart(number, "true" if "key" in column.roles else f"{number} % 1 <> 0"):
        column.kept_as_text = "it spells one number in two ways, like the versions 1.1 and 1.10"
    return column.text if column.kept_as_text else number
