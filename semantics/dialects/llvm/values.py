"""Constants, the members of structs and arrays, and `select`."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve

from mlir_prove.ir.attributes import ArrayAttr, Attribute, DenseElements, FloatAttr, IntegerAttr
from mlir_prove.ir.llvm.layout import as_vector, members
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.types import (
    I64,
    INDEX,
    ArrayType,
    IntegerType,
    StructType,
    TensorType,
    Type,
    VectorType,
)
from mlir_prove.semantics.dialects.arith import values as arith
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.interpreter.registry import meaning
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.lowered.blanks import blank
from mlir_prove.semantics.lowered.vectors import as_rows, member, with_member
from mlir_prove.semantics.primitives import shaping
from mlir_prove.semantics.terms import integers
from mlir_prove.semantics.terms.node import FALSE, INT, TRUE, boolean
from mlir_prove.semantics.values import AnyValue, Scalar, Tensor, element_of, width_of
from mlir_prove.semantics.values.aggregates import Aggregate
from mlir_prove.semantics.values.pointers import Pointers


@meaning("llvm.mlir.constant")
def constant(run: Run, op: Operation, value: Attribute) -> AnyValue:
    """The value of the attribute. An integer is extended by its sign, or truncated."""
    return _constant(run, value, op.results[0].type)


def _constant(run: Run, value: Attribute, type: Type) -> AnyValue:
    vector, value = as_vector(type), _with_wide_indices(value)
    if isinstance(value, ArrayAttr) and isinstance(type, StructType | ArrayType) and not vector:
        pairs = zip(value.elements, members(type), strict=True)
        return Aggregate(type, tuple([_constant(run, *pair) for pair in pairs]))
    if isinstance(value, IntegerAttr | FloatAttr) and not vector:
        return _as_type(shaping.scalar_constant(run, value), type)
    if not (isinstance(value, DenseElements) and vector):
        raise Unsupported("such a value for op 'llvm.mlir.constant'")
    lanes = shaping.constant(run, value, evolve(vector, element=element_of(value.type)))
    assert isinstance(lanes, Tensor)
    return as_rows(run, evolve(lanes, element=_as_type(lanes.element, vector.element)), type)


def _with_wide_indices(value: Attribute) -> Attribute:
    """An attribute of `index` has 64 bits, however many a value has."""
    if isinstance(value, IntegerAttr) and value.type == INDEX:
        return evolve(value, type=I64)
    if isinstance(value, DenseElements) and isinstance(type := value.type, TensorType | VectorType):
        return evolve(value, type=evolve(type, element=I64)) if type.element == INDEX else value
    return value


def _as_type(number: Scalar, type: Type) -> Scalar:
    if number.type == type:
        return number
    held = number.type
    # MLIR's translation extends the others in ways that differ between releases.
    is_plain = not isinstance(held, IntegerType) or (held.width > 1 and held.signedness != "u")
    is_integer = isinstance(type, IntegerType) and number.term.sort == INT
    if not (is_integer and (is_plain or number.width == width_of(type))):
        raise Unsupported("a constant of another type than its attribute")
    return Scalar(type, integers.wrap(number.term, width_of(type)), number.poison)


@meaning("llvm.mlir.zero")
def zero(run: Run, op: Operation) -> AnyValue:
    """All bits are zero. Such a pointer is null."""
    return blank(run, op.results[0].type, FALSE)


@meaning("llvm.mlir.poison")
def poison(run: Run, op: Operation) -> AnyValue:
    """Every member is poison."""
    return blank(run, op.results[0].type, TRUE)


@meaning("llvm.mlir.undef")
def undef(run: Run, op: Operation) -> AnyValue:
    """Any bits, which lie between zero and poison. Each side gets the bound that is safe.

    A proof takes the source's as zero and the target's as poison, and a counterexample the reverse.
    """
    return blank(run, op.results[0].type, boolean((run.side == "target") != run.is_replaying))


@meaning("llvm.extractvalue", forwards=True)
def extractvalue(run: Run, container: AnyValue, position: Sequence[int]) -> AnyValue:
    """The member at the position."""
    return member(run, container, position)


@meaning("llvm.insertvalue", forwards=True)
def insertvalue(
    run: Run, container: AnyValue, value: AnyValue, position: Sequence[int]
) -> AnyValue:
    """The container, with another member at the position."""
    return with_member(run, container, position, value)


@meaning("llvm.select", forwards=True)
def select(
    run: Run,
    op: Operation,
    condition: Scalar | Tensor,
    true_value: Any,
    false_value: Any,
    fastmath_flags: frozenset[str],
) -> Any:
    """Poison in the arm not taken is ignored; a poison condition gives poison."""
    if fastmath_flags or isinstance(true_value, Pointers):
        raise Unsupported("op 'llvm.select' with fastmath flags, or on vectors of pointers")
    return arith.select(run, op, condition, true_value, false_value)
