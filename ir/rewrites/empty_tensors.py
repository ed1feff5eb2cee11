"""`eliminate-empty-tensors`. Any contents refine an empty tensor's, so only the shape must stay."""

from collections.abc import Iterator

from mlir_prove.ir.operation import Value
from mlir_prove.ir.rewrites.editor import Editor, Node
from mlir_prove.ir.rewrites.indices import as_value, insert_windowed, static, window_of
from mlir_prove.ir.rewrites.purity import is_pure
from mlir_prove.ir.rewrites.tensors import (
    Use,
    cast,
    destination,
    extent,
    extents,
    has_encoding,
    measured,
    queried_axis,
    same_indices,
)
from mlir_prove.ir.shapes import compatible, kept_axes, shape_of
from mlir_prove.ir.types import TensorType

_INSERT = "tensor.insert_slice"


def eliminate_empty_tensors(editor: Editor) -> None:
    _resolve_extents(editor)
    # Last first, so that a destination that is itself put somewhere has already moved there.
    for anchor in reversed(editor.find(_INSERT, "bufferization.materialize_in_destination")):
        source, target = anchor.op.operands[:2]
        use = _use_of_empty(editor, source)
        if use and isinstance(target.type, TensorType) and _can_stand_in(editor, anchor, use):
            _eliminate(editor, anchor, use)


def _resolve_extents(editor: Editor) -> None:
    """A slice that is sized by `tensor.dim` of a result could never come before that result."""
    for node in editor.find("tensor.dim"):
        axis = queried_axis(editor, node)
        if axis and destination(editor, axis.tensor) and (size := extent(editor, *axis)) != axis:
            editor.replace(node.op.results[0], as_value(editor, measured(editor, node, size)))


def _use_of_empty(editor: Editor, tensor: Value) -> Use | None:
    while use := destination(editor, tensor):
        tensor = use.value
        if editor.producer(tensor, "tensor.empty"):
            return use
    return None


def _can_stand_in(editor: Editor, anchor: Node, use: Use) -> bool:
    """Whether the anchor's destination has the empty tensor's shape whenever `use` runs."""
    source, target = anchor.op.operands[:2]
    model = source if anchor.op.name == _INSERT else target
    if has_encoding(source, target, use.value):
        return False
    if not compatible(shape_of(model.type), shape_of(use.value.type)):
        return False
    if use.node.scope is anchor.scope:
        return True
    # The anchor may never run, so that its own demand for equal shapes says nothing.
    if anchor.op.name != _INSERT:
        return same_indices(editor, extents(editor, target), extents(editor, use.value))
    sizes = window_of(anchor.op).sizes
    kept = kept_axes(static(sizes), shape_of(source.type)) or ()
    return same_indices(editor, [sizes[axis] for axis in kept], extents(editor, use.value))


def _eliminate(editor: Editor, anchor: Node, use: Use) -> None:
    source, _, *indices = anchor.op.operands
    for target in _destinations(editor, anchor):
        if not _hoist(editor, use.node, [target, *indices]):
            continue
        if anchor.op.name == _INSERT:
            window, result = window_of(anchor.op), ("slice", source.type)
            target = insert_windowed(
                editor, use.node, "tensor.extract_slice", [target], window, result
            )
        editor.set_operand(use.node, use.number, cast(editor, use.node, target, use.value.type))
        return


def _destinations(editor: Editor, anchor: Node) -> Iterator[Value]:
    """The anchor's destination, then the same storage before each earlier insertion."""
    node: Node | None = anchor
    while node:
        yield node.op.operands[1]
        node = editor.producer(node.op.operands[1], _INSERT)


def _hoist(editor: Editor, point: Node, values: list[Value]) -> bool:
    """Makes all of `values` available at `point`, or else changes nothing."""
    moved: set[Node] = set()
    while values:
        value = values.pop()
        node = editor.producer(value)
        if node in moved or editor.is_available(value, point):
            continue
        if not node or node is point or node.scope is not point.scope or not is_pure(node.frozen()):
            return False
        moved.add(node)
        values += editor.captured(node)
    editor.move_before(point, moved)
    return True
