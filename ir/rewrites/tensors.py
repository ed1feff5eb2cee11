"""Where a tensor's storage and extents come from."""

from collections.abc import Sequence
from typing import NamedTuple

from mlir_prove.ir.linalg.structured import STRUCTURED_OPS
from mlir_prove.ir.operation import Value
from mlir_prove.ir.rewrites.editor import Editor, Node
from mlir_prove.ir.rewrites.indices import Index, as_value, folded, static, window_of
from mlir_prove.ir.shapes import kept_axes, rank_of, shape_of
from mlir_prove.ir.types import INDEX, TensorType, Type

_SECOND_OPERAND_IS_DESTINATION = (
    "tensor.insert",
    "tensor.insert_slice",
    "bufferization.materialize_in_destination",
    "linalg.pack",
    "linalg.unpack",
    "linalg.softmax",
    "vector.transfer_write",
)


class Use(NamedTuple):
    node: Node
    number: int

    @property
    def value(self) -> Value:
        return self.node.op.operands[self.number]


class Axis(NamedTuple):
    """An extent that only `tensor.dim` can tell."""

    tensor: Value
    number: int


def destination(editor: Editor, tensor: Value) -> Use | None:
    """The operand that `tensor` is an updated or recast form of. Their extents are the same."""
    node = editor.producer(tensor)
    if node is None:
        return None
    op = node.op
    if op.name == "tensor.cast":
        return Use(node, 0)
    if op.name in _SECOND_OPERAND_IS_DESTINATION:
        return Use(node, 1)
    if op.name not in STRUCTURED_OPS and op.name not in ("scf.for", "affine.for", "scf.forall"):
        return None
    from_end = op.results.index(tensor) - len(op.results)
    if op.name in STRUCTURED_OPS:
        tensors = [n for n, value in enumerate(op.operands) if isinstance(value.type, TensorType)]
        return Use(node, tensors[from_end])
    if op.name != "scf.forall":
        # A loop keeps its extents only if each iteration updates the tensor that it was given.
        body = node.regions[0][0]
        yielded = body.nodes[-1].op.operands[from_end]
        while use := destination(editor, yielded):
            yielded = use.value
        if yielded is not body.arguments[from_end]:
            return None
    return Use(node, len(op.operands) + from_end)


def extent(editor: Editor, tensor: Value, axis: int) -> Index | Axis:
    """The extent in its earliest form, found without adding an op."""
    while (size := shape_of(tensor.type)[axis]) is None:
        use = destination(editor, tensor)
        if use is None or not rank_of(use.value.type):
            return _stated_extent(editor, tensor, axis)
        tensor = use.value
    return size


def _stated_extent(editor: Editor, tensor: Value, axis: int) -> Index | Axis:
    shape = shape_of(tensor.type)
    if node := editor.producer(tensor, "tensor.empty", "tensor.generate"):
        return node.op.operands[shape[:axis].count(None)]
    if node := editor.producer(tensor, "tensor.extract_slice"):
        sizes = window_of(node.op).sizes
        if kept := kept_axes(static(sizes), shape):
            return sizes[kept[axis]]
    return Axis(tensor, axis)


def queried_axis(editor: Editor, node: Node) -> Axis | None:
    """What a `tensor.dim` asks for, if that is a known axis of a ranked tensor."""
    tensor, axis = node.op.operands[0], folded(editor, node.op.operands[1])
    return (
        Axis(tensor, axis) if isinstance(axis, int) and 0 <= axis < rank_of(tensor.type) else None
    )


def canonical(editor: Editor, index: Index | Axis) -> Index | Axis:
    """A form in which two spellings of the same number are more often equal."""
    while isinstance(index, Value):
        node = editor.producer(index, "tensor.dim")
        if not node or not (axis := queried_axis(editor, node)):
            return folded(editor, index)
        index = extent(editor, *axis)
    return index


def same_indices(
    editor: Editor, first: Sequence[Index | Axis], second: Sequence[Index | Axis]
) -> bool:
    return [canonical(editor, index) for index in first] == [
        canonical(editor, index) for index in second
    ]


def extents(editor: Editor, tensor: Value) -> list[Index | Axis]:
    return [extent(editor, tensor, axis) for axis in range(rank_of(tensor.type))]


def measured(editor: Editor, point: Node, size: Index | Axis) -> Index:
    if not isinstance(size, Axis):
        return size
    operands = [size.tensor, editor.constant(size.number)]
    return editor.insert(point, "tensor.dim", operands, [("dim", INDEX)])[0]


def insert_empty(editor: Editor, point: Node, type_: Type, sizes: Sequence[Index | Axis]) -> Value:
    dynamic = [
        as_value(editor, measured(editor, point, size))
        for size, stated in zip(sizes, shape_of(type_), strict=True)
        if stated is None
    ]
    return editor.insert(point, "tensor.empty", dynamic, [("empty", type_)])[0]


def cast(editor: Editor, point: Node, value: Value, type_: Type) -> Value:
    if value.type == type_:
        return value
    name = "tensor.cast" if isinstance(type_, TensorType) else "memref.cast"
    return editor.insert(point, name, [value], [("cast", type_)])[0]


def has_encoding(*tensors: Value) -> bool:
    """An encoding, such as sparsity, gives storage a meaning that these rewrites do not know."""
    return any(
        isinstance(tensor.type, TensorType) and tensor.type.encoding is not None
        for tensor in tensors
    )
