"""Getting text out of a file, and refusing what is not text."""

import io
import re
import sys
from pathlib import Path

from mlir_prove.ir.errors import ParseError, Position, Source
from mlir_prove.ir.limits import MAX_FILE_BYTES
from mlir_prove.ir.syntax.blobs import Abridger, count_marks, holding_blobs, unabridged

_CHUNK = 2**20
_BYTECODE_MAGIC = "ML\udcefR"
_UTF16_MARKS = ("\udcff\udcfe", "\udcfe\udcff")
_BAD_BYTE = re.compile("[\udc80-\udcff]")


def read_source(path: Path) -> str:
    """The text of a UTF-8 file, or of standard input for `-`."""
    return unabridged(read_abridged(path))


def read_abridged(path: Path) -> str:
    """The same, with marks for its large constants. See `blobs`."""
    piped, abridger = str(path) == "-", Abridger()
    start = Position(Source("<stdin>" if piped else str(path), ""), 1, 1)
    try:
        with open(sys.stdin.fileno() if piped else path, "rb", closefd=not piped) as file:
            size = 0 if piped else path.stat().st_size
            while max(size, abridger.size) <= MAX_FILE_BYTES and (chunk := file.read(_CHUNK)):
                abridger.feed(chunk)
    except OSError as error:
        raise ParseError(f"cannot read the file: {error.strerror}", start) from None
    if max(size, abridger.size) > MAX_FILE_BYTES:
        raise ParseError(f"the file is larger than the limit of {MAX_FILE_BYTES >> 20} MiB", start)
    # A bad byte stays in the text, where its line can be found.
    text = io.TextIOWrapper(io.BytesIO(abridger.finish()), "utf-8-sig", "surrogateescape").read()
    if text.startswith(_BYTECODE_MAGIC):
        raise ParseError("this is MLIR bytecode; turn it into text with 'mlir-opt FILE'", start)
    if "\0" in text and not text.startswith(_UTF16_MARKS):
        raise ParseError("this is a binary file, not MLIR text", start)
    require_utf8(text, start.source.name)
    if count_marks(text) > len(abridger.blobs):
        raise ParseError("a hexadecimal string has an ellipsis in place of its digits", start)
    return holding_blobs(text)


def require_utf8(text: str, name: str) -> None:
    """Raises `ParseError` at the first bad byte of a file that was read with `surrogateescape`."""
    if not text.isascii() and (bad := _BAD_BYTE.search(text)):
        at, byte = bad.start(), ord(bad[0]) - 0xDC00
        line, column = text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at)
        shown = Source(name, _BAD_BYTE.sub("\N{REPLACEMENT CHARACTER}", text[: at + 200]))
        message = f"the file is not UTF-8 (it holds the byte {byte:#04x}); save it as UTF-8"
        raise ParseError(message, Position(shown, line, column))
