"""External functions that are no effect: C's maths library, and those declared `llvm.readnone`."""

import re
from collections.abc import Sequence

from attrs import evolve

from mlir_prove.ir.operation import Operation
from mlir_prove.ir.types import (
    F32,
    ComplexType,
    FloatType,
    FunctionType,
    MemRefType,
    TensorType,
    VectorType,
)
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.interpreter import registry
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.memory.effects import result_name
from mlir_prove.semantics.state.program import Program, has_body, signature_of
from mlir_prove.semantics.terms.connectives import any_of
from mlir_prove.semantics.terms.input_keys import InputKey
from mlir_prove.semantics.values import AnyValue, Scalar, leaves_of, parts_of

_UNARY = """
    acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp2 expm1 floor log log10
    log1p log2 round roundeven rsqrt sin sinh sqrt tan tanh trunc
"""

# For each function of f64, its op and its number of operands. That of f32 ends in `f`.
_LIBM = {name: (name, 1) for name in _UNARY.split()} | {
    "fabs": ("absf", 1),
    "atan2": ("atan2", 2),
    "copysign": ("copysign", 2),
    "pow": ("powf", 2),
    "fma": ("fma", 3),
}

# The same for complex numbers. The last two give a float.
_COMPLEX_LIBM = {
    f"c{name}": (name, 1) for name in ("cos", "exp", "log", "sin", "sqrt", "tan", "tanh")
} | {"conj": ("conj", 1), "cpow": ("pow", 2), "cabs": ("abs", 1), "carg": ("angle", 1)}

_MORE_LIBM = ("fmod", "fmax", "fmin", "sincos", "ldexp", "exp10", "rint", "nearbyint")
LINALG_LIBRARY = r"linalg_\w+_view\w*|op_has_no_registered_library_name"
_RUNTIME = re.compile(
    r"malloc|calloc|aligned_alloc|free|abort|puts|mem(cpy|move|set)|memrefCopy|print(?!Memref)[A-Z]\w*"
    rf"|{LINALG_LIBRARY}"
    r"|memcmp|bcmp|strlen|_mlir_(memref_to_llvm|ciface)_.+|__(atomic|sync)_\w+|__[a-z]+[sdthb][fi]\d?"
    # LLVM drops this first character, so the rest may be any function's name.
    r"|\x01.*",
    re.DOTALL,
)


def _math_op(callee: Operation) -> str | None:
    name, signature = callee.string("sym_name"), signature_of(callee)
    if "llvm.emit_c_interface" in callee.attributes:
        # The call goes to `_mlir_ciface_NAME`, which is not the library's.
        return None
    for suffix, type in (("", FloatType("f64")), ("f", FloatType("f32"))):
        op, arity = _LIBM.get(name.removesuffix(suffix), ("", 0))
        if op and name.endswith(suffix) and signature == FunctionType((type,) * arity, (type,)):
            return f"math.{op}"
        op, arity = _COMPLEX_LIBM.get(name.removesuffix(suffix), ("", 0))
        result = type if op in ("abs", "angle") else ComplexType(type)
        usual = FunctionType((ComplexType(type),) * arity, (result,))
        if op and name.endswith(suffix) and signature == usual:
            return f"complex.{op}"
    return None


def by_library(op_name: str) -> str:
    return f"{op_name} of the library"


def complex_functions(program: Program) -> frozenset[str]:
    """Its complex ops, and the library's versions of them that it calls."""
    called = [by_library(_math_op(op) or "") for op in program.used if is_libm(op)]
    return frozenset(name for name in (*program.op_names, *called) if name.startswith("complex."))


def is_libm(function: Operation) -> bool:
    return (
        function.name == "func.func" and not has_body(function) and _math_op(function) is not None
    )


def is_called_by_lowerings(name: str) -> bool:
    """Whether compiled code may call a function of this name, though no op names it."""
    known = (*_LIBM, *_COMPLEX_LIBM, *_MORE_LIBM)
    is_maths = any(name.removesuffix(suffix) in known for suffix in ("", "f"))
    return is_maths or _RUNTIME.fullmatch(name) is not None


def call_pure(run: Run, callee: Operation, arguments: Sequence[AnyValue]) -> list[AnyValue] | None:
    """The results, or `None` if the call is an effect."""
    call = run.op
    if name := _math_op(callee):
        definition = registry.find(name)
        assert definition is not None
        if ComplexType(F32) in [value.type for value in call.operands]:
            # MLIR passes its parts in two registers, where C on x86-64 has them in one.
            raise Unsupported("a call of C's library with complex<f32>")
        result = definition.function(run, evolve(call, name=name, attributes={}), *arguments)
        assert isinstance(result, Scalar)
        return [result]
    shaped = TensorType | VectorType | MemRefType
    if "llvm.readnone" not in callee.attributes or any(
        isinstance(value.type, shaped) for value in (*call.operands, *call.results)
    ):
        return None
    leaves = leaves_of(arguments)
    scalars = [leaf for leaf in leaves if isinstance(leaf, Scalar)]
    if len(scalars) < len(leaves):
        return None
    at = [part.term for scalar in scalars for part in parts_of(scalar)]
    is_poison = any_of([scalar.poison for scalar in scalars])
    return [
        run.input_tensor(
            InputKey(result_name(callee, position)), result.type, (), at
        ).element.poisoned(is_poison)
        for position, result in enumerate(call.results)
    ]
