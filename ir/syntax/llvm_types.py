"""The LLVM dialect's types. Inside one of them, another may leave out `!llvm.`."""

import re
from collections.abc import Callable

from mlir_prove.ir.errors import ParseError, Source
from mlir_prove.ir.syntax.grammar import Mismatch
from mlir_prove.ir.syntax.literals import BadLiteral
from mlir_prove.ir.syntax.scanner import Scanner
from mlir_prove.ir.types import (
    ArrayType,
    LlvmFunctionType,
    OpaqueType,
    PointerType,
    StructType,
    Type,
    VectorType,
)

# Up to release 17, a pointer could say what it points to.
TYPED_POINTER = re.compile(r"\bptr<\s*[^\s0-9#]")

_HEAD = re.compile(r"(!llvm\.)?(!?[\w$.]+)")
_NUMBER = re.compile(r"[0-9]{1,19}")
_CARRIED = ("label", "metadata", "ppc_fp128", "target", "token", "void", "x86_amx", "x86_mmx")
VOID = OpaqueType("!llvm.void")


class _Recursive(Exception):
    """A struct is given by its name alone, as it is inside itself."""


def llvm_type(text: str, other_type: Callable[[str], Type]) -> Type:
    """`other_type` reads the text of a member that is not of this dialect."""
    try:
        return OpaqueType(text) if TYPED_POINTER.search(text) else _Types(text, other_type).type()
    except _Recursive:
        return OpaqueType(text)
    except (ParseError, Mismatch) as error:
        raise BadLiteral(f"{error.message} in this LLVM type") from None


class _Types(Scanner):
    def __init__(self, text: str, other_type: Callable[[str], Type]) -> None:
        super().__init__(Source("", text))
        self._other_type = other_type

    def type(self) -> Type:
        head = self.take(_HEAD, "a type")
        if head[2] == "ptr" and not self.at("<"):
            return PointerType()
        if head[2] in ("array", "func", "ptr", "struct", "vec"):
            self.expect("<")
            found: Type = getattr(self, f"_{head[2]}")()
            self.expect(">")
            return found
        if self.at("<"):
            self.skip_brackets()
        text = self.text[head.start(2) : self.end]
        is_ours = head[1] or head[2] in _CARRIED
        return OpaqueType(f"!llvm.{text}") if is_ours else self._other_type(text)

    def _number(self) -> int:
        return int(self.take(_NUMBER, "a number")[0])

    def _ptr(self) -> Type:
        return PointerType(self._number())

    def _array(self) -> ArrayType:
        length = self._number()
        self.expect("x")
        return ArrayType(length, self.type())

    def _vec(self) -> Type:
        """Up to release 20, a vector of pointers had a type of its own."""
        if is_scalable := self.accept("?"):
            self.expect("x")
        lanes = self._array()
        return VectorType((lanes.length,), lanes.element, (0,) * is_scalable)

    def _func(self) -> Type:
        result = self.type()
        listed = self.enclosed("(", lambda: None if self.accept("...") else self.type())
        if None in listed[:-1]:
            raise self.error("expected '...' only as the last argument")
        results = () if result == VOID else (result,)
        return LlvmFunctionType(tuple(filter(None, listed)), results, variadic=None in listed)

    def _struct(self) -> Type:
        start, name = self.offset, None
        if self.at('"'):
            name = self.string()
            spelt = self.text[start : self.end]
            if self.at(">"):
                raise _Recursive
            self.expect(",")
            if self.accept_word("opaque"):
                return OpaqueType(f"!llvm.struct<{spelt}, opaque>")
        packed = self.accept_word("packed")
        return StructType(tuple(self.enclosed("(", self.type)), packed, name)
