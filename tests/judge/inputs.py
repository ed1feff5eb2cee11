"""What a function is run on: edge values that suit its arguments, or the checker's witness."""

import math
from typing import NamedTuple

from mlir_prove.ir.attributes import IntegerAttr, TypeAttr
from mlir_prove.ir.floats import FORMATS
from mlir_prove.ir.shapes import row_major_strides, shape_of, strides_and_offset
from mlir_prove.ir.types import FloatType, IntegerType, MemRefType
from tests.judge.trees import function_of, names_in
from tests.semantics.edges import edge_float_bits, edge_integer

# With these ops a program is meant only for buffers that do not overlap.
_NEED_OWN_BUFFERS = {"scf.parallel", "scf.forall", "affine.parallel", "bufferization.to_tensor"}


class Buffer(NamedTuple):
    """`cells` are the bits of its elements. It starts `skew` elements into a page."""

    element: object
    cells: list
    skew: int = 0
    is_read_only: bool = False


class View(NamedTuple):
    """Where a parameter lies, even a scalar. `buffer` is a place in the input's list."""

    buffer: int
    sizes: tuple
    strides: tuple
    offset: int = 0
    base: int = 0


class Input(NamedTuple):
    """It `is_plain` if its floats are small and whole, so that they add up in any order.

    It `is_dense` if its tensors lie in row-major order, with no offset.
    """

    buffers: list
    views: list
    is_plain: bool = False
    is_dense: bool = True

    @property
    def has_aliasing(self):
        return len(self.buffers) < len(self.views)

    @property
    def has_read_only(self):
        return any(buffer.is_read_only for buffer in self.buffers)


def element_type(type):
    return getattr(type, "element", type)


def width(type):
    if isinstance(type, FloatType):
        return FORMATS[type.name].width
    return type.width if isinstance(type, IntegerType) else 64


def byte_size(type):
    return 1 << (-(-width(type) // 8) - 1).bit_length()


def wrapped(number, bits):
    return (number + 2 ** (bits - 1)) % 2**bits - 2 ** (bits - 1)


def parameters(module):
    """The type of each argument and each mutable global, by name."""
    found = {value.name: value.type for value in function_of(module).body.arguments}
    for op in module.body.operations:
        if op.name == "memref.global" and "constant" not in op.attributes:
            found[f"@{op.string('sym_name')}"] = op.attribute("type", TypeAttr).type
    return found


class _Numbers:
    """The numbers of one input. They have one mood, since faults need several to be alike."""

    def __init__(self, random, mood, constants):
        self.random, self.mood, self.constants = random, mood, constants

    def bits(self, type):
        random = self.random
        if isinstance(type, FloatType):
            if self.mood in ("plain", "small"):
                return FORMATS[type.name].encode(float(random.randint(-4, 9)))
            if self.mood == "named":
                return FORMATS[type.name].encode(random.uniform(-4, 4))
            if self.mood == "zero":
                return FORMATS[type.name].encode(random.choice([-0.0, -0.0, -0.0, 0.0]))
            return edge_float_bits(random, type.name)
        top = 2 ** (width(type) - 1) - 1
        choices = {
            "plain": range(1, 10),
            "small": range(-2, 6),
            "zero": [0, 0, 0, 1, -1],
            "top": [top, top, top - 1, top - 2, top - 3],
            "ends": [-top - 1, -top - 1, -1, -1, top, 0],
            "edge": [edge_integer(random, -top - 1, top), random.randint(0, 5)],
            "named": [random.choice(self.constants) + random.choice([-1, 0, 0, 1]), 2],
        }[self.mood]
        # Loops must be short now and then, whatever the other numbers are.
        number = random.randint(1, 4) if random.random() < 0.15 else random.choice(choices)
        return number % 2 ** width(type)


_MOODS = ["plain", "small", "top", "ends", "edge", "named", "zero", "plain", "edge", "small"]


def _view(place, type, sizes, random):
    """A `?` stride is that of a row-major buffer, since a program may collapse the axes."""
    strides = row_major_strides(tuple(max(size, 1) for size in sizes))
    if not isinstance(type, MemRefType) or type.layout is None:
        return View(place, sizes, strides if 0 not in sizes else row_major_strides(sizes))
    layout, strides, span = strides_and_offset(type), [], 1
    for size, fixed in zip(reversed(sizes), reversed(layout.strides), strict=True):
        strides.insert(0, span if fixed is None else fixed)
        span = strides[0] * max(size, 1)
    offset = random.choice([0, 1, 2]) if layout.offset is None else layout.offset
    return View(place, sizes, tuple(strides), offset)


def _reach(view):
    steps = [max(size - 1, 0) * step for size, step in zip(view.sizes, view.strides, strict=True)]
    return view.base + view.offset + sum(steps) + 1


def _drawn(types, meant, numbers, may_alias):
    random, buffers, views = numbers.random, [], []
    for name, type in types.items():
        known, element = meant.get(name), element_type(type)
        view = _view(len(buffers), type, known.sizes if known else shape_of(type), random)
        earlier = [
            other.buffer
            for other, kind in zip(views, types.values(), strict=False)
            if isinstance(kind, MemRefType) and kind.element == element
        ]
        if may_alias and isinstance(type, MemRefType) and earlier:
            view = view._replace(buffer=random.choice(earlier), base=random.choice([0, 0, 1]))
        else:
            buffers.append(Buffer(element, [], random.choice([0, 1])))
        cells = buffers[view.buffer].cells
        if known and known.number is not None:
            cells.append(known.number % 2 ** width(element))
        elif known and known.bound:
            cells.append(random.randrange(known.bound))
        cells += [numbers.bits(element) for _ in range(_reach(view) - len(cells))]
        views.append(view)
    return Input(buffers, views, numbers.mood == "plain")


def input_for(module, arguments, random, mood, may_alias=False):
    """One of the kind that the generator meant `arguments` for."""
    attributes = [op.attributes.get("value") for op in module.walk()]
    constants = [0, *[found.value for found in attributes if isinstance(found, IntegerAttr)]]
    meant = {argument.name: argument for argument in arguments}
    return _drawn(parameters(module), meant, _Numbers(random, mood, constants), may_alias)


def edge_inputs(module, arguments, random, count):
    """Some have buffers that overlap, and for each memref argument some have it read-only."""
    types, may_alias = parameters(module), _NEED_OWN_BUFFERS.isdisjoint(names_in(module))
    inputs = [
        input_for(module, arguments, random, _MOODS[n % len(_MOODS)], may_alias and n % 3 == 1)
        for n in range(count if types else 1)
    ]
    for place, (name, type) in enumerate(types.items()):
        is_memref_argument = isinstance(type, MemRefType) and not name.startswith("@")
        for mood in ("plain", "zero", "small") if is_memref_argument else ():
            inputs.append(drawn := input_for(module, arguments, random, mood))
            drawn.buffers[place] = drawn.buffers[place]._replace(is_read_only=True)
    return inputs


def _bits_of(values, type):
    if isinstance(values, list):
        return [bits for value in values for bits in _bits_of(value, type)]
    if isinstance(type, FloatType):
        return [FORMATS[type.name].encode(0.0 if values == "poison" else float(values))]
    return [0 if values == "poison" else int(values) % 2 ** width(type)]


def witness_input(module, witness):
    """`None` if it is too large to be listed. Poison becomes zero."""
    named = {entry["name"]: entry for entry in witness["inputs"]}
    buffers, places, views = [], {}, []
    for name, type in parameters(module).items():
        entry = named.get(name, {"shape": shape_of(type), "values": 0})
        stored = witness["buffers"][entry["buffer"]] if "buffer" in entry else entry
        if "values" not in stored or None in stored["shape"]:
            return None
        place = places.setdefault(entry.get("buffer", name), len(buffers))
        if place == len(buffers):
            cells = _bits_of(stored["values"], element_type(type))
            is_splat = not isinstance(stored["values"], list)
            cells *= math.prod(stored["shape"]) if is_splat else 1
            address = witness.get("numbers", {}).get(f"address of {entry.get('buffer', name)}", 0)
            skew = address % 64 // byte_size(element_type(type))
            buffers.append(Buffer(element_type(type), cells, skew, entry.get("read_only", False)))
        sizes = tuple(entry["shape"])
        strides = tuple(entry.get("strides", row_major_strides(sizes)))
        views.append(View(place, sizes, strides, entry.get("offset", 0), entry.get("base", 0)))
    return Input(buffers, views)
