"""The command of each report, made from its Python signature."""

from functools import partial

import click

from evalsql.cli.command import Command
from evalsql.cli.inputs import SOURCE_HELP, Inputs
from evalsql.cli.printing import chosen_format, output_options, output_path, print_result, print_text
from evalsql.output.files import check_output, write_file
from evalsql.plots import CURVE_POINTS, saving
from evalsql.progress import progress_bar
from evalsql.reports import REPORTS
from evalsql.running import render


def report_command(report: str) -> Command:
    inputs = Inputs(REPORTS[report])
    output = [
        *output_options(),
        click.Option(["--plot"], metavar="FILE", help="Also save the report's chart, as .svg or .png."),
        click.Option(["--sql"], is_flag=True, help="Print the SQL and do not run it."),
        click.Option(["--dialect"], metavar="NAME", help="The engine that --sql writes for, such as snowflake."),
    ]
    sections = {**inputs.sections(), "Output": output}
    run = partial(_run, report, inputs)
    return Command(report.replace("_", "-"), REPORTS[report].__doc__, sections, run, SOURCE_HELP)


def _run(report: str, inputs: Inputs, ctx: click.Context) -> None:
    source, arguments = inputs.read(ctx)
    output, plot = output_path(ctx), output_path(ctx, "plot")
    for path in filter(None, (output, plot)):
        check_output(path, inputs.files_read(ctx, source, arguments))
    if ctx.params["sql"]:
        print_text([_sql(ctx, report, source, arguments), "\n"], output)
        return
    if ctx.params["dialect"]:
        ctx.fail("--dialect goes with --sql. When a report runs, the dialect follows from --db.")
    format_name = chosen_format(ctx)
    if ctx.params["plot"] is not None:
        saving.check_picture_name(ctx.params["plot"])
        if plot and output and plot.resolve() == output.resolve():
            ctx.fail("--plot and --output name the same file. Give each its own.")
        _thin_curve(ctx, report, arguments)
    with progress_bar():
        result = REPORTS[report](source, **arguments)
        # Drawn before anything is written, so that a chart which fails leaves both files as they were.
        picture = saving.picture(result.plot(), plot.suffix) if plot else b""
    if plot:
        write_file(plot, [picture])
    print_result(result, format_name, output)


def _thin_curve(ctx: click.Context, report: str, arguments: dict[str, object]) -> None:
    """Where only the picture is kept, the engine need not hand over every threshold."""
    rows_are_kept = ctx.params["output"] or ctx.params["format"]
    if report == "threshold_curve" and not rows_are_kept and not {"thresholds", "max_points"} & set(arguments):
        arguments["max_points"] = CURVE_POINTS
        click.echo(f"For the plot, each curve has at most {CURVE_POINTS} points; --max-points changes that.", err=True)


def _sql(ctx: click.Context, report: str, source: object, arguments: dict[str, object]) -> str:
    if ctx.params["plot"] or ctx.params["format"]:
        ctx.fail("--sql runs nothing, so it cannot go with --plot or --format.")
    if arguments.pop("con", None) and not ctx.params["dialect"]:
        ctx.fail("--sql does not connect to --db. Name the engine with --dialect.")
    return render(report, source, dialect=ctx.params["dialect"] or "duckdb", **arguments)
