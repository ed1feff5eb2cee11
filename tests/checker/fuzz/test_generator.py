import re
import subprocess
from functools import cache

import pytest

from mlir_prove.checker import Verdict, check
from mlir_prove.checker.fuzz.generate import program, whole_program
from mlir_prove.checker.fuzz.shrink import smaller
from mlir_prove.ir.syntax import parse
from mlir_prove.ir.verifier import verify
from mlir_prove.semantics.interpreter.support import require_support
from mlir_prove.semantics.state.program import Program, symbols_of
from tests.environment import tool


@cache
def programs():
    return [program(str(seed)) for seed in range(600)]


def test_a_seed_fixes_its_program():
    assert [program(str(seed)) for seed in range(20)] == programs()[:20]
    assert len(set(programs())) > 580


def test_programs_are_valid_and_supported():
    for text in programs():
        verify(module := parse(text))
        require_support(Program(module.body.operations[0], symbols_of(module)))


def test_mlir_accepts_the_programs():
    command = [tool("mlir-opt-22"), "--split-input-file"]
    done = subprocess.run(
        command, input="// -----\n".join(programs()), text=True, capture_output=True
    )
    assert done.stderr.count("error:") <= 0.01 * len(programs()), done.stderr


def test_whole_programs_are_valid():
    for seed in range(300):
        verify(parse(whole_program(str(seed)).text))


def test_most_programs_are_defined_on_some_input():
    verdicts = [check(text, text, timeout=30)[0].verdict for text in programs()[:30]]
    assert verdicts.count(Verdict.PROVED) >= 26


@pytest.mark.parametrize(
    "edge",
    [
        r"tensor<[fi]\d+>",
        r"tensor<(\w+x)?0x",
        r"strided<\[\?, \?\], offset: \?>",
        r"subview .* memref<\w+x\w+x[fi]\d+.* to memref<[\d?]+x[fi]",
        r"-2147483648 : i32",
        r"-0\.0",
        "0x7FC00000",
    ],
)
def test_edges_occur(edge):
    assert any(re.search(edge, text) for text in programs())


@pytest.mark.parametrize(("family", "absent"), [("tensor", "memref"), ("memref", "tensor")])
def test_a_family_leaves_the_others_out(family, absent):
    assert not any(absent in program(str(seed), (family,)) for seed in range(100))


def size(text):
    ops = list(parse(text).walk())
    return len(ops), len(ops[-1].operands) + len(ops[1].body.arguments)


def test_shrinking_gives_valid_programs_that_are_smaller():
    candidates = [(text, small) for text in programs()[:12] for small in smaller(text)]
    assert len(candidates) > 50
    for text, small in candidates:
        verify(parse(small))
        assert size(small) < size(text)


def test_a_fault_in_unused_ops_can_be_cut_out_of_the_rest():
    text = """func.func @f(%x: i32) {
      %a = arith.addi %x, %x : i32
      %b = arith.remui %x, %a : i32
      %c = arith.muli %b, %b : i32
      return
    }"""
    while kept := next((small for small in smaller(text) if "remui" in small), None):
        text = kept
    assert re.findall(r"= (\S+)", text) == ["arith.remui"]


def test_tosa_programs_are_valid_and_supported():
    texts = [program(str(seed), ("tosa",)) for seed in range(150)]
    for text in texts:
        symbols = symbols_of(module := parse(text))
        verify(module)
        require_support(Program(symbols["f"], symbols))
    command = [tool("mlir-opt-22"), "--split-input-file"]
    done = subprocess.run(command, input="// -----\n".join(texts), text=True, capture_output=True)
    assert done.stderr.count("error:") <= 0.02 * len(texts), done.stderr
    assert all(any(word in text for text in texts) for word in ("tosa.rescale", "<?x", "IGNORE"))


@pytest.mark.parametrize(
    ("family", "words"),
    [
        ("loops", "scf.while scf.parallel scf.forall unsigned"),
        ("affine", "affine.for affine.if iter_args delinearize_index"),
        ("vector", "vector.mask transfer_write shape_cast constant_mask"),
        ("llvm", "index. memref.subview vector. arith."),
    ],
)
def test_a_further_family_is_valid_and_has_its_ops(family, words):
    texts = [program(str(seed), (family,)) for seed in range(60)]
    for text in texts:
        verify(parse(text))
    whole = "// -----\n".join(texts)
    command = [tool("mlir-opt-22"), "--split-input-file"]
    assert subprocess.run(command, input=whole, text=True, capture_output=True).stderr == ""
    assert [word for word in words.split() if word not in whole] == []
