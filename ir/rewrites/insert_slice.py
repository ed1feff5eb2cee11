"""`fold-insert-slice`."""

from itertools import chain

from mlir_prove.ir.operation import Value
from mlir_prove.ir.rewrites.editor import Editor, Node
from mlir_prove.ir.rewrites.indices import window_of
from mlir_prove.ir.rewrites.tensors import cast, extents, has_encoding, same_indices
from mlir_prove.ir.shapes import compatible, shape_of


def fold_insert_slice(editor: Editor) -> None:
    for node in editor.find("tensor.insert_slice", "tensor.extract_slice"):
        if has_encoding(*node.op.operands, *node.op.results):
            continue
        fold = _fold_insert if node.op.name == "tensor.insert_slice" else _fold_extract
        value, result = fold(editor, node), node.op.results[0]
        if value and compatible(shape_of(value.type), shape_of(result.type)):
            editor.replace(result, cast(editor, node, value, result.type))


def _fold_insert(editor: Editor, node: Node) -> Value | None:
    if overwritten := _on_same_window(editor, node, node.op.operands[1], "tensor.insert_slice"):
        editor.set_operand(node, 1, overwritten.op.operands[1])
    part, whole = node.op.operands[:2]
    extract = _on_same_window(editor, node, part, "tensor.extract_slice")
    if extract and extract.op.operands[0] is whole:
        return whole
    sizes = extents(editor, whole)
    everything = [*[0] * len(sizes), *sizes, *[1] * len(sizes)]
    return part if same_indices(editor, list(chain(*window_of(node.op))), everything) else None


def _fold_extract(editor: Editor, node: Node) -> Value | None:
    insert = _on_same_window(editor, node, node.op.operands[0], "tensor.insert_slice")
    if insert is None:
        return None
    part, result = insert.op.operands[0], node.op.results[0]
    # With axes dropped, a dynamic size could hide that the two drop different ones.
    keeps_rank = len(shape_of(part.type)) == len(window_of(node.op).sizes)
    return part if keeps_rank or part.type == result.type else None


def _on_same_window(editor: Editor, node: Node, value: Value, name: str) -> Node | None:
    other = editor.producer(value, name)
    if other is None:
        return None
    first, second = (list(chain(*window_of(each.op))) for each in (node, other))
    return other if same_indices(editor, first, second) else None
