"""Write a file whole or not at all, and never over an input."""

import glob
import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from evalsql.arguments import Expr, Query
from evalsql.errors import EvalSQLError
from evalsql.sources.files import File, format_of


def write_file(path: Path, chunks: Iterable[bytes]) -> None:
    try:
        if str(path).startswith(("/dev/std", "/dev/fd/")) or (path.exists() and not path.is_file()):
            # A stream, a device or a pipe is added to, never replaced.
            with path.open("ab") as stream:
                stream.writelines(chunks)
        else:
            _replace(path.resolve(), chunks)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise EvalSQLError(f"Cannot write {path}: {error.strerror}. Choose another output file.") from error


def _replace(path: Path, chunks: Iterable[bytes]) -> None:
    draft = path.with_name(f".evalsql-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            if path.exists():
                shutil.copymode(path, draft)
            stream.writelines(chunks)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def check_output(path: Path, inputs: Iterable[object]) -> None:
    """Refuse, before any work is done, a path that cannot be written or that is read by one of `inputs`."""
    try:
        if path.is_dir():
            raise EvalSQLError(f"The output {path} is a folder. Name a file.")
        if not path.resolve().parent.is_dir():
            raise EvalSQLError(f"Cannot write {path}: there is no folder {path.parent}. Create it first.")
        if path.exists() and not os.access(path, os.W_OK):
            raise EvalSQLError(f"Cannot write {path}: it is read-only. Choose another output file.")
        existing = path.stat() if path.is_file() else None
    except (OSError, RuntimeError) as error:
        raise EvalSQLError(f"Cannot write {path}: {error}. Choose another output file.") from error
    if existing and any(os.path.samestat(existing, file) for name in _names(inputs) for file in _files(name)):
        raise EvalSQLError(f"The output {path} is also an input, and would be overwritten. Choose another file.")


def _names(inputs: Iterable[object]) -> Iterator[str]:
    """Every text that may name a file: a path, the path in a database's URL, a quoted text or a name in SQL."""
    for one in inputs:
        if isinstance(one, Query | Expr):
            for quote, text, word in re.findall(r"""(['"])((?:\1\1|(?!\1).)+)\1|(\w+(?:\.\w+)+)""", one.sql):
                yield word or text.replace(quote * 2, quote)
        elif isinstance(one, str | os.PathLike):
            name = os.fspath(one)
            yield name
            if url := re.fullmatch(r"[\w+]+:(?://)?(/?)([^?]+)(\?.*)?", name):
                yield from (unquote(url[2]), unquote(url[1] + url[2]))
        elif isinstance(one, File):
            yield from one.patterns
        elif isinstance(one, list | tuple):
            yield from _names(one)


def _files(name: str) -> Iterator[os.stat_result]:
    with suppress(OSError, ValueError):
        if name == "-":
            yield os.fstat(sys.stdin.fileno())
    name = os.path.expanduser(name)  # noqa: PTH111 - Path's version raises for an unknown user
    for match in {name, *glob.glob(name, recursive=True, include_hidden=True)}:  # noqa: PTH207 - it may be absolute
        with suppress(OSError, ValueError):
            # A lone slash in SQL is a separator, not a folder to search.
            inside = Path(match).rglob("*") if Path(match).is_dir() and match.strip("/") else ()
            data_files = [file for file in inside if format_of(file.name)]
            yield from (file.stat() for file in (Path(match), *data_files) if file.is_file())
