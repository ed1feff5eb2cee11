"""The values of number and string literals."""

import re
from decimal import Decimal

from mlir_prove.ir.floats import FORMATS, part_format
from mlir_prove.ir.types import ComplexType, FloatType, IndexType, IntegerType, Type

_INTEGER = re.compile(r"(-?)\s*(?:0x([0-9a-fA-F]+)|([0-9]+))")
_FLOAT = re.compile(r"-?\s*[0-9]+\.[0-9]*(?:[eE][-+]?[0-9]+)?")
_ESCAPE = re.compile(r"((?:\\[0-9a-fA-F]{2})+)|\\(.)")
_ESCAPED = {"n": "\n", "t": "\t", '"': '"', "\\": "\\"}


class BadLiteral(Exception):
    """The caller knows where."""


def bit_width(type: Type) -> int | None:
    """`None` for a type whose values we cannot hold as bits."""
    match type:
        case IntegerType(width):
            return width
        case IndexType():
            return 64
        case FloatType(name) if name in FORMATS:
            return FORMATS[name].width
        case ComplexType() if layout := part_format(type):
            return 2 * layout.width
    return None


def integer_value(text: str, width: int, signedness: str) -> int:
    """A signless literal may be written signed or unsigned."""
    found = _INTEGER.fullmatch(text)
    if found is None:
        raise BadLiteral("expected an integer")
    if found[3] and len(found[3].lstrip("0")) > width // 3 + 1:
        raise BadLiteral(f"the integer does not fit in {signedness}i{width}")
    # `int` refuses text of more than a few thousand digits.
    value = int(found[2], 16) if found[2] else int(Decimal(found[3]))
    value = -value if found[1] else value
    half = (1 << width) // 2
    lowest = 0 if signedness == "u" else -half
    if not lowest <= value < (max(half, 1) if signedness == "s" else 1 << width):
        raise BadLiteral(f"the integer does not fit in {signedness}i{width}")
    return value


def scalar_bits(text: str, type: Type) -> int:
    """The bit pattern of a literal, for a type that has a `bit_width`."""
    width = bit_width(type)
    if width is None or isinstance(type, ComplexType):
        raise BadLiteral("a number needs an integer, index or float type")
    if isinstance(type, FloatType):
        if text.startswith("0x"):
            return integer_value(text, width, "u")
        if not _FLOAT.fullmatch(text):
            raise BadLiteral("expected a float with a decimal point, such as 1.0")
        return FORMATS[type.name].encode(float("".join(text.split())))
    if width == 1 and text in ("true", "false"):
        return int(text == "true")
    signedness = type.signedness if isinstance(type, IntegerType) else "s"
    return integer_value(text, width, signedness) & ((1 << width) - 1)


def scalar_value(bits: int, type: Type) -> int:
    """Bits as attributes hold them: signed, but for floats, unsigned integers and i1."""
    if isinstance(type, FloatType) or type == IntegerType(1):
        return bits
    if isinstance(type, IntegerType) and type.signedness == "u":
        return bits
    half = (1 << (bit_width(type) or 0)) // 2
    return (bits ^ half) - half


def string_value(token: str) -> str:
    return _ESCAPE.sub(_unescape, token[1:-1])


def name_value(token: str) -> str:
    """A bare name or a quoted one."""
    return string_value(token) if token.startswith('"') else str(token)


def _unescape(escape: re.Match[str]) -> str:
    if escape[1]:
        return bytes.fromhex(escape[1].replace("\\", "")).decode(errors="surrogateescape")
    if escape[2] not in _ESCAPED:
        raise BadLiteral(f"unknown escape '{escape[0]}' in a string")
    return _ESCAPED[escape[2]]
