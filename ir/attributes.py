"""MLIR's builtin attributes. Affine maps and sets are in `ir.affine`."""

from attrs import field, frozen

from mlir_prove.ir.types import Attribute as Attribute
from mlir_prove.ir.types import FloatType, Type

# Stands in a `static_*` array where an operand gives the value.
DYNAMIC = -(2**63)
# The same among the `rawConstantIndices` of `llvm.getelementptr`.
DYNAMIC_INDEX = -(2**31)


@frozen(repr=False)
class UnitAttr(Attribute):
    pass


@frozen(repr=False)
class IntegerAttr(Attribute):
    """Signless values are held signed, but `true` and `false` are 1 and 0 of type i1."""

    value: int
    type: Type


@frozen(repr=False)
class FloatAttr(Attribute):
    bits: int
    type: FloatType


@frozen(repr=False)
class StringAttr(Attribute):
    value: str


@frozen(repr=False)
class SymbolRef(Attribute):
    path: tuple[str, ...]


@frozen(repr=False)
class TypeAttr(Attribute):
    type: Type


@frozen(repr=False)
class ArrayAttr(Attribute):
    elements: tuple[Attribute, ...]


@frozen(repr=False)
class DictionaryAttr(Attribute):
    """Entries are sorted by name."""

    entries: tuple[tuple[str, Attribute], ...]


@frozen(repr=False)
class DenseArray(Attribute):
    """`array<i64: 1, 2>`. Floats are held as their bits."""

    element: Type
    values: tuple[int, ...]


@frozen(repr=False)
class DenseElements(Attribute):
    """A dense, sparse, hex or resource constant.

    `data` holds the elements in row-major order, little-endian, each in the fewest whole bytes
    (index in 8). A constant whose elements are all the same holds just one. Some attributes must
    be `spelt_dense`.
    """

    type: Type
    data: bytes
    spelt_dense: bool = field(default=True, eq=False, repr=False)


@frozen(repr=False)
class StridedLayout(Attribute):
    strides: tuple[int | None, ...]
    offset: int | None = 0


@frozen(repr=False)
class DialectAttr(Attribute):
    """`#name<body>`, such as `#arith.fastmath<nnan,nsz>`."""

    name: str
    body: str | None = None


@frozen(repr=False)
class OpaqueAttr(Attribute):
    """An attribute that we only carry along, such as a resource whose data was left out.

    `blobs` holds the data of the resources that `text` names, so that equality sees it.
    """

    text: str
    blobs: tuple[str, ...] = ()
