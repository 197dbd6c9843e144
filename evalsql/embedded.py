"""The process's in-memory DuckDB, which reads files and frames and holds long results."""

import atexit
import os
import shutil
import tempfile
from functools import cache
from itertools import count
from typing import Any

import duckdb

_serial = count(1)
_folders: dict[int, str] = {}


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def unused_name(purpose: str) -> str:
    return f"evalsql_{purpose}_{next(_serial)}"


def new_cursor() -> duckdb.DuckDBPyConnection:
    return _database(os.getpid()).cursor().execute("set enable_progress_bar = false")


def open_database(path: str) -> duckdb.DuckDBPyConnection:
    settings: dict[str, Any] = {
        "temp_directory": f"{scratch_folder()}/{hash(path)}",
        # The cache tells a changed file by its time stamp, and so misses one that is rewritten at once.
        "enable_external_file_cache": False,
        # Or a table's name could find one of our own Python variables.
        "python_enable_replacements": False,
    }
    database = duckdb.connect(path, read_only=not path.startswith(":memory:"), config=settings)
    return database.execute("set global timezone = 'UTC'")


@cache
def _database(process: int) -> duckdb.DuckDBPyConnection:
    """One for each process: a forked child has none of its parent's threads, so it cannot use its parent's."""
    return open_database(f":memory:{unused_name('database')}")


def scratch_folder() -> str:
    """A temporary folder that lasts as long as the process."""
    process = os.getpid()
    if process not in _folders:
        folder = tempfile.mkdtemp(prefix="evalsql-")
        atexit.register(lambda: shutil.rmtree(folder, ignore_errors=True) if os.getpid() == process else None)
        _folders.setdefault(process, folder)
    return _folders[process]
