"""The two sides of a spec of a bug of MLIR, and what each does when it really runs."""

import copy
import math
import re
import shlex
from functools import cached_property

import numpy as np

from mlir_prove.ir.floats import FORMATS
from mlir_prove.ir.syntax import parse, print_op
from mlir_prove.ir.types import FloatType
from mlir_prove.semantics.replay.valuation import Cells, Valuation
from mlir_prove.semantics.state.program import Program, signature_of, symbols_of
from tests.checker.proof.real_passes import rewritten
from tests.environment import ROOT
from tests.judge.code import Code
from tests.judge.inputs import element_type, parameters, width, witness_input, wrapped
from tests.judge.runner import PLAIN, DidNotRun
from tests.judge.tosa_runs import stored_type
from tests.judge.trees import function_of
from tests.semantics.execution import comparison, reference_model

FAULT = "fault"
_OF_RELEASE_22 = re.compile(
    r"^// @tgt is mlir-opt 22 output.*EXPECT: refuted", re.MULTILINE | re.DOTALL
)
_TOSA_PASSES = "tosa-to-linalg-named,tosa-to-linalg,tosa-to-arith,tosa-to-tensor"
_LOWER_TOSA = f"--pass-pipeline=builtin.module(func.func({_TOSA_PASSES}))"


def used_by(name, text):
    """That function, as `@f`, and the symbols that it needs."""
    symbols = symbols_of(parse(text))
    printed = "\n".join(map(print_op, Program(symbols[name], symbols).used))
    return re.sub(rf"@{name}\b", "@f", printed).replace(f'sym_name = "{name}"', 'sym_name = "f"')


def after(text, flags):
    return used_by("f", rewritten(text, "--mlir-print-local-scope", *shlex.split(flags)))


class BugSpec:
    def __init__(self, path):
        self.path, self.text = path, path.read_text()
        self.flags = re.search(r"^// @tgt is mlir-opt 22 output: (.*)", self.text, re.MULTILINE)[1]

    @cached_property
    def source(self):
        return used_by("src", self.text)

    @cached_property
    def target(self):
        return used_by("tgt", self.text).replace("@tgt_", "@")

    @property
    def is_tosa(self):
        return "tosa." in self.source


SPECS = {
    path.stem: BugSpec(path)
    for folder in ("bugs", "miscompiles")
    for path in sorted((ROOT / "specs" / folder).glob("*.mlir"))
    if _OF_RELEASE_22.search(path.read_text())
}


def _input(text, arguments):
    """An argument is a number, nested lists, or an entry of a witness with its `buffer` inline."""
    module, inputs, buffers = parse(text), [], {}
    for name, argument in zip(parameters(module), arguments, strict=False):
        if isinstance(argument, dict):
            buffers[name] = {"shape": [len(argument["buffer"])], "values": argument["buffer"]}
            inputs.append(argument | {"name": name, "buffer": name})
        else:
            inputs.append({"name": name, "shape": np.shape(argument), "values": argument})
    return witness_input(module, {"inputs": inputs, "buffers": buffers})


def _with_constants(text, arguments):
    """A caller that passes the scalars as constants, for the optimizer to see."""
    signature = signature_of(function_of(parse(text)))
    code = Code()

    def body(*values):
        operands = [
            value if hasattr(value.type, "shape") else code.constant(number, value.type)
            for value, number in zip(values, arguments, strict=True)
        ]
        return code.call("callee", operands, signature.results)

    caller = code.symbols[code.define("f", signature.inputs, body)].replace("private ", "", 1)
    return re.sub(r"@f\b", "@callee", text) + "\n" + caller


def _bits(number, type):
    type = element_type(type)
    if isinstance(type, FloatType):
        return FORMATS[type.name].encode(float(number))
    return int(number) % 2 ** width(type)


def _number(bits, type):
    type = element_type(type)
    if isinstance(type, FloatType):
        return FORMATS[type.name].decode(bits)
    return wrapped(bits, width(type)) if width(type) > 1 else bits


class Execution:
    """Of both sides on one input. What a side shows is its results, then its buffers, flattened."""

    def __init__(self, spec, arguments):
        self.spec, self.arguments = spec, arguments
        self._sample = comparison.Sample(spec.source, _input(spec.source, arguments))

    def by_our_semantics(self):
        """Of the source, with `None` for poison."""
        shown = zip(self._sample.shown, self._sample.expected, strict=True)
        return [
            None if is_poison else _number(_bits(number, value.type), value.type)
            for value, (numbers, poison) in shown
            for number, is_poison in zip(numbers.flat, poison.flat, strict=True)
        ]

    def by_runner(self, text, first="", codegen=PLAIN, has_constants=False):
        """`first` are flags that run before the usual lowering."""
        text = _with_constants(text, self.arguments) if has_constants else text
        text = after(text, first) if first else text
        # One-Shot Bufferize accepts no other kind.
        text = re.sub(r"(to_tensor \S+) :", r"\1 restrict :", text)
        text = after(text, _LOWER_TOSA) if "tosa." in text else text
        sample = copy.copy(self._sample)
        module = parse(text)
        sample.text, sample.signature = text, signature_of(function_of(module))
        sample.types = tuple(parameters(module).values())
        (outcome,) = comparison.run_all([sample], codegen=codegen)
        if isinstance(outcome, DidNotRun):
            raise outcome
        if outcome.signal or outcome.notes:
            return FAULT
        return [
            _number(bits, value.type)
            for value, (_, cells) in zip(sample.shown, sample.read(outcome), strict=True)
            for bits in cells
        ]

    def by_reference_model(self, folder):
        """Of the source."""
        given = dict(zip(parameters(parse(self.spec.source)).items(), self.arguments, strict=True))
        arrays = {
            name: np.array(values, stored_type(type.element))
            for (name, type), values in given.items()
        }
        valuation = Valuation(draw=lambda key, *_: Cells(arrays[key.name]))
        sample = reference_model.Sample(self.spec.source, valuation)
        (generic,) = reference_model.generic_forms([sample])
        results = sample.by_reference_model(generic, folder)
        return [number for result in results for number in result.ravel().tolist()]


def is_same(ours, theirs):
    """The zeros differ, NaNs do not, and poison is anything."""
    if ours is None or (isinstance(ours, float) and math.isnan(ours)):
        return ours is None or math.isnan(theirs)
    return ours == theirs and math.copysign(1, ours) == math.copysign(1, theirs)


def first_difference(ours, theirs):
    """The pair of numbers at that place, `FAULT`, or `None` if there is none."""
    if theirs == FAULT:
        return FAULT
    pairs = zip(ours, theirs, strict=True)
    return next((pair for pair in pairs if not is_same(*pair)), None)
