"""Contents for tensors and buffers, from several families, since no one family suits all code."""

import math
from zlib import crc32

import numpy as np

from mlir_prove.checker.search.models import Model
from mlir_prove.ir.floats import FORMATS
from mlir_prove.ir.types import ComplexType, FloatType, IndexType, Type
from mlir_prove.semantics.kernels import numbers
from mlir_prove.semantics.kernels.numbers import Array
from mlir_prove.semantics.replay.valuation import Cells, Valuation
from mlir_prove.semantics.terms import floats
from mlir_prove.semantics.terms.input_keys import InputKey
from mlir_prove.semantics.values import domain_of

# Whole numbers make sums exact; `weights` keeps a deep network finite; `bits` suits index data.
FAMILIES = ("distinct", "weights", "bits", "edges", "small", "positive", "any", "zeros", "ones")

# A family of one value has little to add on its next turns, so it gives way to those of extremes.
_TURNS = {"zeros": ("lowest", "low"), "ones": ("highest", "high")}
_EXTREMES = {"lowest": (-1, 1), "low": (-1, 2), "highest": (1, 1), "high": (1, 2)}

_LARGEST_DISTINCT = 997

# A large array repeats a short run of elements, which is quick to draw and small to store.
_MOST_DRAWN = 2**16
_PERIOD = 2039


def on_turn(family: str, turn: int) -> str:
    return (family, *_TURNS[family])[turn % 3] if family in _TURNS else family


class Drawer:
    """Draws from a family, and puts in the elements that a solver's model gave."""

    def __init__(self, family: str, seed: int, model: Model) -> None:
        self._family, self._seed, self._model = family, seed, model
        self._next_distinct = 1

    def __call__(self, key: InputKey, type: Type, shape: tuple[int, ...]) -> Cells:
        random = np.random.default_rng([self._seed % 2**63, crc32(str(key).encode())])
        period = _PERIOD if math.prod(shape) > _MOST_DRAWN else None
        size = period or math.prod(shape)
        if isinstance(type, FloatType):
            with np.errstate(all="ignore"):
                values = numbers.rounded(self._floats(random, type.name, shape, size), type.name)
        elif isinstance(type, ComplexType):
            sort = domain_of(type.element)[0]
            with np.errstate(all="ignore"):
                parts = [
                    numbers.rounded(self._floats(random, sort, shape, size), sort) for _ in range(2)
                ]
            values = numbers.from_parts(*parts, sort=sort).astype(
                numbers.dtype_of(*domain_of(type))
            )
        else:
            _, lo, hi = domain_of(type)
            drawn = self._integers(random, size, lo, hi, isinstance(type, IndexType))
            values = drawn.astype(numbers.dtype_of(*domain_of(type)))
        values = self._with_model(np.array(values).reshape(-1), key, type, shape)
        whole = np.tile(values, -(-math.prod(shape) // size)) if period else values
        values = whole[: math.prod(shape)].reshape(shape)
        poisoned = [i for i, is_poison in self._model.poison(key, shape) if is_poison.value]
        if not poisoned:
            return Cells(values, period=period)
        poison = np.zeros(shape, bool)
        for index in poisoned:
            poison[index] = True
        return Cells(values, poison, period)

    def _with_model(
        self, values: Array, key: InputKey, type: Type, shape: tuple[int, ...]
    ) -> Array:
        """`values` are the first elements in row-major order, and repeat."""

        def place(index: tuple[int, ...]) -> int:
            return int(np.ravel_multi_index(index, shape)) % len(values) if shape else 0

        for index, value in self._model.elements(key, shape):
            number = floats.value_of(value) if isinstance(type, FloatType) else value.value
            values[place(index)] = number
        for index, bits in self._model.elements(key, shape, "nan"):
            sort = domain_of(type)[0]
            if math.isnan(values[place(index)]) and math.isnan(FORMATS[sort].decode(bits.value)):
                values.view(numbers.bits_dtype(sort))[place(index)] = bits.value
        return values

    def _whole(self, random: np.random.Generator, size: int, largest: int) -> Array:
        if self._family == "distinct":
            first, self._next_distinct = self._next_distinct, self._next_distinct + size
            return (np.arange(size, dtype=np.int32) + (first - 1) % largest) % largest + 1
        lo, hi = {"bits": (0, 1), "positive": (1, 4), "zeros": (0, 0), "ones": (1, 1)}.get(
            self._family, (-4, 4)
        )
        return random.integers(lo, hi, size, np.int32, endpoint=True)

    def _floats(
        self, random: np.random.Generator, sort: str, shape: tuple[int, ...], size: int
    ) -> Array:
        layout = FORMATS[sort]
        if self._family == "weights" and len(shape) == 1:
            return random.uniform(0.5, 1.5, size)
        if self._family == "weights":
            fan_in = math.prod(shape[1:]) if shape and shape[0] > 1 else 1
            return np.asarray(random.standard_normal(size, np.float32) / math.sqrt(fan_in or 1))
        if self._family == "any":
            return np.asarray(np.ldexp(random.standard_normal(size), random.integers(-8, 8, size)))
        largest = layout.decode(layout.encode(math.inf) - 1) if layout.is_ieee else 4.0
        if self._family in _EXTREMES:
            sign, count = _EXTREMES[self._family]
            return np.asarray(sign * random.choice([math.inf, largest][:count], size))
        if self._family == "edges":
            edges = [0.0, 1.0, 0.5, 1.5, 2.5, 3.0, math.inf, math.nan, largest, layout.decode(1)]
            return np.asarray(random.choice(edges, size) * random.choice([-1.0, 1.0], size))
        largest = min(_LARGEST_DISTINCT, 2 ** (layout.mantissa_bits + 1) - 1)
        return self._whole(random, size, largest).astype(np.float32)

    def _integers(
        self, random: np.random.Generator, size: int, lo: int, hi: int, is_index: bool
    ) -> Array:
        if hi == 0 and self._family not in ("zeros", "ones"):
            return random.integers(-1, 0, size, endpoint=True)
        if self._family == "edges":
            edges = [n for n in (lo, lo + 1, -2, -1, 0, 1, 2, hi - 1, hi) if lo <= n <= hi]
            return np.array(edges, numbers.dtype_of("Int", lo, hi))[
                random.integers(len(edges), size=size)
            ]
        if self._family in _EXTREMES and not is_index:
            sign, count = _EXTREMES[self._family]
            ends = [lo, lo + 1] if sign < 0 else [hi, hi - 1]
            return np.array(ends, numbers.dtype_of("Int", lo, hi))[
                random.integers(count, size=size)
            ]
        if self._family == "any" and not is_index:
            return random.integers(max(lo, -(2**63)), min(hi, 2**63 - 1), size, endpoint=True)
        if is_index and self._family == "distinct":
            return np.arange(size) % 2
        whole = self._whole(random, size, max(min(_LARGEST_DISTINCT, hi), 1))
        return whole if hi >= 4 else (whole - lo) % (hi - lo + 1) + lo


def valuation_of(model: Model, family: str, seed: int, probes: bool = False) -> Valuation:
    suggested = frozenset(key.without_poison for key in model.cells)
    return Valuation(dict(model.numbers), {}, Drawer(family, seed, model), suggested, probes)
