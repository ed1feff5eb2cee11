"""The affine dialect. Which values may be dimensions or symbols alters no meaning: any may."""

from collections.abc import Sequence

from mlir_prove.ir import types
from mlir_prove.ir.affine import AffineMap, IntegerSet
from mlir_prove.ir.attributes import DenseElements, IntegerAttr
from mlir_prove.ir.operation import Operation, Value
from mlir_prove.ir.shapes import element_of, rank_of, scalar_of, shape_of
from mlir_prove.ir.verifier.control_flow import check_then_else
from mlir_prove.ir.verifier.dialects.dma import check_dma
from mlir_prove.ir.verifier.rules import (
    admitted,
    block_of,
    checks_of,
    known,
    require,
    same_count,
    same_element,
    same_type,
    same_types,
    types_of,
    yields,
)

checks = checks_of("affine")
checks("dma_start dma_wait")(check_dma)


def _applied(op: Operation, name: str, operands: Sequence[Value]) -> AffineMap:
    map_ = op.attribute(name, AffineMap)
    same_count(op, f"operands of '{name}'", len(operands), map_.dims + map_.symbols)
    return map_


@checks("apply")
def _apply(op: Operation) -> None:
    same_count(op, "results of its map", len(_applied(op, "map", op.operands).results), 1)


@checks("min max")
def _extreme(op: Operation) -> None:
    require(op, _applied(op, "map", op.operands).results, "needs a map with a result")


@checks("load vector_load store vector_store")
def _access(op: Operation) -> None:
    value, memref, *indices = (*op.results, *op.operands)
    same_count(op, "indices", len(_applied(op, "map", indices).results), rank_of(memref.type))
    if "vector" in op.name:
        same_element(op, memref, value)
    else:
        same_type(op, value.name, value.type, element_of(memref.type))


@checks("for")
def _for(op: Operation) -> None:
    lower, upper, initial = op.operand_groups()
    for name, operands in (("lowerBoundMap", lower), ("upperBoundMap", upper)):
        require(op, _applied(op, name, operands).results, f"needs '{name}' to have a result")
    carried = types_of(initial)
    same_types(op, "its results", op.results, carried)
    yields(block_of(op, 0, [types.INDEX, *carried]), carried)


@checks("if")
def _if(op: Operation) -> None:
    admitted(op, "index", op.operands)
    condition = op.attribute("condition", IntegerSet)
    same_count(op, "operands", len(op.operands), condition.dims + condition.symbols)
    check_then_else(op)


@checks("parallel")
def _parallel(op: Operation) -> None:
    rank = len(op.integers("steps"))
    lower = op.attribute("lowerBoundsMap", AffineMap)
    split = lower.dims + lower.symbols
    for side, operands in (("lower", op.operands[:split]), ("upper", op.operands[split:])):
        bounds = _applied(op, f"{side}BoundsMap", operands).results
        groups = _group_sizes(op, f"{side}BoundsGroups", rank)
        require(op, min(groups, default=1) > 0, f"needs a {side} bound for each loop")
        same_count(op, f"{side} bounds", len(bounds), sum(groups))
    kinds = op.array("reductions", IntegerAttr)
    same_count(op, "reductions", len(kinds), len(op.results))
    yields(block_of(op, 0, [types.INDEX] * rank), types_of(op.results))


def _group_sizes(op: Operation, name: str, rank: int) -> list[int]:
    groups = op.attribute(name, DenseElements)
    fits = (shape_of(groups.type), scalar_of(groups.type)) == ((rank,), types.I32)
    require(op, fits, f"needs '{name}' to hold {rank} values of type i32")
    sizes = [
        int.from_bytes(groups.data[start : start + 4], "little", signed=True)
        for start in range(0, len(groups.data), 4)
    ]
    return sizes * rank if len(sizes) == 1 else sizes


def _check_basis(op: Operation, dynamic: tuple[Value, ...], indices: int) -> types.Shape:
    basis = known(op, "static_basis", dynamic)
    fits = indices - len(basis) in (0, 1)
    require(op, fits, "needs an index for each size of its basis, and at most one more")
    return basis


@checks("delinearize_index")
def _delinearize(op: Operation) -> None:
    basis = _check_basis(op, op.operands[1:], len(op.results))
    require(op, all(size is None or size > 0 for size in basis), "needs a positive basis")


@checks("linearize_index")
def _linearize(op: Operation) -> None:
    indices, dynamic = op.operand_groups()
    _check_basis(op, dynamic, len(indices))
