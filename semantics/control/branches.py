"""Running both sides of a branch, and joining what they leave."""

from collections.abc import Callable, Sequence
from typing import Any

from attrs import evolve

from mlir_prove.semantics.errors import Inexpressible
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms.logic import ite
from mlir_prove.semantics.terms.node import FALSE, TRUE, Term
from mlir_prove.semantics.values import AnyValue, Index, Leaf, Scalar, Tensor, choose
from mlir_prove.semantics.values.memrefs import Descriptor, MemRef

Arm = Callable[[], Sequence[AnyValue]]


def branch(run: RunState, condition: Term, then: Arm, otherwise: Arm) -> list[Any]:
    condition = run.decided(condition)
    if condition.is_constant:
        return list(then() if condition is TRUE else otherwise())
    before = dict(run.memory.slots)
    with run.under(condition):
        first = then()
    after_first, run.memory.slots = run.memory.slots, before
    with run.under(~condition):
        second = otherwise()
    run.memory.slots = joined_slots(run, condition, after_first, run.memory.slots)
    return [joined(run, condition, a, b) for a, b in zip(first, second, strict=True)]


def joined_slots(
    run: RunState, condition: Term, then: dict[str, Tensor], otherwise: dict[str, Tensor]
) -> dict[str, Tensor]:
    slots = then | otherwise
    for slot in then.keys() & otherwise.keys():
        slots[slot] = joined(run, condition, then[slot], otherwise[slot])
    return slots


def joined(run: RunState, condition: Term, then: Any, otherwise: Any) -> Any:
    if then is otherwise or condition.is_constant:
        return otherwise if condition is FALSE else then
    pairs = zip(then.leaves(), otherwise.leaves(), strict=True)
    return then.rebuilt([a if a is b else _joined_leaves(run, condition, a, b) for a, b in pairs])


def _joined_leaves(run: RunState, condition: Term, then: Leaf, otherwise: Any) -> Leaf:
    if isinstance(then, Scalar):
        return choose(condition, then, otherwise)
    if then.rank != otherwise.rank:
        raise Inexpressible("the rank of a value depends on a branch")

    def either(first: Index, second: Index) -> tuple[Term, ...]:
        return tuple([ite(condition, a, b) for a, b in zip(first, second, strict=True)])

    shape = either(then.shape, otherwise.shape)
    if isinstance(then, Tensor):
        tensor = run.tabulate(shape, lambda i: choose(condition, then[i], otherwise[i]))
        broken = ite(condition, then.broken, otherwise.broken)
        backing = then.backing.under(condition) | otherwise.backing.under(~condition)
        return evolve(tensor, broken=broken, backing=backing)
    a, b = then.descriptor, otherwise.descriptor
    descriptor = Descriptor(ite(condition, a.offset, b.offset), shape, either(a.strides, b.strides))
    places = then.places
    if places != otherwise.places:
        sides = ((condition, then.places), (~condition, otherwise.places))
        guarded = [evolve(p, guard=p.guard & taken) for taken, side in sides for p in side]
        places = tuple([place for place in guarded if place.guard is not FALSE])
    flags = either((then.poison, then.is_retyped), (otherwise.poison, otherwise.is_retyped))
    return MemRef(then.element, descriptor, places, *flags)
