"""The bufferization dialect."""

from mlir_prove.ir.operation import Operation
from mlir_prove.ir.shapes import is_unranked, shape_of
from mlir_prove.ir.types import TensorType
from mlir_prove.ir.verifier.rules import (
    admitted,
    checks_of,
    fitting_shapes,
    require,
    same_count,
    same_element,
    same_shape,
    same_types,
)
from mlir_prove.ir.verifier.shaped import check_dynamic_sizes

checks = checks_of("bufferization")


@checks("alloc_tensor")
def _alloc_tensor(op: Operation) -> None:
    admitted(op, "ranked_tensor", op.results)
    sizes, copied, _ = op.operand_groups()
    if copied:
        require(op, not sizes, "takes no sizes when it copies a tensor")
    else:
        check_dynamic_sizes(op, sizes)


@checks("clone")
def _clone(op: Operation) -> None:
    same_element(op, *op.operands, *op.results)
    fitting_shapes(op, *op.operands, *op.results)


@checks("to_tensor to_buffer")
def _convert(op: Operation) -> None:
    source, result = op.operands[0], op.results[0]
    alike = is_unranked(source.type) == is_unranked(result.type)
    require(op, alike, "needs both its types to be ranked, or neither")
    same_shape(op, result, shape_of(source.type))


@checks("materialize_in_destination")
def _materialize(op: Operation) -> None:
    admitted(op, "tensor | memref", op.operands)
    destination = op.operands[1].type
    fitting_shapes(op, *op.operands)
    if isinstance(destination, TensorType):
        same_types(op, "its results", op.results, [destination])
        marked = "restrict" in op.attributes or "writable" in op.attributes
        require(op, not marked, "can be 'restrict' or 'writable' only on a memref")
    else:
        same_types(op, "its results", op.results, [])
        require(op, "writable" in op.attributes, "must be 'writable' on a memref")


@checks("dealloc")
def _dealloc(op: Operation) -> None:
    memrefs, conditions, _ = op.operand_groups()
    same_count(op, "conditions", len(conditions), len(memrefs))
