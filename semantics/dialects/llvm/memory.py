"""The stack, and accesses through a pointer."""

from collections.abc import Sequence

from mlir_prove.ir.attributes import StringAttr
from mlir_prove.ir.llvm.allocations import Contents, contents_of, factors_of
from mlir_prove.ir.llvm.flow import element_type
from mlir_prove.ir.llvm.layout import alignment_of, size_of
from mlir_prove.ir.operation import Operation
from mlir_prove.ir.types import FloatType, IntegerType, MemRefType, Type
from mlir_prove.semantics.errors import Inexpressible, Unsupported
from mlir_prove.semantics.interpreter.registry import meaning
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.lowered import addresses, blocks, copies, records, transfer
from mlir_prove.semantics.lowered.places import require_allocation
from mlir_prove.semantics.memory.allocation import end_stack_after
from mlir_prove.semantics.memory.cells import is_live, relies_on_life
from mlir_prove.semantics.primitives.arithmetic import as_unsigned, combine, wrapped
from mlir_prove.semantics.state.records import Narrowing
from mlir_prove.semantics.terms.node import TRUE, ZERO
from mlir_prove.semantics.values import AnyValue, Scalar, choose, truth_value, width_of
from mlir_prove.semantics.values.aggregates import Aggregate
from mlir_prove.semantics.values.pointers import BYTE, Pointer

_ATOMIC_KINDS = {
    **{"xchg": "assign", "add": "addi", "_and": "andi", "_or": "ori", "_xor": "xori"},
    **{"max": "maxsi", "min": "minsi", "umax": "maxui", "umin": "minui", "fadd": "addf"},
    **{"fmax": "maxnumf", "fmin": "minnumf", "fmaximum": "maximumf", "fminimum": "minimumf"},
}


def power_of_two(alignment: int) -> int:
    if alignment <= 0 or alignment.bit_count() != 1:
        raise Unsupported("an alignment that is not a power of two")
    return alignment


@meaning("llvm.alloca", reads="elem_type")
def alloca(run: Run, op: Operation, array_size: Scalar, alignment: int | None) -> Pointer:
    """A new block of poison. It lives as a `memref.alloca` does, or until the stack is restored."""
    run.undefined_if_poison(array_size, "the size")
    type, contents = element_type(op), contents_of(run.program.flow, op)
    size = as_unsigned(run, array_size) * size_of(type)
    alignment = power_of_two(alignment or alignment_of(type))
    return blocks.new_block(run, "stack", size, alignment, contents, width_of(array_size.type))


@meaning("llvm.intr.stacksave")
def stacksave(run: Run, op: Operation) -> Pointer:
    """Marks the top of the stack, for nothing but `stackrestore`."""
    if any(user.name != "llvm.intr.stackrestore" for user in run.program.flow.users[op.results[0]]):
        raise Unsupported("this use of the result of op 'llvm.intr.stacksave'")
    return blocks.new_block(run, "stack", ZERO, 1, Contents(BYTE))


@meaning("llvm.intr.stackrestore", forwards=True)
def stackrestore(run: Run, op: Operation, ptr: Pointer) -> None:
    """Ends the life of all that is on the stack above the mark, which must be there itself."""
    if not run.program.flow.maker(op.operands[0], "llvm.intr.stacksave"):
        raise Unsupported("this operand of op 'llvm.intr.stackrestore'")
    made = [value.type for other in run.program.operations for value in other.results]
    # The lowering puts the descriptor of such a memref on the stack.
    if any(isinstance(type, MemRefType) and type.shape is None for type in made):
        raise Unsupported("op 'llvm.intr.stackrestore' beside an op that makes an unranked memref")
    run.undefined_unless(is_live(run, ptr.origin), "the stack is restored to a mark that is gone")
    relies_on_life(run, ptr.places)
    end_stack_after(run, ptr.places[0].allocation)


def start_access(run: Run, pointer: Pointer, type: Type, alignment: int | None) -> None:
    """Without an `alignment`, an access needs that of its type."""
    require_allocation(run, pointer)
    needed = power_of_two(alignment_of(type) if alignment is None else alignment)
    addresses.require_alignment(run, pointer, needed, type)


def _refuse_ordering(ordering: str) -> None:
    if ordering != "not_atomic":
        raise Unsupported("an atomic load or store")


@meaning("llvm.load", forwards=True, ignores="nontemporal")
def load(run: Run, op: Operation, addr: Pointer, alignment: int | None, ordering: str) -> AnyValue:
    """Undefined outside the pointer's allocation, after that has ended, or if misaligned."""
    _refuse_ordering(ordering)
    start_access(run, addr, op.results[0].type, alignment)
    return transfer.load(run, addr, op.results[0].type)


@meaning("llvm.store", forwards=True, ignores="nontemporal")
def store(
    run: Run, op: Operation, value: AnyValue, addr: Pointer, alignment: int | None, ordering: str
) -> None:
    """Undefined where a load is, and in a constant."""
    _refuse_ordering(ordering)
    start_access(run, addr, op.operands[0].type, alignment)
    transfer.store(run, addr, value, op.operands[0].type)
    if run.is_in_adapter and run.program.flow.maker(op.operands[1], "llvm.alloca"):
        records.lend(run, addr)


@meaning("llvm.intr.memcpy", forwards=True, aliases={"size": "len"})
def memcpy(
    run: Run, op: Operation, dst: Pointer, src: Pointer, size: Scalar, is_volatile: int
) -> None:
    """Copies bytes. The two ranges must be the same, or not overlap."""
    if is_volatile:
        raise Unsupported("a volatile copy")
    run.undefined_if_poison(size, "the size")
    factors = [run.values.get(value) for value in factors_of(run.program.flow, op.operands[2])]
    shape = [factor.term for factor in factors if isinstance(factor, Scalar)]
    copies.copy_bytes(run, src, dst, as_unsigned(run, size), shape)


def _start_atomic(run: Run, pointer: Pointer, value: AnyValue, alignment: int | None) -> Scalar:
    """The old value."""
    if not (isinstance(value, Scalar) and isinstance(value.type, IntegerType | FloatType)):
        raise Unsupported("an atomic update of a pointer or a vector")
    if run.memory.watchers:
        raise Inexpressible("atomic updates in a parallel loop have no fixed order")
    if run.side == "source" and any(place.allocation.is_shared for place in pointer.places):
        run.narrow(Narrowing.THREADS, TRUE)
    start_access(run, pointer, value.type, alignment or size_of(value.type))
    old = transfer.load(run, pointer, value.type)
    assert isinstance(old, Scalar)
    return old


@meaning("llvm.atomicrmw", forwards=True, ignores="ordering syncscope")
def atomicrmw(run: Run, bin_op: str, ptr: Pointer, val: Scalar, alignment: int | None) -> Scalar:
    """Combines a value in memory with the operand, and gives the old one."""
    old = _start_atomic(run, ptr, val, alignment)
    if bin_op == "sub":
        new = wrapped(run, val.type, old.term - val.term, old, val)
    else:
        new = combine(run, _ATOMIC_KINDS.get(bin_op, bin_op), old, val)
    transfer.store(run, ptr, new, val.type)
    return old


@meaning("llvm.cmpxchg", forwards=True, ignores="failure_ordering success_ordering syncscope")
def cmpxchg(
    run: Run, op: Operation, ptr: Pointer, cmp: Scalar, val: Scalar, alignment: int | None
) -> Aggregate:
    """Stores the value if memory holds `cmp`. Gives the old one, and whether it did."""
    old = _start_atomic(run, ptr, val, alignment)
    is_same = truth_value(old.term.eq(cmp.term), old, cmp)
    new = choose(is_same.truth, val, old).poisoned(is_same.poison)
    transfer.store(run, ptr, new, val.type)
    return Aggregate(op.results[0].type, (old, is_same))


@meaning("llvm.intr.assume", forwards=True, reads="op_bundle_tags")
def assume(
    run: Run,
    op: Operation,
    cond: Scalar,
    op_bundle_operands: Sequence[AnyValue],
    op_bundle_sizes: Sequence[int],
) -> None:
    """Undefined unless the condition holds, and the pointer of an `align` bundle is so aligned."""
    run.undefined_unless(
        run.undefined_if_poison(cond, "the condition").ne(0), "an assumption fails"
    )
    if not op_bundle_sizes:
        return
    tags = [tag.value for tag in op.array("op_bundle_tags", StringAttr)]
    alignment = run.program.flow.constant(op.operands[-1])
    pointer = op_bundle_operands[0] if tuple(op_bundle_sizes) == (2,) else None
    is_plain = alignment is not None and alignment < 1 << width_of(op.operands[-1].type) - 1
    if tags != ["align"] or alignment is None or not is_plain or not isinstance(pointer, Pointer):
        raise Unsupported("such a bundle on op 'llvm.intr.assume'")
    address = addresses.address_of(pointer)
    is_aligned = ~pointer.poison & (address % power_of_two(alignment)).eq(0)
    if run.side == "target":
        is_aligned |= (
            ~pointer.poison & pointer.has_allocation & addresses.is_aligned(run, pointer, alignment)
        )
    run.undefined_unless(is_aligned, f"the pointer is not aligned to {alignment} bytes")


@meaning("llvm.intr.prefetch", forwards=True, ignores="cache hint rw")
def prefetch(run: Run) -> None:
    """Does nothing."""
