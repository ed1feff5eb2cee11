"""Scalars, and the terms that each type has."""

from collections.abc import Callable, Collection

from attrs import frozen

from mlir_prove.ir.attributes import FloatAttr, IntegerAttr
from mlir_prove.ir.floats import FORMATS, part_format
from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.types import (
    I1,
    INDEX,
    ComplexType,
    FloatType,
    IndexType,
    IntegerType,
    MemRefType,
    TensorType,
    TokenType,
    Type,
    VectorType,
)
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.terms import complexes, floats, integers
from mlir_prove.semantics.terms.connectives import any_of
from mlir_prove.semantics.terms.logic import ite
from mlir_prove.semantics.terms.node import FALSE, INT, ONE, TRUE, ZERO, Term, default, integer
from mlir_prove.semantics.terms.scopes import check_bound
from mlir_prove.semantics.values.leaf import Indivisible
from mlir_prove.semantics.values.machine import index_width

_TOKEN_WIDTH = 64


def width_of(type: Type) -> int:
    if isinstance(type, IndexType):
        return index_width()
    # Tokens are only ever compared, so there need only be enough of them.
    if isinstance(type, TokenType):
        return _TOKEN_WIDTH
    if isinstance(type, IntegerType) and type.width > 0:
        return type.width
    if isinstance(type, FloatType) and type.name in FORMATS:
        return FORMATS[type.name].width
    if isinstance(type, ComplexType) and (layout := part_format(type)):
        return 2 * layout.width
    raise Unsupported(f"type {print_type(type)}")


def domain_of(type: Type) -> tuple[str, int, int]:
    """The sort of a scalar type's terms, and their bounds. Integers are held signed.

    So are the bits of a complex number, which only `terms.complexes` may take apart.
    """
    width = width_of(type)
    if isinstance(type, FloatType):
        return type.name, 0, 0
    return INT, *integers.signed_range(width)


def element_of(type: Type) -> Type:
    return type.element if isinstance(type, TensorType | VectorType | MemRefType) else type


@frozen(eq=False)
class Scalar(Indivisible):
    """`term` means nothing where `poison` holds."""

    type: Type
    term: Term
    poison: Term = FALSE

    @property
    def width(self) -> int:
        return width_of(self.type)

    @property
    def unsigned(self) -> Term:
        return integers.unsigned(self.term, self.width)

    @property
    def truth(self) -> Term:
        return self.term.ne(0)

    def poisoned(self, condition: Term) -> "Scalar":
        if condition is FALSE:
            return self
        return Scalar(self.type, self.term, self.poison | condition)

    def faulted(self, fault: Term, shapeless: Term) -> "Scalar":
        return self.poisoned(fault | shapeless)

    def has_type(self, type: Type) -> bool:
        return self.type == element_of(type)

    def check_scope(self, scope: Collection[Term]) -> None:
        check_bound((self.term, self.poison), scope)

    def mapped(self, change: Callable[[Term], Term]) -> "Scalar":
        return Scalar(self.type, change(self.term), change(self.poison))

    def is_refined_by(self, other: "Scalar") -> Term:
        if other.poison is self.poison:
            return self.poison | self.term.eq(other.term)
        return self.poison | (~other.poison & self.term.eq(other.term))


def derived(type: Type, term: Term, *operands: Scalar) -> Scalar:
    """A result that is poison if any of its operands is."""
    return Scalar(type, term, any_of([operand.poison for operand in operands]))


def parts_of(number: Scalar) -> list[Scalar]:
    """The real and the imaginary part of a complex number. Any other scalar is its only part."""
    if not isinstance(number.type, ComplexType):
        return [number]
    type = number.type.element
    terms = complexes.parts(number.term, domain_of(type)[0])
    return [Scalar(type, term, number.poison) for term in terms]


def from_parts(*parts: Scalar) -> Scalar:
    """The reverse of `parts_of`. A complex number is poison as a whole."""
    if len(parts) == 1:
        return parts[0]
    real, imaginary = parts
    return derived(ComplexType(real.type), complexes.join(real.term, imaginary.term), *parts)


def holds_floats(type: Type) -> bool:
    return isinstance(type, FloatType | ComplexType)


def index_value(term: Term | int) -> Scalar:
    return Scalar(INDEX, integer(term))


def truth_value(condition: Term, *operands: Scalar) -> Scalar:
    return derived(I1, ite(condition, -ONE, ZERO), *operands)


def poison(type: Type, where: Term = TRUE) -> Scalar:
    return Scalar(type, default(domain_of(type)[0]), where)


def zero(type: Type) -> Scalar:
    return poison(type, FALSE)


def literal(attribute: IntegerAttr | FloatAttr) -> Scalar:
    sort, _, _ = domain_of(attribute.type)
    if isinstance(attribute, FloatAttr):
        return Scalar(attribute.type, floats.from_bits(attribute.bits, sort))
    return Scalar(attribute.type, integers.wrap(integer(attribute.value), width_of(attribute.type)))


def choose(condition: Term, then: Scalar, otherwise: Scalar) -> Scalar:
    return Scalar(
        then.type,
        ite(condition, then.term, otherwise.term),
        ite(condition, then.poison, otherwise.poison),
    )
