"""`decompose-concat`."""

from mlir_prove.ir.rewrites.editor import Editor, Node
from mlir_prove.ir.rewrites.indices import Index, Window, as_value, insert_windowed, sum_of_products
from mlir_prove.ir.rewrites.tensors import extents, has_encoding, insert_empty, measured
from mlir_prove.ir.shapes import shape_of


def decompose_concat(editor: Editor) -> None:
    for node in editor.find("tensor.concat"):
        if not has_encoding(*node.op.operands, *node.op.results):
            _decompose(editor, node)


def _decompose(editor: Editor, node: Node) -> None:
    inputs, result, joined = node.op.operands, node.op.results[0], node.op.integer("dim")
    shape = shape_of(result.type)
    sizes = [[measured(editor, node, size) for size in extents(editor, part)] for part in inputs]
    offsets: list[Index] = [0]
    for size in sizes:
        offsets.append(sum_of_products(editor, node, "offset", [offsets[-1]], [size[joined]]))

    total = [*sizes[0][:joined], offsets[-1], *sizes[0][joined + 1 :]]
    whole = insert_empty(editor, node, result.type, total)
    for part, size, offset in zip(inputs, sizes, offsets, strict=False):
        stated = shape_of(part.type)
        if 0 in stated or 0 in shape:
            continue
        # MLIR refuses a static offset at the very end, even where the part turns out to be empty.
        limit = shape[joined]
        if isinstance(offset, int) and limit is not None and offset + (stated[joined] or 1) > limit:
            offset = as_value(editor, offset)
        window = Window(
            tuple(offset if axis == joined else 0 for axis in range(len(shape))),
            tuple(known or as_value(editor, n) for known, n in zip(stated, size, strict=True)),
            (1,) * len(shape),
        )
        whole = insert_windowed(
            editor, node, "tensor.insert_slice", [part, whole], window, ("joined", result.type)
        )
    editor.replace(result, whole)
