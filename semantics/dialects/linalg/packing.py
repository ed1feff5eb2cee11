"""`linalg.pack` and `linalg.unpack`."""

from collections.abc import Sequence

from mlir_prove.semantics.dialects.linalg.operands import delivered, element_at
from mlir_prove.semantics.interpreter.registry import meaning
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.primitives.shaping import Mixed
from mlir_prove.semantics.terms.comparisons import all_within
from mlir_prove.semantics.terms.connectives import all_of, any_of
from mlir_prove.semantics.terms.logic import all_equal
from mlir_prove.semantics.terms.node import Term
from mlir_prove.semantics.values import Index, Scalar, Tensor, choose
from mlir_prove.semantics.values.memrefs import MemRef

_PADDED = "a whole tile is padding"


class _Tiling:
    """How the axes of a plain shape lie in a packed one: outer axes, permuted, then the tiles."""

    def __init__(
        self,
        run: Run,
        axes: Sequence[int],
        tiles: Mixed,
        order: Sequence[int],
        plain: Index,
        packed: Index,
    ) -> None:
        sizes = [run.index(size) for size in tiles]
        self.tiles = dict(zip(axes, sizes, strict=True))
        self._order = order or range(len(plain))
        outer = dict(zip(self._order, packed, strict=False))
        self.covered = [outer[a] * self.tiles.get(a, 1) for a in range(len(plain))]
        run.soft_fault_unless(all_of([size > 0 for size in sizes]), "a tile size is not positive")
        run.shapeless_unless(
            all_equal(sizes, packed[len(plain) :]), "the packed tiles have other sizes"
        )
        for axis, (covered, extent) in enumerate(zip(self.covered, plain, strict=True)):
            fits = covered >= extent if axis in self.tiles else covered.eq(extent)
            run.shapeless_unless(fits, "the packed shape does not fit the plain one")

    def to_plain(self, index: Index) -> list[Term]:
        outer = dict(zip(self._order, index, strict=False))
        for (axis, size), i in zip(self.tiles.items(), index[len(outer) :], strict=True):
            outer[axis] = outer[axis] * size + i
        return [outer[axis] for axis in range(len(outer))]

    def to_packed(self, index: Index) -> list[Term]:
        outer = [index[axis] // self.tiles.get(axis, 1) for axis in self._order]
        return outer + [index[axis] % size for axis, size in self.tiles.items()]


@meaning("linalg.pack")
def pack(
    run: Run,
    source: Tensor | MemRef,
    dest: Tensor | MemRef,
    padding_value: Scalar | None,
    inner_dims_pos: Sequence[int],
    inner_tiles: Mixed,
    outer_dims_perm: Sequence[int],
) -> list[Tensor]:
    """Cuts axes into tiles. The padding value fills partial tiles; without one they are a fault."""
    with run.faults_are_undefined(isinstance(dest, MemRef)):
        tiling = _Tiling(
            run, inner_dims_pos, inner_tiles, outer_dims_perm, source.shape, dest.shape
        )
        if padding_value is None:
            run.shapeless_unless(
                all_equal(tiling.covered, source.shape), "a partial tile has no padding"
            )
        # The extents of a tensor that is poison as a whole mean nothing.
        has_no_shape = any_of([x.broken for x in (source, dest) if isinstance(x, Tensor)])
        for axis, size in tiling.tiles.items():
            _forbid_whole_tiles(run, tiling.covered[axis] - source.shape[axis], size, has_no_shape)

    def element(index: Index) -> Scalar:
        plain = tiling.to_plain(index)
        if padding_value is None:
            return element_at(run, source, plain)
        inside = all_within(
            [plain[a] for a in tiling.tiles], [source.shape[a] for a in tiling.tiles]
        )
        with run.under(inside):
            return choose(inside, element_at(run, source, plain), padding_value)

    return delivered(run, run.tabulate(dest.shape, element), dest)


@meaning("linalg.unpack")
def unpack(
    run: Run,
    source: Tensor | MemRef,
    dest: Tensor | MemRef,
    inner_dims_pos: Sequence[int],
    inner_tiles: Mixed,
    outer_dims_perm: Sequence[int],
) -> list[Tensor]:
    """Undoes `pack`, and drops what lies beyond the destination's shape."""
    with run.faults_are_undefined(isinstance(dest, MemRef)):
        tiling = _Tiling(
            run, inner_dims_pos, inner_tiles, outer_dims_perm, dest.shape, source.shape
        )
    result = run.tabulate(dest.shape, lambda i: element_at(run, source, tiling.to_packed(i)))
    return delivered(run, result, dest)


def _forbid_whole_tiles(run: Run, spare: Term, size: Term, has_no_shape: Term) -> None:
    """Release 22 forbids them as padding. Static ones are left to older releases."""
    holds = has_no_shape | (spare < size)
    if spare.is_constant:
        run.no_worse_than_source(_PADDED, holds, _PADDED)
    elif run.side == "source":
        run.standing_assumption(holds, _PADDED)
    elif not run.is_replaying:
        # MLIR hoists the op all the same.
        run.shapeless_unless(holds, _PADDED)
