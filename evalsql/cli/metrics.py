"""`evalsql metrics`: the catalogue."""

import shutil
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from typing import Any

import click

from evalsql.cli.command import Command
from evalsql.cli.printing import chosen_format, output_options, output_path, print_result, print_text
from evalsql.output.catalogue import catalogue
from evalsql.reports import REPORTS
from evalsql.result import Result
from evalsql.rows import Rows

Entry = Mapping[str, Any]

_HELP = """List the metrics, or explain one.

Example:
    evalsql metrics binary-metrics
    evalsql metrics sensitivity
    evalsql metrics --format json
"""
_FIELDS = ("report", "name", "title", "about", "aliases", "formula", "better", "low", "high", "undefined", "default")


def command() -> Command:
    options = [click.Argument(["name"], required=False), *output_options()]
    return Command("metrics", _HELP, {"Options": options}, _run, "NAME is a report, a metric or an alias.")


def _run(ctx: click.Context) -> None:
    entries = [_entry(report, *item) for report in REPORTS for item in catalogue(report).items()]
    name = (ctx.params["name"] or "").lower().replace("-", "_")
    is_listing = not name or name in REPORTS
    chosen = [entry for entry in entries if not name or name in _names(entry)]
    if not chosen and is_listing:
        ctx.fail(f"{ctx.params['name']} has fixed columns, and no metrics to choose from.")
    if not chosen:
        nearest = get_close_matches(name, {known for entry in entries for known in _names(entry)})
        ctx.fail(f"No metric or report {name!r}." + (f" Did you mean {' or '.join(nearest)}?" if nearest else ""))
    if (format_name := chosen_format(ctx)) == "table":
        lines = _listing(chosen) if is_listing else _explanations(chosen)
        print_text(["\n".join(lines).strip("\n"), "\n"], output_path(ctx))
    else:
        rows = [tuple(map(entry.get, _FIELDS)) for entry in chosen]
        print_result(Result("metrics", {}, "", Rows(_FIELDS, rows)), format_name, output_path(ctx))


def _entry(report: str, name: str, entry: Entry) -> Entry:
    low, high = entry.get("range") or (None, None)
    flat = {"aliases": ", ".join(entry.get("aliases", ())), "default": bool(entry.get("default"))}
    return {**entry, **flat, "report": report, "name": name, "low": low, "high": high}


def _names(entry: Entry) -> list[str]:
    return [entry["report"], entry["name"], *filter(None, entry["aliases"].split(", "))]


def _listing(entries: Sequence[Entry]) -> Iterator[str]:
    """Each metric is explained under the first report that has it, and only named under the others."""
    explained: set[tuple[str, object]] = set()
    for report in dict.fromkeys(entry["report"] for entry in entries):
        yield f"\n{report.replace('_', '-')}"
        repeated = []
        for entry in (entry for entry in entries if entry["report"] == report):
            name = entry["name"] + "*" * entry["default"]
            if (entry["name"], entry.get("about")) in explained:
                repeated.append(name)
                continue
            explained.add((entry["name"], entry.get("about")))
            also = f" Also: {entry['aliases']}." if entry["aliases"] else ""
            yield _beside(name, entry.get("about", "") + also, 28)
        if repeated:
            yield _beside("as above", ", ".join(repeated), 28)
    yield "\n* is a default column. `evalsql metrics NAME` explains one metric."


def _explanations(entries: Sequence[Entry]) -> Iterator[str]:
    for meaning in dict.fromkeys((entry["name"], entry["formula"]) for entry in entries):
        same = [entry for entry in entries if (entry["name"], entry["formula"]) == meaning]
        entry = same[0]
        low, high = (
            ("-inf" if entry["low"] is None else entry["low"]),
            ("inf" if entry["high"] is None else entry["high"]),
        )
        facts = {
            "meaning": entry.get("about"),
            "formula": entry["formula"],
            "range": f"{low} to {high}" + (f"; {entry['better']} is better" if entry.get("better") else ""),
            "NULL when": entry.get("undefined"),
            "aliases": entry["aliases"],
            "reports": ", ".join(one["report"].replace("_", "-") for one in same),
        }
        yield f"\n{entry['name']}: {entry.get('title', '')}"
        yield from (_beside(label, text, 10) for label, text in facts.items() if text)


def _beside(label: str, text: str, column: int) -> str:
    start, width = f"  {label:{column}} ", min(shutil.get_terminal_size().columns, 120)
    indent = " " * (column + 3)
    return textwrap.fill(
        text or "-", max(width, 60), initial_indent=start, subsequent_indent=indent, break_on_hyphens=False
    )
