"""Write a suite's table into docs/performance.md, after the comment that names the suite."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from benchmarks.timing import Timing

PAGE = Path(__file__).parents[1] / "docs" / "performance.md"
HEADER = "| work | evalsql | beside | ratio |\n| --- | ---: | --- | ---: |"
# This suite holds every report against a baseline, and only the slowest of those lines are shown.
WORST_SHOWN = {"postgres": 4}


def row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def write_table(suite: str, timings: Sequence[Timing]) -> None:
    if suite in WORST_SHOWN:
        against_baseline = sorted((each for each in timings if each.slowness), key=lambda each: -(each.slowness or 0))
        timings = [each for each in timings if not each.slowness] + against_baseline[: WORST_SHOWN[suite]]
    table = "\n".join([f"<!-- {suite} -->", HEADER, *(row(timing.cells) for timing in timings), ""])
    PAGE.write_text(re.sub(rf"<!-- {suite} -->\n(\|.*\n)*", lambda _: table, PAGE.read_text(encoding="utf-8")), "utf-8")
