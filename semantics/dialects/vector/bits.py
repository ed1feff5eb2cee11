"""Regrouping the bits of a vector into other lanes."""

import math
from collections.abc import Callable

from mlir_prove.ir.operation import Operation
from mlir_prove.ir.types import VectorType
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.interpreter.registry import meaning
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.memory.bytes import bits_of, with_bits
from mlir_prove.semantics.primitives.shaping import extents
from mlir_prove.semantics.terms.connectives import all_of, any_of
from mlir_prove.semantics.terms.integers import unsigned, wrap
from mlir_prove.semantics.terms.node import ZERO, Term
from mlir_prove.semantics.values import Index, Scalar, Tensor, choose, width_of


@meaning("vector.bitcast")
def bitcast(run: Run, op: Operation, source: Tensor) -> Tensor:
    """The bits of each row in other lanes, the lowest first. Poison if any of a lane's are."""
    before, after = op.operands[0].type, op.results[0].type
    assert isinstance(before, VectorType) and isinstance(after, VectorType)
    if before.scalable_axes != after.scalable_axes:
        raise Unsupported("op 'vector.bitcast' that changes which axes are scalable")
    if after.element == source.element.type:
        return source
    # MLIR does not say that poison spreads to its neighbours, so that never refutes.
    spread = all_of if run.is_replaying and run.side == "target" else any_of
    return relaned(run, source, after, spread)


def relaned(
    run: Run, source: Tensor, after: VectorType, spread: Callable[[list[Term]], Term] = any_of
) -> Tensor:
    """`spread` gives the poison of a new lane from that of the lanes that have its bits."""
    type = after.element
    old, new = source.element.width, width_of(type)
    # The two kinds of lane start together once in so many bits.
    period = math.lcm(old, new)

    def starting_at(bit: int, index: Index) -> Scalar:
        first = index[-1] // (period // new) * (period // old) if index else ZERO
        lanes = range(bit // old, (bit + new - 1) // old + 1)
        parts = [source[[*index[:-1], first + lane][: source.rank]] for lane in lanes]
        bits = ZERO
        for number, part in enumerate(parts):
            bits += unsigned(wrap(bits_of(run, part), old), old) * (1 << number * old)
        term = with_bits(bits // (1 << bit % old), type)
        return Scalar(type, term, spread([part.poison for part in parts]))

    def lane(index: Index) -> Scalar:
        found = starting_at(0, index)
        for phase in range(1, period // new):
            is_here = (index[-1] % (period // new)).eq(phase)
            found = choose(is_here, starting_at(phase * new, index), found)
        return found

    return run.tabulate(extents(run, after), lane)
