"""The checks of a scalar op, for each lane of a vector."""

from mlir_prove.ir.types import VectorType
from tests.judge.checks import is_scalar
from tests.judge.code import listed

# On some operands these are undefined, poison or open.
_PARTIAL = {
    f"{dialect}.{verb}"
    for dialect, verbs in (
        ("arith", "divsi divui remsi remui ceildivsi ceildivui floordivsi shli shrsi shrui"),
        ("arith", "fptosi fptoui maxnumf minnumf"),
        ("math", "ipowi"),
        ("llvm", "sdiv udiv srem urem shl ashr lshr fptosi fptoui intr.maxnum intr.minnum"),
        ("llvm", "add sub mul trunc or zext uitofp intr.abs intr.ctlz intr.cttz"),
    )
    for verb in verbs.split()
}


def _is_partial(op):
    flags = ("overflowFlags", "fastmath") if op.name.startswith("arith.") else ()
    return op.name in _PARTIAL or any(op.flags(name) for name in flags)


def _is_row(value):
    return isinstance(value.type, VectorType) and len(value.type.shape) == 1


def is_checkable(module):
    partial = [op.results[0] for op in module.walk() if _is_partial(op)]
    return all(is_scalar(result) or _is_row(result) for result in partial)


def _lanes(code, op, values):
    if not (_is_partial(op) and _is_row(op.results[0])):
        return None
    return [
        [code.let(f"vector.extract {x}[{lane}] : $ from {x.spelt}", x.type.element) for x in values]
        for lane in range(*op.results[0].type.shape)
    ]


def before(checks, code, op, operands):
    for lane in _lanes(code, op, operands) or [operands]:
        checks.before(code, op, lane)


def after(checks, code, op, operands, result):
    if not (lanes := _lanes(code, op, [*operands, result])):
        return checks.after(code, op, operands, result)
    parts = [checks.after(code, op, lane[:-1], lane[-1]) for lane in lanes]
    return code.let(f"vector.from_elements {listed(parts)} : $", result.type)
