"""Two sides that both take or give LLVM's pointers and structs.

Each is put behind a function that takes a buffer for a pointer, which is then its base. A pointer
that is handed out becomes all of its allocation, and how far into that it lies.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from attrs import evolve

from mlir_prove.checker.conventions.editing import behind, calling_through
from mlir_prove.checker.declarations import mutable_globals
from mlir_prove.checker.marks import C_INTERFACE, has_marks_on_arguments
from mlir_prove.ir.attributes import ArrayAttr, Attribute, StringAttr, TypeAttr
from mlir_prove.ir.llvm import interface
from mlir_prove.ir.llvm.allocations import common_scalar
from mlir_prove.ir.llvm.builder import Builder
from mlir_prove.ir.llvm.flow import CAST, callee_of
from mlir_prove.ir.llvm.layout import is_llvm_type, leaf_positions
from mlir_prove.ir.operation import RESULT_NAMES, Operation, Value
from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.types import I64, FunctionType, MemRefType, PointerType, Type
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.state.program import Program, has_body, signature_of

_PARTS = (
    "the allocation of {}",
    "the offset of {} in bytes",
    "the extent of the allocation of {}",
    "the start of the allocation of {}",
)


def with_buffers_for_pointers(source: Program, target: Program) -> tuple[Program, Program]:
    programs = [source, target]
    accessed = [interface.accessed_through_arguments(p.flow, p.function) for p in programs]
    # The type leaves out some inputs, so the target alone must not choose it.
    cell = common_scalar(accessed[0] and accessed[0] | accessed[1])
    signature = signature_of(source.function)
    if interface.has_pointers(source.function) and signature == signature_of(target.function):
        _refuse_buffers_beside(programs, cell)
        returns = [op for op in source.function.walk() if op.name == "func.return"]
        cells = _pointees(source, returns, cell)
        names = [argument.name for argument in source.function.body.arguments]
        adapter = partial(_calling, names=names, cell=cell, cells=cells)
        programs = [behind(p, adapter, _attributes(p.function)) for p in programs]
    externals = [op for op in source.used if op.name == "func.func" and not has_body(op)]
    for callee in filter(interface.has_pointers, externals):
        name = callee.string("sym_name")
        cells = _pointees(source, [op for op in source.operations if callee_of(op) == name], cell)
        programs = [_with_external(program, callee, cells) for program in programs]
    for function in [op for p in programs for op in p.used if op.name == "func.func"]:
        is_seen = not has_body(function) or function in [p.function for p in programs]
        if is_seen and interface.has_pointers(function):
            raise Unsupported(f"the type {print_type(signature_of(function))}", function.position)
    return programs[0], programs[1]


def _refuse_buffers_beside(programs: Sequence[Program], cell: Type) -> None:
    """They could overlap what a pointer reaches, though they have another type."""
    function = programs[0].function
    leaves = [leaf for input in signature_of(function).inputs for _, leaf in leaf_positions(input)]
    if not any(isinstance(leaf, PointerType) for leaf in leaves):
        return
    flow, arguments = programs[0].flow, function.body.arguments
    if all(interface.is_unused(flow, a) for a in arguments if is_llvm_type(a.type)):
        return
    if any(isinstance(leaf, MemRefType) for leaf in leaves):
        raise Unsupported("a pointer argument beside a memref", function.position)
    for parameter in mutable_globals(*programs):
        type = parameter.type
        if not isinstance(type, MemRefType) or (type.element, type.memory_space) != (cell, None):
            subject = f"a pointer argument beside {parameter.name}, which has another type,"
            raise Unsupported(subject, function.position)


def _attributes(function: Operation) -> dict[str, Attribute]:
    names = []
    for number, type in enumerate(signature_of(function).results):
        for position, leaf in leaf_positions(type):
            own = f"result {number}{list(position) or ''}"
            names += (
                [part.format(own) for part in _PARTS] if isinstance(leaf, PointerType) else [own]
            )
    kept = {name: mark for name, mark in function.attributes.items() if name == C_INTERFACE}
    return {**kept, RESULT_NAMES: ArrayAttr(tuple(map(StringAttr, names)))}


def _pointees(source: Program, ops: Sequence[Operation], cell: Type) -> list[Type]:
    """For each pointer in the operands of these like ops."""
    operands = ops[0].operands if ops else ()
    return [
        interface.pointee(source.flow, value, position, cell)
        for value in operands
        for position, leaf in leaf_positions(value.type)
        if isinstance(leaf, PointerType)
    ]


def _handed_out(build: Builder, values: Sequence[Value], cells: Sequence[Type]) -> Iterator[Value]:
    rest = iter(cells)
    for value in values:
        for position, leaf in leaf_positions(value.type):
            member = build.extract(value, position)
            if isinstance(leaf, PointerType):
                cell = next(rest, common_scalar(set()))
                yield from build.emit(CAST, [member], [MemRefType((None,), cell), *[I64] * 3])
            else:
                yield member


def _calling(
    callee: Operation, names: Sequence[str], cell: Type, cells: Sequence[Type]
) -> Operation:
    build, arguments, passed = Builder(callee.position), [], []
    for name, type in zip(names, signature_of(callee).inputs, strict=True):
        members = []
        for position, leaf in leaf_positions(type):
            given = MemRefType((None,), cell) if isinstance(leaf, PointerType) else leaf
            arguments.append(Value("_".join([name, *map(str, position)]), given))
            members.append((position, build.cast(arguments[-1], leaf)))
        passed.append(build.aggregate(type, members))
    if len({argument.name for argument in arguments}) < len(arguments):
        raise Unsupported("an argument that is named like a member of another", callee.position)
    return build.function(arguments, list(_handed_out(build, build.call(callee, passed), cells)))


def _with_external(program: Program, old: Operation, cells: Sequence[Type]) -> Program:
    """A declaration that has changed, or that gives a pointer, is left to be refused."""
    name, type = old.string("sym_name"), signature_of(old)
    own = program.symbols.get(name)
    if own not in program.used or own is None or signature_of(own) != type or has_body(own):
        return program
    if any(map(is_llvm_type, type.results)) or has_marks_on_arguments(own):
        return program
    build = Builder(own.position)
    arguments = [Value(f"%arg{number}", input) for number, input in enumerate(type.inputs)]
    passed = list(_handed_out(build, arguments, cells))
    flat = TypeAttr(FunctionType(tuple([value.type for value in passed]), type.results))
    kept = {key: value for key, value in own.attributes.items() if key != "arg_attrs"}
    new = evolve(own, attributes={**kept, "function_type": flat})
    adapter = build.function(arguments, build.call(new, passed))
    return calling_through(program, name, new, lambda _: adapter)
