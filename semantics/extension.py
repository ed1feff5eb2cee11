"""What a plugin defines its ops with. No verifier knows such an op, so its results are checked."""

import functools
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from mlir_prove.ir.attributes import Attribute, IntegerAttr
from mlir_prove.ir.errors import InputError
from mlir_prove.ir.operation import Operation, Value
from mlir_prove.ir.schema import has_trait
from mlir_prove.ir.shapes import shape_of
from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.types import I1, I64, FloatType, MemRefType, TensorType, Type, VectorType
from mlir_prove.ir.verifier.structure import check_operations
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.interpreter import registry
from mlir_prove.semantics.interpreter import run as interpreter
from mlir_prove.semantics.interpreter.plugins import failure
from mlir_prove.semantics.memory.layouts import conforming
from mlir_prove.semantics.plugin_run import Run, for_each
from mlir_prove.semantics.primitives.shaping import typed
from mlir_prove.semantics.terms import floats, integers
from mlir_prove.semantics.terms.node import integer
from mlir_prove.semantics.values import (
    AnyValue,
    Scalar,
    Tensor,
    choose,
    element_of,
    holds_floats,
    parts_of,
    width_of,
)
from mlir_prove.semantics.values.memrefs import MemRef

__all__ = [
    "Run",
    "Scalar",
    "Tensor",
    "choose",
    "compare",
    "compute",
    "elementwise",
    "meaning",
    "number",
]

F = TypeVar("F", bound=Callable[..., Any])

_PREDICATES = {
    "arith.cmpi": "eq ne slt sle sgt sge ult ule ugt uge",
    "arith.cmpf": "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true",
}


def meaning(*names: str) -> Callable[[F], F]:
    """Defines the ops `names` by a function `(run, op, *operands) -> results`."""
    return _decorator(names, is_elementwise=False)


def elementwise(*names: str) -> Callable[[F], F]:
    """Like `meaning`, for a function of scalars that also applies to tensors and vectors."""
    return _decorator(names, is_elementwise=True)


def number(value: float, type: Type) -> Scalar:
    """A constant. A float is rounded to `type`, and an integer wraps."""
    if isinstance(type, FloatType):
        return Scalar(type, floats.number(value, type.name))
    if value != int(value):
        raise ValueError(f"{value} is not a value of {print_type(type)}")
    return Scalar(type, integers.wrap(integer(int(value)), width_of(type)))


def compute(run: Run, name: str, *operands: Scalar, type: Type | None = None) -> Scalar:
    """What the scalar op `name` gives, as the last operand's type or else as `type`."""
    return _applied(run._run, name, operands, type or operands[-1].type, {})


def compare(run: Run, predicate: str, lhs: Scalar, rhs: Scalar) -> Scalar:
    """The `i1` that `arith.cmpi` or `arith.cmpf` gives."""
    name = "arith.cmpf" if isinstance(lhs.type, FloatType) else "arith.cmpi"
    known = _PREDICATES[name].split()
    if predicate not in known:
        raise ValueError(f"{name} has no predicate '{predicate}'; it has {', '.join(known)}")
    attributes = {"predicate": IntegerAttr(known.index(predicate), I64)}
    return _applied(run._run, name, (lhs, rhs), I1, attributes)


def _applied(
    run: interpreter.Run,
    name: str,
    operands: tuple[Scalar, ...],
    type: Type,
    attributes: Mapping[str, Attribute],
) -> Scalar:
    definition = registry.find(name)
    if definition is None:
        raise ValueError(f"op '{name}' has no meaning")
    if not all(isinstance(operand, Scalar) for operand in operands):
        raise TypeError(f"the operands of '{name}' must be scalars")
    values = tuple(Value(f"operand {n}", operand.type) for n, operand in enumerate(operands))
    op = Operation(name, values, (Value("its result", type),), attributes, position=run.op.position)
    try:
        check_operations(op)
    except InputError as error:
        raise ValueError(error.message) from None
    if (name == "math.copysign" or has_trait(name, "Bitcast")) and not run.shows_nan_bits:
        # The run could not foresee this op, so it has not followed which NaN is which.
        for part in parts_of(operands[-1]) if holds_floats(operands[-1].type) else ():
            run.maybe_undefined_unless(~floats.is_nan(part.term), "a plugin reads a NaN's bits")
    result = definition.function(run, op, *operands)
    if not isinstance(result, Scalar):
        raise TypeError(f"'{name}' does not give one scalar")
    return result


def _decorator(names: tuple[str, ...], is_elementwise: bool) -> Callable[[F], F]:
    if not names or not all(isinstance(name, str) and "." in name for name in names):
        raise ValueError('give the decorator the names of ops, as in @meaning("dialect.op")')
    for name in filter(registry.is_built_in, names):
        raise ValueError(f"op '{name}' is built in, and cannot be given another meaning")

    def define(function: F) -> F:
        @functools.wraps(function)
        def guarded(run: interpreter.Run, op: Operation, *operands: AnyValue) -> Any:
            if op.regions or op.successors:
                raise Unsupported(f"a region or a successor of op '{op.name}'")
            try:
                types = [element_of(r.type) if is_elementwise else r.type for r in op.results]
                with for_each(run, is_elementwise):
                    returned = function(Run(run), op, *operands)
                results = _conforming(run, returned, types)
                return results[0] if len(results) == 1 else results
            except Exception as error:
                if _is_ours(error):
                    raise
                what = f"the meaning of '{op.name}', as used at {op.position}, failed"
                code = function.__code__
                raise failure(what, error, code.co_filename, code.co_firstlineno) from error

        registry.define_by_position(names, guarded, is_elementwise)
        return function

    return define


def _is_ours(error: Exception) -> bool:
    """Our own exceptions say that a condition broke, that time is up, and so on."""
    package = type(error).__module__.partition(".")[0]
    return isinstance(error, MemoryError) or package == "mlir_prove"


def _conforming(run: interpreter.Run, returned: object, types: list[Type]) -> list[AnyValue]:
    single = [] if returned is None else [returned]
    values = returned if isinstance(returned, list | tuple) else single
    if len(values) != len(types):
        raise TypeError(f"it returns {len(values)} values, but the op has {len(types)} results")
    return [_as_type(run, value, type) for value, type in zip(values, types, strict=True)]


def _as_type(run: interpreter.Run, value: object, type: Type) -> AnyValue:
    """An extent that differs from a static one is a soft fault, as for a built-in op."""
    match value, type:
        case Scalar() as scalar, _ if scalar.type == type:
            return scalar
        case Tensor() as tensor, TensorType() | VectorType() if tensor.element.type == type.element:
            if type.shape is None or tensor.rank == len(shape_of(type)):
                return typed(run, tensor, type)
        case MemRef() as memref, MemRefType() if memref.element == type.element:
            if type.shape is None or memref.rank == len(type.shape):
                return conforming(run, memref, type)
    raise TypeError(f"it returns {_described(value)} for a result of type {print_type(type)}")


def _described(value: object) -> str:
    if isinstance(value, Scalar):
        return f"a scalar of {print_type(value.type)}"
    if isinstance(value, Tensor):
        return f"a rank-{value.rank} tensor of {print_type(value.element.type)}"
    if isinstance(value, MemRef):
        return f"a rank-{value.rank} memref of {print_type(value.element)}"
    return f"a Python {type(value).__name__}"
