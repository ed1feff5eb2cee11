"""A memref of vectors as one of scalars, whose last axes are the lanes.

That leaves out the padding between rows, so an op that could show it has no rule here.
"""

import math

from attrs import evolve

from mlir_prove.ir.affine import AffineMap, Constant, Dim
from mlir_prove.ir.attributes import (
    ArrayAttr,
    Attribute,
    DenseArray,
    DenseElements,
    IntegerAttr,
    StridedLayout,
    TypeAttr,
    UnitAttr,
)
from mlir_prove.ir.dma import STARTS, parts_of
from mlir_prove.ir.misread import sure_strides
from mlir_prove.ir.operation import SEGMENTS, Operation, Value
from mlir_prove.ir.plain_memrefs.retyping import ACCESSES, ALLOCATIONS, Retyping
from mlir_prove.ir.schema import group_of
from mlir_prove.ir.shapes import (
    element_of,
    lane_bytes,
    row_bytes,
    row_major_strides,
    times,
)
from mlir_prove.ir.syntax.draft import boolean, integer_list
from mlir_prove.ir.types import I32, I64, IntegerType, LanesType, MemRefType, VectorType

_UNCHANGED = (
    *("memref.cast", "memref.copy", "memref.get_global", "memref.memory_space_cast"),
    *("builtin.unrealized_conversion_cast", "ub.poison", "vector.type_cast"),
)
# No machine asks a vector for more.
_WIDEST_ALIGNMENT = 64
_OUTPUT_SHAPE = "static_output_shape"


class Lanes(Retyping):
    def plain(self, type: MemRefType) -> MemRefType | None:
        vector, layout = type.element, sure_strides(type)
        if not isinstance(vector, VectorType) or vector.scalable_axes or layout is None:
            return None
        count = math.prod(vector.shape)
        strides = [times(stride, count) for stride in layout.strides]
        scaled = StridedLayout(
            (*strides, *row_major_strides(vector.shape)), times(layout.offset, count)
        )
        shape = (*(type.shape or ()), *vector.shape)
        return LanesType(
            shape, vector.element, type.layout and scaled, type.memory_space, vector=vector
        )

    def rewritten(self, op: Operation, old: MemRefType) -> Operation | None:
        vector, name = old.element, op.name
        assert isinstance(vector, VectorType)
        if name in STARTS:
            return self._dma(op, vector)
        memrefs = [v.type for v in (*op.operands, *op.results) if isinstance(v.type, MemRefType)]
        is_alike = all(isinstance(type, LanesType) and type.vector == vector for type in memrefs)
        if not is_alike and name != "vector.type_cast":
            return None
        if name in _UNCHANGED:
            return op
        if name in ACCESSES:
            return self._access(op, vector)
        if name in ("vector.transfer_read", "vector.transfer_write"):
            return self._transfer(op, vector)
        if name in ("vector.load", "vector.store"):
            moved = (*op.results, *op.operands)[0].type
            if moved != vector or "alignment" in op.attributes:
                return None
            return evolve(op, operands=(*op.operands, *self._first_lane(vector)))
        if name in (*ALLOCATIONS, "memref.global"):
            return _aligned(op, vector) if _is_plain_buffer(op) else None
        if name == "memref.dim":
            return None if self.axis_of(op, old) is None else op
        changes = _view_attributes(op, vector)
        return None if changes is None else evolve(op, attributes={**op.attributes, **changes})

    def _first_lane(self, vector: VectorType) -> list[Value]:
        return [self.index(0)] * len(vector.shape)

    def _access(self, op: Operation, vector: VectorType) -> Operation | None:
        """A transfer that is in bounds is undefined just where a load or a store is."""
        if op.attributes.keys() - {"map", "nontemporal"}:
            return None
        base, indices = group_of(op, "memref"), self.subscripts(op)
        start = [*indices, *self._first_lane(vector)]
        if op.results:
            name, groups = "read", [base, start, [self.emit("ub.poison", (), vector.element)], ()]
        else:
            name, groups = "write", [op.operands[:1], base, start, ()]
        attributes = {
            SEGMENTS: DenseArray(I32, tuple(map(len, groups))),
            **_along_lanes(AffineMap(len(indices), 0, ()), (), vector),
        }
        operands = tuple([value for group in groups for value in group])
        return Operation(
            f"vector.transfer_{name}", operands, op.results, attributes, position=op.position
        )

    def _transfer(self, op: Operation, vector: VectorType) -> Operation | None:
        map, flags = op.attribute("permutation_map", AffineMap), op.array("in_bounds", IntegerAttr)
        moved = (*op.results, *op.operands)[0].type
        assert isinstance(moved, VectorType)
        inner = VectorType(moved.shape[len(map.results) :], moved.element, moved.scalable_axes)
        if inner != vector or group_of(op, "mask"):
            return None
        groups = op.operand_groups()
        groups[1 if op.results else 2] += tuple(self._first_lane(vector))
        if op.results:
            is_unused = all(flag.value for flag in flags)
            padding = self._scalar(groups[2][0], vector, is_unused)
            if padding is None:
                return None
            groups[2] = (padding,)
        attributes = {
            **op.attributes,
            SEGMENTS: DenseArray(I32, tuple([len(group) for group in groups])),
            **_along_lanes(map, flags, vector),
        }
        operands = tuple([value for group in groups for value in group])
        return evolve(op, operands=operands, attributes=attributes)

    def _dma(self, op: Operation, vector: VectorType) -> Operation | None:
        """It starts at the first lane of each end. Its sizes still count whole vectors."""
        ends, tag, _, _ = parts_of(self.original)
        if isinstance(element_of(tag.memref.type), VectorType):
            return None
        if op.name == "affine.dma_start":
            zeros, names = (Constant(0),) * len(vector.shape), ("src_map", "dst_map")
            maps = {name: op.attribute(name, AffineMap) for name in names}
            longer = {name: evolve(m, results=(*m.results, *zeros)) for name, m in maps.items()}
            return evolve(op, attributes={**op.attributes, **longer})
        first, both = 1 + len(ends[0].indices), 2 + len(ends[0].indices) + len(ends[1].indices)
        old, lane = op.operands, self._first_lane(vector)
        return evolve(op, operands=(*old[:first], *lane, *old[first:both], *lane, *old[both:]))

    def _scalar(self, padding: Value, vector: VectorType, is_unused: bool) -> Value | None:
        """What each lane of `padding` holds, if they are plainly all the same."""
        maker = self.makers.get(padding)
        if maker and maker.name == "vector.broadcast" and maker.operands[0].type == vector.element:
            return maker.operands[0]
        value = maker.attributes["value"] if maker and maker.name == "arith.constant" else None
        is_splat = isinstance(value, DenseElements) and len(value.data) == lane_bytes(vector)
        if not (is_splat or is_unused):
            return None
        first = DenseArray(I64, (0,) * len(vector.shape))
        return self.emit("vector.extract", [padding], vector.element, static_position=first)


def _is_plain_buffer(op: Operation) -> bool:
    """Whether it has no symbols or contents, and its vectors are as aligned as they need be."""
    if op.name == "memref.global":
        type = op.attribute("type", TypeAttr).type
        is_bare = op.attributes.get("initial_value") in (None, UnitAttr())
    else:
        type, is_bare = op.results[0].type, not group_of(op, "symbol_operands")
    assert isinstance(type, LanesType)
    needed = min(row_bytes(type.vector), _WIDEST_ALIGNMENT)
    return is_bare and ("alignment" not in op.attributes or op.integer("alignment") >= needed)


def _aligned(op: Operation, vector: VectorType) -> Operation:
    """Vectors are aligned to their rows, which a cast to scalars lets other code rely on."""
    is_packed = isinstance(vector.element, IntegerType) and vector.element.width % 8
    implied = {} if is_packed else {"alignment": IntegerAttr(row_bytes(vector), I64)}
    return evolve(op, attributes={**implied, **op.attributes})


def _along_lanes(
    map: AffineMap, in_bounds: tuple[Attribute, ...], vector: VectorType
) -> dict[str, Attribute]:
    return {
        "permutation_map": _with_lanes(map, vector),
        "in_bounds": ArrayAttr((*in_bounds, *[boolean(True)] * len(vector.shape))),
    }


def _with_lanes(map: AffineMap, vector: VectorType) -> AffineMap:
    dims = map.dims + len(vector.shape)
    return AffineMap(dims, 0, (*map.results, *[Dim(axis) for axis in range(map.dims, dims)]))


def _view_attributes(op: Operation, vector: VectorType) -> dict[str, Attribute] | None:
    """Those of a view that takes each vector whole."""
    rank = len(vector.shape)

    def longer(name: str, more: tuple[int, ...]) -> dict[str, Attribute]:
        return {name: DenseArray(I64, (*op.integers(name), *more))}

    if op.name == "memref.subview":
        window = longer("static_offsets", (0,) * rank) | longer("static_strides", (1,) * rank)
        return window | longer("static_sizes", vector.shape)
    if op.name == "memref.transpose":
        return {"permutation": _with_lanes(op.attribute("permutation", AffineMap), vector)}
    if op.name not in ("memref.collapse_shape", "memref.expand_shape"):
        return None
    groups = [list(group) for group in op.integer_groups("reassociation")]
    if not groups:
        return None
    first = sum(map(len, groups))
    groups += [[axis] for axis in range(first, first + rank)]
    sizes = longer(_OUTPUT_SHAPE, vector.shape) if _OUTPUT_SHAPE in op.attributes else {}
    return {"reassociation": ArrayAttr(tuple(map(integer_list, groups))), **sizes}
