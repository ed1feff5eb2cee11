"""Loops whose op lets a compiler add up or multiply floats in another order."""

from collections.abc import Callable, Sequence

from mlir_prove.ir.floats import FORMATS
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.types import ComplexType
from mlir_prove.semantics.control.loops import nested
from mlir_prove.semantics.state.run_state import RunState
from mlir_prove.semantics.terms import floats
from mlir_prove.semantics.terms.logic import ite
from mlir_prove.semantics.terms.node import TRUE, Term
from mlir_prove.semantics.terms.polynomials import product
from mlir_prove.semantics.values import (
    Index,
    Scalar,
    from_parts,
    holds_floats,
    parts_of,
    truth_value,
)

Step = Callable[[Index, list[Scalar]], Sequence[Scalar]]

_SEQUENTIAL = [
    f"llvm.intr.{of}.reduce.{kind}" for of in ("vector", "vp") for kind in ("fadd", "fmul")
]


def is_sequential(op: Operation) -> bool:
    """Whether it is a reduction that gives no such licence, as LLVM's do not without a flag."""
    return op.name in _SEQUENTIAL and op.flags("fastmathFlags").isdisjoint(("reassoc", "fast"))


def reduce(
    run: RunState,
    counts: Index,
    initial: Sequence[Scalar],
    step: Step,
    nest: Callable[..., list[Scalar]] = nested,
) -> list[Scalar]:
    """The reference order is the order of `counts`, the first outermost."""
    if run.perturbs_reductions and any(isinstance(value.type, ComplexType) for value in initial):
        return _by_parts(run, counts, initial, step, nest)
    numbers = [at for at, value in enumerate(initial) if holds_floats(value.type)]
    if counts and numbers:
        run.notes.add("reduction")
    if not counts or not run.perturbs_reductions:
        return nest(run, counts, initial, step)
    operations: dict[int, str] = {}
    # Tracking whether a sum is exact would double the time of a large run.
    is_large = run.is_slow

    def tracked(index: Index, carried: list[Scalar]) -> list[Scalar]:
        before, extras = carried[: len(initial)], iter(carried[len(initial) :])
        after = list(step(index, before))
        for at in numbers:
            size, whole = next(extras), next(extras)
            operation, addend = _contribution(before[at].term, after[at].term)
            operations[at] = operation
            after += _include(operation, size, whole, addend, is_large)
        return after

    # That a term is not whole is carried as poison, which a loop's summary makes into an `exists`.
    extras = []
    for at in numbers:
        start = initial[at].term
        extras += [
            Scalar(initial[at].type, _size(start)),
            truth_value(TRUE).poisoned(TRUE if is_large else ~_is_whole(start)),
        ]
    results = nest(run, counts, [*initial, *extras], tracked)
    for at, size, whole in zip(numbers, *[iter(results[len(initial) :])] * 2, strict=True):
        if operations.get(at):
            value = _moved(run, operations[at], results[at].term, size.term, ~whole.poison, counts)
            results[at] = Scalar(results[at].type, value, results[at].poison)
    return results[: len(initial)]


def _by_parts(
    run: RunState,
    counts: Index,
    initial: Sequence[Scalar],
    step: Step,
    nest: Callable[..., list[Scalar]],
) -> list[Scalar]:
    """A sum of complex numbers is two sums of floats, each with its own error."""

    def split(values: Sequence[Scalar]) -> list[Scalar]:
        return [part for value in values for part in parts_of(value)]

    def joined(parts: Sequence[Scalar]) -> list[Scalar]:
        rest = iter(parts)
        return [from_parts(*[next(rest) for _ in parts_of(value)]) for value in initial]

    def stepped(index: Index, parts: list[Scalar]) -> list[Scalar]:
        return split(step(index, joined(parts)))

    return joined(reduce(run, counts, split(initial), stepped, nest))


def _contribution(before: Term, after: Term) -> tuple[str, Term]:
    """The operation and the term, if the step is `acc + f` or `acc * f`, perhaps under a mask."""
    if after.op == "ite" and before in after.args[1:]:
        return _contribution(before, after.args[1 if after.args[2] is before else 2])
    if after.op in ("fadd", "fmul") and before in after.args:
        other = after.args[1 if after.args[0] is before else 0]
        if before.op != "read" or before.args[0] not in other.free:
            return after.op, other
    return "", before


def _size(number: Term) -> Term:
    """An infinity or a NaN is one in every order, so it adds nothing to the error."""
    return ite(floats.is_finite(number), floats.absolute(number), floats.number(0.0, number.sort))


def _is_whole(number: Term) -> Term:
    return floats.numerically_equal(number, floats.apply("trunc", number))


def _include(
    operation: str, size: Scalar, whole: Scalar, addend: Term, skips_wholeness: bool
) -> list[Scalar]:
    if not operation:
        return [size, whole]
    part = floats.absolute(addend) if skips_wholeness else _size(addend)
    if operation == "fmul":
        # Some order multiplies the large factors first, and another the small ones.
        one = floats.number(1.0, part.sort)
        inverse = ite(floats.is_zero(part), one, floats.apply("fdiv", one, part))
        grown = floats.apply(
            "fmul", floats.apply("fmax", size.term, one), floats.apply("fmax", part, inverse)
        )
    else:
        grown = floats.apply("fadd", size.term, part)
    return [
        Scalar(size.type, grown),
        whole if skips_wholeness else whole.poisoned(~_is_whole(addend)),
    ]


def _moved(
    run: RunState, operation: str, value: Term, size: Term, all_whole: Term, counts: Index
) -> Term:
    """No order rounds whole numbers that stay small. Otherwise each step may round once."""
    exact_below = floats.number(2 ** (FORMATS[size.sort].mantissa_bits + 1), size.sort)
    is_exact = all_whole & floats.less(size, exact_below)
    roundings = min(max(product(counts).hi, 1), 2**30) / 2
    error = floats.rounding_error(value if operation == "fmul" else size, roundings)
    bound = ite(is_exact, floats.number(0.0, size.sort), error)
    moved = run.approximate(value, lambda: bound, is_fixed=False)
    return run.unstable(moved, lambda: ~floats.is_finite(floats.apply("fadd", size, size)))
