"""Generates programs that are defined, and compares our results with MLIR's."""

import math
from functools import cached_property

import numpy as np

from checker.search.comparison import arrays_of
from ir.floats import FORMATS
from semantics.concrete.run import Broken
from semantics.values import Scalar, boxed
from tests.semantics.concretely import outcome_of, program_of
from tests.semantics.execution import (
    control_ops,
    linalg_ops,
    memref_ops,
    scalar_ops,
    tensor_ops,
    vector_ops,
)
from tests.semantics.execution.builder import MAKERS, Builder, listed, shaped, typed, width
from tests.semantics.execution.runner import DidNotRun, read_shown

MODULES = [scalar_ops, tensor_ops, memref_ops, control_ops, vector_ops, linalg_ops]

# Ops that give the next one something other than a constant to work on.
_FEEDERS = {
    tensor_ops: "tensor.extract_slice tensor.insert_slice tensor.pad tensor.expand_shape",
    memref_ops: "memref.subview memref.transpose memref.expand_shape memref.collapse_shape",
    vector_ops: "vector.transpose vector.shape_cast memref.transpose",
}
_ATTEMPTS = 200


def ops_of(module):
    return [name for name, maker in MAKERS.items() if maker.__module__ == module.__name__]


class Sample:
    """A program around the op `name`."""

    def __init__(self, name, module, random):
        self.name, self.built = name, Builder(random)
        feeders = _FEEDERS.get(module, "").split()
        for op in [*random.sample(feeders, min(random.randint(0, 2), len(feeders))), name]:
            MAKERS[op](self.built, op)
        self.program = program_of(self.text)
        self.expected = self._results()

    @cached_property
    def text(self):
        """As a function that returns what MLIR's version prints."""
        lines, results = list(self.built.lines), []
        for number, (value, _) in enumerate(self.built.shown):
            if value.kind == "memref":
                type = shaped("tensor", value.static, value.element)
                # A copy outlives a buffer on the stack.
                held = f"%held{number}"
                lines.append(f"{held} = bufferization.to_tensor {value.typed} to {type}")
                lines.append(f"%shown{number} = bufferization.alloc_tensor() copy({held}) : {type}")
                value = value._replace(name=f"%shown{number}", type=type)
            results.append(value)
        header = f"func.func @f() -> ({listed(value.type for value in results)}) {{"
        body = [header, *lines, f"return {typed(results)}", "}"]
        return "\n".join([*self.built.symbols.values(), *body])

    def _results(self, **options):
        outcome = outcome_of(self.program, **options)
        self._makes_choices = "choice" in outcome.run.notes
        return [
            arrays_of(outcome, boxed(r) if isinstance(r, Scalar) else r) for r in outcome.results
        ]

    @property
    def defined_elements(self):
        return sum(int(np.count_nonzero(~poison)) for _, poison in self.expected)

    def disagreement(self, printed):
        """What differs, with loops run trip by trip and then with loops summarised."""
        if isinstance(printed, DidNotRun):
            return str(printed)
        words = iter(printed)
        theirs = [read_shown(value, words) for value, _ in self.built.shown]
        for summarises in (False, True):
            ours = self._results(summarises=True) if summarises else self.expected
            wrong = self._differences(ours, theirs)
            for choices in range(1, 8 if wrong and self._makes_choices else 0):
                other = self._results(summarises=summarises, choices=choices)
                wrong = {at: wrong[at] for at in wrong.keys() & self._differences(other, theirs)}
            if wrong:
                return f"{min(wrong.items())}{' when summarised' * summarises}"
        return None

    def _differences(self, ours, theirs):
        found = {}
        for (value, ulps), (numbers, poison), (shape, bits) in zip(
            self.built.shown, ours, theirs, strict=True
        ):
            if shape != numbers.shape:
                found[value.name, ()] = f"shape {numbers.shape}, but MLIR gives {shape}"
                continue
            for index, pattern in zip(np.ndindex(shape), bits, strict=True):
                if not poison[index] and not _agrees(numbers[index], pattern, value.element, ulps):
                    found[value.name, index] = f"{numbers[index]}, but MLIR gives {pattern:#x}"
        return found


def _agrees(number, bits, element, ulps):
    if element not in FORMATS:
        return int(number) % 2 ** width(element) == bits
    layout = FORMATS[element]
    if math.isnan(number) or math.isnan(layout.decode(bits)):
        return math.isnan(number) and math.isnan(layout.decode(bits))
    return abs(layout.encode(float(number)) - bits) <= ulps


def defined_sample(name, module, random):
    """One that has no fault, and shows something that is not poison."""
    for _ in range(_ATTEMPTS):
        try:
            sample = Sample(name, module, random)
        except Broken:
            continue
        if sample.defined_elements:
            return sample
    raise AssertionError(f"no program with {name} is defined")
