"""`evalsql metrics`: the catalogue."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import click

from evalsql.cli.command import Command
from evalsql.cli.printing import chosen_format, output_options, output_path, print_result, print_text
from evalsql.errors import did_you_mean
from evalsql.output.catalogue import catalogue
from evalsql.output.groups import split
from evalsql.reports import REPORTS
from evalsql.result import Result
from evalsql.rows import Rows

Entry = Mapping[str, Any]
# A heading, and each term with its text.
Section = tuple[str, list[tuple[str, str]]]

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
        known = (each for entry in entries for each in _names(entry))
        ctx.fail(f"No metric or report {name!r}.{did_you_mean(name, known, str)}")
    if (format_name := chosen_format(ctx)) == "table":
        formatter = ctx.make_formatter()
        for title, lines in _listing(chosen) if is_listing else _explanations(chosen):
            with formatter.section(title):
                formatter.write_dl(lines)
        footer = "\n* is a default column. `evalsql metrics NAME` explains one metric.\n" if is_listing else ""
        print_text([formatter.getvalue(), footer], output_path(ctx))
    else:
        rows = [tuple(map(entry.get, _FIELDS)) for entry in chosen]
        print_result(Result("metrics", {}, "", Rows(_FIELDS, rows)), format_name, output_path(ctx))


def _entry(report: str, name: str, entry: Entry) -> Entry:
    low, high = entry.get("range") or (None, None)
    flat = {"aliases": ", ".join(entry.get("aliases", ())), "default": bool(entry.get("default"))}
    return {**entry, **flat, "report": report, "name": name, "low": low, "high": high}


def _names(entry: Entry) -> list[str]:
    return [entry["report"], entry["name"], *filter(None, entry["aliases"].split(", "))]


def _listing(entries: Sequence[Entry]) -> Iterator[Section]:
    """Each metric is explained under the first report that has it, and only named under the others."""
    first = {(entry["name"], entry.get("about")): entry for entry in reversed(entries)}
    for of_report in split(entries, ["report"]):
        lines, repeated = [], []
        for entry in of_report:
            name, also = entry["name"] + "*" * entry["default"], entry["aliases"] and f" Also: {entry['aliases']}."
            if first[entry["name"], entry.get("about")] is entry:
                lines.append((name, entry.get("about", "") + also))
            else:
                repeated.append(name)
        yield of_report[0]["report"].replace("_", "-"), lines + [("as above", ", ".join(repeated))] * bool(repeated)


def _explanations(entries: Sequence[Entry]) -> Iterator[Section]:
    for same in split(entries, ["name", "formula"]):
        entry = same[0]
        ends = f"{entry['low']} to {entry['high']}".replace("None to", "-inf to").replace("None", "inf")
        facts = {
            "meaning": entry.get("about"),
            "formula": entry["formula"],
            "range": ends + (f"; {entry['better']} is better" if entry.get("better") else ""),
            "NULL when": entry.get("undefined"),
            "aliases": entry["aliases"],
            "reports": ", ".join(one["report"].replace("_", "-") for one in same),
        }
        yield f"{entry['name']} ({entry.get('title', '')})", [(label, text) for label, text in facts.items() if text]
