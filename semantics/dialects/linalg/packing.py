"""`linalg.pack` and `linalg.unpack`."""

from mlir_prove.ir.operation import Operation, Value
from mlir_prove.semantics.dialects.linalg.operands import delivered, element_at
from mlir_prove.semantics.interpreter.registry import meaning
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.terms.comparisons import all_within
from mlir_prove.semantics.terms.connectives import all_of
from mlir_prove.semantics.terms.logic import all_equal
from mlir_prove.semantics.terms.node import Term
from mlir_prove.semantics.values import AnyValue, Index, Scalar, Tensor, choose
from mlir_prove.semantics.values.memrefs import MemRef


class _Tiling:
    """How the axes of a plain shape lie in a packed one: outer axes, permuted, then the tiles."""

    def __init__(
        self, run: Run, op: Operation, dynamic: tuple[Value, ...], plain: Index, packed: Index
    ) -> None:
        sizes = [run.index(size) for size in op.mixed("static_inner_tiles", dynamic)]
        self.tiles = dict(zip(op.integers("inner_dims_pos"), sizes, strict=True))
        order = op.integers("outer_dims_perm") if "outer_dims_perm" in op.attributes else ()
        self._order = order or range(len(plain))
        outer = dict(zip(self._order, packed, strict=False))
        self.covered = [outer[a] * self.tiles.get(a, 1) for a in range(len(plain))]
        run.soft_fault_unless(all_of([size > 0 for size in sizes]), "a tile size is not positive")
        run.soft_fault_unless(
            all_equal(sizes, packed[len(plain) :]), "the packed tiles have other sizes"
        )
        for axis, (covered, extent) in enumerate(zip(self.covered, plain, strict=True)):
            fits = covered >= extent if axis in self.tiles else covered.eq(extent)
            run.soft_fault_unless(fits, "the packed shape does not fit the plain one")

    def to_plain(self, index: Index) -> list[Term]:
        outer = dict(zip(self._order, index, strict=False))
        for (axis, size), i in zip(self.tiles.items(), index[len(outer) :], strict=True):
            outer[axis] = outer[axis] * size + i
        return [outer[axis] for axis in range(len(outer))]

    def to_packed(self, index: Index) -> list[Term]:
        outer = [index[axis] // self.tiles.get(axis, 1) for axis in self._order]
        return outer + [index[axis] % size for axis, size in self.tiles.items()]


@meaning("linalg.pack", reads="inner_dims_pos outer_dims_perm static_inner_tiles")
def pack(
    run: Run, op: Operation, source: Tensor | MemRef, into: Tensor | MemRef, *_: AnyValue
) -> list[Tensor]:
    """Cuts axes into tiles. The padding value fills partial tiles; without one they are a fault."""
    padding, dynamic = op.operand_groups()[2:]
    with run.faults_are_undefined(isinstance(into, MemRef)):
        tiling = _Tiling(run, op, dynamic, source.shape, into.shape)
        if not padding:
            run.soft_fault_unless(
                all_equal(tiling.covered, source.shape), "a partial tile has no padding"
            )
    for axis, size in tiling.tiles.items():
        # Release 22 forbids whole tiles of padding. Static ones are left to older releases.
        spare = tiling.covered[axis] - source.shape[axis]
        if not spare.is_constant:
            run.standing_assumption(spare < size, "a whole tile is padding")

    def element(index: Index) -> Scalar:
        plain = tiling.to_plain(index)
        if not padding:
            return element_at(run, source, plain)
        inside = all_within(
            [plain[a] for a in tiling.tiles], [source.shape[a] for a in tiling.tiles]
        )
        with run.under(inside):
            return choose(inside, element_at(run, source, plain), run[padding[0]])

    return delivered(run, run.tabulate(into.shape, element), into)


@meaning("linalg.unpack", reads="inner_dims_pos outer_dims_perm static_inner_tiles")
def unpack(
    run: Run, op: Operation, source: Tensor | MemRef, into: Tensor | MemRef, *_: AnyValue
) -> list[Tensor]:
    """Undoes `pack`, and drops what lies beyond the destination's shape."""
    with run.faults_are_undefined(isinstance(into, MemRef)):
        tiling = _Tiling(run, op, op.operands[2:], into.shape, source.shape)
    result = run.tabulate(into.shape, lambda i: element_at(run, source, tiling.to_packed(i)))
    return delivered(run, result, into)
