"""The bufferization dialect."""

from mlir_prove.ir.shapes import is_unranked, shape_of
from mlir_prove.ir.types import TensorType
from mlir_prove.ir.verifier.rules import Checked, checks_of
from mlir_prove.ir.verifier.shaped import check_cast, check_dynamic_sizes

checks = checks_of("bufferization")
checks("clone")(check_cast)


@checks("alloc_tensor")
def _alloc_tensor(op: Checked) -> None:
    sizes, copied, _ = op.operand_groups()
    if copied:
        op.require(not sizes, "takes no sizes when it copies a tensor")
    else:
        check_dynamic_sizes(op, sizes)


@checks("to_tensor to_buffer")
def _convert(op: Checked) -> None:
    alike = is_unranked(op.source.type) == is_unranked(op.result.type)
    op.require(alike, "needs both its types to be ranked, or neither")
    op.same_shape(op.result, shape_of(op.source.type))


@checks("materialize_in_destination")
def _materialize(op: Checked) -> None:
    op.admitted("tensor | memref", op.operands)
    destination = op.operands[1].type
    op.fitting_shapes(*op.operands)
    if isinstance(destination, TensorType):
        op.gives([destination])
        marked = "restrict" in op.attributes or "writable" in op.attributes
        op.require(not marked, "can be 'restrict' or 'writable' only on a memref")
    else:
        op.gives([])
        op.require("writable" in op.attributes, "must be 'writable' on a memref")
