"""Computing pointers, and turning them into numbers and back."""

from collections.abc import Sequence

from mlir_prove.ir.llvm.flow import element_type, indices_of
from mlir_prove.ir.llvm.layout import bits_in, needs_data_layout, offsets_of, size_of
from mlir_prove.ir.operation import Operation, Value
from mlir_prove.ir.types import I64, ArrayType, StructType, Type, VectorType
from mlir_prove.semantics.errors import Inexpressible, Unsupported
from mlir_prove.semantics.interpreter.registry import meaning
from mlir_prove.semantics.interpreter.run import Run
from mlir_prove.semantics.lowered import addresses
from mlir_prove.semantics.lowered.addresses import Step
from mlir_prove.semantics.lowered.places import ADDRESS_WIDTH, may_ask_more
from mlir_prove.semantics.primitives.arithmetic import as_unsigned, wrapped
from mlir_prove.semantics.primitives.shaping import extents
from mlir_prove.semantics.terms import integers
from mlir_prove.semantics.terms.connectives import any_of
from mlir_prove.semantics.terms.node import ONE, TRUE, integer
from mlir_prove.semantics.values import AnyValue, Index, Scalar, Tensor
from mlir_prove.semantics.values.pointers import Pointer, Pointers

_AT_RUN_TIME = ("argument", "external", "heap", "stack")


@meaning("llvm.getelementptr", forwards=True, reads="elem_type rawConstantIndices")
def getelementptr(
    run: Run,
    op: Operation,
    base: Pointer | Pointers,
    dynamic_indices: Sequence[Scalar | Tensor],
    no_wrap_flags: frozenset[str],
) -> Pointer | Pointers:
    """A pointer into the same allocation; poison if that breaks `inbounds`, `nusw` or `nuw`."""
    if needs_data_layout(element_type(op)) and _may_be_constant(base):
        raise Unsupported("a constant address in a type whose padding depends on the data layout")
    has_sums = bool(no_wrap_flags) and may_ask_more(run)
    sums = [
        has_sums and isinstance(index, Value) and run.program.flow.is_index_sum(index)
        for index in indices_of(op)
    ]

    def lane(index: Index) -> Pointer:
        given = iter([i[index] if isinstance(i, Tensor) else i for i in dynamic_indices])
        indices = [i if isinstance(i, int) else next(given) for i in indices_of(op)]
        start = base[index] if isinstance(base, Pointers) else base
        steps = [
            Step(*step, is_sum)
            for step, is_sum in zip(_steps(element_type(op), indices), sums, strict=True)
        ]
        return addresses.moved(run, start, steps, no_wrap_flags)

    type = op.results[0].type
    if not isinstance(type, VectorType):
        return lane([])
    return Pointers(base.origin, run.tabulate(extents(run, type), lambda i: lane(i).offset))


def _may_be_constant(base: Pointer | Pointers) -> bool:
    """The translation folds such an address, by LLVM's default layout if the module has none."""
    places = base.origin.places
    is_allocated = any_of([place.guard for place in places]) is TRUE
    return not is_allocated or any(place.allocation.kind not in _AT_RUN_TIME for place in places)


def _steps(type: Type, indices: Sequence[int | Scalar]) -> list[tuple[Scalar, int]]:
    """Each is so many times so many bytes."""
    steps: list[tuple[Scalar, int]] = []
    for index in indices:
        if steps and isinstance(type, StructType):
            assert isinstance(index, int)
            steps.append((Scalar(I64, ONE), offsets_of(type)[index]))
            type = type.fields[index]
            continue
        if steps:
            assert isinstance(type, ArrayType | VectorType)
            if isinstance(type, VectorType) and bits_in(type.element) != 8 * size_of(type.element):
                raise Unsupported("the address of a lane that does not fill whole bytes")
            type = type.element
        count = Scalar(I64, integer(index)) if isinstance(index, int) else index
        if count.width > ADDRESS_WIDTH:
            raise Unsupported("an index that is wider than a pointer")
        steps.append((count, size_of(type)))
    return steps


def one_pointer(value: AnyValue) -> Pointer:
    if not isinstance(value, Pointer):
        raise Unsupported("this op on a vector of pointers")
    return value


def as_number(run: Run, pointer: AnyValue, type: Type = I64, is_shown: bool = True) -> Scalar:
    own = one_pointer(pointer)
    address = addresses.exposed(run, own, is_shown)
    if isinstance(type, VectorType) or Scalar(type, address).width > ADDRESS_WIDTH:
        address = integers.unsigned(address, ADDRESS_WIDTH)
    return wrapped(run, type, address).poisoned(own.poison)


@meaning("llvm.ptrtoint", forwards=True)
def ptrtoint(run: Run, op: Operation, arg: AnyValue) -> Scalar:
    """The address, truncated or extended with zeros."""
    return as_number(run, arg, op.results[0].type, not run.program.flow.keeps_address_hidden(op))


@meaning("llvm.inttoptr")
def inttoptr(run: Run, op: Operation, arg: Scalar | Tensor) -> Pointer:
    """A pointer into the allocation whose address it is computed from. A constant is into none."""
    if not isinstance(arg, Scalar):
        raise Unsupported("op 'llvm.inttoptr' on a vector")
    address = as_unsigned(run, arg) if arg.width < ADDRESS_WIDTH else arg.term
    if run.program.flow.constant(op.operands[0]) is not None:
        return Pointer.into((), address, arg.poison)
    if found := addresses.from_address(run, address, arg.poison):
        return found
    raise Inexpressible("it is not known which allocation an `inttoptr` points into")


@meaning("llvm.addrspacecast", forwards=True)
def addrspacecast(run: Run, arg: AnyValue) -> AnyValue:
    """The same pointer, since all memory spaces are one here."""
    return arg
