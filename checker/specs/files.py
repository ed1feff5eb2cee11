"""Finding spec files, and reading the specs in one."""

from collections.abc import Iterable
from pathlib import Path

from mlir_prove.checker.options import Options
from mlir_prove.checker.specs import generic, plain
from mlir_prove.checker.specs.spec import Spec
from mlir_prove.ir.errors import InputError, Position, Source
from mlir_prove.ir.syntax import read_source

SUFFIXES = (".mlir", ".rule")


def is_spec_file(path: Path) -> bool:
    # Editors keep their locks and backups in hidden files.
    return path.suffix.lower() in SUFFIXES and not path.name.startswith(".") and not path.is_dir()


def spec_files(paths: Iterable[Path]) -> list[Path]:
    """A folder that holds no spec file stands for itself, and so gets an error."""
    found = [
        file for path in paths for file in sorted(filter(is_spec_file, path.rglob("*"))) or [path]
    ]
    return list(dict.fromkeys(found))


def read_specs(path: Path, options: Options) -> list[Spec | InputError]:
    """A spec that cannot be read leaves an error in its place."""
    start = Position(Source(str(path), ""), 1, 1)
    if path.is_dir():
        return [InputError("this folder holds no .mlir or .rule file", start)]
    try:
        source = Source(str(path), read_source(path))
        read = generic.read if path.suffix.lower() == ".rule" else plain.read
        specs: list[Spec | InputError] = list(read(source, options))
    except InputError as error:
        return [error]
    return specs or [InputError("this file holds no spec", start)]
