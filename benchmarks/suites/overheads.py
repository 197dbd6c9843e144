"""What evalsql adds to the work that cannot be avoided, and how its time grows."""

import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import duckdb
import polars as pl

import evalsql
from benchmarks import data
from benchmarks.binary_peers import scikit_learn
from benchmarks.data import size
from benchmarks.timing import Answer, Line, Work, ours, unanswered

ROOT = Path(__file__).parents[2]
PROGRAMS = Path(sys.executable).parent
SCORED = {"label": "y", "score": "score"}
PREDICTED = {"label": "y", "prediction": "p"}


def lines(rows: int) -> Iterator[Line]:
    file, small, large = partial(data.binary, rows, 0.1), partial(data.binary, rows // 10, 0.1), size(rows)
    for report, source, arguments in [
        ("binary_metrics", file, PREDICTED),
        ("multiclass_metrics", partial(data.multiclass, rows, 10), PREDICTED),
        ("regression_metrics", partial(data.regression, rows), PREDICTED),
        ("calibration_curve", file, SCORED),
        ("binary_summary", file, SCORED),
    ]:
        scan = partial(bare_scan, source, list(arguments.values()))
        yield Line(
            f"`{report}`, no sort, {large}",
            ours(report, source, **arguments),
            {"a bare scan": scan},
            within=1.6 if report == "regression_metrics" else 4,
        )

    default = ours("binary_metrics", file, **SCORED)
    with_intervals = ours("binary_metrics", file, **SCORED, ci=0.95)
    yield Line(f"`ci=0.95`, {large}", with_intervals, {"without": default}, within=2.5)
    keys = [evalsql.expr(f"hundred % {number}", name=f"key_{number}") for number in range(2, 22)]
    sliced = ours("binary_metrics", file, **PREDICTED, slices=keys)
    one_slice = unanswered(ours("binary_metrics", file, **PREDICTED, by=keys[-1]))
    yield Line(f"20 slices, {large}", sliced, {"one": one_slice}, within=20)

    def classes(count: int) -> Work:
        return ours("multiclass_metrics", partial(data.multiclass, rows, count), **PREDICTED)

    def by(key: str) -> Work:
        return ours("binary_metrics", file, **SCORED, by=key)

    for name, more, fewer in [
        (f"{large} rows", default, (size(rows // 10), ours("binary_metrics", small, **SCORED))),
        ("1,000 groups", by("g"), ("100", by("hundred"))),
        ("1,000 classes", classes(1000), ("100", classes(100))),
    ]:
        yield Line(f"ten times the input: {name}", more, {fewer[0]: unanswered(fewer[1])}, within=13)

    yield from small_calls()
    yield from doors(file, large)


def bare_scan(file: Callable[[], Path], columns: list[str]) -> Answer:
    sums = ", ".join(f"sum({column})" for column in columns)
    duckdb.execute(f"select {sums} from read_parquet(?)", [str(file())]).fetchall()
    return {}


def small_calls() -> Iterator[Line]:
    frame = pl.scan_parquet(data.binary(1000, 0.1)).select("y", s="score").collect()
    yield Line(
        "a repeated call on 1,000 rows",
        lambda: evalsql.binary_metrics(frame, label="y", score="s").rows()[0],
        {"scikit-learn": partial(scikit_learn, frame)},
        within=2,
    )


def command(*words: object, folder: Path = ROOT) -> str:
    return subprocess.run([*map(str, words)], cwd=folder, check=True, capture_output=True, text=True).stdout


def doors(file: Callable[[], Path], large: str) -> Iterator[Line]:
    def binary_metrics(source: object, options: str) -> Answer:
        output = command(PROGRAMS / "evalsql", "binary-metrics", source, *options.split(), "--format", "json")
        return dict(json.loads(output)[0])

    yield Line(
        "the command line on fixtures/spam.csv",
        lambda: binary_metrics("fixtures/spam.csv", "--label actual --prediction predicted --positive yes"),
        {"`import duckdb`": unanswered(lambda: {"": command(sys.executable, "-c", "import duckdb")})},
        within=3.5,
    )
    yield Line(
        f"the command line, {large} distinct scores",
        lambda: binary_metrics(file(), "--label y --score score"),
        {"the Python call": ours("binary_metrics", file, **SCORED)},
        within=2,
    )
    with tempfile.TemporaryDirectory() as folder:
        macro = "{{ evalsql.binary_metrics('t', label='y', score='s', by='g') }}"
        yield Line(
            "`dbt compile` of 20 reports",
            dbt_compile(Path(folder, "reports"), macro),
            {"20 plain models": dbt_compile(Path(folder, "plain"), "select 1 as one")},
            within=2,
        )


def dbt_compile(project: Path, model: str) -> Work:
    shutil.copytree(ROOT / "sql", project / "dbt_packages/evalsql/sql")
    shutil.copy(ROOT / "dbt_project.yml", project / "dbt_packages/evalsql")
    (project / "models").mkdir()
    (project / "dbt_project.yml").write_text(
        "{name: timed, profile: timed, flags: {send_anonymous_usage_stats: false}}"
    )
    (project / "packages.yml").write_text("packages: [{local: dbt_packages/evalsql}]")
    (project / "profiles.yml").write_text("timed: {target: dev, outputs: {dev: {type: duckdb}}}")
    for number in range(20):
        (project / f"models/model_{number}.sql").write_text(model)
    return unanswered(lambda: {"": command(PROGRAMS / "dbt", "compile", folder=project)})
