"""Putting plugins in force, and linking those written in MLIR into the functions that use them."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from mlir_prove.semantics.interpreter import plugins, registry
from mlir_prove.semantics.interpreter.registry import Meaning
from mlir_prove.semantics.state.program import Program


def is_mlir(file: Path) -> bool:
    return file.suffix.lower() == ".mlir"


def use_plugins(files: Iterable[Path]) -> None:
    """From now on these files are in force, and no others. Of two meanings the later counts."""
    named = tuple([(file, file.resolve()) for file in files])
    registry.set_in_force(_table(named))


def with_meanings(program: Program) -> Program:
    """Each op whose meaning is written in MLIR becomes a call. Raises `Unsupported`."""
    if not any(meaning.is_mlir for meaning in registry.in_force().values()):
        return program
    from mlir_prove.checker.plugins.linking import linked

    return linked(program)


@cache
def _table(files: tuple[tuple[Path, Path], ...]) -> dict[str, Meaning]:
    table = {name: found for file in files for name, found in _meanings_in(*file).items()}
    if any(meaning.is_mlir for meaning in table.values()):
        from mlir_prove.checker.plugins.linking import require_sound

        registry.set_in_force(table)
        require_sound(table.values())
    return table


@cache
def _meanings_in(file: Path, _resolved: Path) -> dict[str, Meaning]:
    plugins.require_file(file)
    if is_mlir(file):
        from mlir_prove.checker.plugins.definitions import meanings_in

        return meanings_in(file)
    with registry.collected(file.name) as defined:
        plugins.run_file(file)
    return defined
