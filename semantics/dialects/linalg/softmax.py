"""`linalg.softmax`."""

from collections.abc import Callable

from mlir_prove.ir.operation import Operation
from mlir_prove.ir.schema import type_of
from mlir_prove.semantics.control.reductions import reduce
from mlir_prove.semantics.dialects.linalg.operands import delivered, element_at
from mlir_prove.semantics.dialects.math import approximated
from mlir_prove.semantics.interpreter.registry import meaning
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.primitives.arithmetic import combine, neutral
from mlir_prove.semantics.terms import floats
from mlir_prove.semantics.terms.node import Term
from mlir_prove.semantics.values import Index, Scalar, Tensor, derived, element_of, same_shape
from mlir_prove.semantics.values.memrefs import MemRef


@meaning("linalg.softmax")
def softmax(
    run: Run, op: Operation, input: Tensor | MemRef, output: Tensor | MemRef, dimension: int
) -> list[Tensor]:
    """`exp(x - max(x)) / sum(exp(x - max(x)))` along one axis, as MLIR decomposes it."""
    with run.faults_are_undefined(isinstance(output, MemRef)):
        run.shapeless_unless(same_shape(input.shape, output.shape), "the operands differ in shape")
    axis, type = dimension, element_of(type_of(op, "input"))

    def row_of(index: Index) -> Index:
        return [*index[:axis], *index[axis + 1 :]]

    def along_rows(kind: str, values: Tensor, step: Callable[[Scalar, Scalar], Scalar]) -> Tensor:
        def total(row: Index) -> Scalar:
            def add(i: Index, now: list[Scalar]) -> list[Scalar]:
                return [step(now[0], values[[*row[:axis], *i, *row[axis:]]])]

            return reduce(run, [output.shape[axis]], [neutral(kind, type)], add)[0]

        return run.tabulate(row_of(output.shape), total)

    def applied(operation: str, lhs: Scalar, rhs: Scalar) -> Scalar:
        return derived(type, floats.apply(operation, lhs.term, rhs.term), lhs, rhs)

    def exponential(index: Index) -> Scalar:
        x, top = values[index], largest[row_of(index)]
        shifted: Term = floats.apply("fadd", x.term, floats.negate(top.term))
        return derived(type, approximated(run, floats.library("exp", shifted)), x, top)

    values = run.tabulate(output.shape, lambda index: element_at(run, input, index))
    largest = along_rows("maxnumf", values, lambda a, b: applied("fmaxnum", a, b))
    weights = run.tabulate(output.shape, exponential)
    sums = along_rows("addf", weights, lambda a, b: combine(run, "addf", a, b))
    result = run.tabulate(output.shape, lambda i: applied("fdiv", weights[i], sums[row_of(i)]))
    return delivered(run, result, output)
