"""The stored form of a function's inputs. `docs/reports.md` describes it."""

import base64
import math
import re
import zlib
from collections.abc import Sequence
from typing import Any

import numpy as np

from mlir_prove.checker.counterexample.grids import POISON, float_text, part_arrays
from mlir_prove.checker.counterexample.inputs import Given
from mlir_prove.checker.search.findings import Difference
from mlir_prove.checker.usage import UsageError
from mlir_prove.ir.floats import FORMATS
from mlir_prove.ir.shapes import shape_of, strides_and_offset
from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.types import I1, ComplexType, FloatType, MemRefType, Type, VectorType
from mlir_prove.semantics.kernels import numbers
from mlir_prove.semantics.memory.arguments import Parameter
from mlir_prove.semantics.memory.layouts import end_of, lowest_of
from mlir_prove.semantics.replay.buffers import positions
from mlir_prove.semantics.replay.valuation import Cells, Valuation
from mlir_prove.semantics.terms import arrays, floats
from mlir_prove.semantics.terms.input_keys import InputKey, stored_key
from mlir_prove.semantics.terms.node import integer
from mlir_prove.semantics.values import domain_of, element_of, width_of
from mlir_prove.semantics.values.memrefs import Descriptor

FORMAT = 1

_MOST_LISTED = 4096
# More than zlib looks back.
_BLOCK = 2**16
_LEAST_IN_HEXADECIMAL = 10**4300


def witness_of(difference: Difference, givens: list[Given]) -> dict[str, Any]:
    inputs, buffers = [], {}
    for given in givens:
        entry: dict[str, Any] = {"name": given.name, "shape": list(given.cells.values.shape)}
        if given.view is not None and given.memory is not None:
            view = given.view
            entry |= {"buffer": view.buffer, "base": view.base, "offset": view.offset}
            entry["strides"] = list(view.strides)
            buffers[view.buffer] = _encoded(given.memory, given.element)
        else:
            entry |= _encoded(given.cells, given.element)
        inputs.append(entry | ({"out": True} if given.is_out else {}))
    own, known = {p.name for p in difference.pair.target_parameters}, difference.valuation.numbers
    others = {str(k): n for k, n in known.items() if k.part != "address" and k.name not in own}
    others |= {str(k): n for k, n in known.items() if k.part == "address" and n % 2**32}
    return {
        "format": FORMAT,
        "function": difference.pair.source.function.string("sym_name"),
        "inputs": inputs,
        "buffers": buffers,
        "numbers": others,
        "choices": difference.variation.choices,
    }


def _encoded(cells: Cells, type: Type) -> dict[str, Any]:
    values, shape = cells.values, list(cells.values.shape)
    if values.size > _MOST_LISTED and not cells.poison.any() and values.dtype != object:
        data = (
            np.ascontiguousarray(values, numbers.dtype_of(*domain_of(type)))
            .reshape(-1)
            .view(np.uint8)
            .data
        )
        period = cells.period and cells.period * len(data) // values.size
        return {"shape": shape, "packed": base64.b64encode(_compressed(data, period)).decode()}

    def element(value: Any, is_poison: bool) -> object:
        return POISON if is_poison else _element(value, type)

    poison = np.broadcast_to(cells.poison, shape)
    listed = np.array(list(map(element, values.flat, poison.flat)), object)
    return {"shape": shape, "values": listed.reshape(shape).tolist()}


def _compressed(data: memoryview, period: int | None) -> bytes:
    """Data that repeats is deflated for one block, whose output then stands for each later one."""
    size = period * (_BLOCK // period + 1) if period else len(data)
    blocks, stream = len(data) // size, zlib.compressobj(9)
    if blocks < 2:
        return zlib.compress(data, 1)
    first, later = [stream.compress(data[:size]) + stream.flush(zlib.Z_SYNC_FLUSH) for _ in "12"]
    rest = stream.compress(data[blocks * size :]) + stream.flush()
    return first + later * (blocks - 1) + rest[:-4] + zlib.adler32(data).to_bytes(4, "big")


def _element(value: Any, type: Type) -> object:
    if isinstance(type, ComplexType):
        parts = [_element(p[()], type.element) for p in part_arrays(np.asarray(value), type)]
        return f"({parts[0]}, {parts[1]})"
    if not isinstance(type, FloatType):
        return bool(value) if type == I1 else _integer(int(value))
    text = float_text(float(value), type.name)
    if math.isfinite(value):
        return float(text)
    constant = arrays.constant(value, type.name)
    return text if floats.canonical(constant) is constant else f"0x{constant.data:X}"


def _integer(value: int) -> int | str:
    """Python's own JSON reader refuses a number of more than 4,300 digits."""
    return value if abs(value) < _LEAST_IN_HEXADECIMAL else hex(value)


def _shape(entry: dict[str, Any]) -> tuple[int, ...]:
    return tuple(entry["shape"] if "shape" in entry else np.array(entry["values"], object).shape)


def _float_bits(value: Any, type: FloatType) -> int:
    if not str(value).startswith("0x"):
        return FORMATS[type.name].encode(float(value))
    if int(value, 16) >> width_of(type):
        raise ValueError(f"{value!r} is not a value of type {print_type(type)}")
    return int(value, 16)


def _complex_bits(value: Any, type: ComplexType) -> Any:
    """Of `(real, imaginary)`. An integer is the bits themselves."""
    if not isinstance(value, str) or value.startswith(("0x", "-0x")):
        return value
    found = re.fullmatch(r"\s*\(([^,]+),([^,]+)\)\s*", value)
    if found is None or not isinstance(type.element, FloatType):
        raise ValueError(f"{value!r} is not a pair such as '(1.0, 0.0)'")
    low, high = [_float_bits(part.strip(), type.element) for part in found.groups()]
    return low | high << width_of(type.element)


def _decoded(entry: dict[str, Any], type: Type) -> Cells:
    dtype, shape = numbers.dtype_of(*domain_of(type)), _shape(entry)
    if "packed" in entry:
        data = zlib.decompress(base64.b64decode(entry["packed"]))
        return Cells(np.frombuffer(data, dtype).reshape(shape))
    listed = np.array(entry["values"], object)
    listed = np.broadcast_to(listed, shape) if not listed.ndim else listed.reshape(shape)
    poison = np.array([value == POISON for value in listed.flat], bool).reshape(shape)
    plain = [0 if value == POISON else value for value in listed.flat]
    if isinstance(type, FloatType):
        bits = np.array([_float_bits(value, type) for value in plain], np.uint64)
        return Cells(numbers.from_bits(bits, type.name).reshape(shape), poison)
    if isinstance(type, ComplexType):
        plain = [_complex_bits(value, type) for value in plain]
    half = 1 << (width_of(type) - 1)
    plain = [int(v, 16) if isinstance(v, str) and "0x" in v else v for v in plain]
    for value in plain:
        if not isinstance(value, int) or not -half <= value < 2 * half:
            raise ValueError(f"{value!r} is not a value of type {print_type(type)}")
    wrapped = [(value + half) % (2 * half) - half for value in plain]
    return Cells(np.array(wrapped, dtype).reshape(shape), poison)


class Witness:
    """Inputs that a user gave, for a function with `arguments`. Raises `UsageError` on bad ones."""

    def __init__(self, document: object, arguments: Sequence[str]) -> None:
        stored = {"format": FORMAT, "inputs": document} if isinstance(document, list) else document
        if not isinstance(stored, dict) or not isinstance(stored.get("inputs"), list):
            raise UsageError("the inputs must be a list, or an object with a list 'inputs'")
        if stored.get("format") != FORMAT:
            raise UsageError(f"the inputs have format {stored.get('format')}, not {FORMAT}")
        entries = [e if isinstance(e, dict) else {"values": e} for e in stored["inputs"]]
        named = [entry for entry in entries if str(entry.get("name")).startswith("@")]
        given = [entry for entry in entries if entry not in named]
        if len(given) < len(arguments) or not all(e.get("out") for e in given[len(arguments) :]):
            raise UsageError(f"the function takes {len(arguments)} arguments, not {len(given)}")
        self._stored = stored
        self._entries = dict(zip(arguments, given, strict=False)) | {e["name"]: e for e in named}
        self.choices = stored.get("choices", 0)

    def rank(self, name: str) -> int:
        return len(_shape(self._entries[name]))

    def valuation(self, parameters: Sequence[Parameter]) -> Valuation:
        stored = dict(self._stored.get("numbers", {}))
        valuation = Valuation({stored_key(text): n for text, n in stored.items()}, {}, self._draw)
        shared = [parameter.name for parameter in parameters if parameter.is_shared]
        buffers = [self._entries.get(name, {}).get("buffer") for name in shared]
        for name, buffer in zip(shared, buffers, strict=True):
            users = [n for n, other in enumerate(buffers) if buffer and other == buffer]
            owners = [n for n in users if shared[n].startswith("@")] or users
            valuation.numbers[InputKey(name, "allocation")] = (
                owners[0] if owners else shared.index(name)
            )
        for parameter in [p for p in parameters if p.name in self._entries]:
            try:
                self._bind(parameter, valuation)
            except (KeyError, ValueError, TypeError, IndexError, zlib.error) as error:
                why = f"{error} is missing" if isinstance(error, KeyError) else str(error)
                raise UsageError(f"the input for {parameter.name} is wrong: {why}") from None
        return valuation

    def _bind(self, parameter: Parameter, valuation: Valuation) -> None:
        name, type, entry = parameter.name, parameter.type, self._entries[parameter.name]
        shape, element = _shape(entry), element_of(type)
        declared = shape_of(type)
        is_scalable = isinstance(type, VectorType) and type.scalable_axes
        if len(shape) != len(declared) or not (
            is_scalable or all(d in (None, n) for d, n in zip(declared, shape, strict=True))
        ):
            raise ValueError(f"its shape {list(shape)} does not fit {print_type(type)}")
        fields = {InputKey(name, "size", axis): size for axis, size in enumerate(shape)}
        if "buffer" not in entry:
            valuation.cells[InputKey(name)] = _decoded(entry, element)
        else:
            memory = _decoded(self._stored["buffers"][entry["buffer"]], element)
            base, offset, strides = entry.get("base", 0), entry.get("offset", 0), entry["strides"]
            view = _view(base, offset, shape, strides)
            if lowest_of(view).value < 0 or end_of(view).value > memory.values.size:
                raise ValueError("the view leaves its buffer")
            if isinstance(type, MemRefType):
                _require_layout(type, offset, strides)
                fields[InputKey(name, "base")], fields[InputKey(name, "offset")] = base, offset
                fields[InputKey(name, "capacity")] = memory.values.size
                fields |= {InputKey(name, "stride", axis): n for axis, n in enumerate(strides)}
                valuation.cells[InputKey(name, "memory")] = memory
            else:
                addresses = positions(view)
                poison = np.broadcast_to(memory.poison, memory.values.shape)[addresses]
                valuation.cells[InputKey(name)] = Cells(
                    np.asarray(memory.values[addresses]), poison
                )
        valuation.numbers |= fields

    def _draw(self, key: InputKey, type: Type, shape: tuple[int, ...]) -> Cells:
        name = str(key)
        if key.part == "memory" and key.name in self._entries:
            # The gaps of a strided view whose elements alone were given.
            return _decoded({"values": 0, "shape": shape}, type)
        if name not in self._entries:
            raise UsageError(f"the inputs give no value for '{name}'")
        try:
            return _decoded(self._entries[name] | {"shape": shape}, type)
        except (KeyError, ValueError, TypeError, zlib.error) as error:
            raise UsageError(f"the input for '{name}' is wrong: {error}") from None


def _view(base: int, offset: int, shape: Sequence[int], strides: Sequence[int]) -> Descriptor:
    if len(strides) != len(shape):
        raise ValueError(f"its strides {strides} do not fit its shape {list(shape)}")
    for number in (base, offset, *shape, *strides):
        if not isinstance(number, int) or not -(2**63) <= number < 2**63:
            raise ValueError(f"{number!r} is not an index")
    if any(size < 0 for size in shape):
        raise ValueError(f"its shape {list(shape)} has a negative extent")
    return Descriptor(
        integer(base + offset), tuple(map(integer, shape)), tuple(map(integer, strides))
    )


def _require_layout(type: MemRefType, offset: int, strides: list[int]) -> None:
    layout = strides_and_offset(type)
    fields = (
        zip((layout.offset, *layout.strides), (offset, *strides), strict=True) if layout else ()
    )
    if any(static not in (None, given) for static, given in fields):
        raise ValueError(f"its offset and strides do not fit {print_type(type)}")
