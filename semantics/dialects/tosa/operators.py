"""What all TOSA ops share: their conditions, their types and broadcasting.

A broken `ERROR_IF` or `REQUIRE` of the specification is a soft fault, since the ops are pure.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from typing import Any, TypeVar

from mlir_prove.ir.shapes import is_unranked, shape_of
from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.types import FloatType, IntegerType, ShapeType, Type
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.interpreter.registry import meaning
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.primitives.shaping import typed
from mlir_prove.semantics.terms import floats, integers
from mlir_prove.semantics.terms.comparisons import maximum, minimum, within
from mlir_prove.semantics.terms.connectives import any_of
from mlir_prove.semantics.terms.logic import ite
from mlir_prove.semantics.terms.node import FALSE, ONE, ZERO, Term, boolean, integer
from mlir_prove.semantics.values import (
    Index,
    Scalar,
    Tensor,
    derived,
    element_of,
    has_elements,
    poison,
    width_of,
    zero,
)

F = TypeVar("F", bound=Callable[..., Any])

I8 = IntegerType(8)


class _NoShape(Exception):
    """The op is in error on every input, so its results cannot even be described."""


def operator(
    *names: str, ignores: str = "", aliases: Mapping[str, str] | None = None
) -> Callable[[F], F]:
    """Like `meaning`. No tensor may be empty, and each result must fit its type."""

    def register(function: F) -> F:
        @wraps(function)
        def checked(run: Run, *parts: Any) -> Tensor | list[Tensor]:
            types = [result.type for result in run.op.results]
            try:
                for value in run.op.operands:
                    if not isinstance(value.type, ShapeType):
                        expect(run, has_elements(run[value].shape), "a tensor has no elements")
                given = function(run, *parts)
            except _NoShape as error:
                run.shapeless_unless(FALSE, str(error))
                given = [_nothing(run, type) for type in types]
            results = given if isinstance(given, list) else [given]
            if not all(map(Tensor.has_type, results, types)):
                raise refusal(run)
            results = [typed(run, *pair) for pair in zip(results, types, strict=True)]
            return results[0] if len(results) == 1 else results

        meaning(*names, ignores=ignores, aliases=aliases)(checked)
        return function

    return register


def _nothing(run: Run, type: Type) -> Tensor:
    shape = [integer(size or 1) for size in (() if is_unranked(type) else shape_of(type))]
    return run.tabulate(shape, lambda _: poison(element_of(type)))


def broadcasting(*names: str, aliases: Mapping[str, str] | None = None) -> Callable[[F], F]:
    """Like `operator`, for a function of one element of each operand."""

    def register(function: F) -> F:
        @wraps(function)
        def on_tensors(run: Run, *parts: Any) -> Tensor:
            def element(*scalars: Scalar) -> Any:
                rest = iter(scalars)
                return function(run, *[next(rest) if isinstance(p, Tensor) else p for p in parts])

            return broadcast(run, [part for part in parts if isinstance(part, Tensor)], element)

        operator(*names, aliases=aliases)(on_tensors)
        return function

    return register


def broadcast(run: Run, tensors: Sequence[Tensor], element: Callable[..., Scalar]) -> Tensor:
    """An operand is repeated along each axis on which its extent is 1."""
    if len({tensor.rank for tensor in tensors}) > 1:
        if not any(is_unranked(value.type) for value in run.op.operands):
            raise Unsupported(f"op '{run.op.name}' on tensors of different ranks")
        raise _NoShape("the operands differ in rank")
    shape = []
    for extents in zip(*[tensor.shape for tensor in tensors], strict=True):
        open_ = [extent for extent in extents if extent is not ONE] or [ONE]
        common = next((extent for extent in open_ if extent.is_constant), None)
        if common is None:
            common = open_[0]
            for extent in open_[1:]:
                common = maximum(common, extent)
        for extent in open_:
            expect(run, extent.eq(common) | extent.eq(1), "the operands' extents do not broadcast")
        shape.append(common)

    def at(tensor: Tensor, index: Index) -> Scalar:
        axes = zip(index, tensor.shape, shape, strict=True)
        return tensor[[i if n is whole else ite(n.eq(1), ZERO, i) for i, n, whole in axes]]

    return run.tabulate(shape, lambda index: element(*[at(tensor, index) for tensor in tensors]))


# Conditions


def expect(run: Run, condition: Term | bool, failure: str) -> None:
    """An `ERROR_IF` on shapes or attributes, negated. State it before any element is computed."""
    condition = boolean(condition) if isinstance(condition, bool) else condition
    if condition is FALSE:
        raise _NoShape(failure)
    run.shapeless_unless(condition, failure)


def expect_rank(run: Run, rank: int, *tensors: Tensor) -> None:
    expect(run, all(t.rank == rank for t in tensors), f"an operand is not of rank {rank}")


def expect_axis(run: Run, tensor: Tensor, axis: int) -> None:
    expect(run, 0 <= axis < tensor.rank, "the axis does not exist")


def require(run: Run, condition: Term, failure: str, *operands: Scalar) -> None:
    """A `REQUIRE` on elements. It says nothing of poison ones, which give poison anyway."""
    is_poison = any_of([x.poison for x in operands])
    if run.has_hard_faults:
        # A target may put any number in its place.
        run.doubtful_unless(is_poison.__invert__)
    run.soft_fault_unless(is_poison | condition, failure)


def fitting(run: Run, type: Type, exact: Term, *operands: Scalar) -> Scalar:
    """An integer result that must not overflow."""
    require(run, integers.fits(exact, width_of(type)), "an integer overflows", *operands)
    return derived(type, integers.wrap(exact, width_of(type)), *operands)


def clipped(term: Term, lo: int, hi: int) -> Term:
    return minimum(maximum(term, integer(lo)), integer(hi))


def position(run: Run, index: Scalar, extent: Term) -> Term:
    """An element that is used as an index."""
    run.soft_fault_unless(within(run.index(index), extent), "the index is out of bounds")
    return index.term


# Operands


def only_element(run: Run, tensor: Tensor) -> Scalar:
    for extent in tensor.shape:
        expect(run, extent.eq(1), "an operand does not hold just one element")
    return tensor[[ZERO] * tensor.rank]


def zero_point(run: Run, tensor: Tensor, of: Type) -> Scalar:
    """The zero point of elements of the type `of`. Only that of `i8` may be other than 0."""
    point = only_element(run, tensor)
    if point.type != of:
        raise refusal(run)
    if of == I8:
        return point
    is_zero = floats.is_zero(point.term) if is_float(of) else point.term.eq(0)
    run.soft_fault_unless(is_zero & ~point.poison, "a zero point is not 0")
    return zero(of)


def entries(run: Run, shape: Tensor, length: int | None = None) -> list[Term]:
    """The numbers of a `!tosa.shape`."""
    count = shape.shape[0].value
    expect(run, length in (None, count), "a shape has the wrong length")
    scalars = [shape[[integer(number)]] for number in range(count)]
    expect(run, ~any_of([scalar.poison for scalar in scalars]), "a shape is poison")
    return [scalar.term for scalar in scalars]


def replaced(index: Index, axis: int, *values: Term) -> list[Term]:
    return [*index[:axis], *values, *index[axis + 1 :]]


# Types


def result_element(run: Run) -> Type:
    return element_of(run.op.results[0].type)


def is_float(type: Type) -> bool:
    return isinstance(type, FloatType)


def is_integer(type: Type) -> bool:
    """The specification has no arithmetic on booleans or on unsigned types."""
    return isinstance(type, IntegerType) and not type.signedness and type.width > 1


def is_number(type: Type) -> bool:
    return is_float(type) or is_integer(type)


def common_type(run: Run, is_allowed: Callable[[Type], bool], *values: Scalar | Tensor) -> Type:
    """The element type of all `values`."""
    types = {(value.element if isinstance(value, Tensor) else value).type for value in values}
    if len(types) > 1 or not is_allowed(type := types.pop()):
        raise refusal(run)
    return type


def refusal(run: Run) -> Unsupported:
    def listed(types: Sequence[Type]) -> str:
        return " and ".join({print_type(element_of(type)): None for type in types})

    given = [value.type for value in run.op.operands if not isinstance(value.type, ShapeType)]
    made = [value.type for value in run.op.results]
    return Unsupported(f"op '{run.op.name}' from {listed(given)} to {listed(made)}")
