"""The page's sections, put in order and written as HTML."""

import os
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path

import jinja2

from evalsql.arguments import Column, Expr
from evalsql.errors import EvalSQLError
from evalsql.output.cells import inert, key_text
from evalsql.page import sections
from evalsql.page.model import Model
from evalsql.page.slices import worst_slices
from evalsql.result import Result
from evalsql.sources import File


def document(
    model: Model, title: str, slices: Sequence[Sequence[Column]], min_n: int, periods: Mapping[str, object]
) -> str:
    result = _overall(model)
    overall = result.rows()[0]
    if not overall["n"]:
        raise EvalSQLError(
            f"There are no rows to report on ({overall['n_missing']:,} lack a value). Check the source and `where`."
        )
    parts = [sections.headline(model, result)]
    if model.task != "regression":
        parts.append(sections.binary_charts(model, overall) if model.task == "binary" else sections.classes(model))
    if slices:
        parts.append(worst_slices(model, overall, slices, min_n))
    if any(value is not None for value in periods.values()):
        parts.append(sections.trend(model, overall, periods))
    parts.append(sections.left_out(model, overall))
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("evalsql.page", "."), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    return environment.get_template("page.html").render(
        title=inert(title),
        task=model.task,
        facts={"rows": f"{overall['n']:,}", **_columns(model)},
        sections=parts,
        made=datetime.now(UTC).strftime("%Y-%m-%d %H:%M UTC"),
    )


def _overall(model: Model) -> Result:
    try:
        return model.metrics(ci=model.level)
    except EvalSQLError as error:
        # The task is never guessed from the data, so say how to name it.
        if model.task == "binary" and "score" not in model.arguments and "positive" in str(error):
            raise EvalSQLError(f"{error}\nIf the model is not binary, set task to multiclass or regression.") from error
        raise


def source_name(source: object) -> str:
    name = source.patterns[0] if isinstance(source, File) and len(source.patterns) == 1 else source
    return Path(name).name if isinstance(name, str | os.PathLike) and name != "-" else "Model evaluation"


def _columns(model: Model) -> dict[str, str]:
    names = ("label", "positive", "prediction", "score", "threshold", "weight", "count")
    given = {name: model.arguments[name] for name in names if name in model.arguments}
    return {name: key_text(value.sql if isinstance(value, Expr) else value) for name, value in given.items()}
