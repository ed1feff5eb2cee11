"""The linalg dialect."""

from collections.abc import Sequence

from mlir_prove.ir.affine import AffineExpr, AffineMap, Dim
from mlir_prove.ir.attributes import DenseArray
from mlir_prove.ir.linalg.named import NAMED_OPS, WITH_OWN_MAPS
from mlir_prove.ir.linalg.payloads import ARITY, keyword
from mlir_prove.ir.linalg.structured import Structured, structured
from mlir_prove.ir.operation import Value
from mlir_prove.ir.schema.constraints import constraint
from mlir_prove.ir.shapes import element_of, evaluate, is_unranked, rank_of, shape_of
from mlir_prove.ir.types import TensorType
from mlir_prove.ir.verifier.rules import Checked, checks_of, yields
from mlir_prove.ir.verifier.shaped import check_axes

checks = checks_of("linalg")

_OPERAND = constraint("ranked_tensor | ranked_memref")


def _check_results(op: Checked, outputs: Sequence[Value]) -> None:
    tensors = [value.type for value in outputs if isinstance(value.type, TensorType)]
    op.gives(tensors)


def _check_structured(op: Checked) -> Structured:
    view = structured(op)
    operands, loops = (*view.inputs, *view.outputs), len(view.reductions)
    _check_results(op, view.outputs)
    op.same_count("indexing maps", len(view.maps), len(operands))
    for value, map_ in zip(operands, view.maps, strict=True):
        op.require(not is_unranked(value.type), f"needs {value.name} to be ranked")
        op.require(not map_.symbols, "cannot have symbols in an indexing map")
        op.same_count(f"loops in the map of {value.name}", map_.dims, loops)
        op.same_count(f"axes of {value.name}", rank_of(value.type), len(map_.results))
    _check_extents(op, operands, view.maps, loops)

    elements = [element_of(value.type) for value in operands]
    op.same_types("its block's arguments", view.body.arguments, elements)
    yields(view.body, elements[len(view.inputs) :])
    for inner in view.body.operations:
        if inner.name == "linalg.index":
            inner.require(0 <= inner.integer("dim") < loops, f"needs a loop below {loops}")
    return view


def _check_extents(
    op: Checked, operands: Sequence[Value], maps: Sequence[AffineMap], loops: int
) -> None:
    axes: list[tuple[Value, AffineExpr, int | None]] = [
        (value, index, size)
        for value, map_ in zip(operands, maps, strict=True)
        for index, size in zip(map_.results, shape_of(value.type), strict=False)
    ]
    extents = {index.position: size for _, index, size in reversed(axes) if isinstance(index, Dim)}
    op.require(len(extents) == loops, "has a loop whose extent no operand gives")
    # MLIR compares sizes only if every extent is static. Otherwise a mismatch is a run-time fault.
    if None in extents.values():
        return
    last = [extent - 1 for _, extent in sorted(extents.items()) if extent]
    for value, index, size in axes:
        if size and isinstance(index, Dim):
            what = f"iterations over an axis of {value.name}"
            op.same_count(what, extents[index.position] or 0, size)
        elif size and len(last) == loops:
            for corner in ([0] * loops, last):
                if not 0 <= (reached := evaluate(index, corner) or 0) < size:
                    raise op.invalid(f"reaches {reached} on an axis of {value.name} of size {size}")


@checks(" ".join(name.removeprefix("linalg.") for name in ("linalg.generic", *NAMED_OPS)))
def _with_segments(op: Checked) -> None:
    op.admitted(_OPERAND, op.operand_groups()[1])
    view = _check_structured(op)
    if op.name == "linalg.fill":
        op.require(not _OPERAND.admits(view.inputs[0].type), "needs a scalar input")
    elif op.name == "linalg.elementwise":
        fits = ARITY.get(keyword(op, "kind")) == len(view.inputs)
        op.require(fits, f"needs a kind that takes {len(view.inputs)} inputs")
    elif op.name in WITH_OWN_MAPS:
        for map_ in view.maps:
            is_plain = all(isinstance(index, Dim) for index in map_.results)
            op.require(is_plain, "needs each index in its maps to be a loop")


@checks("map reduce transpose broadcast")
def _with_inits(op: Checked) -> None:
    """These want equal static shapes, where others take any that can agree."""
    view = _check_structured(op)
    whole = view.inputs[0] if op.name == "linalg.reduce" else view.outputs[0]
    extents = shape_of(whole.type)
    for value, map_ in zip(op.operands, view.maps, strict=True):
        loops = [index.position for index in map_.results if isinstance(index, Dim)]
        op.same_shape(value, tuple(extents[loop] for loop in loops))


@checks("softmax")
def _softmax(op: Checked) -> None:
    op.admitted(_OPERAND, op.operands)
    rank = rank_of(op.source.type)
    op.require(0 <= op.integer("dimension") < rank, f"needs a dimension below {rank}")
    op.fitting_shapes(*op.operands)
    _check_results(op, op.operands[1:])


@checks("pack")
def _pack(op: Checked) -> None:
    (source,), (destination,), padding, dynamic = op.operand_groups()
    tiles = _check_tiling(op, source, destination, dynamic)
    for value in padding:
        op.same_type("its padding value", value.type, element_of(source.type))
    for axis, tile in {} if padding else tiles.items():
        size = shape_of(source.type)[axis]
        if size and tile and size % tile:
            raise op.invalid(f"needs a padding value, since {tile} does not divide {size}")


@checks("unpack")
def _unpack(op: Checked) -> None:
    _check_tiling(op, op.operands[1], op.source, op.operands[2:])


def _check_tiling(
    op: Checked, plain: Value, packed: Value, dynamic: tuple[Value, ...]
) -> dict[int, int | None]:
    """Gives the tile size of each tiled axis."""
    op.same_element(plain, packed)
    shape = shape_of(plain.type)
    sizes = op.known("static_inner_tiles", dynamic)
    op.require(all(size is None or size > 0 for size in sizes), "needs positive tile sizes")
    tiled = check_axes(op, "inner_dims_pos", len(shape))
    op.same_count("tile sizes", len(sizes), len(tiled))
    order = tuple(range(len(shape)))
    if "outer_dims_perm" in op.attributes and op.attribute("outer_dims_perm", DenseArray).values:
        order = check_axes(op, "outer_dims_perm", len(shape))
        op.same_count("entries of 'outer_dims_perm'", len(order), len(shape))
    op.fitting_shape(packed, (None,) * len(shape) + sizes)
    tiles = dict(zip(tiled, sizes, strict=True))
    # Releases before 22 accept more tiles than the source needs.
    for axis, count in zip(order, shape_of(packed.type), strict=False):
        size, tile = shape[axis], tiles.get(axis, 1)
        if size is not None and tile is not None and count is not None and count * tile < size:
            raise op.invalid(f"has too few tiles in {packed.name} for axis {axis} of {plain.name}")
    return tiles
