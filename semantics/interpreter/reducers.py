"""Whether the region that reduces a parallel loop cares about order."""

from functools import partial

from attrs import evolve

from mlir_prove.ir.counterparts import counterpart
from mlir_prove.ir.operation import Block, Operation
from mlir_prove.ir.schema import cases_of
from mlir_prove.ir.types import Type
from mlir_prove.semantics.control.grouping import Reducer, named_reducer
from mlir_prove.semantics.control.payloads import without_effects
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.smt.script import Precision
from mlir_prove.semantics.terms import arrays
from mlir_prove.semantics.terms.connectives import all_of
from mlir_prove.semantics.terms.node import BOOL, integer
from mlir_prove.semantics.values import Scalar, domain_of, holds_floats

_OPERAND = "reduced "


def region_reducer(run: Run, loop: Operation, block: Block) -> Reducer:
    first, terminator = block.operations[0], block.operations[-1]
    is_one_op = len(block.operations) == 2 and terminator.operands == first.results
    if is_one_op and {*first.operands} == {*block.arguments}:
        kind = counterpart(first.name).removeprefix("arith.")
        known = named_reducer(kind, block.arguments[0].type)
        if known.order != "matters" and not _has_promise(first):
            # With a flag such as `ninf`, one grouping may be poison where another is not.
            names = [name for name in ("fastmath", "fastmathFlags") if name in first.attributes]
            flags = frozenset(flag for name in names for flag in cases_of(first, name)) - {"none"}
            keeps_poison = flags.isdisjoint({"fast", "ninf", "nnan"})
            return Reducer(known.order, (known.identity, flags), keeps_poison) if flags else known
    start = run.checkpoint()
    found = without_effects(run, partial(_reducer_by_laws, run, block))
    run.restore(start)
    if found is None:
        return Reducer("matters", object(), keeps_poison=False)
    return evolve(found, order="matters") if _varies(loop, block) else found


def _has_promise(op: Operation) -> bool:
    """Whether it has a flag that one order may keep and another break."""
    flags = cases_of(op, "overflowFlags") if "overflowFlags" in op.attributes else ()
    return bool(set(flags) - {"none"}) or "isDisjoint" in op.attributes


def _varies(loop: Operation, block: Block) -> bool:
    """Whether a reducer uses a value of the trip, and so is another function on each."""
    outer = [op for op in loop.body.operations if op.name != "arith.constant"]
    varying = {*loop.body.arguments, *[result for op in outer for result in op.results]}
    return any(not varying.isdisjoint(op.operands) for own in block.operations for op in own.walk())


def _reducer_by_laws(run: Run, block: Block) -> Reducer:
    """Runs the region on unknowns, to see whether it commutes and associates."""
    a, b, c = [_unknown(name, block.arguments[0].type) for name in "abc"]
    stated, accesses = len(run.conditions), len(run.accesses)

    def combine(lhs: Scalar, rhs: Scalar) -> Scalar:
        combined: Scalar = run.block(block, [lhs, rhs])[0]
        return combined

    # In a loop, a concrete run leaves terms as they are.
    with run.over([integer(2)]):
        once = combine(a, b)
        # Another grouping meets other operands, so a reducer that may trap on them is another.
        traps = frozenset((c.severity, c.topic, c.claim) for c in run.conditions[stated:])
        laws = [(once, combine(b, a)), (combine(once, c), combine(a, combine(b, c)))]
    holds = all_of([x.is_refined_by(y) & y.is_refined_by(x) for x, y in laws])
    solver, budget = run.knowledge.solver, run.knowledge.budget
    # The laws take all NaNs as one.
    hides_bits = run.shows_nan_bits and holds_floats(a.type)
    is_free = (
        len(run.conditions) == stated
        and not hides_bits
        and any(
            solver.check([~holds], precision, budget.share(0.1, 1)).status == "unsat"
            for precision in (Precision(), Precision("bits", "ordered"))
        )
    )
    # What an outer loop counts or carries has the same name on both sides, whatever its value.
    claims = [claim for *_, claim in traps]
    used = {free for term in (once.term, once.poison, *claims) for free in term.free}
    is_closed = all(free.op == "state" and free.data.startswith(_OPERAND) for free in used)
    # Another grouping would read other cells, on which no race was ruled out.
    is_closed &= len(run.accesses) == accesses
    identity = (once.term, once.poison, traps) if is_closed else object()
    return Reducer("free" if is_free else "matters", identity, once.poison is (a.poison | b.poison))


def _unknown(name: str, type: Type) -> Scalar:
    value = arrays.state(f"{_OPERAND}{name}", *domain_of(type))
    return Scalar(type, arrays.read(value), arrays.read(arrays.state(f"{_OPERAND}{name}p", BOOL)))
