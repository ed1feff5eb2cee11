"""The ops that could be to blame for what some others do."""

from collections.abc import Hashable, Iterable, Sequence

from mlir_prove.checker.counterexample.history import History
from mlir_prove.ir.errors import NOWHERE
from mlir_prove.ir.operation import FUNCTIONS, Operation, Value
from mlir_prove.ir.schema import has_trait
from mlir_prove.ir.types import IndexType, IntegerType, TensorType
from mlir_prove.semantics.state.program import Program

_IDLE = (*FUNCTIONS, "memref.extract_strided_metadata", "tensor.dim", "memref.dim")


def around(run: History, ops: Iterable[Operation]) -> list[Operation]:
    """Each op, what it holds, the loops that hold it, and what makes its scalars and views."""
    parents = {child: op for op in run.program.operations for child in op.children}
    found: dict[Operation, None] = {}
    for first in ops:
        pending = list(first.walk())
        for op in pending:
            if op not in found and op.name not in FUNCTIONS:
                found[op] = None
                fed = [v for v in op.operands if not isinstance(v.type, TensorType)]
                pending += [run.makers[value] for value in fed if value in run.makers]
                pending += [parents[op]] if op in parents else []
    return list(found)


def feeders(run: History, values: Iterable[Value]) -> list[Operation]:
    """The ops that compute these numbers from others."""
    found = [run.makers[value] for value in values if value in run.makers]
    for op in found:
        numbers = [
            value for value in op.operands if isinstance(value.type, IndexType | IntegerType)
        ]
        found += [
            maker for value in numbers if (maker := run.makers.get(value)) and maker not in found
        ]
    return found


def suspects_of(run: History, ops: Iterable[Operation]) -> list[Operation]:
    """Those around `ops`, and then the rest. One that never ran has done no harm."""
    listed = dict.fromkeys([*around(run, ops), *run.program.operations])
    ran = set(run.executed)
    ran |= {op for op in listed if op.name == "tensor.parallel_insert_slice"}
    return [op for op in listed if op in ran and op.position is not NOWHERE]


def _forms(program: Program, numbers: dict[Hashable, int]) -> dict[Operation, int]:
    """Ops get the same number if they do the same to operands that have the same numbers."""
    forms: dict[Operation, int] = {}
    known: dict[Value, Hashable] = {}
    for op in program.operations:
        operands = tuple(known.get(operand) for operand in op.operands)
        attributes = tuple(sorted(op.attributes.items())) if op.name != "func.func" else ()
        form = (op.name, attributes, operands, tuple(result.type for result in op.results))
        forms[op] = numbers.setdefault(form, len(numbers))
        inner = [a for region in op.regions for block in region.blocks for a in block.arguments]
        known |= {value: (forms[op], n) for n, value in enumerate((*op.results, *inner))}
    return forms


def first_new(own: Program, other: Program, among: Sequence[Operation]) -> Operation | None:
    """The first op that does what none of `other` does."""
    numbers: dict[Hashable, int] = {}
    forms, shared = _forms(own, numbers), set(_forms(other, numbers).values())
    ops = [op for op in among if op.name not in _IDLE and not has_trait(op.name, "ConstantLike")]
    return next((op for op in ops if forms[op] not in shared), None)
