"""Each op of the vector dialect, on vectors of any shape."""

import math
from collections.abc import Sequence

from mlir_prove.checker.fuzz.builder import Builder, DoesNotFit, Known, listed
from mlir_prove.checker.fuzz.makers import makes
from mlir_prove.checker.fuzz.steps.affine import affine_map
from mlir_prove.checker.fuzz.steps.buffers import dense_buffer, reshuffled
from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.types import F32, F64, I1, I32, INDEX, IntegerType, Type, VectorType

_FLOAT_KINDS = ["add", "mul", "maximumf", "minimumf", "maxnumf", "minnumf"]
_INTEGER_KINDS = ["add", "mul", "and", "or", "xor", "maxsi", "maxui", "minsi", "minui"]
_CONTIGUOUS = (
    "vector.load vector.store vector.maskedload vector.maskedstore "
    "affine.vector_load affine.vector_store"
)


def _some(b: Builder, least_rank: int = 0, most_rank: int = 3) -> Known:
    ranks = range(least_rank, most_rank + 1)
    found = b.recent(lambda value: isinstance(value.type, VectorType) and value.rank in ranks)
    return found or b.vector(b.small_extents(b.one_of(ranks)), b.element)


def _define(b: Builder, text: str, sizes: Sequence[int], element: Type) -> Known:
    return b.define(text, VectorType(tuple(sizes), element), sizes)


def _lanes_or_scalar(b: Builder, sizes: Sequence[int], element: Type) -> Known:
    return b.vector(sizes, element) if sizes else b.argument(element)


def _kind_and_element(b: Builder) -> tuple[str, Type]:
    if b.chance(0.5) and not b.is_careful:
        return b.one_of(_FLOAT_KINDS), b.one_of([F32, F64])
    return b.one_of(_INTEGER_KINDS), b.one_of([IntegerType(8), I32])


@makes("vector.", "broadcast")
def broadcast(b: Builder) -> None:
    source = _some(b) if b.chance(0.6) else b.argument(b.element)
    sizes = b.small_extents(b.between(0, 1)) + [
        n if n > 1 else b.between(1, 3) for n in source.sizes
    ]
    _define(b, f"vector.broadcast {source.typed} to $", sizes, source.element)


@makes("vector.", "extract insert")
def extract_and_insert(b: Builder) -> None:
    source = _some(b, 1)
    depth = b.between(1, source.rank)
    rest = source.sizes[depth:]

    def position() -> str:
        # Only the innermost axis can be lowered with a dynamic position.
        *outer, last = [b.random.randrange(size) for size in source.sizes[:depth]]
        return listed([*outer, last if rest else b.mixed([last])[0]])

    part = _lanes_or_scalar(b, rest, source.element)
    b.define(f"vector.extract {source}[{position()}] : $ from {source.spelt}", part.type, rest)
    b.define_like(f"vector.insert {part}, {source}[{position()}] : {part.spelt} into $", source)


@makes("vector.", "extract_strided_slice")
def extract_slice(b: Builder) -> None:
    source = _some(b, 1)
    sizes = [b.between(1, n) for n in source.sizes[: b.between(1, source.rank)]]
    offsets = [b.between(0, n - size) for n, size in zip(source.sizes, sizes, strict=False)]
    window = f"{{offsets = {offsets}, sizes = {sizes}, strides = {[1] * len(sizes)}}}"
    text = f"vector.extract_strided_slice {source} {window} : {source.spelt} to $"
    _define(b, text, [*sizes, *source.sizes[len(sizes) :]], source.element)


@makes("vector.", "insert_strided_slice")
def insert_slice(b: Builder) -> None:
    target = _some(b, 1)
    outer = b.random.randrange(target.rank)
    sizes = [1] * outer + [b.between(1, n) for n in target.sizes[outer:]]
    offsets = [b.between(0, n - size) for n, size in zip(target.sizes, sizes, strict=True)]
    part = b.vector(sizes[outer:], target.element)
    window = f"{{offsets = {offsets}, strides = {[1] * part.rank}}}"
    text = f"vector.insert_strided_slice {part}, {target} {window} : {part.spelt} into $"
    b.define_like(text, target)


@makes("vector.", "shape_cast")
def shape_cast(b: Builder) -> None:
    source = _some(b)
    _define(
        b, f"vector.shape_cast {source.typed} to $", reshuffled(b, source.sizes), source.element
    )


@makes("vector.", "transpose")
def transpose(b: Builder) -> None:
    source = _some(b, 1)
    order = b.shuffled(range(source.rank))
    text = f"vector.transpose {source}, {order} : {source.spelt} to $"
    _define(b, text, [source.sizes[axis] for axis in order], source.element)


@makes("vector.", "shuffle")
def shuffle(b: Builder) -> None:
    first = _some(b, 1, 2)
    second = b.vector([b.between(1, 3), *first.sizes[1:]], first.element)
    rows = [b.random.randrange(first.sizes[0] + second.sizes[0]) for _ in range(b.between(1, 4))]
    text = f"vector.shuffle {first}, {second} {rows} : {first.spelt}, {second.spelt}"
    _define(b, text, [len(rows), *first.sizes[1:]], first.element)


@makes("vector.", "to_elements")
def to_elements(b: Builder) -> None:
    source = _some(b, 1, 2)
    b.define_all(f"vector.to_elements {source.typed}", [source.element] * math.prod(source.sizes))


@makes("vector.", "from_elements")
def from_elements(b: Builder) -> None:
    sizes = b.small_extents(b.between(0, 2))
    elements = [b.argument(b.element) for _ in range(math.prod(sizes))]
    _define(b, f"vector.from_elements {listed(elements)} : $", sizes, b.element)


@makes("vector.", "step")
def step(b: Builder) -> None:
    _define(b, "vector.step : $", b.small_extents(1), INDEX)


@makes("vector.", "fma")
def fma(b: Builder) -> None:
    sizes, element = b.small_extents(b.between(1, 2)), b.one_of([F32, F64])
    operands = [b.vector(sizes, element) for _ in range(3)]
    _define(b, f"vector.fma {listed(operands)} : $", sizes, element)


@makes("vector.", "create_mask")
def create_mask(b: Builder) -> None:
    sizes = b.small_extents(b.between(0, 2))
    bounds = b.indices([b.between(-1, size + 1) for size in sizes or [1]])
    _define(b, f"vector.create_mask {bounds} : $", sizes, I1)


@makes("vector.", "constant_mask")
def constant_mask(b: Builder) -> None:
    sizes = b.small_extents(b.between(0, 2))
    bounds = [b.between(1, size) for size in sizes or [1]]
    _define(
        b, f"vector.constant_mask {b.one_of([bounds, bounds, [0] * len(bounds)])} : $", sizes, I1
    )


@makes("vector.", "reduction mask yield")
def reduction(b: Builder) -> None:
    (kind, element), is_masked = _kind_and_element(b), b.op("vector.", "reduction mask") == "mask"
    if is_masked:
        # MLIR gets these two wrong under a mask.
        kind = kind.replace("imumf", "numf")
    source, start = (
        b.vector(b.small_extents(1), element),
        b.one_of(["", f", {b.argument(element)}"]),
    )
    text = f"vector.reduction <{kind}>, {source}{start} : {source.spelt} into $"
    if is_masked:
        mask = b.vector(source.sizes, I1)
        text = f"vector.mask {mask} {{ {text} }} : {mask.spelt} -> $"
    b.define(text, element)


@makes("vector.", "multi_reduction")
def multi_reduction(b: Builder) -> None:
    (kind, element), sizes = _kind_and_element(b), b.small_extents(b.between(1, 3))
    axes = sorted(b.shuffled(range(len(sizes)))[: b.between(1, len(sizes))])
    source = b.vector(sizes, element)
    start = _lanes_or_scalar(b, [n for axis, n in enumerate(sizes) if axis not in axes], element)
    text = f"vector.multi_reduction <{kind}>, {source}, {start} {axes} : {source.spelt} to $"
    b.define_like(text, start)


@makes("vector.", "contract")
def contract(b: Builder) -> None:
    layouts, loops = b.one_of(
        [([[0], [0], []], "r"), ([[0, 1], [1], [0]], "pr"), ([[0, 2], [2, 1], [0, 1]], "ppr")]
    )
    layouts, sizes = [b.shuffled(layout) for layout in layouts], b.small_extents(len(loops))
    _, element = _kind_and_element(b)
    lhs, rhs, start = [_lanes_or_scalar(b, [sizes[k] for k in used], element) for used in layouts]
    maps = listed([affine_map(len(loops), layout) for layout in layouts])
    kinds = listed(['"parallel"' if loop == "p" else '"reduction"' for loop in loops])
    traits = f"{{indexing_maps = [{maps}], iterator_types = [{kinds}]}}"
    types = f"{lhs.spelt}, {rhs.spelt} into $"
    b.define_like(f"vector.contract {traits} {lhs}, {rhs}, {start} : {types}", start)


@makes("vector.", "outerproduct")
def outer_product(b: Builder) -> None:
    (kind, element), sizes = _kind_and_element(b), b.small_extents(b.between(1, 2))
    lhs, rhs = b.vector(sizes[:1], element), _lanes_or_scalar(b, sizes[1:], element)
    start = b.one_of(["", f", {b.vector(sizes, element)} {{kind = #vector.kind<{kind}>}}"])
    _define(
        b, f"vector.outerproduct {lhs}, {rhs}{start} : {lhs.spelt}, {rhs.spelt}", sizes, element
    )


def _require_whole_bytes(element: Type) -> None:
    """A vector packs its lanes, and a buffer does not."""
    if isinstance(element, IntegerType) and element.width % 8:
        raise DoesNotFit


@makes("", _CONTIGUOUS)
def contiguous(b: Builder) -> None:
    _require_whole_bytes(b.element)
    name, buffer = (
        b.op("", _CONTIGUOUS),
        dense_buffer(b, b.small_extents(b.between(1, 2)), b.element),
    )
    start = [b.random.randrange(size) for size in buffer.sizes]
    lanes = b.vector([b.between(1, buffer.sizes[-1] - start[-1])], b.element)
    place = f"{buffer}[{listed([b.argument(INDEX, number=number) for number in start])}]"
    text = f"{name} {f'{lanes}, ' * ('store' in name)}{place} : {buffer.spelt}, {lanes.spelt}"
    if "masked" in name:
        mask = b.vector(lanes.sizes, I1)
        text = f"{name} {place}, {mask}, {lanes} : {buffer.spelt}, {mask.spelt}, {lanes.spelt}"
    if "store" in name:
        b.say(text)
    else:
        b.define_like(text + " into $" * ("masked" in name), lanes)


@makes("vector.", "transfer_read transfer_write")
def transfer(b: Builder) -> None:
    is_read = b.op("vector.", "transfer_read transfer_write") == "transfer_read"
    source = b.shaped(least_rank=1)
    _require_whole_bytes(source.element)
    axes = b.shuffled(range(source.rank))[: b.between(1, 2)]
    start, sizes = [b.one_of(range(n)) for n in source.sizes], b.small_extents(len(axes))
    fits = [start[axis] + n <= source.sizes[axis] for axis, n in zip(axes, sizes, strict=True)]
    in_bounds = [str(fit and b.chance(0.5)).lower() for fit in fits]
    mask = b.one_of(["", f", {b.vector([sizes[axes.index(axis)] for axis in sorted(axes)], I1)}"])
    results: list[int | str] = [*axes]
    if is_read and b.chance(0.3):
        results, sizes, in_bounds = ["0", *axes], [2, *sizes], ["true", *in_bounds]
    place, lanes = (
        f"{source}[{b.indices(start)}]",
        print_type(VectorType(tuple(sizes), source.element)),
    )
    layout = affine_map(source.rank, results)
    rest = f"{mask} {{permutation_map = {layout}, in_bounds = [{listed(in_bounds)}]}}"
    if is_read:
        text = f"vector.transfer_read {place}, {b.scalar(source.element)}{rest} : {source.spelt}, $"
        _define(b, text, sizes, source.element)
    else:
        value = b.vector(sizes, source.element)
        b.update(f"vector.transfer_write {value}, {place}{rest} : {lanes}, {source.spelt}", source)


STEPS = (
    *(broadcast, extract_and_insert, extract_slice, insert_slice, shape_cast, transpose, shuffle),
    *(step, create_mask, constant_mask, reduction, multi_reduction, contract, outer_product),
    *(contiguous, transfer),
)
