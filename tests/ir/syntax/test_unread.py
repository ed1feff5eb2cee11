import pytest

from mlir_prove.ir.equivalence import same_ir
from mlir_prove.ir.errors import ParseError
from mlir_prove.ir.syntax import UNREAD, parse, print_op

KNOWN = "func.func @known() { return }"


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ('%y = acme.abs %later {a = "}"} : (f32) -> f32 // }', "acme.abs"),
        ("scf.execute_region { %y = emitc.cmp %x < %x : f32 }", "emitc.cmp"),
        ("%y = arith.addf %x, %x denormal<ieee> : f32", "arith.addf"),
        ("%y = arith.index_castui %x nneg : i8 to index", "arith.index_castui"),
    ],
)
def test_a_function_with_unknown_syntax_keeps_its_signature(line, name):
    text = f"func.func private @f(%x: f32) -> f32 {{\n{line}\nreturn %x : f32\n}}"
    module = parse(f"{text}\n{KNOWN}")
    function, known = module.body.operations
    (op,) = function.body.operations
    assert (op.name, op.position.line) == (name, 2)
    assert op.string(UNREAD) == text.replace("// }", "")
    assert [value.name for value in function.body.arguments] == ["%x"]
    assert function.string("sym_visibility") == "private"
    assert known.body.operations[0].name == "func.return"
    assert same_ir(module, parse(print_op(module)))


def test_a_generic_function_with_unknown_syntax():
    module = parse(
        '"func.func"() ({ ^bb0(%x: f32): a.b %x })'
        ' {function_type = (f32) -> (), sym_name = "f"} : () -> ()'
    )
    (function,) = module.body.operations
    assert len(function.body.arguments) == 1
    assert UNREAD in function.body.operations[0].attributes


def test_unread_text_depends_on_no_alias():
    module = parse("#n = 4\nfunc.func @f() { a.b #n, %p#1 loc(fused[#l]) }\n#l = loc(unknown)")
    assert "a.b 4 : i64, %p#1 loc(unknown) }" in print_op(module)


def test_unknown_ops_of_a_module():
    module = parse(
        f"""module {{
        spirv.func @f(%a: i32)
            -> i32
            attributes {{a}} {{ spirv.ReturnValue %a : i32 }}
        util.func public @"g h"()
        %v = a.value
        %w = arith.negf %v : f32
        {KNOWN}
        gpu.module @m [#nvvm.target] {{ gpu.func @k() {{ gpu.return }} }} }}"""
    )
    found = [
        (
            op.name,
            op.position.line,
            "sym_name" in op.attributes and op.string("sym_name"),
            UNREAD in op.attributes,
        )
        for op in module.body.operations
    ]
    assert found == [
        ("spirv.func", 2, "f", True),
        ("util.func", 5, "g h", True),
        ("a.value", 6, False, True),
        ("arith.negf", 7, False, True),
        ("func.func", 8, "known", False),
        ("gpu.module", 9, "m", True),
    ]


@pytest.mark.parametrize("text", ["func.func @f() { a.b (", "a.b { c.d"])
def test_unknown_syntax_must_still_close_its_brackets(text):
    with pytest.raises(ParseError, match="never closed"):
        parse(text)
