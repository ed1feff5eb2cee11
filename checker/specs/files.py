"""Finding spec files, and reading the specs in one."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from attrs import evolve

from mlir_prove.checker.options import Options
from mlir_prove.checker.rules.pdl.reader import has_patterns
from mlir_prove.checker.specs import generic, patterns, plain
from mlir_prove.checker.specs.pdll import Compiler
from mlir_prove.checker.specs.spec import Spec
from mlir_prove.ir.errors import InputError, Position, Source
from mlir_prove.ir.syntax import read_source

SUFFIXES = (".mlir", ".pdll", ".rule")


def is_spec_file(path: Path) -> bool:
    # Editors keep their locks and backups in hidden files.
    return path.suffix.lower() in SUFFIXES and not path.name.startswith(".") and not path.is_dir()


def spec_files(paths: Iterable[Path]) -> list[Path]:
    """A folder that holds no spec file stands for itself, and so gets an error."""
    found = [
        file for path in paths for file in sorted(filter(is_spec_file, path.rglob("*"))) or [path]
    ]
    return list(dict.fromkeys(found))


def read_specs(
    path: Path, options: Options, compiler: Compiler | None = None
) -> list[Spec | InputError]:
    """A spec that cannot be read leaves an error in its place."""
    start, suffix = Position(Source(str(path), ""), 1, 1), path.suffix.lower()
    if path.is_dir():
        return [InputError("this folder holds no .mlir, .pdll or .rule file", start)]
    specs: list[Spec | InputError] = []
    try:
        source = Source(str(path), read_source(path))
        if suffix == ".rule":
            specs += generic.read(source, options)
        else:
            specs += _in_parts(
                source, options, (compiler or Compiler()) if suffix == ".pdll" else None
            )
    except InputError as error:
        return [error]
    # PDLL may hold only what other files include.
    return specs if specs or suffix == ".pdll" else [InputError("this file holds no spec", start)]


def _in_parts(
    source: Source, options: Options, compiler: Compiler | None
) -> Iterator[Spec | InputError]:
    """A spec with no name of its own is numbered among its kind."""
    parts, pairs, unnamed = plain.parts_of(source), 0, 0
    for start, end in parts:
        is_pdl = not plain.has_source(source, start, end) and has_patterns(source.text[start:end])
        if not (compiler or is_pdl):
            name = f"src#{pairs + 1}" if len(parts) > 1 else "src"
            yield from (found := list(plain.read(source, start, end, options, name)))
            pairs += len(found)
            continue
        for spec in patterns.read(source, start, end, options, compiler):
            if isinstance(spec, patterns.PatternSpec) and not spec.pattern.name:
                unnamed += 1
                spec = evolve(spec, name=f"pattern#{unnamed}")
            yield spec
