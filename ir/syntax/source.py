"""Getting text out of a file, and refusing what is not text."""

import sys
from pathlib import Path

from mlir_prove.ir.errors import ParseError, Position, Source
from mlir_prove.ir.limits import MAX_FILE_BYTES

_BYTECODE_MAGIC = b"ML\xefR"
_UTF16_MARKS = (b"\xff\xfe", b"\xfe\xff")


def read_source(path: Path) -> str:
    """The text of a UTF-8 file, or of standard input for `-`."""
    piped = str(path) == "-"
    start = Position(Source("<stdin>" if piped else str(path), ""), 1, 1)
    try:
        with open(
            sys.stdin.fileno() if piped else path, encoding="utf-8-sig", closefd=not piped
        ) as file:
            too_large = not piped and path.stat().st_size > MAX_FILE_BYTES
            text = "" if too_large else file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise ParseError(f"cannot read the file: {error.strerror}", start) from None
    except UnicodeDecodeError as error:
        raise ParseError(_why_not_text(error), start) from None
    if too_large or len(text) > MAX_FILE_BYTES:
        raise ParseError(f"the file is larger than the limit of {MAX_FILE_BYTES >> 20} MiB", start)
    if "\0" in text:
        raise ParseError("this is a binary file, not MLIR text", start)
    return text


def _why_not_text(error: UnicodeDecodeError) -> str:
    if error.object.startswith(_BYTECODE_MAGIC):
        return "this is MLIR bytecode; turn it into text with 'mlir-opt FILE'"
    if b"\0" in error.object and not error.object.startswith(_UTF16_MARKS):
        return "this is a binary file, not MLIR text"
    byte = error.object[error.start]
    return f"the file is not UTF-8 (it holds the byte {byte:#04x}); save it as UTF-8"
