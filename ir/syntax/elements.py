"""The bytes of dense, sparse and resource constants. They can be large, so nothing loops in Python
over the elements of a common one."""

import math
import re
import struct
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile

from mlir_prove.ir.attributes import DenseElements
from mlir_prove.ir.syntax.blobs import marked_data
from mlir_prove.ir.syntax.literals import BadLiteral, bit_width, scalar_bits
from mlir_prove.ir.types import (
    F32,
    F64,
    I32,
    I64,
    INDEX,
    ComplexType,
    FloatType,
    IntegerType,
    TensorType,
    Type,
    VectorType,
)

_BF16 = FloatType("bf16")
_FLOAT_CODES: dict[Type, str] = {FloatType("f16"): "e", _BF16: "f", F32: "f", F64: "d"}
_INTEGER_CODES: dict[Type, str] = {I32: "i", I64: "q", INDEX: "q"}
_HEX_MARK = ord("x")
_NOT_STRUCTURE = bytes(set(range(256)) - set(b"[],"))
_NO_BRACKETS = bytes.maketrans(b"[]", b"  ")
_PAIR = re.compile(r"\(([^][()]*)\)")
_RESOURCE_ALIGNMENT_BYTES = 4


class Layout:
    """How a constant of some type is held."""

    def __init__(self, type: Type) -> None:
        if not isinstance(type, TensorType | VectorType):
            raise BadLiteral("a constant with elements needs a tensor or vector type")
        if type.shape is None or None in type.shape:
            raise BadLiteral("a constant with elements needs a static shape")
        self.type = type
        self.element = type.element
        self.shape = tuple(extent or 0 for extent in type.shape)
        self.count = math.prod(self.shape)
        self.width = bit_width(type.element) or 0
        self.size = (self.width + 7) // 8

    def constant(self, data: bytes) -> DenseElements:
        first = data[: self.size]
        is_splat = data.startswith(memoryview(data)[self.size :])
        return DenseElements(self.type, b"" if self.count == 0 else first if is_splat else data)


def dense_constant(body: str, layout: Layout) -> DenseElements:
    return layout.constant(_dense_data(body, layout))


def sparse_constant(body: str, layout: Layout) -> DenseElements:
    if not body:
        return layout.constant(bytes(layout.size))
    listed_values = body.endswith("]")
    opening = "[" if listed_values else "(" if body.endswith(")") else None
    indices, _, values = body[: body.rfind(opening) if opening else None].rpartition(",")
    values = body[len(indices) + 1 :].strip()
    rank = len(layout.shape)
    words = re.findall(r"[^][,\s]+", indices)
    coordinates = [scalar_bits(word, INDEX) for word in words] * (1 if "[" in indices else rank)
    if rank == 0 or len(coordinates) % rank:
        raise BadLiteral(f"each index of this sparse constant needs {rank} coordinates")
    if "[" not in indices:
        # MLIR prints indices that are all alike as one, however many values there are.
        coordinates *= _count_of_values(values, layout)
    count = len(coordinates) // rank
    stored = _dense_data(values, Layout(TensorType((count,), layout.element)))
    size = layout.size
    stored *= count if len(stored) == size else 1
    data = bytearray(layout.count * size)
    for entry in reversed(range(count)):  # Of two entries for one index, MLIR takes the first.
        place = 0
        for coordinate, extent in zip(
            coordinates[entry * rank : (entry + 1) * rank], layout.shape, strict=True
        ):
            if coordinate >= extent:
                raise BadLiteral("an index of this sparse constant lies outside its shape")
            place = place * extent + coordinate
        data[place * size : (place + 1) * size] = stored[entry * size : (entry + 1) * size]
    return layout.constant(bytes(data))


def _count_of_values(values: str, layout: Layout) -> int:
    if values.startswith('"') and layout.width == 1:
        raise BadLiteral("hexadecimal bits in a sparse constant need their indices in brackets")
    if values.startswith('"'):
        return max(len(_hex_data(values)) // layout.size, 1)
    return values.count("(") or values.count(",") + 1


class StrayBits(Exception):
    """An element has bits set beyond its width. MLIR hides them, and yet computes with them."""


def resource_constant(blob: str, layout: Layout) -> DenseElements | None:
    """`None` if the blob does not hold exactly the elements of the type."""
    data = _hex_data(blob, _RESOURCE_ALIGNMENT_BYTES)
    if len(data) != layout.count * layout.size:
        return None
    return layout.constant(_without_padding_bits(data, layout))


def integer_constant(values: Sequence[int], type: Type) -> DenseElements:
    layout = Layout(type)
    wrapped = (value % (1 << layout.width) for value in values)
    return layout.constant(b"".join(bits.to_bytes(layout.size, "little") for bits in wrapped))


def list_words(body: str) -> list[str]:
    return [word.strip() for word in body.split(",")] if body.strip() else []


def _dense_data(body: str, layout: Layout) -> bytes:
    if body.startswith('"'):
        return _packed_data(_hex_data(body), layout)
    if not body and layout.count == 0:
        return b""
    if isinstance(layout.element, ComplexType):
        return _complex_data(body, layout, layout.element)
    if not body.startswith("["):
        return scalar_bits(body, layout.element).to_bytes(layout.size, "little")
    raw = body.encode("ascii", "replace")
    if not _has_shape(raw.translate(None, _NOT_STRUCTURE), layout.shape):
        raise BadLiteral("the elements of this constant do not have the shape of its type")
    flat = raw.translate(_NO_BRACKETS)
    if layout.count == 0:
        if flat.strip(b", \t\n"):
            raise BadLiteral("the type of this constant has no elements")
        return b""
    words = flat.split(b",")
    # Python reads more spellings than MLIR. Anything unusual takes the careful path below.
    if b"_" not in flat:
        with suppress(ValueError, OverflowError, struct.error):
            if code := _INTEGER_CODES.get(layout.element):
                return struct.pack(f"<{len(words)}{code}", *map(int, words))
            if layout.element in _FLOAT_CODES and flat.count(b".") + flat.count(b"x") == len(words):
                return _float_data(words, layout, has_patterns=b"x" in flat)
    encoded = {word: _element_data(word, layout) for word in dict.fromkeys(words)}
    return b"".join(map(encoded.__getitem__, words))


def _complex_data(body: str, layout: Layout, element: ComplexType) -> bytes:
    """Each `(real, imaginary)` is read as a row along one more axis."""
    rows, pairs = _PAIR.subn(r"[\1]", body)
    shape = layout.shape if body.startswith("[") else ()
    if pairs != math.prod(shape):
        raise BadLiteral("each element of this constant must be a pair, such as (1.0, 0.0)")
    return _dense_data(rows, Layout(TensorType((*shape, 2), element.element)))


def _element_data(word: bytes, layout: Layout) -> bytes:
    return scalar_bits(word.decode().strip(), layout.element).to_bytes(layout.size, "little")


def _float_data(words: list[bytes], layout: Layout, *, has_patterns: bool) -> bytes:
    """Packs all the decimals in one call, then mends the few elements that need more care."""
    count, size = len(words), layout.size
    special = [at for at, word in enumerate(words) if _HEX_MARK in word] if has_patterns else []
    decimals = words.copy()
    for at in special:
        decimals[at] = b"0"
    data = struct.pack(f"<{count}{_FLOAT_CODES[layout.element]}", *map(float, decimals))
    if layout.element == _BF16:
        # Rounding by way of f32 is right unless that lands halfway between two bf16 values.
        wide = struct.unpack(f"<{count}I", data)
        special += [at for at, bits in enumerate(wide) if bits & 0xFFFF == 0x8000]
        data = struct.pack(f"<{count}H", *[(bits + 0x8000) >> 16 for bits in wide])
    mended = bytearray(data)
    for at in special:
        mended[at * size : (at + 1) * size] = _element_data(words[at], layout)
    return bytes(mended)


def _has_shape(structure: bytes, shape: Sequence[int]) -> bool:
    """Whether these brackets and commas are those of a nested list of that shape."""
    filled = list(takewhile(bool, shape))
    if math.prod(filled) > len(structure):
        return False
    expected = b"" if len(filled) == len(shape) else b"[]"
    for extent in reversed(filled):
        expected = b"[" + ((expected + b",") * extent)[:-1] + b"]"
    return structure == expected


def _hex_data(string: str, skipped: int = 0) -> bytes:
    if string.startswith('"0x') and string.endswith('"'):
        head, rest = marked_data(digits := string[3:-1]) or (digits, b"")
        with suppress(ValueError):
            first = bytes.fromhex(head)
            # Adding or cutting nothing makes no copy.
            return first[skipped:] + rest[max(skipped - len(first), 0) :]
    raise BadLiteral("expected a string of hexadecimal bytes that starts with 0x")


def _packed_data(data: bytes, layout: Layout) -> bytes:
    if layout.width == 1:
        if data in (b"\x00", b"\xff"):
            return bytes([data[0] & 1])
        if len(data) == (layout.count + 7) // 8:
            bits = _unpack_bits(data)
            if layout.count == 1 and any(bits[1:]):
                # To MLIR, one byte for one element is a splat of whether it is not zero.
                return b"\x01"
            return bits[: layout.count]
    elif len(data) in (layout.size, layout.count * layout.size):
        return _without_padding_bits(data, layout)
    raise BadLiteral("the hexadecimal data does not have the size of its type")


def _unpack_bits(data: bytes) -> bytes:
    unpacked = bytearray(8 * len(data))
    for bit in range(8):
        unpacked[bit::8] = data.translate(bytes(byte >> bit & 1 for byte in range(256)))
    return bytes(unpacked)


def _without_padding_bits(data: bytes, layout: Layout) -> bytes:
    if isinstance(layout.element, IntegerType) and (bits := layout.width % 8):
        top_bytes = data[layout.size - 1 :: layout.size]
        if top_bytes.translate(None, bytes(range(1 << bits))):
            raise StrayBits
    return data
