"""Where a pair has code in the LLVM dialect. The modules for that are loaded only then."""

from mlir_prove.ir.operation import LIFTED, Operation, Value
from mlir_prove.ir.types import MemRefType
from mlir_prove.semantics.state.program import Program

_CAST = "builtin.unrealized_conversion_cast"


def has_llvm(op: Operation) -> bool:
    return any(inner.name.startswith("llvm.") for inner in op.walk())


def is_lowered(*programs: Program) -> bool:
    """Whether one has an op of that dialect or a cast, or had before it was lifted."""
    names = [name for program in programs for name in program.op_names]
    was = any(LIFTED in op.attributes for program in programs for op in program.used)
    return was or any(name.startswith("llvm.") or name == _CAST for name in names)


def uses_pointers(*programs: Program) -> bool:
    """Whether an op looks into a pointer or a struct. Otherwise they are tokens."""
    if not is_lowered(*programs):
        return False
    from mlir_prove.ir.llvm.layout import is_llvm_type

    ops = [op for program in programs for op in program.operations]
    own = [op for op in ops if op.name == _CAST or op.name.startswith("llvm.")]
    return any(is_llvm_type(value.type) for op in own for value in (*op.operands, *op.results))


def uses_only_pointers(program: Program) -> bool:
    """Whether it has pointers, and its memrefs are at most cast and handed on."""
    takers = [op for op in program.operations if any(map(_is_memref, op.operands))]
    are_idle = all(op.name == _CAST or op.name.startswith(("cf.", "func.")) for op in takers)
    return are_idle and uses_pointers(program)


def _is_memref(value: Value) -> bool:
    return isinstance(value.type, MemRefType)
