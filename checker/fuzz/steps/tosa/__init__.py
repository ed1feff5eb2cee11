"""The tosa dialect, on the types that version 1.0 of its specification lists."""

from mlir_prove.checker.fuzz.steps.tosa import control, elementwise, kernels, layout

STEPS = (*elementwise.STEPS, *layout.STEPS, *kernels.STEPS, *control.STEPS)
