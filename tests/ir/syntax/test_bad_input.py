import subprocess
import sys

import pytest

from mlir_prove import InputError
from mlir_prove.ir.equivalence import same_ir
from mlir_prove.ir.errors import InvalidIR, ParseError
from mlir_prove.ir.limits import (
    MAX_AFFINE_DEPTH,
    MAX_BRACKET_NESTING,
    MAX_FILE_BYTES,
    MAX_REGION_NESTING,
)
from mlir_prove.ir.syntax import parse, print_op, read_source
from tests.environment import ROOT

CLEAN = '// Größe\nfunc.func @f(%c: i1) {\n  cf.assert %c, "é"\n  return\n}\n'


def in_function(line):
    return f"func.func @f(%x: f32) {{\n{line}\nreturn\n}}"


@pytest.mark.parametrize(
    ("line", "column", "message"),
    [
        ("%y = arith.negf %x f32", 20, "expected ':'"),
        ("%y = arith.negf %x", 19, "expected ':'"),
        ("%y arith.negf %x : f32", 4, "expected '='"),
        ("%y = arith.addf %x, : f32", 21, "expected a value such as %name"),
        ("%y = arith.negf %x : f33", 22, "expected a type, not 'f33'"),
        ("%y = tensor.empty() : tensor<4x>", 32, "expected a type"),
        ("%y = tensor.empty() : tensor<4xf32]", 35, "expected '>'"),
        ("%y = tensor.empty() : !t", 23, "the alias !t is not defined"),
        ("%y = arith.cmpi less, %x, %x : f32", 17, "expected one of eq, ne"),
        ("%y = arith.constant 256 : i8", 21, "the integer does not fit in i8"),
        ("%y = arith.constant 1 : f32", 21, "expected a float with a decimal point"),
        ("%y = arith.constant dense<[1, 2.0]> : tensor<2xf32>", 21, "expected a float"),
        ("%y = arith.constant dense<[1, 2]> : tensor<3xi8>", 21, "do not have the shape"),
        ('%y = arith.constant dense<"0x0102"> : tensor<3xi8>', 21, "does not have the size"),
        ("%y = arith.constant sparse<[[3]], 1> : tensor<3xi8>", 21, "outside its shape"),
        ("%y = affine.apply affine_map<(d) -> (e)>(%x)", 38, "'e' is not a declared"),
        ('"a.b"(%x) : () -> ()', 7, "expected a type for each of 1 values"),
        ('"a.b"() {a, a} : () -> ()', 10, "the attribute 'a' is given twice"),
        ('"a.b"() {a = "x} : () -> ()', 14, "this string is never closed"),
        ("%y = arith.constant dense_resource<<> : tensor<f32>", 35, "expected a well-formed"),
        ("retrun", 1, "expected an operation, not 'retrun'"),
    ],
)
def test_malformed_text_is_located(line, column, message):
    with pytest.raises(ParseError, match=message) as caught:
        parse(in_function(line), "a.mlir", first_line=10)
    assert str(caught.value.position) == f"a.mlir:11:{column}"
    assert caught.value.position.line_text == line


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("%y = arith.negf %z : f32", "%z is not defined"),
        ("%y = arith.negf %x#1 : f32", "%x#1 is not defined"),
        ("%y = arith.negf %x : f64", "%x is used as f64 but has type f32"),
        ("%y = arith.negf %z : f64 %z = arith.negf %x : f32", "%z is used as f64 but has type f32"),
        ("%x = ub.poison : f32", "%x is defined twice"),
        ("%a, %b = ub.poison : f32", "has 1 results, but 2 are named"),
        (
            "scf.execute_region { %z = ub.poison : f32 } %y = arith.negf %z : f32",
            "%z is not defined",
        ),
        ("cf.br ^nowhere", r"\^nowhere is not defined"),
        ("%y = tensor.extract %x[] : f32", "needs a tensor"),
    ],
)
def test_a_broken_rule_is_not_a_syntax_error(line, message):
    with pytest.raises(InvalidIR, match=message) as caught:
        parse(in_function(line))
    assert caught.value.position.line == 2


def test_a_syntax_error_comes_before_a_broken_rule():
    with pytest.raises(ParseError):
        parse(in_function("%x = ub.poison : f32\n%y = ="))


def test_a_use_before_its_definition_finds_the_value():
    module = parse(in_function("%y = arith.negf %z : f32\n%z = arith.negf %x : f32"))
    use, definition, _ = module.body.operations[0].body.operations
    assert use.operands == definition.results


def attribute(text):
    return f"module attributes {{a = {text}}} {{}}"


def chained_aliases(count, pattern):
    links = (f"#a{n + 1} = {pattern.replace('#', f'#a{n}')}\n" for n in range(count))
    return "#a0 = 1\n" + "".join(links) + "module {}"


TOO_MUCH = {
    "regions": "module {" * 10**5,
    "arrays": attribute("[" * 10**5),
    "types": attribute("tuple<" * 10**5),
    "sum": attribute(f"affine_map<(d) -> ({'d + ' * 10**4}d)>"),
    "signs": attribute(f"affine_map<(d) -> ({'-' * 10**4}d)>"),
    "rank": attribute(f"tensor<{'1x' * 65}f32>"),
    "width": attribute("i100000"),
    "multiplying aliases": chained_aliases(40, "[#, #]"),
    "multiplying text": chained_aliases(40, "foo<#, #>").replace("foo", "#a.b"),
    "nesting aliases": chained_aliases(1000, "[#]"),
    "sparse": attribute("sparse<[[0, 0]], 1.0> : tensor<1000000x1000000xf32>"),
    "wide": attribute(f"dense<{[0, 1] * 10**5}> : tensor<200000xi65536>"),
    "results": in_function("vector.to_elements %x : vector<1000000000000xf32>"),
}


@pytest.mark.parametrize("kind", TOO_MUCH)
def test_past_a_limit_comes_a_refusal(kind):
    with pytest.raises(ParseError, match="limit of"):
        parse(TOO_MUCH[kind])


def test_all_limits_can_be_reached_together():
    depth = MAX_BRACKET_NESTING - 4
    deepest = f"{'[' * depth}affine_map<(d) -> ({'d + ' * MAX_AFFINE_DEPTH}d)>{']' * depth}"
    loops = MAX_REGION_NESTING - 2
    text = "".join(f"%r{n} = tensor.generate {{\n" for n in range(loops))
    text += f"%y = arith.negf %x {{a = {deepest}}} : f32" + "} : tensor<f32>\n" * loops
    module = parse(in_function(text))
    assert same_ir(module, parse(print_op(module)))


def test_a_long_function():
    chain = "".join(f"%{n + 1} = arith.negf %{n} : f32\n" for n in range(20_000))
    module = parse(in_function(f"%0 = ub.poison : f32\n{chain}"))
    assert print_op(module).count("arith.negf") == 20_000


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("  ", "\t").rstrip(),
    ],
)
def test_text_as_people_save_it(saved, tmp_path):
    path = tmp_path / "my file.mlir"
    path.write_bytes(saved.encode())
    assert same_ir(parse(CLEAN), parse(saved))
    assert same_ir(parse(CLEAN), parse(read_source(path)))


def test_standard_input():
    script = (
        "import pathlib; from mlir_prove.ir import syntax;"
        "print(ascii(syntax.read_source(pathlib.Path('-'))))"
    )
    piped = ("\ufeff" + CLEAN.replace("\n", "\r\n")).encode()
    done = subprocess.run(
        [sys.executable, "-c", script], input=piped, capture_output=True, cwd=ROOT
    )
    assert done.stdout.decode().strip() == ascii(CLEAN)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"ML\xefR\x0dMLIR22\x00", "MLIR bytecode"),
        (b"\x7fELF\x02\x00\xff", "binary file"),
        (bytes(16), "binary file"),
        (CLEAN.encode("latin-1"), "not UTF-8"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
        (b"", "is empty"),
        (b"// nothing\n", "holds no operations"),
    ],
)
def test_what_is_not_mlir_text_is_named(data, cause, tmp_path):
    path = tmp_path / "a.mlir"
    path.write_bytes(data)
    with pytest.raises(ParseError, match=cause):
        parse(read_source(path))


def test_a_missing_or_huge_file(tmp_path):
    path = tmp_path / "a.mlir"
    with pytest.raises(ParseError, match="No such file"):
        read_source(path)
    with path.open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(ParseError, match="larger than the limit"):
        read_source(path)


@pytest.mark.parametrize("mark", ["unread", "unread_script", "lifted", "adapter", "opaque"])
def test_the_marks_that_checks_trust_are_reserved(mark):
    with pytest.raises(InputError, match="reserved"):
        parse(f"func.func @f() attributes {{mlir_prove.{mark}}} {{ return }}")


@pytest.mark.parametrize("comment", [">} : i8", 'say "', "(see"])
def test_a_comment_that_mlir_would_take_for_part_of_a_dialect_attribute_is_refused(comment):
    text = "module attributes {{a.b = #acme.tiles<4, // {}\n8>}} {{}}"
    assert parse(text.format("rows (of 4) -> columns")).attributes["a.b"].name == "acme.tiles"
    with pytest.raises(InputError, match="a comment in a dialect's attribute"):
        parse(text.format(comment))


def test_a_module_that_cannot_be_read_is_an_error():
    with pytest.raises(ParseError, match="the module has a second value for 'sym_name'"):
        parse('module @a attributes {sym_name = "b"} {}')


def test_a_signature_may_be_an_alias_of_a_function_type_alone():
    use, plain = map(in_function, ['%y = "arith.negf"(%x) : !s', "%y = arith.negf %x : f32"])
    assert same_ir(parse(f"!s = (f32) -> f32\n{use}"), parse(plain))
    with pytest.raises(ParseError, match="expected a function type"):
        parse(f"!s = f32\n{use}")


@pytest.mark.parametrize("opener", ["<= y", "dense<y->"])
def test_a_dialects_body_does_not_end_before_mlir_ends_it(opener):
    hidden = "func.func @f() { return }\ntransform.x >"
    with pytest.raises(InputError, match=r"holds '<='|well-formed"):
        parse(f"#a = #arith<fastmath<none> {opener}>\n{hidden}")
