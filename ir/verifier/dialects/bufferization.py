"""The bufferization dialect."""

from mlir_prove.ir.attributes import UnitAttr
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.shapes import shape_of
from mlir_prove.ir.types import TensorType
from mlir_prove.ir.verifier.kinds import (
    ANY_MEMREF,
    ANY_TENSOR,
    BOOLEAN,
    INDEX,
    INDICES,
    TENSOR,
    either,
    many,
    optional,
)
from mlir_prove.ir.verifier.rules import (
    fitting_shapes,
    is_unranked,
    require,
    rule,
    same_count,
    same_element,
    same_shape,
    same_types,
)
from mlir_prove.ir.verifier.shaped import check_dynamic_sizes

_PROMISES = {"restrict?": UnitAttr, "writable?": UnitAttr}

rule("bufferization.dealloc_tensor", [ANY_TENSOR])


@rule("bufferization.alloc_tensor", [INDICES, optional(ANY_TENSOR), optional(INDEX)], [TENSOR])
def _alloc_tensor(op: Operation) -> None:
    sizes, copied, _ = op.operand_groups()
    if copied:
        require(op, not sizes, "takes no sizes when it copies a tensor")
        same_types(op, "its result", op.results, [copied[0].type])
    else:
        check_dynamic_sizes(op, sizes)


@rule("bufferization.clone", [ANY_MEMREF], [ANY_MEMREF])
def _clone(op: Operation) -> None:
    same_element(op, *op.operands, *op.results)
    fitting_shapes(op, *op.operands, *op.results)


@rule("bufferization.to_tensor", [ANY_MEMREF], [ANY_TENSOR], _PROMISES)
@rule("bufferization.to_buffer", [ANY_TENSOR], [ANY_MEMREF], {"read_only?": UnitAttr})
def _convert(op: Operation) -> None:
    source, result = op.operands[0], op.results[0]
    same_element(op, source, result)
    alike = is_unranked(source.type) == is_unranked(result.type)
    require(op, alike, "needs both its types to be ranked, or neither")
    same_shape(op, result, shape_of(source.type))


@rule(
    "bufferization.materialize_in_destination",
    [ANY_TENSOR, either(ANY_TENSOR, ANY_MEMREF)],
    [optional(ANY_TENSOR)],
    _PROMISES,
)
def _materialize(op: Operation) -> None:
    destination = op.operands[1].type
    same_element(op, *op.operands)
    fitting_shapes(op, *op.operands)
    if isinstance(destination, TensorType):
        same_types(op, "its results", op.results, [destination])
        marked = "restrict" in op.attributes or "writable" in op.attributes
        require(op, not marked, "can be 'restrict' or 'writable' only on a memref")
    else:
        same_types(op, "its results", op.results, [])
        require(op, "writable" in op.attributes, "must be 'writable' on a memref")


@rule("bufferization.dealloc", [many(ANY_MEMREF), many(BOOLEAN), many(ANY_MEMREF)], [many(BOOLEAN)])
def _dealloc(op: Operation) -> None:
    memrefs, conditions, retained = op.operand_groups()
    same_count(op, "conditions", len(conditions), len(memrefs))
    same_count(op, "results", len(op.results), len(retained))
