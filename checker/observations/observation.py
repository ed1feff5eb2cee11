"""One thing that must be the same on both sides."""

from typing import Literal

from attrs import evolve, frozen

from mlir_prove.ir.types import ComplexType
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.memory import access
from mlir_prove.semantics.state.records import Call
from mlir_prove.semantics.terms.connectives import implies
from mlir_prove.semantics.terms.node import TRUE, Term
from mlir_prove.semantics.terms.scopes import check_apart, check_bound
from mlir_prove.semantics.values import (
    Leaf,
    Scalar,
    Tensor,
    boxed,
    has_elements,
    parts_of,
    same_shape,
    truth_value,
)
from mlir_prove.semantics.values.memrefs import MemRef

Kind = Literal["value", "memory", "descriptor", "call", "leak", "destination"]


@frozen(eq=False)
class Observation:
    """Where `context` holds, `actual` must have the shape of `expected` and refine its elements.

    One with a `failure` is a plain truth about `subject`. `views` are the memrefs concerned. One
    inside a loop of the target is made for each value of `scope`. One that is not certain to show
    stands in the way of a proof, but never refutes. It may concern one `result`, or two `calls`.
    """

    kind: Kind
    subject: str
    expected: Tensor
    actual: Tensor
    context: Term = TRUE
    failure: str | None = None
    views: tuple[MemRef | None, MemRef | None] = (None, None)
    scope: tuple[Term, ...] = ()
    is_certain: bool = True
    result: int | None = None
    calls: tuple[Call, Call] | None = None

    def check_scopes(self) -> None:
        """A goal takes each of its indices to have a value, which its guards must justify."""
        check_bound([self.context], self.scope)
        for tensor in (self.expected, self.actual):
            check_apart(tensor.indices, self.scope)
            check_bound((*tensor.shape, tensor.broken), self.scope)
            check_bound((tensor.element.term, tensor.element.poison), self.scope + tensor.indices)

    def by_parts(self) -> "list[Observation]":
        """Complex numbers are compared as two floats, so that NaNs and rounding count as usual."""
        if not isinstance(self.expected.element.type, ComplexType):
            return [self]
        old, new = [
            [evolve(tensor, element=part) for part in parts_of(tensor.element)]
            for tensor in (self.expected, self.actual)
        ]
        return [
            evolve(self, subject=f"the {name} part of {self.subject}", expected=a, actual=b)
            for name, a, b in zip(("real", "imaginary"), old, new, strict=True)
        ]

    @property
    def shape_claim(self) -> Term:
        agrees = ~self.actual.broken & same_shape(self.expected.shape, self.actual.shape)
        return implies(self.context & ~self.expected.broken, agrees)

    @property
    def element_context(self) -> Term:
        return self.context & ~self.expected.broken & has_elements(self.expected.shape)


def truth(run: Run, kind: Kind, subject: str, claim: Term, failure: str) -> Observation:
    actual = boxed(truth_value(run.decided(claim)))
    return Observation(kind, subject, boxed(truth_value(TRUE)), actual, failure=failure)


def sizes_if_freed(
    run: Run, kind: Kind, subject: str, expected: Tensor, actual: Tensor, is_usable: Term
) -> list[Observation]:
    """A memref that is not usable has no contents, but its descriptor can still be read."""
    sizes = Observation(kind, subject, expected, actual, ~is_usable).shape_claim
    return [] if sizes is TRUE else [truth(run, kind, subject, sizes, "has other sizes")]


def is_allocated(
    kind: Kind, subject: str, expected: Tensor | None, actual: Tensor | None
) -> list[Observation]:
    """Each is poison where a view leaves its allocation, or is `None` if that is nowhere."""
    if actual is None:
        return []
    expected = evolve(actual, element=truth_value(TRUE)) if expected is None else expected
    return [Observation(kind, subject, expected, actual, failure="leaves its allocation")]


def contents_of(run: Run, value: Leaf) -> Tensor:
    """A value as the caller reads it."""
    if isinstance(value, MemRef):
        return access.as_seen(run, value)
    return boxed(value) if isinstance(value, Scalar) else value
