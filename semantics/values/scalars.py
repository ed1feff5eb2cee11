"""The values of scalars, tensors and vectors. Memrefs are in `semantics.memory`."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeAlias

from attrs import evolve, frozen

from mlir_prove.ir.attributes import FloatAttr, IntegerAttr
from mlir_prove.ir.floats import FORMATS
from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.types import (
    I1,
    INDEX,
    FloatType,
    IndexType,
    IntegerType,
    MemRefType,
    TensorType,
    Type,
    VectorType,
)
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.terms import floats, integers
from mlir_prove.semantics.terms.logic import all_equal, all_of, any_of, ite
from mlir_prove.semantics.terms.node import (
    FALSE,
    INT,
    ONE,
    TRUE,
    ZERO,
    Term,
    default,
    fresh_name,
    integer,
    variable,
)
from mlir_prove.semantics.terms.substitution import Substitution, at
from mlir_prove.semantics.values.backing import UNBACKED, Backing

if TYPE_CHECKING:
    from mlir_prove.semantics.values.memrefs import MemRef

Index: TypeAlias = Sequence[Term]
AnyValue: TypeAlias = "Scalar | Tensor | MemRef"

INDEX_WIDTH = 64

# Extents, offsets, strides and the source's arithmetic on them are assumed to stay within this.
LARGEST_EXTENT = 2**56


def width_of(type: Type) -> int:
    if isinstance(type, IndexType):
        return INDEX_WIDTH
    if isinstance(type, IntegerType) and type.width > 0:
        return type.width
    if isinstance(type, FloatType) and type.name in FORMATS:
        return FORMATS[type.name].width
    raise Unsupported(f"type {print_type(type)}")


def domain_of(type: Type) -> tuple[str, int, int]:
    """The sort of a scalar type's terms, and their bounds. Integers are held signed."""
    width = width_of(type)
    if isinstance(type, FloatType):
        return type.name, 0, 0
    return INT, *integers.signed_range(width)


def element_of(type: Type) -> Type:
    return type.element if isinstance(type, TensorType | VectorType | MemRefType) else type


@frozen(eq=False)
class Scalar:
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

    def mapped(self, change: Callable[[Term], Term]) -> "Scalar":
        return Scalar(self.type, change(self.term), change(self.poison))

    def is_refined_by(self, other: "Scalar") -> Term:
        if other.poison is self.poison:
            return self.poison | self.term.eq(other.term)
        return self.poison | (~other.poison & self.term.eq(other.term))


def derived(type: Type, term: Term, *operands: Scalar) -> Scalar:
    """A result that is poison if any of its operands is."""
    return Scalar(type, term, any_of([operand.poison for operand in operands]))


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


@frozen(eq=False)
class Tensor:
    """A tensor or vector: a shape, and its element at the variables `indices`.

    Where `broken` holds the value is poison as a whole, and its shape means nothing.
    """

    shape: tuple[Term, ...]
    indices: tuple[Term, ...]
    element: Scalar
    broken: Term = FALSE
    backing: Backing = UNBACKED

    @property
    def rank(self) -> int:
        return len(self.shape)

    def __getitem__(self, index: Index) -> Scalar:
        """Means nothing unless `index` is in range."""
        values = at(self.indices, index)
        return self.element.mapped(Substitution(values).__call__) if values else self.element

    def poisoned(self, condition: Term, whole: Term = FALSE) -> "Tensor":
        where = condition | whole
        own = self if where.free.isdisjoint(self.indices) else self.renamed()
        return evolve(own, element=own.element.poisoned(where), broken=self.broken | whole)

    def renamed(self, names: Sequence[int | str] | None = None) -> "Tensor":
        """The same value, with indices of other names: by default, ones that nothing else has."""
        names = [fresh_name() for _ in self.shape] if names is None else names
        indices = tuple([variable(*axis) for axis in zip(names, self.shape, strict=True)])
        return evolve(self, indices=indices, element=self[indices])

    def mapped(self, change: Callable[[Term], Term]) -> "Tensor":
        shape, indices = tuple(map(change, self.shape)), tuple(map(change, self.indices))
        return Tensor(shape, indices, self.element.mapped(change), change(self.broken))


def boxed(element: Scalar) -> Tensor:
    return Tensor((), (), element)


def same_shape(lhs: Index, rhs: Index) -> Term:
    return all_equal(lhs, rhs) if len(lhs) == len(rhs) else FALSE


def is_moderate(term: Term) -> Term:
    return (term >= -LARGEST_EXTENT) & (term <= LARGEST_EXTENT)


def has_elements(shape: Index) -> Term:
    return all_of([extent > 0 for extent in shape])
