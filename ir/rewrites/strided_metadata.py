"""`expand-strided-metadata` and `fold-metadata-round-trip`."""

from collections.abc import Callable, Sequence
from itertools import chain

from mlir_prove.ir.affine import AffineMap
from mlir_prove.ir.operation import Value
from mlir_prove.ir.rewrites.editor import Editor, Node
from mlir_prove.ir.rewrites.indices import (
    Index,
    Window,
    as_value,
    folded,
    insert_windowed,
    static,
    sum_of_products,
    window_of,
)
from mlir_prove.ir.rewrites.tensors import cast
from mlir_prove.ir.shapes import (
    compatible,
    kept_axes,
    map_permutation,
    shape_of,
    strides_and_offset,
    times,
)
from mlir_prove.ir.types import INDEX, MemRefType, Shape

_EXTRACT = "memref.extract_strided_metadata"
_REINTERPRET, _CONSTRUCT = "memref.reinterpret_cast", "memref.construct_strided_metadata"


def expand_strided_metadata(editor: Editor, construct: bool = False) -> None:
    for node in editor.find(*_VIEWS, _EXTRACT):
        if node.op.name == _EXTRACT:
            _fold_extraction(editor, node)
            continue
        source, result = node.op.operands[0], node.op.results[0]
        if _stated(source) is None or _stated(result) is None:
            continue
        base, fields = _take_apart(editor, node, source)
        if view := _VIEWS[node.op.name](editor, node, fields):
            name, typed = _CONSTRUCT if construct else _REINTERPRET, _typed(result, view)
            rebuilt = insert_windowed(editor, node, name, [base], typed, ("view", result.type))
            editor.replace(result, rebuilt)


def fold_metadata_round_trip(editor: Editor) -> None:
    for node in editor.find(_REINTERPRET, _CONSTRUCT, _EXTRACT):
        if node.op.name == _EXTRACT:
            _fold_extraction(editor, node)
        elif original := _rebuilt_memref(editor, node):
            result = node.op.results[0]
            editor.replace(result, cast(editor, node, original, result.type))


def _fold_extraction(editor: Editor, node: Node) -> None:
    if editor.producer(node.op.operands[0], _REINTERPRET, _CONSTRUCT):
        base, fields = _take_apart(editor, node, node.op.operands[0])
        for result, field in zip(node.op.results, chain([base], *fields), strict=True):
            if editor.is_used(result):
                editor.replace(result, as_value(editor, field))


def _rebuilt_memref(editor: Editor, node: Node) -> Value | None:
    """The memref whose base, offset, sizes and strides `node` puts together again."""
    extract = editor.producer(node.op.operands[0], _EXTRACT)
    original = (extract or node).op.operands[0]
    stated, claimed = _stated(original), _stated(node.op.results[0])
    if stated is None or claimed is None or not compatible(stated, claimed):
        return None
    for place, field in enumerate(chain(*window_of(node.op))):
        origin = editor.producer(field, _EXTRACT) if isinstance(field, Value) else None
        is_extracted = (
            origin and origin.op.operands[0] is original and origin.op.results[1 + place] is field
        )
        if not is_extracted and folded(editor, field) != stated[place]:
            return None
    return original


def _stated(memref: Value) -> Shape | None:
    """The offset, sizes and strides in the type, in one row. `None` unless it is strided."""
    assert isinstance(memref.type, MemRefType)
    layout = strides_and_offset(memref.type)
    return (layout.offset, *shape_of(memref.type), *layout.strides) if layout else None


def _typed(memref: Value, fields: Sequence[Sequence[Index]]) -> Window:
    """Static values in the type win over computed ones."""
    pairs = zip(_stated(memref) or (), chain(*fields), strict=True)
    row = tuple(field if stated is None else stated for stated, field in pairs)
    rank = len(shape_of(memref.type))
    return Window(row[:1], row[1 : 1 + rank], row[1 + rank :])


def _take_apart(editor: Editor, point: Node, memref: Value) -> tuple[Value, Window]:
    """The base and the fields, from the op that stated them if there is one."""
    assert isinstance(memref.type, MemRefType)
    base_type = MemRefType((), memref.type.element, None, memref.type.memory_space)
    if builder := editor.producer(memref, _REINTERPRET, _CONSTRUCT):
        source = builder.op.operands[0]
        if _stated(source) is not None:
            is_base = source.type == base_type
            base = source if is_base else _take_apart(editor, point, source)[0]
            return base, _typed(memref, window_of(builder.op))
    rank = len(shape_of(memref.type))
    hints = ["offset", *["size"] * rank, *["stride"] * rank]
    results = [("base", base_type), *((hint, INDEX) for hint in hints)]
    base, *fields = editor.insert(point, _EXTRACT, [memref], results)
    return base, _typed(memref, [fields])


def _subview(editor: Editor, node: Node, source: Window) -> Window | None:
    window, result = window_of(node.op), node.op.results[0]
    shape = shape_of(result.type)
    whole, part = (_stated(value) or () for value in (node.op.operands[0], result))
    known = tuple(map(times, whole[1 + len(window.sizes) :], static(window.strides)))
    kept = kept_axes(static(window.sizes), shape, known, part[1 + len(shape) :]) or ()
    steps = zip(window.offsets, source.strides, strict=True)
    return Window(
        (sum_of_products(editor, node, "offset", source.offsets, *steps),),
        tuple(window.sizes[axis] for axis in kept),
        tuple(
            sum_of_products(editor, node, "stride", [source.strides[axis], window.strides[axis]])
            for axis in kept
        ),
    )


def _expand_shape(editor: Editor, node: Node, source: Window) -> Window | None:
    op, shape = node.op, shape_of(node.op.results[0].type)
    sizes: tuple[Index, ...] = tuple(size for size in shape if size is not None)
    if "static_output_shape" in op.attributes:
        written = op.mixed("static_output_shape", op.operands[1:])
        sizes = tuple(b if a is None else a for a, b in zip(shape, written, strict=True))
    elif None in shape:
        return None
    strides = tuple(
        sum_of_products(editor, node, "stride", [stride, *sizes[axis + 1 : group[-1] + 1]])
        for group, stride in zip(op.integer_groups("reassociation"), source.strides, strict=True)
        for axis in group
    )
    return Window(source.offsets, sizes, strides or (1,) * len(shape))


def _collapse_shape(editor: Editor, node: Node, source: Window) -> Window | None:
    shape, groups = shape_of(node.op.operands[0].type), node.op.integer_groups("reassociation")
    sizes = tuple(
        sum_of_products(editor, node, "size", [source.sizes[axis] for axis in group])
        for group in groups
    )
    innermost = [
        max((axis for axis in group if shape[axis] != 1), default=group[0]) for group in groups
    ]
    return Window(source.offsets, sizes, tuple(source.strides[axis] for axis in innermost))


def _transpose(editor: Editor, node: Node, source: Window) -> Window | None:
    order = map_permutation(node.op.attribute("permutation", AffineMap)) or ()
    sizes, strides = (tuple(row[axis] for axis in order) for row in source[1:])
    return Window(source.offsets, sizes, strides)


_VIEWS: dict[str, Callable[[Editor, Node, Window], Window | None]] = {
    "memref.subview": _subview,
    "memref.expand_shape": _expand_shape,
    "memref.collapse_shape": _collapse_shape,
    "memref.transpose": _transpose,
}
