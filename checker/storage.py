"""Writing files that are never seen half written, and never over an input."""

import os
from collections.abc import Iterable
from pathlib import Path


def is_among(path: Path, inputs: Iterable[Path]) -> bool:
    """Whether `path` is one of the inputs, under any name. `-` is standard input."""
    files = (Path("/dev/stdin") if str(file) == "-" else file for file in inputs)
    return os.path.isfile(path) and any(os.path.isfile(f) and path.samefile(f) for f in files)


def replace_file(path: Path, text: str) -> None:
    """Readers, other writers and a killed process all leave the old text or the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.urandom(8).hex()}")
    try:
        draft.write_text(text, encoding="utf-8")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
