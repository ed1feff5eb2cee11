"""Makers for linalg."""

from ir.linalg.payloads import ARITY, UNARY
from ir.linalg.table import DEFINITIONS
from tests.semantics.execution.builder import (
    ELEMENTS,
    affine_map,
    arithmetic,
    listed,
    makes,
    typed,
)
from tests.semantics.execution.scalar_ops import LIBRARY_ULPS

REMOVED = [
    name
    for name in DEFINITIONS
    if any(word in name for word in ("transpose_", "elemwise_", "matmul_unsigned"))
]
_APPROXIMATE = ("exp", "log", "rsqrt", "tanh", "erf", "powf")
_WITH_LAYOUTS = [name for name, d in DEFINITIONS.items() if d.layouts and name not in REMOVED]


def structured(b, name, inputs, output, before="", after="", ulps=0, arrow=True):
    """Operands are `(shape, element)`, with no shape for a scalar. All are tensors or memrefs."""
    kind = b.pick(["tensor", "tensor", "memref"] if len(output[0]) < 4 else ["tensor"])
    *ins, out = [
        b.tensor(shape, element, shape)
        if kind == "tensor" and not arrow
        else b.of_kind("scalar" if shape is None else kind, shape, element)
        for shape, element in (*inputs, output)
    ]
    text = f"{name} {before} ins({typed(ins)}) outs({out.typed}) {after}"
    if kind == "tensor":
        b.show(b.let(text + " -> $" * arrow, out.type, out.shape), ulps=ulps)
    else:
        b.do(text)
        # The last buffer shown is the one that holds the output.
        b.show(b.shown.pop()[0], ulps=ulps)


@makes(name for name in _WITH_LAYOUTS if name != "linalg.fill_rng_2d")
def product_or_window(b, name):
    definition = DEFINITIONS[name]
    sizes = {
        loop: b.pick([1, 2, 2, 3][: 3 + (len(definition.loops) < 6)]) for loop in definition.loops
    }
    if b.chance(0.1):
        sizes[b.pick([loop for loop in definition.loops if loop.islower()])] = 0
    windows, has_steps = list(filter(str.isupper, definition.loops)), name.count("_") > 1
    strides, dilations = [[b.between(1, 1 + has_steps) for _ in windows] for _ in range(2)]
    image = dict(sizes)
    for window, stride, dilation in zip(windows, strides, dilations, strict=True):
        last = max(sizes[window.lower()] - 1, 0) * stride + (sizes[window] - 1) * dilation
        image[window.lower()] = last + b.between(1, 2)
    integers = [("i8", "i8", "i32"), ("i32", "i32", "i32")]
    floats = [("f32", "f32", "f32"), ("f16", "i8", "f32")]
    needs_integers = "unsigned" in name or definition.inputs == 4
    *elements, total = b.pick(integers if needs_integers else integers + floats)
    first, second, *zero_points, last = definition.layouts
    inputs = [([image[k] for k in first], elements[0]), ([sizes[k] for k in second], elements[1])]
    steps = listed(
        f"{key} = dense<{values}> : tensor<{len(values)}xi64>"
        for key, values in (("strides", strides), ("dilations", dilations))
    )
    inputs += [(None, "i32")] * len(zero_points)
    output = [sizes[k] for k in last], total
    structured(b, name, inputs, output, f"{{{steps}}}" if windows and has_steps else "")


@makes([*UNARY, "elementwise"], "linalg.")
@makes("add sub mul div div_unsigned max min powf select", "linalg.")
def elementwise(b, name):
    word, attribute = name.removeprefix("linalg."), ""
    if word == "elementwise":
        word = b.pick(list(ARITY))
        attribute = f"kind=#linalg.elementwise_kind<{word}>"
    elements = ["i8"] * (word not in UNARY and word != "powf") + ["f32"] * ("unsigned" not in word)
    operand = b.shape(), b.pick(elements)
    inputs = [operand] * ARITY.get(word, 2)
    if word == "select":
        inputs[0] = operand[0], "i1"
    structured(b, name, inputs, operand, attribute, ulps=LIBRARY_ULPS * (word in _APPROXIMATE))


@makes("linalg.fill")
def fill(b, name):
    element = b.pick(ELEMENTS)
    structured(b, name, [(None, element)], (b.shape(), element))


@makes("linalg.fill_rng_2d")
def random_fill(b, name):
    structured(b, name, [(None, "f64"), (None, "f64"), (None, "i32")], (b.shape(2), "f32"))


@makes("linalg.copy")
def copy(b, name):
    shape, cast = b.shape(), b.pick(["", "{cast = #linalg.type_fn<cast_unsigned>}"])
    source, target = b.pick(ELEMENTS[:-1]), b.pick(ELEMENTS[:-1])
    structured(b, name, [(shape, source)], (shape, target), cast)


@makes("linalg.contract")
def contract(b, name):
    sizes, element = b.shape(4), b.pick(["f32", "i32"])
    layouts = [b.random.sample(layout, 3) for layout in ([0, 1, 3], [0, 3, 2], [0, 1, 2])]
    *inputs, output = [([sizes[loop] for loop in layout], element) for layout in layouts]
    maps = listed(affine_map(4, layout) for layout in layouts)
    structured(b, name, inputs, output, f"indexing_maps = [{maps}]")


@makes("generic index yield", "linalg.")
def generic(b, name):
    sizes = b.shape(b.between(1, 3))
    rank = len(sizes)
    layouts = [b.order(rank), *[b.order(rank)[: b.between(0, rank)] for _ in range(2)]]
    *inputs, output = [([sizes[loop] for loop in layout], "f32") for layout in layouts]
    maps = listed(affine_map(rank, layout) for layout in layouts)
    kinds = listed('"parallel"' if k in layouts[-1] else '"reduction"' for k in range(rank))
    x, y, now, index, whole, number, scaled, mixed, total = [b.name() for _ in range(9)]
    body = f"""{{
    ^bb0({x}: f32, {y}: f32, {now}: f32):
      {index} = linalg.index {b.between(0, rank - 1)} : index
      {whole} = arith.index_cast {index} : index to i32
      {number} = arith.sitofp {whole} : i32 to f32
      {scaled} = arith.mulf {x}, {y} : f32
      {mixed} = arith.addf {scaled}, {number} : f32
      {total} = arith.{b.pick(["addf", "subf", "maximumf"])} {mixed}, {now} : f32
      linalg.yield {total} : f32
    }}"""
    traits = f"{{indexing_maps = [{maps}], iterator_types = [{kinds}]}}"
    structured(b, "linalg.generic", inputs, output, traits, body)


@makes("linalg.map")
def map_(b, name):
    operand = b.shape(), b.pick(ELEMENTS)
    structured(
        b, name, [operand] * 2, operand, f"{{ {arithmetic('sub', operand[1])} }}", arrow=False
    )


@makes("linalg.reduce linalg.broadcast")
def reduce_or_broadcast(b, name):
    shape, element = b.shape(b.between(1, 3)), b.pick(ELEMENTS)
    axes = sorted(b.order(len(shape))[: b.between(1, len(shape))])
    whole, part = (shape, element), ([n for k, n in enumerate(shape) if k not in axes], element)
    if name == "linalg.reduce":
        payload = f"{{ {arithmetic(b.pick(['add', 'sub']), element)} }}"
        structured(b, name, [whole], part, payload, f"dimensions = {axes}", arrow=False)
    else:
        structured(b, name, [part], whole, "", f"dimensions = {axes}", arrow=False)


@makes("linalg.transpose")
def transpose(b, name):
    shape, element = b.shape(b.between(1, 3)), b.pick(ELEMENTS)
    order = b.order(len(shape))
    output = [shape[axis] for axis in order], element
    structured(b, name, [(shape, element)], output, "", f"permutation = {order}", arrow=False)


@makes("linalg.softmax")
def softmax(b, name):
    shape = b.shape(b.between(1, 3))
    source, into = b.tensor(shape, "f32", shape), b.tensor(shape, "f32", shape)
    text = f"{name} dimension({b.order(len(shape))[0]}) ins({source.typed}) outs({into.typed}) -> $"
    # One exponential is divided by a sum of them.
    b.show(b.let(text, into.type, shape), ulps=2 * LIBRARY_ULPS)


@makes("linalg.pack linalg.unpack")
def pack(b, name):
    shape, element = b.shape(b.between(1, 3), least=1), b.pick(ELEMENTS)
    order = b.order(len(shape))
    tiles = {axis: b.between(1, 3) for axis in b.order(len(shape))[: b.between(1, len(shape))]}
    packed = [*[-(-shape[axis] // tiles.get(axis, 1)) for axis in order], *tiles.values()]
    source, into = [b.tensor(s, element, s) for s in (shape, packed)][:: -1 if "un" in name else 1]
    padding = f"padding_value({b.scalar(element).typed})" if name == "linalg.pack" else ""
    text = f"""{name} {source} {padding} outer_dims_perm = {order} inner_dims_pos = {list(tiles)}
        inner_tiles = {list(tiles.values())} into {into} : {source.type} -> $"""
    b.keep(b.let(text, into.type, into.shape))
