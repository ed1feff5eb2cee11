"""The `rewrite` command prints only IR that it has checked."""

import pytest

from mlir_prove.checker.cli import main
from mlir_prove.ir import rewrites
from mlir_prove.ir.syntax import parse
from tests.environment import ROOT

CONCAT = ROOT / "examples" / "demo" / "before.mlir"

PRODUCERS = """
func.func @f(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %x: f32, %k: index) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %n = tensor.dim %a, %c0 : tensor<?x?xf32>
  %m = tensor.dim %b, %c1 : tensor<?x?xf32>
  %e = tensor.empty(%n, %m) : tensor<?x?xf32>
  %z = linalg.fill ins(%zero : f32) outs(%e : tensor<?x?xf32>) -> tensor<?x?xf32>
  %p = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%z : tensor<?x?xf32>)
      -> tensor<?x?xf32>
  %f = tensor.empty(%k, %m) : tensor<?x?xf32>
  %q = linalg.fill ins(%x : f32) outs(%f : tensor<?x?xf32>) -> tensor<?x?xf32>
  %r = tensor.concat dim(0) %p, %q : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}"""


@pytest.fixture
def rewrite(tmp_path, capsys):
    def run(text, *names):
        path = tmp_path / "input.mlir"
        path.write_text(text)
        flags = [f"--apply={name}" for name in names]
        code = main(["rewrite", str(path), "--timeout=120", "--require=proved", "-j1", *flags])
        return code, *capsys.readouterr()

    return run


def test_the_producers_of_a_dynamic_concat_write_into_its_result(rewrite):
    code, output, log = rewrite(PRODUCERS, "decompose-concat", "eliminate-empty-tensors")
    assert (code, log.count("proved @f")) == (0, 2), log
    ops = list(parse(output, "output").walk())
    producers = {result: op.name for op in ops for result in op.results}
    assert [op.name for op in ops].count("tensor.empty") == 1
    inits = [producers[op.operands[1]] for op in ops if op.name == "linalg.fill"]
    assert inits == ["tensor.extract_slice"] * 2


def test_a_wrong_rewrite_prints_no_ir(rewrite, monkeypatch):
    wrong = parse(CONCAT.with_name("wrong.mlir").read_text(), "wrong")
    monkeypatch.setattr(rewrites, "apply", lambda module, spec: wrong)
    code, output, log = rewrite(CONCAT.read_text(), "decompose-concat")
    assert (code, output) == (1, "")
    assert "refuted @join" in log


def test_a_change_that_cannot_be_checked_prints_no_ir(rewrite):
    text = CONCAT.read_text().replace("  return", '  "arith.trace"() : () -> ()\n  return')
    code, output, log = rewrite(text, "decompose-concat")
    assert (code, output) == (3, "")
    assert "arith.trace" in log


def test_a_function_that_is_left_alone_needs_no_meaning(rewrite):
    other = 'func.func @other() {\n  "acme.trace"() : () -> ()\n  return\n}'
    code, output, _ = rewrite(CONCAT.read_text() + other, "decompose-concat")
    assert code == 0
    assert "acme.trace" in output and "tensor.concat" not in output


def test_a_rewrite_that_changes_nothing_says_so(rewrite):
    code, output, log = rewrite(CONCAT.read_text(), "fold-insert-slice")
    assert (code, log.strip()) == (0, "fold-insert-slice changed nothing")
    assert "tensor.concat" in output


def test_bad_input_gets_its_position(rewrite):
    code, output, log = rewrite("func.func @f() {\n  return %x : i32\n}", "fold-insert-slice")
    assert (code, output) == (2, "")
    assert "input.mlir:2:" in log


@pytest.mark.parametrize("name", ["fold", "decompose-concat=fast"])
def test_an_unknown_rewrite_or_option_is_wrong_usage(rewrite, capsys, name):
    with pytest.raises(SystemExit, match="2"):
        rewrite(CONCAT.read_text(), name)
    assert "unknown" in capsys.readouterr().err
