"""Rewrites of linalg. A named op is rewritten as the `linalg.generic` that it stands for."""

from mlir_prove.ir.linalg.payloads import ARITY, UNARY
from mlir_prove.ir.linalg.structured import structured
from mlir_prove.ir.linalg.table import DEFINITIONS
from mlir_prove.ir.operation import Operation, Region
from mlir_prove.ir.syntax import parse, print_attribute, print_op
from tests.semantics.notation import function
from tests.semantics.rewrites.case import Case, case

_IDENTITY = "affine_map<(d0) -> (d0)>"


def _operands(name):
    """The ranks and elements of the inputs and the output, and the attributes."""
    word, definition = name.removeprefix("linalg."), DEFINITIONS[name]
    if word == "fill_rng_2d":
        return [(0, "f64"), (0, "f64"), (0, "i32"), (2, "f32")], ""
    if definition.layouts:
        ranks = [len(layout) for layout in definition.layouts]
        return [(rank, "i32") for rank in ranks], ""
    element = "f32" if word in (*UNARY, "powf", "elemwise_unary") else "i32"
    operands = [(1, element)] * ((definition.inputs or ARITY["sub"]) + 1)
    operands[0] = {"fill": (0, element), "select": (1, "i1")}.get(word, operands[0])
    return operands, {
        "elementwise": "kind=#linalg.elementwise_kind<sub>",
        "contract": f"indexing_maps = [{_IDENTITY}, {_IDENTITY}, {_IDENTITY}]",
    }.get(word, "")


def _named(name):
    operands, attributes = _operands(name)
    *inputs, output = [f"tensor<{'?x' * rank}{e}>" if rank else e for rank, e in operands]
    if name == "linalg.dot":
        output = "tensor<i32>"
    names = [f"%input{number}" for number in range(len(inputs))]
    arguments = "".join(f"{n}: {type}, " for n, type in zip(names, inputs, strict=True))
    signature = f"({arguments}%output: {output}) -> {output}"
    groups = f"ins({', '.join(names)} : {', '.join(inputs)}) outs(%output : {output})"
    source = function(signature, f"%r = {name} {attributes} {groups} -> {output}")
    (op,) = (op for op in parse(source, name).walk() if op.name == name)
    view, element = structured(op), operands[-1][1]
    maps = ", ".join(map(print_attribute, view.maps))
    kinds = ", ".join('"reduction"' if r else '"parallel"' for r in view.reductions)
    *payload, last, _ = _lines_of(view.body)
    yielded = last.split()[1]
    off_by_one = (
        f"arith.addf {yielded}, 1.0_f32" if element == "f32" else f"arith.addi {yielded}, 1_i32"
    )

    def generic(*ending):
        traits = f"{{indexing_maps = [{maps}], iterator_types = [{kinds}]}}"
        lines = "\n".join([*payload, *ending])
        return function(
            signature, f"%r = linalg.generic {traits} {groups} {{\n{lines}\n}} -> {output}"
        )

    wrong = generic(f"%miss = {off_by_one} : {element}", f"linalg.yield %miss : {element}")
    return Case([name], source, generic(last), wrong)


def _lines_of(block):
    return print_op(Operation("test.payload", regions=(Region((block,)),))).strip().splitlines()[1:]


CASES = [
    *map(_named, DEFINITIONS),
    case(
        "linalg.generic linalg.index linalg.yield",
        "(%t: tensor<?xindex>) -> tensor<?xindex>",
        f'%r = linalg.generic {{indexing_maps = [{_IDENTITY}], iterator_types = ["parallel"]}}'
        " outs(%t : tensor<?xindex>) { ^b(%o: index): %i = linalg.index 0 : index;"
        "linalg.yield %i : index } -> tensor<?xindex>",
        "%n = tensor.dim %t, 0_index : tensor<?xindex>;"
        "%r = tensor.generate %n { ^b(%i: index): tensor.yield %i : index } : tensor<?xindex>",
        *("yield %i", "yield %n"),
    ),
    case(
        "linalg.map",
        "(%t: !T1, %u: !T1) -> !T1",
        "%r = linalg.map { arith.subi } ins(%t, %u : !T1, !T1) outs(%t : !T1)",
        "%r = arith.subi %t, %u : !T1",
        *("%t, %u", "%u, %t"),
    ),
    case(
        "linalg.reduce",
        "(%t: !T1, %x: tensor<i32>) -> i32",
        "%s = linalg.reduce { arith.addi } ins(%t : !T1) outs(%x : tensor<i32>) dimensions = [0];"
        "%r = tensor.extract %s[] : tensor<i32>",
        "%n = tensor.dim %t, 0_index : !T1; %z = tensor.extract %x[] : tensor<i32>;"
        "%r = scf.for %i = 0_index to %n step 1_index iter_args(%s = %z) -> i32 {"
        "%e = tensor.extract %t[%i] : !T1; %a = arith.addi %s, %e : i32; scf.yield %a : i32 }",
        *("step 1", "step 2"),
    ),
    case(
        "linalg.broadcast",
        "(%t: !T1, %o: !T2, %i: index, %j: index) -> i32",
        "%b = linalg.broadcast ins(%t : !T1) outs(%o : !T2) dimensions = [0];"
        "%r = tensor.extract %b[%i, %j] : !T2",
        "%r = tensor.extract %t[%j] : !T1",
        *("%j", "%i"),
    ),
    case(
        "linalg.transpose",
        "(%t: !T2, %o: !T2, %i: index, %j: index) -> i32",
        "%b = linalg.transpose ins(%t : !T2) outs(%o : !T2) permutation = [1, 0];"
        "%r = tensor.extract %b[%i, %j] : !T2",
        "%r = tensor.extract %t[%j, %i] : !T2",
        *("%j, %i", "%i, %j"),
    ),
    case(
        "linalg.pack",
        "(%t: tensor<3xi32>, %o: tensor<2x2xi32>, %x: i32) -> tensor<2x2xi32>",
        "%r = linalg.pack %t padding_value(%x : i32) inner_dims_pos = [0] inner_tiles = [2]"
        " into %o : tensor<3xi32> -> tensor<2x2xi32>",
        "%p = tensor.pad %t low[0] high[1] { ^b(%i: index): tensor.yield %x : i32 }"
        " : tensor<3xi32> to tensor<4xi32>;"
        "%r = tensor.expand_shape %p [[0, 1]] output_shape [2, 2]"
        " : tensor<4xi32> into tensor<2x2xi32>",
        *("low[0] high[1]", "low[1] high[0]"),
    ),
    case(
        "linalg.unpack",
        "(%t: tensor<2x2xi32>, %o: tensor<3xi32>) -> tensor<3xi32>",
        "%r = linalg.unpack %t inner_dims_pos = [0] inner_tiles = [2] into %o"
        " : tensor<2x2xi32> -> tensor<3xi32>",
        "%c = tensor.collapse_shape %t [[0, 1]] : tensor<2x2xi32> into tensor<4xi32>;"
        "%r = tensor.extract_slice %c[0][3][1] : tensor<4xi32> to tensor<3xi32>",
        *("%c[0]", "%c[1]"),
    ),
    case(
        "linalg.softmax",
        "(%t: tensor<?x?xf32>, %o: tensor<?x?xf32>) -> tensor<?x?xf32>",
        "%r = linalg.softmax dimension(1) ins(%t : tensor<?x?xf32>) outs(%o : tensor<?x?xf32>)"
        " -> tensor<?x?xf32>",
        "%r = linalg.softmax dimension(1) ins(%t : tensor<?x?xf32>) outs(%t : tensor<?x?xf32>)"
        " -> tensor<?x?xf32>",
        *("dimension(1)", "dimension(0)"),
    ),
]
