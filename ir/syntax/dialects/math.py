from mlir_prove.ir.syntax.clauses import FASTMATH
from mlir_prove.ir.syntax.dialect import Dialect

DIALECT = Dialect()

_UNARY = "x=result -> result"
_BINARY = "x=result y=result -> result"
_TERNARY = "x=result y=result z=result -> result"


def _declare_float(names: str, signature: str, operands: str, types: str = "type(result)") -> None:
    template = f"{operands}(? fastmath$fastmath?) attrs : {types}"
    DIALECT.declare(names, signature, template, fastmath=FASTMATH)


_declare_float(
    "absf acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp2 expm1 floor"
    " log log10 log1p log2 round roundeven rsqrt sin sinh sqrt tan tanh trunc",
    _UNARY,
    "%x",
)
_declare_float("atan2 copysign powf", _BINARY, "%x, %y")
_declare_float("fma", _TERNARY, "%x, %y, %z")
_declare_float("clampf", _TERNARY, "%x to [%y, %z]")
_declare_float("fpowi", "x n -> result=x", "%x, %n", "type(x), type(n)")
_declare_float("sincos", "x -> sin=x cos=x", "%x", "type(x)")
DIALECT.declare("isfinite isinf isnan isnormal", "x -> result=bool(x)", "%x attrs : type(x)")
DIALECT.declare("absi ctlz cttz ctpop", _UNARY, "%x attrs : type(result)")
DIALECT.declare("ipowi", _BINARY, "%x, %y attrs : type(result)")
