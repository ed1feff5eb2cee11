"""Rewriting the generic forms of releases 17 to 21 as release 22 has them."""

from collections.abc import Callable, Sequence

from mlir_prove.ir.affine import AffineMap
from mlir_prove.ir.attributes import (
    DYNAMIC,
    ArrayAttr,
    Attribute,
    DenseArray,
    IntegerAttr,
    UnitAttr,
)
from mlir_prove.ir.operation import SEGMENTS, Block, Operation, Region, Value
from mlir_prove.ir.shapes import scalar_of
from mlir_prove.ir.syntax.draft import Draft
from mlir_prove.ir.syntax.unread import UnknownSyntax
from mlir_prove.ir.types import I64, INDEX, MemRefType, TensorType

RENAMED_OPS = {
    "arith.maxf": "arith.maximumf",
    "arith.minf": "arith.minimumf",
    "bufferization.copy_tensor": "bufferization.materialize_in_destination",
    "bufferization.to_memref": "bufferization.to_buffer",
    "llvm.mlir.null": "llvm.mlir.zero",
    "memref.construct_from_strided_metadata": "memref.construct_strided_metadata",
    "tensor.pack": "linalg.pack",
    "tensor.unpack": "linalg.unpack",
    "tosa.div": "tosa.intdiv",
    "tosa.int_div": "tosa.intdiv",
    "vector.splat": "vector.broadcast",
}

_RENAMED_ATTRIBUTES = {
    "affine.for": {"lower_bound": "lowerBoundMap", "upper_bound": "upperBoundMap"},
    "tosa.const": {"value": "values"},
    "tosa.const_shape": {"value": "values"},
    "vector.extract": {"position": "static_position"},
    "vector.insert": {"position": "static_position"},
    "vector.transpose": {"transp": "permutation"},
}

_NOW_DENSE_ARRAYS = {
    "vector.constant_mask": "mask_dim_sizes",
    "vector.extract": "static_position",
    "vector.insert": "static_position",
    "vector.multi_reduction": "reduction_dims",
    "vector.shuffle": "mask",
    "vector.transpose": "permutation",
}

# The attributes that hold atomic kinds, which each release numbers in its own way.
NUMBERED_KINDS = {"memref.atomic_rmw": "kind", "affine.parallel": "reductions"}


def upgrade(op: Draft) -> None:
    op.name = RENAMED_OPS.get(op.name, op.name)
    attributes = op.attributes
    for old, new in _RENAMED_ATTRIBUTES.get(op.name, {}).items():
        if old in attributes and new not in attributes:
            attributes[new] = attributes.pop(old)
    if (name := _NOW_DENSE_ARRAYS.get(op.name)) and isinstance(
        listed := attributes.get(name), ArrayAttr
    ):
        values = tuple(
            entry.value
            for entry in listed.elements
            if isinstance(entry, IntegerAttr) and entry.type == I64
        )
        if len(values) == len(listed.elements):
            attributes.replace(name, DenseArray(I64, values))
    if reshape := _RESHAPED.get(op.name):
        reshape(op)


def renumber_kinds(op: Draft, kinds: Sequence[Attribute | None]) -> None:
    """`kinds` gives release 22's atomic kind for each number in the generic form of `op`."""

    def renumbered(kind: Attribute) -> Attribute:
        if isinstance(kind, ArrayAttr):
            return ArrayAttr(tuple(map(renumbered, kind.elements)))
        if not isinstance(kind, IntegerAttr):
            return kind
        if found := dict(enumerate(kinds)).get(kind.value):
            return found
        raise UnknownSyntax(op.name, op.position, f"the kind numbered {kind.value}")

    if kinds and (name := NUMBERED_KINDS.get(op.name)) and name in op.attributes:
        op.attributes.replace(name, renumbered(op.attributes[name]))


def _affine_for(op: Draft) -> None:
    lower, upper = op.attributes.get("lowerBoundMap"), op.attributes.get("upperBoundMap")
    if (
        SEGMENTS not in op.attributes
        and isinstance(lower, AffineMap)
        and isinstance(upper, AffineMap)
    ):
        first = lower.dims + lower.symbols
        second = first + upper.dims + upper.symbols
        op.set_segments(op.operands[:first], op.operands[first:second], op.operands[second:])


def _delinearize_index(op: Draft) -> None:
    op.attributes.setdefault("static_basis", DenseArray(I64, (DYNAMIC,) * (len(op.operands) - 1)))


def _expand_shape(op: Draft) -> None:
    """A dynamic size stays implicit, as no operand holds it."""
    match op.results:
        case [TensorType(tuple(shape)) | MemRefType(tuple(shape))] if None not in shape:
            sizes = tuple(extent or 0 for extent in shape)
            op.attributes.setdefault("static_output_shape", DenseArray(I64, sizes))


def _linalg_map(op: Draft) -> None:
    if (body := _only_block(op)) and len(body.arguments) == len(op.operands) - 1:
        init = Value("%init", scalar_of(op.operands[-1].type))
        op.regions = [Region((Block((*body.arguments, init), body.operations),))]


def _scf_parallel(op: Draft) -> None:
    """Each reduction was an op of its own, and an empty `scf.yield` ended the body."""
    if not (body := _only_block(op)) or not body.operations:
        return
    *operations, last = body.operations
    if last.name == "scf.reduce" and any(inner.name == "scf.reduce" for inner in operations):
        operations.append(last)
    elif last.name != "scf.yield" or last.operands:
        return
    reductions = [inner for inner in operations if inner.name == "scf.reduce" and not inner.results]
    merged = Operation(
        "scf.reduce",
        operands=tuple(value for inner in reductions for value in inner.operands),
        regions=tuple(region for inner in reductions for region in inner.regions),
        position=(reductions[0] if reductions else last).position,
    )
    kept = (inner for inner in operations if inner not in reductions)
    op.regions = [Region((Block(body.arguments, (*kept, merged)),))]


def _tensor_store(op: Draft) -> None:
    op.name = "bufferization.materialize_in_destination"
    op.attributes["writable"] = UnitAttr()


def _element_access(op: Draft) -> None:
    """A position that is not an `index` would need a cast, so then the op keeps its old name."""
    position = op.operands[1 if op.name == "vector.extractelement" else 2 :]
    if all(value.type == INDEX for value in position):
        op.name = op.name.removesuffix("element")
        op.attributes["static_position"] = DenseArray(I64, (DYNAMIC,) * len(position))


def _only_block(op: Draft) -> Block | None:
    return op.regions[0].blocks[0] if [len(r.blocks) for r in op.regions] == [1] else None


_RESHAPED: dict[str, Callable[[Draft], None]] = {
    "affine.delinearize_index": _delinearize_index,
    "affine.for": _affine_for,
    "linalg.map": _linalg_map,
    "memref.expand_shape": _expand_shape,
    "memref.tensor_store": _tensor_store,
    "scf.parallel": _scf_parallel,
    "tensor.expand_shape": _expand_shape,
    "vector.extractelement": _element_access,
    "vector.insertelement": _element_access,
}
