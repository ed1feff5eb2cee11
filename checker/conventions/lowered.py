"""A target that takes and gives its values as the lowering to LLVM has it.

It is put behind a function of the source's type, or of the bufferized form of that. Each external
function that it calls is put behind one of the lowered type in the same way.
"""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate, islice

from attrs import evolve, frozen

from mlir_prove.checker.conventions.convention import CannotCorrespond
from mlir_prove.checker.conventions.editing import behind, calling_through
from mlir_prove.checker.marks import (
    ABOUT_MEMORY,
    C_INTERFACE,
    has_marks_on_arguments,
    require_free_passing,
)
from mlir_prove.checker.options import IDENTITY_LAYOUT
from mlir_prove.ir.attributes import TypeAttr
from mlir_prove.ir.llvm import interface
from mlir_prove.ir.llvm.builder import FREE
from mlir_prove.ir.llvm.conversion import INDEX_WIDTHS
from mlir_prove.ir.llvm.passing import C_PREFIX, Passing, Style
from mlir_prove.ir.llvm.signatures import USUAL_STYLES, buffer_for, relations
from mlir_prove.ir.operation import LIFTED, Operation
from mlir_prove.ir.shapes import scalar_of
from mlir_prove.ir.syntax import print_type
from mlir_prove.ir.types import INDEX, FunctionType, MemRefType, TensorType, Type
from mlir_prove.semantics.errors import Unsupported
from mlir_prove.semantics.state.program import Program, has_body, signature_of


@frozen
class Lowering:
    """`assumptions` name what was read from the target, where its signature does not say."""

    source: Program
    target: Program
    index_width: int
    assumptions: tuple[str, ...]


def with_lowered_signatures(source: Program, target: Program, is_dense: bool) -> Lowering:
    """If not told that it `is_dense`, it is taken to be so if it never looks at a layout."""
    widths = interface.widths_of_casts([*source.operations, *target.operations])
    if not widths:
        raise Unsupported("casts that give `index` two widths", target.function.position)
    by_constants = interface.widths_of_constants([*source.operations, *target.operations])
    source = _with_its_memrefs(source, widths)
    wanted, has_tensors = signature_of(source.function), False
    is_wrapper = target.function.string("sym_name") == C_PREFIX + source.function.string("sym_name")
    function = target.symbols.get(source.function.string("sym_name")) if is_wrapper else None
    function = function or target.function
    entry = _relation(wanted, function, USUAL_STYLES, widths, is_wrapper)
    if is_wrapper:
        entry = entry and (Passing("c", entry[0].index_width), entry[1])
        if entry is None or entry[0].signature(entry[1]) != signature_of(target.function):
            raise CannotCorrespond(f"its type is {print_type(signature_of(target.function))}")
    if entry:
        widths = _narrowed(widths, *entry)
        is_dense = is_dense or entry[0].style == "bare"
        is_dense = is_dense or _ignores_layouts(Program(function, target.symbols), wanted, entry)
    for callee in [op for op in target.used if op.name == "func.func" and not has_body(op)]:
        old, is_c = _declared(source, callee)
        styles: Sequence[Style] = ["c"] if is_c else USUAL_STYLES
        if old and (found := _relation(signature_of(old), callee, styles, widths, is_c)):
            widths, has_tensors = _narrowed(widths, *found), has_tensors or _has_tensors(old)
            target = _with_external(target, old, callee, found[0], is_dense)
    if entry:
        passing, type = entry
        has_tensors = has_tensors or _has_tensors(source.function)
        type = _with_dense_inputs(type, wanted) if is_dense else type
        names = [argument.name for argument in source.function.body.arguments]
        names += [f"%out{number}" for number in range(len(type.inputs) - len(names))]
        has_wrapper = is_wrapper or _keeps_c_interface(target.function, type)
        kept = {C_INTERFACE: source.function.attributes.get(C_INTERFACE)} if has_wrapper else {}
        adapter = partial(passing.calling, type=type, names=names)
        target = behind(target, adapter, {name: mark for name, mark in kept.items() if mark})
        target = _with_free(target)
    width = next((width for width in by_constants if width in widths), widths[0])
    for op in target.used if width != INDEX_WIDTHS[0] else ():
        # Globals were matched before the width was known.
        if op.name == "memref.global" and scalar_of(op.attribute("type", TypeAttr).type) == INDEX:
            raise Unsupported(f"a global of a {width}-bit `index`", op.position)
    named = [f"{width}-bit-index"] * (width != INDEX_WIDTHS[0])
    return Lowering(
        source, target, width, (*named, *[IDENTITY_LAYOUT] * (is_dense and has_tensors))
    )


def _keeps_c_interface(function: Operation, type: FunctionType) -> bool:
    """One that is yet to be made follows the new signature, which has no descriptors."""
    has_memrefs = any(isinstance(own, MemRefType) for own in (*type.inputs, *type.results))
    return C_INTERFACE in function.attributes and (LIFTED in function.attributes or not has_memrefs)


def _with_its_memrefs(source: Program, widths: Sequence[int]) -> Program:
    """A lowered source that casts its arguments to memrefs takes those."""
    function, own = source.function, signature_of(source.function)
    type = LIFTED in function.attributes and interface.with_memrefs_that_it_casts(
        source.flow, function
    )
    passing = Passing("expanded", widths[0])
    if not type or passing.signature(type) != own:
        return source
    starts = accumulate([len(passing.parts(input)) for input in type.inputs[:-1]], initial=0)
    names = [function.body.arguments[start].name for start in starts]
    kept = {name: mark for name, mark in function.attributes.items() if name == C_INTERFACE}
    return _with_free(behind(source, partial(passing.calling, type=type, names=names), kept))


def _with_free(program: Program) -> Program:
    """An adapter frees the descriptor of an unranked result."""
    return Program(program.function, program.symbols | {"free": program.symbols.get("free", FREE)})


def _relation(
    old: FunctionType, new: Operation, styles: Sequence[Style], widths: Sequence[int], is_c: bool
) -> tuple[Passing, FunctionType] | None:
    """`None` too if nothing has changed. A signature that has kept all its results comes first."""
    found = relations(old, signature_of(new), styles, widths)
    if len(found) > 1 and len(found[0][1].results) < len(old.results):
        raise CannotCorrespond("nothing says which of its results are left")
    is_needed = found and (is_c or found[0][1] != signature_of(new))
    return found[0] if is_needed else None


def _narrowed(widths: Sequence[int], passing: Passing, type: FunctionType) -> list[int]:
    wanted = passing.signature(type)
    return [width for width in widths if Passing(passing.style, width).signature(type) == wanted]


def _has_tensors(function: Operation) -> bool:
    type = signature_of(function)
    return any(isinstance(own, TensorType) for own in (*type.inputs, *type.results))


def _were_tensors(type: FunctionType, old: FunctionType) -> list[bool]:
    """For each input. One that is new was a result."""
    were = [isinstance(input, TensorType) for input in old.inputs]
    any_result = any(isinstance(result, TensorType) for result in old.results)
    return were + [any_result] * (len(type.inputs) - len(were))


def _with_dense_inputs(type: FunctionType, old: FunctionType) -> FunctionType:
    def dense(input: Type, was_tensor: bool) -> Type:
        return evolve(input, layout=None) if was_tensor and isinstance(input, MemRefType) else input

    return FunctionType(tuple(map(dense, type.inputs, _were_tensors(type, old))), type.results)


def _ignores_layouts(
    target: Program, old: FunctionType, entry: tuple[Passing, FunctionType]
) -> bool:
    (passing, type), function = entry, target.function
    expanded = Passing("expanded", passing.index_width)
    if not has_body(function) or signature_of(function) != expanded.signature(type):
        return False
    arguments, descriptors = iter(function.body.arguments), []
    for input, was_tensor in zip(type.inputs, _were_tensors(type, old), strict=True):
        fields = list(islice(arguments, len(expanded.parts(input))))
        if was_tensor and isinstance(input, MemRefType) and input.shape is not None:
            descriptors.append(fields)
    return bool(descriptors) and interface.ignores_layouts(target.flow, descriptors)


def _declared(source: Program, callee: Operation) -> tuple[Operation | None, bool]:
    """The source's declaration that `callee` stands for, and whether as its C interface."""
    name = callee.string("sym_name")
    is_c = name not in source.symbols and name.startswith(C_PREFIX)
    old = source.symbols.get(name.removeprefix(C_PREFIX) if is_c else name)
    is_external = old and old.name == "func.func" and not has_body(old)
    return (old if old and is_external and is_c == (C_INTERFACE in old.attributes) else None), is_c


def _with_external(
    target: Program, old: Operation, callee: Operation, passing: Passing, is_dense: bool
) -> Program:
    """The new declaration has the marks of `callee`, which are then compared with the source's."""
    if has_marks_on_arguments(callee) or has_marks_on_arguments(old):
        raise Unsupported("attributes on the arguments of a lowered declaration", callee.position)
    is_dense, before = is_dense or passing.style == "bare", signature_of(old)
    inputs = tuple([buffer_for(input, is_dense) for input in before.inputs])
    type = FunctionType(inputs, tuple([buffer_for(result, is_dense) for result in before.results]))
    if passing.signature(type) != signature_of(callee):
        raise Unsupported(f"a new signature for the external @{old.string('sym_name')}")
    if C_INTERFACE in callee.attributes:
        raise Unsupported(f"'{C_INTERFACE}' on a lowered declaration", callee.position)
    kept = [] if passing.uses_memory(type) else [*ABOUT_MEMORY]
    require_free_passing(callee, but=kept + ["bareptr"] * (passing.style == "bare"))
    of_old = ("arg_attrs", "res_attrs", "sym_name", C_INTERFACE)
    attributes = {name: value for name, value in callee.attributes.items() if name not in of_old}
    attributes |= {name: old.attributes[name] for name in of_old if name in old.attributes}
    new = evolve(callee, attributes={**attributes, "function_type": TypeAttr(type)})
    return calling_through(
        target, callee.string("sym_name"), new, partial(passing.called, type=type)
    )
