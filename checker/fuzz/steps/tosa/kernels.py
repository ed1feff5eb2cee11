"""The TOSA ops that combine many elements into one."""

from collections.abc import Sequence

from mlir_prove.checker.fuzz.builder import Builder, DoesNotFit, Known
from mlir_prove.checker.fuzz.makers import makes
from mlir_prove.checker.fuzz.steps.tosa.operands import (
    BF16,
    F16,
    FLOATS,
    I8,
    I16,
    I48,
    NUMBERS,
    applied,
    array,
    fresh,
    nan_mode,
    operand,
    shape,
    sized,
    zero_point,
)
from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.types import F32, I1, I32, Type

_NARROW = (I8, I8, I8, I16, *FLOATS)
_REDUCTIONS: dict[str, Sequence[Type]] = {
    "argmax": _NARROW,
    "reduce_all": (I1,),
    "reduce_any": (I1,),
    "reduce_max": NUMBERS,
    "reduce_min": NUMBERS,
    "reduce_product": FLOATS,
    "reduce_sum": (I32, I32, *FLOATS),
}
_CONVOLUTIONS = "conv2d conv3d depthwise_conv2d transpose_conv2d"


@makes("tosa.", " ".join(_REDUCTIONS))
def reduce(b: Builder) -> None:
    name = b.op("tosa.", " ".join(_REDUCTIONS))
    x = operand(b, _REDUCTIONS[name], (1, 2, 3))
    axis, kept = b.between(0, x.rank - 1), [] if name == "argmax" else [1]
    sizes = [*x.sizes[:axis], *kept, *x.sizes[axis + 1 :]]
    known = [*x.shape[:axis], *kept, *x.shape[axis + 1 :]]
    more = {"nan_mode": nan_mode(b)} if name.endswith(("max", "min")) else {}
    element = I32 if name == "argmax" else x.element
    applied(b, name, [x], element, sizes, known, 1, axis=f"{axis} : i32", **more)


def _accumulator(b: Builder, element: Type) -> Type:
    wider: dict[Type, Type] = {I8: I32, I16: I48, F16: b.one_of([F16, F32]), BF16: F32}
    return wider.get(element, element)


@makes("tosa.", "matmul")
def matmul(b: Builder) -> None:
    x = operand(b, _NARROW, [3])
    y = sized(b, x.element, [x.sizes[0], x.sizes[2], b.between(1, 3)])
    operands = [x, y, zero_point(b, x.element), zero_point(b, x.element)]
    sizes, known = [*x.sizes[:2], y.sizes[2]], [*x.shape[:2], y.shape[2]]
    applied(b, "matmul", operands, _accumulator(b, x.element), sizes, known)


def _window(b: Builder, extents: Sequence[int], is_pool: bool) -> dict[str, list[int]]:
    """Attributes under which a kernel fits in whole strides, and the `places` that it has."""
    found: dict[str, list[int]] = {k: [] for k in ("kernel", "pad", "stride", "dilation", "places")}
    for extent in extents:
        size, spread = b.one_of([1, 2, 2, 3]), 1 if is_pool else b.one_of([1, 1, 2])
        pad = [b.one_of([0, b.between(0, size - is_pool)]) for _ in range(2)]
        room = extent + sum(pad) - 1 - (size - 1) * spread
        if room < 0:
            size, room, pad = 1, extent - 1, [0, 0]
        step = b.one_of([n for n in (1, 2, 3) if room % n == 0])
        for key, more in zip(
            found, ([size], pad, [step], [spread], [room // step + 1]), strict=True
        ):
            found[key] += more
    return found


def _image(
    b: Builder, name: str, operands: list[Known], element: Type, *sizes: int, **more: object
) -> None:
    """The sizes are those after the batch. Those of the image are dynamic if the input's are."""
    x = operands[0]
    known = [*x.shape[:-1], x.shape[-1] if "pool" in name or name == "resize" else 1]
    applied(b, name, operands, element, [x.sizes[0], *sizes], known, 1, **more)


@makes("tosa.", "avg_pool2d max_pool2d")
def pool(b: Builder) -> None:
    name, x = b.op("tosa.", "avg_pool2d max_pool2d"), operand(b, _NARROW, [4])
    window, operands = _window(b, x.sizes[1:3], is_pool=True), [x]
    more = {key: array(window[key]) for key in ("kernel", "stride", "pad")}
    if name == "max_pool2d":
        more["nan_mode"] = nan_mode(b)
    else:
        operands += [zero_point(b, x.element), zero_point(b, x.element)]
        more["acc_type"] = print_type(I32 if x.element == I16 else _accumulator(b, x.element))
    _image(b, name, operands, x.element, *window["places"], x.sizes[3], **more)


@makes("tosa.", _CONVOLUTIONS)
def convolution(b: Builder) -> None:
    name = b.op("tosa.", _CONVOLUTIONS)
    x, filters = operand(b, _NARROW, [5 if name == "conv3d" else 4]), b.between(1, 3)
    window, channels = _window(b, x.sizes[1:-1], is_pool=False), x.sizes[-1]
    kernel, places, layout = (
        window["kernel"],
        window["places"],
        [filters, *window["kernel"], channels],
    )
    more = {key: array(window[key]) for key in ("pad", "stride", "dilation")}
    if name == "depthwise_conv2d":
        layout, filters = [*kernel, channels, filters], channels * filters
    if name == "transpose_conv2d":
        steps = [b.one_of([1, 1, 2, 3]) for _ in kernel]
        ends = [[b.one_of([0, b.between(1 - size, 1)]) for _ in range(2)] for size in kernel]
        axes = zip(x.sizes[1:3], steps, kernel, ends, strict=True)
        places = [(n - 1) * step + size + sum(pads) for n, step, size, pads in axes]
        more = {"out_pad": array([*ends[0], *ends[1]]), "stride": array(steps)}
    if min(places) < 1:
        raise DoesNotFit
    wide = _accumulator(b, x.element)
    element, weights = (x.element, x.element) if x.element in FLOATS else (wide, I8)
    biases = [b.one_of([filters, filters, 1])]
    operands = [x, fresh(b, weights, layout, True), fresh(b, element, biases, True)]
    operands += [zero_point(b, x.element), zero_point(b, weights)]
    _image(b, name, operands, element, *places, filters, acc_type=print_type(wide), **more)


@makes("tosa.", "resize")
def resize(b: Builder) -> None:
    x, mode = operand(b, _NARROW, [4]), b.one_of(["NEAREST_NEIGHBOR", "BILINEAR"])
    scale, offsets, borders, places = (list[int]() for _ in range(4))
    for extent in x.sizes[1:3]:
        up, down = b.one_of([(1, 1), (2, 2), (2, 1), (4, 2), (3, 1), (3, 2), (1, 2)])
        offsets.append(b.one_of([0, 0, -1, up - 1]))
        spans = {border: (extent - 1) * up - offsets[-1] + border for border in range(-1, up)}
        borders.append(b.one_of([k for k, span in spans.items() if span >= 0 and span % down == 0]))
        scale += [up, down]
        places.append(spans[borders[-1]] // down + 1)
    is_widened = mode == "BILINEAR" and x.element not in FLOATS
    element = _accumulator(b, x.element) if is_widened else x.element
    operands = [x, shape(b, scale), shape(b, offsets), shape(b, borders)]
    _image(b, "resize", operands, element, *places, x.sizes[3], mode=mode)


@makes("tosa.", "fft2d rfft2d")
def fft(b: Builder) -> None:
    sizes = [b.between(1, 2), b.one_of([1, 2, 4]), b.one_of([1, 2, 4, 8])]
    x = sized(b, F32, sizes)
    if b.op("tosa.", "fft2d rfft2d") == "rfft2d":
        applied(b, "rfft2d", [x], F32, [*sizes[:2], sizes[2] // 2 + 1], x.shape, results=2)
    else:
        applied(b, "fft2d", [x, b.like(x)], F32, sizes, x.shape, results=2, inverse=b.chance(0.5))


STEPS = (reduce, reduce, matmul, pool, convolution, convolution, resize, fft)
