"""Sliding a kernel over the axes between a tensor's batch and its channels."""

from collections.abc import Sequence

from attrs import frozen

from mlir_prove.semantics.dialects.tosa.layout import padded
from mlir_prove.semantics.dialects.tosa.operators import expect
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.terms.node import ZERO, Term, integer
from mlir_prove.semantics.values import Index, Scalar, Tensor


@frozen(eq=False)
class Sliding:
    """`image` is the input with its padding, and `extents` count the places of the kernel."""

    image: Tensor
    extents: list[Term]
    stride: Sequence[int]
    dilation: Sequence[int]

    def under(self, batch: Term, place: Index, tap: Index, channel: Term) -> Scalar:
        axes = zip(place, self.stride, tap, self.dilation, strict=True)
        return self.image[[batch, *[o * stride + k * step for o, stride, k, step in axes], channel]]


def sliding(
    run: Run,
    input: Tensor,
    padding: Scalar,
    kernel: Index,
    pad: Sequence[int],
    stride: Sequence[int],
    dilation: Sequence[int],
) -> Sliding:
    """The last place must end just where the padded input does."""
    expect(run, min(*stride, *dilation) >= 1, "a stride or dilation is not positive")
    image = padded(run, input, [ZERO, ZERO, *map(integer, pad), ZERO, ZERO], padding)
    extents = []
    for n, size, step, spread in zip(image.shape[1:-1], kernel, stride, dilation, strict=True):
        room = n - 1 - (size - 1) * spread
        expect(run, (room >= 0) & (room % step).eq(0), "the kernel does not fit in whole strides")
        extents.append(room // step + 1)
    return Sliding(image, extents, stride, dilation)
