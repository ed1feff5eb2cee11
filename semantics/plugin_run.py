"""The run as a plugin sees it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from attrs import evolve

from mlir_prove.ir.constants import as_constant
from mlir_prove.ir.shapes import element_of
from mlir_prove.ir.syntax import print_attribute, print_type
from mlir_prove.ir.types import IntegerType, Type
from mlir_prove.semantics.control.reductions import reduce
from mlir_prove.semantics.interpreter import run as interpreter
from mlir_prove.semantics.memory import access, lifetimes
from mlir_prove.semantics.memory.effects import record_effect
from mlir_prove.semantics.primitives.shaping import constant
from mlir_prove.semantics.terms.node import BOOL, FALSE, INT, TRUE, Term, boolean, integer
from mlir_prove.semantics.values import Index, Scalar, Tensor, same_shape
from mlir_prove.semantics.values.memrefs import MemRef

Indices = Sequence[Term | int]

_FOR_EACH = "inside a function of an index"


class Run:
    """Each condition stated here binds the source, and must be proved of the target.

    The interpreter's own run can also assume things, so a plugin does not get it.
    """

    __slots__ = ("_faults_outside", "_run")

    def __init__(self, run: interpreter.Run) -> None:
        self._run, self._faults_outside = run, FALSE

    # Operands and attributes

    def index(self, scalar: Scalar | int) -> Term:
        """An integer as a term. A poison one is a soft fault."""
        if isinstance(scalar, Scalar) and scalar.term.sort != INT:
            raise TypeError(f"a value of {print_type(scalar.type)} is no index")
        term = self._run.index(scalar)
        if isinstance(scalar, Scalar) and _is_unsigned(scalar.type):
            return scalar.unsigned
        return term

    def attribute(self, name: str) -> Scalar | Tensor:
        """A number, or the tensor of an array, a list or a dense constant."""
        attributes = self._run.op.attributes
        if name not in attributes:
            raise ValueError(f"the op has no attribute '{name}'")
        if (value := as_constant(attributes[name])) is None:
            raise TypeError(f"{name} = {print_attribute(attributes[name])} holds no numbers")
        held = constant(self._run, value, value.type)
        type = element_of(getattr(attributes[name], "type", value.type))
        if not _is_unsigned(type):
            return held
        if isinstance(held, Scalar):
            return evolve(held, type=type)
        return evolve(held, element=evolve(held.element, type=type))

    # Conditions

    def undefined_unless(self, condition: Term | bool, failure: str) -> None:
        self._run.undefined_unless(_condition(condition), failure)

    def soft_fault_unless(self, condition: Term | bool, failure: str) -> None:
        self._run.soft_fault_unless(_condition(condition), failure)

    # The names of release 0.1.0.
    require, expect = undefined_unless, soft_fault_unless

    # Tensors

    def tabulate(self, shape: Indices, element: Callable[[Index], Scalar]) -> Tensor:
        """The tensor that holds `element(index)` at each index."""
        extents = self._extents(shape)
        with self._inside():
            return self._run.tabulate(extents, lambda index: _scalar(element(index)))

    def reduce(
        self, shape: Indices, initial: Scalar | Sequence[Scalar], step: Callable[..., Any]
    ) -> Any:
        """`initial`, taken through `step(index, so_far)` at each index in row-major order.

        As in a linalg op, a sum or a product of floats may be reordered.
        """
        first = [initial] if isinstance(initial, Scalar) else list(map(_scalar, initial))

        def checked(index: Index, now: list[Scalar]) -> list[Scalar]:
            new = [step(index, now[0])] if isinstance(initial, Scalar) else list(step(index, now))
            if [_scalar(value).type for value in new] != [value.type for value in first]:
                raise TypeError("a step must give values of the types that it starts from")
            return new

        def stepped(index: Index, now: list[Scalar]) -> list[Scalar]:
            # A soft fault poisons what this step gives.
            return list(map(_scalar, self._run.as_op(self._run.op, lambda: checked(index, now))))

        with self._inside():
            last = reduce(self._run, _terms(shape), first, stepped)
        return last[0] if isinstance(initial, Scalar) else last

    # Memory and effects

    def load(self, memref: MemRef, index: Indices | None = None, where: Term | bool = TRUE) -> Any:
        """One element, or the tensor of all. It means nothing, and is not read, unless `where`."""
        with self._run.under(_condition(where)):
            self._require_no_fault()
            if index is None:
                return access.contents(self._run, _memref(memref))
            return access.load(self._run, memref, _position(memref, index))

    def store(self, value: Scalar | Tensor, memref: MemRef, index: Indices | None = None) -> None:
        """Writes one element, or a tensor of the memref's shape."""
        self._require_once("store")
        self._require_no_fault()
        element = value.element if isinstance(value, Tensor) and index is None else _scalar(value)
        if element.type != _memref(memref).element:
            types = print_type(element.type), print_type(memref.element)
            raise TypeError("a value of {} is stored in a memref of {}".format(*types))
        if index is not None:
            access.store(self._run, memref, _position(memref, index), element)
        elif isinstance(value, Tensor) and value.rank == memref.rank:
            fits = ~value.broken & same_shape(value.shape, memref.shape)
            self._run.undefined_unless(fits, "a tensor is stored in a memref of another shape")
            access.overwrite(self._run, memref, value.__getitem__)
        else:
            raise TypeError(f"give an index, or a tensor of rank {memref.rank}")

    def effect(self, name: str, *values: Scalar | Tensor) -> None:
        """Shows `values` to the outside. Both sides must have the same effects, in order."""
        self._require_once("effect")
        self._require_no_fault()
        kinds = []
        for value in values:
            if isinstance(value, Tensor):
                kinds.append(f"tensor<{'?x' * value.rank}{print_type(value.element.type)}>")
            else:
                kinds.append(print_type(_scalar(value).type))
            lifetimes.hand_over(self._run, value)
        # The quotes keep it apart from calls and prints.
        ordinal = record_effect(self._run, f"{name!r}({', '.join(kinds)})", values)
        self._run.returns_from_call(ordinal)

    def _extents(self, shape: Indices) -> list[Term]:
        run, extents = self._run, _terms(shape)
        require = run.soft_fault_unless if run.ambient.get(_FOR_EACH) else run.shapeless_unless
        for extent in extents:
            require(extent >= 0, "a size is negative")
        return extents

    @contextmanager
    def _inside(self) -> Iterator[None]:
        outer = self._faults_outside
        self._faults_outside |= self._run.is_faulted
        try:
            with for_each(self._run):
                yield
        finally:
            self._faults_outside = outer

    def _require_no_fault(self) -> None:
        """Poison in the results cannot undo an access. A faulty source is undefined already."""
        if self._run.side == "target":
            is_faulted = self._faults_outside | self._run.is_faulted
            self._run.undefined_unless(~is_faulted, "the op goes on to act after a soft fault")

    def _require_once(self, method: str) -> None:
        if self._run.ambient.get(_FOR_EACH):
            raise ValueError(f"run.{method} cannot be inside tabulate, reduce or @elementwise")


@contextmanager
def for_each(run: interpreter.Run, really: bool = True) -> Iterator[None]:
    """Around a function that is run once, on an arbitrary index, and so must change nothing."""
    outer = run.ambient.get(_FOR_EACH)
    run.ambient[_FOR_EACH] = outer or really
    try:
        yield
    finally:
        run.ambient[_FOR_EACH] = outer


def _is_unsigned(type: Type) -> bool:
    return isinstance(type, IntegerType) and type.signedness == "u"


def _terms(indices: Indices) -> list[Term]:
    terms = [integer(i) if isinstance(i, int) else i for i in indices]
    if not all(isinstance(term, Term) and term.sort == INT for term in terms):
        raise TypeError("an index or an extent must be an integer term, such as run.index gives")
    return terms


def _position(memref: MemRef, index: Indices) -> list[Term]:
    if len(index) != _memref(memref).rank:
        raise TypeError(f"a memref of rank {memref.rank} is given {len(index)} indices")
    return _terms(index)


def _condition(condition: Term | bool) -> Term:
    if isinstance(condition, bool):
        return boolean(condition)
    if not isinstance(condition, Term) or condition.sort != BOOL:
        raise TypeError("a condition must be a comparison of terms")
    return condition


def _scalar(value: object) -> Scalar:
    if not isinstance(value, Scalar):
        raise TypeError(f"expected a Scalar, not a {type(value).__name__}")
    return value


def _memref(value: object) -> MemRef:
    if not isinstance(value, MemRef):
        raise TypeError(f"expected a memref, not a {type(value).__name__}")
    return value
