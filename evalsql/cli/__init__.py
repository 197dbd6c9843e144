"""The command line. Only the command that is asked for is built."""

from typing import Any

import click

from evalsql.cli import check, macros, metrics, page
from evalsql.cli.exits import exit_statuses
from evalsql.cli.reports import report_command
from evalsql.errors import did_you_mean
from evalsql.reports import REPORTS

# The commands that are not reports.
TOOLS = {"report": page.command, "check": check.command, "macros": macros.command, "metrics": metrics.command}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*(name.replace("_", "-") for name in sorted(REPORTS)), *TOOLS]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if (report := cmd_name.replace("-", "_")) in REPORTS:
            return report_command(report)
        if cmd_name not in TOOLS and not ctx.resilient_parsing:
            names = self.list_commands(ctx)
            begun = " or ".join(name for name in names if name.startswith(cmd_name))
            mend = f" Did you mean {begun}?" if begun else did_you_mean(cmd_name, names, str)
            ctx.fail(f"No such command {cmd_name!r}.{mend}")
        return TOOLS[cmd_name]() if cmd_name in TOOLS else None

    def invoke(self, ctx: click.Context) -> Any:
        with exit_statuses():
            return super().invoke(ctx)


@click.group(
    "evalsql",
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="""\b
Examples:
  evalsql binary-metrics predictions.parquet --label is_spam --score p_spam
  evalsql report predictions.csv --label y --score p --output report.html
  evalsql binary-metrics --help

Exit status: 0; 1 for a failed check; 2 for bad input.""",
)
@click.version_option(package_name="evalsql", message="evalsql %(version)s")
def main() -> None:
    """Evaluate a model where its predictions already are: in a file or in a database."""
