"""Hypothesis strategies for generated functions that the built-in rewrites have work to do on."""

from random import Random

from hypothesis import strategies as st

from mlir_prove.checker.fuzz.generate import program_of
from mlir_prove.checker.fuzz.steps import control, linalg, memrefs, tensors, views
from mlir_prove.ir.types import MemRefType, TensorType

_PLACING = (views.overwrite_slice, views.embed, views.update_slice, tensors.materialize)
_TENSOR_STEPS = (
    *_PLACING,
    *(views.take_slice, tensors.concat, tensors.concat, linalg.fill, linalg.generic),
    *(control.loop, control.branch),
)
_VIEWS = (views.take_slice, views.expand, views.collapse, memrefs.transpose)
_MEMREF_STEPS = (*_VIEWS, memrefs.round_trip, memrefs.round_trip, views.read)


def _programs(steps, kind):
    return st.integers().map(lambda seed: program_of(Random(seed), steps, [kind]))


def tensor_programs():
    return _programs(_TENSOR_STEPS, TensorType)


def memref_programs():
    return _programs(_MEMREF_STEPS, MemRefType)


PIPELINES = {
    "eliminate-empty-tensors": tensor_programs,
    "fold-insert-slice": tensor_programs,
    "decompose-concat": tensor_programs,
    "decompose-concat eliminate-empty-tensors fold-insert-slice": tensor_programs,
    "remove-outs-dependency": tensor_programs,
    "remove-outs-dependency=keep-block-arguments": tensor_programs,
    "expand-strided-metadata": memref_programs,
    "expand-strided-metadata=construct": memref_programs,
    "fold-metadata-round-trip": memref_programs,
    "expand-strided-metadata fold-metadata-round-trip": memref_programs,
}
