"""The prediction takes linear work, and a note on destinations never costs the verdict."""

import os
import signal

import pytest

from mlir_prove import check
from mlir_prove.checker import destinations
from mlir_prove.checker.destinations import inquiry, uses
from mlir_prove.checker.destinations.origins import Prediction
from mlir_prove.checker.modules import tasks
from mlir_prove.ir.syntax import parse

STEPS = {
    "insert": """%x{n} = tensor.extract {a}[%i] : !t
        {b} = tensor.insert %x{n} into {a}[%i] : !t""",
    "elementwise": "{b} = linalg.add ins({a}, {a} : !t, !t) outs({a} : !t) -> !t",
    "slice": "{b} = tensor.insert_slice %s into {a}[%i] [2] [1] : tensor<2xf32> into !t",
    "branch": """{b} = scf.if %c -> !t {{
          %u{n} = tensor.insert %x into {a}[%i] : !t
          scf.yield %u{n} : !t
        }} else {{
          scf.yield {a} : !t
        }}""",
}
HEAD = """!t = tensor<4xf32>
func.func @f(%t: !t, %s: tensor<2xf32>, %x: f32, %i: index, %c: i1) -> !t {"""


def chain(step, length):
    body = "\n".join(step.format(n=n, a=f"%t{n}", b=f"%t{n + 1}") for n in range(length))
    return f"""{HEAD}
      %r = scf.for %k = %i to %i step %i iter_args(%t0 = %t) -> !t {{
        {body}
        scf.yield %t{length} : !t
      }}
      return %r : !t
    }}"""


@pytest.mark.parametrize("step", STEPS.values(), ids=STEPS)
def test_a_chain_fits_the_allowance_for_its_ops(step, monkeypatch):
    monkeypatch.setattr(uses, "_FREE_STEPS", 0)
    module = parse(chain(step, 60))
    origin = Prediction(tasks(module, module)[0].source).entry.result(0)
    assert origin.is_whole and [argument.name for argument in origin.arguments] == ["%t"]


def sliced(offset):
    """The same values, from other elements of the argument, which takes a run to tell."""
    return f"""func.func @f(%t: tensor<4xf32>, %x: f32) -> tensor<2xf32> {{
      %s = tensor.extract_slice %t[{offset}] [2] [1] : tensor<4xf32> to tensor<2xf32>
      %r = linalg.fill ins(%x : f32) outs(%s : tensor<2xf32>) -> tensor<2xf32>
      return %r : tensor<2xf32>
    }}"""


@pytest.mark.parametrize(
    "fault",
    [lambda: sum(range(10**12)), lambda: os.kill(os.getpid(), signal.SIGKILL), lambda: 1 // 0],
    ids=["overrun", "crash", "exception"],
)
def test_a_fault_of_the_inquiry_costs_only_the_note(fault, monkeypatch):
    (result,) = check(sliced(0), sliced(2))
    assert result.verdict == "proved" and "leaves its destination" in result.notes[0]
    monkeypatch.setattr(destinations, "_MOST_CPU_SECONDS", 0.1)
    monkeypatch.setattr(inquiry.Inquiry, "prove", lambda *_: fault())
    (result,) = check(sliced(0), sliced(2))
    assert (result.verdict, result.notes) == ("proved", ())


def test_a_prediction_that_is_too_long_is_unknown_only_where_it_is_required(monkeypatch):
    monkeypatch.setattr(uses, "_FREE_STEPS", -(10**6))
    before = chain(STEPS["insert"], 1)
    pair = before, before.replace("return", "%unused = arith.constant 0 : index\nreturn")
    assert check(*pair)[0].verdict == "proved"
    (required,) = check(*pair, check="destinations")
    assert required.verdict == "unknown" and "the values are proved" in required.reason
