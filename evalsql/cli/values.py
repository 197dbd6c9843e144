"""From an option's text to an argument's value. A ValueError says what to write instead."""

import csv
import math
import re
from contextlib import suppress

from evalsql.arguments import Expr
from evalsql.signatures import Shape

_NAME = r'(\w+|"[^"]+")'


def single(text: str, shape: Shape) -> object:
    for choice in shape.choices:
        if text == str(choice):
            return choice
    if {str, bool} <= shape.types:
        return text
    for number_type in (int, float):
        with suppress(ValueError):
            if number_type in shape.types and math.isfinite(number := number_type(text)):
                return number
    if str in shape.types:
        return text
    numbers = ["a number"] if float in shape.types else ["a whole number"] if int in shape.types else []
    raise ValueError(f"{text!r} is not {' or '.join([*numbers, *map(str, shape.choices)])}.")


def listed(text: str, separator: str = ",") -> list[str]:
    """The items of a list, in which double quotes protect a separator, as in CSV."""
    try:
        return next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise ValueError(f"{text!r} is not a list on one line.") from error


def entry(text: str, key: Shape, value: Shape, is_sql: bool) -> tuple[object, object]:
    if is_sql and (found := re.fullmatch(r'(?:"([^"]*)"|([^=]+))=(.+)', text, re.DOTALL)):
        return single(found[2] or found[1], key), Expr(found[3])
    sides = listed(text, "=")
    if len(sides) != 2 or not all(sides):
        raise ValueError(f'{text!r} is not NAME=VALUE. Put a name that holds = in double quotes: "<=50K"=p_low.')
    return single(sides[0].strip(), key), single(sides[1], value)


def named_sql(text: str) -> Expr:
    """`SQL as NAME` or `NAME=SQL`."""
    if found := re.fullmatch(rf"(.+)\s+as\s+{_NAME}\s*", text, re.IGNORECASE | re.DOTALL):
        return Expr(found[1], found[2].strip('"'))
    # In country='FR' the sign compares; read as a name, it would put every row in one group.
    found = re.fullmatch(rf"\s*{_NAME}=(?!=)(.+)", text, re.DOTALL)
    if found and not re.fullmatch(r"\s*('[^']*'|-?[\d.]+|true|false)\s*", found[2], re.IGNORECASE):
        return Expr(found[2], found[1].strip('"'))
    raise ValueError(f'it needs a name. Write "{text} as NAME".')


def select_list(text: str) -> list[str | Expr]:
    """Column names and named SQL, with commas between them."""
    import sqlglot

    try:
        tokens = sqlglot.tokenize(text)
    except sqlglot.errors.TokenError as error:
        raise ValueError(f"{text!r} has a quote that is not closed.") from error
    depth, ends = 0, [-1]
    for token in tokens:
        kind = token.token_type.name
        depth += (kind in ("L_PAREN", "L_BRACKET", "L_BRACE")) - (kind in ("R_PAREN", "R_BRACKET", "R_BRACE"))
        if kind == "COMMA" and depth == 0:
            ends.append(token.start)
    items = [text[start + 1 : end].strip() for start, end in zip(ends, [*ends[1:], len(text)], strict=True)]
    return [item.strip('"') if re.fullmatch(_NAME, item) else named_sql(item) for item in items]
