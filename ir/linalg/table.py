"""The named linalg ops of releases 17 to 22: their loops, what those index, and their payloads."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from mlir_prove.ir.linalg import payloads


class Definition(NamedTuple):
    """Each letter of `loops` is a loop, outermost first; `layouts` spell each operand's indices.

    A loop that the output leaves out is a reduction. A capital runs over a window: in the first
    input, `h` then stands for `h * stride + H * dilation`. Without `layouts`, the op works on any
    rank. `inputs` is `None` where an attribute decides it.
    """

    payload: payloads.Recipe
    inputs: int | None
    loops: str = ""
    layouts: tuple[str, ...] = ()


_PRODUCTS = {
    "dot": "k: k k ",
    "matvec": "mk: mk k m",
    "vecmat": "nk: k kn n",
    "matmul": "mnk: mk kn mn",
    "matmul_transpose_a": "mnk: km kn mn",
    "matmul_transpose_b": "mnk: mk nk mn",
    "mmt4d": "mnkxyz: mkxz nkyz mnxy",
    "batch_matvec": "bmk: bmk bk bm",
    "batch_vecmat": "bnk: bk bkn bn",
    "batch_matmul": "bmnk: bmk bkn bmn",
    "batch_matmul_transpose_a": "bmnk: bkm bkn bmn",
    "batch_matmul_transpose_b": "bmnk: bmk bnk bmn",
    "batch_mmt4d": "bmnkxyz: bmkxz bnkyz bmnxy",
    "batch_reduce_matmul": "bmnk: bmk bkn mn",
    "quantized_matmul": "mnk: mk kn   mn",
    "quantized_batch_matmul": "bmnk: bmk bkn   bmn",
    "conv_1d": "wW: w W w",
    "conv_2d": "hwHW: hw HW hw",
    "conv_3d": "dhwDHW: dhw DHW dhw",
}

_CONVOLUTIONS = """
    1d_nwc_wcf 1d_ncw_fcw 2d_nhwc_hwcf 2d_nhwc_hwcf_q 2d_nhwc_fhwc 2d_nhwc_fhwc_q 2d_nchw_fchw
    2d_nchw_fchw_q 2d_ngchw_fgchw 2d_ngchw_gfchw 2d_ngchw_gfchw_q 2d_nhwgc_gfhwc 2d_nhwgc_gfhwc_q
    3d_ndhwc_dhwcf 3d_ndhwc_dhwcf_q 3d_ncdhw_fcdhw
"""

_DEPTHWISE_CONVOLUTIONS = """
    1d_nwc_wc 1d_ncw_cw 1d_nwc_wcm 2d_nhwc_hwc 2d_nhwc_hwc_q 2d_nchw_chw 2d_nhwc_hwcm
    2d_nhwc_hwcm_q 3d_ndhwc_dhwc 3d_ncdhw_cdhw 3d_ndhwc_dhwcm
"""

_POOLINGS = {
    "nwc": "sum max min max_unsigned min_unsigned",
    "nhwc": "sum max min max_unsigned min_unsigned",
    "ndhwc": "sum max min",
    "ncw": "sum max",
    "nchw": "sum max",
}

_FUNCTION_OF_WORD = {"sum": "add", "max": "max_signed", "min": "min_signed"}
_WINDOW_LETTERS = str.maketrans("dhw", "DHW")


def _product(loops: str, *layouts: str) -> Definition:
    return Definition(payloads.multiply_add, len(layouts) - 1, loops, layouts)


def _spatial(layout: str) -> str:
    return "".join(letter for letter in layout if letter in "dhw")


def _convolution(name: str, depthwise: bool) -> Definition:
    _, image, kernel, *quantized = name.split("_")
    kernel = kernel.translate(_WINDOW_LETTERS)
    if depthwise:
        spatial, multiplier = _spatial(image), "m" * ("m" in kernel)
        output = image + multiplier
        if len(spatial) == 3:
            loops = f"n{spatial}{multiplier}{spatial.upper()}c"
        else:
            loops = f"n{spatial}c{multiplier}{spatial.upper()}"
    else:
        output = image.replace("c", "f")
        loops = output + "".join(letter for letter in kernel if letter not in output)
    zero_points = ("", "") if quantized else ()
    return _product(loops, image, kernel, *zero_points, output)


def _definitions() -> Iterator[tuple[str, Definition]]:
    yield "fill", Definition(payloads.copy, 1)
    yield "copy", Definition(payloads.copy, 1)
    yield "fill_rng_2d", Definition(payloads.random_fill, 3, "mn", ("", "", "", "mn"))
    yield "elementwise", Definition(payloads.elementwise_by_kind, None)
    yield "elemwise_unary", Definition(payloads.converted_elementwise("exp"), 1)
    yield "elemwise_binary", Definition(payloads.converted_elementwise("add"), 2)
    binary = ("add", "sub", "mul", "div", "div_unsigned", "max", "min", "powf")
    for name in (*payloads.UNARY, *binary, "select"):
        function = _FUNCTION_OF_WORD.get(name, name)
        yield name, Definition(payloads.elementwise(function), payloads.ARITY[function])

    yield "contract", Definition(payloads.multiply_add, 2)
    unsigned = partial(payloads.multiply_add, unsigned=True)
    yield "matmul_unsigned", Definition(unsigned, 2, "mnk", ("mk", "kn", "mn"))
    for name, text in _PRODUCTS.items():
        loops, layouts = text.split(": ")
        yield name, _product(loops, *layouts.split(" "))

    for name in _CONVOLUTIONS.split():
        yield f"conv_{name}", _convolution(name, depthwise=False)
    for name in _DEPTHWISE_CONVOLUTIONS.split():
        yield f"depthwise_conv_{name}", _convolution(name, depthwise=True)
    for image, words in _POOLINGS.items():
        window = _spatial(image).upper()
        for word in words.split():
            payload = payloads.pool(_FUNCTION_OF_WORD.get(word, word))
            definition = Definition(payload, 2, image + window, (image, window, image))
            yield f"pooling_{image}_{word}", definition


DEFINITIONS = {f"linalg.{name}": definition for name, definition in _definitions()}
