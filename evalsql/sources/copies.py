"""Copies of what DuckDB cannot read where it is: a pipe, a workbook, or text that is not plain UTF-8."""

import codecs
import gzip
import hashlib
import io
import re
import sys
import tempfile
import zlib
from collections.abc import Iterable
from contextlib import nullcontext
from itertools import chain
from pathlib import Path
from typing import Any

import chardetng_py
import webencodings

from evalsql.errors import EvalSQLError
from evalsql.sources.files import STANDARD_INPUT, format_of

_CHUNK_BYTES = 1 << 20
_NEITHER_QUOTE_NOR_LINE_END = bytes(set(range(256)) - set(b'"\r\n'))
# How a file with no telling name begins.
_SIGNATURES = {b"PAR1": ".parquet", b"PK\x03\x04": ".xlsx", b"\x1f\x8b": ".gz", b"{": ".json", b"[": ".json"}


def write_copy(content: Iterable[bytes], folder: str, suffix: str) -> str:
    """The copy outlasts the report, whose SQL names it. It is named by its content, so that a repeat adds none."""
    digest = hashlib.sha256()
    with tempfile.TemporaryDirectory(dir=folder) as drafts:
        draft = Path(drafts, "draft")
        draft.touch(0o600)
        with draft.open("wb") as target:
            for chunk in content:
                digest.update(chunk)
                target.write(chunk)
        return str(draft.replace(Path(folder, f"evalsql-copy-{digest.hexdigest()[:24]}{suffix}")))


def named_by_format(path: str, folder: str) -> str:
    """The path, or where its name does not tell the format or it can be read only once, a copy."""
    if format_of(path) and Path(path).is_file():
        return path
    if path == STANDARD_INPUT and (sys.stdin is None or sys.stdin.isatty()):
        raise EvalSQLError("The source - is standard input, but nothing is piped in.")
    with nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else Path(path).open("rb") as stream:
        start = stream.read(_CHUNK_BYTES)
        suffix = _suffix(start)
        if suffix == ".gz":
            suffix = _suffix(zlib.decompressobj(wbits=31).decompress(start, 100)) + ".gz"
        return write_copy(chain([start], iter(lambda: stream.read(_CHUNK_BYTES), b"")), folder, suffix)


def as_utf8(path: str, encoding: str | None, folder: str, *, is_verbatim: bool) -> str:
    start = head(path)
    # The domain is the detector's hint: a text that is too short to tell is taken for Western European.
    guess = None if encoding else chardetng_py.detect(start, allow_utf8=True, tld=b"fr")
    # A byte-order mark overrules the guess.
    encoding = encoding or webencodings.decode(start[:4], guess)[1].codec_info.name
    # DuckDB's strict reader refuses mixed line ends and lines of spaces, and its lenient one loses fields.
    is_untidy = 0 < start.count(b"\r\n") < start.count(b"\n") or re.search(rb"\n +(\r?\n|\Z)", start)
    if codecs.lookup(encoding).name == "utf-8" and (is_verbatim or not is_untidy):
        return path
    if guess and not encoding.startswith("utf"):
        _refuse_partly_utf8(path)
    with io.TextIOWrapper(unpacked(path), encoding) as text:
        batches = iter(lambda: text.readlines(_CHUNK_BYTES), [])
        tidied = ("".join("\n" if line.isspace() else line for line in lines).encode() for lines in batches)
        return write_copy(tidied, folder, ".txt")


def head(path: str) -> bytes:
    """The first lines, which end in no half of a character."""
    with unpacked(path) as stream:
        return bytes(stream.read(_CHUNK_BYTES) + stream.readline(16 * _CHUNK_BYTES))


def may_quote_line_ends(path: str) -> bool:
    """Whether some line has an odd number of quotes, which is far quicker to find here than in each field."""
    with unpacked(path) as stream:
        chunks = iter(lambda: stream.read(1 << 16) + stream.readline(), b"")
        marks = (chunk.translate(None, _NEITHER_QUOTE_NOR_LINE_END) for chunk in chunks if b'"' in chunk)
        return path.lower().endswith(".gz") or any(b'"' in each.replace(b'""', b"") for each in marks)


def unpacked(path: str) -> Any:
    return gzip.open(path) if path.lower().endswith(".gz") else Path(path).open("rb")


def _suffix(start: bytes) -> str:
    start = start.lstrip(b"\xef\xbb\xbf \r\n")
    return next((suffix for signature, suffix in _SIGNATURES.items() if start.startswith(signature)), ".csv")


def _refuse_partly_utf8(path: str) -> None:
    """No one encoding reads such a file rightly: Zürich would be ZÃ¼rich, and equal nothing that the user wrote."""
    with unpacked(path) as stream:
        for number, line in enumerate(stream, 1):
            if not line.isascii() and not line.decode(errors="ignore").isascii():
                raise UnicodeError(f"it is not UTF-8, yet line {number} holds what reads as UTF-8")
