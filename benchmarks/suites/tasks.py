"""The other reports, each beside the libraries that do its job."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import polars_ds as pds
import pytrec_eval
import rapidstats.metrics as rs
from fairlearn import metrics as fairlearn
from scipy import stats
from sklearn import metrics as sk
from sklearn.calibration import calibration_curve

from benchmarks import data
from benchmarks.data import size
from benchmarks.timing import Answer, Line, ours

File = Callable[[], Path]


def arrays(file: File, *columns: str) -> list[np.ndarray]:
    return [column.to_numpy() for column in pl.read_parquet(file(), columns=list(columns)).select(columns)]


def lines(rows: int) -> Iterator[Line]:
    for classes in (10, 1000):
        yield from multiclass(f"{size(rows)}, {classes:,} classes", partial(data.multiclass, rows, classes))
    yield class_scores(f"{size(rows // 10)}, 10 classes with scores", partial(data.class_scores, rows // 10, 10))
    for count in (rows, rows // 10):
        yield from curves(size(count), partial(data.binary, count, 0.1), 2 if count == rows else 1)
        yield from regression(size(count), partial(data.regression, count))
    yield ranking(f"{size(rows)} in {rows // 100:,} queries", partial(data.ranking, rows))
    yield comparison(size(rows // 10), partial(data.binary, rows // 10, 0.1))
    yield fairness(size(rows // 10), partial(data.binary, rows // 10, 0.1))


def multiclass(shape: str, file: File) -> Iterator[Line]:
    def averages() -> Answer:
        # One matrix and NumPy: several times quicker than a scikit-learn call for each metric.
        matrix = sk.confusion_matrix(*arrays(file, "y", "p"))
        f1 = 2 * matrix.diagonal() / (matrix.sum(axis=0) + matrix.sum(axis=1))
        return {"accuracy": matrix.trace() / matrix.sum(), "f1_macro": f1.mean()}

    def each_class() -> Answer:
        values = sk.precision_recall_fscore_support(*arrays(file, "y", "p"), average=None)
        return dict(zip(["precision", "recall", "f1", "support"], values, strict=True))

    def clusters() -> Answer:
        y, p = arrays(file, "y", "p")
        return {"adjusted_rand": sk.adjusted_rand_score(y, p), "v_measure": sk.v_measure_score(y, p)}

    for report, peer, target, column in [
        ("multiclass_metrics", averages, 2, "prediction"),
        ("class_metrics", each_class, 1, "prediction"),
        ("confusion_matrix", lambda: {"n": sk.confusion_matrix(*arrays(file, "y", "p")).ravel()}, 1, "prediction"),
        ("clustering_metrics", clusters, 1, "cluster"),
    ]:
        work = ours(report, file, label="y", **{column: "p"})
        yield Line(f"`{report}`, {shape}", work, {"scikit-learn": peer}, target)


def class_scores(shape: str, file: File) -> Line:
    columns = {number: f"p{number}" for number in range(10)}

    def scikit_learn() -> Answer:
        y, *scores = arrays(file, "y", *columns.values())
        matrix = np.column_stack(scores)
        return {
            "log_loss": sk.log_loss(y, matrix),
            "roc_auc_macro": sk.roc_auc_score(y, matrix, multi_class="ovr"),
            "average_precision_macro": sk.average_precision_score(y, matrix),
        }

    def polars_ds() -> Answer:
        frame = pl.read_parquet(file())
        is_class = {name: (pl.col("y") == number).cast(pl.UInt32) for number, name in columns.items()}
        areas = frame.select(pds.query_binary_metrics(y, name).alias(name) for name, y in is_class.items()).row(0)
        return {
            "roc_auc_macro": np.mean([area["roc_auc"] for area in areas]),
            "average_precision_macro": np.mean([area["avg_precision"] for area in areas]),
        }

    work = ours("multiclass_metrics", file, label="y", scores=columns)
    return Line(f"`multiclass_metrics`, {shape}", work, {"scikit-learn": scikit_learn, "polars-ds": polars_ds})


def curves(shape: str, file: File, target: float) -> Iterator[Line]:
    scored = {"label": "y", "score": "score"}

    def read(score: str) -> pl.DataFrame:
        return pl.scan_parquet(file()).select("y", score=score).collect()

    def scikit_learn(score: str) -> Answer:
        false_rates, true_rates, _ = sk.roc_curve(*arrays(file, "y", score), drop_intermediate=False)
        return {"fpr": false_rates[:0:-1], "tpr": true_rates[:0:-1]}

    def polars_ds(score: str) -> Answer:
        curve = read(score).select(curve=pds.query_tpr_fpr("y", "score")).unnest("curve")
        return curve.filter(pl.col("threshold").is_between(0, 1)).sort("threshold")["tpr", "fpr"].to_dict()

    for score, kind in [("score", "distinct"), ("rounded", "rounded")]:
        work = ours("threshold_curve", file, label="y", score=score, metrics=["tpr", "fpr"])
        peers = {"scikit-learn": partial(scikit_learn, score), "polars-ds": partial(polars_ds, score)}
        yield Line(f"`threshold_curve`, the ROC curve, {shape} {kind}", work, peers)

    def sweep(names: list[str], thresholds: list[float] | None = None) -> pl.DataFrame:
        return rs.confusion_matrix_at_thresholds(*read("score"), thresholds, metrics=names)

    def wide_sweep(thresholds: list[float] | None) -> Answer:
        names = ["tp", "fp", "fn", "tn", "acc", "tpr", "fpr", "tnr", "precision", "fbeta", "balanced_accuracy", "mcc"]
        table = sweep(names, thresholds)
        return {name: table.filter(metric=name).sort("threshold")["value"] for name in ("tp", "fp")}

    grid = [step / 200 for step in range(1, 101)]
    for thresholds, kind in [(None, "every score"), (grid, "100 thresholds")]:
        work = ours("threshold_curve", file, **scored, thresholds=thresholds)
        peers = {"rapidstats": partial(wide_sweep, thresholds)}
        yield Line(f"`threshold_curve`, default columns at {kind}, {shape}", work, peers, target if thresholds else 1)

    def best_by_scikit_learn() -> Answer:
        precision, recall, _ = sk.precision_recall_curve(*arrays(file, "y", "score"))
        return {"f1": (2 * precision * recall / (precision + recall).clip(1e-300)).max()}

    yield Line(
        f"`best_threshold`, {shape}",
        ours("best_threshold", file, **scored, maximize="f1"),
        {"scikit-learn": best_by_scikit_learn, "rapidstats": lambda: {"f1": sweep(["fbeta"])["value"].max()}},
        target,
    )

    def reliability(strategy: str) -> Answer:
        rates, means = calibration_curve(*arrays(file, "y", "score"), n_bins=10, strategy=strategy)
        return {"observed_rate": rates, "mean_score": means}

    for strategy in ("uniform", "quantile"):
        work = ours("calibration_curve", file, **scored, strategy=strategy)
        peers = {"scikit-learn": partial(reliability, strategy)}
        yield Line(f"`calibration_curve`, {strategy}, {shape}", work, peers, target, tolerance=1e-4)

    def deciles() -> Answer:
        y, score = arrays(file, "y", "score")
        edges = np.quantile(score, np.arange(1, 10) / 10)
        return {"positives": np.bincount(np.searchsorted(edges, score), weights=y)[::-1]}

    yield Line(
        f"`gains_table`, {shape}", ours("gains_table", file, **scored), {"NumPy": deciles}, target, tolerance=1e-3
    )


def regression(shape: str, file: File) -> Iterator[Line]:
    columns = {
        "mae": pds.query_l1("y", "p"),
        "mse": pds.query_l2("y", "p"),
        "r2": pds.query_r2("y", "p"),
        "mape": pds.query_mape("y", "p"),
        "mean_error": (pl.col("p") - pl.col("y")).mean(),
    }

    def scikit_learn() -> Answer:
        y, p = arrays(file, "y", "p")
        return {
            "mae": sk.mean_absolute_error(y, p),
            "mse": sk.mean_squared_error(y, p),
            "r2": sk.r2_score(y, p),
            "mape": sk.mean_absolute_percentage_error(y, p),
        }

    yield Line(
        f"`regression_metrics`, {shape}",
        ours("regression_metrics", file, label="y", prediction="p"),
        {"polars-ds": lambda: pl.scan_parquet(file()).select(**columns).collect().to_dict()}
        | {"scikit-learn": scikit_learn},
    )
    yield Line(
        f"`regression_metrics`, {shape}, by 1,000 groups",
        ours("regression_metrics", file, label="y", prediction="p", by="g"),
        {"polars-ds": lambda: pl.scan_parquet(file()).group_by("g").agg(**columns).sort("g").collect().to_dict()},
    )


def ranking(shape: str, file: File) -> Line:
    names = {"ndcg": "ndcg", "map": "map", "recip_rank": "mrr", "ndcg_cut_10": "ndcg_at_10", "P_10": "precision_at_10"}

    def trec_eval() -> Answer:
        frame = pl.read_parquet(file()).cast({"query": pl.String, "item": pl.String})
        queries = frame.group_by("query").agg("item", "relevance", "score").rows()
        judged = {query: dict(zip(items, grades, strict=True)) for query, items, grades, _ in queries}
        run = {query: dict(zip(items, scores, strict=True)) for query, items, _, scores in queries}
        results = pytrec_eval.RelevanceEvaluator(judged, {*names, "recall_10", "map_cut_10"}).evaluate(run).values()
        return {name: np.mean([result[theirs] for result in results]) for theirs, name in names.items()}

    work = ours("ranking_metrics", file, query_id="query", item="item", relevance="relevance", score="score")
    return Line(f"`ranking_metrics`, {shape}", work, {"pytrec_eval": trec_eval}, 2, tolerance=1e-5)


def comparison(shape: str, file: File) -> Line:
    def delong() -> Answer:
        y, *scores = arrays(file, "y", "score", "other")
        ranks = [stats.rankdata(score) for score in scores]
        sides = []
        for side in (y == 1, y == 0):
            before, after = (
                rank[side] - stats.rankdata(score[side]) for rank, score in zip(ranks, scores, strict=True)
            )
            sides.append((after - before) / (~side).sum())
        return {"statistic": sides[0].mean() / np.sqrt(sum(side.var(ddof=1) / len(side) for side in sides))}

    work = ours("compare_models", file, label="y", score=["score", "other"], metrics="roc_auc")
    return Line(f"`compare_models`, DeLong, {shape}", work, {"SciPy's ranks": delong})


def fairness(shape: str, file: File) -> Line:
    def metric_frame() -> Answer:
        frame = pd.read_parquet(file(), columns=["y", "p", "g"])
        rates = {"selection": fairlearn.selection_rate, "tpr": fairlearn.true_positive_rate}
        rates["fpr"] = fairlearn.false_positive_rate
        gaps = fairlearn.MetricFrame(
            metrics=rates, y_true=frame.y, y_pred=frame.p, sensitive_features=frame.g
        ).difference()
        return {"demographic_parity_difference": gaps["selection"], "equalized_odds_difference": gaps[1:].max()}

    work = ours("fairness_metrics", file, label="y", prediction="p", sensitive="g")
    return Line(f"`fairness_metrics`, {shape}, 1,000 groups", work, {"fairlearn": metric_frame}, 100)
