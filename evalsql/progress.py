"""A progress bar on standard error, for long work on a terminal."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar

import duckdb

QUIET_SECONDS = 1.0
_followed: ContextVar[list[duckdb.DuckDBPyConnection]] = ContextVar("followed")


@contextmanager
def progress_bar() -> Iterator[None]:
    if not sys.stderr.isatty():
        yield
        return
    followed: list[duckdb.DuckDBPyConnection] = []
    finished, token = threading.Event(), _followed.set(followed)
    drawing = threading.Thread(target=_draw, args=(followed, finished), daemon=True)
    drawing.start()
    try:
        yield
    finally:
        finished.set()
        drawing.join()
        _followed.reset(token)


def follow(con: duckdb.DuckDBPyConnection) -> None:
    """Under `progress_bar`, show how far the queries are on a connection that evalsql opened."""
    if (followed := _followed.get(None)) is not None:
        followed[:] = [con.execute("set enable_progress_bar = true; set enable_progress_bar_print = false")]


def _draw(followed: list[duckdb.DuckDBPyConnection], finished: threading.Event) -> None:
    if finished.wait(QUIET_SECONDS):
        return
    from tqdm import tqdm

    # Other engines cannot tell how far they are.
    layout = "Evaluating [{bar:30}] {percentage:3.0f}%  {elapsed}" if followed else "Evaluating  {elapsed}"
    with tqdm(total=100, bar_format=layout, leave=False, ncols=60, nrows=2) as bar:
        while not finished.wait(0.1):
            with suppress(duckdb.Error):
                bar.n = max([0, *(con.query_progress() for con in followed)])
            bar.refresh()
