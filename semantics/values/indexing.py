"""How one index space sits in another: windows, reshapes and permutations."""

from collections.abc import Callable, Sequence

from attrs import frozen

from mlir_prove.semantics.terms.comparisons import within
from mlir_prove.semantics.terms.connectives import all_of
from mlir_prove.semantics.terms.node import ONE, TRUE, ZERO, Term
from mlir_prove.semantics.values.shapes import Index, has_elements


@frozen(eq=False)
class Embedding:
    """Takes an inner index `outward` to an outer one.

    `inward` says whether an outer index is reached, and from where. That is the only place it is
    reached from if the embedding is `one_to_one`.
    """

    outward: Callable[[Index], Index]
    inward: Callable[[Index], tuple[Term, Index]]
    one_to_one: Term = TRUE

    def inside(self, outer: "Embedding") -> "Embedding":
        def inward(index: Index) -> tuple[Term, Index]:
            in_outer, middle = outer.inward(index)
            in_self, inner = self.inward(middle)
            return in_outer & in_self, inner

        return Embedding(
            lambda index: outer.outward(self.outward(index)),
            inward,
            self.one_to_one & outer.one_to_one,
        )


IDENTITY = Embedding(lambda index: index, lambda index: (TRUE, index))


@frozen(eq=False)
class Window:
    """The offsets, sizes and strides of a slice, and the axes that its own shape keeps."""

    offsets: tuple[Term, ...]
    sizes: tuple[Term, ...]
    strides: tuple[Term, ...]
    kept: tuple[int, ...]

    @staticmethod
    def dense(offsets: Index, sizes: Index) -> "Window":
        return Window(tuple(offsets), tuple(sizes), (ONE,) * len(sizes), tuple(range(len(sizes))))

    @property
    def shape(self) -> tuple[Term, ...]:
        return tuple(self.sizes[axis] for axis in self.kept)

    def fits(self, axis: int, extent: Term) -> Term:
        """A window with no elements fits anywhere."""
        first, stride = self.offsets[axis], self.strides[axis]
        last = first + (self.sizes[axis] - 1) * stride
        ends = within(first, extent) & within(last, extent)
        return ~has_elements(self.sizes) | (
            (first >= 0) & (last < extent) if stride.lo >= 0 else ends
        )

    @property
    def embedding(self) -> Embedding:
        pairs = zip(self.sizes, self.strides, strict=True)
        distinct = all_of([(size <= 1) | stride.ne(0) for size, stride in pairs])
        return Embedding(self._outward, self._inward, ~has_elements(self.sizes) | distinct)

    def _outward(self, index: Index) -> Index:
        full = dict(zip(self.kept, index, strict=True))
        return [
            offset + full.get(axis, ZERO) * stride
            for axis, (offset, stride) in enumerate(zip(self.offsets, self.strides, strict=True))
        ]

    def _inward(self, index: Index) -> tuple[Term, Index]:
        conditions, inner = [], []
        for i, offset, size, stride in zip(
            index, self.offsets, self.sizes, self.strides, strict=True
        ):
            if size is ONE:
                inner.append(ZERO)
                conditions.append(i.eq(offset))
            else:
                inner.append((i - offset) // stride)
                conditions += [within(inner[-1], size), ((i - offset) % stride).eq(0)]
        return all_of(conditions), [inner[axis] for axis in self.kept]


def linearize(index: Index, shape: Index) -> Term:
    position = ZERO
    for i, extent in zip(index, shape, strict=True):
        position = position * extent + i
    return position


def delinearize(position: Term, shape: Index) -> list[Term]:
    """Divides by one extent at a time: Z3 gets no answer on a product of extents."""
    index = []
    for axis in reversed(range(len(shape))):
        if all(extent is ONE for extent in shape[:axis]):
            index += [ZERO if shape[axis] is ONE else position, *[ZERO] * axis]
            break
        index.append(position % shape[axis])
        position //= shape[axis]
    return index[::-1]


def row_major_strides(shape: Index) -> tuple[Term, ...]:
    strides = [ONE]
    for extent in reversed(shape[1:]):
        strides.append(strides[-1] * extent)
    return tuple(reversed(strides))[: len(shape)]


def collapsed(groups: Sequence[Sequence[int]], shape: Index) -> Embedding:
    """The collapsed space as a view of the expanded one, which has `shape`."""

    def expand(index: Index) -> Index:
        parts = zip(index, groups, strict=True)
        expanded = [j for i, group in parts for j in delinearize(i, [shape[a] for a in group])]
        return expanded or [ZERO] * len(shape)

    def collapse(index: Index) -> tuple[Term, Index]:
        return TRUE, [linearize([index[a] for a in g], [shape[a] for a in g]) for g in groups]

    return Embedding(expand, collapse)


def expanded(groups: Sequence[Sequence[int]], shape: Index) -> Embedding:
    """The expanded space, which has `shape`, as a view of the collapsed one."""
    back = collapsed(groups, shape)
    return Embedding(lambda i: back.inward(i)[1], lambda i: (TRUE, back.outward(i)))


def reshaped(inner: Index, outer: Index) -> Embedding:
    """The same row-major order in two shapes of equal size."""
    return Embedding(
        lambda index: delinearize(linearize(index, inner), outer),
        lambda index: (TRUE, delinearize(linearize(index, outer), inner)),
    )


def permuted(order: Sequence[int]) -> Embedding:
    """Inner axis `k` is outer axis `order[k]`."""
    return Embedding(
        lambda index: [index[order.index(axis)] for axis in range(len(order))],
        lambda index: (TRUE, [index[axis] for axis in order]),
    )
