"""The affine dialect. Which values may be dimensions or symbols alters no meaning: any may."""

from collections.abc import Sequence

from mlir_prove.ir import types
from mlir_prove.ir.affine import AffineMap, IntegerSet
from mlir_prove.ir.attributes import DenseElements, IntegerAttr
from mlir_prove.ir.operation import Value, types_of
from mlir_prove.ir.shapes import element_of, rank_of, scalar_of, shape_of
from mlir_prove.ir.verifier.control_flow import check_then_else
from mlir_prove.ir.verifier.dialects.dma import check_dma
from mlir_prove.ir.verifier.rules import Checked, checks_of

checks = checks_of("affine")
checks("dma_start dma_wait")(check_dma)


def _applied(op: Checked, name: str, operands: Sequence[Value]) -> AffineMap:
    map_ = op.attribute(name, AffineMap)
    op.same_count(f"operands of '{name}'", len(operands), map_.dims + map_.symbols)
    return map_


@checks("apply")
def _apply(op: Checked) -> None:
    op.same_count("results of its map", len(_applied(op, "map", op.operands).results), 1)


@checks("min max")
def _extreme(op: Checked) -> None:
    op.require(_applied(op, "map", op.operands).results, "needs a map with a result")


@checks("load vector_load store vector_store")
def _access(op: Checked) -> None:
    value, memref, *indices = (*op.results, *op.operands)
    op.same_count("indices", len(_applied(op, "map", indices).results), rank_of(memref.type))
    if "vector" in op.name:
        op.same_element(memref, value)
    else:
        op.same_type(value.name, value.type, element_of(memref.type))


@checks("for")
def _for(op: Checked) -> None:
    lower, upper, initial = op.operand_groups()
    for name, operands in (("lowerBoundMap", lower), ("upperBoundMap", upper)):
        op.require(_applied(op, name, operands).results, f"needs '{name}' to have a result")
    carried = types_of(initial)
    op.gives(carried)
    op.maps(0, [types.INDEX, *carried], carried)


@checks("if")
def _if(op: Checked) -> None:
    op.admitted("index", op.operands)
    condition = op.attribute("condition", IntegerSet)
    op.same_count("operands", len(op.operands), condition.dims + condition.symbols)
    check_then_else(op)


@checks("parallel")
def _parallel(op: Checked) -> None:
    rank = len(op.integers("steps"))
    lower = op.attribute("lowerBoundsMap", AffineMap)
    split = lower.dims + lower.symbols
    for side, operands in (("lower", op.operands[:split]), ("upper", op.operands[split:])):
        bounds = _applied(op, f"{side}BoundsMap", operands).results
        groups = _group_sizes(op, f"{side}BoundsGroups", rank)
        op.require(min(groups, default=1) > 0, f"needs a {side} bound for each loop")
        op.same_count(f"{side} bounds", len(bounds), sum(groups))
    kinds = op.array("reductions", IntegerAttr)
    op.same_count("reductions", len(kinds), len(op.results))
    op.maps(0, [types.INDEX] * rank, types_of(op.results))


def _group_sizes(op: Checked, name: str, rank: int) -> list[int]:
    groups = op.attribute(name, DenseElements)
    fits = (shape_of(groups.type), scalar_of(groups.type)) == ((rank,), types.I32)
    op.require(fits, f"needs '{name}' to hold {rank} values of type i32")
    sizes = [
        int.from_bytes(groups.data[start : start + 4], "little", signed=True)
        for start in range(0, len(groups.data), 4)
    ]
    return sizes * rank if len(sizes) == 1 else sizes


def _check_basis(op: Checked, dynamic: tuple[Value, ...], indices: int) -> types.Shape:
    basis = op.known("static_basis", dynamic)
    fits = indices - len(basis) in (0, 1)
    op.require(fits, "needs an index for each size of its basis, and at most one more")
    return basis


@checks("delinearize_index")
def _delinearize(op: Checked) -> None:
    basis = _check_basis(op, op.operands[1:], len(op.results))
    op.require(all(size is None or size > 0 for size in basis), "needs a positive basis")


@checks("linearize_index")
def _linearize(op: Checked) -> None:
    indices, dynamic = op.operand_groups()
    _check_basis(op, dynamic, len(indices))
