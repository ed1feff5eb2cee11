"""Loops and branches, which hold further steps."""

from attrs import evolve

from mlir_prove.checker.fuzz.builder import Builder, Known
from mlir_prove.checker.fuzz.makers import makes
from mlir_prove.ir.types import I1, INDEX


def _carried(b: Builder) -> Known:
    found = b.recent(lambda value: value.type != INDEX) or b.scalar(b.element)
    return evolve(found, number=None)


def _finish(b: Builder, model: Known) -> None:
    b.take_steps(b.one_of([1, 2, 3]))
    b.say(f"scf.yield {b.like(model).typed}")


def loop(b: Builder) -> None:
    initial = b.scalar(b.element) if b.chance(0.3) else _carried(b)
    start = b.one_of([0, 0, 0, 1])
    lower, upper = b.index_constant(start), b.index(start + b.one_of([0, 1, 2, 2, 3]))
    step = b.index_constant(b.one_of([1, 1, 1, 2]))
    counter = Known(b.name(), INDEX, number=None if b.is_careful else start)
    state = evolve(initial, name=b.name())
    with b.region(counter, state) as body:
        _finish(b, state)
    text = f"scf.for {counter} = {lower} to {upper} step {step} iter_args({state} = {initial})"
    b.define_like(f"{text} -> ({initial.spelt}) {b.braced(body)}", initial)


@makes("scf.", "if yield")
def branch(b: Builder) -> None:
    model, condition = _carried(b), b.scalar(I1)
    arms = []
    for _ in range(2):
        with b.region() as body:
            _finish(b, model)
        arms.append(b.braced(body))
    b.define_like(f"scf.if {condition} -> ({model.spelt}) {' else '.join(arms)}", model)


STEPS = (loop, loop, branch)
