"""The LLVM dialect's types, flags and older spellings."""

import pytest

from mlir_prove.ir.errors import InvalidIR, ParseError
from mlir_prove.ir.schema import known_schema, plain_value
from mlir_prove.ir.syntax import UNREAD, parse, print_type
from mlir_prove.ir.types import (
    F32,
    I32,
    ArrayType,
    LlvmFunctionType,
    OpaqueType,
    PointerType,
    StructType,
    VectorType,
)
from mlir_prove.ir.verifier import verify
from tests.ir.syntax.test_against_mlir import GENERIC, assert_same, opt

PTR = PointerType()
ARGUMENTS = "%p: !llvm.ptr, %i: i64, %x: f32, %c: i1"


def function(body):
    return f"llvm.func @f({ARGUMENTS}) {{\n{body}\nllvm.return\n}}"


def type_of(text):
    return parse(f'"a.b"() {{t = {text}}} : () -> ()').body.operations[0].attributes["t"].type


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("!llvm.ptr<3>", PointerType(3)),
        ("!llvm.array<0 x vector<2x!llvm.ptr>>", ArrayType(0, VectorType((2,), PTR))),
        ('!llvm.struct<"a", packed (i32, ptr)>', StructType((I32, PTR), packed=True, name="a")),
        ("!llvm.func<void (f32, ...)>", LlvmFunctionType((F32,), (), variadic=True)),
        ("!llvm.func<ptr ()>", LlvmFunctionType((), (PTR,))),
        ('!llvm.struct<"a", opaque>', None),
        ('!llvm.struct<"a", (i32, struct<"a">)>', None),
        ("!llvm.ptr<f32>", None),
        ("!llvm.token", None),
    ],
)
def test_a_type_reads_and_prints_back(text, expected):
    assert type_of(text) == (expected or OpaqueType(text))
    assert print_type(type_of(text)) == text


def test_a_type_has_other_spellings():
    assert type_of("!llvm.ptr< 0 >") == PTR
    assert type_of("!llvm.array<2x!llvm.ptr>") == ArrayType(2, PTR)
    assert type_of("!llvm.vec<? x 4 x ptr>") == VectorType((4,), PTR, (0,))


@pytest.mark.parametrize(
    "text", ["array<2 f32>", "array<? x f32>", "struct<(f33)>", "struct<i8>", "func<i8 (..., i8)>"]
)
def test_a_broken_type_is_an_error(text):
    with pytest.raises(ParseError, match="in this LLVM type"):
        type_of(f"!llvm.{text}")


@pytest.mark.parametrize(
    ("line", "name", "expected"),
    [
        ("llvm.add %i, %i : i64", "overflow_flags", set()),
        ("llvm.add %i, %i overflow<nuw, nsw> : i64", "overflow_flags", {"nsw", "nuw"}),
        ("llvm.add %i, %i {overflowFlags = 1 : i32} : i64", "overflow_flags", set()),
        ("llvm.udiv exact %i, %i : i64", "is_exact", True),
        ('llvm.icmp "uge" %i, %i : i64', "predicate", "uge"),
        ("llvm.fneg %x {fastmathFlags = #llvm.fastmath<nsz>} : f32", "fastmath_flags", {"nsz"}),
        ("llvm.call fastcc %p() : !llvm.ptr, () -> i8", "CConv", "fastcc"),
        ("llvm.alloca %i x f32 : (i64) -> !llvm.ptr", "elem_type", F32),
        (
            "llvm.getelementptr inbounds %p[1] : (!llvm.ptr) -> !llvm.ptr, i8",
            "no_wrap_flags",
            {"inbounds", "inbounds_flag", "nusw"},
        ),
    ],
)
def test_an_attribute_has_a_plain_value(line, name, expected):
    op = parse(function(f"%r = {line}")).body.operations[0].body.operations[0]
    assert plain_value(known_schema(op.name).attribute(name))(op) == expected


def test_release_19_prints_the_same_ir():
    text = "llvm.mlir.global unnamed_addr thread_local @g() : i8\n" + function(
        """%0 = llvm.add %i, %i overflow<nsw> : i64
        %1 = llvm.trunc %0 : i64 to i32
        %2 = llvm.getelementptr inbounds %p[%1] : (!llvm.ptr, i32) -> !llvm.ptr, f32
        llvm.call @f(%2, %0, %x, %c) : (!llvm.ptr, i64, f32, i1) -> ()
        "llvm.intr.assume"(%c) : (i1) -> ()"""
    )
    for printed in (*opt([text], release=19), *opt([text], GENERIC, release=19)):
        assert_same(parse(text), printed)


@pytest.mark.parametrize(
    "line",
    [
        "%r = llvm.load %q : !llvm.ptr<f32>",
        "%r = llvm.bitcast %p : !llvm.ptr to !llvm.ptr<f32>",
        "llvm.intr.lifetime.start 4, %p : !llvm.ptr",
        "llvm.new_op %p : !llvm.ptr",
    ],
)
def test_what_release_22_lacks_leaves_just_its_function_unread(line):
    module = parse(function(line) + "\nllvm.func @g() { llvm.return }")
    verify(module)
    bodies = [op.body.operations for op in module.body.operations]
    assert [UNREAD in body[0].attributes for body in bodies] == [True, False]


def test_a_position_outside_its_aggregate_is_an_error():
    with pytest.raises(InvalidIR, match="position that does not fit"):
        parse(function("%r = llvm.extractvalue %p[2] : !llvm.array<2 x i8>"))


@pytest.mark.parametrize("callee", ["!llvm.func<void (i64)>", "!llvm.func<void (i64, ...)>"])
def test_release_18_gives_each_call_its_callees_type(callee):
    old = f'"llvm.call"(%p, %i) <{{callee_type = {callee}}}> : (!llvm.ptr, i64) -> ()'
    vararg = f"vararg({callee})" * ("..." in callee)
    new = f"llvm.call %p(%i) {vararg} : !llvm.ptr, (i64) -> ()"
    assert_same(parse(function(new)), function(old))
