"""One line of a benchmark: evalsql and its peers on the same work, timed in turn, with their answers compared."""

import gc
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

import evalsql

# Names and their values: numbers, or arrays with an entry for each group.
Answer = Mapping[str, Any]
Work = Callable[[], Answer]


@dataclass(frozen=True)
class Report:
    """The public call, with its checks on, up to a Polars frame of the result."""

    name: str
    source: Callable[[], object]
    arguments: Mapping[str, Any]

    def __call__(self) -> Answer:
        return dict(getattr(evalsql, self.name)(self.source(), **self.arguments).pl().to_dict())


def ours(name: str, source: Callable[[], object], /, **arguments: Any) -> Report:
    return Report(name, source, arguments)


def unanswered(work: Work) -> Work:
    """A baseline that does other work, so that there is nothing to compare."""

    def run() -> Answer:
        work()
        return {}

    return run


@dataclass(frozen=True)
class Line:
    """`at_least` is the speed-up to reach over the fastest peer; `within` the most times slower than a baseline."""

    name: str
    ours: Work
    peers: Mapping[str, Work] = field(default_factory=dict)
    at_least: float | None = 1
    within: float | None = None
    tolerance: float = 1e-6
    # After this many seconds, a side takes no further turn.
    patience: float = 5


@dataclass(frozen=True)
class Timing:
    """`slowness` is evalsql's time over a baseline's, for a line that has one."""

    cells: tuple[str, str, str, str]
    target: str = "finishes"
    slowness: float | None = None


def measured(line: Line) -> Timing:
    """Each side's time is its best of several turns, fewer for a slow one."""
    if isinstance(line.ours, Report):
        line.ours.source()  # The first call writes the input.
    contenders = {"evalsql": line.ours, **line.peers}
    times: dict[str, list[float]] = {name: [] for name in contenders}
    answers = {}
    for turn in range(30):
        for name, work in contenders.items():
            if sum(times[name]) < (line.patience if turn < 3 else 0.5):
                gc.collect()
                start = time.perf_counter()
                answers[name] = work()
                times[name].append(time.perf_counter() - start)

    own = min(times.pop("evalsql"))
    if not line.peers:
        return Timing((line.name, _duration(own), "", ""))
    for name in line.peers:
        _compare(line, name, answers["evalsql"], answers[name])
    best = sorted((min(spans), name) for name, spans in times.items())
    if line.within is not None:
        ratio, target = f"{own / best[0][0]:.1f}x the time", f"within {line.within:g}x"
        is_met = own <= line.within * best[0][0]
    else:
        ratio, target = f"{best[0][0] / own:.2f}x", f"{line.at_least:g}x" if line.at_least else ""
        is_met = best[0][0] >= (line.at_least or 0) * own
    beside = ", ".join(f"{name} {_duration(span)}" for span, name in best)
    slowness = None if line.within is None else own / best[0][0]
    return Timing((line.name, _duration(own), beside, ratio), target + ("" if is_met else ", missed"), slowness)


def _compare(line: Line, peer: str, ours: Answer, theirs: Answer) -> None:
    if not theirs and line.within is None:
        raise AssertionError(f"{line.name}: {peer} gave no answer to compare")
    for name, value in theirs.items():
        np.testing.assert_allclose(
            np.asarray(ours[name], dtype=float).squeeze(),
            np.asarray(value, dtype=float).squeeze(),
            rtol=line.tolerance,
            atol=line.tolerance,
            err_msg=f"{line.name}: {name} differs from {peer}'s",
        )


def _duration(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.1 else f"{seconds:.2f} s"
