"""`remove-outs-dependency`."""

from mlir_prove.ir.affine import Constant, Dim
from mlir_prove.ir.linalg.structured import Structured, structured
from mlir_prove.ir.rewrites.editor import Editor
from mlir_prove.ir.rewrites.tensors import extents, has_encoding, insert_empty
from mlir_prove.ir.shapes import shape_of
from mlir_prove.ir.types import TensorType


def remove_outs_dependency(editor: Editor, keep_block_arguments: bool = False) -> None:
    for node in editor.find("linalg.generic"):
        view = structured(node.op)
        for number, output in enumerate(view.outputs, len(view.inputs)):
            producer = editor.producer(output)
            stays = producer.op.name == "tensor.empty" if producer else keep_block_arguments
            if stays or not isinstance(output.type, TensorType) or has_encoding(output):
                continue
            if not editor.is_used(view.body.arguments[number]) and _fills(view, number):
                empty = insert_empty(editor, node, output.type, extents(editor, output))
                editor.set_operand(node, number, empty)


def _fills(view: Structured, number: int) -> bool:
    """Whether the loops reach every element of an operand, whatever the dynamic extents are."""
    axes = [
        list(zip(map_.results, shape_of(value.type), strict=False))
        for value, map_ in zip((*view.inputs, *view.outputs), view.maps, strict=True)
    ]
    indices = [index for index, size in axes[number] if (index, size) != (Constant(0), 1)]
    if len(set(indices)) != len(indices) or not all(isinstance(index, Dim) for index in indices):
        return False
    # Nothing at all is written if one of the other loops has no iterations.
    never_empty = {index for operand in axes for index, size in operand if size}
    return all(Dim(loop) in {*indices, *never_empty} for loop in range(len(view.reductions)))
