"""binary_metrics on many shapes of input. Each peer computes the counts, ROC AUC, average precision and log loss."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

import duckdb
import pandas as pd
import polars as pl
import polars_ds as pds
import rapidstats
from sklearn.metrics import roc_auc_score

from benchmarks import data
from benchmarks.binary_peers import PEERS, pandas_rates
from benchmarks.data import size
from benchmarks.timing import Answer, Line, ours

QUICK = ["polars-ds", "rapidstats"]


def report(
    name: str,
    file: Callable[[], Path],
    target: float = 1,
    peers: Sequence[str] = QUICK,
    score: str = "score",
    tolerance: float = 1e-6,
    **arguments: Any,
) -> Line:
    wanted = {"y": "y", "s": score, "key": arguments.get("by"), "w": arguments.get("weight")}

    def run(peer: str) -> Answer:
        columns = {name: column for name, column in wanted.items() if column}
        return PEERS[peer](pl.scan_parquet(file()).select(**columns).collect())

    work = ours("binary_metrics", file, label="y", score=score, **arguments)
    return Line(name, work, {peer: partial(run, peer) for peer in peers}, target, tolerance=tolerance)


def lines(rows: int) -> Iterator[Line]:
    file, large = partial(data.binary, rows, 0.1), size(rows)
    yield report(f"{large} distinct scores", file, 3, list(PEERS))
    yield report(f"{large}, rounded to 4 places", file, 1.8, list(PEERS), score="rounded")
    yield report(f"{large}, by 1,000 groups", file, 2.3, list(PEERS), by="g")
    yield report(f"{large}, by 1,000 text keys", file, peers=["polars-ds"], by="text")
    yield report(f"{large}, float32", file, score="float32")
    yield report(f"{large}, crowded near 0", file, peers=["rapidstats"], score="crowded")
    for share, target in [(0.001, 1), (0.5, 2.5), (0.95, 1)]:
        yield report(f"{large}, {share * 100:g}% positive", partial(data.binary, rows, share), target)
    yield report(f"{large}, weighted", file, peers=["rapidstats"], weight="w")
    yield report(f"{large}, weighted, by 1,000 groups", file, peers=["rapidstats"], weight="w", by="g")
    yield report(f"{size(rows // 10)} distinct scores", partial(data.binary, rows // 10, 0.1))
    yield report(f"{size(rows // 10)}, by 1,000 groups", partial(data.binary, rows // 10, 0.1), by="g")
    shaped = partial(data.shaped, rows)
    yield report(f"{large}, sorted by score", shaped, score="rising")
    yield report(f"{large}, one huge group among 100", shaped, peers=["polars-ds"], by="skewed")
    yield margins(large, shaped)
    yield many_groups(large, partial(data.binary, rows, 0.5))
    yield from other_sources(large, file)
    yield from fewer_metrics(large, file)

    approximate = report(f"{large}, `approximate=True`", file, 10, tolerance=1e-3, approximate=True)
    yield Line(
        approximate.name,
        approximate.ours,
        {name: partial(without, work, "average_precision") for name, work in approximate.peers.items()},
        10,
        tolerance=1e-3,
    )
    yield bootstrap(size(rows // 10), partial(data.binary, rows // 10, 0.1))


def without(work: Callable[[], Answer], left_out: str) -> Answer:
    return {name: value for name, value in work().items() if name != left_out}


def margins(large: str, file: Callable[[], Path]) -> Line:
    def peer() -> Answer:
        columns = pl.read_parquet(file(), columns=["y", "margin"])
        return {name: getattr(rapidstats.metrics, name)(*columns) for name in ("roc_auc", "average_precision")}

    work = ours("binary_metrics", file, label="y", score="margin", metrics=["roc_auc", "average_precision"])
    return Line(f"{large}, both areas of negative margins", work, {"rapidstats": peer})


def many_groups(large: str, file: Callable[[], Path]) -> Line:
    def peer() -> Answer:
        # polars-ds takes minutes on so many groups, so this is the rank formula, by hand. It has no average precision.
        y, score = pl.col("y") == 1, pl.col("score")
        columns = {
            "log_loss": -pl.when(y).then(score).otherwise(1 - score).log().mean(),
            "roc_auc": ((score.rank() * y).sum() / y.sum() - (y.sum() + 1) / 2) / (~y).sum(),
        }
        return (
            pl.scan_parquet(file())
            .group_by("million")
            .agg(**columns)
            .sort("million")
            .collect()
            .drop("million")
            .to_dict()
        )

    work = ours("binary_metrics", file, label="y", score="score", by="million")
    return Line(f"{large}, by 1M groups", work, {"hand-written Polars": peer})


def other_sources(large: str, file: Callable[[], Path]) -> Iterator[Line]:
    frame = cache(lambda: pl.scan_parquet(file()).select("y", s="score").collect())
    pandas_frame, con = cache(lambda: frame().to_pandas()), duckdb.connect()

    def csv() -> Path:
        path = file().with_suffix(".csv")
        if not path.exists():
            frame().write_csv(path)
        return path

    @cache
    def table() -> str:
        con.execute("create table scored as select y, score as s from read_parquet(?)", [str(file())])
        return "scored"

    for name, source, read, more in [
        ("CSV", csv, lambda: pl.read_csv(csv()), {}),
        ("a DuckDB table", table, lambda: con.table(table()).pl(), {"con": con}),
        ("a pandas frame", pandas_frame, lambda: pl.from_pandas(pandas_frame()), {}),
        ("a Polars frame", frame, frame, {}),
    ]:
        work = ours("binary_metrics", source, label="y", score="s", **more)
        yield Line(f"{large}, from {name}", work, {"polars-ds": lambda read=read: PEERS["polars-ds"](read())})


def fewer_metrics(large: str, file: Callable[[], Path]) -> Iterator[Line]:
    def scored() -> pl.DataFrame:
        return pl.read_parquet(file(), columns=["y", "score"])

    yield Line(
        f"{large}, ROC AUC alone",
        ours("binary_metrics", file, label="y", score="score", metrics="roc_auc"),
        {
            "rapidstats": lambda: {"roc_auc": rapidstats.metrics.roc_auc(*scored())},
            "polars-ds": lambda: scored().select(roc_auc=pds.query_roc_auc("y", "score")).to_dict(),
            "scikit-learn": lambda: {"roc_auc": roc_auc_score(*scored())},
        },
        1.5,
    )
    counts = pds.query_confusion_matrix("y", "p").alias("counts")
    yield Line(
        f"{large}, rates from a prediction",
        ours("binary_metrics", file, label="y", prediction="p"),
        {"polars-ds": lambda: pl.scan_parquet(file()).select(counts).collect().unnest("counts")["tp", "fp"].to_dict()},
    )
    yield Line(
        f"{large}, rates from a prediction by 1,000 groups",
        ours("binary_metrics", file, label="y", prediction="p", by="g"),
        {"pandas with scikit-learn": lambda: pandas_rates(pd.read_parquet(file(), columns=["y", "p", "g"]), "g")},
        15,
    )


def bootstrap(medium: str, file: Callable[[], Path]) -> Line:
    def peer() -> Answer:
        columns = pl.read_parquet(file(), columns=["y", "score"])
        low, _, high = rapidstats.Bootstrap(iterations=200, seed=0).roc_auc(*columns)
        return {"roc_auc_low": low, "roc_auc_high": high}

    work = ours("binary_metrics", file, label="y", score="score", metrics="roc_auc", ci=0.95)
    name = f"{medium}, ROC AUC with its interval (DeLong; the peer draws 200 bootstrap samples)"
    return Line(name, work, {"rapidstats": peer}, 50, tolerance=1e-3)
