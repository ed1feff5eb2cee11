"""Arrays that terms can read: inputs, tables of constants, and the states of loops.

An array is itself a term, whose sort and bounds are those of its elements.
"""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any
from zlib import crc32

from mlir_prove.ir.floats import FORMATS
from mlir_prove.semantics.terms import floats
from mlir_prove.semantics.terms.input_keys import InputKey
from mlir_prove.semantics.terms.node import BOOL, INT, ZERO, Term, boolean, integer, make

if TYPE_CHECKING:
    from numpy.typing import NDArray


class Table:
    """Known elements. An index out of range reads the nearest one."""

    shape: tuple[int, ...]

    def element(self, index: Sequence[int], sort: str) -> Term:
        raise NotImplementedError


class Literal(Table):
    """Elements as a constant in the IR holds them. Equal literals are one table."""

    def __init__(self, shape: tuple[int, ...], data: bytes, width: int) -> None:
        self.shape, self.data, self.width = shape, data, width
        self.stride = len(data) // math.prod(shape)
        self._identity = (shape, data, width)
        self._checksum = crc32(data)
        # By sort: the same bytes are read as floats and as their bits.
        self.decoded: dict[str, NDArray[Any]] = {}

    def element(self, index: Sequence[int], sort: str) -> Term:
        position = 0
        for i, extent in zip(index, self.shape, strict=True):
            position = position * extent + i
        if sort in FORMATS:
            return floats.from_bits(self._bits(position), sort)
        return integer(self._signed(position))

    def extremes(self) -> list[int]:
        """The least and the largest of its integers."""
        numbers = list(map(self._signed, range(math.prod(self.shape))))
        return [min(numbers), max(numbers)]

    def _bits(self, position: int) -> int:
        start = position * self.stride
        return int.from_bytes(self.data[start : start + self.stride], "little")

    def _signed(self, position: int) -> int:
        half = 1 << (self.width - 1)
        return (self._bits(position) + half) % (2 * half) - half

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Literal) and self._identity == other._identity

    def __hash__(self) -> int:
        return self._checksum

    def __repr__(self) -> str:
        return f"literal{self._checksum}"


class Computed(Table):
    """Elements that NumPy holds."""

    def __init__(self, values: "NDArray[Any]") -> None:
        self.values = values
        self.shape = values.shape

    def element(self, index: Sequence[int], sort: str) -> Term:
        return constant(self.values[tuple(index)], sort)

    def __repr__(self) -> str:
        return f"computed{self.shape}"


def constant(value: Any, sort: str) -> Term:
    """The term for one Python or NumPy number."""
    if sort == BOOL:
        return boolean(bool(value))
    if sort == INT:
        return integer(int(value))
    return floats.from_numpy(value, sort)


def table(elements: Table, sort: str, lo: int = 0, hi: int = 0) -> Term:
    return make("table", sort, (), elements, lo, hi)


def unknown(key: InputKey | str, sort: str, lo: int = 0, hi: int = 0) -> Term:
    """An input of the function, or anything else that both sides share and nothing fixes."""
    return make("input", sort, (), InputKey(key) if isinstance(key, str) else key, lo, hi)


def state(name: str, sort: str, lo: int = 0, hi: int = 0) -> Term:
    """What a loop carries into an arbitrary iteration."""
    return make("state", sort, (), name, lo, hi)


def read(array: Term, index: Sequence[Term] = ()) -> Term:
    if array.op == "table":
        shape = array.data.shape
        index = [ZERO if n == 1 else i for i, n in zip(index, shape, strict=True)]
        if all(i.op == "const" for i in index):
            nearest = [min(max(i.data, 0), n - 1) for i, n in zip(index, shape, strict=True)]
            found: Term = array.data.element(nearest, array.sort)
            return found
    return make("read", array.sort, (array, *index), None, array.lo, array.hi)
