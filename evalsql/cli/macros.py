"""`evalsql macros`: the metrics as DuckDB macros."""

import click

from evalsql.cli.command import Command
from evalsql.cli.printing import output_option, output_path, print_text
from evalsql.install import definitions

_HELP = """Print DuckDB macros such as evalsql_recall(label, prediction), for your own queries.

Example:
    evalsql macros --output macros.sql && duckdb -init macros.sql
    evalsql macros --persistent | duckdb analytics.duckdb
"""


def command() -> Command:
    stored = click.Option(["--persistent"], is_flag=True, help="Store them in the database, not only in the session.")
    return Command("macros", _HELP, {"Options": [stored, output_option()]}, _run)


def _run(ctx: click.Context) -> None:
    print_text([definitions(persistent=ctx.params["persistent"]), "\n"], output_path(ctx))
