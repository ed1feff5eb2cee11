"""The predicted buffer of each result, held against where one-shot bufferization puts it."""

import json
import re
import subprocess
from collections import defaultdict

import pytest
from hypothesis import HealthCheck, given, settings

from mlir_prove.checker.destinations.inquiry import Inquiry
from mlir_prove.checker.destinations.promises import Promises
from mlir_prove.checker.modules import Text, tasks
from mlir_prove.checker.options import Options
from mlir_prove.checker.pair import readings
from mlir_prove.ir.types import TensorType
from mlir_prove.semantics.budget import Budget
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.interpreter.support import require_support
from mlir_prove.semantics.smt.solver import Solver
from tests.environment import corpus, tool
from tests.ir.rewrites.programs import tensor_programs

BUFFERIZE = "--one-shot-bufferize=bufferize-function-boundaries"
SEPARATOR = "\n// -----\n"


def tensor_functions(tier):
    """Both sides of each case of a tier that takes and returns a tensor."""
    texts = {}
    for case in sorted((corpus() / "rewrites").glob("*/case.json")):
        if json.loads(case.read_text())["tier"] == tier:
            for side in ("before", "after"):
                text = (case.parent / f"{side}.mlir").read_text()
                if re.search(r"func\.func.*tensor<.*->.*tensor<", text):
                    texts.setdefault(text, f"{case.parent.name}/{side}")
    return texts


def bufferized(texts):
    """Empty where bufferization refuses the input."""
    command = [tool("mlir-opt-22"), "--split-input-file", BUFFERIZE]
    done = subprocess.run(command, input=SEPARATOR.join(texts), capture_output=True, text=True)
    outputs = done.stdout.split(SEPARATOR.lstrip())
    assert len(outputs) == len(texts), done.stderr[-2000:]
    return outputs


def findings(task):
    """For each tensor result, how the prediction and the real buffer compare."""
    (pair,) = readings(task.source, task.target)
    promises = Promises(pair)
    unsettled = {promise.about: promise for promise in promises.unsettled}
    for number, value in enumerate(promises.source.entry.returned):
        if not isinstance(value.type, TensorType):
            continue
        predicted, real = promises.source.entry[value], promises.target.entry.result(number)
        if not predicted.arguments:
            yield "unforeseen" if real.arguments or real.obstacle else "in a new buffer"
        elif number not in unsettled:
            yield "in the predicted region"
        else:
            inquiry = Inquiry(promises, [unsettled[number]], Options(), Solver(None))
            inquiry.prove(Budget(120))
            yield why_not(task) if inquiry.pending else "in the predicted region"


def why_not(task):
    """The prediction lets every reshape be a view. With unknown strides, a collapse copies."""
    copied = {op.operands[1] for op in task.target.operations if op.name == "memref.copy"}
    reshapes = ("memref.collapse_shape", "memref.reshape")
    if any(op.name in reshapes and op.operands[0] in copied for op in task.target.operations):
        return "copied for its layout"
    return "elsewhere"


def compared(texts):
    """The names of the programs with each finding, once for each result."""
    names = defaultdict(list)
    for (before, name), after in zip(texts.items(), bufferized(list(texts)), strict=True):
        if "func.func" not in after:
            continue
        for task in tasks(Text(before, name).parsed(), Text(after, "bufferized").parsed()):
            try:
                require_support(task.source)
                require_support(task.target)
            except Unsupported:
                continue
            for finding in findings(task):
                names[finding].append(name)
    print({finding: len(found) for finding, found in names.items()})
    return names


@pytest.mark.parametrize("tier", ["tensor", "loops"])
def test_predictions_hold_over_the_corpus(tier):
    names = compared(tensor_functions(tier))
    assert names["elsewhere"] + names["unforeseen"] == []
    assert names["in the predicted region"] and names["in a new buffer"]


def test_predictions_hold_for_generated_programs():
    texts = {}

    @settings(
        max_examples=150,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(tensor_programs())
    def collect(text):
        texts[text] = text

    collect()
    names = compared(texts)
    assert names["elsewhere"] + names["unforeseen"] == []
    assert names["in the predicted region"] and names["in a new buffer"]
