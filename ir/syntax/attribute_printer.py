"""Types and attributes as text."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence

from mlir_prove.ir.affine import AffineExpr, AffineMap, Binary, Constant, Dim, IntegerSet, Symbol
from mlir_prove.ir.attributes import (
    ArrayAttr,
    Attribute,
    DenseArray,
    DenseElements,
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
from mlir_prove.ir.floats import FORMATS, part_bits
from mlir_prove.ir.syntax.elements import Layout
from mlir_prove.ir.syntax.literals import scalar_value
from mlir_prove.ir.syntax.scanner import WORD
from mlir_prove.ir.types import (
    I1,
    I64,
    ArrayType,
    ComplexType,
    FloatType,
    FunctionType,
    IndexType,
    IntegerType,
    LlvmFunctionType,
    MemRefType,
    OpaqueType,
    PointerType,
    Shape,
    ShapeType,
    StructType,
    TensorType,
    Type,
    VectorType,
)

_MOST_LISTED_ELEMENTS = 100
_MOST_DECIMAL_BITS = 1024


def print_type(type: Type) -> str:
    match type:
        case IntegerType(width, signedness):
            return f"{signedness}i{width}"
        case IndexType():
            return "index"
        case FloatType(text) | OpaqueType(text) | ShapeType(text=text):
            return text
        case ComplexType(element):
            return f"complex<{print_type(element)}>"
        case TensorType(shape, element, encoding):
            return f"tensor<{_shaped(shape, element, encoding)}>"
        case MemRefType(shape, element, layout, space):
            return f"memref<{_shaped(shape, element, layout, space)}>"
        case VectorType(extents, element, scalable):
            axes = (f"[{n}]x" if axis in scalable else f"{n}x" for axis, n in enumerate(extents))
            return f"vector<{''.join(axes)}{print_type(element)}>"
        case PointerType(space):
            return f"!llvm.ptr<{space}>" if space else "!llvm.ptr"
        case ArrayType(length, element):
            return f"!llvm.array<{length} x {_in_llvm_type([element])}>"
        case StructType(fields, packed, name):
            head = "" if name is None else f"{print_string(name)}, "
            return f"!llvm.struct<{head}{'packed ' * packed}({_in_llvm_type(fields)})>"
        case LlvmFunctionType(inputs, results, variadic):
            listed = _in_llvm_type([*inputs, *[OpaqueType("...")] * variadic])
            return f"!llvm.func<{_in_llvm_type(results) or 'void'} ({listed})>"
        case FunctionType(inputs, results):
            return f"({print_types(inputs)}) -> {print_result_types(results)}"
    raise TypeError(f"not a type: {type!r}")


def _in_llvm_type(types: Iterable[Type]) -> str:
    return ", ".join(print_type(type).removeprefix("!llvm.") for type in types)


def print_types(types: Iterable[Type]) -> str:
    return ", ".join(map(print_type, types))


def print_result_types(types: Sequence[Type]) -> str:
    is_plain = len(types) == 1 and type(types[0]) is not FunctionType
    return print_types(types) if is_plain else f"({print_types(types)})"


def print_attribute(attr: Attribute) -> str:
    match attr:
        case UnitAttr():
            return "unit"
        case IntegerAttr(value, type) | FloatAttr(value, type):
            return _scalar(value, type) + ("" if type == I1 else f" : {print_type(type)}")
        case StringAttr(text):
            return print_string(text)
        case SymbolRef(path):
            return "::".join(map(print_symbol, path))
        case TypeAttr(type):
            return print_type(type)
        case ArrayAttr(elements):
            return f"[{', '.join(map(_without_default_type, elements))}]"
        case DictionaryAttr(entries):
            return print_dictionary(dict(entries))
        case DenseArray(element, values):
            listed = ", ".join(_scalar(value, element) for value in values)
            return f"array<{print_type(element)}{': ' if values else ''}{listed}>"
        case DenseElements(type):
            return f"dense<{_elements(attr)}> : {print_type(type)}"
        case StridedLayout(strides, offset):
            shift = "" if offset == 0 else f", offset: {_extent(offset)}"
            return f"strided<[{', '.join(map(_extent, strides))}]{shift}>"
        case AffineMap():
            return f"affine_map<{_variables(attr)} -> ({', '.join(map(_sum, attr.results))})>"
        case IntegerSet(constraints=constraints):
            listed = ", ".join(
                f"{_sum(c.expr)} {'==' if c.is_equality else '>='} 0" for c in constraints
            )
            return f"affine_set<{_variables(attr)} : ({listed})>"
        case DialectAttr(name, body):
            return f"#{name}" if body is None else f"#{name}<{body}>"
        case OpaqueAttr(text):
            return text
    raise TypeError(f"not an attribute: {attr!r}")


def print_dictionary(attributes: Mapping[str, Attribute]) -> str:
    entries = (
        _name(name) if isinstance(value, UnitAttr) else f"{_name(name)} = {print_attribute(value)}"
        for name, value in sorted(attributes.items())
    )
    return f"{{{', '.join(entries)}}}"


def print_symbol(name: str) -> str:
    return f"@{_name(name)}"


def print_string(text: str) -> str:
    return '"' + re.sub(r"[^ !#-\[\]-~]", _escape, text) + '"'


def _escape(found: re.Match[str]) -> str:
    character = found[0]
    if character in '"\\':
        return "\\" + character
    if character.isprintable():
        return character
    is_raw_byte = "\udc80" <= character <= "\udcff"
    data = character.encode(errors="surrogateescape" if is_raw_byte else "surrogatepass")
    return "".join(f"\\{byte:02X}" for byte in data)


def _name(name: str) -> str:
    return name if WORD.fullmatch(name) else print_string(name)


def _extent(extent: int | None) -> str:
    return "?" if extent is None else str(extent)


def _shaped(shape: Shape | None, element: Type, *attributes: Attribute | None) -> str:
    extents = "*x" if shape is None else "".join(f"{_extent(extent)}x" for extent in shape)
    rest = "".join(f", {_without_default_type(attr)}" for attr in attributes if attr is not None)
    return extents + print_type(element) + rest


def _without_default_type(attr: Attribute) -> str:
    is_i64 = isinstance(attr, IntegerAttr) and attr.type == I64
    return print_attribute(attr).removesuffix(" : i64" if is_i64 else "")


def _scalar(value: int, type: Type) -> str:
    if isinstance(type, FloatType):
        return _float(value, type)
    if isinstance(type, ComplexType):
        return f"({', '.join(_scalar(bits, type.element) for bits in part_bits(value, type))})"
    if type == I1:
        return "true" if value else "false"
    return str(value) if value.bit_length() <= _MOST_DECIMAL_BITS else hex(value)


def _float(bits: int, type: FloatType) -> str:
    """The shortest decimal that reads back as these bits."""
    layout = FORMATS[type.name]
    value = layout.decode(bits)
    if not math.isfinite(value):
        return f"0x{bits:0{layout.width // 4}X}"
    if not (value.is_integer() and abs(value) < 1e6):
        rounded = (float(f"{value:.{digits}e}") for digits in range(17))
        value = next(shorter for shorter in rounded if layout.encode(shorter) == bits)
    return repr(value) if "." in repr(value) else repr(value).replace("e", ".0e")


def _elements(attr: DenseElements) -> str:
    layout, data = Layout(attr.type), attr.data
    size = layout.size
    if len(data) > _MOST_LISTED_ELEMENTS * size:
        if layout.width == 1:
            digits = data[::-1].translate(bytes.maketrans(b"\0\1", b"01"))
            data = int(digits, 2).to_bytes((len(data) + 7) // 8, "little")
        return f'"0x{data.hex().upper()}"'
    patterns = (int.from_bytes(data[at : at + size], "little") for at in range(0, len(data), size))
    words = [_scalar(scalar_value(bits, layout.element), layout.element) for bits in patterns]
    if len(words) > 1:
        for extent in reversed(layout.shape):
            rows = range(0, len(words), extent)
            words = [f"[{', '.join(words[at : at + extent])}]" for at in rows]
    return "".join(words)


def _variables(attr: AffineMap | IntegerSet) -> str:
    dims = ", ".join(f"d{position}" for position in range(attr.dims))
    symbols = ", ".join(f"s{position}" for position in range(attr.symbols))
    return f"({dims})[{symbols}]" if symbols else f"({dims})"


def _sum(expr: AffineExpr) -> str:
    match expr:
        case Binary("+", lhs, Constant(value)) if value < 0:
            return f"{_sum(lhs)} - {-value}"
        case Binary("+", lhs, Binary("*", rhs, Constant(-1))) if not isinstance(rhs, Constant):
            return f"{_sum(lhs)} - {_product(rhs)}"
        case Binary("+", lhs, rhs):
            return f"{_sum(lhs)} + {_product(rhs)}"
    return _product(expr)


def _product(expr: AffineExpr) -> str:
    match expr:
        case Binary("*", Dim() | Symbol() as variable, Constant(-1)):
            return f"-{_factor(variable)}"
        case Binary(operator, lhs, rhs) if operator != "+":
            return f"{_product(lhs)} {operator} {_factor(rhs)}"
    return _factor(expr)


def _factor(expr: AffineExpr) -> str:
    match expr:
        case Dim(position):
            return f"d{position}"
        case Symbol(position):
            return f"s{position}"
        case Constant(value):
            return str(value)
    return f"({_sum(expr)})"
