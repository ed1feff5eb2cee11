"""The ops of the vector dialect that read or write a tensor or a memref."""

from mlir_prove.ir.affine import AffineMap, Constant, Dim
from mlir_prove.ir.attributes import IntegerAttr
from mlir_prove.ir.operation import Operation, Value
from mlir_prove.ir.shapes import element_of, rank_of, scalar_of, shape_of, transfer_mask
from mlir_prove.ir.types import I1, Shape, TensorType, VectorType
from mlir_prove.ir.verifier.rules import Checked, checks_of
from mlir_prove.ir.verifier.shaped import check_indices

checks = checks_of("vector")


@checks("load store")
def _access(op: Checked) -> None:
    vector, memref, *indices = (*op.results, *op.operands)
    check_indices(op, memref, indices)
    if vector.type != element_of(memref.type):
        op.same_element(memref, vector)


@checks("maskedload expandload maskedstore compressstore")
def _masked_access(op: Checked) -> None:
    memref, *indices, mask, vector = op.operands
    check_indices(op, memref, indices)
    op.same_element(memref, vector)
    op.same_shape(mask, shape_of(vector.type))
    for result in op.results:
        op.same_type("its result", result.type, vector.type)


@checks("type_cast")
def _type_cast(op: Checked) -> None:
    old, new = [
        (*shape_of(v.type), *shape_of(element_of(v.type)), scalar_of(element_of(v.type)))
        for v in (*op.operands, *op.results)
    ]
    op.require(old == new, "can only move axes into or out of the vectors")


@checks("gather scatter")
def _indexed_access(op: Checked) -> None:
    base, *offsets, indices, mask, vector = op.operands
    check_indices(op, base, offsets)
    op.same_element(base, vector)
    for value in (indices, mask):
        op.same_shape(value, shape_of(vector.type))
    updated = [base.type] * isinstance(base.type, TensorType)
    op.gives(updated if "scatter" in op.name else [vector.type])


@checks("transfer_read")
def _transfer_read(op: Checked) -> None:
    (base,), indices, (padding,), mask = op.operand_groups()
    op.same_type("its padding", padding.type, element_of(base.type))
    _check_transfer(op, base, indices, op.result, mask)


@checks("transfer_write")
def _transfer_write(op: Checked) -> None:
    (vector,), (base,), indices, mask = op.operand_groups()
    op.gives([base.type] * isinstance(base.type, TensorType))
    broadcasts = Constant(0) in op.attribute("permutation_map", AffineMap).results
    op.require(not broadcasts, "cannot broadcast")
    _check_transfer(op, base, indices, vector, mask)


def _check_transfer(
    op: Checked, base: Value, indices: tuple[Value, ...], vector: Value, mask: tuple[Value, ...]
) -> None:
    op.admitted("ranked_tensor | ranked_memref", [base])
    check_indices(op, base, indices)
    map_, shape = op.attribute("permutation_map", AffineMap), shape_of(vector.type)
    element = element_of(base.type)
    inner_rank = len(element.shape) if isinstance(element, VectorType) else 0
    op.same_count("inputs of its map", map_.dims + map_.symbols, rank_of(base.type))
    op.same_count("results of its map", len(map_.results), len(shape) - inner_rank)
    axes = {index for index in map_.results if isinstance(index, Dim)}
    is_plain = len(axes) + map_.results.count(Constant(0)) == len(map_.results)
    op.require(is_plain and not map_.symbols, "needs each result of its map to be a new axis or 0")
    flags = [flag.type for flag in op.array("in_bounds", IntegerAttr)]
    fits = flags == [I1] * len(map_.results)
    op.require(fits, f"needs 'in_bounds' to hold {len(map_.results)} booleans")
    for value in mask:
        op.same_shape(value, transfer_mask_shape(op))


def transfer_mask_shape(op: Operation) -> Shape:
    vector = (op.results if op.name == "vector.transfer_read" else op.operands)[0].type
    assert isinstance(vector, VectorType)
    return transfer_mask(vector, op.attribute("permutation_map", AffineMap)).shape
