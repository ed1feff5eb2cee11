"""A meaning answers for every inherent attribute of its ops, and sees no discardable one."""

import re
from pathlib import Path

import pytest
from attrs import evolve

from mlir_prove.ir.schema import known_schema
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.interpreter import registry
from tests.environment import missing, tool
from tests.semantics.concretely import program_of
from tests.semantics.verdicts import check_all

BUILT_IN = {name: m for name, m in registry.all_meanings().items() if registry.is_built_in(name)}
INHERENT = {name: known_schema(name).inherent for name in BUILT_IN}

NOT_IN_RELEASE_22 = {
    *[f"linalg.{op}_transpose_{side}" for op in ("matmul", "batch_matmul") for side in "ab"],
    *("linalg.elemwise_binary", "linalg.elemwise_unary", "linalg.matmul_unsigned"),
    *("memref.construct_strided_metadata", "vector.extractelement", "vector.insertelement"),
}
WRITTEN_IN_CPP = {"affine.dma_start", "affine.dma_wait"}


def defined_by_release_22():
    """Each op's attributes and properties, from the C++ that MLIR generates for it."""
    headers = Path(tool("mlir-opt-22")).resolve().parent.parent / "include" / "mlir"
    if not headers.is_dir():
        missing("the headers of release 22 are not installed")
    folders = "Affine Arith Bufferization ControlFlow Func Index Linalg Math MemRef SCF Tensor UB"
    files = [headers / "IR" / "BuiltinOps.h.inc"]
    for folder in [*folders.split(), "Vector", "Complex", "Tosa"]:
        files += (headers / "Dialect" / folder / "IR").glob("*.h.inc")
    files += (headers / "Dialect" / "LLVMIR").glob("LLVM*Ops.h.inc")
    defined = {}
    for file in files:
        for op in re.split(r"\nclass \w+GenericAdaptorBase \{", file.read_text())[1:]:
            name = re.search(r'getOperationName\(\) \{\s*return [\w:]+\("([\w.]+)"', op)[1]
            listed = re.search(r"getAttributeNames\(\) \{(.*?)\n  \}", op, re.DOTALL)[1]
            defined[name] = {*re.findall(r'"(\w+)"', listed), *re.findall(r"using (\w+)Ty =", op)}
    return defined


def test_the_table_agrees_with_release_22():
    defined = defined_by_release_22()
    assert INHERENT.keys() - defined.keys() == NOT_IN_RELEASE_22 | WRITTEN_IN_CPP
    ours = {name: set(names) for name, names in INHERENT.items() if name in defined}
    assert ours == {name: defined[name] for name in ours}


def test_a_meaning_declares_only_inherent_attributes():
    for name, meaning in BUILT_IN.items():
        family = [op for op, other in BUILT_IN.items() if other.definition is meaning.definition]
        inherent = {attribute for op in family for attribute in INHERENT[op]}
        assert meaning.reads | meaning.ignores <= inherent, name
        assert not meaning.reads & meaning.ignores, name


@pytest.mark.parametrize("spelling", ["<{isExact}>", "{isExact}"])
def test_an_inherent_attribute_that_the_meaning_does_not_name_is_unsupported(monkeypatch, spelling):
    forgetful = evolve(BUILT_IN["arith.divsi"], reads=frozenset())
    monkeypatch.setitem(registry._meanings, "arith.divsi", forgetful)
    text = f"""func.func @f(%x: i8) -> i8 {{
      %r = "arith.divsi"(%x, %x) {spelling} : (i8, i8) -> i8
      return %r : i8
    }}"""
    with pytest.raises(Unsupported, match=r"'isExact' of op 'arith\.divsi'"):
        program_of(text)


@pytest.mark.parametrize("flag", ["isExact", "overflowFlags = #arith.overflow<nsw>"])
@pytest.mark.parametrize("op", ["index.shru", "index.add"])
def test_a_property_of_an_op_with_the_same_meaning_is_unsupported(op, flag):
    text = f"""func.func @f(%x: index) -> index {{
      %r = "{op}"(%x, %x) <{{{flag}}}> : (index, index) -> index
      return %r : index
    }}"""
    with pytest.raises(Unsupported, match=f"the property '{flag.split()[0]}'"):
        program_of(text)


def test_only_functions_keep_discardable_attributes():
    program = program_of("""
      memref.global @g : memref<i8> {note}
      func.func private @outside() attributes {llvm.readnone}
      func.func @f(%c: i1) {
        scf.if %c { func.call @outside() {note} : () -> () } {note}
        %g = memref.get_global @g : memref<i8> {note}
        return
      }""")
    assert len(program.used) == 3
    assert not any("note" in op.attributes for op in program.operations)
    assert "llvm.readnone" in program.symbols["outside"].attributes
    assert program.function is program.symbols["f"]


NSW = "{overflowFlags = #arith.overflow<nsw>}"
NUW = "{overflowFlags = #arith.overflow<nuw>}"

# Each source would be poison where the target differs from it, if the attribute were obeyed.
FOREIGN = [
    ("i8", "i32", "arith.extui %x {nonNeg} : i8 to i32", "arith.extsi %x : i8 to i32"),
    ("i8", "f32", "arith.uitofp %x {nonNeg} : i8 to f32", "arith.sitofp %x : i8 to f32"),
    (
        "index",
        "index",
        f'"index.add"(%x, %x) {NSW} : (index, index) -> index',
        "arith.addi %x, %x overflow<nsw> : index",
    ),
    (
        "index",
        "index",
        '"index.shru"(%x, %x) {isExact} : (index, index) -> index',
        "arith.shrui %x, %x exact : index",
    ),
    (
        "index",
        "i8",
        f"arith.index_cast %x {NUW} : index to i8",
        "arith.index_cast %x : index to i64\n%s = arith.trunci %r overflow<nuw> : i64 to i8",
    ),
]


def test_a_flag_of_another_op_is_not_obeyed():
    def text(argument, result, body):
        last = "%s" if "%s" in body else "%r"
        return (
            f"func.func @f(%x: {argument}) -> {result} {{\n%r = {body}\nreturn {last} : {result}}}"
        )

    pairs = [(text(a, r, source), text(a, r, target)) for a, r, source, target in FOREIGN]
    assert [result.verdict for result in check_all(pairs)] == ["refuted"] * len(pairs)
