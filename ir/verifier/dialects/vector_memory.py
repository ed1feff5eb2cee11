"""The ops of the vector dialect that read or write a tensor or a memref."""

from mlir_prove.ir.affine import AffineMap, Constant, Dim
from mlir_prove.ir.attributes import IntegerAttr
from mlir_prove.ir.operation import Operation, Value
from mlir_prove.ir.shapes import element_of, rank_of, scalar_of, shape_of
from mlir_prove.ir.types import I1, Shape, TensorType, VectorType
from mlir_prove.ir.verifier.rules import (
    admitted,
    checks_of,
    require,
    same_count,
    same_element,
    same_shape,
    same_type,
    same_types,
)
from mlir_prove.ir.verifier.shaped import check_indices

checks = checks_of("vector")


@checks("load store")
def _access(op: Operation) -> None:
    vector, memref, *indices = (*op.results, *op.operands)
    check_indices(op, memref, indices)
    if vector.type != element_of(memref.type):
        same_element(op, memref, vector)


@checks("maskedload expandload maskedstore compressstore")
def _masked_access(op: Operation) -> None:
    memref, *indices, mask, vector = op.operands
    check_indices(op, memref, indices)
    same_element(op, memref, vector)
    same_shape(op, mask, shape_of(vector.type))
    for result in op.results:
        same_type(op, "its result", result.type, vector.type)


@checks("type_cast")
def _type_cast(op: Operation) -> None:
    old, new = [
        (*shape_of(v.type), *shape_of(element_of(v.type)), scalar_of(element_of(v.type)))
        for v in (*op.operands, *op.results)
    ]
    require(op, old == new, "can only move axes into or out of the vectors")


@checks("gather scatter")
def _indexed_access(op: Operation) -> None:
    base, *offsets, indices, mask, vector = op.operands
    check_indices(op, base, offsets)
    same_element(op, base, vector)
    for value in (indices, mask):
        same_shape(op, value, shape_of(vector.type))
    updated = [base.type] * isinstance(base.type, TensorType)
    same_types(op, "its results", op.results, updated if "scatter" in op.name else [vector.type])


@checks("transfer_read")
def _transfer_read(op: Operation) -> None:
    (base,), indices, (padding,), mask = op.operand_groups()
    same_type(op, "its padding", padding.type, element_of(base.type))
    _check_transfer(op, base, indices, op.results[0], mask)


@checks("transfer_write")
def _transfer_write(op: Operation) -> None:
    (vector,), (base,), indices, mask = op.operand_groups()
    same_types(op, "its results", op.results, [base.type] * isinstance(base.type, TensorType))
    broadcasts = Constant(0) in op.attribute("permutation_map", AffineMap).results
    require(op, not broadcasts, "cannot broadcast")
    _check_transfer(op, base, indices, vector, mask)


def _check_transfer(
    op: Operation, base: Value, indices: tuple[Value, ...], vector: Value, mask: tuple[Value, ...]
) -> None:
    admitted(op, "ranked_tensor | ranked_memref", [base])
    check_indices(op, base, indices)
    map_, shape = op.attribute("permutation_map", AffineMap), shape_of(vector.type)
    element = element_of(base.type)
    inner_rank = len(element.shape) if isinstance(element, VectorType) else 0
    same_count(op, "inputs of its map", map_.dims + map_.symbols, rank_of(base.type))
    same_count(op, "results of its map", len(map_.results), len(shape) - inner_rank)
    axes = {index for index in map_.results if isinstance(index, Dim)}
    is_plain = len(axes) + map_.results.count(Constant(0)) == len(map_.results)
    require(op, is_plain and not map_.symbols, "needs each result of its map to be a new axis or 0")
    flags = [flag.type for flag in op.array("in_bounds", IntegerAttr)]
    fits = flags == [I1] * len(map_.results)
    require(op, fits, f"needs 'in_bounds' to hold {len(map_.results)} booleans")
    for value in mask:
        same_shape(op, value, transfer_mask_shape(op))


def transfer_mask_shape(op: Operation) -> Shape:
    """The mask is laid out as the memory is, and has no axis for a broadcast."""
    vector = op.results[0] if op.name == "vector.transfer_read" else op.operands[0]
    indices = op.attribute("permutation_map", AffineMap).results
    sizes = {
        index.position: size
        for index, size in zip(indices, shape_of(vector.type), strict=False)
        if isinstance(index, Dim)
    }
    return tuple(sizes[axis] for axis in sorted(sizes)) or (1,)
