"""A generated TOSA program on one input, by our semantics and by Arm's reference model."""

import numpy as np

from mlir_prove.checker.fuzz.generate import program_with
from mlir_prove.checker.search.comparison import arrays_of
from mlir_prove.checker.search.draw import FAMILIES, valuation_of
from mlir_prove.checker.search.models import Model
from mlir_prove.semantics.replay.run import Broken
from mlir_prove.semantics.terms.input_keys import InputKey
from tests.environment import tool
from tests.judge import tosa_runs
from tests.semantics.concretely import outcome_of, program_of

_FAMILIES = [*FAMILIES, "edges", "edges", "any", "any", "small", "lowest", "low", "high"]


class Sample:
    """`fault` is the condition that the input breaks, if any."""

    def __init__(self, text, valuation):
        self.text, self.program, self.valuation = text, program_of(text), valuation
        try:
            self.results, self.fault = self.run(), None
        except Broken as fault:
            self.fault = fault.condition.failure

    def run(self, **variation):
        outcome = outcome_of(self.program, self.valuation, **variation)
        arrays = [arrays_of(outcome, result) for result in outcome.results]
        assert not any(poison.any() for _, poison in arrays), self.text
        return [values for values, _ in arrays]

    @property
    def inputs(self):
        for argument in self.program.function.body.arguments:
            type = argument.type
            cells = self.valuation.contents(InputKey(argument.name), type.element, type.shape)
            yield cells.values.astype(tosa_runs.stored_type(type.element))

    def by_reference_model(self, generic, folder):
        """Its results, or `None` if it finds a `REQUIRE` broken."""
        return tosa_runs.Graph(generic, folder).results(list(self.inputs))

    def disagreement(self, theirs):
        if self.fault or theirs is None:
            is_alike = bool(self.fault) == (theirs is None)
            return None if is_alike else self.fault or "only the reference model finds a fault"
        for summarises in (False, True):
            for number, ours in enumerate(self.run(summarises=summarises)):
                if ours.shape != theirs[number].shape:
                    return f"result {number} has the shape {ours.shape}, not {theirs[number].shape}"
                wrong = ~_same(ours, theirs[number])
                if (
                    wrong.any()
                    and (wrong := wrong & ~self._is_allowed(number, theirs[number])).any()
                ):
                    return f"{ours[wrong]}, but the reference model gives {theirs[number][wrong]}"
        return None

    def _is_allowed(self, number, theirs):
        """By a choice that the op has, or by its tolerance, without the checker's margin."""
        allowed = _same(self.run(choices=7)[number], theirs)
        if theirs.dtype.kind in "bi":
            return allowed
        ours, *edges = [self.run(noise=noise)[number].astype(float) for noise in (0, 1, 2)]
        with np.errstate(all="ignore"):
            for edge in edges:
                is_near = np.abs(theirs.astype(float) - ours) <= np.abs(edge - ours)
                allowed |= (is_near & (edge != ours)) | (np.isnan(edge) != np.isnan(ours))
        return allowed


def sample_with(name, random):
    valuation = valuation_of(Model(), random.choice(_FAMILIES), random.randrange(2**32))
    return Sample(program_with(name, random).text, valuation)


def _same(ours, theirs):
    if theirs.dtype.kind in "bi":
        return np.asarray(ours.astype(theirs.dtype) == theirs)
    a, b = ours.astype(float), theirs.astype(float)
    return np.asarray((np.isnan(a) & np.isnan(b)) | ((a == b) & (np.signbit(a) == np.signbit(b))))


def generic_forms(samples):
    tool("mlir-opt-22")
    return tosa_runs.generic_forms([sample.text for sample in samples])
