"""The families for loops, affine, vectors and the lowerings to LLVM."""

from collections.abc import Sequence
from random import Random

from mlir_prove.checker.fuzz.builder import Builder, Kind, Known, Step
from mlir_prove.checker.fuzz.steps import (
    affine,
    buffers,
    calls,
    control,
    counting,
    functions,
    lanes,
    loops,
    masks,
    memrefs,
    nests,
    regions,
    rows,
    scalars,
    vector_memory,
    vectors,
    views,
)
from mlir_prove.ir.types import INDEX, MemRefType, TensorType, Type, VectorType

_INDICES = (affine.value, affine.branch, affine.linearize, affine.delinearize, *nests.INDEXING)
_ARITHMETIC = (*scalars.STEPS[:-1], functions.extended, functions.of_indices, functions.index_cast)
_VECTORS = (*vectors.STEPS, vectors.from_elements, vectors.to_elements, *masks.STEPS)
_BUFFERS = (buffers.atomic, buffers.reshape, buffers.bytes_as_elements, *memrefs.STEPS)

# Each theme is a few palettes. A program draws its steps from one of them.
THEMES: dict[str, Sequence[Sequence[Step]]] = {
    "loops": (
        (*counting.STEPS * 2, *control.STEPS, scalars.binary, scalars.compare, scalars.select),
        (*counting.STEPS, *regions.STEPS, scalars.binary),
        (*loops.STEPS, *rows.STEPS, *rows.ACCESSES, calls.show, calls.helper),
        (nests.parallel_nest, nests.parallel_nest, nests.scratch),
    ),
    "affine": (
        (nests.affine_nest, nests.affine_nest, nests.affine_nest, nests.scratch, nests.access),
        (nests.affine_nest, nests.affine_nest, affine.loop, affine.parallel),
        _INDICES * 2,
    ),
    "vector": (
        _VECTORS,
        (*_VECTORS, *_ARITHMETIC[:6], *vector_memory.STEPS),
        (*masks.TRANSFERS * 3, views.take_slice, views.expand, views.collapse, control.loop),
        (*lanes.STEPS, *rows.ACCESSES),
    ),
    "llvm": (
        (*_ARITHMETIC, functions.of_integers, *control.STEPS, *regions.STEPS[:3]),
        (*views.STEPS, *_BUFFERS),
        (*_VECTORS, *vector_memory.STEPS, *_ARITHMETIC[:6]),
    ),
}


class _Folding(Builder):
    """Gives passes more to fold: some arguments are constants, and vectors form chains."""

    def __init__(self, random: Random, steps: Sequence[Step], kinds: Sequence[Kind]) -> None:
        super().__init__(random, steps, kinds)
        self._constant = self.one_of([0, 0.3, 0.7])

    def argument(
        self,
        type_: Type,
        sizes: Sequence[int] = (),
        number: int | None = None,
        bound: int | None = None,
    ) -> Known:
        if isinstance(type_, TensorType | MemRefType) or not self.chance(self._constant):
            return super().argument(type_, sizes, number, bound)
        if isinstance(type_, VectorType):
            return masks.made(self, type_)
        number = self.random.randrange(bound) if bound else number
        if type_ == INDEX and number is not None:
            return self.index_constant(number)
        return self.constant(self.literal(type_) if number is None else number, type_)

    def vector(self, sizes: Sequence[int], element: Type) -> Known:
        type_ = VectorType(tuple(sizes), element)
        return self.recent(lambda value: value.type == type_, 0.7) or self.argument(type_, sizes)


def themed(theme: str, random: Random) -> Builder:
    """A function's body, with a few steps taken."""
    while True:
        palette = random.choice(THEMES[theme])
        steps = random.sample(palette, min(random.randint(2, 4), len(palette)))
        has_tensors = theme == "vector" and random.random() < 0.5
        builder = _Folding(random, steps, [TensorType if has_tensors else MemRefType])
        builder.take_steps(random.randint(2, 4 if theme in ("loops", "affine") else 6))
        if builder.lines:
            return builder
