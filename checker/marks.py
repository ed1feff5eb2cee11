"""Attributes of functions and calls that the lowering hands to LLVM, which obeys them.

Few have a meaning here, and a rewrite can make one false without touching it. So only those pass
that are hints, that bind the caller, or that describe an external function.
"""

import re
from collections.abc import Container

from mlir_prove.checker.symbols import is_private
from mlir_prove.ir.attributes import Attribute, DialectAttr, DictionaryAttr, UnitAttr
from mlir_prove.ir.operation import FUNCTIONS, LIFTED, Operation
from mlir_prove.ir.syntax.attribute_printer import print_attribute
from mlir_prove.ir.types import ComplexType, FloatType, IndexType, IntegerType, VectorType
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.interpreter.pure_calls import (
    LINALG_LIBRARY,
    is_called_by_lowerings,
    is_libm,
)
from mlir_prove.semantics.state.program import Program, has_body, signature_of, symbol_name

Mark = tuple[str, str, int, Attribute]

# Those of `llvm.func`, which `func.func` may carry with or without the prefix.
OF_FUNCTIONS = """
    CConv alignment arm_in_za arm_inout_za arm_locally_streaming arm_new_za arm_out_za
    arm_preserves_za arm_streaming arm_streaming_compatible comdat convergent denormal_fp_math
    denormal_fp_math_f32 dso_local fp_contract garbageCollector instrument_function_entry
    instrument_function_exit intel_reqd_sub_group_size linkage memory_effects no_infs_fp_math
    no_nans_fp_math no_signed_zeros_fp_math no_unwind passthrough personality reciprocal_estimates
    reqd_work_group_size section target_cpu target_features unnamed_addr visibility_ vscale_range
    will_return
"""
HINTS = """
    always_inline frame_pointer function_entry_count inline_hint no_inline optimize_none
    prefer_vector_width tune_cpu uwtable_kind vec_type_hint work_group_size_hint
"""
# The dialects whose attributes the translation to LLVM IR acts on.
_OBEYED = ("llvm.", "acc.", "nvvm.", "omp.", "rocdl.", "xevm.")
_OF_THE_MACHINE = ("alignment", "dso_local", "target_cpu", "target_features")
# An escape may spell either.
_LESS_HARDWARE = re.compile(r'[",]\s*-|soft|\\', re.IGNORECASE)
C_INTERFACE = "llvm.emit_c_interface"
# MLIR may ignore one of these that has a value.
_UNITS = (C_INTERFACE, "llvm.readnone", "llvm.readonly")
_MAY_DENY_READS = ("memory_effects", "passthrough", "readnone", "writeonly")
ABOUT_MEMORY = (*_MAY_DENY_READS, "readonly")
_EXPORTING, _HIDING = ("external",), ("internal", "linkonce_odr", "private")
# `noalias` is not one of these: it also binds the accesses of the body.
_BINDING_THE_CALLER = "align dereferenceable inreg nonnull noundef range signext zeroext"


def _is_plain_linkage(value: Attribute, op: Operation) -> bool:
    plain = (*_EXPORTING, *(_HIDING if is_private(op) else ()))
    return isinstance(value, DialectAttr) and value.name == "llvm.linkage" and value.body in plain


def hiding_linkage(function: Operation, of_wrapper: bool = False) -> str | None:
    """The one in effect, if it may keep other modules from linking to it.

    Only a `func.func` with no plain `linkage` obeys `llvm.linkage`, and its wrapper never does.
    """
    is_plain = of_wrapper or not function.attributes.keys().isdisjoint(("linkage", LIFTED))
    kind = getattr(function.attributes.get("linkage" if is_plain else "llvm.linkage"), "body", None)
    return kind if kind in _HIDING else None


def hides_entry_point(old: Operation, new: Operation, is_wrapper: bool) -> bool:
    """C may call the wrapper of a private function, be it made already or not."""
    has_wrapper, kept = C_INTERFACE in old.attributes, hiding_linkage(old, of_wrapper=True)
    after = hiding_linkage(new)
    if is_wrapper:
        return bool(after) and ((has_wrapper and after != kept) or not is_private(old))
    makes_wrapper = has_wrapper and LIFTED not in new.attributes
    if makes_wrapper and hiding_linkage(new, of_wrapper=True) not in (None, kept):
        return True
    is_open = not is_private(old) or old.string("sym_name").startswith("_mlir_ciface_")
    return is_open and after not in (None, hiding_linkage(old))


def changes_runtime_calls(op: Operation) -> bool:
    """Whether it declares, in a way of its own, a function that lowered code may call."""
    if op.name not in FUNCTIONS or not is_called_by_lowerings(symbol_name(op) or ""):
        return False
    if re.fullmatch(LINALG_LIBRARY, op.string("sym_name")):
        # The lowering would declare it with a C interface, so even having no mark is a way.
        return True
    # One that was not lifted has its defaults written out.
    return (
        is_marked(op) if op.name == "func.func" else any(n in op.attributes for n in ABOUT_MEMORY)
    )


def is_marked(op: Operation) -> bool:
    return C_INTERFACE in op.attributes or bool(_marks(op))


def _marks(op: Operation) -> set[Mark]:
    found: set[Mark] = set()
    for name, value in op.attributes.items():
        is_known = name.startswith(_OBEYED) or name in (*OF_FUNCTIONS.split(), "func.varargs")
        if is_known and name != C_INTERFACE and not _is_plain_linkage(value, op):
            found.add((name, "", 0, value))
    is_external = op.name == "func.func" and not has_body(op)
    for group in [group for group in ("arg_attrs", "res_attrs") if group in op.attributes]:
        for position, marks in enumerate(op.array(group, DictionaryAttr)):
            for name, value in marks.entries:
                if name.startswith(_OBEYED) or (is_external and name == "bufferization.access"):
                    found.add((name, group, position, value))
    return {mark for mark in found if not (mark[0] == "llvm.readnone" and is_libm(op))}


def gains_marks(old: Operation, new: Operation) -> bool:
    """Some releases spell out what `readnone` implies when they lower a declaration."""
    implied = ("memory_effects", "no_unwind", "will_return") * ("llvm.readnone" in old.attributes)
    gained = {mark[0] for mark in _marks(new) - _marks(old)}
    return bool(gained - {"bufferization.access", *implied})


def has_marks_on_arguments(function: Operation) -> bool:
    """Whether LLVM would obey an attribute of an argument or a result."""
    return any(mark[1] and mark[0].startswith(_OBEYED) for mark in _marks(function))


def _is_about_passing(mark: Mark) -> bool:
    """Whether it may stop being true when a value is passed in another way, as through memory."""
    name = mark[0].removeprefix("llvm.")
    is_about_code = name in (*OF_FUNCTIONS.split(), *HINTS.split()) and name not in ABOUT_MEMORY
    return mark[0] != "bufferization.access" and not (is_about_code and not mark[1])


def require_free_passing(declaration: Operation, but: Container[str] = ()) -> None:
    """For one whose values are no longer passed as they were when it got its marks."""
    names = [mark[0] for mark in _marks(declaration) if _is_about_passing(mark)]
    for name in sorted(name for name in names if name.removeprefix("llvm.") not in but):
        symbol = declaration.string("sym_name")
        subject = f"the attribute '{name}' with a new signature for @{symbol}"
        raise Unsupported(subject, declaration.position)


def _takes_memory(function: Operation) -> bool:
    plain = ComplexType | FloatType | IndexType | IntegerType | VectorType
    return not all(isinstance(input, plain) for input in signature_of(function).inputs)


def _may_stay(mark: Mark, op: Operation, program: Program) -> bool:
    if op is program.function and (mark[0] in _OF_THE_MACHINE or mark[0].endswith(".kernel")):
        # Two machines may pass a value in different registers, and a library is for another.
        has_helpers = any(f.name == "func.func" and has_body(f) for f in program.used[1:])
        return not has_helpers and not _LESS_HARDWARE.search(print_attribute(mark[3]))
    if op is program.function:
        return (
            mark[1] == "arg_attrs" and mark[0].removeprefix("llvm.") in _BINDING_THE_CALLER.split()
        )
    if op.name != "func.func" or has_body(op):
        return False
    if mark[0].removeprefix("llvm.") in _MAY_DENY_READS and _takes_memory(op):
        # It may still read a constant, but not an equal buffer whose stores LLVM has dropped.
        return False
    # A call that is no effect may be added or moved, and then break any other mark.
    is_pure = is_libm(op) or "llvm.readnone" in op.attributes
    return not is_pure or mark[:2] == ("llvm.readnone", "")


def _require_same_entry_points(source: Program, target: Program) -> None:
    """The attribute gives a definition a second name, and has a declaration call another one."""
    if C_INTERFACE in source.function.attributes.keys() - target.function.attributes:
        raise Unsupported(f"the loss of '{C_INTERFACE}'", target.function.position)
    for new in [op for op in target.used if op.name == "func.func" and not has_body(op)]:
        old = source.symbols.get(name := new.string("sym_name"), new)
        if C_INTERFACE in old.attributes.keys() ^ new.attributes:
            raise Unsupported(f"a change to the attribute '{C_INTERFACE}' of @{name}", new.position)


def _declared(name: str, program: Program) -> Operation | None:
    """A symbol of another kind lends no mark to a function of its name."""
    found = program.symbols.get(name)
    return found if found and found.name in FUNCTIONS else None


def require_known_marks(source: Program, target: Program) -> None:
    _require_same_entry_points(source, target)
    for own, other in ((target, source), (source, target)):
        for op in [op for op in own.operations if op.name in ("func.func", "func.call")]:
            for name in [n for n in _UNITS if op.attributes.get(n, UnitAttr()) != UnitAttr()]:
                raise Unsupported(f"a value for the attribute '{name}'", op.position)
            for mark in sorted(_marks(op), key=lambda mark: mark[:3]):
                if not _may_stay(mark, op, own):
                    raise Unsupported(f"the attribute '{mark[0]}' of op '{op.name}'", op.position)
                name = op.string("sym_name")
                twin = other.function if op is own.function else _declared(name, other)
                if (mark not in _marks(twin)) if twin else own is target:
                    raise Unsupported(
                        f"a change to the attribute '{mark[0]}' of @{name}", op.position
                    )
                if twin and op is not own.function and signature_of(twin) != signature_of(op):
                    require_free_passing(op)
