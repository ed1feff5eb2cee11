"""Builtin and LLVM types. `None` stands for `?` in a shape, and for `*` in place of one."""

from typing import Literal

from attrs import field, frozen

from mlir_prove.ir.shown import Shown

Shape = tuple[int | None, ...]


class Type(Shown):
    __slots__ = ()


class Attribute(Shown):
    """Types and attributes hold each other, so the base is here and the rest in `ir.attributes`."""

    __slots__ = ()


@frozen(repr=False)
class IntegerType(Type):
    width: int
    signedness: Literal["", "s", "u"] = ""


@frozen(repr=False)
class IndexType(Type):
    pass


@frozen(repr=False)
class FloatType(Type):
    name: str


@frozen(repr=False)
class ComplexType(Type):
    element: Type


@frozen(repr=False)
class TensorType(Type):
    shape: Shape | None
    element: Type
    encoding: Attribute | None = None


@frozen(repr=False)
class MemRefType(Type):
    """An identity layout and the default memory space are always `None`."""

    shape: Shape | None
    element: Type
    layout: Attribute | None = None
    memory_space: Attribute | None = None


@frozen(repr=False)
class VectorType(Type):
    shape: tuple[int, ...]
    element: Type
    scalable_axes: tuple[int, ...] = ()


@frozen(repr=False)
class LanesType(MemRefType):
    """A memref of scalars that stands for one of `vector`s, whose lanes are its last axes."""

    vector: VectorType = field(kw_only=True)


@frozen(repr=False)
class ShapeType(TensorType):
    """`!tosa.shape<n>`, whose values are held as tensors of `n` indices."""

    @property
    def text(self) -> str:
        return f"!tosa.shape<{self.shape[0] if self.shape else 0}>"


@frozen(repr=False)
class FunctionType(Type):
    inputs: tuple[Type, ...]
    results: tuple[Type, ...]


@frozen(repr=False)
class LlvmFunctionType(FunctionType):
    """`!llvm.func<...>`. One that returns `void` has no results."""

    variadic: bool = False


@frozen(repr=False)
class PointerType(Type):
    """`!llvm.ptr`"""

    space: int = 0


@frozen(repr=False)
class StructType(Type):
    """`!llvm.struct<...>`, unless it is opaque or holds itself."""

    fields: tuple[Type, ...]
    packed: bool = False
    name: str | None = None


@frozen(repr=False)
class ArrayType(Type):
    """`!llvm.array<...>`"""

    length: int
    element: Type


@frozen(repr=False)
class OpaqueType(Type):
    """A type that we only carry along, such as `tuple<f32>` or `!async.token`."""

    text: str


@frozen(repr=False)
class TokenType(OpaqueType):
    """A type of which nothing is known but that its values can be handed on."""


INDEX = IndexType()
I1 = IntegerType(1)
I32 = IntegerType(32)
I64 = IntegerType(64)
F32 = FloatType("f32")
F64 = FloatType("f64")
