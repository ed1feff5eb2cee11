"""Types and attributes from the grammar's trees. Each method builds the rule of its name."""

import re
from contextlib import suppress
from typing import TYPE_CHECKING, Literal, cast

from attrs import evolve
from lark import Token

from mlir_prove.ir.affine import AffineMap
from mlir_prove.ir.attributes import (
    ArrayAttr,
    Attribute,
    DenseArray,
    DialectAttr,
    DictionaryAttr,
    FloatAttr,
    IntegerAttr,
    OpaqueAttr,
    StridedLayout,
    StringAttr,
    SymbolRef,
    TypeAttr,
    UnitAttr,
)
from mlir_prove.ir.floats import FORMATS
from mlir_prove.ir.limits import MAX_INTEGER_WIDTH, MAX_RANK
from mlir_prove.ir.operation import RESERVED
from mlir_prove.ir.schema import DIALECTS
from mlir_prove.ir.syntax.affine_builder import AffineBuilder
from mlir_prove.ir.syntax.attribute_printer import print_attribute, print_type
from mlir_prove.ir.syntax.comments import without_comments
from mlir_prove.ir.syntax.elements import (
    Layout,
    StrayBits,
    dense_constant,
    list_words,
    resource_constant,
    sparse_constant,
)
from mlir_prove.ir.syntax.grammar import build
from mlir_prove.ir.syntax.literals import (
    BadLiteral,
    bit_width,
    integer_value,
    name_value,
    scalar_bits,
    scalar_value,
    string_value,
)
from mlir_prove.ir.types import (
    F64,
    I1,
    I64,
    INDEX,
    ComplexType,
    FloatType,
    FunctionType,
    IntegerType,
    MemRefType,
    OpaqueType,
    Shape,
    ShapeType,
    TensorType,
    Type,
    VectorType,
)

if TYPE_CHECKING:
    from mlir_prove.ir.syntax.attribute_reader import AttributeReader

_CARRIED_FLOATS = ("tf32", "f80", "f128", "f8E8M0FNU", "f6E2M3FN", "f6E3M2FN", "f4E2M1FN")
_NAMED_TYPES: dict[str, Type] = {
    "index": INDEX,
    "none": OpaqueType("none"),
    **{name: FloatType(name) for name in (*FORMATS, *_CARRIED_FLOATS)},
}
_INTEGER_TYPE = re.compile(r"([su]?)i([0-9]+)")
# Each dialect's separator and order.
_FASTMATH = {
    "arith.fastmath": (",", ("reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn")),
    "llvm.fastmath": (", ", ("nnan", "ninf", "nsz", "arcp", "contract", "afn", "reassoc")),
}


def scalar_type(word: str) -> Type | None:
    if found := _INTEGER_TYPE.fullmatch(word):
        width = integer_value(found[2], 64, "s")
        if width > MAX_INTEGER_WIDTH:
            raise BadLiteral(f"the type is wider than the limit of {MAX_INTEGER_WIDTH} bits")
        return IntegerType(width, cast(Literal["", "s", "u"], found[1]))
    return _NAMED_TYPES.get(word)


def dialect_attribute(name: str, body: str | None) -> DialectAttr:
    """Sets of flags get the order and spacing that MLIR prints."""
    if body is None:
        return DialectAttr(name)
    if "." not in name and (long_form := re.fullmatch(r"(\w+)\s*<([^<>]*)>", body)):
        name, body = f"{name}.{long_form[1]}", long_form[2]
    words = set(list_words(body)) - {"none"}
    separator, flags = _FASTMATH.get(name, ("", ()))
    if flags and words <= {*flags, "fast"}:
        is_fast = "fast" in words or len(words) == len(flags)
        body = "fast" if is_fast else separator.join(sorted(words, key=flags.index)) or "none"
    elif name == "arith.overflow":
        body = ", ".join(sorted(words)) or "none"
    return DialectAttr(name, body)


class Builder(AffineBuilder):
    def __init__(self, file: "AttributeReader", text: str) -> None:
        super().__init__()
        self._file = file
        self._text = text

    def scalar_type(self, word: str) -> Type:
        if (found := scalar_type(word)) is None:
            raise BadLiteral(f"expected a type, not '{word}'")
        return found

    def tensor_type(self, head: Token, element: Type, encoding: Attribute | None = None) -> Type:
        return TensorType(_shape(head), element, encoding)

    def memref_type(self, head: Token, element: Type, *attributes: Attribute) -> Type:
        shape, rest = _shape(head), list(attributes)
        has_layout = len(rest) > 1 or any(isinstance(a, AffineMap | StridedLayout) for a in rest)
        layout = rest.pop(0) if has_layout else None
        space = rest.pop(0) if rest else None
        if rest or isinstance(space, AffineMap | StridedLayout):
            raise BadLiteral("a memref takes one layout, then one memory space")
        if shape is not None and layout == AffineMap.identity(len(shape)):
            layout = None
        if isinstance(space, IntegerAttr) and space.value == 0:
            space = None
        return MemRefType(shape, element, layout, space)

    def vector_type(self, head: Token, element: Type) -> Type:
        words = _extents(head)
        shape = tuple(integer_value(word.strip("[]"), 64, "s") for word in words)
        return VectorType(shape, element, tuple(i for i, word in enumerate(words) if "[" in word))

    def container_type(self, head: Token, *types: Type) -> Type:
        if head.startswith("complex"):
            if len(types) != 1 or not isinstance(types[0], FloatType | IntegerType):
                raise BadLiteral("a complex type takes one integer or float type")
            return ComplexType(types[0])
        return OpaqueType(f"{head[:-1].strip()}<{', '.join(map(print_type, types))}>")

    def dialect_type(self, name: Token, body: Token | None = None) -> Type:
        if body is None and "." not in name:
            return cast(Type, self._file.alias(name))
        if (
            name == "!tosa.shape"
            and body is not None
            and (length := self._body(name, body)).isdecimal()
        ):
            return ShapeType((integer_value(length, 32, "s"),), INDEX)
        text = str(name) if body is None else f"{name}<{self._body(name, body)}>"
        if not name.startswith("!llvm."):
            return OpaqueType(text)
        from mlir_prove.ir.syntax.llvm_types import llvm_type  # Most files have none.

        return llvm_type(text, lambda inner: build(inner, "type", Builder(self._file, inner)))

    def function_type(self, inputs: tuple[Type, ...], results: tuple[Type, ...] | Type) -> Type:
        return FunctionType(inputs, results if isinstance(results, tuple) else (results,))

    def type_attribute(self, type: Type) -> Attribute:
        return TypeAttr(type)

    def number(self, *parts: Token | Type) -> Attribute:
        text = "".join(part for part in parts if isinstance(part, Token))
        type = parts[-1] if isinstance(parts[-1], Type) else F64 if "." in text else I64
        if not isinstance(type, FloatType):
            return IntegerAttr(scalar_value(scalar_bits(text, type), type), type)
        if type.name in FORMATS:
            return FloatAttr(scalar_bits(text, type), type)
        return OpaqueAttr(f"{text} : {type.name}")

    def boolean(self, word: Token) -> Attribute:
        return IntegerAttr(int(word == "true"), I1)

    def unit(self, _word: Token) -> Attribute:
        return UnitAttr()

    def string(self, token: Token, type: Type | None = None) -> Attribute:
        return self._typed(token, type) if type else StringAttr(string_value(token))

    def symbol(self, *path: Token) -> Attribute:
        return SymbolRef(tuple(name_value(token[1:]) for token in path))

    def array(self, *elements: Attribute) -> Attribute:
        return ArrayAttr(elements)

    def entry(self, name: Token, value: Attribute | None = None) -> tuple[str, Attribute]:
        return name_value(name), value or UnitAttr()

    def dictionary(self, *entries: tuple[str, Attribute]) -> Attribute:
        named: dict[str, Attribute] = {}
        for name, value in entries:
            if name.startswith(RESERVED):
                raise BadLiteral(f"the attribute name '{name}' is reserved")
            if name in named:
                raise BadLiteral(f"the attribute '{name}' is given twice")
            named[name] = value
        return DictionaryAttr(tuple(sorted(named.items())))

    def elements(self, token: Token, type: Type) -> Attribute:
        with suppress(StrayBits):
            if not isinstance(type, MemRefType) and (layout := Layout(type)).width:
                return self._constant(token, layout) or self._typed(token, type)
        return self._typed(token, type)

    def _constant(self, token: Token, layout: Layout) -> Attribute | None:
        kind, _, body = (part.strip() for part in token[:-1].partition("<"))
        is_wide_list = kind == "dense" and layout.width > 64 and "[" in body
        if is_wide_list or (kind == "sparse" and body):
            self._file.spend_on_expansion(layout.count * layout.size)
        if kind == "dense":
            return dense_constant(body, layout)
        if kind == "sparse":
            return evolve(sparse_constant(body, layout), spelt_dense=False)
        blob = self._file.resources.blob(name_value(body))
        constant = resource_constant(blob, layout) if blob else None
        return constant and evolve(constant, spelt_dense=False)

    def dense_array(self, token: Token) -> Attribute:
        word, _, body = token[token.index("<") + 1 : -1].partition(":")
        element = self.scalar_type(word.strip())
        if bit_width(element) is None:
            return OpaqueAttr(str(token))
        bits = (scalar_bits(word, element) for word in list_words(body))
        return DenseArray(element, tuple(scalar_value(pattern, element) for pattern in bits))

    def stride(self, *tokens: Token) -> int | None:
        return None if tokens[0] == "?" else integer_value("".join(tokens), 64, "s")

    def strided_layout(
        self, strides: Shape, word: str = "offset", offset: int | None = 0
    ) -> Attribute:
        if word != "offset":
            raise BadLiteral("expected 'offset'")
        return StridedLayout(strides, offset)

    def dialect_attribute(self, name: Token, *rest: Token | Type) -> Attribute:
        body = self._body(name, rest[0]) if rest and isinstance(rest[0], Token) else None
        type = rest[-1] if rest and isinstance(rest[-1], Type) else None
        if body is None and "." not in name:
            aliased = cast(Attribute, self._file.alias(name))
            if type and getattr(aliased, "type", type) != type:
                raise BadLiteral(f"the alias {name} is not of type {print_type(type)}")
            return aliased
        attribute = dialect_attribute(name[1:], body)
        if type:
            return self._typed(print_attribute(attribute), type)
        is_ours = name[1:].partition(".")[0] in DIALECTS
        blobs = () if is_ours else self._file.resources.named_in(body or "")
        return OpaqueAttr(print_attribute(attribute), blobs) if blobs else attribute

    def location(self, *_tokens: Token) -> Attribute:
        return OpaqueAttr("loc(unknown)")

    def distinct(self, head: Token, attribute: Attribute | None = None) -> Attribute:
        text = f"{head}{print_attribute(attribute) if attribute else ''}>"
        return OpaqueAttr(text, self._file.resources.named_in(text))

    def _body(self, name: Token, token: Token) -> str:
        written = name + self._text[token.start_pos : token.end_pos]
        body = self._file.without_aliases(written)[len(name) + 1 : -1].strip()
        # A comment must not take in the closing bracket.
        return body if without_comments(body).endswith(body[-1:]) else body + "\n"

    def _typed(self, text: str, type: Type) -> OpaqueAttr:
        return OpaqueAttr(f"{text} : {print_type(type)}", self._file.resources.named_in(text))


def _extents(head: Token) -> list[str]:
    words = "".join(head[head.index("<") + 1 :].split()).split("x")[:-1]
    if len(words) > MAX_RANK:
        raise BadLiteral(f"the rank is above the limit of {MAX_RANK}")
    return words


def _shape(head: Token) -> Shape | None:
    words = _extents(head)
    if words == ["*"]:
        return None
    return tuple(None if word == "?" else integer_value(word, 64, "s") for word in words)
