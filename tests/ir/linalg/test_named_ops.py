"""Each named op must unfold into the `linalg.generic` that MLIR makes of it."""

import re
import subprocess

import pytest

from mlir_prove.ir.equivalence import same_ir
from mlir_prove.ir.errors import InvalidIR
from mlir_prove.ir.linalg.named import NAMED_OPS, WITH_OWN_MAPS, complete
from mlir_prove.ir.linalg.payloads import ARITY, UNARY
from mlir_prove.ir.linalg.structured import STRUCTURED_OPS, structured
from mlir_prove.ir.linalg.table import DEFINITIONS
from mlir_prove.ir.operation import Operation, Region
from mlir_prove.ir.syntax import parse
from mlir_prove.ir.verifier import verify
from tests.environment import tool

REMOVED = {name for name in NAMED_OPS if re.search("transpose_|elemwise_", name)}
UNSIGNED_CAST = "{cast = #linalg.type_fn<cast_unsigned>}"


def tensor(rank, element):
    return f"tensor<{'?x' * rank}{element}>"


def function(name, inputs, output, before="", after="", arrow=True):
    values = ", ".join(f"%in{number}" for number in range(len(inputs)))
    arguments = "".join(f"%in{number}: {type_}, " for number, type_ in enumerate(inputs))
    return f"""func.func @f({arguments}%out: {output}) -> {output} {{
      %r = {name} {before} ins({values} : {", ".join(inputs)}) outs(%out : {output})
          {after} {f"-> {output}" if arrow else ""}
      return %r : {output}
    }}"""


def with_layouts(name, elements, attributes=""):
    """`elements` are those of the two inputs and the output. Zero points are i32."""
    first, second, *zero_points, last = map(len, DEFINITIONS[name].layouts)
    inputs = [tensor(first, elements[0]), tensor(second, elements[1]), *["i32"] * len(zero_points)]
    return function(name, inputs, tensor(last, elements[2]), attributes)


def steps(name):
    count = sum(letter.isupper() for letter in DEFINITIONS[name].loops)
    strides, dilations = [2, 1, 5][:count], [3, 4, 1][:count]
    return (
        f"{{strides = dense<{strides}> : tensor<{count}xi64>, "
        f"dilations = dense<{dilations}> : tensor<{count}xi64>}}"
    )


def maps(loops, *layouts):
    listed = (f"affine_map<({', '.join(loops)}) -> ({', '.join(each)})>" for each in layouts)
    return f"indexing_maps = [{', '.join(listed)}]"


def elements_of(function_name):
    if function_name in UNARY or function_name == "powf":
        return ["f16"]
    if function_name.endswith("unsigned"):
        return ["i32"]
    return ["f32", "i8", *["i1"] * (function_name not in ("sub", "div"))]


def elementwise(name, function_name, attributes=""):
    for element in elements_of(function_name):
        inputs = [tensor(2, element)] * ARITY[function_name]
        if function_name == "select":
            inputs[0] = tensor(2, "i1")
        yield function(name, inputs, tensor(2, element), attributes)


def samples(name):
    word, definition = name.removeprefix("linalg."), DEFINITIONS[name]
    if word == "fill":
        yield function(name, ["f32"], tensor(3, "f32"))
        yield function(name, ["index"], tensor(0, "index"))
    elif word == "fill_rng_2d":
        yield function(name, ["f64", "f64", "i32"], tensor(2, "f32"))
    elif word == "copy":
        for source in ("i1", "i8", "i64", "f16", "f64", "index"):
            for to in ("i32", "f32")[: 1 if source == "index" else 2]:
                for cast in ("", UNSIGNED_CAST):
                    yield function(name, [tensor(1, source)], tensor(1, to), cast)
    elif word == "elementwise":
        for kind in ARITY:
            yield from elementwise(name, kind, f"kind=#linalg.elementwise_kind<{kind}>")
        attributes = f"kind=#linalg.elementwise_kind<sub> {maps('ab', 'ba', 'b', 'ab')}"
        yield function(name, [tensor(2, "f32"), tensor(1, "f32")], tensor(2, "f32"), attributes)
    elif word == "elemwise_unary":
        for attributes in ("", UNSIGNED_CAST, "{fun = #linalg.unary_fn<log>}"):
            yield function(name, [tensor(2, "i8")], tensor(2, "f32"), attributes)
    elif word == "elemwise_binary":
        for attributes in ("", UNSIGNED_CAST, "{fun = #linalg.binary_fn<max_signed>}"):
            yield function(name, [tensor(2, "i8"), "f16"], tensor(2, "f32"), attributes)
    elif word == "contract":
        inputs = [tensor(3, "i8"), tensor(2, "f16")]
        for cast in ("", UNSIGNED_CAST):
            attributes = f"{maps('kmbn', 'bkm', 'nk', 'nbm')} {cast}"
            yield function(name, inputs, tensor(3, "f32"), attributes)
    elif not definition.layouts:
        yield from elementwise(name, f"{word}_signed" if word in ("max", "min") else word)
    else:
        yield with_layouts(name, ["i8", "i16", "i32"])
        if "unsigned" not in word:
            yield with_layouts(name, ["f16", "i8", "f32"])
        if definition.inputs == 2 and "unsigned" not in word:
            yield with_layouts(name, ["i1"] * 3)
        if not definition.loops.islower():
            yield with_layouts(name, ["i32"] * 3, steps(name))
        else:
            yield with_layouts(name, ["i8", "i16", "i32"], UNSIGNED_CAST)
        if name in WITH_OWN_MAPS:
            first, second, last = definition.layouts
            own = maps(definition.loops, "k", second[:-2] + "nk", last)
            inputs = [tensor(1, "f32"), tensor(len(first), "f32")]
            yield function(name, inputs, tensor(len(last), "f32"), own)


def optimised(texts, release, *flags):
    command = [tool(f"mlir-opt-{release}"), "--split-input-file", "--mlir-print-op-generic", *flags]
    done = subprocess.run(command, input="\n// -----\n".join(texts), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return [parse(text, "output") for text in done.stdout.split("// -----")]


def unfolded(module):
    verify(module)
    (op,) = (op for op in module.walk() if op.name in STRUCTURED_OPS)
    view = structured(op)
    return (view.maps, view.reductions), Operation("payload", regions=(Region((view.body,)),))


def assert_unfolds_as_in_mlir(texts, release):
    expected = optimised(texts, release, "--linalg-generalize-named-ops")
    for text, module in zip(texts, expected, strict=True):
        assert any(op.name == "linalg.generic" for op in module.walk()), text
        (loops, payload), (their_loops, their_payload) = map(unfolded, (parse(text, "a"), module))
        assert loops == their_loops, text
        # The pass also hoists constants, so only the generic print shows those payloads.
        if not any(op.name == "arith.constant" for op in payload.walk()):
            assert same_ir(payload, their_payload), text


CURRENT = sorted(NAMED_OPS - REMOVED - {"linalg.matmul_unsigned"})


def test_current_ops_unfold_as_in_mlir():
    assert_unfolds_as_in_mlir([text for name in CURRENT for text in samples(name)], 22)


def test_removed_ops_unfold_as_in_release_19():
    assert_unfolds_as_in_mlir([text for name in sorted(REMOVED) for text in samples(name)], 19)


def test_completed_ops_equal_their_generic_print():
    texts = [text for name in CURRENT for text in samples(name)]
    for text, module in zip(texts, optimised(texts, 22), strict=True):
        assert same_ir(parse(text, "custom"), module), text


def test_matmul_unsigned_is_matmul_with_unsigned_casts():
    elements = ["i8", "i16", "f32"]
    old = unfolded(parse(with_layouts("linalg.matmul_unsigned", elements), "old"))
    new = unfolded(parse(with_layouts("linalg.matmul", elements, UNSIGNED_CAST), "new"))
    assert old[0] == new[0]
    assert same_ir(old[1], new[1])


def test_ops_with_an_init_unfold_as_in_mlir():
    cube, line = tensor(3, "f32"), tensor(1, "f32")
    assert_unfolds_as_in_mlir(
        [
            function("linalg.transpose", [cube], cube, "", "permutation = [1, 2, 0]", arrow=False),
            function("linalg.broadcast", [line], cube, "", "dimensions = [0, 2]", arrow=False),
            function("linalg.reduce", [cube], line, "{arith.subf}", "dimensions = [0, 2]", False),
        ],
        22,
    )


def test_map_is_parallel_over_its_init():
    line = tensor(1, "f32")
    text = function("linalg.map", [line, line], line, "{arith.subf}", arrow=False)
    same = function("linalg.sub", [line, line], line)
    ours, theirs = unfolded(parse(text, "map")), unfolded(parse(same, "sub"))
    assert ours[0] == theirs[0]
    assert same_ir(ours[1], theirs[1])


def test_a_region_that_is_present_is_kept():
    line = tensor(1, "f32")
    module = parse(function("linalg.mul", [line, line], line), "mul")
    op = next(op for op in module.walk() if op.name == "linalg.mul")
    renamed = Operation("linalg.add", op.operands, op.results, op.attributes, op.regions)
    assert complete(renamed).body.operations[0].name == "arith.mulf"


@pytest.mark.parametrize(
    ("name", "inputs", "output", "message"),
    [
        ("linalg.add", ["f32"], "f32", "needs 2 inputs"),
        ("linalg.exp", ["i32"], "i32", "floats only"),
        ("linalg.sub", ["i1", "i1"], "i1", "cannot apply 'sub'"),
        ("linalg.copy", ["bf16"], "f16", "cannot convert"),
    ],
)
def test_nonsense_is_invalid(name, inputs, output, message):
    text = function(name, [tensor(1, element) for element in inputs], tensor(1, output))
    with pytest.raises(InvalidIR, match=message):
        verify(parse(text, "nonsense"))
