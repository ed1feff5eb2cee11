"""The math dialect."""

from mlir_prove.ir.operation import Operation
from mlir_prove.ir.verifier.dialects.arith import (
    BOOLEANS,
    FLOATS,
    INTEGERS,
    check_elementwise,
    check_uniform,
)
from mlir_prove.ir.verifier.rules import ops, rule, same_element

_UNARY = """
    absf acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp2 expm1 floor log
    log10 log1p log2 round roundeven rsqrt sin sinh sqrt tan tanh trunc
"""

rule(ops("math", _UNARY), [FLOATS], [FLOATS])(check_uniform)
rule(ops("math", "atan2 copysign powf"), [FLOATS] * 2, [FLOATS])(check_uniform)
rule(ops("math", "fma clampf"), [FLOATS] * 3, [FLOATS])(check_uniform)
rule("math.sincos", [FLOATS], [FLOATS] * 2)(check_uniform)
rule(ops("math", "isfinite isinf isnan isnormal"), [FLOATS], [BOOLEANS])(check_elementwise)
rule(ops("math", "absi ctlz cttz ctpop"), [INTEGERS], [INTEGERS])(check_uniform)
rule("math.ipowi", [INTEGERS] * 2, [INTEGERS])(check_uniform)


@rule("math.fpowi", [FLOATS, INTEGERS], [FLOATS])
def _integer_power(op: Operation) -> None:
    same_element(op, op.operands[0], op.results[0])
    check_elementwise(op)
