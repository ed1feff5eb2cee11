"""Meanings that users give to their own ops, from files and from entry points."""

import runpy
from functools import cache
from pathlib import Path

from ir.errors import InputError, Position, Source

ENTRY_POINT_GROUP = "mlir_prove.plugins"


@cache
def load_file(path: Path) -> None:
    try:
        runpy.run_path(str(path))
    except Exception as error:
        message = f"the plugin failed to load: {type(error).__name__}: {error}"
        raise InputError(message, Position(Source(str(path), ""), 1, 1)) from error


@cache
def load_entry_points() -> None:
    from importlib.metadata import entry_points

    for entry_point in entry_points(group=ENTRY_POINT_GROUP):
        entry_point.load()
