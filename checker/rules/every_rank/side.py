"""Running one side of a rule at every rank at once.

The source may assume less than the semantics lets it, and the target must show more: that it has
no soft fault either. So no value is ever poison as a whole.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

from attrs import frozen

from mlir_prove.checker.rules.every_rank.errors import misaligned, not_covered
from mlir_prove.checker.rules.every_rank.pattern import Pattern, Place
from mlir_prove.checker.rules.every_rank.values import Array, Held, View
from mlir_prove.checker.rules.every_rank.world import World
from mlir_prove.ir.attributes import StridedLayout
from mlir_prove.ir.operation import SEGMENTS, Block, Operation, Value
from mlir_prove.ir.shapes import shape_of
from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.types import (
    ComplexType,
    FloatType,
    IndexType,
    IntegerType,
    MemRefType,
    TensorType,
    Type,
)
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.terms.connectives import implies
from mlir_prove.semantics.terms.integers import fits
from mlir_prove.semantics.terms.node import TRUE, Term, integer
from mlir_prove.semantics.values import Index, Scalar, index_value, index_width, is_moderate

Entries = Callable[[Operation], Sequence[int | Value]]


@frozen
class Handler:
    """`function` takes the side and the op. It compares the attributes that it `reads` across
    ranks; any other is refused, unless the op `is_scalar` and so has its ordinary meaning."""

    function: Callable[["Side", Operation], Sequence[Held]]
    reads: Sequence[str] = ()
    is_scalar: bool = False
    suits_regions: bool = False


class Side:
    """`conditions` are the source's facts or the target's goals, each with the op that states it.

    `new_run` gives a run for one scalar op. A side that `is_lenient` takes products to be exact.
    """

    def __init__(
        self,
        is_source: bool,
        pattern: Pattern,
        world: World,
        handler_for: Callable[[Operation], Handler | None],
        new_run: Callable[[], Run],
        is_lenient: bool,
    ) -> None:
        self.is_source, self.pattern, self.world, self.axes = is_source, pattern, world, world.axes
        self._handler_for, self.new_run, self.is_lenient = handler_for, new_run, is_lenient
        self.op = pattern.function
        self.values: dict[Value, Held] = {}
        self.conditions: dict[Term, Operation] = {}
        # The indices of the linalg op whose payload is running, and the place of the open one.
        self.loops: tuple[Index, Place] = ((), None)
        self._guard, self._is_in_region = TRUE, False

    def __getitem__(self, value: Value) -> Any:
        return self.values[value]

    # Conditions

    def require(self, condition: Term) -> None:
        """The op is undefined, or has a soft fault, unless `condition` holds on every axis."""
        self.conditions.setdefault(implies(self._guard, self.axes.every(condition)), self.op)

    def moderate(self, term: Term) -> Term:
        if self.is_source:
            self.require(is_moderate(term))
        return term

    @contextmanager
    def under(self, condition: Term) -> Iterator[None]:
        outer, self._guard = self._guard, self._guard & condition
        try:
            yield
        finally:
            self._guard = outer

    # Operands and results

    def index(self, entry: int | Value) -> Term:
        if isinstance(entry, int):
            return integer(entry)
        scalar: Scalar = self[entry]
        self.require(~scalar.poison)
        return scalar.term

    def indices(self, entries: Entries, place: Place) -> tuple[Term, ...]:
        """One of the op's lists, which must have the open axis at `place`."""
        if place not in self.pattern.places_in(self.op, entries):
            raise misaligned(self.op)
        return tuple(map(self.index, entries(self.op)))

    def extents(self, entries: Entries, place: Place) -> tuple[Term, ...]:
        found = self.indices(entries, place)
        for extent in found:
            self.require(self.moderate(extent) >= 0)
        return found

    def new_shape(self, dynamic: Callable[[Operation], Sequence[Value]]) -> tuple[Index, Place]:
        """That of the result's type, with `dynamic` for its `?`s."""

        def entries(op: Operation) -> list[int | Value]:
            given = iter(dynamic(op))
            return [next(given) if n is None else n for n in shape_of(op.results[0].type)]

        place = next(iter(self.pattern.places_in(self.op, entries)), None)
        return self.extents(entries, place), place

    def as_index(self, term: Term) -> Scalar:
        """An extent or a field of a descriptor, which the source has kept moderate."""
        if not self.is_source:
            self.require(fits(term, index_width()))
        return index_value(term)

    def require_same_shape(self, a: Array | View, shape: Index, place: Place) -> None:
        if (len(a.shape), a.place) != (len(shape), place):
            raise misaligned(self.op)
        for own, other in zip(a.shape, shape, strict=True):
            self.require(own.eq(other))

    def typed_shape(self, shape: Index) -> tuple[Term, ...]:
        """`shape` as that of the op's result, whose static extents it must have."""
        static = shape_of(self.op.results[0].type)
        typed = tuple(e if n is None else integer(n) for e, n in zip(shape, static, strict=True))
        for extent, wanted in zip(shape, typed, strict=True):
            self.require(extent.eq(wanted))
        return typed

    def array(self, shape: Index, place: Place, element: Callable[[Index], Scalar]) -> Array:
        """The conditions of `element` are stated at an arbitrary index, and at each one read."""
        op = self.op

        @cache
        def at(*index: Term) -> Scalar:
            outer = self.op, self._guard
            self.op, self._guard = op, self.world.is_within(index, shape)
            try:
                return element(index)
            finally:
                self.op, self._guard = outer

        found = Array(tuple(shape), place, lambda index: at(*index))
        found.element(self.world.index(0, found))
        return found

    # Running

    def run_region(self, block: Block, arguments: Sequence[Held]) -> list[Any]:
        outer = self.values, self._is_in_region
        self.values, self._is_in_region = dict(self.values), True
        try:
            return self.run_block(block, arguments)
        finally:
            self.values, self._is_in_region = outer

    def run_block(self, block: Block, arguments: Sequence[Held]) -> list[Any]:
        outer = self.op
        self._bind(block.arguments, arguments)
        *body, end = block.operations
        for self.op in body:
            self._execute(self.op)
        self.pattern.require_uniform_operands(end)
        self.op = outer
        return [self[value] for value in end.operands]

    def _execute(self, op: Operation) -> None:
        handler = self._handler_for(op)
        if handler is None:
            raise not_covered(op)
        if self._is_in_region and not handler.suits_regions:
            raise not_covered(op, "is not known to treat axes independently inside a region")
        self.pattern.require_uniform_operands(op)
        twins = self.pattern.twins[op]
        for name in {name for twin in twins for name in twin.attributes} - {*handler.reads}:
            is_fixed = all(twin.attributes.get(name) == op.attributes.get(name) for twin in twins)
            if name != SEGMENTS and not (handler.is_scalar and is_fixed):
                raise not_covered(op, f"has '{name}', which is not known to suit every rank")
        for result in op.results:
            require_plain(result.type, op)
        self._bind(op.results, handler.function(self, op))

    def _bind(self, declared: Sequence[Value], given: Sequence[Held]) -> None:
        """Only a value of the open axis is open, and only the open axis of a shape."""
        for value, held in zip(declared, given, strict=True):
            if isinstance(held, Scalar):
                place, closed = (
                    None,
                    [held.term, held.poison] * (value not in self.pattern.repeated),
                )
            else:
                place, closed = held.place, [e for n, e in enumerate(held.shape) if n != held.place]
                if isinstance(held, Array) and self.is_source:
                    self.world.small_shapes.append(held)
            if place not in self.pattern.places_of(value) or any(map(self.axes.is_open, closed)):
                raise misaligned(self.op)
            self.values[value] = held


def require_plain(type: Type, op: Operation) -> None:
    element, is_plain = type, True
    if isinstance(type, TensorType):
        element, is_plain = type.element, type.shape is not None and type.encoding is None
    elif isinstance(type, MemRefType):
        element, is_plain = type.element, type.shape is not None and type.memory_space is None
        is_plain &= type.layout is None or isinstance(type.layout, StridedLayout)
    if not is_plain or not isinstance(element, IntegerType | IndexType | FloatType | ComplexType):
        raise not_covered(
            op, f"has the type {print_type(type)}, which is not known to suit every rank"
        )
