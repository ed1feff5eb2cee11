"""Linalg ops on tensors whose loops are all parallel, and whose maps only pick loops."""

from collections.abc import Sequence

from mlir_prove.checker.rules.every_rank.errors import misaligned, not_covered
from mlir_prove.checker.rules.every_rank.pattern import Place
from mlir_prove.checker.rules.every_rank.side import Handler, Side
from mlir_prove.checker.rules.every_rank.tensors import require_fixed_axis
from mlir_prove.checker.rules.every_rank.values import Array, Held, View
from mlir_prove.ir.affine import Dim
from mlir_prove.ir.linalg.structured import STRUCTURED_OPS, structured
from mlir_prove.ir.operation import Operation
from mlir_prove.semantics.terms.node import Term
from mlir_prove.semantics.values import Index, Scalar, index_value

# The maps and the payload have all that these say.
_ATTRIBUTES = "cast dimensions doc indexing_maps iterator_types kind library_call permutation"


def _loops_of(op: Operation) -> list[list[int]]:
    """For each operand, the loop that each of its axes follows."""
    form = structured(op)
    if any(form.reductions):
        raise not_covered(op, "couples axes, as it reduces")
    if not all(isinstance(result, Dim) for map in form.maps for result in map.results):
        raise not_covered(op, "couples axes, as an indexing map computes")
    loops = [[r.position for r in map.results if isinstance(r, Dim)] for map in form.maps]
    if any(sorted(own) != list(range(len(form.reductions))) for own in loops[len(form.inputs) :]):
        raise not_covered(op, "couples axes, as it does not write each element once")
    return loops


def _open_loop(side: Side, op: Operation, places: Sequence[Place]) -> Place:
    """The loop that the operands' open axes follow, and that higher ranks add loops after."""
    own = _loops_of(op)
    open_loop = None if places[-1] is None else own[-1][places[-1]]
    for more, twin in enumerate(side.pattern.twins[op]):

        def spelt(loop: int, more: int = more) -> range:
            if open_loop is None or loop < open_loop:
                return range(loop, loop + 1)
            return range(loop + more * (loop > open_loop), loop + more + 1)

        if _loops_of(twin) != [[n for loop in loops for n in spelt(loop)] for loops in own]:
            raise misaligned(op)
    for loops, place in zip(own, places, strict=True):
        if [n for n, loop in enumerate(loops) if loop == open_loop] != [place] * (
            place is not None
        ):
            raise misaligned(op)
    return open_loop


def on_tensors(side: Side, op: Operation) -> Sequence[Held]:
    form = structured(op)
    operands = [side[value] for value in (*form.inputs, *form.outputs)]
    if any(isinstance(operand, View) for operand in operands) or not form.outputs:
        raise not_covered(op, "is not known to treat the axes of a memref independently")
    maps = _loops_of(op)
    open_loop = _open_loop(side, op, [x.place if isinstance(x, Array) else None for x in operands])
    extents: dict[int, Term] = {}
    for operand, loops in zip(operands, maps, strict=True):
        for axis, loop in enumerate(loops):
            side.require(extents.setdefault(loop, operand.shape[axis]).eq(operand.shape[axis]))

    def result(number: int) -> Array:
        output, own = operands[len(form.inputs) + number], maps[len(form.inputs) + number]

        def element(index: Index) -> Scalar:
            at = [index[own.index(loop)] for loop in range(len(own))]
            elements = [
                x.element([at[loop] for loop in loops]) if isinstance(x, Array) else x
                for x, loops in zip(operands, maps, strict=True)
            ]
            outer, side.loops = side.loops, (at, open_loop)
            found: Scalar = side.run_region(form.body, elements)[number]
            side.loops = outer
            return found

        return side.array(output.shape, output.place, element)

    return [result(number) for number in range(len(form.outputs))]


def _index(side: Side, op: Operation) -> Sequence[Held]:
    (at, place), loop = side.loops, op.integer("dim")
    require_fixed_axis(side, loop, place)
    return [index_value(at[loop])]


HANDLERS = dict.fromkeys(STRUCTURED_OPS, Handler(on_tensors, _ATTRIBUTES.split()))
HANDLERS["linalg.index"] = Handler(_index, is_scalar=True, suits_regions=True)
