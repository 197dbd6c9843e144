"""`evalsql report`."""

from functools import partial

import click

from evalsql.cli.command import Command
from evalsql.cli.inputs import SOURCE_HELP, Inputs
from evalsql.cli.printing import output_option, output_path, print_text
from evalsql.output.files import check_output
from evalsql.page import report
from evalsql.progress import progress_bar


def command() -> Command:
    inputs = Inputs(report, without={"output"})
    output: list[click.Parameter] = [output_option("The HTML file to write, or - for standard output. Required.")]
    sections = {**inputs.sections(), "Output": output}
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
