"""Calls of C's library and of MLIR's runtime, and the ops that are checked as others."""

from collections.abc import Callable, Sequence
from typing import Any

from mlir_prove.ir.llvm.allocations import contents_of
from mlir_prove.ir.llvm.flow import callee_of
from mlir_prove.ir.llvm.runtime import mixes_allocators, runtime_function
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.types import FloatType, IntegerType, Type
from mlir_prove.semantics.dialects.vector import printing
from mlir_prove.semantics.errors import Inexpressible, Unsupported
from mlir_prove.semantics.interpreter.paths import Jump
from mlir_prove.semantics.interpreter.registry import meaning, structural
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.lowered import blocks, copies, transfer
from mlir_prove.semantics.lowered.places import require_allocation
from mlir_prove.semantics.memory.alignment import MALLOC_ALIGNMENT
from mlir_prove.semantics.memory.bytes import with_bits
from mlir_prove.semantics.terms.node import FALSE, integer
from mlir_prove.semantics.values import AnyValue, Scalar, derived, width_of
from mlir_prove.semantics.values.pointers import BYTE, Pointer

structural(
    "A function, as `func.func` is.",
    "llvm.func",
    reads="function_type sym_name",
    ignores="CConv linkage sym_visibility unnamed_addr visibility_",
)
structural("As `func.return`.", "llvm.return")
structural("As the op of `cf` that has its name.", "llvm.br", "llvm.cond_br", "llvm.switch")
structural("As the `memref.global` that it is the lowering of.", "llvm.mlir.global")
structural("The base of a global.", "llvm.mlir.addressof")

_LONGEST_TEXT = 4096


@meaning("llvm.unreachable")
def unreachable(run: Run) -> list[Jump]:
    """Undefined behaviour."""
    run.undefined_unless(FALSE, "an unreachable place is reached")
    return []


@meaning("llvm.call", forwards=True, reads="callee", aliases={"tail_call": "tail_call_kind"})
def call(
    run: Run,
    op: Operation,
    callee_operands: Sequence[AnyValue],
    cconv: str,
    tail_call: str,
    fastmath_flags: frozenset[str],
    op_bundle_sizes: Sequence[int],
) -> list[AnyValue]:
    """As `func.call`. `malloc`, `free`, `abort`, `memrefCopy` and the prints are known."""
    callee = run.program.symbols.get(callee_of(op) or "")
    name = runtime_function(callee) if callee else None
    if name is None or (cconv, tail_call) != ("ccc", "none") or fastmath_flags or op_bundle_sizes:
        raise Unsupported("such a call")
    if not run.is_in_adapter:
        called = run.ambient["runtime"] = {*(run.ambient.get("runtime") or ()), callee_of(op)}
        if mixes_allocators(called):
            raise Unsupported("a mix of C's allocators and the generic ones")
    result = _RUNTIME[name](run, *callee_operands)
    return [] if result is None else [result]


def _malloc(run: Run, size: Scalar, alignment: int = MALLOC_ALIGNMENT) -> Pointer:
    contents = contents_of(run.program.flow, run.op)
    asked = run.undefined_if_poison(size, "the size")
    return blocks.new_block(run, "heap", asked, alignment, contents, width_of(size.type))


def _aligned_alloc(run: Run, alignment: Scalar, size: Scalar) -> Pointer:
    asked = run.decided(run.undefined_if_poison(alignment, "the alignment"))
    if not asked.is_constant or asked.value <= 0 or asked.value.bit_count() != 1:
        raise Unsupported("an alignment that is not a constant power of two")
    # C lets the call fail otherwise.
    run.maybe_undefined_unless(
        (size.term % asked).eq(0), "an allocation is no multiple of its alignment"
    )
    return _malloc(run, size, asked.value)


def _abort(run: Run) -> None:
    """As a failed `cf.assert`, which it is the lowering of."""
    run.undefined_unless(FALSE, "the program aborts")


def _memref_copy(run: Run, size: Scalar, source: Pointer, target: Pointer) -> None:
    bytes = run.undefined_if_poison(size, "the size of an element")
    run.undefined_unless(bytes >= 0, "the size of an element is negative")
    copies.copy_elements(run, source, target, bytes)


def _text(run: Run, pointer: Pointer) -> str:
    require_allocation(run, pointer)
    data = bytearray()
    while len(data) < _LONGEST_TEXT:
        byte = transfer.load(run, pointer.after(integer(len(data))), BYTE)
        assert isinstance(byte, Scalar)
        code = run.decided(run.undefined_if_poison(byte, "a character"))
        if not code.is_constant:
            break
        if not code.value:
            return data.decode(errors="surrogateescape")
        data.append(code.value % 256)
    raise Inexpressible("a text that is printed is not a constant")


def _printing(type: Type) -> Callable[[Run, Scalar], None]:
    def call(run: Run, number: Scalar) -> None:
        is_bits = isinstance(type, FloatType) and number.type != type
        term = with_bits(number.term, type) if is_bits else number.term
        printing.print_number(run, derived(type, term, number))

    return call


def _punctuating(kind: str) -> Callable[[Run], None]:
    return lambda run: printing.print_text(run, printing.PUNCTUATION[kind])


_RUNTIME: dict[str, Callable[..., Any]] = {
    "abort": _abort,
    "aligned_alloc": _aligned_alloc,
    "free": blocks.free,
    "malloc": _malloc,
    "memrefCopy": _memref_copy,
    "puts": lambda run, pointer: printing.print_text(run, _text(run, pointer) + "\n"),
    "printString": lambda run, pointer: printing.print_text(run, _text(run, pointer)),
    "printI64": _printing(IntegerType(64)),
    "printU64": _printing(IntegerType(64, "u")),
    **{f"print{n.upper()}": _printing(FloatType(n)) for n in ("bf16", "f16", "f32", "f64")},
    **{f"print{k.title()}": _punctuating(k) for k in ("close", "comma", "newline", "open")},
}
