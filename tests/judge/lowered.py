"""Pairs whose target is in the LLVM dialect, and is changed after MLIR has lowered it."""

from mlir_prove.ir.syntax import parse, print_op
from mlir_prove.ir.types import TensorType
from tests.judge import llvm_changes
from tests.judge.inputs import parameters
from tests.judge.mutants import Mutant, mutants
from tests.judge.runner import DidNotRun, in_llvm


def llvm_family(source, random, count):
    """A source, lowered or not, and lowered targets. There are none if MLIR cannot lower it."""
    tidying = ["--canonicalize", "--cse"] * (random.random() < 0.4)
    try:
        target = parse(in_llvm(print_op(source), tidying))
    except DidNotRun:
        return source, []
    found = mutants(target, random, count - 1, llvm_changes.CHANGES)
    return (
        (target, found)
        if random.random() < 0.35
        else (source, [Mutant(target, ("lowered",)), *found])
    )


def displaced(module, input):
    """The same values, where a wrong field of a descriptor shows.

    Each buffer starts an element before its memrefs, and a tensor has an offset and gaps.
    """
    buffers = [b._replace(cells=[1, *b.cells]) for b in input.buffers]
    views = [view._replace(base=view.base + 1) for view in input.views]
    for place, (type, view) in enumerate(zip(parameters(module).values(), views, strict=True)):
        if isinstance(type, TensorType):
            old = buffers[view.buffer]
            buffers[view.buffer] = old._replace(cells=[n for c in old.cells for n in (c, 1)])
            strides = tuple(2 * stride for stride in view.strides)
            views[place] = view._replace(offset=1, strides=strides)
    return input._replace(buffers=buffers, views=views, is_dense=False)
