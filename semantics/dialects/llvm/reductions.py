"""The intrinsics that combine the lanes of a vector, as `vector.reduction` does."""

from mlir_prove.ir.operation import Operation
from mlir_prove.semantics.dialects.vector.reductions import all_lanes
from mlir_prove.semantics.interpreter.registry import meaning
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.values import Index, Scalar, Tensor, truth_value

# Under the names that `vector.reduction` has for them.
_INTEGER = {name: name for name in ("add", "mul", "and", "or", "xor")} | {
    "smax": "maxsi",
    "smin": "minsi",
    "umax": "maxui",
    "umin": "minui",
}
_ORDERED = {"fadd": "add", "fmul": "mul"}
_DROPPING_NANS = {"fmax": "maxnumf", "fmin": "minnumf"}
_KEEPING_NANS = {"fmaximum": "maximumf", "fminimum": "minimumf"}
_KINDS = _INTEGER | _ORDERED | _DROPPING_NANS | _KEEPING_NANS


def _kind(op: Operation) -> str:
    return _KINDS[op.name.rpartition(".")[2]]


@meaning(*[f"llvm.intr.vector.reduce.{name}" for name in _INTEGER], aliases={"vector": "in"})
def of_integers(run: Run, op: Operation, vector: Tensor) -> Scalar:
    """Combines all the lanes."""
    return all_lanes(run, op, _kind(op), vector, None)


@meaning(
    *[f"llvm.intr.vector.reduce.{name}" for name in _DROPPING_NANS | _KEEPING_NANS],
    reads="fastmathFlags",
    aliases={"vector": "in"},
)
def extreme(run: Run, op: Operation, vector: Tensor) -> Scalar:
    """The largest or the smallest lane. `fmax` compares as `maxnum`, `fmaximum` as `maximum`."""
    return all_lanes(run, op, _kind(op), vector, None)


@meaning(*[f"llvm.intr.vector.reduce.{name}" for name in _ORDERED], reads="fastmathFlags")
def in_order(run: Run, op: Operation, start_value: Scalar, input: Tensor) -> Scalar:
    """Combines the start value with each lane in turn, or in any order with `reassoc`."""
    return all_lanes(run, op, _kind(op), input, start_value)


@meaning(
    *[f"llvm.intr.vp.reduce.{name}" for name in _INTEGER | _ORDERED | _DROPPING_NANS],
    # MLIR's definition has this spelling.
    aliases={"start_value": "satrt_value"},
)
def predicated(
    run: Run, op: Operation, start_value: Scalar, val: Tensor, mask: Tensor, evl: Scalar
) -> Scalar:
    """Combines the start value with each true lane below `evl`, which must not exceed them."""
    run.undefined_if_poison(evl, "the vector length")
    length, lanes = evl.unsigned, val.shape[0]
    run.undefined_unless(length <= lanes, "the vector length exceeds the number of lanes")

    def is_enabled(lane: Index) -> Scalar:
        return truth_value(mask[lane].truth & (lane[0] < length), mask[lane])

    enabled = mask if run.knows(length.eq(lanes)) else run.tabulate(val.shape, is_enabled)
    return all_lanes(run, op, _kind(op), val, start_value, enabled)
