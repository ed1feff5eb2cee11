"""Each named linalg op, with mixed element types, strides and dilations."""

from collections.abc import Sequence

from mlir_prove.checker.fuzz.builder import Builder, DoesNotFit, Known, listed
from mlir_prove.checker.fuzz.makers import makes
from mlir_prove.checker.fuzz.steps.affine import affine_map
from mlir_prove.checker.fuzz.steps.linalg import operands_of
from mlir_prove.ir.linalg.payloads import ARITY, UNARY
from mlir_prove.ir.linalg.table import DEFINITIONS
from mlir_prove.ir.types import F32, F64, I1, I32, I64, FloatType, IntegerType, TensorType, Type

REMOVED = [
    name
    for name in DEFINITIONS
    if any(word in name for word in ("transpose_", "elemwise_", "matmul_unsigned"))
]
_WITH_LAYOUTS = " ".join(
    name.removeprefix("linalg.")
    for name, definition in DEFINITIONS.items()
    if definition.layouts and name not in (*REMOVED, "linalg.fill_rng_2d")
)
_ELEMENTWISE = " ".join([*UNARY, "elementwise add sub mul div div_unsigned max min powf select"])
_I8, _F16 = IntegerType(8), FloatType("f16")

# Extents, or `None` for a scalar, and an element type.
Operand = tuple[Sequence[int] | None, Type]


def _structured(
    b: Builder, name: str, inputs: Sequence[Operand], output: Operand, attributes: str = ""
) -> None:
    kind = b.one_of(b.kinds)
    *sources, target = operands = [
        b.argument(element) if sizes is None else b.fresh(kind, element, sizes)
        for sizes, element in (*inputs, output)
    ]
    if len(set(operands)) < len(operands):
        raise DoesNotFit
    b.update(f"linalg.{name} {attributes} {operands_of(sources, target)}", target, " -> $")


@makes("linalg.", _WITH_LAYOUTS)
def product_or_window(b: Builder) -> None:
    name = b.op("linalg.", _WITH_LAYOUTS)
    definition = DEFINITIONS[f"linalg.{name}"]
    extents = [1, 2, 2, 3][: 3 + (len(definition.loops) < 6)]
    sizes = {loop: b.one_of(extents) for loop in definition.loops}
    if b.chance(0.1):
        # MLIR's verifier refuses some windows that move along a statically empty axis.
        sizes[b.one_of([loop for loop in sizes if loop.upper() not in sizes])] = 0
    windows, has_steps = list(filter(str.isupper, definition.loops)), name.count("_") > 1
    strides, dilations = ([b.between(1, 1 + has_steps) for _ in windows] for _ in range(2))
    image = dict(sizes)
    for window, stride, dilation in zip(windows, strides, dilations, strict=True):
        last = max(sizes[window.lower()] - 1, 0) * stride + (sizes[window] - 1) * dilation
        image[window.lower()] = last + b.between(1, 2)
    types: list[tuple[Type, ...]] = [(_I8, _I8, I32), (I32, I32, I32)]
    if "unsigned" not in name and definition.inputs != 4:
        types += [(F32, F32, F32), (_F16, _I8, F32)]
    lhs, rhs, total = b.one_of(types)
    first, second, *zero_points, result = definition.layouts
    inputs: list[Operand] = [([image[k] for k in first], lhs), ([sizes[k] for k in second], rhs)]
    steps = [
        f"{key} = dense<{values}> : tensor<{len(values)}xi64>"
        for key, values in (("strides", strides), ("dilations", dilations))
    ]
    attributes = f"{{{listed(steps)}}}" if windows and has_steps else ""
    inputs += [(None, I32)] * len(zero_points)
    _structured(b, name, inputs, ([sizes[k] for k in result], total), attributes)


@makes("linalg.", _ELEMENTWISE)
def elementwise(b: Builder) -> None:
    name = word = b.op("linalg.", _ELEMENTWISE)
    attribute = ""
    if name == "elementwise":
        word = b.one_of(list(ARITY))
        attribute = f"kind=#linalg.elementwise_kind<{word}>"
    elements: list[Type] = [_I8] * (word not in UNARY and word != "powf")
    elements += [F32] * ("unsigned" not in word)
    operand = b.small_extents(b.between(0, 3), least=0), b.one_of(elements)
    inputs = [operand] * ARITY.get(word, 2)
    if word == "select":
        inputs[0] = operand[0], I1
    _structured(b, name, inputs, operand, attribute)


@makes("linalg.", "fill_rng_2d")
def random_fill(b: Builder) -> None:
    inputs = [(None, F64), (None, F64), (None, I32)]
    _structured(b, "fill_rng_2d", inputs, (b.small_extents(2, least=0), F32))


@makes("linalg.", "copy")
def converting_copy(b: Builder) -> None:
    sizes = b.small_extents(b.between(0, 3), least=0)
    old, new = (b.one_of([F32, F64, _F16, _I8, I32, I64]) for _ in range(2))
    cast = b.one_of(["", "{cast = #linalg.type_fn<cast_unsigned>}"])
    _structured(b, "copy", [(sizes, old)], (sizes, new), cast)


@makes("linalg.", "contract")
def contract(b: Builder) -> None:
    sizes, element = b.small_extents(4, least=0), b.one_of([F32, I32])
    layouts = [b.shuffled(layout) for layout in ([0, 1, 3], [0, 3, 2], [0, 1, 2])]
    *inputs, output = [([sizes[loop] for loop in layout], element) for layout in layouts]
    maps = listed([affine_map(4, layout) for layout in layouts])
    _structured(b, "contract", inputs, output, f"indexing_maps = [{maps}]")


@makes("linalg.", "softmax")
def softmax(b: Builder) -> None:
    sizes = b.small_extents(b.between(1, 3), least=0)
    operands: list[Known] = [b.argument(TensorType(tuple(sizes), F32), sizes) for _ in range(2)]
    text = f"linalg.softmax dimension({b.random.randrange(len(sizes))})"
    b.update(f"{text} {operands_of(operands[:1], operands[1])}", operands[1], " -> $")
