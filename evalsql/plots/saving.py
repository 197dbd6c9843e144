"""A chart as SVG or PNG, drawn with no browser and no network."""

from pathlib import Path
from typing import Any

from evalsql.errors import EvalSQLError, import_extra


def check_picture_name(name: str) -> None:
    if Path(name).suffix.lower() not in (".svg", ".png"):
        raise EvalSQLError(f"Cannot save a chart as {name!r}. End the file's name in .svg or .png.")
    import_extra("vl_convert", "plot")


def picture(chart: Any, suffix: str) -> bytes:
    is_png = suffix.lower() == ".png"
    return bytes(import_extra("vl_convert", "plot").svg_to_png(svg(chart), scale=2)) if is_png else svg(chart).encode()


def svg(chart: Any) -> str:
    return str(import_extra("vl_convert", "plot").vegalite_to_svg(chart.to_dict(validate=False), allowed_base_urls=[]))
