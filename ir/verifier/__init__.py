"""The rules of the IR. Where releases 17 to 22 differ, the most lenient one counts."""

from mlir_prove.ir.operation import Operation
from mlir_prove.ir.verifier.dominance import check_dominance
from mlir_prove.ir.verifier.structure import check_operations
from mlir_prove.ir.verifier.symbols import check_symbols, reachable_symbols

__all__ = ["verify", "verify_function"]


def verify(module: Operation) -> None:
    """Raises `InvalidIR` at an op that breaks a rule."""
    check_dominance(module)
    check_operations(module)
    check_symbols(module)


def verify_function(function: Operation, module: Operation) -> None:
    """Like `verify`, for one function at any depth of `module` and the symbols it leads to."""
    for symbol in reachable_symbols(function, module):
        check_dominance(symbol)
        check_operations(symbol)
