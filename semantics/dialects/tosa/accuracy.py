"""The tolerances of TOSA's floats.

A proof takes one of the results that an op may give. A test lets the source give any of them.
"""

from collections.abc import Callable

from mlir_prove.ir.floats import FORMATS
from mlir_prove.semantics.control.loops import nested
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.primitives import nans
from mlir_prove.semantics.state.records import Narrowing
from mlir_prove.semantics.terms import floats
from mlir_prove.semantics.terms.logic import ite
from mlir_prove.semantics.terms.node import FALSE, TRUE, Term
from mlir_prove.semantics.values import Scalar, Tensor, derived

# The bound on an error. It is computed only for a test that needs it.
Error = Callable[[], Term]


def lean_on_tolerance(run: Run) -> None:
    run.narrow(Narrowing.TOSA_TOLERANCE, TRUE)


def skips_zero(run: Run) -> bool:
    """Whether the source leaves out an addition of +0, which changes only the sign of a zero."""
    skips = run.side == "source" and run.departs("zero addend")
    if skips:
        lean_on_tolerance(run)
    return skips


def is_open(run: Run) -> bool:
    """Whether this run is one of those that explore what else the source may give."""
    return run.is_replaying and run.side == "source"


def chooses(run: Run, kind: str) -> Term:
    return run.choice(kind, FALSE, FALSE, FALSE)


def rounded(run: Run, value: Scalar, error: Error | None = None) -> Scalar:
    """A float result. A zero may have either sign, and a subnormal number may be flushed."""
    number, layout = value.term, FORMATS[value.term.sort]
    if run.side == "target":
        lean_on_tolerance(run)
    if is_open(run) and error:
        run.notes.add("library")
        number = run.approximate(number, error)
        number = run.unstable(number, lambda: floats.is_infinite(error()))
    if is_open(run) and layout.is_ieee and (departs := chooses(run, "zero ")) is not FALSE:
        least_normal = floats.from_bits(1 << layout.mantissa_bits, number.sort)
        flushed = times(number, ite(floats.is_zero(number), *[like(number, x) for x in (-1, 0)]))
        number = ite(departs & floats.less(floats.absolute(number), least_normal), flushed, number)
    return Scalar(value.type, nans.computed(run, number), value.poison)


def open_unless_finite(run: Run, result: Tensor, *operands: Tensor) -> Tensor:
    """For an op that may multiply an infinity by a zero of its own, and so give anything."""
    if is_open(run) and result.element.term.sort in FORMATS:
        for tensor in (result, *operands):
            with run.over(tensor.shape) as index:
                is_finite = floats.is_finite(tensor[index].term)
                run.note_exceptional(is_finite.__invert__)
    return result


def like(model: Term, value: float) -> Term:
    return floats.number(value, model.sort)


def times(lhs: Term, rhs: Term) -> Term:
    return floats.apply("fmul", lhs, rhs)


def plus(lhs: Term, rhs: Term) -> Term:
    return floats.apply("fadd", lhs, rhs)


def last_places(size: Term, count: float, growth: Term | None = None) -> Term:
    """So many units in the last place of `size`, times `1 + |growth|`. None if that is infinite."""
    error = floats.rounding_error(size, count)
    if growth is not None:
        error = times(error, plus(like(size, 1), floats.absolute(growth)))
    return ite(floats.is_finite(error), error, like(size, 0))


def largest_size(run: Run, tensor: Tensor) -> Callable[[], Term]:
    """The largest absolute value of an element, for an `Error`."""
    found: list[Scalar] = []

    def compute() -> Scalar:
        start = Scalar(tensor.element.type, like(tensor.element.term, 0))

        def step(now: Scalar, element: Scalar) -> Scalar:
            return derived(now.type, floats.apply("fmax", now.term, floats.absolute(element.term)))

        (size,) = nested(run, tensor.shape, [start], lambda i, now: [step(now[0], tensor[i])])
        return size  # type: ignore[no-any-return]

    if is_open(run) and run.perturbs_floats:
        found.append(run.tabulate((), lambda _: compute()).element)
    return lambda: found[0].term
