"""Loading the meanings that users give to their own ops, from files and from entry points."""

import linecache
import runpy
import traceback
from functools import cache
from pathlib import Path

from mlir_prove.ir.errors import InputError, Position, Source

ENTRY_POINT_GROUP = "mlir_prove.plugins"

loaded: set[str] = set()
"""The plugins in Python that this process has run."""


def require_file(path: Path) -> None:
    if not path.is_file():
        raise InputError("there is no such plugin file", Position(Source(str(path), ""), 1, 1))


def run_file(path: Path) -> None:
    """Its functions have the file's name for their module."""
    loaded.add(str(path))
    try:
        runpy.run_path(str(path), run_name=path.name)
    except (Exception, SystemExit) as error:
        raise failure("the plugin failed to load", error, str(path)) from error


@cache
def load_entry_points() -> None:
    from importlib.metadata import entry_points

    for entry_point in entry_points(group=ENTRY_POINT_GROUP):
        loaded.add(entry_point.value)
        try:
            entry_point.load()
        except (Exception, SystemExit) as error:
            what = f"the installed plugin '{entry_point.name}' failed to load"
            raise failure(what, error, entry_point.value) from error


def failure(what: str, error: BaseException, file: str, line: int = 1) -> InputError:
    """Points at the last line of `file` that `error` passed through, or else at `line`."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == file]
    detail = str(error)
    if isinstance(error, SyntaxError) and error.filename == file:
        lines, detail = [error.lineno], error.msg
    line = (lines[-1] if lines else None) or line
    linecache.checkcache(file)
    text = linecache.getline(file, line)
    source = Source(file, "".join(linecache.getlines(file)))
    position = Position(source, line, len(text.rstrip()) - len(text.strip()) + 1)
    return InputError(f"{what}: {type(error).__name__}: {detail}", position)
