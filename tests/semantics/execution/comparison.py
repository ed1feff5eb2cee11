"""A generated program on one input, by our semantics and by `mlir-runner`."""

import itertools
import math
import re
from functools import cached_property

import numpy as np
from attrs import evolve

from mlir_prove.checker.fuzz.generate import program_with
from mlir_prove.checker.fuzz.steps.complexes import INEXACT
from mlir_prove.checker.fuzz.steps.functions import LIBRARY
from mlir_prove.checker.search.comparison import arrays_of
from mlir_prove.ir.attributes import StridedLayout, TypeAttr
from mlir_prove.ir.counterparts import counterpart
from mlir_prove.ir.floats import FORMATS
from mlir_prove.ir.syntax import parse
from mlir_prove.ir.types import FloatType, MemRefType, TensorType, VectorType
from mlir_prove.semantics.replay.run import Broken
from mlir_prove.semantics.values import Scalar, boxed
from tests.judge.code import Code, listed
from tests.judge.harness import Harness
from tests.judge.inputs import element_type, input_for, parameters, width, wrapped
from tests.judge.layout import Run
from tests.judge.runner import PLAIN, DidNotRun, outcomes
from tests.judge.trees import function_of
from tests.semantics.concretely import outcome_of, program_of

# The bound that the checker allows a library function, in units in the last place.
_LIBRARY_ULPS = 4
_APPROXIMATE = {f"math.{name}" for name in (*LIBRARY.split(), "sincos", "fpowi")}
_INEXACT_COMPLEX = {f"complex.{name}" for name in INEXACT.split()}
# One NaN would hide the rest of a sum, so many inputs have tame floats.
_MOODS = ["edge", "edge", "named", "small"]
_ATTEMPTS = 400
_RUNTIME = "malloc|free|memrefCopy"
_DECLARATION = re.compile(rf"llvm.func @({_RUNTIME})\(.*")


def _literal(bits, type):
    return f"0x{bits:X}" if isinstance(type, FloatType) else str(wrapped(bits, width(type)))


def _dense(cells, sizes, element):
    texts = np.array([_literal(cell, element) for cell in cells[: math.prod(sizes)]], object)
    return f"dense<{str(texts.reshape(sizes).tolist()) if texts.size else ''}>".replace("'", "")


def _argument(code, type, view, cells):
    """The value, and the whole buffer if it is a memref."""
    element = element_type(type)
    if type == element:
        return code.constant(_literal(cells[0], type), type), None
    if not isinstance(type, MemRefType):
        own = evolve(type, shape=tuple(view.sizes))
        return code.cast(
            "tensor.cast", code.constant(_dense(cells, view.sizes, element), own), type
        ), None
    flat = (len(cells),)
    contents = code.constant(_dense(cells, flat, element), TensorType(flat, element))
    buffer = code.let("memref.alloc() : $", MemRefType(flat, element))
    text = f"bufferization.materialize_in_destination {contents} in writable {buffer}"
    code.do(f"{text} : ({contents.spelt}, {buffer.spelt}) -> ()")
    sizes, strides = (listed(map(code.constant, numbers)) for numbers in (view.sizes, view.strides))
    fields = f"offset: [{code.constant(view.offset)}], sizes: [{sizes}], strides: [{strides}]"
    unknown = (None,) * len(view.sizes)
    loose = MemRefType(unknown, element, StridedLayout(unknown, None))
    value = code.let(f"memref.reinterpret_cast {buffer} to {fields} : {buffer.spelt} to $", loose)
    return code.cast("memref.cast", value, type), buffer


def _as_tensor(code, value):
    if not isinstance(value.type, MemRefType):
        return value
    type = TensorType(value.type.shape, value.type.element)
    return code.let(f"bufferization.to_tensor {value.typed} to $", type)


class Sample:
    """The function `@f` of `text`. Raises `Broken` if it is undefined on `input`."""

    def __init__(self, text, input):
        self.text, self.input = text, input
        module = parse(text)
        self.signature = function_of(module).attribute("function_type", TypeAttr).type
        self.types = tuple(parameters(module).values())
        self.ops = {op.name for op in module.walk()}
        self.expected = self.results()

    def renamed(self, prefix):
        return re.sub(rf"@(?!(?:{_RUNTIME})\b)(?=\w)", f"@{prefix}", self.text)

    @cached_property
    def _closed(self):
        """As a function that takes nothing, and returns what the harness prints."""
        code = Code()

        def body():
            given = [
                _argument(code, type, view, self.input.buffers[view.buffer].cells)
                for type, view in zip(self.types, self.input.views, strict=True)
            ]
            results = code.call("own_f", [value for value, _ in given], self.signature.results)
            buffers = [buffer for _, buffer in given if buffer]
            self.shown = [_as_tensor(code, value) for value in (*results, *buffers)]
            return self.shown

        return program_of(f"{self.renamed('own_')}\n{code.symbols[code.define('f', [], body)]}")

    def results(self, **options):
        outcome = outcome_of(self._closed, **options)
        self._makes_choices = "choice" in outcome.run.notes
        return [
            arrays_of(outcome, boxed(r) if isinstance(r, Scalar) else r) for r in outcome.results
        ]

    @property
    def defined_elements(self):
        """Of the results, or of the buffers if there are none."""
        own = self.expected[: len(self.signature.results) or None]
        return sum(int(np.count_nonzero(~poison)) for _, poison in own)

    @property
    def _ulps(self):
        is_approximate = not _APPROXIMATE.isdisjoint(map(counterpart, self.ops))
        # In a softmax, one exponential is divided by a sum of them.
        return _LIBRARY_ULPS * (2 * ("linalg.softmax" in self.ops) or is_approximate)

    def read(self, outcome):
        """The shape and the bits of each value that was printed."""
        numbers = [line.split()[-1] for line in outcome.lines if line not in ("results", "memory")]
        words = (int(number) % 2**64 for number in numbers)
        for value in self.shown:
            type, shape = value.type, getattr(value.type, "shape", ())
            shape = shape if isinstance(type, VectorType) else [next(words) for _ in shape]
            lows = range(0, width(element_type(type)), 64)
            places = itertools.product(*map(range, shape))
            yield tuple(shape), [sum(next(words) << low for low in lows) for _ in places]

    def disagreement(self, outcome):
        """What differs, with loops run trip by trip and then with loops summarised."""
        if isinstance(outcome, DidNotRun) or outcome.signal or outcome.notes:
            return str(outcome)
        theirs = list(self.read(outcome))
        for summarises in (False, True):
            ours = self.results(summarises=True) if summarises else self.expected
            wrong = self._differences(ours, theirs)
            if wrong and self.ops & _INEXACT_COMPLEX:
                wrong = {at: why for at, why in wrong.items() if not self._is_near(at, theirs)}
            for choices in range(1, 8 if wrong and self._makes_choices else 0):
                other = self.results(summarises=summarises, choices=choices)
                wrong = {at: wrong[at] for at in wrong.keys() & self._differences(other, theirs)}
            if wrong:
                return f"{min(wrong.items())}{' when summarised' * summarises}"
        return None

    def _is_near(self, at, theirs):
        """Within the error that the ruling on complex ops allows, without the checker's margin."""
        (number, index), moved = at, self.results(noise=1)
        ours, edge = [float(results[number][0][index]) for results in (self.expected, moved)]
        other = FORMATS[self.shown[number].type.name].decode(theirs[number][1][0])
        is_open = math.isnan(ours) != math.isnan(edge)
        return is_open or abs(other - ours) <= abs(edge - ours)

    def _differences(self, ours, theirs):
        found = {}
        for number, (value, (numbers, poison), (shape, bits)) in enumerate(
            zip(self.shown, ours, theirs, strict=True)
        ):
            if shape != numbers.shape:
                found[number, ()] = f"shape {numbers.shape}, but MLIR gives {shape}"
                continue
            element = element_type(value.type)
            for index, pattern in zip(np.ndindex(shape), bits, strict=True):
                if not poison[index] and not _agrees(numbers[index], pattern, element, self._ulps):
                    found[number, index] = f"{numbers[index]}, but MLIR gives {pattern:#x}"
        return found


def _agrees(number, bits, element, ulps):
    if not isinstance(element, FloatType):
        return int(number) % 2 ** width(element) == bits
    layout = FORMATS[element.name]
    if math.isnan(number) or math.isnan(layout.decode(bits)):
        return math.isnan(number) and math.isnan(layout.decode(bits))
    return abs(layout.encode(float(number)) - bits) <= ulps


def defined_sample(name, random):
    """One around the op `name` that has no fault, and shows something that is not poison."""
    for _ in range(_ATTEMPTS):
        program = program_with(name, random)
        # The lowering of a contraction picks its own order, so its sums must be exact.
        mood = "plain" if name == "vector.contract" else random.choice(_MOODS)
        # On edge values an inexact complex op may give anything.
        mood = random.choice(["named", "small"]) if name in _INEXACT_COMPLEX else mood
        try:
            sample = Sample(
                program.text, input_for(parse(program.text), program.arguments, random, mood)
            )
        except Broken:
            continue
        if sample.defined_elements:
            return sample
    raise AssertionError(f"no program with {name} is defined")


def run_all(samples, skipped=(), codegen=PLAIN):
    """The outcome of each, or why MLIR could not run it. MLIR reads the text itself."""
    harness = Harness()
    for number, sample in enumerate(samples):
        text = sample.renamed(f"program{number}_")
        harness.symbols |= {found[1]: found[0] for found in _DECLARATION.finditer(text)}
        harness.symbols[f"program{number}"] = _DECLARATION.sub("", text)
        harness.add_case(f"program{number}_f", sample.signature, sample.types)
    runs = [Run(number, sample.input) for number, sample in enumerate(samples)]
    try:
        # MLIR's own checks refuse empty slices that we allow.
        return outcomes(harness, runs, ["--generate-runtime-verification", *skipped], codegen)
    except DidNotRun as failure:
        if len(samples) == 1:
            return [failure]
        half = len(samples) // 2
        return run_all(samples[:half], skipped, codegen) + run_all(samples[half:], skipped, codegen)
