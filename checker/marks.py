"""Attributes of functions and calls that the lowering hands to LLVM, which obeys them.

Few have a meaning here, and a rewrite can make one false without touching it. So only those pass
that are hints, that bind the caller, or that describe an external function.
"""

from mlir_prove.ir.attributes import DialectAttr, DictionaryAttr
from mlir_prove.ir.operation import Operation
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.interpreter.pure_calls import is_libm
from mlir_prove.semantics.state.program import Program, has_body

Mark = tuple[str, str, int, object]

# Those of `llvm.func`, which `func.func` may carry with or without the prefix.
_OF_FUNCTIONS = """
    CConv arm_in_za arm_inout_za arm_locally_streaming arm_new_za arm_out_za arm_preserves_za
    arm_streaming arm_streaming_compatible comdat convergent denormal_fp_math denormal_fp_math_f32
    fp_contract garbageCollector instrument_function_entry instrument_function_exit linkage
    memory_effects no_infs_fp_math no_nans_fp_math no_signed_zeros_fp_math no_unwind passthrough
    personality reciprocal_estimates section unnamed_addr visibility_ vscale_range will_return
"""
_HINTS = ("llvm.emit_c_interface",)
_PLAIN_LINKAGES = ("external", "internal", "private", "linkonce_odr")
# `noalias` is not one of these: it also binds the accesses of the body.
_BINDING_THE_CALLER = "align dereferenceable inreg nonnull noundef range signext zeroext"


def _marks(op: Operation) -> set[Mark]:
    found: set[Mark] = set()
    for name, value in op.attributes.items():
        is_plain = isinstance(value, DialectAttr) and value.name == "llvm.linkage"
        is_plain = is_plain and getattr(value, "body", None) in _PLAIN_LINKAGES
        if (name.startswith("llvm.") or name in _OF_FUNCTIONS.split()) and not (
            is_plain or name in _HINTS
        ):
            found.add((name, "", 0, value))
    is_external = op.name == "func.func" and not has_body(op)
    for group in [group for group in ("arg_attrs", "res_attrs") if group in op.attributes]:
        for position, marks in enumerate(op.array(group, DictionaryAttr)):
            for name, value in marks.entries:
                if name.startswith("llvm.") or (is_external and name == "bufferization.access"):
                    found.add((name, group, position, value))
    return {mark for mark in found if not (mark[0] == "llvm.readnone" and is_libm(op))}


def _may_stay(mark: Mark, op: Operation, program: Program) -> bool:
    if op is program.function:
        return (
            mark[1] == "arg_attrs" and mark[0].removeprefix("llvm.") in _BINDING_THE_CALLER.split()
        )
    return op.name == "func.func" and not has_body(op)


def require_known_marks(source: Program, target: Program) -> None:
    for own, other in ((target, source), (source, target)):
        for op in [op for op in own.operations if op.name in ("func.func", "func.call")]:
            for mark in sorted(_marks(op), key=lambda mark: mark[:3]):
                if not _may_stay(mark, op, own):
                    raise Unsupported(f"the attribute '{mark[0]}' of op '{op.name}'", op.position)
                name = op.string("sym_name")
                twin = other.function if op is own.function else other.symbols.get(name)
                if (mark not in _marks(twin)) if twin else own is target:
                    raise Unsupported(
                        f"a change to the attribute '{mark[0]}' of @{name}", op.position
                    )
