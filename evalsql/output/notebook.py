"""A result as HTML, for a notebook."""

from html import escape

from evalsql.outcome import Outcome
from evalsql.output.layout import Table, laid_out

NOTEBOOK_ROWS = 60


def as_html(result: Outcome) -> str:
    tables, remarks, _ = laid_out(result, NOTEBOOK_ROWS)
    parts = [*map(_table, tables), *(_element("p", remark) for remark in remarks)]
    # The classes keep MathJax from reading dollar signs in a value as a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore" style="overflow-x: auto">{"".join(parts)}</div>'


def _table(table: Table) -> str:
    caption = _element("caption", table.title) if table.title else ""
    header = "".join(_element("th", name) for name in table.header)
    body = "".join(
        f"<tr>{''.join(_element('th' if i < table.labels else 'td', cell) for i, cell in enumerate(line))}</tr>"
        for line in table.body
    )
    return f"<table>{caption}<thead><tr>{header}</tr></thead><tbody>{body}</tbody></table>"


def _element(tag: str, text: str) -> str:
    return f"<{tag}>{escape(text)}</{tag}>"
