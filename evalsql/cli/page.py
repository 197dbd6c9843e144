"""`evalsql report`."""

from functools import partial

import click

from evalsql.cli.command import Command
from evalsql.cli.inputs import SOURCE_HELP, Inputs
from evalsql.cli.printing import output_path, print_text
from evalsql.output.files import check_output
from evalsql.page import report
from evalsql.progress import progress_bar


def command() -> Command:
    inputs = Inputs(report, without={"output"})
    text = "The HTML file to write, or - for standard output. Required."
    sections = inputs.sections()
    sections["Output"] = [click.Option(["-o", "--output"], metavar="FILE", help=text)]
    return Command("report", report.__doc__, sections, partial(_run, inputs), SOURCE_HELP)


def _run(inputs: Inputs, ctx: click.Context) -> None:
    source, arguments = inputs.read(ctx)
    if ctx.params["output"] is None:
        ctx.fail("Missing option --output. Name the file to write, such as --output report.html.")
    if output := output_path(ctx):
        check_output(output, inputs.files_read(ctx, source, arguments))
    with progress_bar():
        page = report(source, **arguments)
    print_text([page.html], output)
    if output:
        click.echo(f"Wrote {click.format_filename(output)}.", err=True)
